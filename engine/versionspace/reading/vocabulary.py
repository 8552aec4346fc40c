"""The values of a text column, and which spellings mean which."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import chain

from versionspace.phrases import listing, quote
from versionspace.reading.problems import BadCell
from versionspace.spelling import (
    BLANKS,
    TRUTHS,
    fold,
    fold_all,
    nearest,
    trim,
    trim_all,
    unaccented,
)
from versionspace.terms import MISSING

Counts = Callable[[], Mapping[str, int]]

CODE_LENGTH = 2
"""Up to this length a value is a code, such as `AA` or `Aa`, whose case may matter."""

_MOST_CATEGORIES = 100
"""A column of more values holds names or the like, among which José and Jose are two."""

_DECIMAL = re.compile(r"-?(0|[1-9]\d{0,14})([.,]\d+)?")
_MISSING_KEYS = dict.fromkeys(BLANKS, MISSING)
_REMEDY = "If they are one value, spell them alike; if not, declare both in a language file."


class Vocabulary:
    """An open domain. A value keeps the spelling under which it was first admitted.

    Spellings are one value if they have the same key, which `fold` gives.
    """

    def __init__(self, values: Iterable[str] = ()) -> None:
        self._by_key: dict[str, str] = {}
        self.remember(values)

    def copy(self) -> "Vocabulary":
        other = Vocabulary()
        other._by_key = dict(self._by_key)
        return other

    @property
    def values(self) -> list[str]:
        return list(self._by_key.values())

    def __len__(self) -> int:
        return len(self._by_key)

    def __contains__(self, value: str) -> bool:
        return fold(value) in self._by_key

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Vocabulary) and self._by_key == other._by_key

    def remember(self, values: Iterable[str]) -> None:
        new = [value for value in values if value != MISSING]
        self._by_key.update(zip(fold_all(new), new, strict=True))

    def match(self, spellings: Sequence[str], counts: Counts = Counter) -> list[str]:
        """The value of each spelling. A new value takes its commonest spelling."""
        keys = fold_all(spellings)
        distinct = set(keys)
        if len(self) <= _MOST_CATEGORIES and len(distinct.union(self._by_key)) <= _MOST_CATEGORIES:
            self._check_accents(spellings, keys)
        _check_encodings(spellings, keys)
        values: Iterable[str] = trim_all(spellings)
        may_clash = self._by_key and min(map(len, keys), default=0) <= CODE_LENGTH
        # Each map puts the values that it knows in place of those so far.
        if len(distinct) < len(keys) or may_clash:
            values = map(self._reconciled(spellings, keys, counts).get, keys, values)
        if not distinct.isdisjoint(BLANKS):
            values = map(_MISSING_KEYS.get, keys, values)
        return list(map(self._by_key.get, keys, values) if self._by_key else values)

    def _reconciled(
        self, spellings: Sequence[str], keys: list[str], counts: Counts
    ) -> dict[str, str]:
        """The commonest spelling of each new key that has several, unless their case may matter."""
        groups: dict[str, list[str]] = {}
        for key, spelling in zip(keys, spellings, strict=True):
            groups.setdefault(key, []).append(spelling)
        for key, group in groups.items():
            if len(key) <= CODE_LENGTH and key not in BLANKS:
                _check_case(key, group, self._by_key.get(key), chain(groups, self._by_key))
        varied = {
            key: group
            for key, group in groups.items()
            if len(group) > 1 and key not in self._by_key and len(set(map(trim, group))) > 1
        }
        counted = counts() if varied else {}
        return {key: _commonest(group, counted) for key, group in varied.items()}

    def _check_accents(self, spellings: Sequence[str], keys: list[str]) -> None:
        first_of = {unaccented(key): (key, value) for key, value in self._by_key.items()}
        for key, spelling in zip(keys, spellings, strict=True):
            first_key, first = first_of.setdefault(unaccented(key), (key, spelling))
            if first_key != key and key not in self._by_key:
                raise BadCell(spelling, "differs only by accents from", _REMEDY, first)


def _check_encodings(spellings: Sequence[str], keys: list[str]) -> None:
    """Rows that were appended in another encoding make `Ã©tÃ©` a second value beside `été`."""
    suspects = [spelling for spelling in spellings if "Ã" in spelling or "Â" in spelling]
    spelling_of = dict(zip(keys, spellings, strict=True)) if suspects else {}
    for spelling in suspects:
        with suppress(UnicodeError):
            if other := spelling_of.get(fold(spelling.encode("cp1252").decode())):
                raise BadCell(spelling, "is a garbled form of", "Save all lines as UTF-8.", other)


def _check_case(key: str, group: Sequence[str], known: str | None, keys: Iterable[str]) -> None:
    """Refuse spellings of a code that differ by case, unless the column's codes are booleans."""
    first = known or group[0]
    clash = next((s for s in group if _cased(s) != _cased(first)), None)
    if clash is None:
        return
    # `No` and `no` are words, but `T` and `t` are true only where no other codes stand beside them.
    codes = (other for other in keys if len(other) <= CODE_LENGTH and other not in BLANKS)
    if key not in TRUTHS or (len(key) == 1 and not all(code in TRUTHS for code in codes)):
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

    def __len__(self) -> int:
        return len(self.values)

    @cached_property
    def _by_key(self) -> dict[str | float, list[str]]:
        by_key: dict[str | float, list[str]] = {}
        for value in self.values:
            for key in {fold(value), _number_key(value)}:
                by_key.setdefault(key, []).append(value)
        return by_key

    def match(self, spellings: Sequence[str], counts: Counts = Counter) -> list[str]:
        values = [s if s in self._exact else self._find(s) for s in spellings]
        short: dict[str, list[str]] = {}
        for spelling, value in zip(spellings, values, strict=True):
            if len(value) <= CODE_LENGTH and fold(spelling) == fold(value):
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
