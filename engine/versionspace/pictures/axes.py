"""The frame of a chart: scales, ticks, names and a key."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from versionspace.pictures.colours import GREY
from versionspace.pictures.lettering import SMALL, shortened, text_width
from versionspace.pictures.picture import MARGIN
from versionspace.pictures.shapes import Box, Line, Pen, Shape, Text

_FRAME = Pen(GREY)
_TICK = 4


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
