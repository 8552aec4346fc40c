"""Dropping the negatives that others make redundant.

One negative *dominates* another when every hypothesis above the floors that excludes the first
excludes the second too. That stays true as the floors widen, so the second can go for good.

Comparing all pairs would be quadratic. So each round picks one negative that lies near the floors,
and drops all that it dominates, by bit masks. The rounds end when they no longer pay: to keep a
dominated negative costs time, but never changes a result.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeAlias

import numpy as np
from numpy.typing import NDArray

from versionspace.logic import Condition, Floor, Logic
from versionspace.logic.extents import Interval
from versionspace.tables.columns import Coded, Numbers, Rows
from versionspace.tables.row_sets import mask_of
from versionspace.terms import MISSING, Value

if TYPE_CHECKING:
    from versionspace.space.state.border import Border

Distances: TypeAlias = NDArray[np.float32]

PATIENCE, SHORT_PATIENCE = 16, 2
"""The rounds that may drop too little before the rest of the negatives are kept as they are."""

_FEW = 64
"""Up to this many negatives, Prolog handles them all faster than Python could drop some."""

_WORTHWHILE_SHARE = 1 / 256
"""A round pays if it drops more than this share of the negatives."""

_COPIED_SHARE = 1 / 6
"""Copying every column costs more than a round, so it waits until only this share is left."""

_COSTLY_VALUES = 2_000
"""With more values in a column, a round is too slow to be tried many times in vain."""

_CELLS_AT_ONCE, _PICKS_AT_ONCE, _MASKS_KEPT = 32, 256, 256


def pruned(logic: Logic, floors: Sequence[Floor], border: "Border", patience: int) -> "Border":
    """The border without some dominated negatives, and with the hardest to exclude first."""
    rows = np.arange(len(border))
    if len(border) > _FEW:
        if _listed_values(border) > _COSTLY_VALUES:
            patience = min(patience, SHORT_PATIENCE)
        remoteness = _remoteness(logic, floors, border)
        while True:
            rows, patience = _rounds(_Dominance(logic, floors, border), remoteness, patience)
            if not patience or len(rows) <= _FEW:
                break
            border, remoteness = border.take(rows), remoteness[rows]
    rows = rows[np.argsort(border.distances()[rows], kind="stable")]
    return border if np.array_equal(rows, np.arange(len(border))) else border.take(rows)


def _rounds(dominance: "_Dominance", remoteness: Distances, patience: int) -> tuple[Rows, int]:
    """Drop negatives until few are left, or patience is. Picks become infinitely remote."""
    size = count = len(remoteness)
    kept = (1 << size) - 1
    enough = max(_FEW, size * _COPIED_SHARE)
    while picks := _nearest(remoteness, _rows_of(kept, size)):
        for pick in (pick for pick in picks if kept >> pick & 1):
            remoteness[pick] = np.inf
            kept ^= dominance.dominated_by(pick, kept ^ (1 << pick))
            before, count = count, kept.bit_count()
            is_worthwhile = before - count > before * _WORTHWHILE_SHARE
            patience = min(patience + 2, PATIENCE) if is_worthwhile else patience - 1
            if not patience or count <= enough:
                return _rows_of(kept, size), patience
    return _rows_of(kept, size), 0


def _nearest(remoteness: Distances, rows: Rows) -> list[int]:
    """A few of the rows, the nearest first.

    Ties come in random order: a random one of ordered values dominates half of them on average,
    however the table is sorted.
    """
    values, chance = remoteness[rows], np.random.default_rng(0)
    if len(rows) > _PICKS_AT_ONCE:
        last = np.partition(values, _PICKS_AT_ONCE)[_PICKS_AT_ONCE]
        rows = np.append(rows[values < last], chance.choice(rows[values == last], _PICKS_AT_ONCE))
    rows = chance.permutation(np.unique(rows[remoteness[rows] < np.inf]))
    nearest: list[int] = rows[np.argsort(remoteness[rows], kind="stable")].tolist()
    return nearest


def _rows_of(mask: int, size: int) -> Rows:
    data = np.frombuffer(mask.to_bytes(-(-size // 8), "little"), np.uint8)
    return np.flatnonzero(np.unpackbits(data, bitorder="little").view(np.bool_))


def _listed_values(border: "Border") -> int:
    """The most values in one column. A round may have to ask Prolog about each."""
    columns = border.columns.values()
    return max((len(column.values) for column in columns if isinstance(column, Coded)), default=0)


def _remoteness(logic: Logic, floors: Sequence[Floor], border: "Border") -> Distances:
    """A guess at how few others each negative dominates: the nearer the floors, the more."""
    ranged = {i: c for i, c in border.columns.items() if isinstance(c, Numbers) and floors[i]}
    total = border.within(border.columns.keys() - ranged).distances().astype(np.float32)
    extents = logic.extents((i, floors[i][:1], column) for i, column in ranged.items())
    for (index, column), (interval,) in zip(ranged.items(), extents, strict=True):
        assert isinstance(interval, Interval)
        rows = np.flatnonzero(border.outside[index])
        total[rows] += interval.remoteness(column.numbers[rows])
    return total


class _Dominance:
    """Dominance among the negatives of one border. Prolog is asked once about each value."""

    def __init__(self, logic: Logic, floors: Sequence[Floor], border: "Border") -> None:
        self._logic, self._floors, self._border = logic, floors, border
        self._excluders: dict[tuple[int, Value], Floor] = {}
        self._excluded: dict[Condition, int] = {}

    def dominated_by(self, pick: int, others: int) -> int:
        """Those of the mask `others` that every way of excluding one negative excludes too."""
        border, cells = self._border, []
        for index, column in border.columns.items():
            if not border.outside[index][pick]:
                continue
            value = column.at(pick)
            if value == MISSING:
                others &= mask_of(column.missing)
            elif self._floors[index]:
                cells.append((index, value))
            else:
                # Any constraint may come under an empty floor, so only an equal value is safe.
                others &= mask_of(column.keys == column.keys[pick])
        # In a wide table, the first few attributes usually leave no other negative.
        while cells and others:
            for excluded in self._exclusions(cells[:_CELLS_AT_ONCE]):
                others &= excluded
            del cells[:_CELLS_AT_ONCE]
        return others

    def _exclusions(self, cells: Sequence[tuple[int, Value]]) -> list[int]:
        """The negatives excluded by each of the loosest ways to exclude one of these values."""
        logic, columns = self._logic, self._border.columns
        new = [cell for cell in cells if cell not in self._excluders]
        found = logic.excluders((index, self._floors[index], value) for index, value in new)
        self._excluders.update(zip(new, found, strict=True))
        ways = [(cell[0], way) for cell in cells for way in self._excluders[cell]]
        if len(self._excluded) > _MASKS_KEPT:
            self._excluded = {}
        unknown = (way for way in ways if way not in self._excluded)
        for way, extent in logic.extent_of(unknown, columns).items():
            self._excluded[way] = mask_of(~extent.rows(columns[way[0]]))
        return [self._excluded[way] for way in ways]
