"""Tests made of listed constraints that are neither single values nor thresholds on numbers."""

from collections.abc import Sequence

import numpy as np

from versionspace.columns import Rows
from versionspace.learners.description import entropy_bits
from versionspace.learners.search import Candidates, Listing
from versionspace.learners.trees.nodes import TOLERANCE
from versionspace.learners.trees.splits.batch import NodeBatch
from versionspace.learners.trees.splits.splitter import (
    ListedSplitter,
    Outcome,
    Scores,
    first_least,
    naming_bits,
)

_SUMS_AT_ONCE = 1 << 20


class GroupSplitter(ListedSplitter):
    """A branch for each candidate of a group, and slot 0 for the rest. A choice is a group.

    In a hierarchy a group is the children of one node. Elsewhere each candidate is a group.
    """

    def __init__(self, candidates: Candidates, attributes: list[int]) -> None:
        super().__init__(candidates, attributes)
        own = self._candidates
        is_nested = np.array([layout.shape == "tree" for layout in own.layouts.values()])
        place = self.attributes.searchsorted(own.attribute)
        key = np.where(is_nested[place], own.parent, np.arange(len(own)))
        self._members = np.lexsort((key, place))
        is_new = (np.diff(key[self._members], prepend=-2) != 0) | (np.diff(place, prepend=-1) != 0)
        self._starts = is_new.nonzero()[0]
        self._firsts = place[self._starts].searchsorted(np.arange(len(attributes) + 1))

    def score(self, batch: NodeBatch) -> Scores:
        classes, nodes = batch.counts.shape
        step = _SUMS_AT_ONCE // (classes * (len(self._candidates) + self._candidates.bins)) + 1
        parts = [self._score(batch.part(at, at + step)) for at in range(0, nodes, step)]
        return Scores(*map(np.concatenate, zip(*parts, strict=True)))

    def _score(self, batch: NodeBatch) -> Scores:
        classes, nodes = batch.counts.shape
        sums = self._candidates.sums(
            batch.rows, batch.classes * nodes + batch.node, classes * nodes
        )
        counts = sums.take(self._members, axis=1).reshape(classes, nodes, -1)
        rest = batch.counts[:, :, None] - np.add.reduceat(counts, self._starts, axis=2)
        impurity = np.add.reduceat(entropy_bits(counts), self._starts, axis=1) + entropy_bits(rest)
        filled = np.add.reduceat(counts.any(axis=0), self._starts, axis=1) + rest.any(axis=0)
        impurity[filled < 2] = np.inf
        groups, width = len(self._starts), len(self.attributes)
        starts = (np.arange(nodes)[:, None] * groups + self._firsts[:-1]).ravel()
        lengths, tolerance = np.diff(starts, append=impurity.size), batch.sizes * TOLERANCE
        at = first_least(impurity.ravel(), starts, lengths, tolerance.repeat(width))
        at = at.reshape(nodes, width)
        bits = naming_bits(np.add.reduceat(filled > 1, self._firsts[:-1], axis=1))
        return Scores(impurity.take(at), at % groups, bits, filled.take(at))

    def slots(self, rows: Rows, node: Rows, place: Rows, choice: Rows) -> Rows:
        slots, group_of_row = np.zeros(len(rows), np.intp), choice.take(node)
        for group in np.unique(choice.take(node)).tolist():
            members, asked = self._group(group), (group_of_row == group).nonzero()[0]
            layout, _ = self._candidates.locate(members[0])
            assert isinstance(layout, Listing)
            slot_of_bin = np.zeros(layout.bins, np.intp)
            for slot, member in enumerate(members, 1):
                slot_of_bin[layout.covered_bins(self._candidates.locate(member)[1])] = slot
            slots[asked] = slot_of_bin.take(layout.codes.take(rows.take(asked)))
        return slots

    def outcomes(self, place: int, choice: int) -> list[Outcome]:
        attribute, layout = int(self.attributes[place]), self._layouts[place]
        assert isinstance(layout, Listing)
        own = [member - self._candidates.first[attribute] for member in self._group(choice)]
        pieces = enumerate(layout.asked(own), 1)
        outcomes = [Outcome(slot, "constraint", piece=piece) for slot, piece in pieces]
        form = self._candidates.examples.language.attributes[attribute].form
        # Between the values seen of an open domain lie others, which neither side would cover.
        if layout.shape == "thresholds" and form and form.domain and layout.opposite[own[0]] >= 0:
            opposite = int(layout.opposite[own[0]])
            rest = Outcome(0, "rest", piece=layout.pieces[opposite])
            return [rest, *outcomes] if opposite > own[0] else [*outcomes, rest]
        return [*outcomes, Outcome(0, "rest")]

    def choices(self, place: int) -> Sequence[int]:
        return range(self._firsts[place], self._firsts[place + 1])

    def _group(self, group: int) -> list[int]:
        start, stop = [*self._starts[group : group + 2].tolist(), len(self._members)][:2]
        members: list[int] = self._members[start:stop].tolist()
        return members
