"""A space over two numeric attributes, as rectangles in the plane."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from versionspace.logic import Hypothesis
from versionspace.pictures.axes import Frame, KeyEntry, key
from versionspace.pictures.picture import Picture
from versionspace.pictures.plane import Plane
from versionspace.pictures.regions import Sides, sides_between, sides_of, span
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
    Text,
)
from versionspace.space.explaining.trace import Step
from versionspace.views.words import counted

MOST_RECTANGLES = 300
_WIDTH, _HEIGHT = 520, 400
_LEAST_SIDE = 16
_ROOM_FOR_A_NAME, _CLEARANCE = 30, 15
_LONGEST_IN_KEY = 60
_FEW_MARKS = 60
_SPECIFIC, _MIDDLING, _CROWD = Pen(BLUE, 2.5), Pen(GREY, 1, (1.5, 2.5)), Pen(AMBER, 0.9, (6, 3))
_NAMED = [
    Pen(AMBER, 1.6, dashes)
    for dashes in [(9, 4), (4, 3), (12, 3, 2, 3), (16, 5), (7, 3, 2, 3, 2, 3), (3, 6)]
]
_POSITIVE = Marks([], "cross", Pen(GREEN, 2.2), 5.5)
_NEGATIVE = Marks([], "circle", Pen(RED, 1.8), 4.5)
_ELSEWHERE = Marks([], "dot", Pen("#d46a6a", 1), 1.5)
_SINGLED_OUT = Marks([], "square", Pen(INK, 1.2), 10)


def rectangles(plane: Plane, step: Step, singled_out: Sequence[int] = (), why: str = "") -> Picture:
    """The space at a step. The rows `singled_out` get a frame, which the key explains by `why`."""
    frame = Frame.of(*plane.scales, _WIDTH, _HEIGHT)
    specific, general = sides_of(plane, step.S.members), sides_of(plane, step.G.members)
    between = sides_between(plane, specific, general)
    outer = [_box(frame, sides, PALE_AMBER) for sides in general]
    certain = _overlap([_box(frame, sides, PALE_BLUE) for sides in specific] * step.S.complete)
    examples = list(_examples(plane, frame, step, singled_out, why))
    marked = [point for marks, _ in examples for point in marks.points]
    shapes = [
        *outer,
        *certain,
        *frame.shapes(),
        *(line for sides in between for line in _outline(frame, sides, _MIDDLING)),
        *_general_outlines(frame, list(general)),
        *(line for sides in specific for line in _outline(frame, sides, _SPECIFIC)),
        *(marks for marks, _ in reversed(examples)),
        *_names(certain, outer if general.keys() != specific.keys() else [], marked),
    ]
    entries: list[KeyEntry] = [
        ([replace(marks, radius=min(marks.radius, 7))], meaning) for marks, meaning in examples
    ]
    entries += _regions_key(step, specific, general, bool(between))
    legend, height = key(entries, frame.bottom, _WIDTH)
    description = (
        f"The examples in the plane of {frame.x.name} and {frame.y.name}, with "
        f"{counted(len(specific), 'rectangle')} for S and {len(general):,} for G."
    )
    return Picture(_WIDTH, height, [*shapes, *legend], description).noted(_notes(plane, step))


def _box(frame: Frame, sides: Sides, fill: str | None = None) -> Box:
    left, right = map(frame.x, span(sides[0], -math.inf, math.inf))
    bottom, top = map(frame.y, span(sides[1], -math.inf, math.inf))
    # A rectangle that is a point or a line would hide under the examples.
    across, up = _LEAST_SIDE * (left == right), _LEAST_SIDE * (top == bottom)
    return Box(left - across / 2, top - up / 2, right - left + across, bottom - top + up, fill)


def _outline(frame: Frame, sides: Sides, pen: Pen, inset: float = 0) -> Iterator[Line]:
    """A side that has no bound gets no line."""
    box = _box(frame, sides)
    inset = min(inset, box.width / 20, box.height / 20)
    ends = [*span(sides[0], -math.inf, math.inf), *span(sides[1], -math.inf, math.inf)]
    has_left, has_right, has_bottom, has_top = map(math.isfinite, ends)
    left, right = box.x + inset * has_left, box.x + box.width - inset * has_right
    top, bottom = box.y + inset * has_top, box.y + box.height - inset * has_bottom
    corners = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
    drawn = [has_top, has_right, has_bottom, has_left]
    if all(drawn):
        # Going on past the start closes the corner of a solid line.
        yield Line(corners if pen.dashes else [*corners, corners[1]], pen)
    else:
        yield from (Line(corners[side : side + 2], pen) for side in range(4) if drawn[side])


def _general_outlines(frame: Frame, general: Sequence[Sides]) -> Iterator[Line]:
    for number, sides in enumerate(general):
        if len(general) > len(_NAMED):
            yield from _outline(frame, sides, _CROWD)
        else:
            # Members often share a side, so each is drawn a little inside the one before.
            yield from _outline(frame, sides, _NAMED[number], 2.5 * number)


def _overlap(boxes: Sequence[Box]) -> list[Box]:
    if not boxes:
        return []
    left, top = max(box.x for box in boxes), max(box.y for box in boxes)
    right, bottom = min(b.x + b.width for b in boxes), min(b.y + b.height for b in boxes)
    return [Box(left, top, max(right - left, 0), max(bottom - top, 0), boxes[0].fill)]


def _examples(
    plane: Plane, frame: Frame, step: Step, singled_out: Sequence[int], why: str
) -> Iterator[tuple[Marks, str]]:
    rows = plane.rows[plane.rows < step.example]
    examples = plane.examples.take(rows)
    on_plane = np.ones(len(rows), np.bool_)
    for member in step.S.members:
        others = tuple(c for c in member.conditions or () if c[0] not in plane.attributes)
        on_plane &= Hypothesis(member.logic, others).covered(examples)
    size = 1 if len(rows) <= _FEW_MARKS else 0.65
    for look, chosen, meaning in [
        (_scaled(_POSITIVE, size), rows[examples.positive], "positive"),
        (_scaled(_NEGATIVE, size), rows[~examples.positive & on_plane], "negative"),
        (_ELSEWHERE, rows[~examples.positive & ~on_plane], "negative, off this plane"),
        (_SINGLED_OUT, np.intersect1d(rows, np.array(singled_out, np.intp)), why),
    ]:
        if len(chosen):
            x, y = (column.numbers[chosen].tolist() for column in plane.columns)
            points = zip(map(frame.x, x), map(frame.y, y), strict=True)
            yield replace(look, points=list(dict.fromkeys(points))), meaning


def _scaled(marks: Marks, size: float) -> Marks:
    pen = replace(marks.pen, width=marks.pen.width * size)
    return replace(marks, radius=marks.radius * size, pen=pen)


def _regions_key(
    step: Step,
    specific: Mapping[Sides, Hypothesis],
    general: Mapping[Sides, Hypothesis],
    has_between: bool,
) -> Iterator[KeyEntry]:
    if specific:
        yield [Box(0, 0, 0, 0, PALE_BLUE, _SPECIFIC)], "S: surely positive"
    if general and general.keys() != specific.keys():
        yield [Box(0, 0, 0, 0, PALE_AMBER)], "unknown"
    if has_between:
        yield [Line([], _MIDDLING)], "some hypotheses between"
    if len(general) > len(_NAMED):
        yield [Line([], _CROWD)], f"G: {len(general):,} rectangles"
        return
    texts = list(map(str, general.values()))
    is_told = len(texts) == len(step.G.members) and all(len(t) <= _LONGEST_IN_KEY for t in texts)
    for name, text, pen in zip(_general_names(len(texts)), texts, _NAMED, strict=False):
        yield [Line([], pen)], f"{name}: {text}" if is_told else name


def _general_names(count: int) -> list[str]:
    return ["G"] if count == 1 else [f"G{number + 1}" for number in range(count)]


def _names(certain: Sequence[Box], outer: Sequence[Box], marked: list[Point]) -> Iterator[Text]:
    """Each name goes in a free corner of its rectangle, if possible one that no other holds."""
    named = [(box, "S", BLUE) for box in certain]
    if len(outer) <= len(_NAMED):
        named += zip(outer, _general_names(len(outer)), [AMBER] * len(outer), strict=True)
    taken = list(marked)
    for box, name, colour in named:
        free = [
            (x, y)
            for y in (box.y + 13, box.y + box.height - 13)
            for x in (box.x + 15, box.x + box.width - 15)
            if all(math.dist((x, y), other) > _CLEARANCE for other in taken)
        ]
        if free and min(box.width, box.height) > _ROOM_FOR_A_NAME:
            place = min(free, key=lambda corner: sum(other.holds(corner) for other, _, _ in named))
            taken.append(place)
            yield Text(*place, name, "middle", SMALL, colour, bold=True)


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
