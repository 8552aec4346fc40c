"""C4.5's pruning, by a pessimistic estimate of each node's errors."""

from statistics import NormalDist

import numpy as np

from versionspace.learners.trees.frontier import Counts, Reals
from versionspace.learners.trees.growth import LEAF, Level

_CONFIDENCE = 0.25
_MARGIN = 0.1


def prune(levels: list[Level]) -> None:
    """Make a leaf of each node that is not expected to err more than its branches."""
    sizes = np.concatenate([level.sizes for level in levels])
    errors = sizes - np.concatenate([level.counts for level in levels], axis=1).max(axis=0)
    ends = np.cumsum([len(level.sizes) for level in levels])
    estimates = np.split(pessimistic_errors(sizes, errors), ends[:-1])
    for depth in reversed(range(len(levels) - 1)):
        level, as_leaf = levels[depth], estimates[depth]
        as_tree = np.bincount(levels[depth + 1].parent, estimates[depth + 1], len(as_leaf))
        level.attribute[as_leaf <= as_tree + _MARGIN] = LEAF
        estimates[depth] = np.where(level.attribute == LEAF, as_leaf, as_tree)


def pessimistic_errors(sizes: Counts, errors: Counts) -> Reals:
    """The errors at the upper confidence limit of the error rate.

    The limit is exact for no errors, and otherwise Wilson's, with a correction for continuity.
    """
    z = NormalDist().inv_cdf(1 - _CONFIDENCE)
    wrong = errors + 0.5
    spread = z * np.sqrt(wrong * (1 - wrong / sizes) + z * z / 4)
    rate = (wrong + z * z / 2 + spread) / (sizes + z * z)
    return sizes * np.where(errors == 0, 1 - _CONFIDENCE ** (1 / sizes), rate)
