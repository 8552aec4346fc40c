"""The frame of a chart: scales, ticks, names and a key."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from versionspace.pictures.picture import MARGIN
from versionspace.pictures.shapes import (
    GREY,
    SMALL,
    Box,
    Line,
    Marks,
    Pen,
    Shape,
    Text,
    shortened,
    text_width,
)

KeyEntry: TypeAlias = tuple[Sequence[Box | Line | Marks], str]

_FRAME = Pen(GREY)
_TICK = 4
_SWATCH = 22
_KEY_PITCH = 21


@dataclass(frozen=True)
class Scale:
    """Puts the numbers from `low` to `high` at the pixels from `start` to `end`."""

    name: str
    low: float
    high: float
    ticks: Sequence[tuple[float, str]]
    start: float = 0
    end: float = 1

    def __call__(self, number: float) -> float:
        # Halves, since the span of two floats may overflow.
        share = (number / 2 - self.low / 2) / (self.high / 2 - self.low / 2)
        return self.start + min(max(share, 0), 1) * (self.end - self.start)


@dataclass(frozen=True)
class Frame:
    x: Scale
    y: Scale

    @classmethod
    def of(cls, x: Scale, y: Scale, width: float, height: float) -> "Frame":
        """The frame of a picture so wide, whose plotted area is so high."""
        labels = max((text_width(label, SMALL) for _, label in y.ticks), default=0)
        widest = max((text_width(label, SMALL) for _, label in x.ticks), default=0)
        left, right = MARGIN + 26 + labels, width - max(MARGIN, widest / 2)
        stride = math.ceil((widest + 10) * len(x.ticks) / (right - left)) or 1
        return cls(
            replace(x, start=left, end=right, ticks=x.ticks[::stride]),
            replace(y, start=MARGIN + height, end=MARGIN),
        )

    @property
    def bottom(self) -> float:
        """Where the axis and its name end."""
        return self.y.start + 48

    def shapes(self) -> Iterator[Shape]:
        x, y = self.x, self.y
        width, height = x.end - x.start, y.start - y.end
        yield Box(x.start, y.end, width, height, pen=_FRAME)
        for number, label in x.ticks:
            yield Line([(x(number), y.start), (x(number), y.start + _TICK)], _FRAME)
            yield Text(x(number), y.start + 14, label, "middle", SMALL, GREY)
        for number, label in y.ticks:
            yield Line([(x.start - _TICK, y(number)), (x.start, y(number))], _FRAME)
            yield Text(x.start - 7, y(number), label, "end", SMALL, GREY)
        yield Text(x.start + width / 2, y.start + 33, shortened(x.name, width), "middle")
        name = shortened(y.name, height)
        yield Text(MARGIN + 4, y.end + height / 2, name, "middle", upright=len(name) > 2)


def round_ticks(low: float, high: float, *, whole: bool = False) -> list[tuple[float, str]]:
    """At most eight multiples of 1, 2 or 5 times a power of ten."""
    least = max(high / 7 - low / 7, whole)
    power = math.floor(math.log10(least))
    step = next(size * 10.0**power for size in (1, 2, 5, 10) if size * 10.0**power >= least)
    numbers = [n * step for n in range(math.ceil(low / step), math.floor(high / step) + 1)]
    is_plain = -7 < power < 12
    decimals = max(0, -math.floor(math.log10(step)))
    return [(n, f"{n:,.{decimals}f}" if is_plain else f"{n:.15g}") for n in numbers]


def key(entries: Sequence[KeyEntry], top: float, width: float) -> tuple[list[Shape], float]:
    """Samples with their meanings, in rows from `top`, and where they end.

    A sample gives only the look: its place and size are ignored.
    """
    shapes: list[Shape] = []
    x, y = float(MARGIN), top + _KEY_PITCH / 2
    for samples, whole_label in entries:
        label = shortened(whole_label, width - 2 * MARGIN - _SWATCH - 6, SMALL)
        needed = _SWATCH + 6 + text_width(label, SMALL)
        if x > MARGIN and x + needed > width - MARGIN:
            x, y = MARGIN, y + _KEY_PITCH
        shapes += [_swatch(sample, x, y) for sample in samples]
        shapes.append(Text(x + _SWATCH + 6, y, label, size=SMALL))
        x += needed + 14
    return shapes, y + _KEY_PITCH


def _swatch(sample: Box | Line | Marks, x: float, y: float) -> Shape:
    if isinstance(sample, Box):
        return replace(sample, x=x, y=y - 6.5, width=_SWATCH, height=13)
    if isinstance(sample, Line):
        return replace(sample, points=[(x, y), (x + _SWATCH, y)])
    return replace(sample, points=[(x + _SWATCH / 2, y)])
