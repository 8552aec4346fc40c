"""Tests on an attribute whose constraints are just its values."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from versionspace.columns import Rows
from versionspace.learners.description import entropy_bits
from versionspace.learners.search import AttributeCandidates, Candidates, Listing
from versionspace.learners.trees.nodes import TOLERANCE
from versionspace.learners.trees.splits.batch import NodeBatch
from versionspace.learners.trees.splits.splitter import (
    ListedSplitter,
    Outcome,
    Scores,
    first_least,
    naming_bits,
)

_MANY_BRANCHES = 16
"""If more values than this each pay for a branch, they get them at once and not level by level."""


def is_flat(layout: AttributeCandidates) -> bool:
    """Whether there is one candidate for each value, and no other."""
    return layout.shape == "tree" and len(layout.axis) == len(layout.order) == len(layout.values)


class EachValueSplitter(ListedSplitter):
    """ID3's tests, with a branch for each value and one for the missing value. A slot is a bin."""

    def score(self, batch: NodeBatch) -> Scores:
        found = self._histogram(batch)
        impurity = np.add.reduceat(entropy_bits(found.counts), found.starts)
        impurity[found.lengths < 2] = np.inf
        return self._by_node(impurity, 0 * found.lengths, 0.0 * found.lengths, found.lengths)

    def slots(self, rows: Rows, node: Rows, place: Rows, choice: Rows) -> Rows:
        return self._bins(rows, node, place)

    def outcomes(self, place: int, choice: int) -> list[Outcome]:
        return [self._outcome(place, at) for at in (*sorted(self._candidate_of[place]), 0)]

    def choices(self, place: int) -> Sequence[int]:
        return [0]

    def _outcome(self, place: int, at: int) -> Outcome:
        """The branch for one bin."""
        if not at:
            return Outcome(0, "missing")
        layout = self._layouts[place]
        assert isinstance(layout, Listing)
        piece = layout.pieces[self._candidate_of[place][at]]
        # The constraints of a flat kind are its values, so Prolog need not be asked for them.
        return Outcome(at, "constraint", *((piece, None) if layout.is_flat else (None, piece)))

    @cached_property
    def _candidate_of(self) -> list[dict[int, int]]:
        """For each attribute, the candidate of each bin that has a value."""
        bins = (own.order[own.stretch[:, 0] - own.bins].tolist() for own in self._layouts)
        return [{at: candidate for candidate, at in enumerate(own)} for own in bins]


class OneValueSplitter(EachValueSplitter):
    """Tests of one value, or of the missing value, against the rest, which stay together.

    Among many values, one that a single row has is a name, and is never tested.

    A choice is twice the bin, plus 1 if missing values join it and not the rest. With
    `may_fan_out`, a negative choice stands for many bins that each get a branch. A branch's slot
    is its bin, and the rest take the slot after the attribute's last bin.
    """

    def __init__(self, candidates: Candidates, attributes: list[int], *, may_fan_out: bool):
        super().__init__(candidates, attributes)
        self._rest = np.array([layout.bins for layout in self._layouts], np.intp)
        self._has_many_values = self._rest.max() > _MANY_BRANCHES
        self._may_fan_out = may_fan_out and self._has_many_values
        self._fans: list[Rows] = []

    def score(self, batch: NodeBatch) -> Scores:
        found, width = self._histogram(batch), len(self.attributes)
        starts, lengths = found.starts, found.lengths
        stretch = np.arange(len(starts)).repeat(lengths)
        node, bins = stretch // width, found.bins(np.arange(len(stretch)), stretch)
        own, whole = entropy_bits(found.counts), batch.counts.take(node, axis=1)
        impurity = own + entropy_bits(whole - found.counts)
        joins = np.zeros(len(bins), np.bool_)
        if not bins.all():
            missing = found.missing()
            joined = found.counts + missing.repeat(lengths, axis=1)
            together = entropy_bits(joined) + entropy_bits(whole - joined.clip(max=whole))
            joins = (together < impurity - TOLERANCE) & (bins > 0) & (lengths > 2).repeat(lengths)
            impurity[joins] = together[joins]
        if self._has_many_values:
            is_name = found.counts.sum(axis=0) * batch.labelled.discount <= 1
            impurity[is_name & (lengths > _MANY_BRANCHES).repeat(lengths)] = np.inf
        # Bins are numbered as the rows came, so ties go by the order of the candidates instead.
        least = np.minimum.reduceat(impurity, starts) + batch.sizes.repeat(width) * TOLERANCE
        ranks = self._ranks.take(self._candidates.first_bins.take(stretch % width) + bins)
        ranks[impurity > least.repeat(lengths)] = len(self._ranks) + 1
        at = first_least(ranks, starts, lengths, 0)
        best, choice = np.where(lengths > 1, impurity.take(at), np.inf), (2 * bins + joins).take(at)
        bits, branches = naming_bits(lengths - (lengths == 2)), np.full(len(at), 2)
        if self._may_fan_out:
            pays = batch.impurity.take(node) - impurity > bits.repeat(lengths)
            for one in (np.add.reduceat(pays, starts) > _MANY_BRANCHES).nonzero()[0].tolist():
                cells = starts[one] + pays[starts[one] :][: lengths[one]].nonzero()[0]
                rest = batch.counts[:, one // width] - found.counts[:, cells].sum(axis=1)
                best[one] = own[cells].sum() + entropy_bits(rest)
                bits[one], branches[one] = min(bits[one] * len(cells), lengths[one]), len(cells) + 1
                self._fans.append(bins[cells])
                choice[one] = -len(self._fans)
        return self._by_node(best, choice, bits, branches)

    def slots(self, rows: Rows, node: Rows, place: Rows, choice: Rows) -> Rows:
        bins = self._bins(rows, node, place)
        own = choice.take(node)
        bins = np.where((bins == 0) & (own > 0) & (own & 1 == 1), own >> 1, bins)
        has_branch = bins == own >> 1
        if self._fans and len(fanned := np.unique(node[own < 0])):
            width = int(self._rest.max())
            keys = [at * width + self._fans[-1 - choice[at]] for at in fanned.tolist()]
            has_branch |= np.isin(node * width + bins, np.concatenate(keys))
        return np.where(has_branch, bins, self._rest.take(place).take(node))

    def outcomes(self, place: int, choice: int) -> list[Outcome]:
        bins = [choice >> 1] if choice >= 0 else self._fans[-1 - choice].tolist()
        own = [self._outcome(place, at) for at in bins]
        if choice > 0 and choice & 1:
            own = [own[0]._replace(takes="constraint or missing")]
        return [*own, Outcome(int(self._rest[place]), "rest")]

    def last_value(self, place: int, taken: Sequence[Outcome]) -> Outcome | None:
        """The branch for the one value that these leave, if no row lacks a value."""
        values = self._candidate_of[place]
        if len(taken) + 1 != len(values) or not self._layouts[place].codes.all():
            return None
        (last,) = values.keys() - {outcome.slot for outcome in taken}
        return self._outcome(place, last)

    @cached_property
    def _ranks(self) -> Rows:
        """Each bin's place among its attribute's candidates. The missing value comes last."""
        ranks = np.full(self._candidates.bins, self._candidates.bins)
        for first, own in zip(self._candidates.first_bins, self._candidate_of, strict=True):
            ranks[first:][list(own)] = list(own.values())
        return ranks
