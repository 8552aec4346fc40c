"""Top-down induction of a tree, breadth first.

All the open nodes of a level are scored and split in the same NumPy calls, so the calls grow with
the depth of the tree and not with its size. Throughout, `rows` are the rows that have not reached
a leaf, in ascending order, and `node` has the number of each one's node in the current level.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeAlias

import numpy as np

from versionspace.columns import Flags, Rows
from versionspace.learners.description import Reals
from versionspace.learners.trees.criteria import Criterion, information_gain, net_gain, prices
from versionspace.learners.trees.nodes import TOLERANCE
from versionspace.learners.trees.splits.batch import NodeBatch, Path, children
from versionspace.learners.trees.splits.dispatch import Splitters
from versionspace.learners.trees.splits.splitter import Scores
from versionspace.terms import ANY

LEAF = -1

Plan: TypeAlias = Mapping[tuple[int, int], tuple[int, int]]
"""The attribute and choice of each inner node, by its depth and first row."""

SecondOpinion: TypeAlias = Callable[[NodeBatch, Scores, Reals], tuple[Rows, Rows]]
"""From the merits of the tests: some nodes, and the attribute that each should test instead."""


@dataclass
class Level:
    """The nodes at one depth that some row reaches, in the order of their parents.

    `counts` is by class and node. `parent` is a node of the level above, and `slot` its branch.
    """

    counts: Reals
    parent: Rows
    slot: Rows
    attribute: Rows = field(init=False)
    choice: Rows = field(init=False)
    price: Reals = field(init=False)
    """The bits that each node's test costs, where the criterion asks that."""
    scored: Rows = field(init=False)
    """The nodes for which `gains` and `merits` have a line, with an item for each attribute."""
    gains: Reals = field(init=False)
    merits: Reals = field(init=False)
    is_priced: bool = False
    """Whether the merits are net gains."""

    def __post_init__(self) -> None:
        self.attribute, self.choice = np.full((2, len(self.slot)), LEAF, np.intp)
        self.price, self.scored = np.zeros(len(self.slot)), self.parent[:0]

    @property
    def is_pure(self) -> Flags:
        pure: Flags = self.counts.max(axis=0) == self.counts.sum(axis=0)
        return pure

    @property
    def tests(self) -> list[tuple[int, int]]:
        """The attribute and choice of each node. A leaf's attribute is `LEAF`."""
        return list(zip(self.attribute.tolist(), self.choice.tolist(), strict=True))

    def children_of(self, parent: int) -> range:
        return range(bisect_left(self._parents, parent), bisect_right(self._parents, parent))

    @cached_property
    def _parents(self) -> list[int]:
        return list(self.parent.tolist())


def grow(
    splitters: Splitters,
    criterion: Criterion,
    max_depth: int | None,
    lookahead: SecondOpinion | None = None,
    plan: Plan | None = None,
) -> list[Level]:
    """Split until the nodes are pure or no test has any merit, or else as the plan says."""
    labelled = splitters.rows
    rows = np.arange(len(labelled.classes))
    node, zero = np.zeros_like(rows), np.zeros(1, np.intp)
    levels = [Level(labelled.counts(rows), zero, zero)]
    paths: list[Path] = [{}] if splitters.need_paths else []
    while True:
        level, depth = levels[-1], len(levels) - 1
        is_open = ~level.is_pure & (depth != max_depth)
        if depth and not is_open.any():
            return levels
        # The root's gains are reported even if it stays a leaf.
        is_scored = is_open | (not depth)
        scored = level.scored = is_scored.nonzero()[0]
        own_paths = paths and [paths[at] for at in scored.tolist()]
        counts = level.counts.take(scored, axis=1)
        batch = NodeBatch(labelled, *_within(is_scored, rows, node), counts, own_paths)
        ahead = lookahead if depth + 1 != max_depth else None
        attribute, choice = _choose(level, batch, splitters.score(batch), criterion, ahead)
        if plan is not None:
            attribute, choice = _planned(batch, depth, plan)
        is_split = (attribute != LEAF) & is_open.take(scored)
        if not is_split.any():
            return levels
        split, attribute, choice = scored[is_split], attribute[is_split], choice[is_split]
        level.attribute[split], level.choice[split] = attribute, choice
        rows, node = _within(is_split, batch.rows, batch.node)
        slots = splitters.slots(rows, node, attribute, choice)
        node, counts, parent, slot = children(labelled, rows, node, slots)
        levels.append(below := Level(counts, split.take(parent), slot))
        paths = paths and _extended(splitters, paths, level, below)


def _choose(
    level: Level,
    batch: NodeBatch,
    scores: Scores,
    criterion: Criterion,
    lookahead: SecondOpinion | None,
) -> tuple[Rows, Rows]:
    """The attribute and choice of each node of the batch. Ties go to the first column."""
    level.gains = np.maximum(information_gain(batch, scores), 0)
    level.merits = criterion(batch, scores)
    best = level.merits.max(axis=1)
    attribute = (level.merits >= best[:, None] - TOLERANCE).argmax(axis=1)
    attribute[best == -np.inf] = LEAF
    if lookahead:
        nodes, first = lookahead(batch, scores, level.merits)
        attribute[nodes] = first
    chosen = np.arange(len(attribute)), attribute
    if criterion is net_gain:
        level.price[level.scored], level.is_priced = prices(scores)[chosen], True
    return attribute, scores.choice[chosen]


def _extended(splitters: Splitters, paths: list[Path], level: Level, below: Level) -> list[Path]:
    """The paths of the nodes `below`, from those of their parents."""
    extended: list[Path] = []
    for parent, slot in zip(below.parent.tolist(), below.slot.tolist(), strict=True):
        path, attribute = dict(paths[parent]), int(level.attribute[parent])
        outcome = splitters.outcomes(attribute, int(level.choice[parent]))[0]
        is_narrowed = outcome.slot == slot and outcome.constraint is not None
        path[attribute] = outcome.constraint if is_narrowed else path.get(attribute, ANY)
        extended.append(path)
    return extended


def _within(is_kept: Flags, rows: Rows, node: Rows) -> tuple[Rows, Rows]:
    """The rows of some nodes, which are numbered afresh."""
    if is_kept.all():
        return rows, node
    kept = is_kept.take(node).nonzero()[0]
    return rows.take(kept), (is_kept.cumsum() - 1).take(node.take(kept))


def _planned(batch: NodeBatch, depth: int, plan: Plan) -> tuple[Rows, Rows]:
    _, firsts = np.unique(batch.node, return_index=True)
    tests = [plan.get((depth, row), (LEAF, 0)) for row in batch.rows[firsts].tolist()]
    attribute, choice = np.array(tests, np.intp).T
    return attribute, choice
