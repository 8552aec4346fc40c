"""Sets of weighted rows as bits, 64 to a word, so that a conjunction is an AND.

All the bits of one word weigh the same, which makes the weight of a set a count of bits. A row of
any other weight is *layered*: it has bits in several words, whose weights add up to its own.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from versionspace import limits
from versionspace.accelerators import portion, thresholds
from versionspace.budgets import WORDS_PER_STEP, Budget
from versionspace.columns import Rows
from versionspace.groups import grouped
from versionspace.learners.noise.solver.problem import Conjunction, Problem, Weights

Words: TypeAlias = NDArray[np.uint64]
"""Sets of rows, a line for each."""

ANY = -1
"""In place of a candidate: no constraint."""

_BITS = 64
_THREADED_FROM = 400_000


class TooLarge(Exception):
    """Unwinds a search whose sets would pass `limits.SEARCH_BITS`."""


class Side:
    """The rows of one sign, as bits. `table` has the set of each candidate, at its slot."""

    def __init__(self, rows: Rows, weights: Weights) -> None:
        layers = _layers(rows, weights)
        exact = np.float32 if weights.sum() < 1 << 24 else np.float64
        self.weights = np.concatenate([each for _, each in layers], dtype=exact)
        """For each word, the weight of one of its bits."""
        self.words = len(self.weights)
        self.rows: Rows = np.full(self.words * _BITS, -1)
        """For each bit, its row, or -1 where a layer ends inside a word."""
        at = 0
        for members, word_weights in layers:
            self.rows[at : at + len(members)] = members
            at += len(word_weights) * _BITS
        self.everything: Words = np.packbits(self.rows >= 0).view(np.uint64)[None]
        self.table = self.everything

    def weigh(self, sets: Words) -> Weights:
        """The weight of each set."""
        # On a large matrix `dot` would start threads, which cost more than they save.
        product = np.vecdot if sets.size > _THREADED_FROM else np.dot
        totals: Weights = product(np.bitwise_count(sets), self.weights).astype(np.int64)
        return totals

    def narrowed(self, sets: Words, which: Rows, slots: Rows) -> Words:
        """Some of the sets, each cut down to the rows of a candidate."""
        narrowed = self.table.take(slots, axis=0)
        narrowed &= sets.take(which, axis=0) if len(sets) > 1 else sets
        return narrowed

    def running_weights(self, sets: Words, which: Rows, slots: Rows, rank: Rows) -> Weights:
        """The weights of `narrowed`, but cut down by all the candidates of a set up to each rank.

        The sets are laid out rank by rank, with those that have the most candidates first, so that
        each rank takes one AND with the start of the rank before.
        """
        by_count = (-np.bincount(which)).argsort(kind="stable")
        widths = np.bincount(rank)
        starts = widths.cumsum() - widths
        place = starts[rank] + by_count.argsort()[which]
        placed = np.empty_like(slots)
        placed[place] = slots
        running, before = self.table.take(placed, axis=0), sets.take(by_count[: widths[0]], axis=0)
        for start, width in zip(starts.tolist(), widths.tolist(), strict=True):
            layer = running[start : start + width]
            layer &= before[:width]
            before = layer
        weights: Weights = self.weigh(running)[place]
        return weights


class Bitsets:
    """The positive and the negative rows that each of some candidates covers.

    Here the candidates are numbered from 0, and `candidates` has their numbers in the problem. The
    sets of one are made when it is first asked for, since a search visits few of a column's cuts.

    Rows that the candidates cannot tell apart become one. Their opposite weights
    cancel, and what cancels is on neither side: it is lost under every conjunction. With
    `keep_weightless`, rows of weight 0 count among the positives.
    """

    def __init__(
        self,
        problem: Problem,
        candidates: Rows,
        budget: Budget,
        *,
        keep_weightless: bool,
    ) -> None:
        self.candidates = candidates
        self._problem, self._budget = problem, budget
        is_used = np.bincount(problem.attribute[candidates]) > 0
        self._line = (is_used.cumsum() - 1)[problem.attribute[candidates]]
        columns = [problem.bins(attribute) for attribute in is_used.nonzero()[0].tolist()]
        rows, weights = np.arange(len(problem.weights)), problem.weights
        budget.spend(len(rows) * (4 * len(columns) + 64) // WORDS_PER_STEP)
        groups, count = grouped(columns, len(rows))
        weights = np.bincount(groups, weights, count).astype(np.int64)
        members, rows = rows, np.empty(count, np.intp)
        rows[groups] = members
        above, below = weights >= (0 if keep_weightless else 1), weights < 0
        self.positive = Side(rows[above], weights[above])
        self.negative = Side(rows[below], -weights[below])
        self.sides = self.positive, self.negative
        rows = np.concatenate([self.positive.rows, self.negative.rows])
        dtype = np.min_scalar_type(max(count for _, count in columns))
        self._bins = np.array([bins.astype(dtype).take(rows) for bins, _ in columns])
        self._slots = np.full(len(candidates) + 1, -1)
        self._slots[ANY], self._used = 0, 1
        if len(candidates) * len(rows) <= portion(thresholds.BITS_AT_ONCE):
            self._make(np.arange(len(candidates)))

    def slots(self, candidates: Rows) -> Rows:
        """Where the sets of these candidates, or of `ANY`, are in the tables of the sides."""
        if self._used < len(self._slots):
            is_new = self._slots.take(candidates) < 0
            if is_new.any():
                self._make(np.unique(candidates[is_new]))
        return self._slots.take(candidates)

    def conjunction(self, path: Rows) -> Conjunction:
        """Some candidates, among which may be `ANY`, in the problem's numbers."""
        return self._problem.conjunction(self.candidates[path[path != ANY]].tolist())

    def _make(self, new: Rows) -> None:
        bits = self._bins.shape[1]
        self._reserve(self._used + len(new), limits.SEARCH_BITS // max(bits, 1))
        self._budget.spend(len(new) * bits // (2 * WORDS_PER_STEP))
        step = 1 + portion(thresholds.BITS_AT_ONCE) // (bits + 1)
        for at in range(0, len(new), step):
            some = new[at : at + step]
            pairs = zip(self.candidates[some].tolist(), self._line[some].tolist(), strict=True)
            flags = [self._problem.covers(candidate, self._bins[line]) for candidate, line in pairs]
            words = np.packbits(flags, axis=1).view(np.uint64)
            slots = slice(self._used, self._used + len(some))
            self.positive.table[slots] = words[:, : self.positive.words]
            self.negative.table[slots] = words[:, self.positive.words :]
            self._slots[some] = np.arange(slots.start, slots.stop)
            self._used = slots.stop

    def _reserve(self, needed: int, most: int) -> None:
        if needed > most:
            raise TooLarge
        if needed > len(self.positive.table):
            room = min(2 * needed, most, len(self._slots))
            for side in self.sides:
                table = np.empty((room, side.words), np.uint64)
                table[: self._used] = side.table[: self._used]
                side.table = table


def _layers(rows: Rows, weights: Weights) -> list[tuple[Rows, NDArray[np.float64]]]:
    """Layers of rows, with a weight for each of their words, that add up to `weights`.

    There is one for each binary digit of the weights.
    """
    most = int(weights.max(initial=0))
    if weights.min(initial=most) == most:
        return [_layer(rows, most)]
    layers = [_layer(rows[weights == 0], 0)]
    digits = (1 << digit for digit in range(int(weights.max()).bit_length()))
    return layers + [_layer(rows[(weights & digit).nonzero()[0]], digit) for digit in digits]


def _layer(rows: Rows, weight: int) -> tuple[Rows, NDArray[np.float64]]:
    return rows, np.full(-(-len(rows) // _BITS), float(weight))
