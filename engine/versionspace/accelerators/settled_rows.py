"""Settling the verdicts of most rows of a table without asking Prolog about them.

Each of these steps settles what it can, and leaves the other rows to the next:

1. A row that the floors cover is positive.
2. A row is unknown if some member of G fits it and some member of S does not cover it. If all of G
   is listed, a row that no member fits is negative; and likewise for S.
3. A row is negative if its joins with the floors cover too many negatives (`joins.py`). Where the
   floors are all of S, the joins of any other row are a hypothesis of the space. Otherwise the same
   is done with each member of S in the place of the floors.
4. Prolog is asked about a few rows, and its answers settle others. A negative row serves as a
   negative in step 3, a positive one widens the floors of step 1, and an unknown one comes with a
   member on each side, as in step 2.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np

from versionspace.accelerators import pays, portion, thresholds
from versionspace.accelerators.joins import Joins
from versionspace.columns import Coded, Column, Flags, Rows, narrowed, stacked
from versionspace.groups import distinct_rows
from versionspace.logic import Condition, Floor, Hypothesis
from versionspace.logic.negatives import outside
from versionspace.space.boundary import Listing
from versionspace.space.state.evidence import Evidence

Ask: TypeAlias = Callable[[Mapping[int, Column], Rows], Sequence[Any]]
"""Gives Prolog's answers for some rows of some columns, as `verdicts/3` states them."""


def settled_rows(
    evidence: Evidence, columns: Mapping[int, Column], count: int, ask: Ask
) -> tuple[Flags, Flags]:
    """The negative rows, and the positive ones. `columns` are those of the relevant attributes."""
    table = _Settling(evidence, columns, count)
    beyond = table.apply_floors(evidence.reported_floors)
    specific = None
    if (most := _members_to_list(evidence, int(table.is_open.sum()))) != 0:
        specific, general = evidence.S.first(most), evidence.G.first(most)
        table.apply_members(specific.members, general.members)
        table.is_positive |= ~table.may_exclude & specific.complete
        table.is_negative |= ~table.may_cover & general.complete
    if len(rows := np.flatnonzero(table.is_open)):
        rest = _Settling(evidence, {i: narrowed(c, rows) for i, c in columns.items()}, len(rows))
        rest.may_cover, rest.may_exclude = table.may_cover[rows], table.may_exclude[rows]
        beyond = {index: flags[rows] for index, flags in beyond.items()}
        joins = rest.apply_joins(beyond)
        if specific is not None and not _floors_are_specific(evidence):
            rest.apply_specific(specific)
        rest.apply_answers(joins, beyond, ask)
        table.is_negative[rows], table.is_positive[rows] = rest.is_negative, rest.is_positive
    return table.is_negative, table.is_positive


def first_alike(columns: Mapping[int, Column], beyond: Mapping[int, Flags], rows: Rows) -> Rows:
    """For each of the rows, the first of them that has the same values `beyond` the floors.

    The two have the same verdict and the same votes.
    """
    keys = []
    for index, flags in beyond.items():
        column = columns[index].take(rows)
        is_coded = isinstance(column, Coded)
        codes = column.keys if is_coded else np.unique(column.keys, return_inverse=True)[1]
        keys.append(np.where(flags[rows], codes + 1, -1))
    firsts, groups = distinct_rows(keys, len(rows))
    return rows[firsts[groups]]


def _members_to_list(evidence: Evidence, rows: int) -> int | None:
    """How many members of S and of G are cheaper to list than the rows are to join; None is all."""
    if not rows or not evidence.is_anchored or evidence.logic.having("composed"):
        return 0
    if evidence.logic.having("clause"):
        return None
    if not pays(rows, thresholds.ROWS_WORTH_LISTING):
        return 0
    if not _is_coupled(evidence):
        # Some kinds have several joins with a value, or must parse each value to find one.
        quick = set(evidence.logic.having("joins")).difference(evidence.logic.having("fallible"))
        is_quick = quick.issuperset(evidence.relevant)
        return 0 if is_quick else portion(thresholds.MEMBERS_BEFORE_SLOW_JOINS)
    is_slow = sum(evidence.tolerate) > thresholds.ERRORS_THAT_SLOW_LISTING
    return 1 if is_slow else min(rows, portion(thresholds.MEMBERS_IN_PLACE_OF_JOINS))


def _is_coupled(evidence: Evidence) -> bool:
    """Whether a constraint on one attribute may come only at the cost of another's."""
    return bool(evidence.logic.language.bias or evidence.tolerate[0])


def _floors_are_specific(evidence: Evidence) -> bool:
    """Whether S has just one member, which is the floors, or ∅."""
    floors = evidence.reported_floors
    has_one_least = all(len(floors[index]) == evidence.has_started for index in evidence.relevant)
    return has_one_least and not _is_coupled(evidence)


class _Settling:
    """What is known of some rows so far. `may_cover` marks those that some hypothesis fits."""

    def __init__(self, evidence: Evidence, columns: Mapping[int, Column], count: int) -> None:
        self.evidence, self.columns, self.count = evidence, columns, count
        flags = np.zeros((4, count), np.bool_)
        self.is_negative, self.is_positive, self.may_cover, self.may_exclude = flags

    @property
    def is_open(self) -> Flags:
        return ~(self.is_negative | self.is_positive | self.may_cover & self.may_exclude)

    def apply_floors(self, floors: Sequence[Floor] | Mapping[int, Floor]) -> dict[int, Flags]:
        """Step 1, for floors that all hypotheses stand above. Gives the rows outside each."""
        beyond = outside(self.evidence.logic, floors, self.columns)
        is_inside = np.full(self.count, self.evidence.has_started)
        for flags in beyond.values():
            is_inside &= ~flags
        self.is_positive |= is_inside
        return beyond

    def apply_members(self, specific: Sequence[Hypothesis], general: Sequence[Hypothesis]) -> None:
        """Step 2, for any members of the space."""
        logic, columns = self.evidence.logic, self.columns
        for (index, _), extent in logic.extent_of(_conditions(specific), columns).items():
            self.may_exclude |= ~extent.rows(columns[index])
        extent_of = logic.extent_of(_conditions(general), columns, fitting=True)
        for member in general:
            fits = np.ones(self.count, np.bool_)
            for index, constraint in member.conditions or ():
                fits &= extent_of[index, constraint].rows(columns[index])
            self.may_cover |= fits

    def apply_joins(self, beyond: Mapping[int, Flags]) -> Joins:
        """Step 3, for rows that lie `beyond` some floor."""
        floors = self.evidence.reported_floors
        joins, may_cover, is_refuted = self._joined(floors, self.columns, beyond, self.count)
        self.is_negative |= is_refuted
        if _floors_are_specific(self.evidence):
            self.may_cover |= may_cover
            self.may_exclude |= may_cover
        return joins

    def apply_specific(self, specific: Listing) -> None:
        """Step 3 for members of S. Every hypothesis stands above one of them."""
        is_refuted = self.is_open & ~self.may_cover
        # A member takes about as long as Prolog does for a row.
        is_whole = specific.complete and pays(is_refuted.sum(), len(specific.members))
        for member in specific.members[: None if is_whole else thresholds.MEMBERS_JOINED]:
            if not len(rows := np.flatnonzero(self.is_open & ~self.may_cover)):
                return
            floors = {index: (constraint,) for index, constraint in member.conditions or ()}
            columns = {index: narrowed(self.columns[index], rows) for index in floors}
            beyond = outside(self.evidence.logic, floors, columns)
            _, may_cover, refutes = self._joined(floors, columns, beyond, len(rows))
            self.may_cover[rows] = may_cover
            is_refuted[rows] &= refutes
        self.is_negative |= is_refuted & ~self.may_cover & is_whole

    def _joined(
        self,
        floors: Sequence[Floor] | Mapping[int, Floor],
        columns: Mapping[int, Column],
        beyond: Mapping[int, Flags],
        count: int,
    ) -> tuple[Joins, Flags, Flags]:
        """The joins, the rows whose one join fits the negatives, and those where it does not."""
        evidence, negatives = self.evidence, self.evidence.negatives
        more = len(negatives)
        both = {i: stacked([c, negatives.columns[i]]) if more else c for i, c in columns.items()}
        asked = {index: np.pad(flags, (0, more)) for index, flags in beyond.items()}
        joins = Joins(evidence.logic, floors, both, asked, count + more)
        if set(evidence.unanchored).intersection(evidence.logic.having("composed")):
            # The join with a group that lacks a member would stand for many constraints.
            joins.is_single[:] = False
        is_single, fails = joins.is_single[:count], np.zeros(count, np.bool_)
        too_many = evidence.tolerate[1] + 1
        fails[is_single] = joins.cover(np.flatnonzero(is_single), count + np.arange(more), too_many)
        return joins, is_single & ~fails, fails

    def apply_answers(self, joins: Joins, beyond: Mapping[int, Flags], ask: Ask) -> None:
        """Step 4, in ever larger batches, until no row is open."""
        if not len(every := np.flatnonzero(self.is_open)):
            return
        alike = first_alike(self.columns, beyond, every)
        # Rows near the floors settle the most others. Ties are shuffled, since of a sorted run the
        # first negative may settle nothing, and a random one settles half.
        rows = np.random.default_rng(0).permutation(every[alike == every])
        distances = sum((flags[rows] for flags in beyond.values()), np.zeros(len(rows), np.intp))
        rows = rows[np.argsort(distances, kind="stable")]
        is_many = pays(len(rows), thresholds.ROWS_WORTH_LISTING)
        size = portion(thresholds.FIRST_ROWS_ASKED) if is_many else len(rows)
        while len(rows):
            asked, rows = rows[:size], rows[size:]
            self._learn_from(ask(self.columns, asked), asked, rows, joins)
            left = rows[self.is_open[rows]]
            # Small batches pay only while their answers settle many other rows.
            size += 1 if len(rows) - len(left) > size else size
            rows = left
        for flags in (self.is_negative, self.is_positive):
            flags[every] = flags[alike]

    def _learn_from(self, answers: Sequence[Any], asked: Rows, others: Rows, joins: Joins) -> None:
        """Note Prolog's answers for the rows `asked`, and settle what they can of the `others`."""
        logic, verdicts = self.evidence.logic, np.array([verdict for verdict, *_ in answers])
        negatives, positives = asked[verdicts == "negative"], asked[verdicts == "positive"]
        self.is_negative[negatives] = self.is_positive[positives] = True
        single = others[joins.is_single[others]]
        self.is_negative[single] = joins.cover(single, negatives)
        if not len(others) or not self.evidence.is_anchored:
            return
        pairs = [terms for _, *terms in answers if terms][: thresholds.WITNESSES_APPLIED]
        fitting, excluding = ([Hypothesis.from_term(logic, p[i]) for p in pairs] for i in (0, 1))
        self.apply_members(excluding, fitting)
        if len(positives):
            floors, known = self.evidence.reported_floors, np.flatnonzero(self.is_positive)
            questions = [(i, floors[i], c.take(known).distinct()) for i, c in self.columns.items()]
            self.apply_floors(dict(zip(self.columns, logic.widened(questions), strict=True)))


def _conditions(hypotheses: Sequence[Hypothesis]) -> list[Condition]:
    return [condition for member in hypotheses for condition in member.conditions or ()]
