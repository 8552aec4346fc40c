"""Dropping the negatives that others make redundant.

One negative *dominates* another when every hypothesis above the floors that excludes the first
excludes the second too. A negative is *redundant* when more negatives dominate it than a hypothesis
may cover: without a tolerance, when one does. Both stay true as the floors widen, so it can go for
good. What is left is the k-skyband of the negatives, or a little more.

To compare all pairs would be quadratic. So each round takes one negative near the floors as its
*pivot*, and finds all that the pivot dominates, by bit masks. The rounds end when they no longer
pay: to keep a redundant negative costs time, but never changes a result.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeAlias

import numpy as np
from cachetools import LRUCache
from numpy.typing import NDArray

from versionspace.accelerators import pays, portion, thresholds
from versionspace.columns import Coded, Column, Numbers, Rows
from versionspace.logic import Condition, Floor, Logic
from versionspace.logic.extents import Interval
from versionspace.logic.negatives import Negatives
from versionspace.row_sets import Bits, flags_of, mask_of, rows_of
from versionspace.terms import MISSING, Value

Distances: TypeAlias = NDArray[np.float32]


def without_redundant(
    logic: Logic, floors: Sequence[Floor], negatives: Negatives, may_cover: int, added: int
) -> Negatives:
    """The negatives, less most of the redundant ones. All but `added` have been here before."""
    if not negatives.columns:
        return negatives.take(np.arange(min(len(negatives), may_cover + 1)))
    if logic.having("clause") or not any(floors[index] for index in negatives.columns):
        return negatives
    if may_cover > thresholds.MOST_DOMINATORS:
        return negatives
    is_slow = _most_values(negatives) > thresholds.VALUES_THAT_SLOW_A_ROUND
    is_mostly_new = 4 * added > len(negatives)
    patience = thresholds.PATIENCE if is_mostly_new and not is_slow else thresholds.SHORT_PATIENCE
    rounds = _Rounds(logic, floors, negatives, may_cover, patience)
    while rounds.patience and pays(len(rounds.negatives), thresholds.NEGATIVES_WORTH_DROPPING):
        rounds.drop_most()
    columns = rounds.negatives.columns
    merged = {i: _merged(logic, i, floors[i], column) for i, column in columns.items()}
    return replace(rounds.negatives, columns=merged)


class _Rounds:
    """`patience` is how many more rounds may achieve too little. A pivot is never dropped."""

    def __init__(
        self,
        logic: Logic,
        floors: Sequence[Floor],
        negatives: Negatives,
        may_cover: int,
        patience: int,
    ) -> None:
        self._logic, self._floors, self._may_cover = logic, floors, may_cover
        self.negatives, self.patience = negatives, patience
        # A negative that has been a pivot is infinitely remote.
        self._remoteness = _remoteness(logic, floors, negatives)
        self._dominators = np.zeros(len(negatives), np.int32)

    def drop_most(self) -> None:
        """Run rounds until so few negatives are left that to copy them pays, or patience ends."""
        rows = rows_of(self._survivors())
        self.negatives = self.negatives.take(rows)
        self._remoteness, self._dominators = self._remoteness[rows], self._dominators[rows]

    def _survivors(self) -> Bits:
        dominance, size = _Dominance(self._logic, self._floors, self.negatives), len(self.negatives)
        kept, others = (1 << size) - 1, mask_of(self._remoteness < np.inf)
        enough = max(portion(thresholds.NEGATIVES_WORTH_DROPPING), size * thresholds.COPIED_SHARE)
        while pivots := _nearest(self._remoteness, rows_of(others)):
            for pivot in pivots:
                if not others >> pivot & 1:
                    continue
                self._remoteness[pivot] = np.inf
                others ^= 1 << pivot
                dominated = dominance.dominated_by(pivot, others)
                if dominated.bit_count() > kept.bit_count() * thresholds.WORTHWHILE_SHARE:
                    self.patience = min(self.patience + 2, thresholds.PATIENCE)
                else:
                    self.patience -= 1
                redundant = self._redundant(dominated)
                kept, others = kept ^ redundant, others ^ redundant
                if not self.patience or kept.bit_count() < enough:
                    return kept
        self.patience = 0
        return kept

    def _redundant(self, dominated: Bits) -> Bits:
        """Those of the negatives that have too many dominators, now that they have one more."""
        if not self._may_cover:
            return dominated
        self._dominators += flags_of([dominated], len(self._dominators))[0]
        return dominated & mask_of(self._dominators > self._may_cover)


def _nearest(remoteness: Distances, rows: Rows) -> list[int]:
    """A few of the rows, the nearest first.

    Ties come in random order: a random one of ordered values dominates half of them on average,
    however the table is sorted.
    """
    values, chance = remoteness[rows], np.random.default_rng(0)
    if len(rows) > (most := portion(thresholds.PIVOTS_AT_ONCE)):
        last = np.partition(values, most)[most]
        rows = np.append(rows[values < last], chance.choice(rows[values == last], most))
    rows = chance.permutation(np.unique(rows))
    nearest: list[int] = rows[np.argsort(remoteness[rows], kind="stable")].tolist()
    return nearest


def _most_values(negatives: Negatives) -> int:
    """The most values in one column. A round may have to ask Prolog about each."""
    columns = negatives.columns.values()
    return max((len(column.values) for column in columns if isinstance(column, Coded)), default=0)


def _remoteness(logic: Logic, floors: Sequence[Floor], negatives: Negatives) -> Distances:
    """A guess at how few others each negative dominates: the nearer the floors, the more."""
    ranged = {i: c for i, c in negatives.columns.items() if isinstance(c, Numbers) and floors[i]}
    total = negatives.within(negatives.columns.keys() - ranged).distances().astype(np.float32)
    extents = logic.extents((i, floors[i][:1], column) for i, column in ranged.items())
    for (index, column), (interval,) in zip(ranged.items(), extents, strict=True):
        assert isinstance(interval, Interval)
        rows = np.flatnonzero(negatives.outside[index])
        total[rows] += interval.remoteness(column.numbers[rows])
    return total


class _Dominance:
    """Which negatives dominate which. Prolog is asked once about each value."""

    def __init__(self, logic: Logic, floors: Sequence[Floor], negatives: Negatives) -> None:
        self._logic, self._floors, self._negatives = logic, floors, negatives
        self._excluders: dict[tuple[int, Value], Floor] = {}
        self._excluded: LRUCache[Condition, Bits] = LRUCache(thresholds.MASKS_KEPT)

    def dominated_by(self, pivot: int, others: Bits) -> Bits:
        """Those of `others` that every way of excluding the pivot excludes too."""
        negatives, cells = self._negatives, []
        for index, column in negatives.columns.items():
            if not negatives.outside[index][pivot]:
                continue
            value = column.at(pivot)
            if value == MISSING:
                others &= mask_of(column.missing)
            elif self._floors[index]:
                cells.append((index, value))
            else:
                # Any constraint may come under an empty floor, so only an equal value is safe.
                others &= mask_of(column.keys == column.keys[pivot])
        # In a wide table, the first few attributes usually leave no other negative.
        step = portion(thresholds.PIVOT_CELLS_AT_ONCE)
        while cells and others:
            for excluded in self._exclusions(cells[:step]):
                others &= excluded
            del cells[:step]
        return others

    def _exclusions(self, cells: Sequence[tuple[int, Value]]) -> list[Bits]:
        """The negatives excluded by each of the loosest ways to exclude one of these values."""
        logic, columns = self._logic, self._negatives.columns
        new = [cell for cell in cells if cell not in self._excluders]
        found = logic.excluders((index, self._floors[index], value) for index, value in new)
        self._excluders.update(zip(new, found, strict=True))
        ways = [(cell[0], way) for cell in cells for way in self._excluders[cell]]
        masks = {way: self._excluded[way] for way in ways if way in self._excluded}
        for way, extent in logic.extent_of((w for w in ways if w not in masks), columns).items():
            masks[way] = self._excluded[way] = mask_of(~extent.rows(columns[way[0]]))
        return list(masks.values())


def _merged(logic: Logic, index: int, floor: Floor, column: Column) -> Column:
    """One value for all those that widen the floor alike, as nothing above it tells them apart."""
    if not floor or not isinstance(column, Coded):
        return column
    # Each value widens a set in its own way. For the other kinds, votes or counts depend on more
    # of a value than what covers it.
    traits = ("subset", "endless", "composed", "counts_values")
    is_many = pays(len(column.values), thresholds.VALUES_WORTH_MERGING)
    if not is_many or any(index in logic.having(trait) for trait in traits):
        return column
    classes: dict[Floor, int] = {}
    joins = logic.joins(index, floor, column.values)
    recoded = np.array([*(classes.setdefault(join, len(classes)) for join in joins), -1], np.int32)
    firsts = np.unique(recoded[:-1], return_index=True)[1].tolist()
    return Coded([column.values[code] for code in firsts], recoded[column.codes], len(column))
