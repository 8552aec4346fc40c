"""What pictures are made of. Lengths are in CSS pixels, and y runs downwards."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from versionspace.pictures.colours import INK
from versionspace.pictures.lettering import FONT_SIZE

Point: TypeAlias = tuple[float, float]
Anchor: TypeAlias = Literal["start", "middle", "end"]
Symbol: TypeAlias = Literal["cross", "circle", "dot", "square"]


@dataclass(frozen=True)
class Pen:
    colour: str = INK
    width: float = 1
    dashes: tuple[float, ...] = ()


@dataclass(frozen=True)
class Box:
    """`tip` is shown on hovering, where the format can."""

    x: float = 0
    y: float = 0
    width: float = 0
    height: float = 0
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
    """One line, with its middle at the height `y`. An upright one reads from the bottom.

    Only pages strike text out, so only SVG shows that.
    """

    x: float
    y: float
    text: str
    anchor: Anchor = "start"
    size: float = FONT_SIZE
    colour: str = INK
    bold: bool = False
    upright: bool = False
    struck: bool = False


@dataclass(frozen=True)
class Part:
    """Shapes that a page shows or marks together. `data` become its `data-` attributes."""

    shapes: Sequence["Shape"]
    data: Mapping[str, object]


Shape: TypeAlias = Box | Line | Marks | Text | Part
