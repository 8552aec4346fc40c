"""Settling the verdicts of most rows of a table without asking Prolog about them.

A verdict is two answers: whether some hypothesis of the space may cover the row, and whether some
may exclude it. Each of these steps answers what it can, and leaves the rest to the next:

1. No hypothesis excludes a row that the floors cover.
2. A member of G that fits a row may cover it, and a member of S that does not cover a row may
   exclude it. If S or G is short enough to list, there are no other ways.
3. No hypothesis covers a row whose joins with the floors cover a negative (`joins.py`). Unless a
   bias or a tolerance ties the attributes together, the joins of any other row are a hypothesis.
4. Prolog is asked about some rows, and its answers settle others. A negative row serves as a
   negative in step 3, a positive one widens the floors of step 1, and an unknown one comes with a
   member on each side, as in step 2.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np

from versionspace.accelerators import pays, portion, thresholds
from versionspace.accelerators.joins import Joins
from versionspace.columns import (
    Coded,
    Column,
    Flags,
    Numbers,
    Rows,
    narrowed,
    rank_keys,
    stacked,
)
from versionspace.groups import distinct_rows
from versionspace.logic import Condition, Floor, Hypothesis
from versionspace.logic.negatives import Negatives, outside
from versionspace.space.state.evidence import Evidence

Ask: TypeAlias = Callable[[Mapping[int, Column], Rows], Sequence[Any]]
"""Gives Prolog's answers for some rows of some columns, as `verdicts/3` states them."""


class _Rows:
    """Rows by their relevant columns, and what is known so far of the two answers for each."""

    def __init__(self, evidence: Evidence, columns: Mapping[int, Column], count: int) -> None:
        self.evidence, self.columns = evidence, columns
        self.may_cover, self.never_covers, self.may_exclude, self.never_excludes = np.zeros(
            (4, count), np.bool_
        )

    def take(self, rows: Rows) -> "_Rows":
        columns = {index: narrowed(column, rows) for index, column in self.columns.items()}
        taken = _Rows(self.evidence, columns, len(rows))
        taken.may_cover, taken.may_exclude = self.may_cover[rows], self.may_exclude[rows]
        return taken

    @property
    def is_open(self) -> Flags:
        return ~(self.never_covers | self.never_excludes | self.may_cover & self.may_exclude)

    def apply_floors(self, floors: Sequence[Floor] | Mapping[int, Floor]) -> dict[int, Flags]:
        """Step 1, for floors that all hypotheses stand above. Gives the rows outside each."""
        beyond = outside(self.evidence.logic, floors, self.columns)
        is_inside = np.full(len(self.may_cover), self.evidence.has_started)
        for flags in beyond.values():
            is_inside &= ~flags
        self.never_excludes |= is_inside
        return beyond

    def apply_members(self, specific: Sequence[Hypothesis], general: Sequence[Hypothesis]) -> None:
        """Step 2, for any members of the space."""
        logic, columns = self.evidence.logic, self.columns
        for (index, _), extent in logic.extent_of(_conditions(specific), columns).items():
            self.may_exclude |= ~extent.rows(columns[index])
        extent_of = logic.extent_of(_conditions(general), columns, fitting=True)
        for member in general:
            fits = np.ones(len(self.may_cover), np.bool_)
            for index, constraint in member.conditions or ():
                fits &= extent_of[index, constraint].rows(columns[index])
            self.may_cover |= fits


def settled_sides(
    evidence: Evidence, columns: Mapping[int, Column], count: int, ask: Ask
) -> tuple[Flags, Flags]:
    """For each row, whether some hypothesis may cover it, and whether some may exclude it."""
    table = _Rows(evidence, columns, count)
    beyond = table.apply_floors(evidence.reported_floors)
    if (most := _members_to_list(table)) != 0:
        specific, general = evidence.S.first(most), evidence.G.first(most)
        table.apply_members(specific.members, general.members)
        if specific.complete:
            table.never_excludes = ~table.may_exclude
        if general.complete:
            table.never_covers = ~table.may_cover
    if len(rows := np.flatnonzero(table.is_open)):
        rest = table.take(rows)
        _by_joins(rest, {index: flags[rows] for index, flags in beyond.items()}, ask)
        table.never_covers[rows], table.never_excludes[rows] = (
            rest.never_covers,
            rest.never_excludes,
        )
    return ~table.never_covers, ~table.never_excludes


def _is_coupled(evidence: Evidence) -> bool:
    return bool(evidence.logic.language.bias) or any(evidence.tolerate)


def _members_to_list(table: _Rows) -> int | None:
    """How many members of S and of G are cheaper to list than the rows are to join; None is all."""
    evidence, logic, rows = table.evidence, table.evidence.logic, int(table.is_open.sum())
    if not rows or not evidence.is_anchored or logic.having("composed"):
        return 0
    if logic.having("clause"):
        return None
    if not pays(rows, thresholds.ROWS_WORTH_LISTING):
        return 0
    if not _is_coupled(evidence):
        is_short = len(evidence.negatives) <= thresholds.NEGATIVES_OF_A_SHORT_G
        return portion(thresholds.MEMBERS_BEFORE_JOINS) if is_short else 0
    is_slow = sum(evidence.tolerate) > thresholds.ERRORS_THAT_SLOW_LISTING
    return 1 if is_slow else min(rows, portion(thresholds.MEMBERS_IN_PLACE_OF_JOINS))


def _conditions(hypotheses: Sequence[Hypothesis]) -> list[Condition]:
    return [condition for member in hypotheses for condition in member.conditions or ()]


def _by_joins(table: _Rows, beyond: Mapping[int, Flags], ask: Ask) -> None:
    """Steps 3 and 4, for rows that the floors do not cover."""
    evidence, columns, count = table.evidence, table.columns, len(table.may_cover)
    # Where some negatives may be covered, one of them settles nothing.
    border = Negatives.empty() if evidence.tolerate[1] else evidence.negatives
    both = {i: stacked([c, border.columns[i]]) if len(border) else c for i, c in columns.items()}
    asked = {index: np.pad(flags, (0, len(border))) for index, flags in beyond.items()}
    floors = evidence.reported_floors
    joins = Joins(evidence.logic, floors, both, asked, count + len(border))
    if set(evidence.unanchored).intersection(evidence.logic.having("composed")):
        # The join with a group that lacks a member would stand for many constraints.
        joins.is_single[:] = False
    single = np.flatnonzero(joins.is_single[:count])
    table.never_covers[single] = joins.cover_some(single, count + np.arange(len(border)))
    if not _is_coupled(evidence) and all(len(floors[i]) == evidence.has_started for i in columns):
        table.may_cover[single], table.may_exclude[single] = ~table.never_covers[single], True
    if not len(rows := np.flatnonzero(table.is_open)):
        return
    keys = [_keys(evidence, i, c.take(rows), beyond[i][rows]) for i, c in columns.items()]
    firsts, groups = distinct_rows(keys, len(rows))
    _ask_prolog(table, joins, _nearest_first(rows[firsts], beyond), ask)
    for flags in (table.never_covers, table.never_excludes):
        flags[rows] = flags[rows[firsts]][groups]


def _keys(evidence: Evidence, index: int, column: Column, beyond: Flags) -> Rows:
    """Small integers, equal for values that no example can tell apart."""
    if isinstance(column, Coded):
        keys = column.codes + 2
    else:
        # The extremes may be a domain's own ends, which widen a range to `?`.
        cuts = [np.array([np.fmin.reduce(column.numbers), np.fmax.reduce(column.numbers)])]
        cuts += [
            other.numbers for other in evidence.deciding_values(index) if isinstance(other, Numbers)
        ]
        known = np.unique(np.concatenate(cuts))
        keys = np.where(column.missing, 1, rank_keys(column.numbers, known) + 2)
    return np.where(beyond, keys, 0)


def _nearest_first(rows: Rows, beyond: Mapping[int, Flags]) -> Rows:
    """Ties are shuffled, since a random negative settles half of a sorted run on average."""
    rows = np.random.default_rng(0).permutation(rows)
    distances = sum((flags[rows] for flags in beyond.values()), np.zeros(len(rows), np.intp))
    return rows[np.argsort(distances, kind="stable")]


def _ask_prolog(table: _Rows, joins: Joins, rows: Rows, ask: Ask) -> None:
    """Step 4, in ever larger batches, until none of these rows is open."""
    is_many = pays(len(rows), thresholds.ROWS_WORTH_LISTING)
    size = portion(thresholds.FIRST_ROWS_ASKED) if is_many else len(rows)
    while len(rows):
        asked, rows = rows[:size], rows[size:]
        answers = ask(table.columns, asked)
        verdicts = np.array([verdict for verdict, *_ in answers])
        negatives, positives = asked[verdicts == "negative"], asked[verdicts == "positive"]
        table.never_covers[negatives] = table.never_excludes[positives] = True
        if not len(rows):
            break
        single = rows[joins.is_single[rows]]
        table.never_covers[single] = joins.cover_some(single, negatives)
        if table.evidence.is_anchored:
            _apply_answers(table, answers, positives)
        left = rows[table.is_open[rows]]
        # Small batches pay only while their answers settle many other rows.
        size += 1 if len(rows) - len(left) > size else size
        rows = left


def _apply_answers(table: _Rows, answers: Sequence[Sequence[Any]], positives: Rows) -> None:
    logic = table.evidence.logic
    witnesses = [terms for _, *terms in answers if terms][: thresholds.WITNESSES_APPLIED]
    fitting, excluding = ([Hypothesis.from_term(logic, w[i]) for w in witnesses] for i in (0, 1))
    table.apply_members(excluding, fitting)
    if len(positives):
        floors, known = table.evidence.reported_floors, np.flatnonzero(table.never_excludes)
        questions = [(i, floors[i], c.take(known).distinct()) for i, c in table.columns.items()]
        table.apply_floors(dict(zip(table.columns, logic.widened(questions), strict=True)))
