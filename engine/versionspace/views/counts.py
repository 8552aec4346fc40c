"""Sizes as text and JSON."""

import math

from versionspace.space.answers.counts import Size

_LONGEST_IN_FULL = 10**60


def size_json(size: Size) -> int | float | str | None:
    return "infinite" if size == math.inf else size


def seen_json(over_values_seen: bool) -> dict[str, bool]:
    return {"over_values_seen": True} if over_values_seen else {}


def number_text(number: int) -> str:
    return f"{number:,}" if number < _LONGEST_IN_FULL else f"about {rounded_text(number)}"


def rounded_text(number: int) -> str:
    """Three significant digits, however large."""
    if number < 1_000_000:
        return f"{round(number, min(0, 3 - len(str(number)))):,}"
    power = math.log10(number)
    digits, carry = f"{10 ** (power % 1):.2e}".split("e")
    return f"{digits}e{int(power) + int(carry)}"


def general_size_sentence(size: int, is_endless: bool) -> str:
    scope = "over the values seen, and endlessly many others" if is_endless else "in all"
    return f"G has {number_text(size)} member{'s' * (size != 1)} {scope}."


def hypotheses_text(size: int | float, over_values_seen: bool = False) -> str:
    if not isinstance(size, int):
        return "infinitely many hypotheses"
    text = "1 hypothesis" if size == 1 else f"{number_text(size)} hypotheses"
    return f"{text} over the values seen" if over_values_seen else text
