"""Looking two tests ahead at the nodes where no single test is worth the bits that describe it."""

import math

import numpy as np

from versionspace.learners.trees.frontier import TOLERANCE, Frontier, Reals, Scores, children
from versionspace.learners.trees.tests import Tests
from versionspace.tables.columns import Rows

_CELLS = 1 << 19
"""The rows times the pairs of attributes that one tree may spend on this."""

_BITS_PER_PARAMETER = 1 / math.log(2)
"""Akaike's price of a fitted probability."""


class Foresight:
    """Finds attributes that tell nothing alone and much together, such as two that are equal."""

    def __init__(self, tests: Tests) -> None:
        self._tests = tests
        self._cells = 0 if tests.need_paths else _CELLS

    def __call__(self, frontier: Frontier, scores: Scores, gains: Reals) -> tuple[Rows, Rows]:
        """Some nodes, and for each the first attribute of a pair that saves bits."""
        # The best threshold alone is no better a start than any other.
        may_lead = scores.is_allowed & (scores.rivals <= 1)
        nodes, savings = self._stuck(frontier, scores, gains, may_lead.sum(axis=1))
        place, attribute = may_lead[nodes].nonzero()
        if not len(place):
            return place, attribute
        choice = np.broadcast_to(scores.choice, gains.shape)[nodes[place], attribute]
        below, trial = self._tried(frontier, nodes[place], attribute, choice)
        second = self._tests.score(below)
        best = _savings(below, second, below.gains(second)).max(axis=1, initial=0)
        savings[place, attribute] += np.bincount(trial, best)
        first = (savings >= savings.max(axis=1, keepdims=True) - TOLERANCE).argmax(axis=1)
        is_found = savings.max(axis=1) > 0
        return nodes[is_found], first[is_found]

    def _stuck(
        self, frontier: Frontier, scores: Scores, gains: Reals, leads: Rows
    ) -> tuple[Rows, Reals]:
        """The nodes where no test saves bits but a pair might, as many as can be afforded."""
        width = self._tests.width
        costs = frontier.sizes * leads * width
        at_stake = frontier.disorder(frontier.counts, frontier.sizes)
        may_gain = (leads > 0) & (costs <= self._cells) & (at_stake > 3 * (math.log2(width) + 2))
        if not may_gain.any():
            return np.zeros(0, np.intp), gains[:0]
        savings = _savings(frontier, scores, gains)
        nodes = (may_gain & (savings.max(axis=1) <= 0)).nonzero()[0]
        nodes = nodes[costs[nodes].cumsum() <= self._cells]
        self._cells -= int(costs[nodes].sum())
        return nodes, savings[nodes]

    def _tried(
        self, frontier: Frontier, nodes: Rows, attribute: Rows, choice: Rows
    ) -> tuple[Frontier, Rows]:
        """The children that each trial of a test at a node would make, and the trial of each."""
        members = {node: (frontier.node == node).nonzero()[0] for node in set(nodes.tolist())}
        at = np.concatenate([members[node] for node in nodes.tolist()])
        trial = np.arange(len(nodes)).repeat(frontier.sizes[nodes])
        rows, classes = frontier.rows.take(at), frontier.classes.take(at)
        slots = self._tests.slots(rows, trial, attribute, choice)
        child, counts, parent, _ = children(trial, slots, classes, len(frontier.counts))
        return Frontier(rows, child, classes, counts, counts.sum(0), frontier.xlogx, []), parent


def _savings(frontier: Frontier, scores: Scores, gains: Reals) -> Reals:
    """The bits that each test saves on the labels, less those that name it and fit its branches."""
    branches = np.exp2(frontier.information(scores))
    parameters = (branches - 1) * (np.count_nonzero(frontier.counts, axis=0)[:, None] - 1)
    names = np.maximum(scores.is_allowed.sum(axis=1, keepdims=True) * scores.rivals, 1)
    saved = frontier.sizes[:, None] * gains - np.log2(names) - parameters * _BITS_PER_PARAMETER
    return np.where(scores.is_allowed, saved, -np.inf)
