"""The candidates of one attribute.

A menu sorts the rows into *bins*, of which bin 0 holds the missing values, and describes each
candidate by two stretches of a sequence: the bins in their own order, then those of `order`. The
candidate covers the bins of the first stretch that are not in the second, its *hole*. A running sum
along the sequence therefore scores every candidate in constant time.
"""

from collections.abc import Sequence
from functools import cached_property, reduce
from typing import Any, Literal, TypeAlias

import numpy as np

from versionspace.tables.columns import Coded, Codes, Flags, Numbers, Rows
from versionspace.terms import Constraint, Term, Value

Shape: TypeAlias = Literal["thresholds", "tree", "other"]
"""How candidates divide the values: at points of an order, into nested disjoint groups, or else."""

_NONE: Rows = np.zeros(0, np.intp)


class Listing:
    """The candidates that Prolog lists, one by one, for some of a column's values."""

    def __init__(self, column: Coded, sent: Rows, answer: Sequence[Any]) -> None:
        self.pieces, rows, order, self._links = answer
        self.values: Sequence[Value] = [column.values[code] for code in sent.tolist()]
        self.bins = len(column.values) + 1
        self.codes: Codes = np.add(column.codes, 1, dtype=np.int32)
        self.order: Rows = sent[list(order)] + 1
        table = np.array(rows, np.intp).reshape(-1, 5)
        self.axis: Rows = table[:, 0]
        self.parent: Rows = table[:, 1]
        self._is_listed = table[:, 2:3] == 1
        given = table[:, 3:] + self.bins
        self.stretch: Rows = np.where(self._is_listed, given, (1, self.bins))
        self.hole: Rows = np.where(self._is_listed, 0, given)

    def covered_bins(self, candidate: int) -> Flags:
        is_listed = self._is_listed[candidate, 0]
        start, stop = (self.stretch if is_listed else self.hole)[candidate] - self.bins
        covered = np.full(self.bins, not is_listed)
        covered[self.order[start:stop]] = is_listed
        covered[0] = False
        return covered

    def covers(self, candidate: int, codes: Codes) -> Flags:
        return self.covered_bins(candidate).take(codes)

    def all_cover(self, candidates: Sequence[int], codes: Codes) -> Flags:
        return reduce(np.logical_and, map(self.covered_bins, candidates)).take(codes)

    def covering(self, candidates: Rows, codes: Codes) -> Flags:
        """`covers` for several candidates, a row for each."""
        start, stop = self.stretch[candidates].T
        if (self._is_listed[candidates, 0] & (stop - start == 1)).all():
            return np.equal(self.order[start - self.bins, None].astype(codes.dtype), codes)
        return np.array([self.covered_bins(one) for one in candidates.tolist()]).take(codes, axis=1)

    def below(self, candidate: int) -> Rows:
        """The candidates of the same axis that are strictly tighter."""
        found, layer = set[int](), {candidate}
        while layer:
            layer = {child for item in layer for child in self._children.get(item, ())} - found
            found |= layer
        return np.array(sorted(found), np.intp)

    def asked(self, candidates: Sequence[int]) -> list[Constraint]:
        return [self.pieces[candidate] for candidate in candidates]

    @cached_property
    def shape(self) -> Shape:
        if self._links or not len(self.axis):
            return "other"
        if self._is_listed.all():
            leaves = np.ones(len(self.axis) + 1, np.bool_)
            leaves[self.parent] = False
            owners = np.bincount(self.order[np.repeat(leaves[:-1], self._lengths(self.stretch))])
            is_partition = owners.sum() == np.count_nonzero(owners) == len(self.values)
            return "tree" if is_partition and not self.axis.any() else "other"
        is_two_chains = self.axis.max() == 1 and not self._is_listed.any()
        return "thresholds" if is_two_chains and (self.opposite >= 0).any() else "other"

    @cached_property
    def opposite(self) -> Rows:
        """For each candidate of two chains, one that covers just the other values, or -1."""
        opposite = np.full(len(self.axis), -1, np.intp)
        low, high = np.flatnonzero(self.axis == 0), np.flatnonzero(self.axis == 1)
        if not len(low) or not len(high) or self._is_listed.any():
            return opposite
        rising, falling = (
            self.order[slice(*self.hole[end[-1]] - self.bins)] for end in (low, high)
        )
        both = np.concatenate([rising, falling[~np.isin(falling, rising)][::-1]])
        if len(both) == len(self.values) and np.array_equal(both[::-1][: len(falling)], falling):
            excluded = self._lengths(self.hole)
            _, ours, theirs = np.intersect1d(
                excluded[low], len(both) - excluded[high], return_indices=True
            )
            opposite[low[ours]], opposite[high[theirs]] = high[theirs], low[ours]
        return opposite

    @cached_property
    def _children(self) -> dict[int, list[int]]:
        children: dict[int, list[int]] = {}
        further = zip(self._links[::2], self._links[1::2], strict=True)
        for child, parent in (*enumerate(self.parent.tolist()), *further):
            children.setdefault(parent, []).append(child)
        return children

    @staticmethod
    def _lengths(stretches: Rows) -> Rows:
        return stretches[:, 1] - stretches[:, 0]


class Cuts:
    """The candidates of a numeric column: each side of each cut between neighbouring bins.

    With n cuts, candidate i < n covers what lies above cut i, and candidate 2n - 1 - i what lies
    below it. One more may follow, which excludes only the missing value.
    """

    shape: Shape = "thresholds"
    order = _NONE
    values: Sequence[Value] = ()

    def __init__(self, column: Numbers, runs: Codes | None, most_cuts: int | None) -> None:
        self._column = column
        numbers, ranks = np.unique(column.numbers, return_inverse=True)
        self.has_missing = bool(len(numbers) and np.isnan(numbers[-1]))
        self._numbers = numbers[: len(numbers) - self.has_missing]
        count = len(self._numbers)
        is_first = np.ones(len(numbers), np.bool_)
        if runs is not None:
            is_first[1:] = _changes(ranks, runs, len(numbers))
        if most_cuts is not None and np.count_nonzero(is_first[1:count]) > most_cuts:
            is_first = _thinned(is_first, ranks, count, most_cuts)
        self._firsts = np.flatnonzero(is_first[:count])
        bin_of = np.cumsum(is_first, dtype=np.int32)
        bin_of[count:] = 0
        self.codes: Codes = bin_of[ranks]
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
        if stop == self.bins:
            return codes >= start
        return (codes < stop) & (codes > 0) if self.has_missing else codes < stop

    def all_cover(self, candidates: Sequence[int], codes: Codes) -> Flags:
        return reduce(np.logical_and, (self.covers(one, codes) for one in candidates))

    def covering(self, candidates: Rows, codes: Codes) -> Flags:
        start, stop = self.stretch[candidates].T.astype(codes.dtype)[:, :, None]
        return np.logical_and(codes >= start, codes < stop)

    def below(self, candidate: int) -> Rows:
        return np.arange(candidate + 1, np.searchsorted(self.axis, self.axis[candidate], "right"))

    def asked(self, candidates: Sequence[int]) -> list[Constraint]:
        ends = [self._end(one, self.threshold(one)) for one in candidates if one < 2 * self.count]
        return ends or self._spanning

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


Menu: TypeAlias = Listing | Cuts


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
