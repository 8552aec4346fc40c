"""What the nodes of a branch and bound may still add, as intervals of chains.

A chain, such as the lower bounds on a number, may have thousands of candidates. So a node holds
them as a few intervals, which get shorter as the search goes deeper.
A nominal value is a chain, and so an interval, of one.
"""

from typing import NamedTuple

import numpy as np

from versionspace.columns import Flags, Rows

_PARTS = 3
"""What is left of a chain is cut into about this many intervals."""
_SHORT = 12
"""A chain no longer than this starts as single candidates, which saves levels of search."""


class Intervals(NamedTuple):
    """The intervals of a batch of nodes, in the order of node and candidate.

    Each runs along a `chain` from its `loosest` candidate to its `tightest`, and would add `size`
    conditions to its node.
    """

    node: Rows
    chain: Rows
    loosest: Rows
    tightest: Rows
    size: Rows

    @classmethod
    def whole(cls, chains: Rows, sizes: Rows) -> "Intervals":
        """One node, with all of each chain. `chains` and `sizes` are by candidate."""
        is_edge = np.ones(len(chains) + 1, np.bool_)
        is_edge[1:-1] = ~_repeats(chains) | (np.bincount(chains)[chains[1:]] <= _SHORT)
        edges = is_edge.nonzero()[0]
        loosest, tightest = edges[:-1], edges[1:] - 1
        return cls(np.zeros_like(loosest), chains[loosest], loosest, tightest, sizes[loosest])

    def take(self, chosen: Rows) -> "Intervals":
        return Intervals(*[field.take(chosen) for field in self])

    @property
    def is_long(self) -> Flags:
        return self.loosest < self.tightest

    @property
    def is_first(self) -> Flags:
        """Whether each is the loosest interval that its node has of its chain."""
        return np.concatenate([[True], ~self._continues()])

    def repeats(self, amounts: Rows) -> Flags:
        """For all but the first, whether the one before is of its chain and has the same amount."""
        return self._continues() & _repeats(amounts)

    def _continues(self) -> Flags:
        return _repeats(self.chain) & _repeats(self.node)

    def cut(self) -> "Intervals":
        """The same candidates in shorter intervals.

        The cuts lie at the multiples of a power of two, so that different nodes share their ends,
        and with them their sets of rows.
        """
        if not self.is_long.any():
            return self
        chain = self.is_first.cumsum() - 1
        lengths = np.bincount(chain, self.tightest - self.loosest + 1)
        power = np.frexp((lengths - 1) // _PARTS)[1][chain]
        first = self.loosest >> power
        whole, part = expanded(first, (self.tightest >> power) - first + 1)
        parts, power = self.take(whole), power[whole]
        np.maximum(parts.loosest, part << power, out=parts.loosest)
        np.minimum(parts.tightest, ((part + 1) << power) - 1, out=parts.tightest)
        return parts


def _repeats(numbers: Rows) -> Flags:
    repeats: Flags = numbers[1:] == numbers[:-1]
    return repeats


def expanded(starts: Rows, counts: Rows) -> tuple[Rows, Rows]:
    """The pairs (i, starts[i] + k) for every k below counts[i], as two arrays."""
    owner = np.arange(len(counts)).repeat(counts)
    return owner, np.arange(len(owner)) + (starts - counts.cumsum() + counts)[owner]
