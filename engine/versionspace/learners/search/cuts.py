"""The menu of a numeric attribute. menus.py says what a menu holds."""

import math
from collections.abc import Sequence
from functools import cached_property, reduce
from typing import Any

import numpy as np

from versionspace.learners.search.listing import Shape
from versionspace.tables.columns import Codes, Flags, Numbers, Rows
from versionspace.terms import Constraint, Term, Value


class Cuts:
    """The candidates of a numeric column: each side of each cut between neighbouring bins.

    With n cuts, candidate i < n covers what lies above cut i, and candidate 2n - 1 - i what lies
    below it. One more may follow, which excludes only the missing value.
    """

    shape: Shape = "thresholds"
    order: Rows = np.zeros(0, np.intp)
    values: Sequence[Value] = ()
    original = None

    def __init__(self, column: Numbers, runs: Codes | None, most_cuts: int | None) -> None:
        self._column = column
        numbers, ranks = np.unique(column.numbers, return_inverse=True)
        self.has_missing = bool(len(numbers) and math.isnan(numbers[-1]))
        self._numbers = numbers[: len(numbers) - self.has_missing]
        count = len(self._numbers)
        is_first = np.ones(len(numbers), np.bool_)
        if runs is not None:
            is_first[1:] = _changes(ranks, runs, len(numbers))
        if most_cuts is not None and np.count_nonzero(is_first[1:count]) > most_cuts:
            is_first = _thinned(is_first, ranks, count, most_cuts)
        if self.has_missing and count > 1 and not is_first[1:count].any():
            # A bounded range may have no way but its cuts to exclude the missing value.
            is_first[count // 2] = True
        self._firsts = is_first[:count].nonzero()[0]
        bin_of = is_first.cumsum(dtype=np.int32)
        bin_of[count:] = 0
        self.codes: Codes = bin_of.take(ranks)
        self.bins = len(self._firsts) + 1
        self.count = max(self.bins - 2, 0)
        self._spanning: list[Constraint] = []
        self._lay_out()

    @property
    def extremes(self) -> list[Value]:
        ends = dict.fromkeys([*self._numbers[:1].tolist(), *self._numbers[-1:].tolist()])
        return [self._column.value(number) for number in ends]

    def span_with(self, answer: Sequence[Any]) -> None:
        """Take from Prolog's listing for the `extremes` a candidate that covers them both."""
        pieces, rows, _, _ = answer
        spanning = (p for i, p in enumerate(pieces) if rows[5 * i + 3] == rows[5 * i + 4])
        self._spanning = list(spanning)[:1]
        self._lay_out()

    def _lay_out(self) -> None:
        count, total = self.count, 2 * self.count + len(self._spanning)
        self.axis: Rows = np.arange(total) // max(count, 1) if count else np.zeros(total, np.intp)
        self.parent: Rows = np.arange(-1, total - 1)
        self.parent[count : count + 1] = self.parent[2 * count :] = -1
        self.stretch: Rows = np.empty((total, 2), np.intp)
        self.stretch[:] = 1, self.bins
        self.stretch[:count, 0] = np.arange(2, count + 2)
        self.stretch[count : 2 * count, 1] = np.arange(count + 1, 1, -1)
        self.hole: Rows = np.zeros((total, 2), np.intp)

    @cached_property
    def opposite(self) -> Rows:
        return np.maximum(2 * self.count - 1 - np.arange(len(self.axis)), -1)

    def covers(self, candidate: int, codes: Codes) -> Flags:
        start, stop = self.stretch[candidate].tolist()
        covered: Flags = codes >= start if stop == self.bins else codes < stop
        if self.has_missing and stop < self.bins:
            covered &= codes > 0
        return covered

    def all_cover(self, candidates: Sequence[int], codes: Codes) -> Flags:
        return reduce(np.logical_and, (self.covers(one, codes) for one in candidates))

    def covering(self, candidates: Rows, codes: Codes) -> Flags:
        start, stop = self.stretch[candidates].T.astype(codes.dtype)[:, :, None]
        covered: Flags = (codes >= start) & (codes < stop)
        return covered

    def below(self, candidate: int) -> Rows:
        return np.arange(candidate + 1, self.axis.searchsorted(self.axis[candidate], "right"))

    def asked(self, candidates: Sequence[int]) -> list[Constraint]:
        ends = [self._end(one, self.threshold(one)) for one in candidates if one < 2 * self.count]
        return [*ends] or self._spanning

    def threshold(self, candidate: int) -> float:
        """The number at which a candidate cuts; the lower side takes the number itself."""
        first = self._firsts[self._cut(candidate) + 1]
        return self._middle(*self._numbers[first - 1 : first + 1].tolist())

    def centred(self, candidate: int, rows: Rows) -> int:
        """The candidate that treats `rows` alike, and cuts midway between the nearest of them."""
        if candidate >= 2 * self.count:
            return candidate
        numbers, threshold = self._column.numbers[rows], self.threshold(candidate)
        lower, upper = numbers[numbers <= threshold], numbers[numbers > threshold]
        if not len(lower) or not len(upper):
            return candidate
        middle = _between(lower.max(), upper.min())
        codes = self.codes[rows]
        lowest, highest = codes[numbers <= threshold].max(), codes[numbers > threshold].min() - 1
        starts = self._numbers[self._firsts]
        cut = int(np.clip(np.searchsorted(starts, middle, "right"), lowest, highest)) - 1
        return cut if candidate < self.count else 2 * self.count - 1 - cut

    def _cut(self, candidate: int) -> int:
        return min(candidate, 2 * self.count - 1 - candidate)

    def moved(self, candidate: int, low: float, high: float) -> tuple[Term, Flags]:
        """The candidate with its cut between two numbers: as `asked`, and the rows it covers."""
        threshold = self._middle(low, high)
        side = np.less_equal if candidate >= self.count else np.greater
        return self._end(candidate, threshold), side(self._column.numbers, threshold)

    def _middle(self, low: float, high: float) -> float:
        return (low + high) // 2 if self._column.whole else _between(low, high)

    def _end(self, candidate: int, threshold: float) -> Term:
        cut = self._column.value(threshold)
        if candidate >= self.count:
            return Term("up_to", cut)
        return Term("above", cut, self._column.value(float(self._numbers[-1])))


def _changes(ranks: Rows, runs: Codes, count: int) -> Flags:
    """For each two neighbouring values, whether their rows are of more than one class."""
    some_class = np.zeros(count, runs.dtype)
    some_class[ranks] = runs
    is_mixed = np.zeros(count, np.bool_)
    is_mixed[ranks[some_class[ranks] != runs]] = True
    changes: Flags = (some_class[1:] != some_class[:-1]) | is_mixed[1:] | is_mixed[:-1]
    return changes


def _thinned(is_first: Flags, ranks: Rows, count: int, most_cuts: int) -> Flags:
    """Keeps the cuts that come first in their quantile."""
    rows = np.bincount(ranks)[:count]
    firsts = np.flatnonzero(is_first[:count])
    quantiles = (np.cumsum(rows) - rows)[firsts] * (most_cuts + 1) // rows.sum()
    thinned = np.zeros_like(is_first)
    thinned[firsts[np.diff(quantiles, prepend=-1) > 0]] = True
    return thinned


def _between(low: float, high: float) -> float:
    """The midpoint, in as few digits as keep it within 1% of the gap. It is never `high`."""
    middle, slack = low / 2 + high / 2, high / 100 - low / 100
    rounded = (float(f"{middle:.{digits}g}") for digits in range(1, 18))
    return next((x for x in rounded if abs(x - middle) <= slack and low < x < high), low)
