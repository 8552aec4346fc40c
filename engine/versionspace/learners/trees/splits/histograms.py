"""Class counts by node and bin, kept only for the bins that some row of the node fills."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from versionspace.learners.search import Candidates
from versionspace.learners.trees.splits.batch import Counts, NodeBatch
from versionspace.tables.columns import Flags, Rows


class Histogram:
    """The filled cells, by node and then by bin. `counts` is by class and cell.

    A *stretch* holds the cells of one node and attribute, from one of `firsts` to the next.
    """

    def __init__(self, cells: Rows, counts: Counts, firsts: Rows, bins: int) -> None:
        self._cells, self._firsts, self._bins = cells, firsts, bins
        self.counts, self.sizes = counts, counts.sum(axis=0)
        bounds = cells.searchsorted(firsts)
        self.starts, self.lengths = bounds[:-1], bounds[1:] - bounds[:-1]

    def bins(self, places: Rows | slice) -> Rows:
        return self._cells[places] % self._bins

    def gaps(self) -> Counts:
        """By class and stretch, the rows that lack a value. Their cell, if filled, is the first."""
        is_filled = self._cells.take(self.starts) == self._firsts[:-1]
        gaps: Counts = self.counts.take(self.starts, axis=1) * is_filled
        return gaps


class BinnedSplitter:
    """The bins of all its attributes are numbered together, each attribute's from `_firsts`.

    Where values are missing at random, to place their rows by their labels fits noise, and a branch
    of their own learns from few rows what its siblings know already. So with `imputes` such rows
    follow the largest branch, and the test is scored as it then divides the rows. C4.5 instead
    divides them among the branches, which no list of rules could reproduce.
    """

    def __init__(self, candidates: Candidates, attributes: list[int], *, imputes: bool) -> None:
        self.attributes = np.array(attributes, np.intp)
        self._candidates = candidates
        self._layouts = [candidates.layouts[attribute] for attribute in attributes]
        own = candidates.restricted(attributes)
        self._codes, self._bins = own.codes, own.bins
        self._firsts = own.first_bins
        self._is_imputed: Flags = np.array([imputes and not x.codes.all() for x in self._layouts])
        self._imputes = bool(self._is_imputed.any())

    def _histogram(self, batch: NodeBatch) -> Histogram:
        classes, nodes = batch.counts.shape
        codes, cells = self._codes.take(batch.rows, axis=0), nodes * self._bins
        count = _by_counting if cells * classes <= 2 * codes.size + 2048 else _by_sorting
        filled, counts = count(batch.node * self._bins, codes, cells, batch.classes, classes)
        firsts = (np.arange(0, cells + 1, self._bins)[:, None] + self._firsts).ravel()
        return Histogram(filled, counts, firsts[: nodes * len(self._firsts) + 1], self._bins)

    def _follow_largest(self, batch: NodeBatch, gaps: Counts) -> Flags:
        """By node and attribute, whether rows that lack the value follow the largest branch.

        They do unless their labels differ from the others' by more bits than a branch costs.
        """
        gaps = gaps.reshape(*batch.counts.shape, -1)
        known = batch.counts[:, :, None] - gaps
        apart = batch.impurity(gaps, gaps.sum(axis=0)) + batch.impurity(known, known.sum(axis=0))
        price = batch.branch_price + math.log2(len(self._candidates.examples.columns))
        follows: Flags = self._is_imputed & (apart >= (batch.own_impurity - price)[:, None])
        return follows

    def _own_bins(self, rows: Rows, node: Rows, place: Rows) -> Rows:
        """The bin of each row among those of its node's attribute. Bin 0 is the missing value."""
        codes = self._codes.ravel().take(rows * len(self._firsts) + place.take(node))
        return codes - self._firsts.take(place).take(node)


def _by_counting(
    base: Rows, codes: NDArray[Any], cells: int, classes: Rows, count: int
) -> tuple[Rows, Counts]:
    """The filled cells and their counts by class. Each row falls in the cells `base + codes`."""
    keys = codes + (classes * cells + base)[:, None]
    counts = np.bincount(keys.ravel(), minlength=count * cells).reshape(count, cells)
    filled = np.logical_or.reduce(counts).nonzero()[0]
    return filled, counts.take(filled, axis=1)


def _by_sorting(
    base: Rows, codes: NDArray[Any], cells: int, classes: Rows, count: int
) -> tuple[Rows, Counts]:
    """As `_by_counting`, and less work where most cells are empty."""
    shift = (count - 1).bit_length()
    keys: NDArray[Any] = codes.astype(np.int32 if cells << shift < 1 << 31 else np.int64)
    keys <<= shift
    keys += (base << shift | classes).astype(keys.dtype)[:, None]
    keys = keys.ravel()
    keys.sort()
    cell = keys >> shift
    is_new = np.ones(len(keys), np.bool_)
    np.not_equal(cell[1:], cell[:-1], out=is_new[1:])
    filled = cell.take(is_new.nonzero()[0]).astype(np.intp)
    keys &= (1 << shift) - 1
    places = is_new.cumsum()
    places += keys.astype(np.intp) * len(filled) - 1
    counts = np.bincount(places, minlength=count * len(filled)).reshape(count, len(filled))
    return filled, counts
