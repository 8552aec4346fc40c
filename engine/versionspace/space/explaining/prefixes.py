"""Finding the example at which a space took its final status."""

from collections.abc import Callable

import numpy as np

from versionspace.columns import Coded, Column, Rows, first_rows
from versionspace.reading import Examples
from versionspace.space.state.evidence import Evidence
from versionspace.terms import Value, has_gap

_FIRST_STRIDE = 16


def holds_from(empty: Evidence, examples: Examples, holds: Callable[[Evidence], bool]) -> int:
    """The count of examples from which `holds` stays true. It is true after the last.

    A space only shrinks, except where an attribute gets its first positive value and stops reading
    as `?`. So each stretch between such examples is searched by halving, the last one first.
    """
    end = len(examples)
    for start in sorted({1, *(fresh_starts(examples) + 1).tolist()}, reverse=True):
        found = first_holding(empty, examples, holds, start, end)
        if found > start or start == 1 or not holds(evidence_after(empty, examples, start - 1)):
            return found
        end = start - 1
    return 1


def fresh_starts(examples: Examples) -> Rows:
    """The first positive, and those that may be the first with a value, or with a part of one."""
    positives = np.flatnonzero(examples.positive)
    late = [c for c in examples.columns if len(positives) and has_gap(c.at(int(positives[0])))]
    firsts = [positives[_first_of_each_shape(column.take(positives))] for column in late]
    return np.concatenate([positives[:1], *firsts])


def _first_of_each_shape(column: Column) -> Rows:
    """The first row with each pattern of missing parts."""
    if not isinstance(column, Coded):
        return np.flatnonzero(~column.missing)[:1]
    return first_rows(column.renamed(list(map(_shape, column.values))))


def _shape(value: Value) -> Value:
    if not has_gap(value):
        return "whole"
    return tuple(map(_shape, value)) if isinstance(value, tuple) else value


def first_holding(
    known: Evidence, examples: Examples, holds: Callable[[Evidence], bool], low: int, high: int
) -> int:
    """The first count from `low` to `high` at which `holds` is true, as it is at `high`.

    This is a galloping search. `known` is the evidence of fewer than `low` examples.
    """
    stride = _FIRST_STRIDE
    while low < high:
        # Most spaces turn early, so short prefixes are tried first.
        middle = min(low + stride, (low + high) // 2)
        evidence = evidence_after(known, examples, middle)
        if holds(evidence):
            high = middle
        else:
            known, low, stride = evidence, middle + 1, stride * 8
    return high


def evidence_after(known: Evidence, examples: Examples, count: int) -> Evidence:
    """The evidence of the first `count` examples, given that of fewer."""
    return with_rows(known, examples, np.arange(known.count, count))


def with_rows(known: Evidence, examples: Examples, rows: Rows) -> Evidence:
    if not len(rows):
        return known
    columns = [column.take(rows) for column in examples.columns]
    return known.extended(columns, examples.positive[rows])
