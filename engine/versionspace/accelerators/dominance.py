"""For many rows and many negatives: how many of them each row reaches on every attribute at once.

On each attribute a *relation* says which rows reach which negatives; nothing here knows why. The
negatives are taken a block at a time, and each row ands one bit mask of them for each attribute.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from versionspace.accelerators import pays, portion, thresholds
from versionspace.columns import Flags, Rows

Words: TypeAlias = NDArray[np.uint64]


@dataclass(frozen=True, eq=False)
class Spans:
    """A row reaches the negatives that are `free`, and those from its `low` to its `high` rank."""

    ranks: NDArray[Any]
    free: Flags
    lows: NDArray[Any]
    highs: NDArray[Any]

    def take(self, negatives: Rows, rows: Rows) -> "Spans":
        return Spans(self.ranks[negatives], self.free[negatives], self.lows[rows], self.highs[rows])

    def masks(self, negatives: Rows, rows: Rows) -> Words:
        free = self.free[negatives]
        if not pays(len(rows), thresholds.ROWS_WORTH_SORTED_MASKS):
            ranks, lows, highs = self.ranks[negatives], self.lows[rows], self.highs[rows]
            return _packed((lows[:, None] <= ranks) & (ranks <= highs[:, None]) | free)
        places, starts, stops = self._places
        order = np.argsort(places[negatives])
        # Row i of `below` holds the i lowest of these negatives. `counts[p]` lie before place p.
        below = np.zeros((len(order) + 1, -(-len(order) // 64)), np.uint64)
        below.view(np.uint8)[np.arange(1, len(below)), order >> 3] = 1 << (order & 7)
        np.bitwise_or.accumulate(below, out=below)
        runs = np.diff(places[negatives[order]], prepend=-1, append=len(places))
        counts = np.repeat(np.arange(len(below)), runs)
        masks = below.take(counts.take(stops[rows]), axis=0)
        masks &= (~below).take(counts.take(starts[rows]), axis=0)
        return masks | _packed(free[None]) if free.any() else masks

    @cached_property
    def _places(self) -> tuple[Rows, Rows, Rows]:
        """The negatives' places in the order of ranks, and where the rows' spans start and stop."""
        order = np.argsort(self.ranks)
        ranks = self.ranks[order]
        stops = np.searchsorted(ranks, self.highs, "right")
        return np.argsort(order), np.searchsorted(ranks, self.lows), stops


@dataclass(frozen=True, eq=False)
class Lookup:
    """`reaches[r, n]` answers for the rows of class r and the negatives of class n."""

    reaches: Flags
    negative_classes: Rows
    row_classes: Rows

    def masks(self, negatives: Rows, rows: Rows) -> Words:
        columns, classes = self.negative_classes[negatives], self.row_classes[rows]
        if len(rows) < len(self.reaches):
            return _packed(self.reaches[classes].take(columns, axis=1))
        return _packed(self.reaches.take(columns, axis=1)).take(classes, axis=0)


Relation: TypeAlias = Spans | Lookup


def reach_counts(
    relations: Sequence[Relation], negative_count: int, row_count: int, enough: int
) -> Rows:
    """How many negatives each row reaches in all the relations. A count may stop at `enough`."""
    counts = np.zeros(row_count, np.intp)
    block, batch = portion(thresholds.NEGATIVES_IN_A_MASK), thresholds.MASKED_ROWS_AT_ONCE
    for first in range(0, negative_count, block):
        negatives = np.arange(first, min(first + block, negative_count))
        rows = np.flatnonzero(counts < enough)
        everything = _packed(np.ones((1, len(negatives)), np.bool_))
        for start in range(0, len(rows), batch):
            some = rows[start : start + batch]
            masks = np.tile(everything, (len(some), 1))
            for relation in relations:
                masks &= relation.masks(negatives, some)
            counts[some] += np.bitwise_count(masks).sum(axis=1, dtype=np.intp)
    return counts


def _packed(flags: Flags) -> Words:
    """Each row of flags as bits."""
    rows, length = flags.shape
    words = np.zeros((rows, -(-length // 64)), np.uint64)
    words.view(np.uint8)[:, : -(-length // 8)] = np.packbits(flags, axis=1, bitorder="little")
    return words
