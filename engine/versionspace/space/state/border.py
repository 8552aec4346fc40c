"""The border: the negatives that bound a space, as columns."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from versionspace.errors import UnlistedError
from versionspace.limits import BORDER_BITS
from versionspace.logic import UNCONSTRAINED, Floor, Hypothesis, Logic
from versionspace.space.state.columns import narrowed
from versionspace.space.state.pruning import PATIENCE, SHORT_PATIENCE, pruned
from versionspace.tables.columns import Coded, Column, Flags, Rows, stacked
from versionspace.tables.row_sets import mask_of
from versionspace.terms import Term, Value

_MOST_MASKS = 64
"""A value goes to Prolog with a mask if at least one row in so many has it, else with a list."""

_MANY_VALUES = 256
"""Past this many values in a column, those that no hypothesis tells apart are merged."""


@dataclass(frozen=True, eq=False)
class Border:
    """Negatives, by the attributes that may still exclude them.

    `numbers` are their indices among all examples. `outside` marks, for each attribute, those
    whose value some member of the floor does not cover.
    """

    numbers: Rows
    columns: Mapping[int, Column]
    outside: Mapping[int, Flags]

    @classmethod
    def empty(cls) -> "Border":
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
    ) -> "Border":
        """This border under wider floors, with some rows of `columns` as further negatives."""
        if not len(self) + len(rows):
            return self
        numbers, joined = self.joined(floors, columns, rows, first_number)
        # A border that has hardly grown was pruned before.
        patience = PATIENCE if 4 * len(rows) > len(self) else SHORT_PATIENCE
        border = Border(numbers, joined, outside(logic, floors, joined))
        border = border.reduced(logic, floors, patience)
        merged = {i: _merged(logic, i, floors[i], column) for i, column in border.columns.items()}
        return replace(border, columns=merged)

    def joined(
        self, floors: Sequence[Floor], columns: Sequence[Column], rows: Rows, first_number: int
    ) -> tuple[Rows, dict[int, Column]]:
        """The numbers and columns of these examples, and then of some rows of `columns`."""
        relevant = [index for index, floor in enumerate(floors) if floor != UNCONSTRAINED]
        if len(self) and not len(rows):
            return self.numbers, {index: self.columns[index] for index in relevant}
        joined = {index: narrowed(columns[index], rows) for index in relevant}
        if len(self):
            joined = {i: stacked([self.columns[i], column]) for i, column in joined.items()}
        return np.concatenate([self.numbers, rows + first_number]), joined

    def reduced(self, logic: Logic, floors: Sequence[Floor], patience: int = PATIENCE) -> "Border":
        """This border without some of its dominated negatives."""
        is_waiting = bool(self.columns) and not any(floors[index] for index in self.columns)
        if is_waiting or logic.having("searched"):
            return self
        return pruned(logic, floors, self, patience)

    def take(self, rows: Rows) -> "Border":
        return Border(
            self.numbers[rows],
            {index: narrowed(column, rows) for index, column in self.columns.items()},
            {index: flags[rows] for index, flags in self.outside.items()},
        )

    def within(self, attributes: Iterable[int]) -> "Border":
        """These negatives, for hypotheses that constrain no other attributes."""
        columns = {index: self.columns[index] for index in sorted(attributes)}
        return Border(self.numbers, columns, {index: self.outside[index] for index in columns})

    def distances(self) -> Rows:
        """For each negative, how many attributes may exclude it."""
        total = np.zeros(len(self), np.min_scalar_type(len(self.outside)))
        for flags in self.outside.values():
            total += flags.view(np.uint8)
        return total

    def covered(self, logic: Logic, hypotheses: Iterable[Hypothesis]) -> Flags:
        """The negatives that one of the hypotheses, all above the floors, covers."""
        result = np.zeros(len(self), np.bool_)
        for conditions in (h.conditions for h in hypotheses if h.conditions is not None):
            meets = np.ones(len(self), np.bool_)
            for (index, _), extent in logic.extent_of(conditions, self.columns).items():
                meets &= extent.rows(self.columns[index])
            result |= meets
        return result

    def cells(self, index: int) -> list[Term]:
        """Each value that the floor may exclude and its negatives, for `prepared_space/5`."""
        if index not in self.columns:
            return []
        column, rows = self.columns[index], np.flatnonzero(self.outside[index])
        masks: dict[Value, int] = {}
        if len(rows) > _MOST_MASKS:
            keys, counts = np.unique(column.keys[rows], return_counts=True, equal_nan=False)
            for key in keys[(counts > 1) & (counts * _MOST_MASKS >= len(rows))]:
                has_key = column.keys == key
                masks[column.at(int(has_key.argmax()))] = mask_of(has_key)
                rows = rows[~has_key[rows]]
        lists = defaultdict(list)
        for row, value in zip(rows.tolist(), column.take(rows).cells(), strict=True):
            lists[value].append(row)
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
        """Whether Prolog has room for the masks of all the `cells`."""
        is_short = len(self) ** 2 * len(self.columns) <= BORDER_BITS
        return is_short or len(self) * self.cell_count <= BORDER_BITS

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


def _merged(logic: Logic, index: int, floor: Floor, column: Column) -> Column:
    """One value for all those that widen the floor alike, as nothing above it tells them apart."""
    if not floor or not isinstance(column, Coded) or len(column.values) <= _MANY_VALUES:
        return column
    # For these kinds, votes or counts depend on more of a value than what covers it.
    if any(index in logic.having(t) for t in ("endless", "composed", "searched", "counts_values")):
        return column
    # Each value widens a set in its own way.
    if index in logic.having("setwise"):
        return column
    classes: dict[Floor, int] = {}
    joins = logic.joins(index, floor, column.values)
    recoded = np.array([*(classes.setdefault(join, len(classes)) for join in joins), -1], np.int32)
    firsts = np.unique(recoded[:-1], return_index=True)[1].tolist()
    return Coded([column.values[code] for code in firsts], recoded[column.codes], len(column))
