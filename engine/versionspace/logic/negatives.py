"""The negatives that bound a space, as columns."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from versionspace import limits
from versionspace.accelerators import portion, thresholds
from versionspace.columns import Coded, Column, Flags, Rows, by_value, narrowed, stacked
from versionspace.errors import UnlistedError
from versionspace.logic import UNCONSTRAINED, Floor, Logic
from versionspace.row_sets import mask_of
from versionspace.terms import Term, Value


@dataclass(frozen=True, eq=False)
class Negatives:
    """Negatives, by the attributes that may still exclude them.

    `numbers` are their indices among all examples. `outside` marks, for each attribute, those
    whose value some member of the floor does not cover.
    """

    numbers: Rows
    columns: Mapping[int, Column]
    outside: Mapping[int, Flags]

    @classmethod
    def empty(cls) -> "Negatives":
        return cls(np.zeros(0, np.intp), {}, {})

    def __len__(self) -> int:
        return len(self.numbers)

    def extended(
        self,
        logic: Logic,
        floors: Sequence[Floor],
        columns: Sequence[Column],
        rows: Rows,
        first_number: int,
    ) -> "Negatives":
        """These negatives under wider floors, and then some `rows` of `columns`."""
        if not len(self) + len(rows):
            return self
        joined = {}
        for index, floor in enumerate(floors):
            if floor != UNCONSTRAINED:
                parts = [self.columns[index]] if len(self) else []
                parts += [narrowed(columns[index], rows)] if len(rows) else []
                joined[index] = stacked(parts) if len(parts) > 1 else parts[0]
        numbers = np.concatenate([self.numbers, rows + first_number])
        return Negatives(numbers, joined, outside(logic, floors, joined))

    def take(self, rows: Rows) -> "Negatives":
        return Negatives(
            self.numbers[rows],
            {index: narrowed(column, rows) for index, column in self.columns.items()},
            {index: flags[rows] for index, flags in self.outside.items()},
        )

    def within(self, attributes: Iterable[int]) -> "Negatives":
        """These negatives, for hypotheses that constrain no other attributes."""
        columns = {index: self.columns[index] for index in attributes if index in self.columns}
        if len(columns) == len(self.columns):
            return self
        return Negatives(self.numbers, columns, {index: self.outside[index] for index in columns})

    def distances(self) -> Rows:
        """For each negative, how many attributes may exclude it."""
        total = np.zeros(len(self), np.min_scalar_type(len(self.outside)))
        for flags in self.outside.values():
            total += flags.view(np.uint8)
        return total

    def nearest_first(self) -> "Negatives":
        """The searches take the negatives in order, and do best to start with the hardest."""
        return self.take(np.argsort(self.distances(), kind="stable"))

    def cells(self, index: int) -> list[Term]:
        """Each value that the floor may exclude, with its negatives, for `add_negatives/4`."""
        if index not in self.columns:
            return []
        column, rows = self.columns[index], np.flatnonzero(self.outside[index])
        masks: dict[Value, int] = {}
        # The negatives of a frequent value are shorter as a mask than as a list.
        if len(rows) > (most := portion(thresholds.MOST_MASKS)):
            keys, counts = np.unique(column.keys[rows], return_counts=True, equal_nan=False)
            for key in keys[(counts > 1) & (counts * most >= len(rows))]:
                has_key = column.keys == key
                masks[column.at(int(has_key.argmax()))] = mask_of(has_key)
                rows = rows[~has_key[rows]]
        lists = by_value(column.take(rows), rows)
        return [Term("-", *cell) for cell in (*masks.items(), *lists.items())]

    @cached_property
    def cell_count(self) -> int:
        """About how many `cells` there are in all."""
        return sum(
            len(column.values)
            if isinstance(column, Coded)
            else len(np.unique(column.numbers[self.outside[index]]))
            for index, column in self.columns.items()
        )

    @property
    def fits(self) -> bool:
        """Whether Prolog has room for a mask of these negatives for each of the `cells`."""
        is_short = len(self) ** 2 * len(self.columns) <= limits.MASK_BITS
        return is_short or len(self) * self.cell_count <= limits.MASK_BITS

    def require_room(self) -> None:
        if not self.fits:
            raise UnlistedError(
                f"{len(self):,} negatives with {self.cell_count:,} different values bound this "
                "space, which is too many to hold in Prolog at once. More positives, fewer "
                "attributes or rounded values would leave fewer."
            )


def outside(
    logic: Logic, floors: Sequence[Floor] | Mapping[int, Floor], columns: Mapping[int, Column]
) -> dict[int, Flags]:
    """For each column, the rows that its floor is empty for or does not wholly cover."""
    result = {index: np.full(len(column), not floors[index]) for index, column in columns.items()}
    questions = [(i, floors[i], column) for i, column in columns.items() if floors[i]]
    for (index, _, column), extents in zip(questions, logic.extents(questions), strict=True):
        for extent in extents:
            result[index] |= ~extent.rows(column)
    return result
