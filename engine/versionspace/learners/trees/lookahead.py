"""Lookahead by one level, at the nodes where no single test is worth the bits that describe it.

A greedy criterion misses attributes that tell nothing alone and much together, such as two that
must be equal. At such a node each test is tried, with the best test below each of its branches. If
some pair saves more bits than it costs, its first test is taken. Only large nodes are tried, and
the work for one tree is bounded.
"""

import math

import numpy as np

from versionspace.columns import Rows
from versionspace.learners.description import TREE_WEIGHT, Reals
from versionspace.learners.trees.criteria import prices
from versionspace.learners.trees.nodes import TOLERANCE
from versionspace.learners.trees.splits.batch import NodeBatch, children
from versionspace.learners.trees.splits.dispatch import Splitters
from versionspace.learners.trees.splits.splitter import Scores

_CELLS = 1 << 19
"""The rows times the pairs of attributes that one tree may spend on this."""

_LEADING_BITS = 2
"""Among more tests than these bits name, the best alone is no better a start than any other."""


class Lookahead:
    def __init__(self, splitters: Splitters) -> None:
        self._splitters = splitters
        self._cells: float = 0 if splitters.need_paths else _CELLS
        self._least_size = splitters.rows.total / 16

    def better_tests(self, batch: NodeBatch, scores: Scores, merits: Reals) -> tuple[Rows, Rows]:
        """Some nodes, and for each the first attribute of a pair that saves bits."""
        width = self._splitters.width
        # The labels must hold the bits to name and fit a test, and one below each branch.
        is_stuck = (merits.max(axis=1) <= 0) & (batch.impurity > 3 * (math.log2(width) + 2))
        is_stuck &= batch.sizes >= self._least_size
        if not is_stuck.any():
            return batch.node[:0], batch.node[:0]
        may_lead = (scores.impurity < np.inf) & (scores.bits <= _LEADING_BITS)
        costs = batch.sizes * may_lead.sum(axis=1) * width
        nodes = (is_stuck & (costs > 0) & (costs <= self._cells)).nonzero()[0]
        if not len(nodes := nodes[costs[nodes].cumsum() <= self._cells]):
            return nodes, nodes
        self._cells -= costs[nodes].sum()
        savings, (place, attribute) = _savings(batch, scores)[nodes], may_lead[nodes].nonzero()
        choice = scores.choice[nodes[place], attribute]
        below, trial = self._tried(batch, nodes[place], attribute, choice)
        best = _savings(below, self._splitters.score(below)).max(axis=1, initial=0)
        savings[place, attribute] += np.bincount(trial, best)
        first = (savings >= savings.max(axis=1, keepdims=True) - TOLERANCE).argmax(axis=1)
        is_found = savings.max(axis=1) > 0
        return nodes[is_found], first[is_found]

    def _tried(
        self, batch: NodeBatch, nodes: Rows, attribute: Rows, choice: Rows
    ) -> tuple[NodeBatch, Rows]:
        """The children that each trial of a test at a node would make, and the trial of each."""
        members = {node: batch.rows[batch.node == node] for node in set(nodes.tolist())}
        parts = [members[node] for node in nodes.tolist()]
        rows, trial = np.concatenate(parts), np.arange(len(nodes)).repeat(list(map(len, parts)))
        slots = self._splitters.slots(rows, trial, attribute, choice)
        child, counts, parent, _ = children(batch.labelled, rows, trial, slots)
        return NodeBatch(batch.labelled, rows, child, counts, []), parent


def _savings(batch: NodeBatch, scores: Scores) -> Reals:
    """The bits that each test saves. Pairs are so many that no price is discounted."""
    savings: Reals = batch.impurity[:, None] - scores.impurity - prices(scores) / TREE_WEIGHT
    return savings
