"""How much room text takes, in CSS pixels."""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from versionspace.phrases import printable

FONT_SIZE, SMALL = 14, 12
LEADING = 1.3

_NARROW = frozenset(" ijlftrI.,:;!|'\"()[]{}/\\-")
_WIDE = frozenset("mwMW@%…—∞")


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
        cut = space if space > 0 else count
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
