"""The negatives that bound a space.

A negative is *dominated* when every hypothesis above the floors that excludes some other negative
excludes it too. It stays dominated as the floors widen, so it can be dropped for good.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

import numpy as np
from numpy.typing import NDArray

from versionspace.errors import UnlistedError
from versionspace.limits import BORDER_BITS
from versionspace.logic import UNCONSTRAINED, Floor, Logic
from versionspace.logic.extents import Interval
from versionspace.space.state.columns import narrowed
from versionspace.tables.columns import Coded, Column, Flags, Numbers, Rows, mask_of, stacked
from versionspace.terms import MISSING, Term

_FEW = 64
"""Up to this many negatives, Prolog handles them all faster than Python could drop some."""

_PATIENCE, _SHORT_PATIENCE = 16, 2
"""The rounds that may drop too little before the rest of the negatives are kept as they are."""

_WORTHWHILE_SHARE = 1 / 256
_KEPT_SHARE = 1 / 6
_MOST_MASKS = 64
_MANY_VALUES = 256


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
        # A border that has hardly grown was tried before.
        patience = _PATIENCE if 4 * len(rows) > len(self) else _SHORT_PATIENCE
        border = Border(numbers, joined, outside(logic, floors, joined))
        border = border.reduced(logic, floors, patience)
        plainer = {i: _alike(logic, i, floors[i], column) for i, column in border.columns.items()}
        return replace(border, columns=plainer)

    def joined(
        self, floors: Sequence[Floor], columns: Sequence[Column], rows: Rows, first_number: int
    ) -> tuple[Rows, dict[int, Column]]:
        """The numbers and columns of these examples, and then of some rows of `columns`."""
        relevant = [index for index, floor in enumerate(floors) if floor != UNCONSTRAINED]
        joined = {index: narrowed(columns[index], rows) for index in relevant}
        if len(self):
            joined = {i: stacked([self.columns[i], column]) for i, column in joined.items()}
        return np.concatenate([self.numbers, rows + first_number]), joined

    def reduced(self, logic: Logic, floors: Sequence[Floor], patience: int = _PATIENCE) -> "Border":
        """This border without some of its dominated negatives."""
        is_reducible = any(floors) and not logic.having("searched")
        return _reduced(logic, floors, self, patience) if is_reducible else self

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
                "space, which is too many to weigh together. More positives, fewer attributes "
                "or rounded values would leave fewer."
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
        _, firsts, groups = np.unique(column.keys[rows], return_index=True, return_inverse=True)
        negatives: list[int] | list[list[int]]
        if len(firsts) <= _MOST_MASKS:
            group_of = np.full(len(self), -1, np.int8)
            group_of[rows] = groups
            negatives = [mask_of(group_of == group) for group in range(len(firsts))]
        else:
            lists: list[list[int]] = [[] for _ in firsts]
            for row, group in zip(rows.tolist(), groups.tolist(), strict=True):
                lists[group].append(row)
            negatives = lists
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


def _alike(logic: Logic, index: int, floor: Floor, column: Column) -> Column:
    """One value for all those that widen the floor alike, as nothing above it tells them apart."""
    if not floor or not isinstance(column, Coded) or len(column.values) <= _MANY_VALUES:
        return column
    # For these kinds, votes or counts depend on more of a value than what covers it.
    if any(index in logic.having(t) for t in ("endless", "composed", "searched", "counts_values")):
        return column
    sorts: dict[Floor, int] = {}
    joins = logic.ask("hypotheses/columns", "joins", index, floor, column.values)
    recoded = np.array([*(sorts.setdefault(join, len(sorts)) for join in joins), -1], np.int32)
    firsts = np.unique(recoded[:-1], return_index=True)[1].tolist()
    return Coded([column.values[code] for code in firsts], recoded[column.codes], len(column))


def _reduced(logic: Logic, floors: Sequence[Floor], border: Border, patience: int) -> Border:
    """Drop dominated negatives while that pays, and put the hardest to exclude first."""
    untried = _remoteness(logic, floors, border) if len(border) > _FEW else np.zeros(0)
    kept, count = np.ones(len(border), np.bool_), len(border)
    chance = Random(0)
    while count > _FEW and patience and (least := untried.min()) < np.inf:
        # A random one halves a run of ordered values on average, however the rows are sorted.
        pick = int(chance.choice(np.flatnonzero(untried == least)))
        dominated = _dominated(logic, floors, border, pick) & kept
        dominated[pick], untried[pick] = False, np.inf
        dropped = int(np.count_nonzero(dominated))
        is_worthwhile = dropped > count * _WORTHWHILE_SHARE
        patience = min(patience + 2, _PATIENCE) if is_worthwhile else patience - 1
        kept &= ~dominated
        count -= dropped
        # Copying every column costs more than a round, so it waits until many can go.
        if count <= len(border) * _KEPT_SHARE:
            rows = np.flatnonzero(kept)
            border, untried, kept = border.take(rows), untried[rows], kept[rows]
        else:
            untried[dominated] = np.inf
    rows = np.flatnonzero(kept)
    return border.take(rows[np.argsort(border.distances()[rows], kind="stable")])


def _remoteness(logic: Logic, floors: Sequence[Floor], border: Border) -> NDArray[np.float32]:
    """A guess at how few others each negative dominates: the nearer the floors, the more."""
    ranged = {i: c for i, c in border.columns.items() if isinstance(c, Numbers) and floors[i]}
    total = border.within(border.columns.keys() - ranged).distances().astype(np.float32)
    extents = logic.extents((i, floors[i][:1], column) for i, column in ranged.items())
    for (index, column), (interval,) in zip(ranged.items(), extents, strict=True):
        assert isinstance(interval, Interval)
        rows = np.flatnonzero(border.outside[index])
        total[rows] += interval.remoteness(column.numbers[rows])
    return total


def _dominated(logic: Logic, floors: Sequence[Floor], border: Border, pick: int) -> Flags:
    """The negatives that every way of excluding one negative excludes too."""
    dominated = np.ones(len(border), np.bool_)
    questions = []
    for index, column in border.columns.items():
        if not border.outside[index][pick]:
            continue
        value = column.at(pick)
        if value == MISSING:
            dominated &= column.missing
        elif floors[index]:
            questions.append((index, floors[index], value))
        else:
            # With no positive value yet, any constraint may come, so only an equal value is safe.
            dominated &= column.keys == column.keys[pick]
    options = zip(questions, logic.excluders(questions), strict=True)
    asked = [(index, found, border.columns[index]) for (index, _, _), found in options]
    for (_, _, column), extents in zip(asked, logic.extents(asked), strict=True):
        for extent in extents:
            dominated &= ~extent.rows(column)
    return dominated
