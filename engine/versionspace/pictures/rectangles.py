"""A space over two numeric attributes, as rectangles in the plane."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple, TypeAlias

import numpy as np

from versionspace.logic import Hypothesis
from versionspace.phrases import counted
from versionspace.pictures.axes import Frame
from versionspace.pictures.colours import AMBER, BLUE, GREEN, GREY, INK, PALE_AMBER, PALE_BLUE, RED
from versionspace.pictures.lettering import SMALL
from versionspace.pictures.picture import KeyEntry, Picture
from versionspace.pictures.plane import Plane
from versionspace.pictures.regions import Sides, sides_between, sides_of, span
from versionspace.pictures.shapes import Box, Line, Marks, Pen, Point, Text
from versionspace.space.explaining.trace import Step

MOST_RECTANGLES = 300
WIDTH = 520
_ASPECT = 400 / 520
_LEAST_SIDE, _TOUCHING = 16, 1e-6
_ROOM_FOR_A_NAME, _CLEARANCE = 30, 15
_LONGEST_IN_KEY = 60
_FEW_MARKS = 60
_SPECIFIC, _MIDDLING, _UNNAMED = Pen(BLUE, 2.5), Pen(GREY, 1, (1.5, 2.5)), Pen(AMBER, 0.9, (6, 3))
_NAMED = [
    Pen(AMBER, 1.6, dashes)
    for dashes in [(9, 4), (4, 3), (12, 3, 2, 3), (16, 5), (7, 3, 2, 3, 2, 3), (3, 6)]
]
_REMOVED = Pen("#e59a9a", 1.2)
_POSITIVE = Marks([], "cross", Pen(GREEN, 2.2), 5.5)
_NEGATIVE = Marks([], "circle", Pen(RED, 1.8), 4.5)
_ELSEWHERE = Marks([], "dot", Pen("#d46a6a", 1), 1.5)
_SINGLED_OUT = Marks([], "square", Pen(INK, 1.2), 10)


class Name(NamedTuple):
    """What a member of G is called, such as `G3`, and which of the `_NAMED` pens draws it."""

    text: str
    style: int


Names: TypeAlias = Mapping[Hypothesis, Name]


def member_names(steps: Iterable[Step]) -> list[Names]:
    """For each step with few members in G, their names. A member keeps its name while it lasts."""
    named: list[Names] = [{}]
    numbers = count(1)
    for step in steps:
        are_rectangles = all(member.language.most_rules == 1 for member in step.G.members)
        members = step.G.members if are_rectangles and len(step.G.members) <= len(_NAMED) else ()
        names = {member: name for member, name in named[-1].items() if member in members}
        # A style that has just gone is taken last, so that no new member looks like an old one.
        just_used = {name.style for name in named[-1].values()}
        free = sorted(set(range(len(_NAMED))) - {name.style for name in names.values()})
        styles = iter(sorted(free, key=just_used.__contains__))
        names |= {h: Name(f"G{next(numbers)}", next(styles)) for h in members if h not in names}
        named.append(names)
    return named[1:]


def sample_of(name: Name) -> Picture:
    """A piece of a member's outline, to stand beside its name in a list."""
    line = Line([(0, 5), (30, 5)], _NAMED[name.style])
    return Picture(30, 10, [line], f"The line of {name.text}")


def rectangles(
    plane: Plane,
    step: Step,
    names: Names,
    singled_out: Sequence[int] = (),
    why: str = "",
    width: float = WIDTH,
) -> Picture:
    """The space at a step. The rows `singled_out` get a frame, which the key explains by `why`."""
    frame = Frame.of(*plane.scales, width, width * _ASPECT)
    specific, general = sides_of(plane, step.S.members), sides_of(plane, step.G.members)
    between = sides_between(plane, specific, general)
    outer = [_box(frame, sides, PALE_AMBER) for sides in general]
    named = {sides: names[member] for sides, member in general.items() if member in names}
    changes = [*step.S_changes, *step.G_changes]
    went = [c.hypothesis for c in changes if c.what == "went" and not c.hypothesis.is_nothing]
    removed = sides_of(plane, went[: len(_NAMED)])
    certain = _certain(plane, frame, step.S.members if step.S.complete else ())
    examples = list(_examples(plane, frame, step, singled_out, why))
    marked = [point for marks, _ in examples for point in marks.points]
    shapes = [
        *outer,
        *certain,
        *frame.shapes(),
        *(line for sides in between for line in _outline(frame, sides, _MIDDLING)),
        *(line for sides in removed for line in _outline(frame, sides, _REMOVED)),
        *_general_outlines(frame, general, named),
        *(line for sides in specific for line in _outline(frame, sides, _SPECIFIC)),
        *(marks for marks, _ in reversed(examples)),
        *_labels(frame, certain, named if general.keys() != specific.keys() else {}, marked),
    ]
    entries: list[KeyEntry] = [
        ([replace(marks, radius=min(marks.radius, 7))], meaning) for marks, meaning in examples
    ]
    entries += _regions_key(step, specific, general, named, bool(between))
    entries += [([Line([], _REMOVED)], "just removed")] * bool(removed)
    description = (
        f"The examples in the plane of {frame.x.name} and {frame.y.name}, with "
        f"{counted(len(specific), 'rectangle')} for S and {len(general):,} for G."
    )
    picture = Picture(width, frame.bottom, shapes, description)
    return picture.with_key(entries).noted(_notes(plane, step))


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


def _general_outlines(
    frame: Frame, general: Iterable[Sides], named: Mapping[Sides, Name]
) -> Iterator[Line]:
    for sides in general:
        if name := named.get(sides):
            # Members often share a side, so each style is drawn a little inside the one before.
            yield from _outline(frame, sides, _NAMED[name.style], 1.6 * name.style)
        else:
            yield from _outline(frame, sides, _UNNAMED)


def _certain(plane: Plane, frame: Frame, specific: Sequence[Hypothesis]) -> list[Box]:
    """Where every member of S has a rectangle."""
    regions = [[_box(frame, s, PALE_BLUE) for s in sides_of(plane, [h])] for h in specific]
    shared = regions[0] if regions else []
    for boxes in regions[1:]:
        overlaps = (_overlap(one, other) for one in shared for other in boxes)
        shared = list(dict.fromkeys(filter(None, overlaps)))
    return shared


def _overlap(one: Box, other: Box) -> Box | None:
    """Boxes that only touch share a line or a point, which is widened so that it shows."""
    left, top = max(one.x, other.x), max(one.y, other.y)
    width = min(one.x + one.width, other.x + other.width) - left
    height = min(one.y + one.height, other.y + other.height) - top
    if min(width, height) < -_TOUCHING:
        return None
    across, up = (_LEAST_SIDE / 2 * (side < _TOUCHING) for side in (width, height))
    return Box(left - across / 2, top - up / 2, width + across, height + up, one.fill)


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
    named: Mapping[Sides, Name],
    has_between: bool,
) -> Iterator[KeyEntry]:
    if specific:
        yield [Box(fill=PALE_BLUE, pen=_SPECIFIC)], "S: surely positive"
    if general and general.keys() != specific.keys():
        yield [Box(fill=PALE_AMBER)], "unknown"
    if has_between:
        yield [Line([], _MIDDLING)], "some hypotheses between"
    if len(named) < len(general):
        yield [Line([], _UNNAMED)], f"G: {len(general):,} rectangles"
    texts = {name: str(general[sides]) for sides, name in named.items()}
    are_short = all(len(text) <= _LONGEST_IN_KEY for text in texts.values())
    is_spelled_out = are_short and len(texts) == len(step.G.members)
    for name in sorted(texts, key=lambda name: int(name.text[1:])):
        meaning = f"{name.text}: {texts[name]}" if is_spelled_out else name.text
        yield [Line([], _NAMED[name.style])], meaning


def _labels(
    frame: Frame, certain: Sequence[Box], general: Mapping[Sides, Name], marked: list[Point]
) -> Iterator[Text]:
    """Each name goes in a free corner of its rectangle, if possible one that no other holds."""
    named = [(box, "S", BLUE) for box in certain[:1]]
    named += [(_box(frame, sides), name.text, AMBER) for sides, name in general.items()]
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
    if (marked := int((plane.rows < step.example).sum())) < (total := plane.total(step.example)):
        yield f"{marked:,} of the {total:,} examples are marked."
