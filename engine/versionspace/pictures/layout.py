"""Where the boxes of a graph go. This sees only their sizes, and gives their centres."""

from collections.abc import Sequence
from graphlib import TopologicalSorter
from statistics import fmean
from typing import TypeAlias

from versionspace.pictures.shapes import Point

Edge: TypeAlias = tuple[int, int]

SPACING = 7
_LINE_GAP = 16
_SWEEPS = 6


def depths_of(count: int, edges: Sequence[Edge]) -> list[int]:
    """For each node, the length of the longest path that leads to it."""
    parents: dict[int, list[int]] = {node: [] for node in range(count)}
    for tail, head in edges:
        parents[head].append(tail)
    depths = [0] * count
    for node in TopologicalSorter(parents).static_order():
        depths[node] = max((depths[parent] + 1 for parent in parents[node]), default=0)
    return depths


def in_levels(
    sizes: Sequence[Point], edges: Sequence[Edge], depths: Sequence[int], gap: float, room: float
) -> list[Point]:
    """A row for each depth, about one axis. A row that is wider than `room` takes several lines."""
    levels = [[n for n, own in enumerate(depths) if own == depth] for depth in sorted(set(depths))]
    _reduce_crossings(levels, edges)
    centres, top = [(0.0, 0.0)] * len(sizes), 0.0
    lines = [_lines(level, sizes, room) for level in levels]
    widest = max(_width(line, sizes) for level in lines for line in level)
    pitch = widest / max(len(line) for level in lines for line in level)
    for level in lines:
        for line in level:
            height, needed = max(sizes[n][1] for n in line), _width(line, sizes)
            extra = max(pitch - needed / len(line), 0)
            left = -(needed + extra * len(line)) / 2
            for node in line:
                slot = sizes[node][0] + SPACING + extra
                centres[node] = left + slot / 2, top + height / 2
                left += slot
            top += height + _LINE_GAP
        top += gap - _LINE_GAP
    return centres


def as_tree(
    sizes: Sequence[Point], edges: Sequence[Edge], gap: float, *, sideways: bool
) -> list[Point]:
    """Each subtree gets a strip of its own, with its root in the middle. Children keep their order.

    A node with several parents lies in the strip of the first.
    """
    depths = depths_of(len(sizes), edges)
    along = [size[not sideways] for size in sizes]
    strips = [size[sideways] + SPACING for size in sizes]
    first_parents = {head: tail for tail, head in reversed(edges)}
    children: list[list[int]] = [[] for _ in sizes]
    for node, parent in sorted(first_parents.items()):
        children[parent].append(node)
    downwards = sorted(range(len(sizes)), key=depths.__getitem__)
    for node in reversed(downwards):
        strips[node] = max(strips[node], sum(strips[child] for child in children[node]))
    middles = [0.0] * len(sizes)
    roots = [node for node in downwards if node not in first_parents]
    for above, below in [(None, roots), *((node, children[node]) for node in downwards)]:
        start = (0 if above is None else middles[above]) - sum(strips[n] for n in below) / 2
        for node in below:
            middles[node] = start + strips[node] / 2
            start += strips[node]
    for node in reversed(downwards):
        if below := children[node]:
            leeway = (strips[node] - sizes[node][sideways] - SPACING) / 2
            shift = (middles[below[0]] + middles[below[-1]]) / 2 - middles[node]
            middles[node] += min(max(shift, -leeway), leeway)
    starts = [0.0] * (max(depths) + 2)
    for node in downwards:
        depth = depths[node]
        starts[depth + 1] = max(starts[depth + 1], starts[depth] + along[node] + gap)
    places = [(middles[n], starts[depths[n]] + along[n] / 2) for n in range(len(sizes))]
    return [(y, x) for x, y in places] if sideways else places


def _reduce_crossings(levels: list[list[int]], edges: Sequence[Edge]) -> None:
    """Sugiyama's method: sort each level by where its neighbours are, going down and up in turn."""
    place = {n: (at + 0.5) / len(level) for level in levels for at, n in enumerate(level)}
    above: dict[int, list[int]] = {node: [] for node in place}
    below: dict[int, list[int]] = {node: [] for node in place}
    for tail, head in edges:
        above[head].append(tail)
        below[tail].append(head)
    for neighbours, order in [(below, levels[::-1]), (above, levels)] * _SWEEPS:
        for level in order:
            pull = {n: fmean(place[other] for other in neighbours[n] or [n]) for n in level}
            level.sort(key=pull.__getitem__)
            place.update((node, (at + 0.5) / len(level)) for at, node in enumerate(level))


def _lines(level: list[int], sizes: Sequence[Point], room: float) -> list[list[int]]:
    """The nodes are dealt out in turn, so that each stays near its place from left to right."""
    for count in range(1, len(level)):
        lines = [level[start::count] for start in range(count)]
        if all(_width(line, sizes) - SPACING <= room for line in lines):
            return lines
    return [[node] for node in level]


def _width(line: Sequence[int], sizes: Sequence[Point]) -> float:
    return sum(sizes[node][0] + SPACING for node in line)
