"""The listed candidates of several attributes in one numbering, counted together."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from versionspace.columns import Codes, Flags, Rows
from versionspace.learners.search.bins import Bins
from versionspace.learners.search.layouts import Layout


class Catalog:
    """The candidates of some attributes and layouts, in that order, for a table of `rows` rows.

    `attribute`, `axis`, `parent` and `chain` have an item for each candidate. A conjunction takes
    at most one candidate from each axis. A parent is one step looser on its axis, or else -1. A
    chain is a run of candidates that each tighten the one before, such as lower bounds.
    """

    def __init__(self, layouts: Sequence[tuple[int, Layout]], rows: int) -> None:
        self.layouts = [layout for _, layout in layouts]
        self._bins, none = Bins(self.layouts, rows), np.zeros((0, 5), np.intp)
        sizes = [(index, len(layout.table), len(layout.order)) for index, layout in layouts]
        attributes, counts, lengths = np.array(sizes, np.intp).reshape(-1, 3).T
        owner, firsts = np.arange(len(layouts)).repeat(counts), counts.cumsum() - counts
        table = np.concatenate([none, *(layout.table for layout in self.layouts)])
        axis, parent, is_inside, start, stop = table.T
        self.firsts: list[int] = firsts.tolist()
        """The number of each layout's first candidate."""
        self.attribute: Rows = attributes[owner]
        starts_axis = np.zeros(len(axis), np.bool_)
        starts_axis[1:] = (axis[1:] != axis[:-1]) | (owner[1:] != owner[:-1])
        self.axis: Rows = starts_axis.cumsum()
        self.parent: Rows = np.where(parent < 0, -1, parent + firsts[owner])
        self.chain: Rows = (self.parent != np.arange(len(parent)) - 1).cumsum()
        order = np.concatenate([counts[:0], *(layout.order for layout in self.layouts)])
        self._order = order + self._bins.firsts.repeat(lengths)
        self._start, self._stop = (lengths.cumsum() - lengths)[owner] + (start, stop)
        self._outside = (is_inside == 0).nonzero()[0]
        self._owner_of_outside = owner[self._outside]

    def __len__(self) -> int:
        return len(self.attribute)

    def locate(self, candidate: int) -> tuple[Layout, int]:
        """The layout of a candidate, and the candidate's number there."""
        at = bisect_right(self.firsts, candidate) - 1
        return self.layouts[at], candidate - self.firsts[at]

    def sums(
        self,
        rows: Rows,
        weights: NDArray[Any] | None = None,
        groups: Codes | Flags | None = None,
        count: int = 1,
    ) -> NDArray[Any]:
        """For each of `count` groups and each candidate, the weight of the `rows` that it covers.

        `weights` and `groups` have an item for each of `rows`.
        """
        histogram = self._bins.histogram(rows, groups, count, weights)
        running = np.zeros((count, len(self._order) + 1), histogram.dtype)
        histogram.take(self._order, axis=1).cumsum(axis=1, out=running[:, 1:])
        sums: NDArray[Any] = running.take(self._stop, axis=1) - running.take(self._start, axis=1)
        if len(self._outside):
            firsts = self._bins.firsts
            known = np.add.reduceat(histogram, firsts, axis=1) - histogram[:, firsts]
            sums[:, self._outside] = known[:, self._owner_of_outside] - sums[:, self._outside]
        return sums
