"""Verdicts for whole tables.

Prolog says what each distinct value would do to its floor. Where that leaves one hypothesis, the
verdict follows from what it covers; the other rows go to `verdict.pl`, one of each sort.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Literal, TypeAlias, get_args

import numpy as np
from numpy.typing import NDArray

from versionspace.bridge import call
from versionspace.errors import UnlistedError
from versionspace.limits import JOINED_CHARACTERS
from versionspace.logic import Floor, Logic
from versionspace.space.boundary import Boundary
from versionspace.space.explaining.diagnosis import tried_sides
from versionspace.space.state.border import Border, outside
from versionspace.space.state.columns import rank_keys
from versionspace.space.state.evidence import Evidence
from versionspace.tables.columns import Coded, Column, Flags, Numbers, Rows, stacked
from versionspace.tables.groups import distinct_rows
from versionspace.terms import ANY, MISSING

Verdict: TypeAlias = Literal["negative", "positive", "unknown"]
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)
NEGATIVE, POSITIVE, UNKNOWN = range(3)
"""The codes of the verdicts: their indices in `VERDICTS`."""
_FEW_ROWS = 64
_FEW_MEMBERS, _MOST_MEMBERS = 64, 1000
_MANY_VALUES = 500
_WORDS_AT_ONCE = 1 << 16
_BITS_AT_ONCE, _ANSWERS_AT_ONCE = 1 << 30, 1 << 22
_FIRST_NEGATIVES = 64


@dataclass(frozen=True)
class _Sorting:
    """One column's rows, sorted by what their values do to the floor.

    Sort 0 is the values that the floor covers, and sort 1 the missing value.
    """

    sorts: Rows
    floors: list[Floor]

    def used_by(self, rows: Rows) -> "_Sorting":
        """The sorts of some rows, numbered afresh."""
        sorts = self.sorts[rows]
        is_used = np.bincount(sorts, minlength=len(self.floors)) > 0
        return _Sorting((np.cumsum(is_used) - 1)[sorts], list(compress(self.floors, is_used)))


def verdict_codes(evidence: Evidence, columns: Sequence[Column]) -> NDArray[np.uint8]:
    """For each row, its verdict's index in `VERDICTS`. The space has not collapsed."""
    logic = evidence.logic
    if evidence.obstacle:
        may_cover, may_exclude = tried_sides(evidence, columns[0])
        return np.select([~may_cover, ~may_exclude], [NEGATIVE, POSITIVE], UNKNOWN).astype(np.uint8)
    # A bias or a tolerance ties the attributes together, so no floor can be widened by itself.
    is_coupled = bool(logic.language.bias) or any(evidence.tolerate)
    # Widening a long set, or by a user's clauses, is too slow to do for each of many values.
    costly = {*logic.having("counts_values"), *logic.having("fallible")}
    is_varied = any(_is_varied(columns[i]) for i in costly.intersection(evidence.border.columns))
    is_long = len(columns[0]) > _FEW_ROWS and not logic.having("composed")
    is_long &= is_coupled or is_varied
    if evidence.is_anchored and (logic.having("searched") or is_long):
        most = min(len(columns[0]), _MOST_MEMBERS if is_coupled else _FEW_MEMBERS)
        codes = _by_boundaries(evidence, columns, None if logic.having("searched") else most)
        if codes is not None:
            return codes
    count, relevant = len(columns[0]), {index: columns[index] for index in evidence.relevant}
    beyond = outside(evidence.logic, evidence.reported_floors, relevant)
    sortings = {i: _sorting(evidence, i, column, beyond[i]) for i, column in relevant.items()}
    is_inside = np.full(count, evidence.has_started)
    is_plain = np.full(count, not is_coupled)
    for index, sorting in sortings.items():
        is_inside &= ~beyond[index]
        is_single = np.array([len(floor) == 1 for floor in sorting.floors])
        if not is_single.all():
            is_plain &= is_single[sorting.sorts] & (is_single[0] or not evidence.has_started)
    codes = np.where(is_inside, POSITIVE, UNKNOWN).astype(np.uint8)
    plain = np.flatnonzero(is_plain & ~is_inside)
    exact = [] if evidence.positives else logic.having("exact")
    if exact:
        plain = plain[_equal_a_negative(evidence.border, exact, columns, plain)]
    if len(exact) < len(columns):
        plain = plain[_reach_a_negative(evidence, sortings, plain)]
    codes[plain] = NEGATIVE
    others = np.flatnonzero(~is_plain & ~is_inside)
    codes[others] = _asked_of_prolog(evidence, columns, sortings, others)
    return codes


def _is_varied(column: Column) -> bool:
    return isinstance(column, Coded) and len(column.values) > _MANY_VALUES


def _by_boundaries(
    evidence: Evidence, columns: Sequence[Column], most: int | None
) -> NDArray[np.uint8] | None:
    """Where listing S and G once is cheaper than widening for each row: up to `most` members."""
    counted = (evidence.telling(index) for index in evidence.logic.having("counts_values"))
    if any(column.missing.any() for telling in counted for column in telling):
        return None  # A new value would give new ways to exclude the missing one.
    specific, general = (
        Boundary(side).first(most) for side in (evidence.specific, evidence.general)
    )
    if not (specific.complete and general.complete):
        return None
    members = (*specific.members, *general.members)
    conditions = [condition for member in members for condition in member.conditions or ()]
    extent_of = evidence.logic.extent_of(conditions, columns)
    gaps = {index: columns[index].missing for index in {index for index, _ in extent_of}}
    codes = np.full(len(columns[0]), NEGATIVE, np.uint8)
    for member in general.members:
        fits = np.ones(len(codes), np.bool_)
        for index, constraint in member.conditions or ():
            fits &= extent_of[index, constraint].rows(columns[index]) | gaps[index]
        codes[fits] = UNKNOWN
    is_inside = np.ones(len(codes), np.bool_)
    for condition in {c for member in specific.members for c in member.conditions or ()}:
        is_inside &= extent_of[condition].rows(columns[condition[0]])
    codes[is_inside] = POSITIVE
    return codes


def _sorting(evidence: Evidence, index: int, column: Column, beyond: Flags) -> _Sorting:
    missing = column.missing
    rows = np.flatnonzero(beyond & ~missing)
    keys = _keys(column.take(rows), evidence.telling(index))
    example_of = np.full(int(keys.max(initial=0)) + 1, -1)
    example_of[keys] = rows
    used = np.flatnonzero(example_of >= 0)
    floor = evidence.reported_floors[index]
    if len(used) * len(repr(floor)) > JOINED_CHARACTERS:
        raise UnlistedError(
            f"{len(used):,} values of {evidence.logic.language.names[index]} would each widen a "
            "very long constraint. Classify fewer rows at a time."
        )
    joins = evidence.logic.ask(
        "hypotheses/columns", "joins", index, floor, column.take(example_of[used]).cells()
    )
    sort_by_floor: dict[Floor, int] = {}
    sort_by_key = np.zeros(len(example_of), np.intp)
    sort_by_key[used] = [sort_by_floor.setdefault(join, len(sort_by_floor) + 2) for join in joins]
    sorts = missing.astype(np.intp)
    sorts[rows] = sort_by_key[keys]
    return _Sorting(sorts, [floor, floor, *sort_by_floor])


def _keys(column: Column, telling: Sequence[Column]) -> NDArray[np.signedinteger]:
    """Small integers, equal for values that no example can tell apart."""
    if isinstance(column, Coded):
        return column.codes
    if not len(column):
        return np.zeros(0, np.intp)
    # The extremes may be a domain's own ends, which widen a range to `?`.
    cuts = [np.array([column.numbers.min(), column.numbers.max()])]
    cuts += [other.numbers[~other.missing] for other in telling if isinstance(other, Numbers)]
    return rank_keys(column.numbers, np.unique(np.concatenate(cuts)))


def _equal_a_negative(
    border: Border, attributes: Sequence[int], columns: Sequence[Column], rows: Rows
) -> Flags:
    """Whether each row agrees with some negative on all these attributes.

    Before the first positive, a row can reach no other negative by attributes that are `exact`.
    """
    if not len(border) or not len(rows):
        return np.zeros(len(rows), np.bool_)
    both = (stacked([border.columns[index], columns[index].take(rows)]) for index in attributes)
    keys = [np.unique(column.keys, return_inverse=True)[1] for column in both]
    firsts, groups = distinct_rows(keys, len(border) + len(rows))
    return firsts[groups[len(border) :]] < len(border)


def _reach_a_negative(evidence: Evidence, sortings: dict[int, _Sorting], rows: Rows) -> Flags:
    """Whether the one least hypothesis that covers each row covers a negative."""
    border, reached = evidence.border, np.zeros(len(rows), np.bool_)
    start, size = 0, 0
    # The nearest negatives come first, and the rows that they decide skip the others.
    while start < len(border) and len(left := np.flatnonzero(~reached)):
        used = {index: sorting.used_by(rows[left]) for index, sorting in sortings.items()}
        sorts = sum(len(sorting.floors) for sorting in used.values())
        is_varied = any(map(_is_varied, border.columns.values()))
        room = _ANSWERS_AT_ONCE if is_varied else _BITS_AT_ONCE
        size = max(_FIRST_NEGATIVES, min(8 * size, room // max(1, sorts)))
        part = border.take(np.arange(start, min(start + size, len(border))))
        reached[left] = _reach(evidence.logic, part, used, len(left))
        start += size
    return reached


def _reach(logic: Logic, border: Border, sortings: dict[int, _Sorting], count: int) -> Flags:
    questions = [
        (index, [floor[0] if floor else ANY for floor in sorting.floors], border.columns[index])
        for index, sorting in sortings.items()
    ]
    covered = [
        np.stack([_words(extent.rows(column)) for extent in extents])
        for (_, _, column), extents in zip(questions, logic.extents(questions), strict=True)
    ]
    reached = np.zeros(count, np.bool_)
    everything = _words(np.ones(len(border), np.bool_))
    step = max(1, _WORDS_AT_ONCE // len(everything))
    for start in range(0, count, step):
        chunk = slice(start, start + step)
        left = np.tile(everything, (len(reached[chunk]), 1))
        for sorting, words in zip(sortings.values(), covered, strict=True):
            left &= words.take(sorting.sorts[chunk], axis=0)
        reached[chunk] = left.any(axis=1)
    return reached


def _words(flags: Flags) -> NDArray[np.uint64]:
    words = np.zeros(-(-len(flags) // 64), np.uint64)
    words.view(np.uint8)[: -(-len(flags) // 8)] = np.packbits(flags)
    return words


def _asked_of_prolog(
    evidence: Evidence, columns: Sequence[Column], sortings: dict[int, _Sorting], rows: Rows
) -> NDArray[np.uint8]:
    if not len(rows):
        return np.zeros(0, np.uint8)
    firsts, groups = distinct_rows(
        [sorting.sorts[rows] for sorting in sortings.values()], len(rows)
    )
    cells = [
        column.take(rows[firsts]).cells() if index in sortings else [MISSING] * len(firsts)
        for index, column in enumerate(columns)
    ]
    verdicts = call("space/verdict", "verdicts", evidence.space, list(zip(*cells, strict=True)))
    return np.array([VERDICTS.index(verdict) for verdict in verdicts], np.uint8)[groups]
