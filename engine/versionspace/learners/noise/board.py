"""Sets of rows as bits, 64 to a word, for the pieces that are still worth trying."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from versionspace.learners.noise.groups import grouped
from versionspace.learners.noise.problem import Problem, Weights
from versionspace.tables.columns import Rows

Words: TypeAlias = NDArray[np.uint64]

_BITS = 64


class Side:
    """The rows of one sign. All rows in a word weigh the same, so a sum is a count of bits."""

    def __init__(self, problem: Problem, pieces: Rows, rows: Rows, weights: Weights) -> None:
        layers = _layers(weights)
        lengths = [_words(len(members)) for _, members in layers]
        self._weights = np.repeat([float(weight) for weight, _ in layers], lengths)
        slots, at = np.full(sum(lengths) * _BITS, -1), 0
        for (_, members), length in zip(layers, lengths, strict=True):
            slots[at : at + len(members)] = rows[members]
            at += length * _BITS
        self.everything: Words = np.packbits(slots >= 0).view(np.uint64)[None]
        self.covered: Words = np.empty((len(pieces), sum(lengths)), np.uint64)
        """For each piece, its rows."""
        at = 0
        for flags in problem.covering(pieces, slots):
            self.covered[at : at + len(flags)] = np.packbits(flags, axis=1).view(np.uint64)
            at += len(flags)

    def weigh(self, sets: Words) -> Weights:
        return np.bitwise_count(sets).dot(self._weights).astype(np.int64)

    def narrowed(self, sets: Words, which: Rows, pieces: Rows) -> Words:
        """Some of the sets, each cut down to the rows of a piece."""
        narrowed = sets.take(which, axis=0)
        narrowed &= self.covered.take(pieces, axis=0)
        return narrowed


class Board:
    """Rows that the pieces cannot tell apart are merged, and their opposite weights cancel.

    What cancels is wrong under every hypothesis, and is the `floor` of all costs.
    """

    def __init__(self, problem: Problem, pieces: Rows, *, keep_weightless: bool) -> None:
        self.pieces = pieces
        attributes = np.unique(problem.attribute[pieces]).tolist()
        groups, count = grouped(map(problem.codes, attributes), len(problem.weights))
        weights = np.bincount(groups, problem.weights, count).astype(np.int64)
        rows = np.empty(count, np.intp)
        rows[groups] = np.arange(len(groups))
        above, below = weights >= (0 if keep_weightless else 1), weights < 0
        self.floor = problem.positive_total - int(weights[above].sum())
        self.positive = Side(problem, pieces, rows[above], weights[above])
        self.negative = Side(problem, pieces, rows[below], -weights[below])
        self.words = self.positive.covered.shape[1] + self.negative.covered.shape[1]


def _layers(weights: Weights) -> list[tuple[int, Rows]]:
    """Layers of equal weight that add up to `weights`: one for each weight, or for each bit."""
    largest = int(weights.max(initial=0))
    bits = [1 << bit for bit in range(largest.bit_length())]
    by_bit = [(bit, np.flatnonzero(weights & bit)) for bit in bits]
    by_bit.append((0, np.flatnonzero(weights == 0)))
    words = sum(_words(len(members)) for _, members in by_bit)
    if largest > 2:
        distinct, counts = np.unique(weights, return_counts=True)
        if ((counts + _BITS - 1) // _BITS).sum() < words:
            members = np.split(np.argsort(weights), np.cumsum(counts)[:-1])
            return list(zip(distinct.tolist(), members, strict=True))
    return by_bit


def _words(rows: int) -> int:
    return -(-rows // _BITS)
