"""Cutting a grown tree back to the part with the shortest description."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from versionspace.learners.description import TREE_WEIGHT, Reals, beats_chance, entropy_bits
from versionspace.learners.trees.growth import LEAF, Level

_TINY = 1e-7


def prune(levels: list[Level], as_leaves: Sequence[Reals]) -> None:
    """Make a leaf of each node whose test, with all below it, does not pay for itself.

    `as_leaves` has, level by level, the bits that each node would cost as a leaf.
    """
    lengths = as_leaves[-1]
    for depth in reversed(range(len(levels) - 1)):
        level, as_leaf = levels[depth], as_leaves[depth]
        as_test = level.price + np.bincount(levels[depth + 1].parent, lengths, len(as_leaf))
        level.attribute[as_leaf <= as_test + _TINY] = LEAF
        lengths = np.where(level.attribute == LEAF, as_leaf, as_test)


def is_significant(levels: list[Level]) -> bool:
    """Whether the tests that the root still leads to beat chance."""
    gains, bits, is_reached = [np.zeros(0)], [np.zeros(0)], np.ones(1, np.bool_)
    for level, below in pairwise(levels):
        is_test = is_reached & (level.attribute != LEAF)
        left = np.bincount(below.parent, entropy_bits(below.counts), len(is_test))
        gains.append((entropy_bits(level.counts) - left)[is_test])
        bits.append(level.price[is_test] / TREE_WEIGHT)
        is_reached = is_test.take(below.parent)
    return beats_chance(np.concatenate(gains), np.concatenate(bits))


def limit_leaves(
    levels: list[Level], as_leaves: Sequence[Reals], empty: Sequence[Sequence[int]], most: int
) -> None:
    """Of the ways to cut a tree back to at most `most` leaves, take the cheapest.

    It is a knapsack, solved from the bottom up. `empty` has each node's branches without rows.
    """
    # By depth and node, the least cost with 0, 1, 2 ... leaves.
    costs: list[list[Reals]] = [[] for _ in range(len(levels) + 1)]
    # For each test, child and number of leaves so far, how many of those the child gets.
    allotted: dict[tuple[int, int], list[tuple[int, list[int]]]] = {}
    for depth in reversed(range(len(levels))):
        level = levels[depth]
        for at, as_leaf in enumerate(as_leaves[depth].tolist()):
            cost = np.array([np.inf, as_leaf])
            if level.attribute[at] != LEAF:
                as_test = np.append(np.full(empty[depth][at], np.inf), level.price[at])
                for child in levels[depth + 1].children_of(at):
                    as_test, shares = _combined(as_test, costs[depth + 1][child], most)
                    allotted.setdefault((depth, at), []).append((child, shares))
                cost = np.append(np.inf, np.minimum(as_test[1:], as_leaf))
            costs[depth].append(cost)
    allowed = {0: most}
    for depth, level in enumerate(levels):
        nodes, allowed = allowed, {}
        for at, leaves in nodes.items():
            cost = costs[depth][at][: leaves + 1]
            leaves = int(np.argmax(cost <= cost.min() + _TINY))
            if leaves == 1:
                level.attribute[at] = LEAF
            for child, shares in reversed(allotted[depth, at]) if leaves > 1 else ():
                allowed[child] = shares[leaves]
                leaves -= shares[leaves]


def _combined(one: Reals, other: Reals, most: int) -> tuple[Reals, list[int]]:
    """For each number of leaves, the least cost of two parts together, and the second's leaves."""
    least = np.full(min(len(one) + len(other) - 1, most + 1), np.inf)
    shares = np.zeros(len(least), np.intp)
    for leaves, cost in enumerate(other[: len(least)].tolist()):
        together = one[: len(least) - leaves] + cost
        is_better = together < least[leaves:][: len(together)]
        least[leaves:][: len(together)][is_better] = together[is_better]
        shares[leaves:][: len(together)][is_better] = leaves
    return least, shares.tolist()
