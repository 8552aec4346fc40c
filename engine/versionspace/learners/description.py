"""The bits that describe labels, by which rules and trees are judged.

A rule or a leaf codes the labels of its rows by its own shares of the classes. So one that raises
a risk from 1% to 20% saves bits, although the commonest label stays the same. It is kept if it
saves more bits than describe it: Rissanen's principle of minimum description length.

Throughout, `counts` has the classes on its first axis, and may hold fractional weights.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Reals: TypeAlias = NDArray[np.float64]

RULE_WEIGHT, TREE_WEIGHT = 0.6, 0.7
"""The share of its bits that a rule or a test must save. Many models make the same predictions, so
a plain code overstates the length of any one."""

ERROR_BITS = 0.5
"""What a wrong label costs besides. Entropy hardly tells 45% from 55%, but a prediction does."""

_SHARE_BITS = 1
"""The bits that state the share of one class in a group."""

_MARGIN = 3
"""Each of these bits halves the chance that noise alone gets a model."""

_TINY = 1e-300

_LEAST_SHARE = 1e-6
"""Smoothing alone would let a share dwindle to nothing down a deep tree."""

_ROWS_OF_NOISE = 12
"""The weight of the prior, in rows, for a model that explains nothing."""


def xlogx(x: Any) -> Reals:
    """x log x in bits, which is 0 at 0."""
    terms: Reals = np.log2(np.maximum(x, _TINY))
    terms *= x
    return terms


def entropy_bits(counts: Any) -> Reals:
    """The entropy of the classes times the number of rows."""
    bits: Reals = xlogx(counts.sum(axis=0)) - xlogx(counts).sum(axis=0)
    return bits


def errors(counts: Any) -> Reals:
    """The rows outside the commonest class."""
    wrong: Reals = counts.sum(axis=0) - counts.max(axis=0)
    return wrong


def label_bits(counts: Any) -> Reals:
    """The bits that state a group's shares of the classes, and its labels by those."""
    bits: Reals = entropy_bits(counts) + _SHARE_BITS * np.minimum(counts, 1).sum(axis=0)
    return bits + ERROR_BITS * errors(counts)


def beats_chance(gains: Reals, bits: Reals) -> bool:
    """Whether some part of a model, or else all of it, saves more than its bits in full.

    The discount on bits lets a few parts in by luck. Beside real ones they do little
    harm, but a table with nothing to learn must get no model.
    """
    return bool((gains > bits + _MARGIN).any() or gains.sum() > bits.sum() + _MARGIN)


def smoothed(counts: Any, prior: Any, rows: Any = 1) -> Reals:
    """The shares of the classes, as if there were some more `rows` with the shares `prior`."""
    shares: Reals = (counts + rows * prior) / (counts.sum(axis=0) + rows)
    return shares


def list_gains(counts: Any) -> Reals:
    """For each rule of a list, the bits saved by parting its rows from those that it passes on."""
    reaching = entropy_bits(counts[:, ::-1].cumsum(axis=1)[:, ::-1])
    gains: Reals = reaching[:-1] - reaching[1:] - entropy_bits(counts[:, :-1])
    return gains


def unexplained(counts: Any) -> float:
    """The share of the labels' entropy that is left once the rows are divided into these groups."""
    return float(entropy_bits(counts).sum() / max(entropy_bits(counts.sum(axis=1)), _TINY))


def prior_rows(counts: Any) -> float:
    """How many rows to smooth a model's groups with: 1 if they are pure, and more with noise.

    A search picks the groups whose labels are lopsided, and amid noise partly by chance.
    """
    return 1 + (_ROWS_OF_NOISE - 1) * min(unexplained(counts), 1) ** 2


def probabilities(counts: Any, prior: Any, rows: float, labels: Any) -> Reals:
    """For each group the `smoothed` shares, never 0 or 1, of which its own label's is the largest.

    A group that the prior would give another label is smoothed less. As a last resort, which is
    for a rule that takes no row, its label counts as one more row.
    """
    shares, own = smoothed(counts, prior, rows), np.arange(len(counts))[:, None] == labels
    while (is_overturned := shares.argmax(axis=0) != labels).any() and rows > 1:
        rows = max(rows / 2, 1)
        shares = np.where(is_overturned, smoothed(counts, prior, rows), shares)
    shares = np.where(is_overturned, smoothed(counts + own, prior), shares)
    floored: Reals = (shares + _LEAST_SHARE) / (1 + len(counts) * _LEAST_SHARE)
    return floored
