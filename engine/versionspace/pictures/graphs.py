"""Boxes of text joined by lines. Graphviz places them, and is given only their sizes."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from versionspace.pictures.picture import MARGIN, extra
from versionspace.pictures.shapes import (
    FONT_SIZE,
    GREY,
    INK,
    LEADING,
    PAPER,
    SMALL,
    Box,
    Line,
    Pen,
    Point,
    Shape,
    Text,
    text_width,
    wrapped,
)

EDGE = Pen("#7d8696", 1.2)
OUTLINE = Pen(GREY)

_POINTS_PER_INCH = 72
_PADDING = (10, 7)
_WIDEST_LINE = 230
_MOST_LINES = 9
_BOLD_WIDTH = 1.08


@dataclass(frozen=True)
class Node:
    """`lines` stand under a bold `heading` and over a small `footing`. `tip` is the whole text."""

    lines: Sequence[str] = ()
    heading: str = ""
    footing: Sequence[str] = ()
    fill: str | None = PAPER
    pen: Pen | None = OUTLINE
    radius: float = 6
    tip: str = ""

    @cached_property
    def _texts(self) -> list[Text]:
        return [
            *_stack([self.heading], FONT_SIZE, INK, bold=True),
            *_stack(self.lines, FONT_SIZE, INK, bold=False),
            *_stack(self.footing, SMALL, GREY, bold=False),
        ]

    @cached_property
    def size(self) -> Point:
        texts = self._texts
        widths = [text_width(t.text, t.size) * (_BOLD_WIDTH if t.bold else 1) for t in texts]
        height = sum(text.size * LEADING for text in texts)
        if self.pen is None:
            return max(widths, default=0) + 6, height + 2
        return max(widths, default=0) + 2 * _PADDING[0], height + 2 * _PADDING[1]

    def shapes(self, centre: Point) -> Iterator[Shape]:
        (x, y), (width, height) = centre, self.size
        left, top = x - width / 2, y - height / 2
        yield Box(left, top, width, height, self.fill, self.pen, self.radius, self.tip)
        y -= sum(text.size * LEADING for text in self._texts) / 2
        for text in self._texts:
            pitch = text.size * LEADING
            yield Text(x, y + pitch / 2, text.text, "middle", text.size, text.colour, text.bold)
            y += pitch


@dataclass(frozen=True)
class Layout:
    """The centres of the nodes in a picture of this size, margins included."""

    width: float
    height: float
    centres: list[Point]
    shapes: list[Shape]


def laid_out(
    nodes: Sequence[Node],
    edges: Iterable[tuple[int, int]],
    *,
    levels: Sequence[Sequence[int]] = (),
    sideways: bool = False,
    in_order: bool = False,
    gap: float = 44,
    left: float = 0,
    least_width: float = 340,
) -> Layout:
    """Edges run down, or to the right if `sideways`, and the nodes of a level stand abreast.

    With `in_order`, a node's children keep their order. `left` is room kept free on that side.
    """
    graph = extra("pygraphviz", "Laying out a graph").AGraph(
        directed=True,
        rankdir="LR" if sideways else "TB",
        ranksep=gap / _POINTS_PER_INCH,
        nodesep=(7 if sideways else 16) / _POINTS_PER_INCH,
        ordering="out" if in_order else "",
    )
    for number, node in enumerate(nodes):
        width, height = (length / _POINTS_PER_INCH for length in node.size)
        graph.add_node(number, label="", shape="box", fixedsize=True, width=width, height=height)
    pairs = list(edges)
    # Sideways, Graphviz puts a node's first child at the bottom.
    graph.add_edges_from(pairs[::-1] if sideways and in_order else pairs, arrowhead="none")
    for level in levels:
        graph.add_subgraph(level, rank="same")
    graph.layout("dot")
    _, _, inner_width, inner_height = map(float, graph.graph_attr["bb"].split(","))
    width = max(inner_width + left + 2 * MARGIN, least_width)
    shift = left + (width - left - inner_width) / 2

    def point(text: str) -> Point:
        x, y = map(float, text.split(","))
        return x + shift, inner_height - y + MARGIN

    centres = [point(graph.get_node(number).attr["pos"]) for number in range(len(nodes))]
    depths = [round(centre[not sideways]) for centre in centres]
    ranks = {depth: rank for rank, depth in enumerate(sorted(set(depths)))}
    shapes: list[Shape] = []
    for tail, head in pairs:
        if ranks[depths[head]] - ranks[depths[tail]] == 1:
            route = _joint(nodes[tail], centres[tail], nodes[head], centres[head], sideways)
        else:
            route = list(map(point, graph.get_edge(tail, head).attr["pos"].split()))
        shapes.append(Line(route, EDGE, curved=len(route) > 2))
    for node, centre in zip(nodes, centres, strict=True):
        shapes += node.shapes(centre)
    return Layout(width, inner_height + 2 * MARGIN, centres, shapes)


def _joint(tail: Node, start: Point, head: Node, end: Point, sideways: bool) -> list[Point]:
    """From the middle of one side to the middle of the side that faces it."""
    (x0, y0), (x1, y1) = start, end
    if not sideways:
        return [(x0, y0 + tail.size[1] / 2), (x1, y1 - head.size[1] / 2)]
    x0, x1 = x0 + tail.size[0] / 2, x1 - head.size[0] / 2
    return [(x0, y0), ((x0 + x1) / 2, y0), ((x0 + x1) / 2, y1), (x1, y1)]


def _stack(lines: Iterable[str], size: float, colour: str, *, bold: bool) -> list[Text]:
    parts = (part for line in lines if line for part in wrapped(line, _WIDEST_LINE, size))
    first = list(islice(parts, _MOST_LINES + 1))
    if len(first) > _MOST_LINES:
        first[_MOST_LINES - 1 :] = ["…"]
    return [Text(0, 0, line, size=size, colour=colour, bold=bold) for line in first]
