"""From the arrays of growth to nodes whose tests are constraints."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from operator import add

from versionspace.learners.trees.frontier import TOLERANCE, Way
from versionspace.learners.trees.growth import LEAF, Level
from versionspace.learners.trees.tests import Tests
from versionspace.learners.trees.tree import Branch, Node, blended
from versionspace.terms import Constraint

_EMPTY_SHOWN = 20
"""Past this many, the values that no example has at a node share a leaf even without pruning."""

_REST = Way(-1, "rest")


@dataclass(slots=True)
class _Draft:
    """A node. `at` is its place in its level, or None for a leaf."""

    counts: Sequence[int]
    at: int | None
    parent: int | None = None
    depth: int = 0
    shares: Sequence[float] = ()
    ways: Sequence[Way] = ()


def assemble(tests: Tests, levels: list[Level], *, is_pruned: bool) -> tuple[Node, ...]:
    """The nodes that the root leads to, level by level."""
    drafts = _drafts(tests, levels, is_pruned)
    constraint_of = _constraints(tests, drafts)
    names = tests.candidates.examples.language.names
    nodes: list[Node] = []
    spent: dict[int | None, tuple[str, ...]] = {None: ()}
    child = 1
    for draft in drafts:
        node = Node(tuple(draft.counts), draft.parent)
        if draft.ways and draft.at is not None:
            attribute = int(levels[draft.depth].attribute[draft.at])
            branches = tuple(
                Branch(way.takes, constraint_of.get(way.candidate, way.constraint), number)
                for number, way in enumerate(draft.ways, child)
            )
            child += len(branches)
            node = Node(node.counts, node.parent, names[attribute], branches)
            used_up = (names[attribute],) * tests.is_used_up(attribute)
            spent[len(nodes)] = spent[draft.parent] + used_up
        if draft.at is not None:
            level = levels[draft.depth]
            node = _with_working(node, level, draft.at, names, spent[draft.parent], is_pruned)
        nodes.append(node)
    return tuple(nodes)


def _drafts(tests: Tests, levels: list[Level], is_pruned: bool) -> list[_Draft]:
    counts = [level.counts.T.tolist() for level in levels]
    attributes = [level.attribute.tolist() for level in levels]
    nothing = [0] * len(counts[0][0])
    drafts = [_Draft(counts[0][0], 0)]
    for number, draft in enumerate(drafts):
        at, depth = draft.at, draft.depth
        if at is None or attributes[depth][at] == LEAF:
            continue
        below = levels[depth + 1]
        start, stop = below.parent.searchsorted((at, at + 1)).tolist()
        draft.shares = blended(
            draft.counts, () if draft.parent is None else drafts[draft.parent].shares
        )
        filled = {
            slot: _Draft(
                counts[depth + 1][child],
                None if attributes[depth + 1][child] == LEAF else child,
                number,
                depth + 1,
            )
            for child, slot in enumerate(below.slot[start:stop].tolist(), start)
        }
        ways = tests.ways(attributes[depth][at], int(levels[depth].choice[at]))
        branches = [
            (way, filled.get(way.slot) or _Draft(nothing, None, number, depth + 1))
            for way in ways
            if way.slot in filled or way.takes == "constraint"
        ]
        branches = _pooled(branches, draft, is_pruned) if len(branches) > 2 else branches
        draft.ways = [way for way, _ in branches]
        drafts += [child for _, child in branches]
    return drafts


def _pooled(
    branches: list[tuple[Way, _Draft]], parent: _Draft, is_pruned: bool
) -> list[tuple[Way, _Draft]]:
    """One branch in the place of the leaves that say what an unseen value gets anyway."""
    label = max(range(len(parent.shares)), key=parent.shares.__getitem__)
    kept, pooled = [], []
    for branch in branches:
        child = branch[1]
        most = max(child.counts)
        agrees = child.at is None and child.counts[label] == most and (is_pruned or not most)
        (pooled if agrees else kept).append(branch)
    if len(pooled) <= (1 if is_pruned else _EMPTY_SHOWN) or not kept:
        return branches
    if any(way.takes == "rest" for way, _ in kept):
        return branches
    rest = pooled[0][1]
    for _, child in pooled[1:]:
        rest.counts = list(map(add, rest.counts, child.counts))
    return [*kept, (_REST, rest)]


def _constraints(tests: Tests, drafts: list[_Draft]) -> dict[int | None, Constraint]:
    used = [*{way.candidate for node in drafts for way in node.ways if way.candidate is not None}]
    found = tests.candidates.conditions([candidate] for candidate in used)
    return {one: met[0][1] for one, met in zip(used, found, strict=True) if met}


def _with_working(
    node: Node, level: Level, at: int, names: Sequence[str], spent: Sequence[str], is_pruned: bool
) -> Node:
    row = level.scored.searchsorted(at)
    gains = dict(zip(names, level.gains[row].round(12).tolist(), strict=True))
    for name in spent:
        del gains[name]
    merits = {n: m for n, m in zip(names, level.merits[row].tolist(), strict=True) if m > -math.inf}
    bar = max(merits.values(), default=0) - TOLERANCE
    best = [name for name, merit in merits.items() if merit >= bar]
    ties = tuple(best[1:]) if best[:1] == [node.attribute] else ()
    return Node(*node[:4], gains, merits if is_pruned else {}, ties)
