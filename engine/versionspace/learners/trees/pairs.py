"""The best tree of depth two, from the class counts of every pair of branches.

This is the device of MurTree (Demirović and others, 2022), as a matrix product.
"""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from versionspace.tables.columns import Rows

_MOST_PARTS = 3000
_MOST_CELLS = 1 << 27


def flags_of(mask: int, length: int) -> NDArray[np.uint8]:
    packed = np.frombuffer(mask.to_bytes(-(-length // 8), "little"), np.uint8)
    return np.unpackbits(packed, count=length, bitorder="little")


class Pairs:
    """`splits` divide the rows into parts, as bit masks. The rows are in order of class."""

    def __init__(self, splits: list[tuple[int, ...]], class_sizes: Rows) -> None:
        self._bounds = np.append(0, class_sizes.cumsum())
        self._length = int(self._bounds[-1])
        self._firsts = np.cumsum([0, *map(len, splits)])
        parts = [flags_of(part, self._length) for split in splits for part in split]
        self._member = np.ascontiguousarray(np.array(parts).T)
        self._split_of = np.zeros((len(splits), len(parts)), np.float32)
        for split, (start, stop) in enumerate(pairwise(self._firsts.tolist())):
            self._split_of[split, start:stop] = 1

    @staticmethod
    def fits(splits: list[tuple[int, ...]], rows: int) -> bool:
        parts = sum(map(len, splits))
        # Counts are exact in single precision up to 2 ** 24.
        return 0 < parts <= _MOST_PARTS and parts * rows <= _MOST_CELLS and rows < 1 << 24

    def steps(self, rows: int) -> int:
        """The work of `best`, in the units of the search's budget."""
        splits, parts = self._split_of.shape
        classes = len(self._bounds) - 1
        return 20 + parts * rows // 4000 + parts**2 * (rows + splits + 100 * classes) // 200_000

    def best(self, rows: int, scale: int) -> tuple[int, int, list[tuple[int, int]]]:
        """The least of `scale` times the errors plus the tests, and the split at the root.

        Last come, for each of its parts, that part's cost and its own split, or -1 for a leaf.
        """
        chosen = flags_of(rows, self._length).view(np.bool_).nonzero()[0]
        member = self._member.take(chosen, axis=0).astype(np.float32)
        blocks = [member[a:b] for a, b in pairwise(chosen.searchsorted(self._bounds).tolist())]
        errors = np.zeros((member.shape[1],) * 2, np.float32)
        largest = errors.copy()
        for block in filter(len, blocks):
            counts = block.T @ block
            errors += counts
            np.maximum(largest, counts, out=largest)
        errors -= largest
        by_split = self._split_of @ errors
        as_leaf, as_test = errors.diagonal(), by_split.min(axis=0)
        costs = np.minimum(as_leaf, as_test).astype(np.int64) * scale + (as_test < as_leaf)
        totals = np.add.reduceat(costs, self._firsts[:-1])
        root = int(totals.argmin())
        below = [
            (cost, int(by_split[:, part].argmin()) if cost % scale else -1)
            for part in range(*self._firsts[root : root + 2].tolist())
            for cost in [int(costs[part])]
        ]
        return int(totals[root]) + 1, root, below
