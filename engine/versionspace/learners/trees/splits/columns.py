"""Tests of nominal and of ordered values, from one histogram for a whole level of nodes."""

import math
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from versionspace.columns import Rows
from versionspace.learners.description import Reals, entropy_bits
from versionspace.learners.search import Cuts
from versionspace.learners.search.bins import Bins
from versionspace.learners.search.layouts import ValueLayout
from versionspace.learners.trees.nodes import TOLERANCE
from versionspace.learners.trees.splits.splitter import (
    Draft,
    NodeBatch,
    Scores,
    Settings,
    Splitter,
    Way,
    first_least,
    naming_bits,
)

_MANY_BRANCHES = 16
"""If more values than this each pay for a branch, they get them at once and not level by level."""


class _Histogram:
    """The bins that rows fill, by node and attribute. `counts` is by class and filled bin.

    The *stretch* of one node and attribute has `lengths` bins from `starts`. Bin 0, the missing
    value, is first if it is filled.
    """

    def __init__(self, bins: Bins, batch: NodeBatch) -> None:
        self.width, shape = len(bins.firsts), batch.counts.shape
        filled, self.counts = bins.filled(
            batch.rows, batch.node_of_row, batch.classes, shape, batch.weights
        )
        firsts = np.add.outer(np.arange(shape[1]) * bins.count, bins.firsts).ravel()
        self.starts: Rows = filled.searchsorted(firsts)
        self.lengths: Rows = np.append(self.starts[1:], len(filled)) - self.starts
        self.bins: Rows = filled - firsts.repeat(self.lengths)
        self.totals = batch.counts.repeat(self.width, axis=1)
        """By class and stretch, all the node's rows."""
        self.tolerance = batch.sizes.repeat(self.width) * TOLERANCE
        self.has_missing = self.bins.take(self.starts) == 0

    def missing(self) -> Reals:
        """By class and filled bin, the rows of its stretch that lack a value."""
        counts: Reals = self.counts.take(self.starts, axis=1) * self.has_missing
        return counts.repeat(self.lengths, axis=1)

    def impurity(self, inside: Reals) -> Reals:
        """For each filled bin, what is left by parting some rows from the rest of their node."""
        outside = self.totals.repeat(self.lengths, axis=1) - inside
        impurity = entropy_bits(inside) + entropy_bits(outside)
        impurity[~(inside.any(axis=0) & outside.any(axis=0))] = np.inf
        return impurity

    def lowered(self, impurity: Reals, inside: Reals) -> Rows:
        """Lower each impurity to that of another test where that is less, and say where it was."""
        other = self.impurity(inside)
        is_less = other < impurity - self.tolerance.repeat(self.lengths)
        impurity[is_less] = other[is_less]
        return is_less.astype(np.intp)

    def best(self, impurity: Reals) -> Rows:
        return first_least(impurity, self.starts, self.lengths, self.tolerance)

    def scores(self, *by_stretch: NDArray[Any]) -> Scores:
        return Scores(*(column.reshape(-1, self.width) for column in by_stretch))


class _ColumnSplitter(Splitter):
    def __init__(self, settings: Settings, attributes: list[int]) -> None:
        super().__init__(settings, attributes)
        layouts = [self.candidates.layouts[attribute] for attribute in attributes]
        self._bins = Bins(layouts, len(self.candidates.examples))

    def _bins_of(self, attribute: int, rows: Rows) -> NDArray[Any]:
        return self.candidates.layouts[attribute].codes.take(rows)


class ThresholdSplitter(_ColumnSplitter):
    """The lower and the upper side of a threshold.

    Rows that lack the value go to the side that gains more by them, or if there are none, to the
    larger. A choice is twice the last bin of the lower side, plus 1 if missing values go up. Choice
    0 parts the missing values from all the others.
    """

    def score(self, batch: NodeBatch) -> Scores:
        found = _Histogram(self._bins, batch)
        lower = found.counts.copy()
        # Taking off each stretch's total restarts the running sum at the next one.
        lower[:, found.starts[1:]] -= found.totals[:, :-1]
        impurity, choice = found.impurity(lower.cumsum(axis=1, out=lower)), 2 * found.bins
        if found.has_missing.any():
            choice += found.lowered(impurity, lower - found.missing())
        at = found.best(impurity)
        bits = naming_bits(np.where(found.has_missing, 2 * found.lengths - 3, found.lengths - 1))
        return found.scores(impurity.take(at), choice.take(at), bits, np.full(len(at), 2))

    def slots(self, attribute: int, choice: int, rows: Rows) -> NDArray[Any]:
        bins = self._bins_of(attribute, rows)
        is_upper: NDArray[Any] = bins > choice // 2 if choice else bins == 0
        return is_upper | (bins == 0) if choice % 2 else is_upper

    def ways(self, attribute: int, choice: int, children: Sequence[Draft]) -> Sequence[Way]:
        cuts = self.candidates.layouts[attribute]
        assert isinstance(cuts, Cuts)
        lower, upper = (cuts.column.numbers.take(child.rows) for child in children)
        low, high = float(np.fmax.reduce(lower)), float(np.fmin.reduce(upper))
        if math.isnan(low) or math.isnan(high):
            return [Way("missing" if math.isnan(end) else "rest") for end in (low, high)]
        if cuts.midway:
            # ID3's threshold lies between neighbours in the whole column, as in C4.5.
            above = cuts.numbers.searchsorted(low / 2 + high / 2, "right")
            above = min(above, cuts.numbers.searchsorted(high))
            low, high = cuts.numbers[above - 1 : above + 1].tolist()
        goes_up = sum(children[1].counts) > sum(children[0].counts)
        if cuts.has_missing:
            goes_up = bool(np.isnan(upper).any() or (goes_up and not np.isnan(lower).any()))
        threshold = cuts.threshold(low, high)
        return [
            Way("rest" if up == goes_up else "constraint", piece=cuts.side(threshold, is_upper=up))
            for up in (False, True)
        ]

    def choices(self, attribute: int) -> Sequence[int]:
        layout = self.candidates.layouts[attribute]
        stop = 2 * layout.bins - 2
        return range(2, stop, 2) if layout.codes.all() else [0, *range(2, stop)]


class EachValueSplitter(_ColumnSplitter):
    """ID3's tests, with a branch for each value and last one for the missing value."""

    def __init__(self, settings: Settings, attributes: list[int]) -> None:
        super().__init__(settings, attributes)
        self._branches = cache(self._slots_and_ways)

    def score(self, batch: NodeBatch) -> Scores:
        found = _Histogram(self._bins, batch)
        impurity = np.add.reduceat(entropy_bits(found.counts), found.starts)
        impurity[found.lengths < 2] = np.inf
        return found.scores(impurity, 0 * found.lengths, 0.0 * found.lengths, found.lengths)

    def slots(self, attribute: int, choice: int, rows: Rows) -> NDArray[Any]:
        return self._branches(attribute)[0].take(self._bins_of(attribute, rows))

    def ways(self, attribute: int, choice: int, children: Sequence[Draft]) -> Sequence[Way]:
        return self._branches(attribute)[1]

    def choices(self, attribute: int) -> Sequence[int]:
        return [0]

    def _slots_and_ways(self, attribute: int) -> tuple[Rows, list[Way]]:
        """The slot of each bin, and the branch in each slot."""
        layout = self.candidates.layouts[attribute]
        assert isinstance(layout, ValueLayout)
        shown = np.append(layout.sent.argsort() + 1, 0)
        return shown.argsort(), value_ways(layout, shown)


class OneValueSplitter(_ColumnSplitter):
    """Tests of one value, or of the missing value, against the rest, which stay together.

    Among many values, one that a single row has is a name, and is never tested.

    A choice is twice the bin, plus 1 if missing values join it and not the rest. A negative choice
    is a *fan*: many bins that each get a branch.
    """

    def __init__(self, settings: Settings, attributes: list[int]) -> None:
        super().__init__(settings, attributes)
        self._fans: list[Rows] = []

    def score(self, batch: NodeBatch) -> Scores:
        found = _Histogram(self._bins, batch)
        impurity, choice, lengths = found.impurity(found.counts), 2 * found.bins, found.lengths
        last_resort: Any = 0
        if found.has_missing.any():
            choice += found.lowered(impurity, found.counts + found.missing() * (found.bins > 0))
            last_resort = (found.bins == 0) * 2 * found.tolerance.repeat(lengths)
        if has_many_values := lengths.max() > _MANY_BRANCHES:
            is_name = found.counts.sum(axis=0) * self.labelled.discount <= 1
            impurity[is_name & (lengths > _MANY_BRANCHES).repeat(lengths)] = np.inf
        at = found.best(impurity + last_resort)
        best, choice = impurity.take(at), choice.take(at)
        bits, branches = naming_bits(lengths - (lengths == 2)), np.full(len(at), 2)
        if has_many_values and self.may_fan_out:
            pays = impurity < (batch.impurity.repeat(found.width) - bits).repeat(lengths)
            for one in (np.add.reduceat(pays, found.starts) > _MANY_BRANCHES).nonzero()[0].tolist():
                fan = found.starts[one] + pays[found.starts[one] :][: lengths[one]].nonzero()[0]
                own = found.counts[:, fan]
                best[one] = entropy_bits(own).sum() + entropy_bits(
                    found.totals[:, one] - own.sum(1)
                )
                bits[one], branches[one] = min(bits[one] * len(fan), lengths[one]), len(fan) + 1
                self._fans.append(found.bins[fan])
                choice[one] = -len(self._fans)
        return found.scores(best, choice, bits, branches)

    def slots(self, attribute: int, choice: int, rows: Rows) -> NDArray[Any]:
        bins = self._bins_of(attribute, rows)
        if choice < 0:
            fan = self._fans[-1 - choice]
            return np.where(np.isin(bins, fan), fan.searchsorted(bins), len(fan))
        is_rest: NDArray[Any] = bins != choice // 2
        return is_rest & (bins != 0) if choice % 2 else is_rest

    def ways(self, attribute: int, choice: int, children: Sequence[Draft]) -> Sequence[Way]:
        layout = self.candidates.layouts[attribute]
        assert isinstance(layout, ValueLayout)
        ways = value_ways(layout, self._fans[-1 - choice] if choice < 0 else [choice // 2])
        if choice > 0 and choice % 2:
            ways = [ways[0]._replace(takes="constraint or missing")]
        return [*ways, Way("rest")]


def value_ways(layout: ValueLayout, bins: Any) -> list[Way]:
    """A branch for each of some bins of a nominal attribute."""
    return [_value_way(layout, at) if at else Way("missing", position=0) for at in map(int, bins)]


def _value_way(layout: ValueLayout, at: int) -> Way:
    piece, position = layout.pieces[layout.candidate_of.item(at - 1)], layout.sent.item(at - 1)
    if layout.needs_prolog:
        return Way("constraint", None, piece, position)
    return Way("constraint", piece, None, position)
