"""A tree's nodes, and the figures that follow from them alone."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from versionspace.language import Language
from versionspace.learners.trees.nodes import Branch, Node, blended
from versionspace.logic import Condition, Logic

Method: TypeAlias = Literal["c4.5", "id3", "smallest"]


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
    def errors(self) -> int:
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
    def shares(self) -> NDArray[np.float64]:
        """For each node, the probability of each class."""
        shares: list[list[float]] = []
        for node in self.nodes:
            shares.append(blended(node.counts, () if node.parent is None else shares[node.parent]))
        return np.array(shares)

    @cached_property
    def labels(self) -> list[str]:
        """For each node, its majority."""
        return [self.classes[best] for best in self.shares.argmax(axis=1).tolist()]

    def condition(self, node: Node, branch: Branch) -> Condition:
        assert node.attribute is not None and branch.constraint is not None
        return self.logic.indices[node.attribute], branch.constraint
