"""The negatives that bound a space.

A negative is *dominated* when every hypothesis above the floors that excludes some other negative
excludes it too. It stays dominated as the floors widen, so it can be dropped for good.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from versionspace.logic import UNCONSTRAINED, Floor, Logic
from versionspace.space.columns import mask_of, narrowed, stacked, value_at
from versionspace.tables.columns import Coded, Column, Flags, Rows
from versionspace.terms import MISSING, Term

_FEW = 64
"""So many negatives cost Prolog less than dropping some would cost here."""

_PATIENCE = 16
"""The rounds that may drop too little before the rest of the negatives are kept as they are."""

_WORTHWHILE_SHARE = 1 / 256
_MOST_MASKS = 64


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
        relevant = [index for index, floor in enumerate(floors) if floor != UNCONSTRAINED]
        joined = {index: narrowed(columns[index], rows) for index in relevant}
        if len(self):
            joined = {i: stacked(self.columns[i], column) for i, column in joined.items()}
        numbers = np.concatenate([self.numbers, rows + first_number])
        return Border(numbers, joined, outside(logic, floors, joined)).reduced(logic, floors)

    def reduced(self, logic: Logic, floors: Sequence[Floor]) -> "Border":
        """This border without some of its dominated negatives."""
        is_reducible = any(floors) and not logic.having("searched")
        return _reduced(logic, floors, self) if is_reducible else self

    def take(self, rows: Rows) -> "Border":
        return Border(
            self.numbers[rows],
            {index: narrowed(column, rows) for index, column in self.columns.items()},
            {index: flags[rows] for index, flags in self.outside.items()},
        )

    def distances(self) -> Rows:
        """For each negative, how many attributes may exclude it."""
        total = np.zeros(len(self), np.min_scalar_type(len(self.outside)))
        for flags in self.outside.values():
            total += flags.view(np.uint8)
        return total

    def cells(self, index: int) -> list[Term]:
        """Each value that the floor may exclude and its negatives, for `prepared_space/5`."""
        if index not in self.columns:
            return []
        column, rows = self.columns[index], np.flatnonzero(self.outside[index])
        keys = column.codes if isinstance(column, Coded) else column.numbers
        _, firsts, groups = np.unique(keys[rows], return_index=True, return_inverse=True)
        negatives: list[int] | list[list[int]]
        if len(firsts) <= _MOST_MASKS:
            group_of = np.full(len(self), -1, np.int8)
            group_of[rows] = groups
            negatives = [mask_of(group_of == group) for group in range(len(firsts))]
        else:
            negatives = [[] for _ in firsts]
            for row, group in zip(rows.tolist(), groups.tolist(), strict=True):
                negatives[group].append(row)
        values = column.take(rows[firsts]).cells()
        return [Term("-", *cell) for cell in zip(values, negatives, strict=True)]


def outside(
    logic: Logic, floors: Sequence[Floor] | Mapping[int, Floor], columns: Mapping[int, Column]
) -> dict[int, Flags]:
    """For each column, the rows that its floor is empty for or does not wholly cover."""
    questions = [(index, floors[index], column) for index, column in columns.items()]
    result = {}
    for (index, floor, column), extents in zip(questions, logic.extents(questions), strict=True):
        inside = np.full(len(column), bool(floor))
        for extent in extents:
            inside &= extent.rows(column)
        result[index] = ~inside
    return result


def _reduced(logic: Logic, floors: Sequence[Floor], border: Border) -> Border:
    """Drop dominated negatives while that pays, and put the hardest to exclude first."""
    distances = border.distances()
    untried = np.ones(len(border), np.bool_)
    chance, patience = Random(0), _PATIENCE
    while len(border) > _FEW and patience and untried.any():
        nearest = np.flatnonzero(untried & (distances == distances[untried].min()))
        # A random one halves a run of ordered values on average, however the rows are sorted.
        pick = int(chance.choice(nearest))
        untried[pick] = False
        dominated = _dominated(logic, floors, border, pick)
        dominated[pick] = False
        dropped = np.count_nonzero(dominated)
        is_worthwhile = dropped > len(border) * _WORTHWHILE_SHARE
        patience = min(patience + 2, _PATIENCE) if is_worthwhile else patience - 1
        if dropped:
            kept = np.flatnonzero(~dominated)
            border, distances, untried = border.take(kept), distances[kept], untried[kept]
    return border.take(np.argsort(distances, kind="stable"))


def _dominated(logic: Logic, floors: Sequence[Floor], border: Border, pick: int) -> Flags:
    """The negatives that every way of excluding one negative excludes too."""
    dominated = np.ones(len(border), np.bool_)
    questions = []
    for index, column in border.columns.items():
        if not border.outside[index][pick]:
            continue
        value = value_at(column, pick)
        if value == MISSING:
            dominated &= column.missing
        elif floors[index]:
            questions.append((index, floors[index], value))
        else:
            # With no positive value yet, any constraint may come, so only an equal value is safe.
            keys = column.codes if isinstance(column, Coded) else column.numbers
            dominated &= keys == keys[pick]
    options = zip(questions, logic.excluders(questions), strict=True)
    asked = [(index, found, border.columns[index]) for (index, _, _), found in options]
    for (_, _, column), extents in zip(asked, logic.extents(asked), strict=True):
        for extent in extents:
            dominated &= ~extent.rows(column)
    return dominated
