"""The examples that matter: with any further examples, they give the same space as all would."""

import numpy as np

from versionspace.logic import Floor, Logic
from versionspace.reading import Examples
from versionspace.space.explaining.turning import fresh_starts
from versionspace.space.state.border import outside
from versionspace.space.state.floors import widened
from versionspace.tables.columns import Coded, Rows

_FIRST_PICKS = 16


def essential_positives(logic: Logic, examples: Examples) -> Rows:
    """A few positives that give the same floors as all of them."""
    columns, rest = examples.columns, np.flatnonzero(examples.positive)
    floors: tuple[Floor, ...] = ((),) * len(columns)
    goal = widened(logic, floors, columns, rest) if len(rest) else floors
    kept, picks = [fresh_starts(examples)], _FIRST_PICKS
    while floors != goal and len(rest):
        step = len(rest) // picks + 1
        kept.append(rest[::step])
        floors = widened(logic, floors, columns, kept[-1])
        rest = np.delete(rest, np.s_[::step])
        short = {i: columns[i].take(rest) for i, floor in enumerate(floors) if floor != goal[i]}
        is_telling = np.zeros(len(rest), np.bool_)
        for index, flags in outside(logic, floors, short).items():
            is_telling |= flags & ~short[index].missing
        rest, picks = rest[is_telling], 2 * picks
    return np.unique(np.concatenate(kept))


def counted_values(logic: Logic, examples: Examples) -> Rows:
    """A row for each value of the attributes whose hypotheses depend on the values seen."""
    columns = [examples.columns[index] for index in logic.having("counts_values")]
    firsts = [np.unique(c.codes, return_index=True)[1] for c in columns if isinstance(c, Coded)]
    return np.concatenate([np.zeros(0, np.intp), *firsts])
