"""Applying conjunctions of conditions to columns."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from versionspace.accelerators import pays, thresholds
from versionspace.columns import Coded, Column, Flags, Numbers, Rows
from versionspace.logic.extents import Extent
from versionspace.logic.logic import Condition, Logic
from versionspace.terms import Term, Value


class Matcher:
    """Finds the rows of some columns that meet any of the given `conditions` together.

    Prolog is asked once what they all cover. What it says of numbers holds for any column, so a
    caller may keep those answers in `intervals` for the next table.
    """

    def __init__(
        self,
        logic: Logic,
        conditions: Iterable[Condition],
        columns: Sequence[Column] | Mapping[int, Column],
        intervals: dict[Condition, Extent] | None = None,
    ) -> None:
        self._logic, self._columns = logic, columns
        kept = {} if intervals is None else intervals
        asked: dict[int, list[Condition]] = {}
        for condition in dict.fromkeys(one for one in conditions if one not in kept):
            asked.setdefault(condition[0], []).append(condition)
        self._codes: dict[int, dict[Value, int]] = {}
        """The code of each value, for the attributes that are not asked about beforehand."""
        for index, own in asked.items():
            column = columns[index]
            if isinstance(column, Coded) and pays(
                len(own) * len(column.values), thresholds.PAIRS_WORTH_ASKING_LATE
            ):
                self._codes[index] = {value: code for code, value in enumerate(column.values)}
        early = (one for index, own in asked.items() if index not in self._codes for one in own)
        found = logic.extent_of(early, columns)
        kept |= {one: found[one] for one in found if isinstance(columns[one[0]], Numbers)}
        self._extents = kept | found

    def meeting(self, conjunction: Iterable[Condition], rows: Rows) -> Rows:
        """Those of the rows that meet every condition."""
        for condition in conjunction:
            rows = rows[self.meets(condition, rows)] if len(rows) else rows
        return rows

    def meets(self, condition: Condition, rows: Rows) -> Flags:
        """For each of the rows, whether it meets the condition."""
        index, constraint = condition
        column = self._columns[index].take(rows)
        if index not in self._codes:
            return self._extents[condition].rows(column)
        assert isinstance(column, Coded)
        if index in self._logic.having("nominal") and not isinstance(constraint, Term):
            # A constraint of a flat kind is the one value that it covers.
            return np.equal(column.codes, self._codes[index].get(constraint, -2))
        return self._logic.covered(index, constraint, Coded.of(column.cells()))
