"""A minimal set of examples that no hypothesis fits, by Junker's QuickXplain.

Evidence is a value, so each step of the search pays only for the rows that it adds.
"""

from collections.abc import Callable

import numpy as np

from versionspace.reading import Examples
from versionspace.space.explaining.turning import with_rows
from versionspace.space.state.evidence import Evidence
from versionspace.tables.columns import Rows

_Test = Callable[[Evidence], bool]


def conflict_rows(empty: Evidence, examples: Examples, count: int) -> list[int]:
    """The indices of a conflict among the first `count` examples, which leave no hypothesis.

    It takes the negatives that all the positives need, and then the positives that those need.
    """
    positives = np.flatnonzero(examples.positive[:count])
    negatives = np.flatnonzero(~examples.positive[:count])
    known = with_rows(empty, examples, positives)
    gaps = _gaps(known)

    # An attribute with no positive value reads as `?`, so fewer positives could collapse a space
    # that more would not. Keeping the same attributes in view makes the test monotonic.
    def is_conflict(evidence: Evidence) -> bool:
        return _gaps(evidence) == gaps and evidence.is_collapsed

    negatives = _needed(known, examples, _nearest(examples, negatives, count - 1), is_conflict)
    positives = _nearest(examples, positives, negatives[0] if len(negatives) else count - 1)
    known = with_rows(empty, examples, negatives)
    positives = _needed(known, examples, positives, is_conflict)
    rows = np.sort(np.concatenate([positives, negatives]))
    # A positive may have been needed only to keep an attribute in view.
    if any(_gaps(with_rows(empty, examples, row)) for row in positives[:, None]):
        rows = _pruned(empty, examples, rows)
    found: list[int] = rows.tolist()
    return found


def _needed(known: Evidence, examples: Examples, rows: Rows, holds: _Test) -> Rows:
    """The rows that `known` needs for the test to hold, as it does with all. Earlier ones win."""
    if holds(known):
        return rows[:0]
    if len(rows) <= 1:
        return rows
    # The likely rows come first, so a long list is cut near its start.
    first, rest = np.split(rows, [min(len(rows) // 2, 8 + len(rows) // 8)])
    later = _needed(with_rows(known, examples, first), examples, rest, holds)
    earlier = _needed(with_rows(known, examples, later), examples, first, holds)
    return np.concatenate([earlier, later])


def _pruned(empty: Evidence, examples: Examples, rows: Rows) -> Rows:
    """Drop rows until learning from all but any one of them leaves some hypothesis."""
    place = kept = 0
    while kept < len(rows):
        fewer = np.delete(rows, place)
        if with_rows(empty, examples, fewer).is_collapsed:
            rows, kept = fewer, 0
        else:
            place, kept = place + 1, kept + 1
        place %= len(rows)
    return rows


def _nearest(examples: Examples, rows: Rows, target: int) -> Rows:
    """The rows, complete ones first and then by likeness to one, which keeps a conflict small."""
    distance = np.zeros(len(rows), np.int64)
    with_target = np.append(rows, target)
    for column in examples.columns:
        taken = column.take(with_target)
        keys = taken.keys
        distance += keys[:-1] != keys[-1]
        distance[taken.missing[:-1]] += len(examples.columns)
    return rows[np.argsort(distance, kind="stable")]


def _gaps(evidence: Evidence) -> list[int]:
    """The attributes that read as `?`, in whole or in part, for lack of a positive value."""
    pairs, unseen = zip(evidence.floors, evidence.reported_floors, strict=True), evidence.left_out
    return [index for index, (floor, read) in enumerate(pairs) if index in unseen or floor != read]
