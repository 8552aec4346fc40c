"""A tree's branches, and the paths that instances take, in words."""

from collections.abc import Iterator

import numpy as np

from versionspace.columns import Rows
from versionspace.groups import distinct_rows
from versionspace.learners.figures import shares_text
from versionspace.learners.trees.nodes import Branch, Node
from versionspace.learners.trees.structure import Structure
from versionspace.logic.forms import spelled
from versionspace.phrases import amount
from versionspace.reading import Examples

_DEEPEST_INDENT = 24

_LONGEST_STEP = 200
"""Each instance gets a path, so a branch that names a thousand towns is abridged there."""


def branch_texts(tree: Structure) -> list[str]:
    """For each node, the branch that leads to it."""
    branches = [(node, branch) for node in tree.nodes for branch in node.branches]
    # One call to Prolog for all the forms, which `logic` then remembers.
    tree.logic.forms([tree.condition(node, b) for node, b in branches if b.constraint is not None])
    texts = [""] * len(tree.nodes)
    for node, branch in branches:
        texts[branch.child] = _branch_text(tree, node, branch)
    return texts


def _branch_text(tree: Structure, node: Node, branch: Branch) -> str:
    name = spelled(node.attribute)
    if branch.takes == "missing":
        return f"{name} is missing"
    if branch.constraint is not None:
        (text,) = tree.logic.texts([tree.condition(node, branch)])
        has_gaps = branch.takes != "constraint" and node.attribute in tree.incomplete
        return text + " or missing" * has_gaps
    others = [other for other in node.branches if other is not branch]
    if len(others) > 1:
        return f"any other {name}"
    if others[0].takes == "missing":
        return f"{name} is known"
    return f"not ({_branch_text(tree, node, others[0])})"


def distinct_paths(
    tree: Structure, steps: list[str], instances: Examples, reached: Rows
) -> tuple[list[list[str]], Rows]:
    """The paths that instances took to the nodes `reached`, and the index of each one's path.

    Instances share a path if they end at one node and lack the same values.
    """
    tested = sorted({node.attribute for node in tree.nodes if node.attribute is not None})
    gaps = {name: instances.columns[tree.logic.indices[name]].missing for name in tested}
    keys = [reached, *(flags.astype(np.intp) for flags in gaps.values() if flags.any())]
    firsts, chosen = distinct_rows(keys, len(instances))
    short, paths = list(map(_abridged, steps)), []
    for row in firsts.tolist():
        lacking = frozenset(name for name, flags in gaps.items() if flags[row])
        paths.append(path(tree, short, int(reached[row]), lacking))
    return paths, chosen


def _abridged(step: str) -> str:
    if len(step) <= _LONGEST_STEP:
        return step
    start, end = step[: _LONGEST_STEP // 2], step[-_LONGEST_STEP // 4 :]
    return f"{start.rsplit(' ', 1)[0]} … {end.split(' ', 1)[-1]}"


def path(
    tree: Structure, steps: list[str], at: int, lacking: frozenset[str] = frozenset()
) -> list[str]:
    """The branches down to a node, for an instance that has no value for those `lacking`."""
    node, path = tree.nodes[at], []
    if node.attribute is not None:
        state = "is missing" if node.attribute in lacking else "has a value with no branch"
        path.append(f"{spelled(node.attribute)} {state}")
    while node.parent is not None:
        step, at, node = steps[at], node.parent, tree.nodes[node.parent]
        is_unsaid = node.attribute in lacking and not step.endswith(" missing")
        path.append(f"{spelled(node.attribute)} is missing" if is_unsaid else step)
    return path[::-1]


def branch_lines(tree: Structure, steps: list[str]) -> Iterator[str]:
    """A line for each branch. A leaf gives its label, its examples, and any errors and shares."""
    if not tree.root.branches:
        yield f"anything → {_leaf(tree, 0)}"
    for at in preorder(tree)[1:]:
        depth = tree.depths[at] - 1
        beyond = f"[{depth + 1}] " if depth > _DEEPEST_INDENT else ""
        step = "otherwise" if steps[at].startswith("not (") else steps[at]
        line = "│   " * min(depth, _DEEPEST_INDENT) + beyond + step
        yield line if tree.nodes[at].branches else f"{line} → {_leaf(tree, at)}"


def _leaf(tree: Structure, at: int) -> str:
    node = tree.nodes[at]
    figures = amount(node.size) + f", {amount(node.errors)} wrong" * bool(node.errors)
    if node.errors and at:
        figures += f": {shares_text(tree.classes, node.counts, tree.root.counts)}"
    return f"{spelled(tree.labels[at])} ({figures})"


def preorder(tree: Structure) -> list[int]:
    order, waiting = [], [0]
    while waiting:
        order.append(at := waiting.pop())
        waiting += [branch.child for branch in reversed(tree.nodes[at].branches)]
    return order
