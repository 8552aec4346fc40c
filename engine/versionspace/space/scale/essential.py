"""The examples that matter: with any further examples, they give the same space as all would."""

from collections.abc import Sequence

import numpy as np

from versionspace.columns import Column, Rows, first_rows
from versionspace.logic import UNCONSTRAINED, Floor, Logic
from versionspace.logic.negatives import outside
from versionspace.reading import Examples
from versionspace.space.explaining.prefixes import fresh_starts
from versionspace.space.state.evidence import Evidence
from versionspace.space.state.floors import Floors

_FIRST_PICKS = 16


def essential_rows(logic: Logic, examples: Examples, floors: tuple[Floor, ...] | None) -> Rows:
    """Rows that give the same floors and values seen, and the negatives above `floors` if any."""
    rows = [first_rows(examples.columns[index]) for index in logic.having("counts_values")]
    rows.append(_essential_positives(logic, examples))
    if floors is not None:
        evidence = Evidence(logic, floors).extended(examples.columns, examples.positive)
        rows.append(evidence.negatives.numbers)
    return np.concatenate(rows)


def _essential_positives(logic: Logic, examples: Examples) -> Rows:
    """A few positives that give the same floors as all of them.

    Each round takes an evenly spaced sample of those that the floors still miss, and a larger one
    than the round before.
    """
    columns, rest = examples.columns, np.flatnonzero(examples.positive)
    floors: tuple[Floor, ...] = ((),) * len(columns)
    goal = _widened(logic, floors, columns, rest)
    # Each value of a set widens its floor, so sampling would only find them all slowly.
    sets = [i for i in logic.having("subset") if goal[i] != UNCONSTRAINED]
    kept = [fresh_starts(examples), *(rest[first_rows(columns[i].take(rest))] for i in sets)]
    floors = tuple(goal[i] if i in sets else floor for i, floor in enumerate(floors))
    picks = _FIRST_PICKS
    while floors != goal and len(rest):
        step = len(rest) // picks + 1
        kept.append(rest[::step])
        floors = _widened(logic, floors, columns, kept[-1])
        rest = np.delete(rest, np.s_[::step])
        short = {i: columns[i].take(rest) for i, floor in enumerate(floors) if floor != goal[i]}
        is_outside = np.zeros(len(rest), np.bool_)
        for index, flags in outside(logic, floors, short).items():
            is_outside |= flags & ~short[index].missing
        rest, picks = rest[is_outside], 4 * picks
    return np.unique(np.concatenate(kept))


def _widened(
    logic: Logic, floors: tuple[Floor, ...], columns: Sequence[Column], rows: Rows
) -> tuple[Floor, ...]:
    return Floors(logic, floors).with_positives(columns, rows).floors
