"""The instances that a question may be about: every way to choose a cell for each column."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from versionspace.columns import Column, Rows
from versionspace.errors import InputError
from versionspace.reading import Examples
from versionspace.reading.derived import attribute_columns
from versionspace.reading.reader import displayed
from versionspace.space.state.evidence import Evidence
from versionspace.space.teaching.choices import Choices

_MOST_CELLS = 1 << 16
_POSITIVE_STARTS = 4
_RANDOM_STARTS = 64, 2000


@dataclass(frozen=True)
class InstanceSpace:
    """An instance is a row of places, one among the `choices` of each column."""

    evidence: Evidence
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

    def starts(self, examples: Examples) -> Iterator[Rows]:
        """Batches of instances among which a question is likely, the likeliest first.

        Where two hypotheses differ, one cell of a positive can usually be changed to show it.
        """
        evidence = self.evidence
        tried = (_POSITIVE_STARTS + evidence.tolerate[0]) * evidence.has_started
        for example in np.flatnonzero(examples.positive)[:tried].tolist():
            yield self.neighbours(self._near(examples.cells(example)))
        for count in _RANDOM_STARTS:
            yield self._random.integers(self._sizes, size=(count, len(self.choices)), dtype=np.intp)

    def neighbours(self, row: Rows) -> Rows:
        """The row, and those that differ from it in one column. Of very many, a sample."""
        columns = np.repeat(np.arange(len(row)), self._sizes)
        places = np.concatenate(list(map(np.arange, self._sizes)))
        changes = self._random.permutation(np.flatnonzero(places != row[columns]))
        changes = np.sort(changes[: _MOST_CELLS // len(row) + 1])
        rows = np.tile(row, (len(changes) + 1, 1))
        rows[np.arange(1, len(rows)), columns[changes]] = places[changes]
        return rows

    def _near(self, cells: dict[str, Any]) -> Rows:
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
            return attribute_columns(self.evidence.logic.language, read), rows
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

    @property
    def _random(self) -> np.random.Generator:
        """The same examples give the same question, and each further one tries other instances."""
        return np.random.default_rng(self.evidence.count)

    def _is_valid(self, row: Rows) -> bool:
        try:
            self.evidence.logic.reader.row(self.instance(row))
        except InputError:
            return False
        return True
