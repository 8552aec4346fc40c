"""Verdicts for whole tables.

A verdict is two answers: whether some hypothesis of the space may cover the row, and whether some
may exclude it. `verdict.pl` gives both for one row. For a table, each of these steps answers what
it can, and leaves the rest to the next:

1. No hypothesis excludes a row that the floors cover.
2. A member of G that fits a row may cover it, and a member of S that does not cover a row may
   exclude it. If S or G is short enough to list, there are no other ways.
3. No hypothesis covers a row whose joins with the floors cover a negative (`state.joins`). Unless a
   bias or a tolerance ties the attributes together, the joins of any other row are a hypothesis.
4. Prolog is asked about some rows, and its answers settle others. A negative row serves as a
   negative in step 3, a positive one widens the floors of step 1, and an unknown one comes with a
   member on each side, as in step 2.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypeAlias, get_args

import numpy as np
from numpy.typing import NDArray

from versionspace.bridge import call
from versionspace.logic import Condition, Floor, Hypothesis
from versionspace.logic.negatives import Negatives, outside
from versionspace.space.answers.disjunctions import disjunctive_sides
from versionspace.space.explaining.diagnosis import tried_sides
from versionspace.space.state.disjunctions import DisjunctiveEvidence
from versionspace.space.state.evidence import Evidence
from versionspace.space.state.joins import Joins
from versionspace.tables.columns import (
    Coded,
    Column,
    Flags,
    Numbers,
    Rows,
    narrowed,
    rank_keys,
    stacked,
)
from versionspace.tables.groups import distinct_rows
from versionspace.terms import MISSING, Value

Verdict: TypeAlias = Literal["negative", "positive", "unknown"]
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)
NEGATIVE, POSITIVE, UNKNOWN = range(3)
"""The codes of the verdicts: their indices in `VERDICTS`."""

VerdictCodes: TypeAlias = NDArray[np.uint8]

_FEW_ROWS = 64
"""Up to this many rows, asking Prolog about each is cheaper than listing S and G."""

_FEW_MEMBERS, _MOST_MEMBERS = 8, 1000
_FEW_ERRORS = 16
"""If more errors are tolerated, S and G are long and slow to list."""

_FIRST_ASKED, _MOST_WITNESSES = 4, 64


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

    def codes(self) -> VerdictCodes:
        codes = np.full(len(self.may_cover), UNKNOWN, np.uint8)
        codes[self.never_excludes], codes[self.never_covers] = POSITIVE, NEGATIVE
        return codes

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


def verdict_codes(evidence: Evidence, columns: Sequence[Column]) -> VerdictCodes:
    """For each row, its verdict's index in `VERDICTS`. The space has not collapsed."""
    if isinstance(evidence, DisjunctiveEvidence):
        may_cover, may_exclude = disjunctive_sides(evidence, columns, _may_cover)
        return np.select([~may_cover, ~may_exclude], [NEGATIVE, POSITIVE], UNKNOWN).astype(np.uint8)
    if evidence.obstacle:
        may_cover, may_exclude = tried_sides(evidence, columns[0])
        return np.select([~may_cover, ~may_exclude], [NEGATIVE, POSITIVE], UNKNOWN).astype(np.uint8)
    evidence, columns = evidence.simplified.evidence, evidence.simplified.columns(columns)
    table = _Rows(evidence, {index: columns[index] for index in evidence.relevant}, len(columns[0]))
    beyond = table.apply_floors(evidence.reported_floors)
    if (most := _members_to_list(table)) != 0:
        specific, general = evidence.S.first(most), evidence.G.first(most)
        table.apply_members(specific.members, general.members)
        if specific.complete:
            table.never_excludes = ~table.may_exclude
        if general.complete and not unbounded_attributes(evidence):
            table.never_covers = ~table.may_cover
    codes = table.codes()
    if len(rows := np.flatnonzero(table.is_open)):
        codes[rows] = _by_joins(table.take(rows), {i: flags[rows] for i, flags in beyond.items()})
    return codes


def _may_cover(evidence: Evidence, columns: Sequence[Column]) -> Flags:
    return np.not_equal(verdict_codes(evidence, columns), NEGATIVE)


def unbounded_attributes(evidence: Evidence) -> list[int]:
    """The attributes whose unseen values would add members to G, though the space is anchored.

    A new value is one more way to exclude an example that lacks a value.
    """
    counted = evidence.logic.having("counts_values")
    return [
        i for i in counted if any(column.missing.any() for column in evidence.deciding_values(i))
    ]


def _is_coupled(evidence: Evidence) -> bool:
    return bool(evidence.logic.language.bias) or any(evidence.tolerate)


def _has_plain_members(evidence: Evidence) -> bool:
    """Whether every member can be applied to columns: none is ∅ or has a value with no name."""
    return evidence.is_anchored and not evidence.logic.having("composed")


def _members_to_list(table: _Rows) -> int | None:
    """How many members of S and of G are cheaper to list than the rows are to join; None is all."""
    evidence, logic, rows = table.evidence, table.evidence.logic, int(table.is_open.sum())
    if not rows or not _has_plain_members(evidence):
        return 0
    if logic.having("searched"):
        return None
    if rows <= _FEW_ROWS:
        return 0
    if not _is_coupled(evidence):
        return _FEW_MEMBERS if len(evidence.negatives) <= _FEW_ROWS else 0
    return min(rows, _MOST_MEMBERS) if sum(evidence.tolerate) <= _FEW_ERRORS else 1


def _conditions(hypotheses: Sequence[Hypothesis]) -> list[Condition]:
    return [condition for member in hypotheses for condition in member.conditions or ()]


def values_of(columns: Mapping[int, Column], rows: Rows, width: int) -> list[tuple[Value, ...]]:
    """Some rows as instances for Prolog. An attribute without a column cannot matter."""
    cells = (
        columns[index].take(rows).cells() if index in columns else [MISSING] * len(rows)
        for index in range(width)
    )
    return list(zip(*cells, strict=True))


def _by_joins(table: _Rows, beyond: Mapping[int, Flags]) -> VerdictCodes:
    """Steps 3 and 4, for rows that the floors do not cover."""
    evidence, columns, count = table.evidence, table.columns, len(table.may_cover)
    # Where some negatives may be covered, one of them settles nothing.
    border = Negatives.empty() if evidence.tolerate[1] else evidence.negatives
    both = {i: stacked([c, border.columns[i]]) if len(border) else c for i, c in columns.items()}
    asked = {index: np.pad(flags, (0, len(border))) for index, flags in beyond.items()}
    floors = evidence.reported_floors
    joins = Joins(evidence.logic, floors, both, asked, count + len(border))
    single = np.flatnonzero(joins.is_single[:count])
    table.never_covers[single] = joins.cover_some(single, count + np.arange(len(border)))
    if not _is_coupled(evidence) and all(len(floors[index]) <= 1 for index in columns):
        table.may_cover[single], table.may_exclude[single] = ~table.never_covers[single], True
    if not len(rows := np.flatnonzero(table.is_open)):
        return table.codes()
    keys = [_keys(evidence, i, c.take(rows), beyond[i][rows]) for i, c in columns.items()]
    firsts, groups = distinct_rows(keys, len(rows))
    _ask_prolog(table, joins, _nearest_first(rows[firsts], beyond))
    codes = table.codes()
    codes[rows] = codes[rows[firsts]][groups]
    return codes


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


def _ask_prolog(table: _Rows, joins: Joins, rows: Rows) -> None:
    """Step 4, in ever larger batches, until none of these rows is open."""
    evidence, size = table.evidence, len(rows) if len(rows) <= _FEW_ROWS else _FIRST_ASKED
    while len(rows):
        asked, rows = rows[:size], rows[size:]
        instances = values_of(table.columns, asked, len(evidence.floors))
        answers = call("space/verdict", "verdicts", evidence.space, instances)
        codes = np.array([VERDICTS.index(verdict) for verdict, *_ in answers])
        table.never_covers[asked], table.never_excludes[asked] = (
            codes == NEGATIVE,
            codes == POSITIVE,
        )
        if not len(rows):
            break
        single = rows[joins.is_single[rows]]
        table.never_covers[single] = joins.cover_some(single, asked[codes == NEGATIVE])
        if _has_plain_members(evidence):
            _apply_answers(table, answers, asked[codes == POSITIVE])
        left = rows[table.is_open[rows]]
        # Small batches pay only while their answers settle many other rows.
        size += 1 if len(rows) - len(left) > size else size
        rows = left


def _apply_answers(table: _Rows, answers: Sequence[Sequence[Any]], positives: Rows) -> None:
    logic = table.evidence.logic
    witnesses = [terms for _, *terms in answers if terms][:_MOST_WITNESSES]
    fitting, excluding = ([Hypothesis.from_term(logic, w[i]) for w in witnesses] for i in (0, 1))
    table.apply_members(excluding, fitting)
    if len(positives):
        floors, known = table.evidence.reported_floors, np.flatnonzero(table.never_excludes)
        questions = [(i, floors[i], c.take(known).distinct()) for i, c in table.columns.items()]
        table.apply_floors(dict(zip(table.columns, logic.widened(questions), strict=True)))
