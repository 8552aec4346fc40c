"""Lookahead by one level, at the nodes where no single test is worth the bits that describe it.

A greedy criterion misses attributes that tell nothing alone and much together, such as two that
must be equal. At such a node each test is tried, with the best test below each of its branches. If
some pair saves more bits than it costs, its first test is taken. Only large nodes are tried, and
the work for one tree is bounded.
"""

import math

import numpy as np

from versionspace.learners.description import TREE_WEIGHT, Reals
from versionspace.learners.trees.growth import prices
from versionspace.learners.trees.nodes import TOLERANCE
from versionspace.learners.trees.splits.dispatch import Splitters
from versionspace.learners.trees.splits.splitter import NodeBatch, Scores

_CELLS = 1 << 19
"""The rows times the pairs of attributes that one tree may spend on this."""

_LEADING_BITS = 2
"""Among more tests than these bits name, the best alone is no better a start than any other."""


class Lookahead:
    def __init__(self, splitters: Splitters) -> None:
        self._splitters, candidates = splitters, splitters.candidates
        self._cells: float = 0 if candidates.is_biased or candidates.unlisted else _CELLS
        self._least_size = splitters.labelled.total / 16

    def better_tests(self, batch: NodeBatch, scores: Scores, merits: Reals) -> dict[int, int]:
        """For some nodes, the first attribute of a pair of tests that saves bits."""
        splitters, width, found = self._splitters, self._splitters.width, {}
        # The labels must hold the bits to name and fit a test, and one below each branch.
        is_stuck = (merits.max(axis=1) <= 0) & (batch.impurity > 3 * (math.log2(width) + 2))
        for at in (is_stuck & (batch.sizes >= self._least_size)).nonzero()[0].tolist():
            may_lead = (scores.impurity[at] < np.inf) & (scores.bits[at] <= _LEADING_BITS)
            if not 0 < (cells := batch.sizes[at] * may_lead.sum() * width) <= self._cells:
                continue
            self._cells -= cells
            leaders, children = [], []
            for attribute in may_lead.nonzero()[0].tolist():
                test = attribute, int(scores.choice[at, attribute])
                for rows in splitters.divided(batch.nodes[at].rows, *test).values():
                    leaders.append(attribute)
                    children.append(splitters.draft(rows, {}))
            below = NodeBatch(splitters.labelled, children)
            seconds = _savings(below, splitters.score(below)).max(axis=1, initial=0)
            savings = _savings(batch, scores)[at] + np.bincount(leaders, seconds, width)
            if savings.max() > 0:
                found[at] = int((savings >= savings.max() - TOLERANCE).argmax())
        return found


def _savings(batch: NodeBatch, scores: Scores) -> Reals:
    """The bits that each test saves. Pairs are so many that no price is discounted."""
    savings: Reals = batch.impurity[:, None] - scores.impurity - prices(scores) / TREE_WEIGHT
    return savings
