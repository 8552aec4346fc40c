"""The best tree of depth two, from frequency counts alone, after MurTree (Demirović et al. 2022).

For each class, a matrix counts the rows in every pair of branches. The errors of every
possible leaf follow, and the best second test below each branch is a maximum over that matrix.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from versionspace.budgets import WORDS_PER_STEP
from versionspace.columns import Flags
from versionspace.learners.classes import LabelledRows
from versionspace.row_sets import Bits, flags_of, rows_of

_MOST_CELLS = 1 << 24
_WORDS_AT_ONCE = 1 << 16


class Split(NamedTuple):
    """A test, and the non-empty parts into which it divides all the rows."""

    attribute: int
    choice: int
    parts: tuple[Bits, ...]


class DepthTwo:
    """Solves any subset of the rows, with the tests `splits`."""

    def __init__(self, splits: Sequence[Split], labelled: LabelledRows) -> None:
        self._splits, self._labelled = splits, labelled
        parts = [part for split in splits for part in split.parts]
        self._branches = flags_of(parts, len(labelled.classes))
        """By branch and row, whether the row takes the branch."""
        self._firsts = np.cumsum([0, *(len(split.parts) for split in splits)])

    @staticmethod
    def fits(splits: Sequence[Split], rows: int) -> bool:
        """Whether the arrays would be small enough."""
        branches = sum(len(split.parts) for split in splits)
        return 0 < branches * max(branches, rows // 4) <= _MOST_CELLS

    def steps(self, rows: Bits) -> int:
        """The work of `solve`, in the units of the search's budget."""
        words = rows.bit_count() // 64 + 2 * len(self._labelled.labels)
        return 100 + int(self._firsts[-1]) ** 2 * words // WORDS_PER_STEP

    def solve(self, bits: Bits) -> tuple[float, Split, list[Split | None]]:
        """The weight that the best tree gets right, its first test, and the test below each part.

        A part that is best left a leaf has None.
        """
        rows, starts, weights = rows_of(bits), self._firsts[:-1], self._labelled.weights
        classes = self._labelled.classes.take(rows)
        right = np.zeros((self._firsts[-1],) * 2)
        for label in np.bincount(classes).nonzero()[0].tolist():
            own = rows[classes == label]
            taken = self._branches.take(own, axis=1)
            pairs = _shared(taken) if weights is None else (taken * weights[own]) @ taken.T
            np.maximum(right, pairs, out=right)
        by_test = np.add.reduceat(right, starts, axis=1)
        best = by_test.max(axis=1)
        is_test = best > right.diagonal()
        totals, tests = np.add.reduceat(best, starts), np.add.reduceat(is_test, starts)
        root = int(np.lexsort((tests, -totals))[0])
        below = range(self._firsts[root], self._firsts[root + 1])
        seconds = [self._splits[by_test[at].argmax()] if is_test[at] else None for at in below]
        return float(totals[root]), self._splits[root], seconds


def _shared(sets: Flags) -> NDArray[np.int32]:
    """The number of rows in each pair of sets. Counting bits beats a matrix product."""
    packed = np.zeros((len(sets), sets.shape[1] // 64 * 8 + 8), np.uint8)
    packed[:, : -(-sets.shape[1] // 8)] = np.packbits(sets, axis=1)
    words = np.ascontiguousarray(packed.view(np.uint64).T)
    counts, step = np.zeros((len(sets),) * 2, np.int32), _WORDS_AT_ONCE // len(sets) ** 2 + 1
    for some in np.split(words, range(step, len(words), step)):
        counts += np.bitwise_count(some[:, :, None] & some[:, None]).sum(axis=0, dtype=np.int32)
    return counts
