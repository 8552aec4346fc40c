"""Cutting a grown tree back to the part with the shortest description."""

from collections.abc import Callable

import numpy as np

from versionspace.learners.description import TREE_WEIGHT, Reals, beats_chance, entropy_bits
from versionspace.learners.trees.growth import breadth_first
from versionspace.learners.trees.splits.splitter import Draft

_TINY = 1e-7


def _measured(root: Draft, measure: Callable[[Reals], Reals]) -> dict[Draft, float]:
    """A measure of each node's counts. Every node comes after its children."""
    nodes = breadth_first(root)[::-1]
    return dict(zip(nodes, measure(np.array([x.counts for x in nodes]).T).tolist(), strict=True))


def prune_back(root: Draft, leaf_cost: Callable[[Reals], Reals]) -> None:
    """Make a leaf of each node whose test, with all below it, does not pay for itself."""
    costs = _measured(root, leaf_cost)
    for node, as_leaf in costs.items():
        as_test = node.price + sum(costs[child] for _, child in node.branches)
        if node.branches and as_test + _TINY < as_leaf:
            costs[node] = as_test
        else:
            node.branches = []


def is_significant(root: Draft) -> bool:
    """Whether the tree's tests beat chance."""
    bits = _measured(root, entropy_bits)
    tests = [node for node in bits if node.branches]
    gains = [bits[node] - sum(bits[child] for _, child in node.branches) for node in tests]
    return beats_chance(np.array(gains), np.array([node.price for node in tests]) / TREE_WEIGHT)


def limit_leaves(root: Draft, leaf_cost: Callable[[Reals], Reals], most: int) -> None:
    """Of the ways to cut a tree back to at most `most` leaves, take the cheapest.

    It is a knapsack, solved from the bottom up.
    """
    # By node, the least cost with 0, 1, 2 ... leaves.
    costs: dict[Draft, Reals] = {}
    # By child and number of leaves for it and its earlier siblings, how many of those it gets.
    shares: dict[Draft, list[int]] = {}
    for node, as_leaf in _measured(root, leaf_cost).items():
        as_test = np.array([node.price] if node.branches else [np.inf] * 2)
        for _, child in node.branches:
            as_test, shares[child] = _combined(as_test, costs[child], most)
        costs[node] = np.append(np.inf, np.minimum(as_test[1:], as_leaf))
    allowed = [(root, most)]
    for node, leaves in allowed:
        cost = costs[node][: leaves + 1]
        if (leaves := int(np.argmax(cost <= cost.min() + _TINY))) == 1:
            node.branches = []
        for _, child in reversed(node.branches):
            allowed.append((child, shares[child][leaves]))
            leaves -= shares[child][leaves]


def _combined(one: Reals, other: Reals, most: int) -> tuple[Reals, list[int]]:
    """For each number of leaves, the least cost of two parts together, and the second's leaves."""
    least = np.full(min(len(one) + len(other) - 1, most + 1), np.inf)
    shares = np.zeros(len(least), np.intp)
    for leaves, cost in enumerate(other[: len(least)].tolist()):
        together = one[: len(least) - leaves] + cost
        better = (together < least[leaves:][: len(together)]).nonzero()[0]
        least[leaves + better], shares[leaves + better] = together[better], leaves
    return least, shares.tolist()
