"""The two forms in which the learners see a column, and the place that each row came from."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Final, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from versionspace.terms import MISSING, Value, has_gap

Rows: TypeAlias = NDArray[np.intp]
Flags: TypeAlias = NDArray[np.bool_]
Codes: TypeAlias = NDArray[np.signedinteger[Any]]

LARGEST_EXACT: Final = 2**53
"""From here on, `Numbers` cannot tell all whole numbers apart."""

# Finding the codes of chosen rows costs so many times as much a row as finding all, and as much
# again as for so many more rows.
_GATHER_FACTOR, _GATHER_OVERHEAD = 16, 4_000

_FEW_ROWS = 64


class Coded:
    """A column as its distinct values and, for each row, an index into them or -1 if missing.

    Codes may be given as a function of the rows wanted (None for all), so that a column on which
    nothing depends is never coded. After `take`, `values` may list values that no row has.
    """

    def __init__(
        self, values: Sequence[Value], codes: Codes | Callable[[Rows | None], Codes], length: int
    ) -> None:
        self.values = values
        self._length = length
        self._codes = codes

    @classmethod
    def of(cls, cells: Iterable[Value]) -> "Coded":
        index: dict[Value, int] = {}
        codes = [-1 if cell == MISSING else index.setdefault(cell, len(index)) for cell in cells]
        return cls(list(index), np.array(codes, np.int32), len(codes))

    @classmethod
    def stacked(cls, parts: Sequence["Coded"]) -> "Coded":
        """The rows of each part in turn."""
        index: dict[Value, int] = {}
        recoded = []
        for part in parts:
            lookup = [index.setdefault(value, len(index)) for value in part.values]
            recoded.append(np.array([*lookup, -1], np.int32)[part.codes])
        codes = np.concatenate(recoded)
        return cls(list(index), codes, len(codes))

    @property
    def codes(self) -> Codes:
        codes = self._codes
        if callable(codes):
            codes = self._codes = codes(None)
        return codes

    @property
    def missing(self) -> Flags:
        return self.codes < 0

    @property
    def keys(self) -> Codes:
        """A number for each row, equal where the rows have one value."""
        return self.codes

    def __len__(self) -> int:
        return self._length

    def __reduce__(self) -> tuple[type["Coded"], tuple[Sequence[Value], Codes, int]]:
        return Coded, (self.values, self.codes, self._length)

    def take(self, rows: Rows) -> "Coded":
        return Coded(self.values, self._codes_at(rows), len(rows))

    def at(self, row: int) -> Value:
        codes = self._codes
        code = int(self._codes_at(np.array([row], np.intp))[0] if callable(codes) else codes[row])
        return MISSING if code < 0 else self.values[code]

    def renamed(self, values: Sequence[Value]) -> "Coded":
        """The column with these in place of its values. They may repeat, or be missing."""
        distinct = dict.fromkeys(values)
        if len(distinct) == len(values) and MISSING not in distinct:
            return Coded(list(values), self._codes, self._length)
        merged = Coded.of(values)
        lookup = np.append(merged.codes, np.int32(-1))
        return Coded(merged.values, partial(self._recoded, lookup), self._length)

    def _recoded(self, lookup: Codes, rows: Rows | None) -> Codes:
        return lookup.take(self.codes if rows is None else self._codes_at(rows))

    def _codes_at(self, rows: Rows) -> Codes:
        codes = self._codes
        if callable(codes) and (len(rows) + _GATHER_OVERHEAD) * _GATHER_FACTOR < self._length:
            return codes(rows)
        return self.codes.take(rows)

    def cells(self) -> list[Value]:
        return [MISSING if code < 0 else self.values[code] for code in self.codes.tolist()]

    def distinct(self) -> list[Value]:
        """The values that some row has."""
        occurs = np.zeros(len(self.values) + 1, np.bool_)
        occurs[self.codes] = True
        return [self.values[code] for code in np.flatnonzero(occurs[:-1]).tolist()]


class Numbers:
    """A numeric column, with NaN for a missing value. Whole numbers reach Prolog as integers."""

    def __init__(self, numbers: NDArray[np.float64], *, whole: bool) -> None:
        self.numbers = numbers
        self.whole = whole

    @classmethod
    def of(cls, cells: Iterable[Value], *, whole: bool) -> "Numbers":
        numbers = [None if cell == MISSING else cell for cell in cells]
        return cls(np.array(numbers, np.float64), whole=whole)

    @property
    def missing(self) -> Flags:
        return np.isnan(self.numbers)

    @property
    def keys(self) -> NDArray[np.float64]:
        return self.numbers

    def __len__(self) -> int:
        return len(self.numbers)

    def take(self, rows: Rows) -> "Numbers":
        return Numbers(self.numbers[rows], whole=self.whole)

    def at(self, row: int) -> Value:
        return self.value(float(self.numbers[row]))

    def cells(self) -> list[Value]:
        return [self.value(number) for number in self.numbers.tolist()]

    def distinct(self) -> list[Value]:
        """The values that some row has, in ascending order."""
        return [self.value(number) for number in np.unique(self.numbers[~self.missing]).tolist()]

    def value(self, number: float) -> Value:
        if number != number:
            return MISSING
        # Adding zero turns -0.0, which Prolog orders below 0.0, into 0.0.
        return int(number) if self.whole else float(number) + 0.0


Column: TypeAlias = Coded | Numbers


def stacked(parts: Sequence[Column]) -> Column:
    """The rows of each part in turn. The parts are of one form."""
    if numeric := [part for part in parts if isinstance(part, Numbers)]:
        numbers = np.concatenate([part.numbers for part in numeric])
        return Numbers(numbers, whole=all(part.whole for part in numeric))
    return Coded.stacked([part for part in parts if isinstance(part, Coded)])


def column_of(values: Sequence[Value], *, numeric: bool) -> Column:
    """A column of values that have been read already."""
    if not numeric:
        return Coded.of(values)
    types = set(map(type, values))
    if str in types:
        return Numbers.of(values, whole=float not in types)
    return Numbers(np.array(values, np.float64), whole=float not in types)


def narrowed(column: Column, rows: Rows) -> Column:
    """Some rows of a column, with no more values than rows, since Prolog is asked about each."""
    taken = column.take(rows)
    if isinstance(taken, Numbers) or len(taken.values) <= len(taken):
        return taken
    if len(rows) <= _FEW_ROWS:
        return Coded.of(taken.cells())
    used, codes = np.unique(np.append(taken.codes, np.int32(-1)), return_inverse=True)
    return Coded([taken.values[code] for code in used[1:].tolist()], codes[:-1] - 1, len(taken))


def rows_with(column: Column, value: Value) -> Flags:
    """Which rows have this value, which may be the missing one."""
    if value == MISSING:
        return column.missing
    if isinstance(column, Numbers):
        return np.asarray(column.numbers == value)
    return np.array([*(known == value for known in column.values), False]).take(column.codes)


def by_value(column: Column, numbers: Rows) -> dict[Value, list[int]]:
    """Each value, with the `numbers` of the rows that have it."""
    groups: dict[Value, list[int]] = {}
    for value, number in zip(column.cells(), numbers.tolist(), strict=True):
        groups.setdefault(value, []).append(number)
    return groups


def first_rows(column: Column) -> Rows:
    """The first row with each value."""
    return np.unique(column.keys, return_index=True)[1]


def each_once(column: Column) -> Column:
    """A row for each value that is not missing; numbers in ascending order."""
    if isinstance(column, Coded):
        return Coded.of(column.distinct())
    return Numbers(np.unique(column.numbers[~column.missing]), whole=column.whole)


def has_gaps(column: Column) -> bool:
    """Whether a row lacks its value, or a part of it."""
    parts = isinstance(column, Coded) and any(map(has_gap, column.values))
    return parts or bool(column.missing.any())


Run = tuple[str, int, int]


@dataclass(frozen=True, eq=False)
class Places:
    """For each row a prefix, such as `sports.csv, line` or `row`, and the number that follows."""

    prefixes: tuple[str, ...]
    prefix_of: Rows
    numbers: Rows

    @classmethod
    def of(cls, prefix: str, numbers: ArrayLike) -> "Places":
        array = np.asarray(numbers, np.intp)
        return cls((prefix,), np.zeros(len(array), np.intp), array)

    @classmethod
    def rows(cls, count: int) -> "Places":
        return cls.of("row", np.arange(1, count + 1))

    @classmethod
    def from_runs(cls, runs: Iterable[Run]) -> "Places":
        return cls.concatenate(
            [cls.of(prefix, np.arange(first, first + count)) for prefix, first, count in runs]
        )

    @classmethod
    def concatenate(cls, parts: Sequence["Places"]) -> "Places":
        index: dict[str, int] = {}
        none = np.zeros(0, np.intp)
        prefix_of = [
            np.array([index.setdefault(p, len(index)) for p in part.prefixes], np.intp)[
                part.prefix_of
            ]
            for part in parts
        ]
        numbers = np.concatenate([none, *(part.numbers for part in parts)])
        return cls(tuple(index), np.concatenate([none, *prefix_of]), numbers)

    def __len__(self) -> int:
        return len(self.numbers)

    def __getitem__(self, row: int) -> str:
        return f"{self.prefixes[self.prefix_of[row]]} {self.numbers[row]}"

    def take(self, rows: Rows) -> "Places":
        return Places(self.prefixes, self.prefix_of[rows], self.numbers[rows])

    def runs(self) -> list[Run]:
        """The places as (prefix, first number, count) for each stretch of consecutive numbers."""
        begins = np.ones(len(self), np.bool_)
        begins[1:] = (np.diff(self.numbers) != 1) | (np.diff(self.prefix_of) != 0)
        starts = np.flatnonzero(begins)
        prefixes = [self.prefixes[index] for index in self.prefix_of[starts].tolist()]
        counts = np.diff(starts, append=len(self)).tolist()
        return list(zip(prefixes, self.numbers[starts].tolist(), counts, strict=True))
