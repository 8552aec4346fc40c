"""The menu of an attribute whose candidates Prolog lists. menus.py says what a menu holds."""

from collections.abc import Sequence
from functools import cached_property, reduce
from typing import Any, Literal, TypeAlias

import numpy as np

from versionspace.tables.columns import Coded, Codes, Flags, Rows
from versionspace.terms import Constraint, Value

Shape: TypeAlias = Literal["thresholds", "tree", "other"]
"""How candidates divide the values: at points of an order, into nested disjoint groups, or else."""


class Listing:
    """The candidates that Prolog lists, one by one, for some of a column's values."""

    def __init__(self, column: Coded, sent: Rows, answer: Sequence[Any]) -> None:
        self.pieces, rows, order, self._links = answer
        self.values: Sequence[Value] = [column.values[code] for code in sent.tolist()]
        self.bins = len(column.values) + 1
        self._positions = np.array(order, np.intp)
        self._attach(column, sent)
        self.original: Listing | None = None
        """The menu of which this is a twin."""
        table = np.array(rows, np.intp).reshape(-1, 5)
        self.axis: Rows = table[:, 0]
        self.parent: Rows = table[:, 1]
        self._is_listed = table[:, 2:3] == 1
        given = table[:, 3:] + self.bins
        self.stretch: Rows = np.where(self._is_listed, given, (1, self.bins))
        self.hole: Rows = np.where(self._is_listed, 0, given)

    def twin(self, column: Coded, sent: Rows) -> "Listing":
        """The menu of another column of the same kind, whose codes `sent` give the same values."""
        twin = object.__new__(Listing)
        vars(twin).update(vars(self))
        twin.original = self
        twin._attach(column, sent)
        return twin

    def _attach(self, column: Coded, sent: Rows) -> None:
        self.codes: Codes = np.add(column.codes, 1, dtype=np.int32)
        self.order: Rows = sent.take(self._positions) + 1

    def covered_bins(self, candidate: int) -> Flags:
        is_listed = self._is_listed[candidate, 0]
        start, stop = (self.stretch if is_listed else self.hole)[candidate] - self.bins
        covered = np.full(self.bins, not is_listed)
        covered[self.order[start:stop]] = is_listed
        covered[0] = False
        return covered

    def covers(self, candidate: int, codes: Codes) -> Flags:
        return self.covered_bins(candidate).take(codes)

    def all_cover(self, candidates: Sequence[int], codes: Codes) -> Flags:
        return reduce(np.logical_and, map(self.covered_bins, candidates)).take(codes)

    def covering(self, candidates: Rows, codes: Codes) -> Flags:
        """`covers` for several candidates, a row for each."""
        start, stop = self.stretch[candidates].T
        if (self._is_listed[candidates, 0] & (stop - start == 1)).all():
            return np.equal(self.order[start - self.bins, None].astype(codes.dtype), codes)
        return np.array([self.covered_bins(one) for one in candidates.tolist()]).take(codes, axis=1)

    def below(self, candidate: int) -> Rows:
        """The candidates of the same axis that are strictly tighter."""
        found, layer = set[int](), {candidate}
        while layer:
            layer = {child for item in layer for child in self._children.get(item, ())} - found
            found |= layer
        return np.array(sorted(found), np.intp)

    def asked(self, candidates: Sequence[int]) -> list[Constraint]:
        return [self.pieces[candidate] for candidate in candidates]

    @cached_property
    def shape(self) -> Shape:
        if self.original:
            return self.original.shape
        if self._links or not len(self.axis):
            return "other"
        if self._is_listed.all():
            leaves = np.ones(len(self.axis) + 1, np.bool_)
            leaves[self.parent] = False
            owners = np.bincount(self.order[np.repeat(leaves[:-1], self._lengths(self.stretch))])
            is_partition = owners.sum() == np.count_nonzero(owners) == len(self.values)
            return "tree" if is_partition and not self.axis.any() else "other"
        is_two_chains = self.axis.max() == 1 and not self._is_listed.any()
        return "thresholds" if is_two_chains and (self.opposite >= 0).any() else "other"

    @cached_property
    def opposite(self) -> Rows:
        """For each candidate of two chains, one that covers just the other values, or -1."""
        opposite = np.full(len(self.axis), -1, np.intp)
        low, high = np.flatnonzero(self.axis == 0), np.flatnonzero(self.axis == 1)
        if not len(low) or not len(high) or self._is_listed.any():
            return opposite
        rising, falling = (
            self.order[slice(*self.hole[end[-1]] - self.bins)] for end in (low, high)
        )
        both = np.concatenate([rising, falling[~np.isin(falling, rising)][::-1]])
        if len(both) == len(self.values) and np.array_equal(both[::-1][: len(falling)], falling):
            excluded = self._lengths(self.hole)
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

    @staticmethod
    def _lengths(stretches: Rows) -> Rows:
        return stretches[:, 1] - stretches[:, 0]
