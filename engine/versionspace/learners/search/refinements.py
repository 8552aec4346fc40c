"""Candidates made on demand, for attributes whose constraints are too many to list."""

from typing import NamedTuple

import numpy as np

from versionspace.columns import Coded, Rows
from versionspace.learners.search.candidates import Candidates
from versionspace.logic import Condition
from versionspace.logic.extents import digit_flags
from versionspace.terms import MISSING, Constraint

ROWS_SAMPLED = 2000
"""Of more rows, so many rank the refinements, and only the best of those are tried on them all."""

VALUES_SAMPLED = 16
"""A good `most` for `refinements`."""


class Refinement(NamedTuple):
    """A constraint, and the rows that it covers of those that were asked about."""

    constraint: Constraint
    rows: Rows


def refinements(
    candidates: Candidates, general: Condition, keep: Rows, drop: Rows, most: int | None = None
) -> tuple[list[Refinement], int]:
    """The next steps down from `general`, which covers the rows `keep` and `drop`.

    Whatever lies below it, covers some of `keep` and excludes some of `drop` is at or below one of
    the steps. They come in the standard order of terms, and a step need not exclude anything yet.
    With them comes the number of proofs that a searched kind tried and found.

    The work may grow with the values kept times those dropped. With `most`, only so many of each
    suggest steps, so that some steps may be lacking; their rows are still right.
    """
    column = candidates.examples.columns[general[0]]
    assert isinstance(column, Coded)
    values = [*column.values, MISSING]
    kept, dropped = np.unique(column.codes[keep]), np.unique(column.codes[drop])
    kept = kept[kept >= 0]
    asked = [[values[code] for code in codes.tolist()] for codes in (kept, dropped)]
    answers, proofs = candidates.logic.ask(
        "hypotheses/candidates", "refinements", *general, *asked, most or "all"
    )
    sent, rows = np.concatenate([kept, np.setdiff1d(dropped, kept)]), np.union1d(keep, drop)
    codes, found = column.codes[rows], []
    for constraint, covered in answers:
        is_covered = np.zeros(len(values), np.bool_)
        is_covered[sent[digit_flags(covered) if most else list(covered)]] = True
        found.append(Refinement(constraint, rows[is_covered[codes]]))
    return found, proofs
