"""The candidates of a column of ordered values: each side of each cut between two bins."""

import math
from collections.abc import Sequence

import numpy as np

from versionspace.columns import Coded, Codes, Flags, Numbers, Rows
from versionspace.learners.description import Reals
from versionspace.learners.search.layouts import (
    AXIS,
    IS_INSIDE,
    PARENT,
    START,
    STOP,
    Layout,
)
from versionspace.terms import Constraint, Term, Value


class Ranks(Numbers):
    """Dates or ordinal values as numbers: the place of each among `values`, which ascend."""

    def __init__(self, column: Coded, values: Sequence[Value]) -> None:
        self.values, rank = values, {value: at for at, value in enumerate(values)}
        ranks = [*(rank.get(value, np.nan) for value in column.values), np.nan]
        super().__init__(np.array(ranks, np.float64).take(column.codes), whole=True)

    def value(self, number: float) -> Value:
        return self.values[int(number)]


class Cuts(Layout):
    """Bins hold runs of the sorted numbers, and there are `count` cuts between them.

    Candidate i < count covers what lies above cut i, and candidate 2 count - 1 - i what lies below.

    With `runs`, a class for each row, there is a cut only where the class changes: at the boundary
    points of Fayyad and Irani. `most_cuts` keeps that many, at the quantiles by `weights`. A
    threshold lies `midway` between two numbers, or else has as few digits as will part them.
    """

    def __init__(
        self,
        column: Numbers,
        runs: Codes | None,
        most_cuts: int | None,
        weights: Reals | None,
        midway: bool,
    ) -> None:
        self.column, self.midway = column, midway
        rows = column.numbers.argsort()[: np.count_nonzero(~column.missing)]
        self.has_missing = len(rows) < len(column)
        self.numbers = column.numbers.take(rows)
        """Those that are not missing, in ascending order."""
        self._edges = self._bin_edges(rows, runs, most_cuts, weights)
        """Where each bin starts in `numbers`, and last their length."""
        self.bins, self.count = len(self._edges), max(len(self._edges) - 2, 0)
        self.order = np.arange(self.bins)
        self.codes = np.zeros(len(column), np.int32)
        self.codes[rows] = self.order[1:].repeat(self._edges[1:] - self._edges[:-1])
        self.lay_out(())

    def _bin_edges(
        self, rows: Rows, runs: Codes | None, most_cuts: int | None, weights: Reals | None
    ) -> Rows:
        is_edge = np.ones(len(self.numbers) + 1, np.bool_)
        np.not_equal(self.numbers[1:], self.numbers[:-1], out=is_edge[1:-1])
        edges = every = is_edge.nonzero()[0]
        if runs is not None and len(edges) > 2:
            edges = _between_classes(edges, runs.take(rows))
        if most_cuts is not None and len(edges) - 2 > most_cuts:
            below = edges if weights is None else np.append(0, weights[rows].cumsum())[edges]
            quantiles = below * (most_cuts + 1) // below[-1]
            edges = edges[np.diff(quantiles, prepend=-1) > 0]
        if self.has_missing and len(edges) == 2 < len(every):
            # A bounded range may have no way but its cuts to exclude the missing value.
            edges = every[[0, (len(every) - 1) // 2, -1]]
        return edges

    def lay_out(self, spanning: Sequence[Constraint]) -> None:
        """Make the table. A last candidate may span all the numbers, to exclude a missing one."""
        self.pieces, count = spanning, self.count
        self.table = table = np.zeros((2 * count + len(spanning), 5), np.intp, "F")
        table[:, IS_INSIDE:] = True, 1, self.bins
        table[:, PARENT] = np.arange(-1, len(table) - 1)
        above, below = table[:count], table[count : 2 * count]
        above[:, START] = self.order[2:]
        below[:, AXIS], below[:, STOP], below[:1, PARENT] = 1, above[::-1, START], -1
        table[2 * count :, :IS_INSIDE] = 2, -1

    @property
    def extremes(self) -> list[Value]:
        return list(map(self.column.value, dict.fromkeys(self.numbers[[0, -1]].tolist())))

    def covers(self, candidate: int, codes: Codes) -> Flags:
        start, stop = self.table[candidate, START:].tolist()
        covered: Flags = (codes >= start) & (codes < stop)
        return covered

    def piece(self, candidate: int) -> Constraint:
        if candidate >= 2 * self.count:
            return self.pieces[0]
        return self.side(self.threshold(*self.gap(candidate)), is_upper=candidate < self.count)

    def gap(self, candidate: int) -> tuple[float, float]:
        """The two neighbouring numbers between which a candidate cuts."""
        edge = self._edges[1 + min(candidate, 2 * self.count - 1 - candidate)]
        low, high = self.numbers[edge - 1 : edge + 1].tolist()
        return low, high

    def threshold(self, low: float, high: float) -> float:
        """A number from `low` and below `high`."""
        if self.column.whole:
            return (low + high) // 2
        return _midpoint(low, high) if self.midway else _shortest(low, high)

    def side(self, threshold: float, *, is_upper: bool) -> Term:
        """The piece for one side of a threshold. The lower side takes the threshold itself."""
        cut = self.column.value(threshold)
        if is_upper:
            return Term("above", cut, self.column.value(float(self.numbers[-1])))
        return Term("up_to", cut)


def _between_classes(edges: Rows, classes: Codes) -> Rows:
    """The outer edges, and those whose two neighbouring numbers have rows of several classes."""
    changes = np.zeros(len(classes), np.intp)
    (classes[1:] != classes[:-1]).cumsum(out=changes[1:])
    is_kept = np.ones(len(edges), np.bool_)
    np.less(changes.take(edges[:-2]), changes.take(edges[2:] - 1), out=is_kept[1:-1])
    return edges[is_kept]


def _shortest(low: float, high: float) -> float:
    """Such as 2 between 1.9 and 3, 1.23 between 1.23 and 1.24, and 500 between 130 and 910."""
    middle, quarter = low / 2 + high / 2, high / 4 - low / 4
    coarsest = max(-math.floor(math.log10(quarter or high - low)) - 2, -307)
    for decimals in range(coarsest, coarsest + 20):
        rounded = round(middle, decimals)
        # Whole tens read no better than whole numbers, so they must lie well inside the gap.
        if low < rounded < high and (decimals >= 0 or abs(rounded - middle) <= quarter):
            return rounded
        if decimals >= 0 and round(low, decimals) == low:
            break
    return low


def _midpoint(low: float, high: float) -> float:
    """In as few digits as keep it within 1% of the gap from the true middle."""
    middle, leeway = low / 2 + high / 2, high / 100 - low / 100
    rounded = (float(f"{middle:.{digits}g}") for digits in range(1, 18))
    return next((x for x in rounded if abs(x - middle) <= leeway and low < x < high), low)
