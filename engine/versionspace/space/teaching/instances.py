"""The instances that a question may be about: every way to choose a cell for each column."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from versionspace.columns import Column, Rows
from versionspace.errors import InputError
from versionspace.logic import Logic
from versionspace.reading.derived import attribute_columns
from versionspace.reading.reader import displayed
from versionspace.space.teaching.choices import Choices

_CELLS_AT_ONCE = 1 << 16


@dataclass(frozen=True)
class InstanceSpace:
    """An instance is a row of places, one among the `choices` of each column."""

    logic: Logic
    choices: Sequence[Choices]

    @property
    def size(self) -> int:
        return math.prod(self._sizes)

    @property
    def is_complete(self) -> bool:
        """Whether the space can tell no other instance apart from all of these."""
        return all(each.complete for each in self.choices)

    def thinned(self) -> "InstanceSpace":
        return replace(self, choices=[each.thinned() for each in self.choices])

    def everything(self) -> Rows:
        numbers, places = np.arange(self.size), []
        for size in reversed(self._sizes):
            numbers, place = np.divmod(numbers, size)
            places.append(place)
        return np.stack(places[::-1], axis=1)

    def random(self, count: int, seed: int) -> Rows:
        shape = count, len(self.choices)
        return np.random.default_rng(seed).integers(self._sizes, size=shape, dtype=np.intp)

    def neighbours(self, row: Rows) -> Iterator[Rows]:
        """The row, and those that differ from it in one column; in growing blocks, if many."""
        changes = [
            (column, place)
            for column, size in enumerate(self._sizes)
            for place in range(size)
            if place != row[column]
        ]
        size = max(1, _CELLS_AT_ONCE // len(row))
        while True:
            # Each block is spread over all the columns.
            step = len(changes) // size + 1
            some, size = changes[::step], 4 * size
            rows = np.tile(row, (len(some) + 1, 1))
            for number, (column, place) in enumerate(some, 1):
                rows[number, column] = place
            yield rows
            del changes[::step]
            if not changes:
                return

    def near(self, cells: dict[str, Any]) -> Rows:
        """The instance with these cells, and a covered one wherever a column lacks its cell."""
        places = []
        for each in self.choices:
            own = list(map(displayed, next(iter(each.values.values())).cells()))
            cell, covered = cells[each.name], 0 if each.covered is None else each.covered.argmax()
            places.append(own.index(cell) if cell in own else covered)
        return np.array(places, np.intp)

    def columns(self, rows: Rows) -> tuple[Sequence[Column], Rows]:
        """The attributes' columns for the rows that the language accepts, and those rows."""
        read = {
            field: column.take(rows[:, place])
            for place, each in enumerate(self.choices)
            for field, column in each.values.items()
        }
        try:
            return attribute_columns(self.logic.language, read), rows
        except InputError:
            # A formula leaves its declared range on some row.
            kept = [row for row in rows if self._is_valid(row)]
            if len(kept) == len(rows):
                raise
            return self.columns(np.array(kept, np.intp).reshape(len(kept), len(self.choices)))

    def instance(self, row: Rows) -> dict[str, Any]:
        pairs = zip(self.choices, row.tolist(), strict=True)
        return {each.name: each.cells[place] for each, place in pairs}

    @property
    def _sizes(self) -> list[int]:
        return [len(each.cells) for each in self.choices]

    def _is_valid(self, row: Rows) -> bool:
        with suppress(InputError):
            return self.logic.reader.row(self.instance(row)) is not None
        return False
