"""Decision trees: by description length, by ID3, and the smallest tree.

A tree is learned as drafts, and only then turned into nodes:

    learning    `learn_tree`, which picks one of the three methods
    growth      top-down induction, by information gain, plain or less the price of a test
    splits/     the best test of each attribute at each node
    lookahead   pairs of tests, where no single test pays
    pruning     cutting back to the tests that pay, or to a number of leaves
    optimal/    branch and bound for the smallest tree
    assembly    from drafts to a `Tree`

The model is in `nodes`, `structure` and `tree`. `paths` puts its branches in words, `as_rules`
turns it into a decision list, and `stored` saves it.
"""

from versionspace.learners.trees.learning import learn_tree
from versionspace.learners.trees.nodes import Branch, Node
from versionspace.learners.trees.tree import Explanation, Tree

__all__ = ["Branch", "Explanation", "Node", "Tree", "learn_tree"]
