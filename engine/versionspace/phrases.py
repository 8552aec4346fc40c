"""Pieces of the sentences in messages and reports."""

import re
from collections.abc import Iterable

_CONTROLS = "\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff"
"""What a terminal would obey, what reverses the text after it, and what is no character."""
_IN_OUTPUT, _IN_VALUE = re.compile(f"[{_CONTROLS}]"), re.compile(f"[\t\n{_CONTROLS}]")
_ESCAPE = re.compile(r"\\u([0-9a-f]{4})")
_RTL = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
RIGHT_TO_LEFT = re.compile(rf"[{_RTL}](?:[{_RTL}\d\u200c\u200d]|[ _./-]+(?=[{_RTL}\d]))*")
"""A name or value in a script such as Arabic or Hebrew."""


def harmless(text: str) -> str:
    """Lines of output, with an escape such as `\\u001b` for each character that could mislead."""
    return _IN_OUTPUT.sub(escape, text)


def printable(text: str) -> str:
    """As `harmless`, for text that must stay on one line. Any script is left as it was typed."""
    return _IN_VALUE.sub(escape, text)


def in_order(text: str) -> str:
    """With a left-to-right mark after each such name, or `3 ≤ name ≤ 5` would show reordered."""
    return RIGHT_TO_LEFT.sub("\\g<0>\u200e", text)


def escape(character: re.Match[str]) -> str:
    return f"\\u{ord(character[0]):04x}"


def unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text)


def quote(text: str) -> str:
    """A user's text inside a message."""
    mark = '"' if "'" in text and '"' not in text else "'"
    return mark + printable(text if len(text) <= 60 else text[:57] + "...") + mark


def amount(count: float) -> str:
    """`2,000`, or for a sum of fractional weights `12.5`."""
    if count == int(count):
        return f"{int(count):,}"
    return f"{count:,.1f}".removesuffix(".0") if count >= 1 else f"{count:.2g}"


def counted(count: float, singular: str, plural: str | None = None) -> str:
    """`1 rule`, `2,000 rules`."""
    number = amount(count)
    return f"{number} {singular if number == '1' else plural or singular + 's'}"


def listing(items: Iterable[str], most: int = 6) -> str:
    """`a, b and c`, cut short after `most` items."""
    names = list(items)
    if len(names) > most + 1:
        names[most:] = [f"{len(names) - most:,} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
