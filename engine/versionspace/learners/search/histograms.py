"""Class counts by group and bin, for trees: a whole level of nodes in the same NumPy calls.

Deep in a tree most bins hold no row of a node, so only the *cells* that some row fills are kept.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from versionspace.columns import Rows
from versionspace.learners.description import Reals


class Histogram:
    """The filled cells, by group and then by bin. `counts` is by class and cell.

    A *stretch* holds the cells of one group and attribute: `lengths` of them, from `starts`.
    """

    def __init__(self, cells: Rows, counts: Reals, groups: int, first_bins: Rows, bins: int):
        self._cells, self.counts = cells, counts
        self._firsts = np.add.outer(np.arange(groups) * bins, first_bins).ravel()
        self.starts: Rows = cells.searchsorted(self._firsts)
        self.lengths: Rows = np.append(self.starts[1:], len(cells)) - self.starts

    def bins(self, cells: Rows, stretches: Rows | slice = slice(None)) -> Rows:
        """The bins of some cells in their own attributes: by default, of one in each stretch."""
        return self._cells.take(cells) - self._firsts[stretches]

    def missing(self) -> Reals:
        """By class and stretch, the rows that lack a value. Their cell, if filled, is the first."""
        counts: Reals = self.counts.take(self.starts, axis=1) * (self.bins(self.starts) == 0)
        return counts


def sorted_counts(
    keys: NDArray[Any], classes: Rows, count: int, weights: Reals | None
) -> tuple[Rows, Reals]:
    """The distinct keys, and by class and key the weight of the rows. Each row has a line of keys.

    The class rides in the low bits of each key, since sorting is far quicker than `np.unique`.
    """
    shift = (count - 1).bit_length()
    keys = keys.astype(np.int32 if int(keys.max()) << shift < 1 << 30 else np.int64)
    keys <<= shift
    keys += classes.astype(keys.dtype)[:, None]
    width, keys = keys.shape[1], keys.ravel()
    if weights is not None:
        weights = weights.take(keys.argsort() // width)
    keys.sort()
    cell = keys >> shift
    is_new = np.ones(len(keys), np.bool_)
    np.not_equal(cell[1:], cell[:-1], out=is_new[1:])
    distinct = cell.take(is_new.nonzero()[0]).astype(np.intp)
    keys &= (1 << shift) - 1
    places = is_new.cumsum()
    places += keys.astype(np.intp) * len(distinct) - 1
    counts = np.bincount(places, weights, count * len(distinct)).astype(np.float64, copy=False)
    return distinct, counts.reshape(count, len(distinct))
