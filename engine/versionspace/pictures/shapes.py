"""What pictures are made of. Lengths are in CSS pixels, and y runs downwards."""

import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, TypeAlias

from versionspace.phrases import printable

Point: TypeAlias = tuple[float, float]
Anchor: TypeAlias = Literal["start", "middle", "end"]
Symbol: TypeAlias = Literal["cross", "circle", "dot", "square"]

INK, GREY, RULE, PAPER = "#1c2330", "#596273", "#c9ced8", "#ffffff"
BLUE, PALE_BLUE = "#0b5cad", "#dcebfa"
AMBER, PALE_AMBER = "#9a5b00", "#fdf0d5"
GREEN, RED, MIST = "#007a3d", "#c62828", "#f1f3f6"

FONT_SIZE = 14
SMALL = 12
LEADING = 1.3

_NARROW = frozenset(" ijlftrI.,:;!|'\"()[]{}/\\-")
_WIDE = frozenset("mwMW@%…—∞")


@dataclass(frozen=True)
class Pen:
    colour: str = INK
    width: float = 1
    dashes: tuple[float, ...] = ()


@dataclass(frozen=True)
class Box:
    """`tip` is shown on hovering, where the format can."""

    x: float
    y: float
    width: float
    height: float
    fill: str | None = None
    pen: Pen | None = None
    radius: float = 0
    tip: str = ""

    def holds(self, point: Point) -> bool:
        return 0 <= point[0] - self.x <= self.width and 0 <= point[1] - self.y <= self.height


@dataclass(frozen=True)
class Line:
    """A curved line has a start, and then three Bézier points for each piece."""

    points: Sequence[Point]
    pen: Pen
    curved: bool = False


@dataclass(frozen=True)
class Marks:
    points: Sequence[Point]
    symbol: Symbol
    pen: Pen
    radius: float = 5


@dataclass(frozen=True)
class Text:
    """One line, with its middle at the height `y`. An upright one reads from the bottom."""

    x: float
    y: float
    text: str
    anchor: Anchor = "start"
    size: float = FONT_SIZE
    colour: str = INK
    bold: bool = False
    upright: bool = False


@dataclass(frozen=True)
class Group:
    """Shapes that a page shows or marks together. `data` become its `data-` attributes."""

    shapes: Sequence["Shape"]
    data: Mapping[str, object]


Shape: TypeAlias = Box | Line | Marks | Text | Group


def text_width(text: str, size: float = FONT_SIZE) -> float:
    """A little more than the width in Helvetica. No font is read, so layouts are reproducible."""
    return size * sum(map(_character_ems, text))


def shortened(text: str, width: float, size: float = FONT_SIZE) -> str:
    count = _fitting(text, width, size)
    return text if count == len(text) else text[: max(count - 2, 1)] + "…"


def wrapped(text: str, width: float, size: float = FONT_SIZE) -> Iterator[str]:
    """Lines of at most this width, broken at spaces where there are any."""
    while (count := _fitting(text, width, size)) < len(text):
        space = text.rfind(" ", 0, count + 1)
        cut = space if space > count // 3 else count
        yield text[:cut]
        text = text[cut:].removeprefix(" ")
    yield text


def _fitting(text: str, width: float, size: float) -> int:
    """How many of the first characters fit in the width, but at least one."""
    left = width / size
    for count, ems in enumerate(map(_character_ems, text)):
        left -= ems
        if left < 0:
            return max(count, 1)
    return len(text)


@lru_cache(maxsize=1 << 16)
def _character_ems(character: str) -> float:
    return sum(map(_glyph_ems, unicodedata.normalize("NFD", printable(character))))


def _glyph_ems(character: str) -> float:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    if character in _NARROW:
        return 0.32
    if character in _WIDE or unicodedata.east_asian_width(character) in "WF":
        return 0.9 if character.isascii() else 1.05
    return 0.73 if character.isupper() else 0.57 if character.isascii() else 0.68
