"""Candidates made on demand, for attributes whose constraints are too many to list."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from versionspace.columns import Coded, Column, Rows
from versionspace.logic import Logic
from versionspace.logic.extents import flags_of
from versionspace.terms import MISSING, Constraint

ROWS_SAMPLED = 2000
"""Of more rows, so many rank the refinements, and only the best of those are tried on them all."""


class Refinement(NamedTuple):
    """A constraint, and the rows that it covers of those that were asked about."""

    constraint: Constraint
    rows: Rows


def refinements(
    logic: Logic,
    attribute: int,
    column: Column,
    general: Constraint,
    keep: Rows,
    drop: Rows,
    most: int | None = None,
    on_effort: Callable[[int], None] | None = None,
) -> list[Refinement]:
    """The next steps down from `general`, which covers the rows `keep` and `drop`.

    Whatever lies below it, covers some of `keep` and excludes some of `drop` is at or below one of
    them. They come in the standard order of terms, and a step need not exclude anything yet.

    The work may grow with the values kept times those dropped. With `most`, only so many of each
    suggest steps, so that some steps may be lacking; their rows are still right. `on_effort` is
    told how many proofs a searched kind tried and found.
    """
    assert isinstance(column, Coded)
    values = [*column.values, MISSING]
    kept, dropped = np.unique(column.codes[keep]), np.unique(column.codes[drop])
    kept = kept[kept >= 0]
    asked = [[values[code] for code in codes.tolist()] for codes in (kept, dropped)]
    sent, rows = np.concatenate([kept, np.setdiff1d(dropped, kept)]), np.union1d(keep, drop)
    codes = column.codes[rows]
    found = []
    answers, effort = logic.ask(
        "hypotheses/candidates", "refinements", attribute, general, *asked, most or "all"
    )
    if on_effort:
        on_effort(effort)
    for constraint, covered in answers:
        is_covered = np.zeros(len(values), np.bool_)
        is_covered[sent[flags_of(covered) if most else list(covered)]] = True
        found.append(Refinement(constraint, rows[is_covered[codes]]))
    return found
