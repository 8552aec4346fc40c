"""Choosing the few positives of a large batch that Prolog needs to see."""

from collections.abc import Sequence

import numpy as np

from versionspace.accelerators import pays, portion, thresholds
from versionspace.columns import Coded, Column, Flags, Numbers, Rows
from versionspace.logic import Floor, Logic


def sample_rows(logic: Logic, attributes: Sequence[int], rows: Rows) -> dict[int, Rows]:
    """For each attribute, a sample that is spread over the rows, in case they are sorted.

    Groups get none, since whether they are refused would then depend on the order of the rows.
    """
    sample = rows[:: len(rows) // portion(thresholds.SAMPLED_POSITIVES) + 1]
    groups = set(logic.having("composed"))
    return {index: sample for index in attributes if index not in groups}


def decisive_rows(column: Column, rows: Rows, may_miss: int, *, is_range: bool) -> Rows:
    """Some of the rows, which do to the attribute's floor all that the whole of them would.

    Every hypothesis must cover a value that more than `may_miss` positives have, so further copies
    add nothing. So must it a number or date with that many on both sides, as a range has no holes.
    """
    taken, most = column.take(rows), may_miss + 1
    rows, keys = rows[~taken.missing], taken.keys[~taken.missing]
    if is_range or isinstance(taken, Numbers):
        if len(rows) <= 2 * most:
            return rows
        if isinstance(taken, Coded):
            keys = np.array(taken.values, object)[taken.codes[~taken.missing]]
        ends_first = np.roll(np.argpartition(keys, [most - 1, len(rows) - most]), most)
        return rows.take(ends_first[: 2 * most])
    # NumPy sorts the narrowest integers fastest.
    order = np.argsort(keys.astype(np.min_scalar_type(len(taken.values))), kind="stable")
    in_order = keys[order]
    is_early = np.ones(len(rows), np.bool_)
    is_early[most:] = in_order[most:] != in_order[:-most]
    return rows[order[is_early]]


def unrefuted_floors(logic: Logic, column: Column, positive: Flags) -> tuple[Floor] | None:
    """A start for the floor of a language's only attribute, if it may be long. See `refuted.pl`."""
    may_be_long = set(logic.having("fallible")) - {
        *logic.having("joins"),
        *logic.having("composed"),
    }
    if not pays() or len(logic.language.names) > 1 or not may_be_long:
        return None
    most = portion(thresholds.REFUTING_VALUES)
    # The shortest texts have the fewest constraints above them.
    positives, negatives = (
        sorted(column.take(np.flatnonzero(flags)).distinct(), key=lambda v: len(str(v)))[:most]
        for flags in (positive, ~positive)
    )
    return (logic.ask("accelerators/refuted", "unrefuted_floor", positives, negatives),)
