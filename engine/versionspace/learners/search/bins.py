"""Counting weighted rows, in the bins of several attributes at once."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from versionspace.columns import Codes, Flags, Rows
from versionspace.learners.description import Reals
from versionspace.learners.search.layouts import Layout

_CODES_IN_CACHE = 1 << 16


class Bins:
    """The bins of some attributes in one numbering. Those of each attribute start at `firsts`."""

    def __init__(self, layouts: Sequence[Layout], rows: int) -> None:
        edges = np.cumsum([0, *(layout.bins for layout in layouts)])
        self.firsts: Rows = edges[:-1]
        self.count = int(edges[-1])
        codes = np.empty((len(layouts), rows), np.min_scalar_type(self.count))
        for line, layout in zip(codes, layouts, strict=True):
            line[:] = layout.codes
        codes += self.firsts.astype(codes.dtype)[:, None]
        self._codes = np.ascontiguousarray(codes.T)

    def histogram(
        self, rows: Rows, groups: Codes | Flags | None, count: int, weights: NDArray[Any] | None
    ) -> NDArray[Any]:
        """By group and bin, the weight of the rows. `groups` and `weights` go with `rows`."""
        width, size = len(self.firsts), count * self.count
        total: NDArray[Any] = np.zeros(0)
        # Slices that fit the processor's cache are about twice as quick.
        step = max(_CODES_IN_CACHE, 8 * size) // (width or 1) + 1
        for at in range(0, len(rows) or 1, step):
            keys = self._codes.take(rows[at : at + step], axis=0)
            if groups is not None:
                keys = keys + np.multiply(groups[at : at + step, None], self.count, dtype=np.intp)
            repeated = None if weights is None else weights[at : at + step].repeat(width)
            counts = np.bincount(keys.ravel(), repeated, size)
            total = total + counts if at else counts
        return total.reshape(count, self.count)

    def filled(
        self, rows: Rows, groups: Rows, classes: Rows, shape: Sequence[int], weights: Reals | None
    ) -> tuple[Rows, Reals]:
        """A histogram by class without its empty bins, which deep in a tree are nearly all.

        `shape` is the number of classes and of groups. The result has `group * self.count + bin`
        for each bin that a group fills, and by class the weight of the rows there.
        """
        class_count, count = shape
        if class_count * count * self.count <= 2 * len(rows) * len(self.firsts) + 2048:
            counts = self.histogram(rows, classes * count + groups, class_count * count, weights)
            counts = counts.reshape(class_count, -1)
            filled = np.flatnonzero(counts.any(axis=0))
            return filled, counts.take(filled, axis=1).astype(np.float64, copy=False)
        # The class rides in the low bits of each key, since sorting is far quicker than `unique`.
        shift = (class_count - 1).bit_length()
        kind: Any = np.int32 if count * self.count << shift < 1 << 31 else np.int64
        keys: NDArray[Any] = self._codes.take(rows, axis=0).astype(kind) << shift
        keys += ((groups * self.count << shift) + classes).astype(kind)[:, None]
        keys = keys.ravel()
        if weights is not None:
            weights = weights.take(keys.argsort() // len(self.firsts))
        keys.sort()
        bins, is_new = keys >> shift, np.ones(len(keys), np.bool_)
        np.not_equal(bins[1:], bins[:-1], out=is_new[1:])
        filled = bins.take(is_new.nonzero()[0]).astype(np.intp)
        places = (keys & (1 << shift) - 1).astype(np.intp) * len(filled) + is_new.cumsum() - 1
        counts = np.bincount(places, weights, class_count * len(filled))
        return filled, counts.astype(np.float64, copy=False).reshape(class_count, -1)
