"""A space over two numeric attributes, as rectangles in the plane."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeAlias

import numpy as np

from versionspace.logic import Hypothesis
from versionspace.logic.extents import Interval
from versionspace.pictures.axes import Frame, key
from versionspace.pictures.picture import Picture
from versionspace.pictures.plane import Plane
from versionspace.pictures.shapes import (
    AMBER,
    BLUE,
    GREEN,
    GREY,
    INK,
    PALE_AMBER,
    PALE_BLUE,
    RED,
    SMALL,
    Box,
    Line,
    Marks,
    Pen,
    Point,
    Shape,
    Text,
)
from versionspace.space.trace import Step
from versionspace.terms import ANY, Term
from versionspace.views.words import counted

MOST_RECTANGLES = 300
_NAMED = 6
_BETWEEN = 4
_LEAST_SIDE = 16
_SPECIFIC = Box(0, 0, 0, 0, PALE_BLUE, Pen(BLUE, 2.5))
_UNKNOWN = Box(0, 0, 0, 0, PALE_AMBER)
_MIDDLING = Box(0, 0, 0, 0, pen=Pen(GREY, 1, (1.5, 2.5)))
_DASHES = [(9, 4), (4, 3), (12, 3, 2, 3), (16, 5), (7, 3, 2, 3, 2, 3), (3, 6)]
_POSITIVE = Marks([], "cross", Pen(GREEN, 2.2), 5.5)
_NEGATIVE = Marks([], "circle", Pen(RED, 1.8), 4.5)
_ELSEWHERE = Marks([], "circle", Pen("#dd8f8f", 1), 2.2)
_SINGLED_OUT = Marks([], "square", Pen(INK, 1.2), 10)

_Sides: TypeAlias = tuple[Interval, Interval]
_Entry: TypeAlias = tuple[Sequence[Box | Line | Marks], str]


def rectangles(
    plane: Plane, step: Step, singled_out: Sequence[int] = (), why: str = "", width: float = 520
) -> Picture:
    """The space at a step. The rows `singled_out` get a frame, which the key explains by `why`."""
    frame = Frame.of(*plane.scales, width, round(0.78 * width))
    specific, general = _sides(plane, step.S.members), _sides(plane, step.G.members)
    between = _between(plane, step, specific, general)
    outlines = [_outline(frame, sides, n, len(general)) for n, sides in enumerate(general)]
    shapes: list[Shape] = [_box(frame, sides, _UNKNOWN) for sides in general]
    shapes += _certain(frame, list(specific) if step.S.complete else [])
    shapes += [*frame.shapes(), *(_box(frame, sides, _MIDDLING) for sides in between), *outlines]
    shapes += [_box(frame, sides, replace(_SPECIFIC, fill=None)) for sides in specific]
    entries: list[_Entry] = []
    for marks, meaning in _examples(plane, frame, step, singled_out, why):
        shapes.append(marks)
        entries.append(([replace(marks, radius=min(marks.radius, 7))], meaning))
    entries += [([_SPECIFIC], "S: positive")] * bool(specific)
    entries += [([_UNKNOWN], "unknown")] * (bool(general) and general != specific)
    entries += [([_MIDDLING], "some hypotheses between")] * bool(between)
    entries += _general_entries(step, general, outlines)
    shapes += _names(outlines) if 1 < len(general) <= _NAMED else []
    legend, height = key(entries, frame.bottom, width)
    description = (
        f"The examples in the plane of {frame.x.name} and {frame.y.name}, with "
        f"{counted(len(specific), 'rectangle')} for S and {len(general):,} for G."
    )
    picture = Picture(width, height, [*shapes, *legend], description)
    return picture.noted(_notes(plane, step))


def _sides(plane: Plane, members: Sequence[Hypothesis]) -> dict[_Sides, Hypothesis]:
    """The distinct rectangles, each with a member that has it."""
    members = [member for member in members if not member.is_nothing]
    if not members:
        return {}
    questions = [
        (index, [dict(member.conditions or ()).get(index, ANY) for member in members], column)
        for index, column in zip(plane.attributes, plane.columns, strict=True)
    ]
    across, up = members[0].logic.extents(questions)
    return {
        (x, y): member
        for x, y, member in zip(across, up, members, strict=True)
        if isinstance(x, Interval) and isinstance(y, Interval)
    }


def _span(interval: Interval, low: float, high: float) -> Point:
    """The ends of an interval, with `low` and `high` for those that it lacks."""
    ends = {end.name[0]: end.args[0] for end in interval.ends}
    return ends.get("g", low), ends.get("l", high)


def _box(frame: Frame, sides: _Sides, look: Box) -> Box:
    left, right = map(frame.x, _span(sides[0], frame.x.low, frame.x.high))
    bottom, top = map(frame.y, _span(sides[1], frame.y.low, frame.y.high))
    box = replace(look, x=left, y=top, width=right - left, height=bottom - top)
    # A rectangle that is a point or a line would hide under the examples.
    across, up = (_LEAST_SIDE / 2 * (side == 0) for side in (box.width, box.height))
    return _grown(box, across, up)


def _grown(box: Box, across: float, up: float) -> Box:
    width, height = max(box.width + 2 * across, 0), max(box.height + 2 * up, 0)
    return replace(box, x=box.x - across, y=box.y - up, width=width, height=height)


def _outline(frame: Frame, sides: _Sides, number: int, count: int) -> Box:
    if count > _NAMED:
        return _box(frame, sides, Box(0, 0, 0, 0, pen=Pen(AMBER, 0.9, (6, 3))))
    box = _box(frame, sides, Box(0, 0, 0, 0, pen=Pen(AMBER, 1.6, _DASHES[number])))
    # Members often share a side, so each is drawn a little inside the one before.
    inset = min(2.5 * number, box.width / 20, box.height / 20)
    return _grown(box, -inset, -inset)


def _certain(frame: Frame, specific: Sequence[_Sides]) -> list[Box]:
    """Where the rectangles of S overlap."""
    if not (boxes := [_box(frame, sides, _SPECIFIC) for sides in specific]):
        return []
    left, top = max(box.x for box in boxes), max(box.y for box in boxes)
    right, bottom = min(b.x + b.width for b in boxes), min(b.y + b.height for b in boxes)
    return [Box(left, top, max(right - left, 0), max(bottom - top, 0), PALE_BLUE)]


def _between(
    plane: Plane, step: Step, specific: dict[_Sides, Hypothesis], general: dict[_Sides, Hypothesis]
) -> list[_Sides]:
    """Rectangles part of the way from S to some members of G, if Prolog agrees that they are."""
    if not specific or not general:
        return []
    floor, member = next(iter(specific.items()))
    ceilings = list(general)[:: -(-len(general) // _BETWEEN)]
    shares = [0.5] if len(ceilings) > 2 else [0.35, 0.7]
    proposals = [
        [
            (index, *_part_way(plane, axis, floor[axis], ceiling[axis], share))
            for axis, index in enumerate(plane.attributes)
        ]
        for ceiling in ceilings
        for share in shares
    ]
    above = [general[ceiling].term for ceiling in ceilings]
    agreed = step.evidence.logic.ask("order", "ranges_between", member.term, above, proposals)
    found = [
        (Interval(tuple(filter(_is_end, x))), Interval(tuple(filter(_is_end, y))))
        for x, y in agreed
    ]
    return [s for s in dict.fromkeys(found) if s not in specific and s not in general]


def _is_end(item: object) -> bool:
    return isinstance(item, Term)


def _part_way(
    plane: Plane, axis: int, inner: Interval, outer: Interval, share: float
) -> list[Term | str]:
    column, limits = plane.columns[axis], plane.limits[axis]
    ends = zip(("ge", "le"), _span(inner, *limits), _span(outer, *limits), strict=True)
    given = {end.name[0] for end in inner.ends}
    return [
        Term(name, near + column.value(share * (far - near))) if name[0] in given else ANY
        for name, near, far in ends
    ]


def _examples(
    plane: Plane, frame: Frame, step: Step, singled_out: Sequence[int], why: str
) -> Iterator[tuple[Marks, str]]:
    rows = plane.rows[plane.rows < step.example]
    examples = plane.examples.take(rows)
    on_plane = np.ones(len(rows), np.bool_)
    for member in step.S.members:
        others = tuple(c for c in member.conditions or () if c[0] not in plane.attributes)
        on_plane &= Hypothesis(member.logic, others).covered(examples)
    size = 1 if len(rows) <= 60 else 0.65
    for look, chosen, meaning in [
        (_ELSEWHERE, rows[~examples.positive & ~on_plane], "negative, off this plane"),
        (_smaller(_NEGATIVE, size), rows[~examples.positive & on_plane], "negative"),
        (_smaller(_POSITIVE, size), rows[examples.positive], "positive"),
        (_SINGLED_OUT, np.intersect1d(rows, np.array(singled_out, np.intp)), why),
    ]:
        if len(chosen):
            x, y = (column.numbers[chosen].tolist() for column in plane.columns)
            points = zip(map(frame.x, x), map(frame.y, y), strict=True)
            yield replace(look, points=list(dict.fromkeys(points))), meaning


def _smaller(marks: Marks, size: float) -> Marks:
    return replace(marks, radius=marks.radius * size, pen=Pen(marks.pen.colour, 2 * size))


def _general_entries(
    step: Step, general: dict[_Sides, Hypothesis], outlines: Sequence[Box]
) -> Iterator[_Entry]:
    if len(general) > _NAMED:
        yield [outlines[0]], f"G: {len(general):,} rectangles"
        return
    is_whole = step.G.complete and len(general) == len(step.G.members)
    for number, (member, box) in enumerate(zip(general.values(), outlines, strict=True), 1):
        name = f"G{number}" if len(general) > 1 else "G"
        yield [Line([], box.pen or Pen())], f"{name}: {member}" if is_whole else name


def _names(outlines: Sequence[Box]) -> Iterator[Text]:
    """Each name goes inside the corner of its rectangle that is farthest from other corners."""
    corners = [
        [(box.x + x, box.y + y) for y in (11, box.height - 11) for x in (13, box.width - 13)]
        for box in outlines
    ]
    for number, own in enumerate(corners):
        others = np.array(corners[:number] + corners[number + 1 :]).reshape(-1, 2)
        x, y = max(own, key=lambda corner: np.abs(others - corner).max(axis=1).min())
        yield Text(x, y, f"G{number + 1}", "middle", SMALL, AMBER, bold=True)


def _notes(plane: Plane, step: Step) -> Iterator[str]:
    if step.S.complete and not step.S.members:
        yield "The space has collapsed: no hypothesis fits these examples."
    elif len(plane.examples.columns) > 2:
        yield "The regions hold for instances whose other attributes meet S."
    if not step.G.complete:
        yield f"Only {len(step.G.members):,} members of G are drawn, so more may be unknown."
    if not step.S.complete:
        yield f"Only {len(step.S.members):,} members of S are drawn."
    if (marked := int((plane.rows < step.example).sum())) < (count := plane.total(step.example)):
        yield f"{marked:,} of the {count:,} examples are marked."
