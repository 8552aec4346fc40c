"""The candidates of an attribute that Prolog lists one by one. Each value has a bin."""

from collections.abc import Sequence
from copy import copy
from functools import cached_property
from typing import Any

import numpy as np

from versionspace.columns import Coded, Rows
from versionspace.learners.search.layout import HOLE_START, START, Layout, Shape
from versionspace.terms import Constraint


class Listing(Layout):
    """From the `answer` of `listings/3` in candidates.pl for the values with the codes `sent`."""

    def __init__(self, column: Coded, sent: Rows, answer: Sequence[Any]) -> None:
        self.pieces, rows, positions, self._links = answer
        self.values = [column.values[code] for code in sent.tolist()]
        self.bins = len(column.values) + 1
        self._positions = np.asarray(positions, np.intp)
        self._attach(column, sent)
        given = np.asarray(rows, np.intp).reshape(-1, 5)
        self._has_no_hole = given[:, 2] == 1
        self.table = np.zeros((len(given), 6), np.intp, "F")
        self.table[:, :START] = given[:, :2]
        listed, has_no_hole = given[:, 3:] + self.bins, self._has_no_hole[:, None]
        self.table[:, START:HOLE_START] = np.where(has_no_hole, listed, (1, self.bins))
        self.table[:, HOLE_START:] = np.where(has_no_hole, 0, listed)
        self.is_flat = False
        """Whether the candidates are known to be just the values."""

    @classmethod
    def flat(cls, column: Coded, sent: Rows) -> "Listing":
        """The listing for an open kind with the trait `flat`, which leaves nothing to ask."""
        positions = np.arange(len(sent))
        rows = np.add.outer(positions, (0, 0, 0, 0, 1))
        rows[:, :3] = 0, -1, 1
        listing = cls(column, sent, ((), rows, positions, ()))
        listing.pieces, listing.is_flat = listing.values, True
        return listing

    def for_column(self, column: Coded, sent: Rows) -> "Listing":
        """The same for another column of the same kind, whose codes `sent` give the same values."""
        other = copy(self)
        other._attach(column, sent)
        return other

    def _attach(self, column: Coded, sent: Rows) -> None:
        self.codes = np.add(column.codes, 1, dtype=np.int32)
        self.order = sent.take(self._positions) + 1

    def below(self, candidate: int) -> Rows:
        """The candidates of the same axis that are strictly tighter."""
        found, layer = set[int](), set() if self.is_flat else {candidate}
        while layer:
            layer = {child for item in layer for child in self._children.get(item, ())} - found
            found |= layer
        return np.array(sorted(found), np.intp)

    def asked(self, candidates: Sequence[int]) -> list[Constraint]:
        """The candidates as `conjunctions/3` takes them."""
        return [self.pieces[candidate] for candidate in candidates]

    @cached_property
    def shape(self) -> Shape:
        if self._links or not len(self.table):
            return "other"
        if self.is_flat or (self._has_no_hole.all() and self._leaves_partition_the_values()):
            return "tree"
        is_two_chains = self.axis.max() == 1 and not self._has_no_hole.any()
        return "thresholds" if is_two_chains and (self.opposite >= 0).any() else "other"

    def _leaves_partition_the_values(self) -> bool:
        is_leaf = np.ones(len(self.table) + 1, np.bool_)
        is_leaf[self.parent] = False
        owners = np.bincount(self.order[np.repeat(is_leaf[:-1], _lengths(self.stretch))])
        is_partition = owners.sum() == np.count_nonzero(owners) == len(self.values)
        return bool(is_partition and not self.axis.any())

    @cached_property
    def opposite(self) -> Rows:
        """For each candidate of two chains, one that covers just the other values, or -1.

        There are such only where the chains exclude the values in opposite orders.
        """
        opposite = np.full(len(self.table), -1, np.intp)
        low, high = np.flatnonzero(self.axis == 0), np.flatnonzero(self.axis == 1)
        if not len(low) or not len(high) or self._has_no_hole.any():
            return opposite
        rising, falling = (
            self.order[slice(*self.hole[chain[-1]] - self.bins)] for chain in (low, high)
        )
        both = np.concatenate([rising, falling[~np.isin(falling, rising)][::-1]])
        if len(both) == len(self.values) and np.array_equal(both[::-1][: len(falling)], falling):
            excluded = _lengths(self.hole)
            _, ours, theirs = np.intersect1d(
                excluded[low], len(both) - excluded[high], return_indices=True
            )
            opposite[low[ours]], opposite[high[theirs]] = high[theirs], low[ours]
        return opposite

    @cached_property
    def _children(self) -> dict[int, list[int]]:
        children: dict[int, list[int]] = {}
        further = zip(self._links[::2], self._links[1::2], strict=True)
        for child, parent in (*enumerate(self.parent.tolist()), *further):
            children.setdefault(parent, []).append(child)
        return children


def _lengths(stretches: Rows) -> Rows:
    return stretches[:, 1] - stretches[:, 0]
