"""Sets of rows as bits, 64 to a word, for the pieces that are still worth trying."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from versionspace.learners.noise.problem import Problem, Weights
from versionspace.tables.columns import Rows
from versionspace.tables.groups import grouped

Words: TypeAlias = NDArray[np.uint64]

_BITS = 64
_FEW_WORDS = 16
_SHORT_WORDS = 48


class Side:
    """The rows of one sign. All rows in a word weigh the same, so a sum is a count of bits."""

    def __init__(self, covered: Words, slots: Rows, weights: NDArray[np.float64]) -> None:
        self.covered = np.ascontiguousarray(covered)
        """For each piece, its rows."""
        self.slots = slots
        """For each bit, a row that it stands for, or -1."""
        self.words = len(weights)
        self.weights = self._weights = weights
        if self.words > _SHORT_WORDS:
            self._starts = np.flatnonzero(np.diff(weights, prepend=-1))
            self._weights = weights[self._starts]
        self.everything: Words = np.packbits(slots >= 0).view(np.uint64)[None]
        self.total = int(self.weigh(self.everything)[0])

    def weigh(self, sets: Words) -> Weights:
        counts = np.bitwise_count(sets)
        if self.words > _SHORT_WORDS:
            # On large matrices BLAS starts threads, which cost more than they save.
            counts = np.add.reduceat(counts, self._starts, axis=1, dtype=np.uint32)
        weights: Weights = counts.dot(self._weights).astype(np.int64)
        return weights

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
        attributes = set(problem.attribute[pieces].tolist())
        groups, count = grouped(map(problem.codes, attributes), len(problem.weights))
        weights = np.bincount(groups, problem.weights, count).astype(np.int64)
        rows = np.empty(count, np.intp)
        rows[groups] = np.arange(len(groups))
        above, below = weights >= (0 if keep_weightless else 1), weights < 0
        ours, our_weights = laid_out(rows[above], weights[above])
        theirs, their_weights = laid_out(rows[below], -weights[below])
        covered = np.empty((len(pieces), (len(ours) + len(theirs)) // 8), np.uint8)
        at = 0
        for flags in problem.covering(pieces, np.concatenate([ours, theirs])):
            covered[at : at + len(flags)] = np.packbits(flags, axis=1)
            at += len(flags)
        words = covered.view(np.uint64)
        self.positive = Side(words[:, : len(our_weights)], ours, our_weights)
        self.negative = Side(words[:, len(our_weights) :], theirs, their_weights)
        self.floor = problem.positive_total - self.positive.total


def laid_out(rows: Rows, weights: Weights) -> tuple[Rows, NDArray[np.float64]]:
    """The row of each bit, or -1 for none, and the weight of each word."""
    layers = _layers(weights)
    lengths = [_words(len(members)) for _, members in layers]
    slots, at = np.full(sum(lengths) * _BITS, -1), 0
    for (_, members), length in zip(layers, lengths, strict=True):
        slots[at : at + len(members)] = rows[members]
        at += length * _BITS
    return slots, np.array([weight for weight, _ in layers], np.float64).repeat(lengths)


def _layers(weights: Weights) -> list[tuple[int, Rows]]:
    """Layers of equal weight that add up to `weights`: one for each bit, or for each weight."""
    bits = [1 << bit for bit in range(int(weights.max(initial=0)).bit_length())]
    by_bit = [(bit, (weights & bit).nonzero()[0]) for bit in bits]
    by_bit.append((0, (weights == 0).nonzero()[0]))
    words = sum(_words(len(members)) for _, members in by_bit)
    if words > max(_FEW_WORDS, 1.5 * _words(len(weights))):
        distinct, counts = np.unique(weights, return_counts=True)
        if ((counts + _BITS - 1) // _BITS).sum() < words:
            members = np.split(np.argsort(weights), np.cumsum(counts)[:-1])
            return list(zip(distinct.tolist(), members, strict=True))
    return by_bit


def _words(rows: int) -> int:
    return -(-rows // _BITS)
