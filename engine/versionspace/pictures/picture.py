"""A finished picture, and the files that it can be written as."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from importlib import import_module
from types import ModuleType

from versionspace.errors import InputError, SetupError
from versionspace.files import StrPath, write_file
from versionspace.pictures.shapes import GREY, LEADING, SMALL, Shape, Text, wrapped
from versionspace.pictures.svg import svg_text

FORMATS = ("svg", "png", "pdf")
MARGIN = 16


@dataclass(frozen=True, repr=False)
class Picture:
    """`description` says what it shows, for those who cannot see it."""

    width: float
    height: float
    shapes: Sequence[Shape]
    description: str

    def svg(self) -> str:
        return svg_text(self.width, self.height, self.shapes, self.description)

    def save(self, path: StrPath) -> None:
        """Write SVG, PNG or PDF, as the name ends."""
        if (ending := format_of(path)) == "svg":
            write_file(path, self.svg())
        else:
            extra("matplotlib", f"Writing {ending.upper()}")
            from versionspace.pictures.printing import printed

            write_file(path, printed(self.width, self.height, self.shapes, ending))

    def noted(self, notes: Iterable[str]) -> "Picture":
        """This picture with some sentences at its foot."""
        sentences = list(notes)
        width = self.width - 2 * MARGIN
        lines = [line for sentence in sentences for line in wrapped(sentence, width, SMALL)]
        pitch = SMALL * LEADING
        texts = [
            Text(MARGIN, self.height + 4 + row * pitch, line, size=SMALL, colour=GREY)
            for row, line in enumerate(lines)
        ]
        description = " ".join([self.description, *sentences])
        height = self.height + len(lines) * pitch + 6 * bool(lines)
        return Picture(self.width, height, [*self.shapes, *texts], description)

    def _repr_svg_(self) -> str:
        return self.svg()

    def __repr__(self) -> str:
        return f"<Picture: {self.description}>"


def format_of(path: StrPath) -> str:
    ending = os.path.splitext(path)[1].lower().removeprefix(".")
    if ending not in FORMATS:
        raise InputError(f"Cannot write {os.fspath(path)}: end the name in .svg, .png or .pdf.")
    return ending


def extra(module: str, purpose: str) -> ModuleType:
    """A module of the `draw` extra."""
    try:
        return import_module(module)
    except ImportError:
        raise SetupError(
            f"{purpose} needs {module}, from an extra: pip install 'versionspace[draw]'"
        ) from None
