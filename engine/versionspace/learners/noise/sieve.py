"""The search for a rare concept: one that most positives, being noise, do not follow.

Then only the positives kept can bound a conjunction, and all that keep enough must be seen. They
are listed by length, as in the mining of frequent sets. Each looks only at the rows of its first
piece, and a sample of the negatives is enough to show that it is not the best.
"""

from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

import numpy as np

from versionspace.learners.meter import WORDS_PER_STEP, Meter
from versionspace.learners.noise.board import Board, Side, Words, laid_out
from versionspace.learners.noise.leaders import Leaders
from versionspace.learners.noise.problem import Choice, Problem, Weights
from versionspace.tables.columns import Rows

_BLOCK_WORDS = 1 << 18
_BLOCK_STEPS = 40
_KEPT_WORDS = 100
"""To keep a conjunction for the next round takes about as long as this many words."""
_PATHS_PER_CLIMB = 20_000
_MOST_BYTES = 1 << 28


class _Flat:
    """Some rows of a side, as a byte for each piece and row."""

    def __init__(self, problem: Problem, pieces: Rows, side: Side, chosen: Words) -> None:
        bits = np.unpackbits(chosen.view(np.uint8)).nonzero()[0]
        self.flags = np.concatenate(list(problem.covering(pieces, side.slots[bits])))
        self.weights: Weights = side.weights.astype(np.int64)[bits // 64]


class _Part:
    """The rows of one piece, for the pieces from `start` on. Words run along the first axis."""

    def __init__(self, flat: _Flat, piece: int, start: int) -> None:
        rows = flat.flags[piece].nonzero()[0]
        slots, weights = laid_out(rows, flat.weights[rows])
        words = np.packbits(flat.flags[start:].take(slots, axis=1), axis=1).view(np.uint64)
        self.everything: Words = np.packbits(slots >= 0).view(np.uint64)[:, None]
        self.covered: Words = np.ascontiguousarray(words.T)
        self.words = len(weights)
        self._start = start
        ends = [*(np.flatnonzero(weights[1:] != weights[:-1]) + 1).tolist(), self.words]
        self._layers = [
            (slice(at, end), np.int64(weights[at]), np.min_scalar_type(64 * (end - at)))
            for at, end in zip([0, *ends], ends, strict=False)
            if at < end
        ]

    def sets(self, paths: Rows) -> Words:
        sets = self.everything.repeat(len(paths), axis=1)
        for pieces in paths.T[1:]:
            sets &= self.covered.take(pieces - self._start, axis=1)
        return sets

    def crossed(self, sets: Words, start: int) -> Words:
        """For each piece from `start` on and each set, the rows of both."""
        with np.errstate():
            # NumPy would copy short lines into its buffer, which takes thrice as long.
            np.setbufsize(16)
            return self.covered[:, start - self._start :, None] & sets[:, None, :]

    def weigh(self, sets: Words) -> Weights:
        counts, total = np.bitwise_count(sets), np.zeros(sets.shape[1:], np.int64)
        for words, weight, dtype in self._layers:
            total += weight * np.add.reduce(counts[words], dtype=dtype)
        return total


class _Family(NamedTuple):
    """Conjunctions of one length and one first piece, and the positive weight that each loses.

    Each is one of `stems` and a last piece. A better leader ends most before they are spelt out.
    """

    stems: Rows
    stem: Rows
    last: Rows
    lost: Weights

    @property
    def length(self) -> int:
        return int(self.stems.shape[1]) + 1

    def paths(self, members: Rows) -> Rows:
        return np.column_stack([self.stems.take(self.stem[members], axis=0), self.last[members]])


class Sieve:
    """For a single best hypothesis, of candidates that are each a condition and combine freely."""

    def __init__(self, problem: Problem, board: Board, leaders: Leaders, meter: Meter) -> None:
        self._board, self._leaders, self._meter = board, leaders, meter
        self._total = problem.positive_total
        axis = problem.axis[board.pieces]
        self._next: Rows = axis.searchsorted(axis, "right")
        """For each piece, the first that may follow it."""
        self._flat = (
            _Flat(problem, board.pieces, board.positive, board.positive.everything[0]),
            _Flat(problem, board.pieces, board.negative, _sample(board)),
        )
        self._parts: dict[int, tuple[_Part, _Part]] = {}
        self._bytes = 0
        kept = board.positive.weigh(board.positive.covered & board.positive.everything)
        root = np.zeros((1, 0), np.intp), np.zeros(1, np.intp)
        firsts = np.arange(len(kept))[::-1, None]
        self._open = [_Family(*root, first, self._total - kept[first]) for first in firsts]

    def run(self, climb: Callable[[Choice], object]) -> None:
        """A good leader spares most of the work, so `climb` from the best path of every so many.

        The small families come first, and may find one for the large. It gives up, and leaves
        `bounds`, when it would hold too much.
        """
        while self._open:
            longer: list[_Family] = []
            climbed = since = 0
            for family in filter(None, map(self._extended, self._open)):
                longer.append(family)
                self._bytes += sum(field.nbytes for field in family)
                if self._bytes > _MOST_BYTES:
                    return
                since += len(family.lost)
                if since > _PATHS_PER_CLIMB:
                    best = min(longer[climbed:], key=lambda family: family.lost.min())
                    climb(self._choice(best.paths(best.lost.argmin(0, keepdims=True))[0]))
                    climbed, since = len(longer), 0
            self._open = longer

    def bounds(self) -> list[int]:
        """The least that the conjunctions not yet seen could cost, in groups."""
        least = ((int(family.lost.min()), family.length) for family in self._open)
        return [lost for lost, size in least if self._leaders.admits(lost, size)]

    def _extended(self, family: _Family) -> _Family | None:
        """Offers the family. Returns its members with one more piece, if any keep enough."""
        alive = self._leaders.admits(family.lost, family.length).nonzero()[0]
        if not len(alive):
            return None
        alive = alive[family.last[alive].argsort(kind="stable")]
        paths, lost = family.paths(alive), family.lost[alive]
        positive, negative = self._parts_of(int(paths[0, 0]))
        found = []
        for at, start in self._blocks(paths[:, -1], positive.words):
            block = paths[at]
            self._offer(block, lost[at], negative.weigh(negative.sets(block)))
            kept = positive.weigh(positive.crossed(positive.sets(block), start))
            is_enough = kept >= self._total - self._leaders.ceiling(family.length + 1)
            is_enough &= np.arange(start, len(self._next))[:, None] >= self._next[block[:, -1]]
            piece, stem = np.divmod(np.flatnonzero(is_enough).astype(np.int32), len(block))
            if len(stem):
                found.append((stem + at.start, piece + start, self._total - kept[is_enough]))
            work = kept.size * (positive.words + 4) // 2 + len(stem) * _KEPT_WORDS
            self._meter.spend(_BLOCK_STEPS + work // WORDS_PER_STEP)
        return _Family(paths, *map(np.concatenate, zip(*found, strict=True))) if found else None

    def _blocks(self, lasts: Rows, words: int) -> Iterator[tuple[slice, int]]:
        """As many paths at a time as fit the cache, and the first piece that may follow any."""
        at = 0
        while at < len(lasts):
            start = int(self._next[lasts[at]])
            count = 1 + _BLOCK_WORDS // ((len(self._next) - start + 2) * (words + 1))
            yield slice(at, at + count), start
            at += count

    def _parts_of(self, piece: int) -> tuple[_Part, _Part]:
        if piece not in self._parts:
            positive, negative = (_Part(flat, piece, self._next[piece]) for flat in self._flat)
            self._parts[piece] = positive, negative
            self._bytes += positive.covered.nbytes + negative.covered.nbytes
            self._meter.spend(_BLOCK_STEPS + 128 * positive.covered.size // WORDS_PER_STEP)
        return self._parts[piece]

    def _offer(self, paths: Rows, lost: Weights, sampled: Weights) -> None:
        """Counts all the negatives of the paths that the sample has not ruled out."""
        side = self._board.negative
        left = self._leaders.admits(lost + sampled, paths.shape[1]).nonzero()[0]
        step = 1 + _BLOCK_WORDS // (side.words * paths.shape[1] + 1)
        for at in range(0, len(left), step):
            some = left[at : at + step]
            words = side.covered.take(paths[some].T, axis=0)
            self._meter.spend(words.size // WORDS_PER_STEP)
            costs = lost[some] + side.weigh(np.bitwise_and.reduce(words) & side.everything)
            for best in self._leaders.admits(costs, paths.shape[1]).nonzero()[0].tolist():
                self._leaders.offer(int(costs[best]), self._choice(paths[some[best]]))

    def _choice(self, path: Rows) -> Choice:
        return tuple(self._board.pieces[path].tolist())


def _sample(board: Board) -> Words:
    """Negatives that weigh about as much as the positives, or up to twice that.

    A row is drawn by a hash of the pieces that cover it, so that its place decides nothing.
    """
    side, random = board.negative, Random(0)
    chosen: Words = side.everything[0].copy()
    for _ in range((side.total // (board.positive.total + 1)).bit_length() - 1):
        some = [random.random() < 0.5 for _ in board.pieces]
        chosen &= ~np.bitwise_xor.reduce(side.covered[some])
    return chosen
