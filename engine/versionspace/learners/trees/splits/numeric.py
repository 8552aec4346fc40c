"""Tests of a number against a threshold. A running sum over a node's bins scores them all."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from versionspace.columns import Rows
from versionspace.learners.description import Reals, entropy_bits
from versionspace.learners.search import Candidates, Cuts
from versionspace.learners.search.histograms import Histogram
from versionspace.learners.trees.nodes import TOLERANCE
from versionspace.learners.trees.splits.batch import NodeBatch
from versionspace.learners.trees.splits.splitter import (
    ListedSplitter,
    Outcome,
    Scores,
    first_least,
    naming_bits,
)


class NumericSplitter(ListedSplitter):
    """Two branches, the lower in slot 0.

    Rows that lack the value go to the side that gains more by them, or if there are none, to the
    larger. A choice packs the last filled bin of the lower side, the first of the upper side, and
    whether missing values go up. A lower side that ends at bin 0 holds those alone.
    """

    def __init__(self, candidates: Candidates, attributes: list[int]) -> None:
        super().__init__(candidates, attributes)
        self._most_bins = self._candidates.bins

    def score(self, batch: NodeBatch) -> Scores:
        found = self._histogram(batch)
        totals, missing = batch.counts.repeat(len(self.attributes), axis=1), found.missing()
        sizes, lacking = totals.sum(axis=0), missing.sum(axis=0)
        # Taking off each stretch's total restarts the running sum at the next one.
        found.counts[:, found.starts[1:]] -= totals[:, :-1]
        lower = found.counts.cumsum(axis=1)
        impurity, at, below = _best_cuts(found, totals, lower)
        goes_up = (2 * below < sizes) & (lacking == 0)
        if lacking.any():
            known = lower - missing.repeat(found.lengths, axis=1)
            other, other_at, below = _best_cuts(found, totals, known)
            is_better = (other < impurity - sizes * TOLERANCE) & (below + lacking < sizes)
            impurity[is_better], at[is_better] = other[is_better], other_at[is_better]
            goes_up |= is_better
        low, high = found.bins(at), found.bins(np.minimum(at + 1, found.starts + found.lengths - 1))
        bits = naming_bits(np.where(lacking, 2 * found.lengths - 3, found.lengths - 1))
        return self._by_node(impurity, self._packed(low, high, goes_up), bits, np.full(len(at), 2))

    def slots(self, rows: Rows, node: Rows, place: Rows, choice: Rows) -> Rows:
        bins = self._bins(rows, node, place)
        is_upper = bins > (choice // (2 * self._most_bins)).take(node)
        is_upper |= (bins == 0) & (choice % 2 == 1).take(node)
        return is_upper.astype(np.intp)

    def outcomes(self, place: int, choice: int) -> list[Outcome]:
        (last, first), goes_up = divmod(choice // 2, self._most_bins), choice % 2
        if not last:
            return [Outcome(1, "rest"), Outcome(0, "missing")]
        cuts = self._layouts[place]
        assert isinstance(cuts, Cuts)
        low, high = cuts.gap(last - 1)[0], cuts.gap(first - 2)[1]
        if cuts.midway:
            low, high = cuts.gap_around(low / 2 + high / 2, last - 1, first - 2)
        threshold = cuts.threshold(low, high)
        lower, upper = (cuts.end(threshold, is_upper=side) for side in (False, True))
        return [
            Outcome(0, "constraint" if goes_up else "rest", piece=lower),
            Outcome(1, "rest" if goes_up else "constraint", piece=upper),
        ]

    def choices(self, place: int) -> Sequence[int]:
        layout = self._layouts[place]
        low = np.arange(1, layout.bins - 1)
        down = self._packed(low, low + 1, False)
        if layout.codes.all():
            return list(down.tolist())
        up = self._packed(low, low + 1, True)
        alone = [self._packed(0, 1, False)] if layout.bins > 1 else []
        return [*alone, *np.column_stack([down, up]).ravel().tolist()]

    def centred(self, place: int, choice: int, rows: Rows) -> int:
        bins, weights = self._layouts[place].codes[rows], self._candidates.weights
        is_upper = bins > choice // (2 * self._most_bins)
        if not is_upper.any():
            return int(self._packed(0, 1, False))
        lower, upper = np.bincount(is_upper, None if weights is None else weights[rows])
        goes_up = upper > lower if bins.all() else choice % 2
        return int(self._packed(int(bins[~is_upper].max()), int(bins[is_upper].min()), goes_up))

    def _packed(self, low: Any, high: Any, goes_up: Any) -> Any:
        return (low * self._most_bins + high) * 2 + goes_up


def _best_cuts(found: Histogram, totals: Reals, lower: Reals) -> tuple[Reals, Rows, Reals]:
    """For each stretch, the least impurity, the cell after which it cuts, and the rows below.

    `lower` has, by class and cell, the rows on the lower side of the cut after that cell.
    """
    upper = totals.repeat(found.lengths, axis=1) - lower
    impurity, below = entropy_bits(lower) + entropy_bits(upper), lower.sum(axis=0)
    impurity[(below == 0) | ~upper.any(axis=0)] = np.inf
    at = first_least(impurity, found.starts, found.lengths, totals.sum(axis=0) * TOLERANCE)
    return impurity.take(at), at, below.take(at)
