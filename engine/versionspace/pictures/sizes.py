"""The size of a space and of its G, against the examples seen."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from versionspace.pictures.axes import Frame, Scale, round_ticks
from versionspace.pictures.colours import AMBER, BLUE, RULE
from versionspace.pictures.picture import KeyEntry, Picture
from versionspace.pictures.shapes import Line, Marks, Pen, Point, Shape
from versionspace.reading import Examples
from versionspace.space.answers.counts import Size
from versionspace.views.counts import hypotheses_text
from versionspace.views.walkthrough import Stage

_LINEAR_UP_TO = 100
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_SERIES = [
    ("hypotheses in the space", Pen(BLUE, 2), Marks([], "dot", Pen(BLUE), 3)),
    ("members of G", Pen(AMBER, 1.5, (5, 3)), Marks([], "square", Pen(AMBER, 1.4), 4)),
]


def size_chart(stages: Sequence[Stage], examples: Examples, width: float = 520) -> Picture:
    seen = [stage.step.example and examples.number(stage.step.example - 1) for stage in stages]
    series = [[stage.count.size for stage in stages], [stage.G_size for stage in stages]]
    across, x_scale = _examples_axis(seen[-1])
    up, y_scale = _size_axis([size for sizes in series for size in sizes if size is not None])
    frame = Frame.of(x_scale, y_scale, width, 250)
    shapes: list[Shape] = [
        Line([(frame.x.start, frame.y(level)), (frame.x.end, frame.y(level))], Pen(RULE, 0.6))
        for level, _ in y_scale.ticks
    ]
    for sizes, (_, pen, marks) in zip(series, _SERIES, strict=True):
        points = [
            None if size is None else (frame.x(across(count)), frame.y(up(size)))
            for count, size in zip(seen, sizes, strict=True)
        ]
        shapes += [Line(run, pen) for run in _runs(stages, points) if len(run) > 1]
        shapes.append(replace(marks, points=[point for point in points if point]))
    entries: list[KeyEntry] = [([Line([], pen), marks], name) for name, pen, marks in _SERIES]
    ends = series[0][0], series[0][-1]
    first, last = ("an unknown size" if size is None else hypotheses_text(size) for size in ends)
    description = f"The space goes from {first} to {last} in {seen[-1]:,} examples."
    picture = Picture(width, frame.bottom, [*shapes, *frame.shapes()], description)
    return picture.with_key(entries).noted(_notes(stages, examples, series))


def _runs(stages: Sequence[Stage], points: Sequence[Point | None]) -> Iterator[list[Point]]:
    """Stairs where every change is known, slopes over leaps, and gaps where there is no count."""
    run: list[Point] = []
    for stage, point in zip(stages, points, strict=True):
        if point is None:
            yield run
            run = []
        else:
            run += [(point[0], run[-1][1]), point] if run and not _slopes(stage) else [point]
    yield run


def _slopes(stage: Stage) -> bool:
    """Whether examples without a step may have changed S or G on the way to this stage."""
    if stage.before is None or stage.step.example - stage.before.step.example == 1:
        return False
    return stage.role == "leap" or not stage.before.lists_all


def _examples_axis(last: int) -> tuple[Callable[[int], float], Scale]:
    if last <= _LINEAR_UP_TO:
        end = max(last, 1)
        ticks = round_ticks(0, end, whole=True)
        return float, Scale("examples seen", -0.04 * end, 1.04 * end, ticks)
    top = math.log10(last)
    ticks = [(-0.5, "0"), *((power, _power(power)) for power in range(int(top) + 1))]
    scale = Scale("examples seen (logarithmic)", -0.7, top + 0.2, ticks)
    return lambda count: math.log10(count) if count else -0.5, scale


def _size_axis(sizes: Sequence[float]) -> tuple[Callable[[float], float], Scale]:
    """Powers of ten, with a place for none below them and one for infinity above."""
    finite = [math.log10(size) for size in sizes if 0 < size < math.inf]
    top = max(math.ceil(max(finite, default=0)), 1)
    ticks = [(power, _power(round(power))) for power, _ in round_ticks(0, top, whole=True)]
    ticks += [(math.log10(size), str(size)) for size in (2, 5, 20, 50)[: 2 * top] if top < 3]
    places = {0: -0.16 * top, math.inf: 1.2 * top}
    ticks += [(places[size], name) for size, name in ((0, "0"), (math.inf, "∞")) if size in sizes]
    levels = [top, *(level for level, _ in ticks)]
    scale = Scale("number (logarithmic)", min(levels) - top / 20, max(levels) + top / 20, ticks)
    return lambda size: places[size] if size in places else math.log10(size), scale


def _power(exponent: int) -> str:
    return f"{10**exponent:,}" if exponent < 6 else f"10{str(exponent).translate(_RAISED)}"


def _notes(
    stages: Sequence[Stage], examples: Examples, series: Sequence[Sequence[Size]]
) -> Iterator[str]:
    if any(None in sizes for sizes in series):
        yield "A count that took too many steps is left out."
    if any(map(_slopes, stages)):
        yield "Sloping lines pass over examples at which nothing was counted."
    if any(stage.count.over_values_seen for stage in stages):
        yield "Only hypotheses over the values seen are counted."
    if examples.extract:
        yield "Only the examples that the model kept are replayed, so early sizes may be too high."
