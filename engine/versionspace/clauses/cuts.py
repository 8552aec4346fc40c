"""The thresholds that are worth trying on a variable of type `real`."""

from collections.abc import Sequence

import numpy as np

from versionspace.clauses.relations import CONSTANT, Literal
from versionspace.columns import Flags


class Threshold(Literal):
    """A test such as `X > 6.5`. It takes none of a clause's room."""


def thresholds(
    numbers: Sequence[int | float], positive: Flags, negative: Flags, most: float
) -> tuple[list[tuple[Literal, Flags]], bool]:
    """Up to `most` tests on each side, each with the rows that pass, and whether those are all.

    Each test excludes a number from a negative example, and lies next to it. Any other could be
    moved to such a place without loss.
    """
    tests: list[tuple[Literal, Flags]] = []
    are_all = True
    for operator in "><":
        values = sorted(set(numbers), reverse=operator == ">")
        rank_of = {value: rank for rank, value in enumerate(values)}
        ranks = np.array([rank_of[number] for number in numbers])
        # Of the cuts that admit the same positives, the tightest will do.
        cuts = np.unique(ranks[negative])
        admitted, firsts = np.unique(np.sort(ranks[positive]).searchsorted(cuts), return_index=True)
        cuts = cuts[firsts[admitted > 0]]
        if len(cuts) > most:
            middles = (2 * np.arange(most) + 1) * len(cuts) // (2 * most)
            cuts, are_all = cuts[middles.astype(np.intp)], False
        for cut in cuts:
            number = _between(values[cut - 1], values[cut])
            tests.append((Threshold(operator, (0, CONSTANT), constants=(number,)), ranks < cut))
    return tests, are_all


def _between(admitted: int | float, excluded: int | float) -> int | float:
    """The midpoint in few digits, or else the excluded number, which a strict test leaves out."""
    if max(abs(admitted), abs(excluded)) < 1e15:
        middle = admitted / 2 + excluded / 2
        for digits in (None, *range(1, 16)):
            if abs((short := round(middle, digits)) - middle) < abs(admitted - excluded) / 4:
                return short
    return excluded
