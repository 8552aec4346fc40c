"""From the arrays of growth to nodes whose tests are constraints."""

import math
from typing import Any

from versionspace.learners.trees.frontier import TOLERANCE, Way
from versionspace.learners.trees.growth import LEAF, Level
from versionspace.learners.trees.tests import Tests
from versionspace.learners.trees.tree import Branch, Node
from versionspace.terms import Constraint

_EMPTY_SHOWN = 20
"""Past this many, the values that no example has at a node share a leaf even without pruning."""

_Shape = list[tuple[int, int, int | None, list[Way]]]
"""For each node: its depth, its place in that level or -1 if no row reaches it, its parent, and
the ways to its children, which follow those of the nodes before it."""


def assemble(tests: Tests, levels: list[Level], *, by_ratio: bool) -> tuple[Node, ...]:
    """The nodes that the root leads to, level by level.

    With `by_ratio` the tree is C4.5's: its merits are kept, and its empty branches pooled.
    """
    attributes = [level.attribute.tolist() for level in levels]
    shape = _shape(tests, levels, attributes, 1 if by_ratio else _EMPTY_SHOWN)
    constraint_of = _constraints(tests, shape)
    names = tests.candidates.examples.language.names
    counts = [list(map(tuple, level.counts.T.tolist())) for level in levels]
    nothing, nodes, child = (0,) * len(counts[0][0]), [], 1
    spent: dict[int | None, frozenset[str]] = {None: frozenset()}
    for depth, at, parent, ways in shape:
        if not ways and depth:
            nodes.append(Node(counts[depth][at] if at >= 0 else nothing, parent))
            continue
        name = names[attributes[depth][at]] if ways else None
        branches = tuple(
            Branch(way.takes, constraint_of.get(way.candidate, way.constraint), number)
            for number, way in enumerate(ways, child)
        )
        child += len(ways)
        working = _working(levels[depth], at, names, name, spent[parent], by_ratio)
        is_spent = name is not None and tests.is_used_up(attributes[depth][at])
        spent[len(nodes)] = spent[parent] | {name or ""} if is_spent else spent[parent]
        nodes.append(Node(counts[depth][at], parent, name, branches, *working))
    return tuple(nodes)


def _shape(tests: Tests, levels: list[Level], attributes: list[list[int]], empty: int) -> _Shape:
    shape: _Shape = [(0, 0, None, [])]
    for number, (depth, at, _, ways) in enumerate(shape):
        if at < 0 or attributes[depth][at] == LEAF:
            continue
        below = levels[depth + 1]
        start, stop = below.parent.searchsorted((at, at + 1)).tolist()
        child_at = dict(zip(below.slot[start:stop].tolist(), range(start, stop), strict=True))
        offered = tests.ways(attributes[depth][at], int(levels[depth].choice[at]))
        ways += [way for way in offered if way.slot in child_at or way.takes == "constraint"]
        if len(ways) - len(child_at) > empty:
            ways[:] = [way for way in ways if way.slot in child_at]
            ways += [Way(-1, "rest")] * all(way.takes != "rest" for way in ways)
        shape += [(depth + 1, child_at.get(way.slot, -1), number, []) for way in ways]
    return shape


def _constraints(tests: Tests, shape: _Shape) -> dict[int | None, Constraint]:
    used = list({way.candidate for *_, ways in shape for way in ways if way.candidate is not None})
    found = tests.candidates.conditions([candidate] for candidate in used)
    return {one: met[0][1] for one, met in zip(used, found, strict=True) if met}


def _working(
    level: Level,
    at: int,
    names: tuple[str, ...],
    chosen: str | None,
    spent: frozenset[str],
    by_ratio: bool,
) -> tuple[Any, ...]:
    """A node's gains, ratios and ties."""
    row = level.scored.searchsorted(at)
    gains = dict(zip(names, level.gains[row].round(12).tolist(), strict=True))
    for name in spent:
        del gains[name]
    merits = {n: m for n, m in zip(names, level.merits[row].tolist(), strict=True) if m > -math.inf}
    bar = merits.pop(chosen or "", math.inf)
    ties = tuple(name for name, merit in merits.items() if merit >= bar - TOLERANCE)
    if not by_ratio or chosen is None:
        return gains, {}, ties
    return gains, {chosen: bar, **merits}, ties
