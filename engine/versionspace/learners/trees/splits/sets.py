"""Tests of whether a value is in a set, as in CART. See search/value_sets.py."""

from typing import Any

import numpy as np

from versionspace.columns import Flags, Rows
from versionspace.learners.description import TREE_WEIGHT, Reals, entropy_bits
from versionspace.learners.search.value_sets import ValueSet, ValueSets, shares
from versionspace.learners.trees.nodes import TOLERANCE
from versionspace.learners.trees.splits.batch import NodeBatch, children
from versionspace.learners.trees.splits.splitter import Outcome, Scores, Splitter, first_least


class SetSplitter(Splitter):
    """Slot 1 has the values of the set. A choice numbers the sets that were best somewhere.

    A node's values are ranked by the share of its commonest class, and a set starts at either end.
    """

    def __init__(self, attribute: int, sets: ValueSets, *, is_priced: bool) -> None:
        self.attributes = np.array([attribute], np.intp)
        self._sets, self._is_priced = sets, is_priced
        self._chosen: list[Rows] = []

    def score(self, batch: NodeBatch) -> Scores:
        node, bins, counts = self._ranked(batch)
        starts = node.searchsorted(np.arange(len(batch.sizes)))
        lengths = np.diff(starts, append=len(node))
        inside, values, among = _prefixes(counts * (bins > 0), bins > 0, starts, lengths)
        sizes = inside.sum(axis=0)
        outside, others = batch.counts[:, node, None] - inside, batch.sizes[node, None] - sizes
        impurity = entropy_bits(inside) + entropy_bits(outside)
        impurity[(sizes == 0) | (others == 0) | (values == len(self._sets.values))] = np.inf
        among = np.maximum(among, 1)
        bits = self._sets.bits(np.maximum(values, 1), among[node, None])
        # Of sets that gain as much, the one with fewer values.
        price = bits if self._is_priced else values * (2 * TOLERANCE)
        at = first_least((impurity + price).ravel(), 2 * starts, 2 * lengths, TOLERANCE)
        choice = np.arange(len(at)) + len(self._chosen)
        for start, length, place in zip(starts, lengths, at.tolist(), strict=True):
            end, is_suffix = divmod(place, 2)
            own = bins[end : start + length] if is_suffix else bins[start : end + 1]
            self._chosen.append(own[own > 0])
        # Sets differ far more than thresholds do, so their bits count in full: see `prices`.
        found: Any = impurity.take(at), choice, bits.take(at) / TREE_WEIGHT, np.full(len(at), 2)
        return Scores(*(column[:, None] for column in found))

    def _ranked(self, batch: NodeBatch) -> tuple[Rows, Rows, Reals]:
        """Each node and bin that some row has, with its counts by class."""
        codes = self._sets.codes.take(batch.rows)
        _, counts, node, bins = children(batch.labelled, batch.rows, batch.node, codes)
        own = counts[batch.counts.argmax(axis=0).take(node), np.arange(len(node))]
        prior = (batch.counts.max(axis=0) / batch.sizes).take(node)
        share = shares(own, counts.sum(axis=0), prior, is_priced=self._is_priced)
        order = np.lexsort((share, node))
        return node, bins.take(order), counts.take(order, axis=1)

    def slots(self, rows: Rows, node: Rows, place: Rows, choice: Rows) -> Rows:
        bins, choice = self._sets.bins, choice.take(node)
        members = [one * bins + self._chosen[one] for one in np.unique(choice).tolist()]
        keys = choice * bins + self._sets.codes.take(rows)
        return np.isin(keys, np.concatenate(members)).astype(np.intp)

    def outcomes(self, place: int, choice: int) -> list[Outcome]:
        constraint = self._sets.constraint(ValueSet.of(self._chosen[choice]))
        return [Outcome(1, "constraint", constraint), Outcome(0, "rest")]


def _prefixes(
    counts: Reals, is_value: Flags, starts: Rows, lengths: Rows
) -> tuple[Reals, Rows, Rows]:
    """The counts by class, and the number of values, of the sets that end and start at each place.

    The last axis has those two. Then comes the number of values of each stretch.
    """
    each = np.vstack([counts, is_value])
    totals, running = np.add.reduceat(each, starts, axis=1), each.cumsum(axis=1)
    running -= (totals.cumsum(axis=1) - totals).repeat(lengths, axis=1)
    both = np.stack([running, totals.repeat(lengths, axis=1) - running + each], axis=2)
    return both[:-1], both[-1].astype(np.intp), totals[-1].astype(np.intp)
