"""A tree's nodes, and the figures that follow from them alone."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from versionspace.language import Language
from versionspace.learners.description import prior_rows, probabilities, smoothed
from versionspace.learners.figures import importances
from versionspace.learners.trees.nodes import Branch, Node, blended
from versionspace.logic import Condition, Logic

Method: TypeAlias = Literal["mdl", "id3", "smallest", "c4.5"]
"""Only the trees of format 1 are C4.5's."""


@dataclass(frozen=True, eq=False, repr=False)
class Structure:
    """The root is node 0, and every node comes after its parent."""

    logic: Logic
    classes: tuple[str, ...]
    nodes: tuple[Node, ...]
    method: Method
    incomplete: frozenset[str] = frozenset()
    """The tested attributes that some training example lacks."""
    optimal: bool | None = None
    """Whether the tree is proved to be the smallest; None if that was not sought."""

    @property
    def language(self) -> Language:
        return self.logic.language

    @property
    def root(self) -> Node:
        return self.nodes[0]

    @property
    def tests(self) -> int:
        return len(self.nodes) - self.leaves

    @property
    def leaves(self) -> int:
        return sum(not node.branches for node in self.nodes)

    @property
    def errors(self) -> float:
        """The training examples that the tree gets wrong."""
        return sum(node.errors for node in self.nodes if not node.branches)

    @cached_property
    def depths(self) -> list[int]:
        """For each node, the tests above it."""
        depths: list[int] = []
        for node in self.nodes:
            depths.append(0 if node.parent is None else depths[node.parent] + 1)
        return depths

    @cached_property
    def counts(self) -> NDArray[Any]:
        """For each node, its training examples of each class."""
        return np.array([node.counts for node in self.nodes])

    @cached_property
    def shares(self) -> NDArray[np.float64]:
        """For each node, the probability of each class: its own share, smoothed by its parent's."""
        counts, depths = self.counts.T, np.array(self.depths)
        rows = prior_rows(counts[:, [not node.branches for node in self.nodes]])
        labels = np.array(list(map(self.classes.index, self.labels)))
        parents = np.array([node.parent or 0 for node in self.nodes])
        shares = smoothed(counts, 1 / len(counts))
        by_depth = depths.argsort(kind="stable")
        for at in np.split(by_depth, np.bincount(depths).cumsum()[:-1]):
            shares[:, at] = probabilities(counts[:, at], shares[:, parents[at]], rows, labels[at])
        return shares.T

    @cached_property
    def labels(self) -> list[str]:
        """For each node, its majority. The nodes above decide a tie."""
        shares: list[list[float]] = []
        for node in self.nodes:
            shares.append(blended(node.counts, () if node.parent is None else shares[node.parent]))
        is_most = self.counts == self.counts.max(axis=1, keepdims=True)
        return [self.classes[best] for best in (is_most * shares).argmax(axis=1).tolist()]

    @property
    def importances(self) -> dict[str, float]:
        """By attribute, its share of the information that the tests give about the labels."""
        bits = [node.size * node.entropy for node in self.nodes]
        gains = (
            (self.logic.indices[node.attribute], own - sum(bits[b.child] for b in node.branches))
            for node, own in zip(self.nodes, bits, strict=True)
            if node.attribute is not None
        )
        return importances(self.language.names, gains)

    def condition(self, node: Node, branch: Branch) -> Condition:
        assert node.attribute is not None and branch.constraint is not None
        return self.logic.indices[node.attribute], branch.constraint
