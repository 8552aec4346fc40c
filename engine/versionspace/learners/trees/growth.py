"""Top-down induction of a tree, breadth first.

All the open nodes of a level are scored in the same NumPy calls.
"""

import math
from collections.abc import Callable, Mapping
from itertools import count
from typing import TypeAlias

import numpy as np

from versionspace.columns import Rows
from versionspace.learners.description import TREE_WEIGHT, Reals
from versionspace.learners.trees.nodes import TOLERANCE
from versionspace.learners.trees.splits.dispatch import Splitters
from versionspace.learners.trees.splits.splitter import Draft, NodeBatch, Scores, Way
from versionspace.terms import ANY

Criterion: TypeAlias = Callable[[NodeBatch, Scores], Reals]
"""By node and attribute, the merits to choose by, in bits for each row. -inf rules a test out."""

SecondOpinion: TypeAlias = Callable[[NodeBatch, Scores, Reals], Mapping[int, int]]
"""From the merits of the tests: some nodes, and the attribute that each should test instead."""

PlannedTests: TypeAlias = Mapping[tuple[int, int], tuple[int, int]]
"""The test of each inner node, by the node's depth and first row."""

_BRANCH_BITS = 3
"""What it takes to say of one more branch whether it is a leaf."""

_GROWN_SHARE = 0.7
"""A test that saves this share of its price is made, since the tests below may repay the rest."""

_EMPTY_SHOWN = 20
"""Past this many, the values that no example has at a node share one leaf."""

_NO_ROWS: Rows = np.zeros(0, np.intp)


def information_gain(batch: NodeBatch, scores: Scores) -> Reals:
    """ID3's. A gain of zero will do, since the tests below may need this one."""
    saved = batch.impurity[:, None] - scores.impurity
    return np.where(saved > -np.inf, np.maximum(saved, 0) / batch.sizes[:, None], -np.inf)


def gain_without_names(batch: NodeBatch, scores: Scores) -> Reals:
    """As ID3's, but a test with a branch for nearly every row, as on names, is the last resort."""
    is_name = (3 * scores.branches > 2 * batch.sizes[:, None]) & (scores.branches > 3)
    merits: Reals = information_gain(batch, scores) - is_name * len(batch.counts)
    return merits


def net_gain(batch: NodeBatch, scores: Scores) -> Reals:
    """The bits that a test saves on the labels, less its price."""
    saved, price = batch.impurity[:, None] - scores.impurity, prices(scores)
    return np.where(saved > _GROWN_SHARE * price, (saved - price) / batch.sizes[:, None], -np.inf)


def prices(scores: Scores) -> Reals:
    """The bits that describe each test: its attribute, its choice and its further branches."""
    naming = math.log2(scores.bits.shape[1]) + scores.bits
    bits: Reals = TREE_WEIGHT * (naming + _BRANCH_BITS * (scores.branches - 1))
    return bits


def grow(
    splitters: Splitters,
    criterion: Criterion,
    max_depth: int | None,
    lookahead: SecondOpinion | None = None,
    plan: PlannedTests | None = None,
) -> Draft:
    """Split until the nodes are pure or no test has any merit, or else as the plan says."""
    root = splitters.draft(np.arange(len(splitters.labelled.classes)), {})
    level = [root]  # The root's gains are reported even if it stays a leaf.
    for depth in count():
        scores = splitters.score(batch := NodeBatch(splitters.labelled, level))
        gains, merits = np.maximum(information_gain(batch, scores), 0), criterion(batch, scores)
        # Ties go to the first column.
        best = merits.max(axis=1, keepdims=True)
        firsts = (merits >= best - TOLERANCE).argmax(axis=1).tolist()
        chosen = {at: firsts[at] for at in (best > -np.inf).nonzero()[0].tolist()}
        if lookahead and depth + 1 != max_depth:
            chosen |= lookahead(batch, scores, merits)
        price = prices(scores) if criterion is net_gain else 0 * scores.bits
        workings = zip(level, gains.round(12).tolist(), merits.round(12).tolist(), strict=True)
        for at, (node, own_gains, own_merits) in enumerate(workings):
            node.gains, node.merits, test = own_gains, own_merits, None
            if plan is not None:
                test = plan.get((depth, int(node.rows[0])))
            elif at in chosen and depth != max_depth and _is_mixed(node):
                test = chosen[at], int(scores.choice.item(at, chosen[at]))
                node.price = price.item(at, chosen[at])
            if test:
                _divide(splitters, node, *test)
        level = [child for node in level for _, child in node.branches if _is_mixed(child)]
        if not level or depth + 1 == max_depth:
            break
    return root


def _is_mixed(node: Draft) -> bool:
    return max(node.counts) < sum(node.counts)


def _divide(splitters: Splitters, node: Draft, attribute: int, choice: int) -> None:
    """In the textbook's tree, a value that no row has gets an empty leaf."""
    path = node.path if attribute in node.path else {**node.path, attribute: ANY}
    parts = splitters.divided(node.rows, attribute, choice)
    children = {slot: splitters.draft(rows, path) for slot, rows in parts.items()}
    ways = splitters.of[attribute].ways(attribute, choice, list(children.values()))
    if attribute in splitters.candidates.unlisted and ways[0].constraint is not None:
        children[0].path = {**path, attribute: ways[0].constraint}
    node.test, node.rows = (attribute, choice), _NO_ROWS
    if len(ways) > len(children) + _EMPTY_SHOWN + 1 and ways[-1].takes == "missing":
        node.branches = [(ways[slot], child) for slot, child in children.items()]
        node.branches.append((Way("rest"), splitters.draft(_NO_ROWS, path)))
        return
    for slot, way in enumerate(ways):
        if slot in children or (way.takes == "constraint" and not splitters.is_pruned):
            node.branches.append((way, children.get(slot) or splitters.draft(_NO_ROWS, path)))


def breadth_first(root: Draft) -> list[Draft]:
    nodes = [root]
    for node in nodes:
        nodes += (child for _, child in node.branches)
    return nodes
