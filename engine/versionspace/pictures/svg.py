"""Shapes as SVG. It has no style sheet and no ids, so that a page can hold many."""

from collections.abc import Iterable, Sequence
from html import escape

from versionspace.phrases import in_order, printable
from versionspace.pictures.colours import INK, PAPER
from versionspace.pictures.lettering import FONT_SIZE
from versionspace.pictures.shapes import Box, Line, Marks, Part, Pen, Point, Shape, Text

_FONTS = "Helvetica, Arial, 'Liberation Sans', sans-serif"
_MIDDLE_TO_BASELINE = 0.35


def svg_text(width: float, height: float, shapes: Sequence[Shape], description: str) -> str:
    wide, high = round(width), round(height)
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{wide}" height="{high}" '
        f'viewBox="0 0 {wide} {high}" role="img" aria-label="{_safe(description)}" '
        f'font-family="{_FONTS}" font-size="{FONT_SIZE}" fill="{INK}" text-anchor="middle">'
    )
    elements = map(_element, [Box(0, 0, wide, high, PAPER), *shapes])
    return "\n".join([head, *elements, "</svg>\n"])


def _element(shape: Shape) -> str:
    match shape:
        case Box():
            return _box(shape)
        case Line((first, *others), pen, curved):
            path = f"M{_pairs([first])}{'C' if curved else 'L'}{_pairs(others)}"
            return f'<path d="{path}" fill="none"{_stroke(pen)}/>'
        case Marks():
            return _marks(shape)
        case Text():
            return _text(shape) if shape.text else ""
        case Part(shapes, data):
            given = "".join(f' data-{name}="{_safe(str(value))}"' for name, value in data.items())
            return f"<g{given}>{''.join(map(_element, shapes))}</g>"
    raise ValueError("A line needs a point.")


def _box(box: Box) -> str:
    place = f'x="{_n(box.x)}" y="{_n(box.y)}" width="{_n(box.width)}" height="{_n(box.height)}"'
    corners = f' rx="{_n(box.radius)}"' if box.radius else ""
    end = f"><title>{_safe(box.tip)}</title></rect>" if box.tip else "/>"
    return f'<rect {place}{corners} fill="{box.fill or "none"}"{_stroke(box.pen)}{end}'


def _marks(marks: Marks) -> str:
    half, whole = _n(marks.radius), _n(2 * marks.radius)
    circle = f"a{half} {half} 0 1 0 0 .01z"
    outline = {
        "cross": f"h-{whole}m{half}-{half}v{whole}",
        "circle": circle,
        "dot": circle,
        "square": f"v{half}h-{whole}v-{whole}h{whole}z",
    }[marks.symbol]
    path = "".join(f"M{_pairs([(x + marks.radius, y)])}{outline}" for x, y in marks.points)
    fill = marks.pen.colour if marks.symbol == "dot" else "none"
    return f'<path d="{path}" fill="{fill}"{_stroke(marks.pen)}/>'


def _text(text: Text) -> str:
    attributes = {
        "x": _n(text.x),
        "y": _n(text.y + text.size * _MIDDLE_TO_BASELINE),
        "text-anchor": text.anchor != "middle" and text.anchor,
        "font-size": text.size != FONT_SIZE and _n(text.size),
        "fill": text.colour != INK and text.colour,
        "font-weight": text.bold and "bold",
        "text-decoration": text.struck and "line-through",
        "transform": text.upright and f"rotate(-90 {_pairs([(text.x, text.y)])})",
    }
    given = " ".join(f'{name}="{value}"' for name, value in attributes.items() if value)
    return f"<text {given}>{_safe(in_order(text.text))}</text>"


def _stroke(pen: Pen | None) -> str:
    if pen is None:
        return ""
    dashes = f' stroke-dasharray="{" ".join(map(_n, pen.dashes))}"' if pen.dashes else ""
    return f' stroke="{pen.colour}" stroke-width="{_n(pen.width)}"{dashes}'


def _pairs(points: Iterable[Point]) -> str:
    return " ".join(f"{_n(x)} {_n(y)}" for x, y in points)


def _n(number: float) -> str:
    return f"{number:.1f}".removesuffix(".0")


def _safe(text: str) -> str:
    return escape(printable(text))
