"""Cells that stand for all that a column may hold."""

import math
import re
from collections.abc import Iterable, Sequence
from datetime import date, datetime, timedelta
from itertools import combinations, pairwise
from typing import Any
from unicodedata import category

from versionspace.language.model import Field
from versionspace.reading.reader import displayed

UNSEEN_VALUE = "other"
"""Stands for the values that no example has, in a column that declares none."""

MOST_LISTED = 2048
"""A column with more values gets only some of them as its cells."""

_MOST_TAGS = 8
"""Every subset of so many tags is a cell."""

_MOST_CHANGED = 200
"""The first characters of a text, in which a variant may differ."""

_SOME_DAY = date(2000, 1, 1).toordinal()


def cells_for(field: Field, seen: Sequence[Any]) -> tuple[list[Any], bool]:
    """Cells for a field, and whether every other cell is like one of them."""
    if field.cell == "boolean":
        return [True, False], True
    if field.cell == "tags":
        return _tag_cells(field, seen)
    if field.cell == "text":
        if field.domain is not None:
            return list(field.domain), True
        return list(dict.fromkeys([*seen, unseen_value(seen)])), not field.verbatim
    if field.cell == "date":
        days = _around([date.fromisoformat(day).toordinal() for day in seen] or [_SOME_DAY], True)
        return [
            date.fromordinal(d).isoformat() for d in days if 0 < d <= date.max.toordinal()
        ], True
    if field.cell == "timestamp":
        return _moments_around(seen or ["2000-01-01 00:00:00"]), True
    if field.bounds is None:
        return _around(seen or [0], field.cell == "integer"), True
    low, high = field.bounds
    if high - low < MOST_LISTED:
        return list(range(low, high + 1)), True
    numbers = _around([*seen, *(low + (high - low) * part // 16 for part in range(17))], True)
    return [number for number in numbers if low <= number <= high], False


def has_open_tags(field: Field) -> bool:
    return field.cell == "tags" and field.domain is None


def unseen_value(seen: Sequence[Any]) -> str:
    """`UNSEEN_VALUE`, numbered if the column holds that very word."""
    taken = {str(cell).casefold() for cell in seen}
    names = (UNSEEN_VALUE + str(number) * (number > 1) for number in range(1, len(taken) + 2))
    return next(name for name in names if name not in taken)


def variants(text: str, others: Sequence[str]) -> list[str]:
    """The text with one bit of a number changed, or one character.

    A character changes, if possible, to a like one that the others use.
    """
    alphabet = sorted({character for other in others for character in other})
    found = [
        f"{text[: number.start()]}{int(number[0]) ^ 1 << bit}{text[number.end() :]}"
        for number in re.finditer("[0-9]{1,18}", text[:_MOST_CHANGED])
        for bit in range(max(8, int(number[0]).bit_length()))
    ]
    for place, old in enumerate(text[:_MOST_CHANGED]):
        like = [c for c in alphabet if c != old and category(c) == category(old) and c.isalnum()]
        new = min(like, key=lambda c: (c < old, c), default="y" if old == "x" else "x")
        found.append(text[:place] + new + text[place + 1 :])
    return found


def _tag_cells(field: Field, seen: Sequence[tuple[str, ...]]) -> tuple[list[Any], bool]:
    tags = field.domain or sorted({tag for value in seen for tag in value})
    sets: Iterable[tuple[str, ...]]
    if is_complete := len(tags) <= _MOST_TAGS:
        sets = (some for size in range(len(tags) + 1) for some in combinations(tags, size))
    else:
        fewer = (tuple(tag for tag in tags if tag != absent) for absent in tags[:MOST_LISTED])
        sets = dict.fromkeys([tuple(tags), *fewer, *seen[:MOST_LISTED], ()])
    return list(map(displayed, sets)), is_complete


def _around(numbers: Sequence[Any], whole: bool) -> list[Any]:
    """The numbers, one between each two neighbours, and one beyond each end."""
    known = sorted(set(numbers))
    between = ((a + b) // 2 if whole else _short_middle(a, b) for a, b in pairwise(known))
    reach = max(1, math.ceil(known[-1] / 2 - known[0] / 2))
    # Numbers that have all been positive may well have to be.
    below = known[0] - reach if known[0] <= 0 else max(known[0] - reach, type(known[0])(0))
    return sorted({*known, *between, below, known[-1] + reach})


def _moments_around(seen: Sequence[str]) -> list[str]:
    """The timestamps, one between each two neighbours, and one a day beyond each end."""
    known, day = sorted(map(datetime.fromisoformat, seen)), timedelta(days=1)
    between = (early + (late - early) / 2 for early, late in pairwise(known))
    ends = [max(known[0], datetime.min + day) - day, min(known[-1], datetime.max - day) + day]
    return list(map(str, sorted({*known, *between, *ends})))


def _short_middle(low: float, high: float) -> float:
    """A number near the middle that has few digits."""
    quarter = high / 4 - low / 4
    if quarter <= 0:
        return low
    return round(low / 2 + high / 2, math.ceil(-math.log10(quarter)))
