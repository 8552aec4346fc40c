"""Tests made of listed constraints that are neither single values nor thresholds."""

from collections.abc import Sequence

import numpy as np

from versionspace.columns import Rows
from versionspace.learners.description import entropy_bits
from versionspace.learners.search.catalog import Catalog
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

_SUMS_AT_ONCE = 1 << 20


class GroupSplitter(Splitter):
    """A branch for each candidate of a group, and one for the rest. A choice is a group.

    In a hierarchy a group is the children of one node. Elsewhere each candidate is a group.
    """

    def __init__(self, settings: Settings, attributes: list[int]) -> None:
        super().__init__(settings, attributes)
        layouts = [(attribute, self.candidates.layouts[attribute]) for attribute in self.attributes]
        self._listed = listed = Catalog(layouts, len(self.candidates.examples))
        nested = [at for at, own in layouts if isinstance(own, ValueLayout) and own.is_hierarchy]
        key = np.where(np.isin(listed.attribute, nested), listed.parent, np.arange(len(listed)))
        self._members = np.lexsort((key, listed.attribute))
        is_new = np.diff(key[self._members], prepend=-2) | np.diff(listed.attribute, prepend=-1)
        self._starts = is_new.nonzero()[0]
        """Where each group starts among the members."""
        self._firsts = listed.attribute[self._starts].searchsorted(self.attributes)
        """The first group of each attribute."""

    def score(self, batch: NodeBatch) -> Scores:
        nodes, width = batch.nodes, len(self._listed) + sum(x.bins for x in self._listed.layouts)
        step = _SUMS_AT_ONCE // (len(batch.counts) * width) + 1
        slices = (nodes[at : at + step] for at in range(0, len(nodes), step))
        parts = [self._score(NodeBatch(self.labelled, some)) for some in slices]
        return Scores(*map(np.concatenate, zip(*parts, strict=True)))

    def _score(self, batch: NodeBatch) -> Scores:
        (classes, nodes), groups = batch.counts.shape, len(self._starts)
        both = batch.classes * nodes + batch.node_of_row
        sums = self._listed.sums(batch.rows, batch.weights, both, classes * nodes)
        counts = sums.take(self._members, axis=1).reshape(classes, nodes, -1)
        rest = batch.counts[:, :, None] - np.add.reduceat(counts, self._starts, axis=2)
        impurity = np.add.reduceat(entropy_bits(counts), self._starts, axis=1) + entropy_bits(rest)
        filled = np.add.reduceat(counts.any(axis=0), self._starts, axis=1) + rest.any(axis=0)
        impurity[filled < 2] = np.inf
        starts = (np.arange(nodes)[:, None] * groups + self._firsts).ravel()
        tolerance = (batch.sizes * TOLERANCE).repeat(len(self.attributes))
        at = first_least(impurity.ravel(), starts, np.diff(starts, append=filled.size), tolerance)
        at = at.reshape(nodes, -1)
        bits = naming_bits(np.add.reduceat(filled > 1, self._firsts, axis=1))
        return Scores(impurity.take(at), at % groups, bits, filled.take(at))

    def slots(self, attribute: int, choice: int, rows: Rows) -> Rows:
        layout, group = self.candidates.layouts[attribute], self._group(choice)
        slot_of_bin = np.full(layout.bins, len(group))
        for slot, candidate in enumerate(group):
            slot_of_bin[layout.covered_bins(candidate)] = slot
        return slot_of_bin.take(layout.codes.take(rows))

    def ways(self, attribute: int, choice: int, children: Sequence[Draft]) -> Sequence[Way]:
        pieces = self.candidates.layouts[attribute].pieces
        return [*(Way("constraint", piece=pieces[at]) for at in self._group(choice)), Way("rest")]

    def choices(self, attribute: int) -> Sequence[int]:
        groups = (self._listed.attribute[self._starts] == attribute).nonzero()[0]
        return range(groups[0], groups[-1] + 1)

    def _group(self, number: int) -> list[int]:
        """The candidates of a group, as its attribute's layout numbers them."""
        start, stop = [*self._starts[number : number + 2].tolist(), len(self._members)][:2]
        return [self._listed.locate(member)[1] for member in self._members[start:stop].tolist()]
