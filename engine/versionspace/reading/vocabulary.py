"""The values of a text column, and which spellings mean which."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence

from versionspace.reading.problems import BadCell
from versionspace.tables.spelling import (
    BLANKS,
    TRUTHS,
    are_tidy,
    fold,
    listing,
    nearest,
    quote,
    trim,
    unaccented,
)
from versionspace.terms import MISSING

Counts = Callable[[], Mapping[str, int]]

_DECIMAL = re.compile(r"-?(0|[1-9]\d{0,14})([.,]\d+)?")
_REMEDY = "If they are one value, spell them alike; if not, declare both in a language file."


class Vocabulary:
    """An open domain. A value keeps the spelling under which it was first admitted."""

    def __init__(self, values: Iterable[str] = ()) -> None:
        self._by_key: dict[str, str] = {}
        self._accented: dict[str, str] = {}
        self.remember(values)

    def copy(self) -> "Vocabulary":
        other = Vocabulary()
        other._by_key, other._accented = dict(self._by_key), dict(self._accented)
        return other

    @property
    def values(self) -> list[str]:
        return list(self._by_key.values())

    def __contains__(self, value: str) -> bool:
        return fold(value) in self._by_key

    def remember(self, values: Iterable[str]) -> None:
        new = [value for value in values if value != MISSING]
        if are_tidy(new):
            self._by_key.update(zip(map(str.lower, new), new, strict=True))
            return
        for value in new:
            self._by_key[key := fold(value)] = value
            if (bare := unaccented(key)) != key:
                self._accented[bare] = value

    def match(self, spellings: Sequence[str], counts: Counts = Counter) -> list[str]:
        """The value of each spelling. A new value takes its commonest spelling."""
        keys = list(map(str.lower, spellings))
        is_plain = are_tidy(spellings) and not self._accented and len(set(keys)) == len(keys)
        if is_plain and not self._by_key:
            return list(spellings)
        if is_plain and min(map(len, keys), default=3) > 2:
            return list(map(self._by_key.get, keys, spellings))
        groups: dict[str, list[str]] = {}
        for spelling in spellings:
            groups.setdefault(fold(spelling), []).append(spelling)
        self._check_accents(groups)
        value_of: dict[str, str] = {}
        counted: Mapping[str, int] | None = None
        for key, group in groups.items():
            value = MISSING if key in BLANKS else self._by_key.get(key)
            if 0 < len(key) <= 2 and key != MISSING:
                _check_case(key, group, value, (*groups, *self._by_key) if key in TRUTHS else ())
            if value is None and len(set(map(trim, group))) > 1:
                counted = counted or counts()
                value = _commonest(group, counted)
            value_of |= dict.fromkeys(group, value or trim(group[0]))
        return [value_of[spelling] for spelling in spellings]

    def _check_accents(self, groups: Mapping[str, Sequence[str]]) -> None:
        seen: dict[str, str] = {}
        for key, group in groups.items():
            if key in self._by_key:
                continue
            bare = unaccented(key)
            if other := seen.get(bare) or self._accented.get(bare) or self._by_key.get(bare):
                raise BadCell(group[0], "differs only by accents from", _REMEDY, other)
            seen[bare] = group[0]


def _check_case(key: str, group: Sequence[str], known: str | None, keys: Iterable[str]) -> None:
    """In a code as short as `AA` or `Aa`, case may matter, unless the codes are booleans."""
    first = known or group[0]
    clash = next((s for s in group if _cased(s) != _cased(first)), None)
    if clash is None:
        return
    if key in TRUTHS and (
        len(key) == 2 or all(k in TRUTHS or k in BLANKS for k in keys if len(k) < 3)
    ):
        return
    raise BadCell(clash, "differs only by case from", _REMEDY, first)


def _cased(spelling: str) -> list[bool]:
    return [character.isupper() for character in trim(spelling)]


def _commonest(group: Sequence[str], counts: Mapping[str, int]) -> str:
    totals: Counter[str] = Counter()
    for spelling in group:
        totals[trim(spelling)] += counts.get(spelling, 1)
    # Ties go to lower case, and not to the first row: the order of rows never matters.
    return max(totals, key=lambda spelling: (totals[spelling], spelling.isascii(), spelling))


class Domain:
    """Declared values. Those that differ only by case or accents stay distinct."""

    def __init__(self, values: Sequence[str], groups: Sequence[str] = ()) -> None:
        self.values = values
        self._groups = groups
        self._exact = frozenset(values)
        self._by_key: dict[str | float, list[str]] = {}

    def match(self, spellings: Sequence[str], counts: Counts = Counter) -> list[str]:
        values = [s if s in self._exact else self._find(s) for s in spellings]
        short: dict[str, list[str]] = {}
        for spelling, value in zip(spellings, values, strict=True):
            if len(value) <= 2 and fold(spelling) == fold(value):
                short.setdefault(value, []).append(spelling)
        for value, group in short.items():
            _check_case(fold(value), group, None, map(fold, self.values))
        return values

    def _find(self, spelling: str) -> str:
        text = trim(spelling)
        if text in self._exact:
            return text
        if text in BLANKS:
            return MISSING
        if not self._by_key:
            by_key: dict[str | float, list[str]] = {}
            for value in self.values:
                for key in {fold(value), _number_key(value)}:
                    by_key.setdefault(key, []).append(value)
            self._by_key = by_key
        found = self._by_key.get(fold(text)) or self._by_key.get(_number_key(text), [])
        if len(found) == 1:
            return found[0]
        if found:
            choices = listing(map(quote, found))
            raise BadCell(spelling, f"could be any of {choices}", "Spell it as it is declared.")
        if fold(text) in map(fold, self._groups):
            raise BadCell(
                spelling,
                "is a group of the taxonomy, and a table holds only its leaves",
                "Write the value below it, or ? if that is not known.",
            )
        near = nearest(text, self.values, 0.0) or ""
        raise BadCell(
            spelling,
            f"is not a declared value; the nearest is {quote(near)}",
            "Correct it, or add it to the language.",
        )


def _number_key(text: str) -> str | float:
    """Frames and spreadsheets turn 2 into 2.0 and back. `02` is another value."""
    return float(text.replace(",", ".")) if _DECIMAL.fullmatch(text) else fold(text)


def merged_spellings(spellings: Sequence[str], values: Sequence[object]) -> list[tuple[str, str]]:
    """The (spelling, value) pairs that differ by more than the spaces around them."""
    if spellings == values:
        return []
    pairs = ((trim(s), v) for s, v in zip(spellings, values, strict=True) if isinstance(v, str))
    return list(dict.fromkeys(pair for pair in pairs if pair[1] not in (pair[0], MISSING)))


def punctuated(values: Sequence[object]) -> list[str]:
    """The values that are another one with a full stop added."""
    stopped = [value for value in values if isinstance(value, str) and value.endswith(".")]
    present = set(values) if stopped else set()
    return [value for value in stopped if value[:-1] in present]
