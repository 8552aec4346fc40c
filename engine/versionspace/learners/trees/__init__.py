"""Decision trees: ID3, C4.5, and the smallest tree."""

from versionspace.learners.trees.learning import learn_tree
from versionspace.learners.trees.nodes import Branch, Node
from versionspace.learners.trees.tree import Explanation, Tree

__all__ = ["Branch", "Explanation", "Node", "Tree", "learn_tree"]
