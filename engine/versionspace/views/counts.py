"""Sizes as text and JSON."""

import math
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from versionspace.space.answers.counts import Count, Size
from versionspace.space.boundary import Listing
from versionspace.views.words import counted, paragraph

_LONGEST_IN_FULL = 10**60


def size_json(size: Size) -> int | float | str | None:
    return "infinite" if size == math.inf else size


def seen_json(over_values_seen: bool) -> dict[str, bool]:
    return {"over_values_seen": True} if over_values_seen else {}


def count_json(count: Count, general: Listing) -> dict[str, Any]:
    general_size = len(general.members) if general.complete else count.G_size
    result: dict[str, Any] = {"size": size_json(count.size), "G_size": size_json(general_size)}
    result |= seen_json(count.over_values_seen)
    if count.estimate is not None:
        result["size_estimate"] = {**asdict(count.estimate), "confidence": 0.95}
    return result


def number_text(number: int) -> str:
    return f"{number:,}" if number < _LONGEST_IN_FULL else f"about {rounded_text(number)}"


def rounded_text(number: int) -> str:
    """Three significant digits, however large."""
    if number < 1_000_000:
        return f"{round(number, min(0, 3 - len(str(number)))):,}"
    power = math.log10(number)
    digits, carry = f"{10 ** (power % 1):.2e}".split("e")
    return f"{digits}e{int(power) + int(carry)}"


def hypotheses_text(size: int | float, over_values_seen: bool = False) -> str:
    if not isinstance(size, int):
        return "infinitely many hypotheses"
    text = "1 hypothesis" if size == 1 else f"{number_text(size)} hypotheses"
    return f"{text} over the values seen" if over_values_seen else text


def fitted_text(tolerate: tuple[int, int]) -> str:
    """What the hypotheses of a space fit."""
    errors = zip(tolerate, ("positive", "negative"), strict=True)
    excepted = " and ".join(counted(count, noun) for count, noun in errors if count)
    return f"all the examples but at most {excepted}" if excepted else "every example"


def uncounted_lines(count: Count) -> Iterator[str]:
    """Why there is no size, if so."""
    if count.size is not None or count.evidence.obstacle:
        return
    text = f"Their number was not counted within {counted(count.budget, 'step')} (see --budget)."
    if (estimate := count.estimate) is not None:
        size, low, high = map(rounded_text, (estimate.size, estimate.low, estimate.high))
        text += (
            f" An estimate from {estimate.trials:,} random trials is {size}, "
            f"with a 95% interval from {low} to {high}."
        )
    yield paragraph(text)


def general_size_lines(count: Count) -> Iterator[str]:
    if isinstance(count.G_size, int):
        yield f"G has {number_text(count.G_size)} member{'s' * (count.G_size != 1)} in all."
    else:
        yield f"G was not counted within {counted(count.budget, 'step')} (see --budget)."
