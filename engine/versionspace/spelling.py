"""When two pieces of text are the same value, and how a Python object is written in a cell."""

import datetime
import json
import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial
from heapq import nlargest
from itertools import pairwise
from numbers import Real
from typing import Any, Final

from versionspace.terms import MISSING

BLANKS: Final = frozenset({"", MISSING})
NOT_AVAILABLE: Final = frozenset(
    {"na", "n/a", "n.a.", "n.a", "#n/a", "#na", "<na>", "nan", "nat", "n.d.", "n/d", "k.a."}
    | {"null", "(null)", "<null>", "\\n", "none", "nil", "missing", "unknown", "not available"}
    | {"-", "--", "---", "–", "—", ".", ".."}
)
"""The folded words that mean a missing value among numbers and dates. In text they are values."""

TYPED: Final = "\u2060"
"""An invisible character that ends a fraction which was a float before it came among text.

Its point is then never taken for a mark between thousands. `trim` removes it.
"""

BOOLEAN_PAIRS: Final = (
    ("yes", "no"),
    ("true", "false"),
    ("oui", "non"),
    ("vrai", "faux"),
    ("ja", "nein"),
    ("wahr", "falsch"),
    ("sí", "no"),
    ("si", "no"),
    ("y", "n"),
    ("t", "f"),
    ("o", "n"),
    ("1", "0"),
)
LABEL_PAIRS: Final = (
    *BOOLEAN_PAIRS,
    ("positive", "negative"),
    ("positif", "négatif"),
    ("pos", "neg"),
    ("p", "n"),
    ("+", "-"),
    ("+", "−"),
    ("1", "-1"),
    ("+1", "-1"),
)
TRUTHS: Final = {word: word == pair[0] for pair in BOOLEAN_PAIRS for word in pair}

_QUOTES: Final = {'"': '"', "'": "'", "“": "”", "‘": "’", "«": "»", "„": "“"}
_INVISIBLE: Final = str.maketrans("\xa0\u202f\u2009", "   ", "\0\u200b\u2060\ufeff\xad")
_NARROW: Final = {ord("’"): ord("'")} | {code + 0xFEE0: code for code in range(33, 127)}
_ACCENTS: Final = re.compile("[\u0300-\u036f]")
_PLAIN: Final = bytes(set(range(32, 127)) - set(b"\"'"))
_WIDE: Final = re.compile("[’\uff01-\uff5e]")
_OPENING: Final = re.compile(f" [ ={''.join(_QUOTES)}]")
_WHOLE: Final = re.compile(r"(-?\d+)[.,]0*")
_MOST_COMPARED: Final = 500


def trim(text: str) -> str:
    """The text as it is shown: without the spaces and quotes around it, in composed form."""
    if not text.isascii() or "\0" in text:
        text = unicodedata.normalize("NFC", text.translate(_INVISIBLE))
    text = text.strip()
    if text.startswith('="') and text.endswith('"') and text.count('"') == 2:
        text = text[1:]  # Exports write ="01" to stop a spreadsheet from reading a number.
    if len(text) > 1 and _QUOTES.get(text[0]) == text[-1] and text[-1] not in text[1:-1]:
        return text[1:-1].strip()
    return text


def fold(text: str) -> str:
    """What all spellings of one value have in common."""
    text = trim(text).lower()
    return " ".join((text if text.isascii() else text.translate(_NARROW)).split())


def is_absent(spelling: str) -> bool:
    """Whether the spelling means a missing value among numbers or dates."""
    key = fold(spelling)
    return key in BLANKS or key in NOT_AVAILABLE


def plain_whole(spelling: str) -> str:
    """`1` for `1.0`, which is how a frame with a missing value writes it."""
    match = _WHOLE.fullmatch(trim(spelling))
    return match[1] if match else spelling


def trim_all(texts: Sequence[str]) -> Sequence[str]:
    return texts if _are_tidy(texts) else list(map(trim, texts))


def fold_all(texts: Sequence[str]) -> list[str]:
    return list(map(str.lower if _are_tidy(texts) else fold, texts))


def _are_tidy(texts: Sequence[str]) -> bool:
    """Whether `trim` would change none of the texts, and `fold` only their case."""
    joined = f" {' '.join(texts)} "
    if joined.isascii() and not joined.encode().translate(None, _PLAIN):
        return "  " not in joined
    is_composed = joined.isprintable() and unicodedata.is_normalized("NFC", joined)
    return is_composed and not (_OPENING.search(joined) or _WIDE.search(joined))


def unaccented(key: str) -> str:
    if key.isascii():
        return key
    return _ACCENTS.sub("", unicodedata.normalize("NFD", key.casefold()))


def name_key(name: str) -> str:
    """What all spellings of a column's name have in common: `Air Temp`, `air_temp`, `AirTemp`."""
    return fold(name).replace(" ", "").replace("_", "").replace("-", "")


def match_names(wanted: Iterable[str], names: Collection[str]) -> dict[str, str]:
    """For each wanted name, the one of `names` that is spelled like it, where there is just one."""
    wanted, exact = list(dict.fromkeys(wanted)), set(names)
    found = {name: name for name in wanted if name in exact}
    for key in (fold, name_key):
        if len(found) == len(wanted):
            break
        taken = set(found.values())
        offered = _only_ones((name for name in names if name not in taken), key)
        asked = _only_ones((name for name in wanted if name not in found), key)
        found |= {name: offered[shared] for shared, name in asked.items() if shared in offered}
    return found


def _only_ones(names: Iterable[str], key: Callable[[str], str]) -> dict[str, str]:
    groups: dict[str, list[str]] = {}
    for name in names:
        groups.setdefault(key(name), []).append(name)
    return {shared: group[0] for shared, group in groups.items() if len(group) == 1}


def spell(cell: Any) -> str | None:
    """The text that a file would hold for a Python value, or None for a missing one."""
    if cell is None or isinstance(cell, str):
        return cell
    if hasattr(cell, "dtype") and hasattr(cell, "tolist"):
        return spell(_from_numpy(cell))
    if isinstance(cell, bool):
        return "true" if cell else "false"
    if isinstance(cell, float):
        return None if cell != cell else repr(cell + 0.0).removesuffix(".0")
    if _is_collection(cell):
        # JSON within JSON would double its backslashes at each level.
        texts = (str(item) if _is_collection(item) else spell(item) for item in cell)
        items = [text for text in texts if text is not None]
        return json.dumps(sorted(items), ensure_ascii=False)
    if type(cell).__name__ in ("NAType", "NaTType"):
        return None
    if isinstance(cell, datetime.datetime) and cell.time() == datetime.time():
        return cell.date().isoformat()
    return str(cell)


def _from_numpy(cell: Any) -> object:
    """A scalar or an array as Python has it. A float32 is what it prints as."""
    kind = "" if cell.ndim else cell.dtype.kind
    if kind == "f":
        return float(str(cell))
    return (cell.astype("datetime64[us]") if kind == "M" else cell).tolist()


def _is_collection(cell: object) -> bool:
    return isinstance(cell, list | tuple | set | frozenset) or getattr(cell, "ndim", 0) > 0


def spell_among_text(cell: object) -> str | None:
    """`spell`, for a cell that will be read again from its text."""
    text = spell(cell)
    return text + TYPED if text and "." in text and isinstance(cell, Real) else text


def nearest(text: str, choices: Iterable[str], likeness: float = 0.0) -> str | None:
    """The choice that is most like the text, if any is at least so much like it."""
    import difflib

    listed, key = list(choices), unaccented(fold(text))[:100]
    if len(listed) > _MOST_COMPARED:
        # difflib is slow, so it gets only the choices that share most pairs of letters.
        pairs = {first + second for first, second in pairwise(f" {key} ")}
        listed = nlargest(_MOST_COMPARED, listed, key=partial(_shared, pairs))
    by_key = {unaccented(fold(choice))[:100]: choice for choice in listed}
    found = difflib.get_close_matches(key, by_key, 1, likeness)
    return by_key[found[0]] if found else None


def _shared(pairs: set[str], choice: str) -> float:
    return sum(map(f" {choice.lower()} ".__contains__, pairs)) / (len(pairs) + len(choice))
