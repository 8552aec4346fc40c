"""The candidates of a numeric column: each side of each cut between neighbouring bins."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from versionspace.columns import Codes, Flags, Numbers, Rows
from versionspace.learners.description import Reals
from versionspace.learners.search.layout import AXIS, PARENT, START, STOP, Layout, Shape
from versionspace.terms import Constraint, Term, Value


class Cuts(Layout):
    """Bins hold runs of the sorted numbers, and there are `count` cuts between them.

    Candidate i < count covers what lies above cut i, and candidate 2 count - 1 - i what lies below
    it. One more may follow, which excludes only the missing value.

    With `runs`, a class for each row, there is a cut only where the class changes: at the boundary
    points of Fayyad and Irani. `most_cuts` keeps that many, at the quantiles by `weights`.
    """

    shape: Shape = "thresholds"
    order = np.zeros(0, np.intp)
    values = ()

    def __init__(
        self,
        column: Numbers,
        runs: Codes | None,
        most_cuts: int | None,
        weights: Reals | None,
        midway: bool,
    ) -> None:
        self.column, self.midway = column, midway
        rows = column.numbers.argsort()
        numbers = column.numbers.take(rows)
        self.has_missing = bool(len(numbers) and math.isnan(numbers[-1]))
        if self.has_missing:
            known = numbers.searchsorted(np.nan)
            rows, numbers = rows[:known], numbers[:known]
        self._numbers = numbers
        self._edges = self._bin_edges(rows, runs, most_cuts, weights)
        """Where each bin starts in the sorted numbers, and last their length."""
        self.bins = len(self._edges)
        self.count = max(self.bins - 2, 0)
        self.codes = np.zeros(len(column), np.int32)
        lengths = self._edges[1:] - self._edges[:-1]
        self.codes[rows] = np.arange(1, self.bins, dtype=np.int32).repeat(lengths)
        self._lay_out([])

    def _bin_edges(
        self, rows: Rows, runs: Codes | None, most_cuts: int | None, weights: Reals | None
    ) -> Rows:
        is_edge = np.ones(len(self._numbers) + 1, np.bool_)
        np.not_equal(self._numbers[1:], self._numbers[:-1], out=is_edge[1:-1])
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

    def _lay_out(self, spanning: list[Constraint]) -> None:
        self._spanning, count = spanning, self.count
        self.table = table = np.zeros((2 * count + len(spanning), 6), np.intp, "F")
        numbers = np.arange(-1, len(table) + 2)
        table[:, PARENT], table[:, START], table[:, STOP] = numbers[: len(table)], 1, self.bins
        above, below = table[:count], table[count : 2 * count]
        above[:, START] = numbers[3 : count + 3]
        below[:, AXIS], below[:, STOP], below[:1, PARENT] = 1, above[::-1, START], -1
        if spanning:
            table[-1, :START] = 2 if count else 0, -1

    @property
    def extremes(self) -> list[Value]:
        ends = dict.fromkeys([*self._numbers[:1].tolist(), *self._numbers[-1:].tolist()])
        return [self.column.value(number) for number in ends]

    def span_with(self, answer: Sequence[Any]) -> None:
        """Take from Prolog's listing for the `extremes` a candidate that excludes neither."""
        pieces, rows, _, _ = answer
        self._lay_out([p for i, p in enumerate(pieces) if rows[5 * i + 3] == rows[5 * i + 4]][:1])

    @cached_property
    def opposite(self) -> Rows:
        """For each candidate, the other side of its cut, or -1."""
        return np.maximum(2 * self.count - 1 - np.arange(len(self.table)), -1)

    def below(self, candidate: int) -> slice:
        """The candidates of the same axis that are strictly tighter."""
        return slice(candidate + 1, self.count if candidate < self.count else 2 * self.count)

    def asked(self, candidates: Sequence[int]) -> list[Constraint]:
        """The candidates as `conjunctions/3` takes them."""
        sides = (one for one in candidates if one < 2 * self.count)
        ends = [
            self.end(self.threshold(*self.gap(one)), is_upper=one < self.count) for one in sides
        ]
        return [*ends] or self._spanning

    def gap(self, candidate: int) -> tuple[float, float]:
        """The two neighbouring numbers between which a candidate cuts."""
        edge = self._edges[1 + min(candidate, 2 * self.count - 1 - candidate)]
        low, high = self._numbers[edge - 1 : edge + 1].tolist()
        return low, high

    def gap_around(self, number: float, first: int, last: int) -> tuple[float, float]:
        """The `gap` that holds a number, or the nearest, among the cuts `first` to `last`."""
        cut = int(self._edges.searchsorted(self._numbers.searchsorted(number, "right"))) - 1
        return self.gap(min(max(cut, first), last))

    def moved(self, candidate: int, low: float, high: float) -> tuple[Term, Flags]:
        """The candidate with its cut between two numbers: as `asked`, and the rows it covers."""
        threshold, is_upper = self.threshold(low, high), candidate < self.count
        side = np.greater if is_upper else np.less_equal
        return self.end(threshold, is_upper=is_upper), side(self.column.numbers, threshold)

    def threshold(self, low: float, high: float) -> float:
        """A number from `low` and below `high`: `midway`, or with as few digits as will do."""
        if self.column.whole:
            return (low + high) // 2
        return _midpoint(low, high) if self.midway else _shortest(low, high)

    def end(self, threshold: float, *, is_upper: bool) -> Term:
        """One side of a threshold, as `asked`. The lower side takes the threshold itself."""
        cut = self.column.value(threshold)
        if is_upper:
            return Term("above", cut, self.column.value(float(self._numbers[-1])))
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
