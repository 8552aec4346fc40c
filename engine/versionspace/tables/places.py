"""Where each row came from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from versionspace.tables.columns import Rows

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
