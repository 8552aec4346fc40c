"""Boxes of text joined by lines."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice

import numpy as np

from versionspace.pictures.colours import GREY, INK, MIST, PAPER, RULE
from versionspace.pictures.layout import Edge, as_tree
from versionspace.pictures.lettering import LEADING, SMALL, text_width, wrapped
from versionspace.pictures.picture import MARGIN, Picture
from versionspace.pictures.shapes import Box, Line, Part, Pen, Point, Shape, Text

EDGE = Pen("#7d8696", 1.2)
_FAINT_EDGE = Pen(RULE, 1, (3, 3))
_OUTLINE = Pen(GREY)

_PADDING = (5, 6)
_LEAST_WIDTH = 300
_MOST_LINES = 40
_BOLD_WIDTH = 1.08
_BEND, _BAND = 14, 8


@dataclass(frozen=True)
class Card:
    """`lines` stand under a bold `heading` and over a small `footing`. `tip` is the whole text.

    A `badge` sits on the corner. With `data`, the node and the edges to it become a `Part`.
    """

    lines: Sequence[str] = ()
    heading: str = ""
    footing: Sequence[str] = ()
    fill: str | None = PAPER
    pen: Pen | None = _OUTLINE
    radius: float = 6
    tip: str = ""
    widest: float = 230
    badge: str = ""
    is_struck: bool = False
    data: Mapping[str, object] = field(default_factory=dict)

    @cached_property
    def _texts(self) -> list[Text]:
        body = Text(
            0, 0, "", "middle", colour=GREY if self.is_struck else INK, struck=self.is_struck
        )
        return [
            *_stack([self.heading], self.widest, replace(body, bold=True)),
            *_stack(self.lines, self.widest, body),
            *_stack(self.footing, self.widest, replace(body, size=SMALL, colour=GREY)),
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
            yield replace(text, x=x, y=y + pitch / 2)
            y += pitch
        if self.badge and self.pen:
            wide = text_width(self.badge, SMALL) + 8
            yield Box(left - 6, top - 9, wide, 16, self.pen.colour, radius=8)
            yield Text(left - 6 + wide / 2, top - 1, self.badge, "middle", SMALL, PAPER, bold=True)


def branching(
    nodes: Sequence[Card], edges: Sequence[Edge], description: str, gap: float, *, sideways: bool
) -> Picture:
    """Edges run down, or to the right if `sideways`."""
    centres = as_tree([node.size for node in nodes], edges, gap, sideways=sideways)
    return joined_up(nodes, edges, centres, description, sideways=sideways)


def joined_up(
    nodes: Sequence[Card],
    edges: Sequence[Edge],
    centres: Sequence[Point],
    description: str,
    *,
    sideways: bool = False,
    groups: Iterable[Sequence[int]] = (),
) -> Picture:
    """The nodes at these centres, moved into a picture that just holds them.

    Each of the `groups` of nodes stands on a band.
    """
    places, halves = np.array(centres), np.array([node.size for node in nodes]) / 2
    low, high = (places - halves).min(axis=0), (places + halves).max(axis=0)
    inner_width, inner_height = (high - low).tolist()
    width = max(inner_width + 2 * MARGIN, _LEAST_WIDTH)
    places = places - low + ((width - inner_width) / 2, MARGIN)
    centres = [(x, y) for x, y in places.tolist()]
    shapes: list[Shape] = []
    for group in map(list, groups):
        corner = (places - halves)[group].min(axis=0) - _BAND
        size = (places + halves)[group].max(axis=0) + _BAND - corner
        shapes.append(Box(corner[0], corner[1], size[0], size[1], MIST, radius=_BAND))
    for tail, head in edges:
        is_faint = nodes[tail].is_struck or nodes[head].is_struck
        points = _connector(nodes[tail], centres[tail], nodes[head], centres[head], sideways)
        line = Line(points, _FAINT_EDGE if is_faint else EDGE, curved=sideways)
        shapes += _grouped([line], nodes[head].data)
    for node, centre in zip(nodes, centres, strict=True):
        shapes += _grouped(list(node.shapes(centre)), node.data)
    return Picture(width, inner_height + 2 * MARGIN, shapes, description)


def _grouped(shapes: list[Shape], data: Mapping[str, object]) -> list[Shape]:
    return [Part(shapes, data)] if data else shapes


def _connector(tail: Card, start: Point, head: Card, end: Point, sideways: bool) -> list[Point]:
    """From the middle of one side to the middle of the side that faces it."""
    (x0, y0), (x1, y1) = start, end
    if not sideways:
        return [(x0, y0 + tail.size[1] / 2), (x1, y1 - head.size[1] / 2)]
    x0, x1 = x0 + tail.size[0] / 2, x1 - head.size[0] / 2
    # It bends late, so that it passes clear of wider nodes in the column that it leaves.
    bend = max(x1 - _BEND, (x0 + x1) / 2)
    return [(x0, y0), (bend, y0), (bend, y1), (x1, y1)]


def _stack(lines: Iterable[str], width: float, look: Text) -> list[Text]:
    parts = (part for line in lines if line for part in wrapped(line, width, look.size))
    first = list(islice(parts, _MOST_LINES + 1))
    if len(first) > _MOST_LINES:
        first[_MOST_LINES - 1 :] = ["…"]
    return [replace(look, text=line) for line in first]
