"""Asking Prolog about a border that is too long to hand over whole.

One positive among a million real-valued negatives leaves most of them on the border, and Prolog's
masks would grow with the square of that. But a few negatives settle any one question, and a few
attributes give the first members of G.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

import numpy as np

from versionspace.logic import Hypothesis, Logic
from versionspace.space.state.border import Border
from versionspace.tables.columns import Coded, Flags

Answer = TypeVar("Answer")

_FIRST_NEGATIVES = 32
_FILLER_SHARE = 2
_SINGLE_ADDITIONS = 32


def settled(
    logic: Logic, border: Border, ask: Callable[[Border], tuple[Answer, list[Hypothesis] | None]]
) -> Answer:
    """Ask about a part of the border, and add the negatives that refute the answer, until none do.

    `ask` gives witnesses with its answer, which stands if they cover no negative. It gives None for
    an answer that any further negative may change.
    """
    size = _FIRST_NEGATIVES
    is_asked = np.arange(len(border)) < size
    while True:
        is_asked |= _with_known_values(border, is_asked)
        answer, witnesses = ask(border.take(np.flatnonzero(is_asked)))
        doubts = ~is_asked
        if witnesses is not None:
            doubts &= covered(logic, witnesses, border)
        if not doubts.any():
            return answer
        is_asked[np.flatnonzero(doubts)[:size]] = True
        # Witnesses may fall one at a time, and steady growth bounds the number of rounds.
        is_asked[np.flatnonzero(~is_asked)[: size // _FILLER_SHARE]] = True
        size *= 2


def _with_known_values(border: Border, is_asked: Flags) -> Flags:
    """The negatives that bring no further value, and so cost Prolog only a bit each."""
    is_known = np.ones(len(border), np.bool_)
    for column in border.columns.values():
        if not isinstance(column, Coded):
            return is_asked
        is_known &= np.isin(column.codes, column.codes[is_asked])
    return is_known


def covered(logic: Logic, hypotheses: Iterable[Hypothesis], border: Border) -> Flags:
    """The negatives that one of the hypotheses, all above the floors, covers."""
    result = np.zeros(len(border), np.bool_)
    for conditions in (h.conditions for h in hypotheses if h.conditions is not None):
        meets = np.ones(len(border), np.bool_)
        questions = [(i, [constraint], border.columns[i]) for i, constraint in conditions]
        for (_, _, column), (extent,) in zip(questions, logic.extents(questions), strict=True):
            meets &= extent.rows(column)
        result |= meets
    return result


def views(border: Border) -> Iterator[frozenset[int]]:
    """Sets of attributes that may exclude every negative, small ones first, short of them all."""
    left = sorted(border.outside, key=lambda index: -np.count_nonzero(border.outside[index]))
    view: frozenset[int] = frozenset()
    rows = np.arange(len(border))
    while left and len(rows):
        best = max(left, key=lambda index: np.count_nonzero(border.outside[index][rows]))
        left.remove(best)
        view |= {best}
        rows = rows[~border.outside[best][rows]]
    if left:
        yield view
    if len(left) > 1:
        yield from (view | {index} for index in left[:_SINGLE_ADDITIONS])
    for power in range(1, (len(left) - 1).bit_length() if left else 0):
        yield view.union(left[: 1 << power])
