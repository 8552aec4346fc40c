"""Sets of weighted rows as bits, 64 to a word, so that a conjunction is an AND.

All the bits of one word weigh the same, which makes the weight of a set a count of bits. A row of
any other weight is *layered*: it has bits in several words, whose weights add up to its own.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from versionspace import limits
from versionspace.budgets import WORDS_PER_STEP
from versionspace.columns import Flags, Rows
from versionspace.groups import distinct_rows
from versionspace.learners.noise.solver.incumbents import Incumbents, WholeWeights
from versionspace.row_sets import flags_of

RowWords: TypeAlias = NDArray[np.uint64]
"""Sets of rows, a line for each."""

NO_CANDIDATE = -1

_BITS = 64
_THREADED_FROM = 400_000


class TooLarge(Exception):
    """Unwinds a search whose sets would pass `limits.SEARCH_BITS`."""


class Side:
    """The rows of one sign, as bits. `table` has the set of each candidate, at its slot."""

    def __init__(self, rows: Rows, weights: WholeWeights) -> None:
        layers = {
            weight: np.append(members, np.full(-len(members) % _BITS, -1))
            for weight, members in _layers(rows, weights).items()
        }
        self.rows: Rows = np.concatenate(list(layers.values()))
        """For each bit, its row, or -1 where a layer ends inside a word."""
        exact = np.float32 if weights.sum() < 1 << 24 else np.float64
        self.weights = np.array([*layers], exact).repeat([len(x) // _BITS for x in layers.values()])
        """For each word, the weight of one of its bits."""
        self.words = len(self.weights)
        self.everything: RowWords = np.packbits(self.rows >= 0).view(np.uint64)[None]
        self.table = self.everything

    def weigh(self, sets: RowWords) -> WholeWeights:
        """The weight of each set."""
        # On a large matrix `dot` would start threads, which cost more than they save.
        product = np.vecdot if sets.size > _THREADED_FROM else np.dot
        totals: WholeWeights = product(np.bitwise_count(sets), self.weights).astype(np.int64)
        return totals

    def narrowed(self, sets: RowWords, which: Rows, slots: Rows) -> RowWords:
        """Some of the sets, each cut down to the rows of a candidate."""
        narrowed = self.table.take(slots, axis=0)
        narrowed &= sets.take(which, axis=0) if len(sets) > 1 else sets
        return narrowed

    def running_weights(self, sets: RowWords, which: Rows, slots: Rows, rank: Rows) -> WholeWeights:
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
        weights: WholeWeights = self.weigh(running)[place]
        return weights


class Bitsets:
    """The positive and the negative rows that each of some `candidates` covers.

    Here the candidates are numbered from 0. The sets of one are made when it is first asked for,
    since a search visits few of a column's cuts.

    Rows that the candidates cannot tell apart become one. Their opposite weights cancel, and what
    cancels is on neither side: it is lost under every body. Where runners-up are wanted, rows of
    weight 0 still tell bodies apart, and count among the positives.
    """

    def __init__(self, incumbents: Incumbents, candidates: Rows) -> None:
        self._bodies, self._budget = bodies, budget = incumbents.bodies, incumbents.budget
        self.candidates, layouts = candidates, bodies.candidates.layouts
        self.attribute: Rows = np.array(bodies.attribute)[candidates]
        used, columns = np.unique(self.attribute).tolist(), bodies.candidates.examples.columns
        budget.spend(bodies.count * (4 * len(used) + 64) // WORDS_PER_STEP)
        keys: list[Any] = [layouts[at].codes if at in layouts else columns[at].keys for at in used]
        rows, groups = distinct_rows(keys, bodies.count)
        weights = np.bincount(groups, incumbents.weights).astype(np.int64)
        above, below = weights >= (incumbents.top == 1), weights < 0
        self.positive = Side(rows[above], weights[above])
        self.negative = Side(rows[below], -weights[below])
        self._rows = np.concatenate([self.positive.rows, self.negative.rows])
        self._codes = {at: codes.take(self._rows) for at, codes in zip(used, keys, strict=True)}
        # Memory is taken only as the lines of a table are written.
        room = min(len(candidates), limits.SEARCH_BITS // max(len(self._rows), 1))
        for side in self.positive, self.negative:
            side.table = np.empty((1 + room, side.words), np.uint64)
            side.table[0] = side.everything
        self._slots, self._used = np.append(np.full(len(candidates), -1), 0), 1

    def slots(self, candidates: Rows) -> Rows:
        """Where the sets of these candidates, or of `NO_CANDIDATE`, are in the sides' tables."""
        if self._used < len(self._slots):
            new = np.unique(candidates[self._slots.take(candidates) < 0])
            if self._used + len(new) > len(self.positive.table):
                raise TooLarge
            self._budget.spend(len(new) * (4 + len(self._rows) // (2 * WORDS_PER_STEP)))
            for own, candidate in zip(new.tolist(), self.candidates[new].tolist(), strict=True):
                words = np.packbits(self._covers(candidate)).view(np.uint64)
                self.positive.table[self._used] = words[: self.positive.words]
                self.negative.table[self._used] = words[self.positive.words :]
                self._slots[own], self._used = self._used, self._used + 1
        return self._slots.take(candidates)

    def _covers(self, candidate: int) -> Flags:
        bodies = self._bodies
        if candidate in bodies.made:
            return flags_of([bodies.covered((candidate,))], bodies.count).take(self._rows)
        layout, own = bodies.listed.locate(candidate)
        return layout.covers(own, self._codes[bodies.attribute[candidate]])


def _layers(rows: Rows, weights: WholeWeights) -> dict[int, Rows]:
    """By weight, the rows of each layer. There is one for each binary digit of unequal weights."""
    most = int(weights.max(initial=0))
    if weights.min(initial=most) == most:
        return {most: rows}
    digits = (1 << digit for digit in range(most.bit_length()))
    return {0: rows[weights == 0]} | {digit: rows[weights & digit > 0] for digit in digits}
