"""Dropping the redundant negatives of a table. `redundant.pl` says which they are.

Each round takes the negative nearest the floors as its *pivot*. Prolog gives a test of each value
that the pivot dominates, and the tests are applied to whole columns. The rounds end when they no
longer pay: to keep a redundant negative costs time, but never changes a result.
"""

from collections.abc import Sequence
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from versionspace.accelerators import pays, portion, thresholds
from versionspace.columns import Numbers, Rows, rows_with
from versionspace.logic import Floor, Logic
from versionspace.logic.extents import Interval
from versionspace.logic.negatives import Negatives


def without_redundant(
    logic: Logic, floors: Sequence[Floor], negatives: Negatives, may_cover: int, is_new: bool = True
) -> Negatives:
    """The negatives, less most of the redundant ones, and the nearest to the floors first.

    `is_new` is false if most of them have been through this before, so that few will go.
    """
    if not any(floors[index] for index in negatives.columns):
        return negatives.take(_without_copies(negatives, may_cover))
    if logic.having("clause") or may_cover > thresholds.MOST_DOMINATORS:
        return negatives.nearest_first()
    patience = thresholds.PATIENCE if is_new else thresholds.SHORT_PATIENCE
    remoteness = _remoteness(logic, floors, negatives)
    kept, rest, futile = [], np.arange(len(negatives)), 0
    is_left = np.ones(len(negatives), np.bool_)
    while futile < patience and len(rest) and pays(len(rest), thresholds.NEGATIVES_WORTH_DROPPING):
        nearest = int(remoteness[rest].argmin())
        pivots, rest = rest[[nearest]], np.delete(rest, nearest)
        dominated = _dominated(logic, floors, negatives, pivots, rest)
        if may_cover:
            # It takes that many more pivots to make a negative redundant. Those that the first
            # pivot dominates, and that are nearest to it, dominate much the same negatives.
            others = dominated[np.argsort(remoteness[dominated])]
            pivots, others = np.append(pivots, others[:may_cover]), np.sort(others[may_cover:])
            dominated = _dominated(logic, floors, negatives, pivots, others)
        futile = 0 if len(dominated) > len(rest) * thresholds.WORTHWHILE_SHARE else futile + 1
        kept.append(pivots)
        is_left[pivots] = is_left[dominated] = False
        rest = rest[is_left[rest]]
    rows = np.concatenate([*kept, rest])
    return negatives.take(rows[np.argsort(remoteness[rows])])


def _without_copies(negatives: Negatives, may_cover: int) -> Rows:
    """With no floor, a negative dominates only its copies. The others come in sorted order.

    The first few of them then have no other negative between them, and so bound members of G.
    """
    keys = [column.keys for column in negatives.columns.values()]
    order = np.lexsort(keys[::-1]) if keys else np.arange(len(negatives))
    is_kept = np.arange(len(order)) <= may_cover
    for each in (each[order] for each in keys):
        is_kept[may_cover + 1 :] |= each[may_cover + 1 :] != each[: -may_cover - 1]
    return order[is_kept]


def _dominated(
    logic: Logic, floors: Sequence[Floor], negatives: Negatives, pivots: Rows, rows: Rows
) -> Rows:
    """Those of the rows that all the pivots dominate."""
    columns = negatives.columns
    cells = (
        (index, value)
        for index, column in columns.items()
        for value in set(column.take(pivots[negatives.outside[index][pivots]]).cells())
    )
    # In a wide table, the first few attributes usually leave no other negative.
    while len(rows) and (batch := list(islice(cells, portion(thresholds.PIVOT_CELLS_AT_ONCE)))):
        asked = [(index, floors[index], value) for index, value in batch]
        tests = logic.ask("accelerators/redundant", "dominance_tests", asked)
        excluders = []
        for (index, value), test in zip(batch, tests, strict=True):
            if test.name == "outside":
                excluders += [(index, constraint) for constraint in test.args[0]]
            else:
                rows = rows[rows_with(columns[index].take(rows), value)]
        for (index, _), extent in logic.extent_of(excluders, columns).items():
            rows = rows[~extent.rows(columns[index].take(rows))]
    return rows


def _remoteness(logic: Logic, floors: Sequence[Floor], negatives: Negatives) -> NDArray[np.float64]:
    """A guess at how few others each negative dominates.

    Each value outside its floor adds 1, or a number less, the nearer that it is to the floor.
    """
    # Chance breaks ties, or else a sorted table could make every pivot a poor one.
    total = np.random.default_rng(0).random(len(negatives)) / 2**40
    ranged = {i: c for i, c in negatives.columns.items() if isinstance(c, Numbers) and floors[i]}
    total += negatives.within(negatives.columns.keys() - ranged).distances()
    extents = logic.extents((i, floors[i][:1], column) for i, column in ranged.items())
    for (index, column), (interval,) in zip(ranged.items(), extents, strict=True):
        assert isinstance(interval, Interval)
        rows = np.flatnonzero(negatives.outside[index])
        gaps = np.full(len(rows), np.inf)
        for end in interval.ends:
            # The difference of two halves cannot overflow.
            gaps = np.fmin(gaps, abs(column.numbers[rows] / 2 - end.args[0] / 2))
        total[rows] += (gaps / (gaps.max(initial=0, where=gaps < np.inf) or 1)).clip(max=1)
    return total
