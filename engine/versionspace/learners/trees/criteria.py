"""How a node chooses among the best tests of its attributes."""

import math
from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from versionspace.learners.description import TREE_WEIGHT, Reals
from versionspace.learners.trees.splits.batch import NodeBatch
from versionspace.learners.trees.splits.splitter import Scores

Criterion: TypeAlias = Callable[[NodeBatch, Scores], Reals]
"""By node and attribute, the merits to choose by, in bits for each row. -inf rules a test out."""

_BRANCH_BITS = 3
"""What it takes to say of one more branch whether it is a leaf."""

_GROWN_SHARE = 0.7
"""A test that saves this share of its price is made, since the tests below may repay the rest."""


def information_gain(batch: NodeBatch, scores: Scores) -> Reals:
    """ID3's. A gain of zero will do, since the tests below may need this one."""
    saved = batch.impurity[:, None] - scores.impurity
    return np.where(saved > -np.inf, np.maximum(saved, 0) / batch.sizes[:, None], -np.inf)


def gain_without_names(batch: NodeBatch, scores: Scores) -> Reals:
    """As ID3's, but a test with a branch for nearly every row, as on names, is the last resort."""
    is_name = (3 * scores.branches > 2 * batch.sizes[:, None]) & (scores.branches > 3)
    merits: Reals = information_gain(batch, scores) - is_name * len(batch.counts)
    return merits


def net_gain(batch: NodeBatch, scores: Scores) -> Reals:
    """The bits that a test saves on the labels, less its price."""
    saved, price = batch.impurity[:, None] - scores.impurity, prices(scores)
    return np.where(saved > _GROWN_SHARE * price, (saved - price) / batch.sizes[:, None], -np.inf)


def prices(scores: Scores) -> Reals:
    """The bits that describe each test: its attribute, its choice and its further branches."""
    naming = math.log2(scores.bits.shape[1]) + scores.bits
    bits: Reals = TREE_WEIGHT * (naming + _BRANCH_BITS * (scores.branches - 1))
    return bits
