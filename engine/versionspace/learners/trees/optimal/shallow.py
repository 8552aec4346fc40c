"""The best tree of depth two or three, from frequency counts alone.

This is MurTree's algorithm for depth two (Demirović et al. 2022), extended to depth three and to
tests with many branches. It counts, by class, the rows in every pair or triple of branches. The
errors of every possible leaf follow, and dynamic programming over whole arrays finds the tree.

Only a *basis* is counted: all the rows, and each test's branches but the last, whose counts follow
by subtraction. Along an axis of *branches* come first those of the basis, then the last ones.
Counts are relative to class 0, which changes every tree's correct rows by the same number.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from versionspace.learners.trees.optimal.partitions import Split
from versionspace.tables.columns import Flags, Rows
from versionspace.tables.row_sets import flags_of, rows_of

Array: TypeAlias = NDArray[Any]

_MOST_CELLS = {2: 1 << 25, 3: 1 << 22}
"""By depth. Past this, three levels are quicker by branch and bound over two."""

_MOST_FLAGS = 1 << 27
_WORDS_AT_ONCE = 1 << 16
_WORDS_PER_STEP = 1000


class Shape(NamedTuple):
    """A tree: its test, and what lies below each of the test's parts. None is a leaf."""

    split: Split
    children: "list[Shape | None]"


class ShallowSolver:
    """Solves subsets of the rows `within`. `classes` has the class of each row of the table."""

    def __init__(self, splits: Sequence[Split], within: int, classes: Rows, depth: int) -> None:
        self._splits, self._within, self._classes, self._depth = splits, within, classes, depth
        self._class_count = int(classes.max()) + 1
        basis = [part for split in splits for part in split.parts[:-1]]
        self._basis = flags_of([within, *basis], len(classes))
        self._widths = np.array([len(split.parts) - 1 for split in splits])
        self._firsts = self._widths.cumsum() - self._widths
        self._dtype = np.int16 if within.bit_count() < 1 << 15 else np.int32
        self._counted = lru_cache(maxsize=3)(self._count)

    @staticmethod
    def fits(splits: Sequence[Split], classes: Rows, depth: int) -> bool:
        """Whether the arrays would be small enough."""
        branches = sum(len(split.parts) for split in splits)
        basis = branches - len(splits) + 1
        cells = int(classes.max()) * basis * branches ** (depth - 1)
        return 0 < cells <= _MOST_CELLS[depth] and basis * len(classes) <= _MOST_FLAGS

    def steps(self, rows: int) -> int:
        """The work of `solve`, in the units of the search's budget."""
        words = rows.bit_count() // 128 + 4 * self._class_count
        return int(100 + len(self._basis) ** self._depth * words // _WORDS_PER_STEP)

    def solve(self, rows: int, scale: int) -> Shape | None:
        """The first of the trees for which `scale` times the errors, plus the tests, is least.

        Arrays are indexed by the branches of a path, from its last test up to the root.
        """
        counts, as_leaf = self._counts(rows), []
        for axis in range(self._depth, 0, -1):
            # Item 0 of the basis is all the rows, so this leaves out the tests still to come.
            undivided: Any = (slice(None), *[0] * axis)
            as_leaf.append(_correct(counts[undivided]).astype(np.int64) * scale)
            if axis > 1:
                counts = np.concatenate(self._branches(counts, axis), axis)
        by_test = [self._summed(*map(_correct, self._branches(counts, 1)))]
        values = [np.maximum(as_leaf[-1], by_test[0].max(axis=0).astype(np.int64) * scale - 1)]
        for leaf in as_leaf[-2::-1]:
            by_test.insert(0, self._summed(*np.split(values[0], [len(self._basis) - 1])))
            values.insert(0, np.maximum(leaf, by_test[0].max(axis=0) - 1))

        def shape(*path: int) -> Shape | None:
            level = len(path)
            if level == self._depth or values[level][path] == as_leaf[level][path]:
                return None
            test = int(by_test[level].T[path[::-1]].argmax())
            first, last = int(self._firsts[test]), len(self._basis) - 1 + test
            branches = [*range(first, first + self._widths[test]), last]
            return Shape(self._splits[test], [shape(branch, *path) for branch in branches])

        return shape()

    def _branches(self, counts: Array, axis: int) -> tuple[Array, Array]:
        """From counts over the basis: those of its branches, and those of each test's last."""
        whole, listed = np.split(counts, [1], axis)
        return listed, whole - self._by_test(listed.swapaxes(0, axis)).swapaxes(0, axis)

    def _summed(self, listed: Array, last: Array) -> Array:
        """For each test, the sum over all its branches."""
        sums: Array = self._by_test(listed) + last
        return sums

    def _by_test(self, listed: Array) -> Array:
        """`np.add.reduceat`, which is slow along the first axis."""
        if len(listed) == len(self._splits):
            return listed
        sums: Array = listed[self._firsts]
        for offset in range(1, self._widths.max()):
            wider = self._widths > offset
            sums[wider] += listed[self._firsts[wider] + offset]
        return sums

    def _counts(self, rows: int) -> Array:
        """Of two siblings only the smaller is counted, and the other follows from their parent."""
        others = self._within ^ rows
        if 0 < others.bit_count() < rows.bit_count():
            counts: Array = self._counted(self._within) - self._counted(others)
            return counts
        return self._counted(rows)

    def _count(self, rows: int) -> Array:
        """For each class but 0 and each tuple of the basis, the rows in all, less class 0's."""
        members = rows_of(rows)
        classes = self._classes.take(members)
        first, *others = (
            _intersections(self._basis.take(members[classes == one], axis=1), self._depth)
            for one in range(self._class_count)
        )
        counts: Array = (np.array(others) - first).astype(self._dtype)
        return counts if self._depth == 2 else counts.take(_pairs(len(self._basis))[2], axis=2)


def _correct(counts: Array) -> Array:
    """The rows that a leaf gets right, less those of class 0."""
    correct: Array = np.maximum(counts[0] if len(counts) == 1 else counts.max(axis=0), 0)
    return correct


def _intersections(sets: Flags, depth: int) -> Array:
    """The size of the intersection of each set with each set, or at depth three with each pair."""
    packed = np.zeros((len(sets), -(-sets.shape[1] // 64) * 8), np.uint8)
    packed[:, : -(-sets.shape[1] // 8)] = np.packbits(sets, axis=1)
    words = others = np.ascontiguousarray(packed.view(np.uint64).T)
    if depth == 3:
        first, second, _ = _pairs(len(sets))
        others = words.take(first, axis=1) & words.take(second, axis=1)
    sizes = np.zeros((len(sets), others.shape[1]), np.int32)
    step = min(_WORDS_AT_ONCE // sizes.size + 1, 1000)
    for at in range(0, len(words), step):
        both = words[at : at + step, :, None] & others[at : at + step, None, :]
        sizes += np.bitwise_count(both).sum(axis=0, dtype=np.uint16)
    return sizes


@lru_cache(maxsize=16)
def _pairs(count: int) -> tuple[Rows, Rows, Rows]:
    """The two members of each unordered pair, and for any two members the number of their pair."""
    first, second = np.triu_indices(count)
    numbers = np.empty((count, count), np.intp)
    numbers[first, second] = numbers[second, first] = np.arange(len(first))
    return first, second, numbers
