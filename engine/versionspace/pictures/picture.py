"""A finished picture, and the files that it can be written as."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from versionspace.errors import InputError, SetupError
from versionspace.files import StrPath, write_file
from versionspace.pictures.colours import GREY
from versionspace.pictures.lettering import LEADING, SMALL, shortened, text_width, wrapped
from versionspace.pictures.shapes import Box, Line, Marks, Shape, Text
from versionspace.pictures.svg import svg_text

MARGIN = 16
_SAMPLE_WIDTH, _KEY_PITCH = 22, 21

KeyEntry: TypeAlias = tuple[Sequence[Box | Line | Marks], str]
"""Samples of a look, whose places and sizes are ignored, and what the look means."""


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
            return
        try:
            import matplotlib  # noqa: F401
        except ImportError:
            raise SetupError(
                f"Writing {ending.upper()} needs matplotlib, from an extra: "
                "pip install 'versionspace[draw]'"
            ) from None
        from versionspace.pictures.printing import printed

        write_file(path, printed(self.width, self.height, self.shapes, ending))

    def with_key(self, entries: Iterable[KeyEntry]) -> "Picture":
        """This picture with a key at its foot, in as many rows as that takes."""
        shapes, x, y = list(self.shapes), float(MARGIN), self.height + _KEY_PITCH / 2
        lead = _SAMPLE_WIDTH + 6
        for samples, meaning in entries:
            label = shortened(meaning, self.width - 2 * MARGIN - lead, SMALL)
            needed = lead + text_width(label, SMALL)
            if x > MARGIN and x + needed > self.width - MARGIN:
                x, y = MARGIN, y + _KEY_PITCH
            shapes += [_placed(sample, x, y) for sample in samples]
            shapes.append(Text(x + lead, y, label, size=SMALL))
            x += needed + 14
        return replace(self, height=y + _KEY_PITCH, shapes=shapes)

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
    if ending not in ("svg", "png", "pdf"):
        raise InputError(f"Cannot write {os.fspath(path)}: end the name in .svg, .png or .pdf.")
    return ending


def _placed(sample: Box | Line | Marks, x: float, y: float) -> Shape:
    if isinstance(sample, Box):
        return replace(sample, x=x, y=y - 6.5, width=_SAMPLE_WIDTH, height=13)
    if isinstance(sample, Line):
        return replace(sample, points=[(x, y), (x + _SAMPLE_WIDTH, y)])
    return replace(sample, points=[(x + _SAMPLE_WIDTH / 2, y)])
