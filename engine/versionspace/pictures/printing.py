"""Shapes as PNG or PDF, through matplotlib."""

import io
import math
import threading
import warnings
from collections.abc import Sequence
from typing import Any

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import get_font_names
from matplotlib.patches import FancyBboxPatch, PathPatch
from matplotlib.path import Path

from versionspace.errors import InputError
from versionspace.phrases import in_order, printable
from versionspace.pictures.shapes import Box, Line, Marks, Part, Pen, Shape, Text

_PIXELS_PER_INCH = 96
_POINTS_PER_PIXEL = 72 / _PIXELS_PER_INCH
_SHARPNESS = 2.5
_MOST_DOTS, _LONGEST_SIDE = 40e6, 30_000
_MARKERS = {"cross": "+", "circle": "o", "dot": "o", "square": "s"}
_ALIGNMENTS = {"start": "left", "middle": "center", "end": "right"}
# matplotlib brings DejaVu, which is wider than the Helvetica that layouts allow for.
_FONT, _FONT_SCALE = "DejaVu Sans", 0.9
_FALLBACKS = ["Noto Sans CJK JP", "Hiragino Sans", "Microsoft YaHei", "Arial Unicode MS"]
_SETTINGS_LOCK = threading.Lock()
"""The settings of matplotlib and of `warnings` belong to the whole process."""


def printed(width: float, height: float, shapes: Sequence[Shape], ending: str) -> bytes:
    fonts = [_FONT, *sorted(set(_FALLBACKS).intersection(get_font_names()))]
    sharpness = min(
        _SHARPNESS, math.sqrt(_MOST_DOTS / (width * height)), _LONGEST_SIDE / max(width, height)
    )
    # The user's own settings might send the text through TeX.
    settings: dict[str, Any] = {"font.family": fonts, "pdf.fonttype": 42, "text.parse_math": False}
    stream = io.BytesIO()
    with _SETTINGS_LOCK, matplotlib.style.context(["default", settings]), warnings.catch_warnings():
        warnings.filterwarnings("error", "Glyph .* missing")
        figure = Figure((width / _PIXELS_PER_INCH, height / _PIXELS_PER_INCH))
        axes = figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(height, 0))
        axes.set_axis_off()
        for order, shape in enumerate(shapes):
            _add(axes, shape, order)
        try:
            figure.savefig(stream, format=ending, dpi=_PIXELS_PER_INCH * sharpness)
        except UserWarning as warning:
            raise InputError(
                f"A value cannot be drawn in {ending.upper()}. {warning} "
                "Write an .svg file, which is shown with its viewer's fonts."
            ) from None
    return stream.getvalue()


def _add(axes: Axes, shape: Shape, order: int) -> None:
    match shape:
        case Part(shapes):
            for part in shapes:
                _add(axes, part, order)
        case Box(x, y, width, height, fill, pen, radius):
            corners = f"round,pad=0,rounding_size={radius}"
            look = {"facecolor": fill or "none", "zorder": order, **_stroke(pen)}
            axes.add_artist(FancyBboxPatch((x, y), width, height, corners, **look))
        case Line(points, pen, curved):
            codes = [Path.MOVETO] + [Path.CURVE4 if curved else Path.LINETO] * (len(points) - 1)
            path = Path(points, codes)
            axes.add_artist(PathPatch(path, fill=False, zorder=order, **_stroke(pen)))
        case Marks(points, symbol, pen, radius):
            axes.plot(
                [x for x, _ in points],
                [y for _, y in points],
                _MARKERS[symbol],
                color=pen.colour,
                fillstyle="full" if symbol == "dot" else "none",
                markersize=2 * radius * _POINTS_PER_PIXEL,
                markeredgewidth=pen.width * _POINTS_PER_PIXEL,
                zorder=order,
            )
        case Text(x, y, text, anchor, size, colour, bold, upright):
            drop = 0.33 * size
            axes.text(
                x + drop * upright,
                y + drop * (not upright),
                in_order(printable(text)),
                horizontalalignment=_ALIGNMENTS[anchor],
                fontsize=size * _POINTS_PER_PIXEL * _FONT_SCALE,
                fontweight="bold" if bold else "normal",
                color=colour,
                rotation=90 * upright,
                rotation_mode="anchor",
                zorder=order,
            )


def _stroke(pen: Pen | None) -> dict[str, Any]:
    if pen is None:
        return {"edgecolor": "none"}
    dashes = (0, [length / pen.width for length in pen.dashes]) if pen.dashes else "solid"
    width = pen.width * _POINTS_PER_PIXEL
    return {"edgecolor": pen.colour, "linewidth": width, "linestyle": dashes}
