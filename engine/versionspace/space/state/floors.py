"""What a batch of positives does to the floors."""

from collections.abc import Sequence

import numpy as np

from versionspace.logic import UNCONSTRAINED, Floor, Logic
from versionspace.tables.columns import Column, Numbers, Rows
from versionspace.terms import Value

_SAMPLE = 64


def widened(
    logic: Logic, floors: Sequence[Floor], columns: Sequence[Column], rows: Rows
) -> tuple[Floor, ...]:
    """The floors once they cover these rows too.

    A sample goes first. It usually lifts most attributes to `?`, and their columns are then never
    read. It is spread over the rows, in case they are sorted. Groups get no sample, since whether
    they are refused would then depend on the order of the rows.
    """
    result, composed = list(floors), logic.having("composed")
    step = -(-len(rows) // _SAMPLE)
    for batch in [rows[::step], rows] if step > 1 else [rows]:
        asked = [index for index, floor in enumerate(result) if floor != UNCONSTRAINED]
        asked = [index for index in asked if batch is rows or index not in composed]
        questions = [(i, result[i], _telling_values(columns[i].take(batch))) for i in asked]
        for index, floor in zip(asked, logic.widened(questions), strict=True):
            result[index] = floor
    return tuple(result)


def _telling_values(column: Column) -> list[Value]:
    if not isinstance(column, Numbers):
        return column.distinct()
    # A numeric kind covers intervals, so what covers both ends covers all between.
    lowest, highest = np.fmin.reduce(column.numbers), np.fmax.reduce(column.numbers)
    return [] if np.isnan(lowest) else [column.value(lowest), column.value(highest)]
