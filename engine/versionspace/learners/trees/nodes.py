"""The parts of a tree, as plain data."""

import math
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

from versionspace.terms import Constraint

Takes: TypeAlias = Literal["constraint", "constraint or missing", "missing", "rest"]

TOLERANCE = 1e-10
"""Gains that differ by no more than this are tied."""


class Branch(NamedTuple):
    """The way to the node `child`, for values that meet a constraint, are missing, or are left.

    A branch that takes the rest may have a constraint too: the one that its known values meet.
    """

    takes: Takes
    constraint: "Constraint | None"
    child: int

    @property
    def is_tested(self) -> bool:
        """Whether a value must meet its constraint, rather than be left over by the others."""
        return self.takes in ("constraint", "constraint or missing")


class Node(NamedTuple):
    """A leaf, or a test of `attribute`. A value that no branch takes gets the node's own label.

    `counts` are the training examples of each class. `gains` are in bits, by attribute; `ties` lost
    only by column order. `ratios` are C4.5's merits, which only the trees of format 1 have.
    """

    counts: tuple[float, ...]
    parent: int | None
    attribute: str | None = None
    branches: tuple[Branch, ...] = ()
    gains: Mapping[str, float] = {}
    ratios: Mapping[str, float] = {}
    ties: tuple[str, ...] = ()
    net_gains: Mapping[str, float] = {}
    """Where these chose the test: the gains less the tests' prices, of those that were eligible."""

    @property
    def size(self) -> float:
        return sum(self.counts)

    @property
    def errors(self) -> float:
        """The examples outside the majority."""
        return self.size - max(self.counts)

    @property
    def entropy(self) -> float:
        size = self.size
        return math.fsum(n / size * math.log2(size / n) for n in self.counts if n)

    @property
    def in_turn(self) -> list[Branch]:
        """The branches in the order in which they are tried."""
        return sorted(self.branches, key=lambda branch: branch.takes == "rest")


def blended(counts: Sequence[float], above: Sequence[float]) -> list[float]:
    """A node's shares. Its parent's count as one more example, to break ties and fill gaps."""
    weights = [n + share for n, share in zip(counts, above, strict=True)] if above else counts
    total = sum(weights)
    return [weight / total for weight in weights]
