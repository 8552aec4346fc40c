"""What the rows of a table would do to the floors, if they were positive.

The *join* of a floor with a value is the floor widened to cover it. Every hypothesis that covers a
row stands above the row's joins, so it covers each negative that they cover. Prolog states the
joins in the shortest form that the kind allows, and `dominance.py` compares them with negatives.
"""

import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from versionspace.accelerators import pays, portion, thresholds
from versionspace.accelerators.dominance import Lookup, Relation, Spans, reach_counts
from versionspace.columns import Coded, Column, Flags, Numbers, Rows, narrowed
from versionspace.errors import UnlistedError
from versionspace.limits import JOINED_CHARACTERS
from versionspace.logic import Floor, Logic
from versionspace.logic.extents import Extent, Interval
from versionspace.terms import ANY, MISSING


@dataclass(frozen=True, eq=False)
class _Spanned:
    """Joins that each cover a run of the column's values, in some order."""

    spans: Spans
    is_single: Flags


@dataclass(frozen=True, eq=False)
class _Listed:
    """`floors` are the distinct joins, and `classes` has the index of each row's."""

    column: Coded
    floors: list[Floor]
    classes: Rows

    @property
    def is_single(self) -> Flags:
        return np.array([len(floor) == 1 for floor in self.floors])[self.classes]


class Joins:
    """The joins of the rows of some columns, which hold the negatives too.

    `asked` marks, for each attribute, the rows whose join is needed and is not just the floor.
    `is_single` marks the rows with one join on each attribute. Only their joins may be compared.
    """

    def __init__(
        self,
        logic: Logic,
        floors: Sequence[Floor] | Mapping[int, Floor],
        columns: Mapping[int, Column],
        asked: Mapping[int, Flags],
        count: int,
    ) -> None:
        self._logic = logic
        self._joins = {
            index: _joins(logic, index, floors[index], column, asked[index])
            for index, column in columns.items()
        }
        self.is_single = np.ones(count, np.bool_)
        for joins in self._joins.values():
            self.is_single &= joins.is_single

    def cover(self, rows: Rows, negatives: Rows, least: int = 1) -> Flags:
        """Whether the joins of each row cover at `least` so many of the negatives."""
        counts = np.zeros(len(rows), np.intp)
        start, size = 0, portion(thresholds.FIRST_NEGATIVES_JOINED)
        # The nearest negatives come first, and the rows that they decide skip the others.
        while start < len(negatives) and len(left := np.flatnonzero(counts < least)):
            some = negatives[start : start + size]
            relations = list(self._relations(some, rows[left]))
            counts[left] += reach_counts(relations, len(some), len(left), least)
            start, size = start + size, max(size, self._most_negatives())
        return counts >= least

    def _most_negatives(self) -> int:
        """How many can be compared at once. Prolog may have to list what each join covers."""
        listed = [joins for joins in self._joins.values() if isinstance(joins, _Listed)]
        pairs = sum(len(joins.floors) * len(joins.column.values) for joins in listed)
        if pairs <= thresholds.JOINED_PAIRS_AT_ONCE:
            return thresholds.NEGATIVES_JOINED_AT_ONCE
        return thresholds.JOINED_PAIRS_AT_ONCE // sum(len(joins.floors) for joins in listed)

    def _relations(self, negatives: Rows, rows: Rows) -> Iterator[Relation]:
        questions, row_classes = [], []
        for index, joins in self._joins.items():
            if isinstance(joins, _Spanned):
                yield joins.spans.take(negatives, rows)
                continue
            is_used = np.bincount(joins.classes[rows], minlength=len(joins.floors)) > 0
            constraints = [joins.floors[used][0] for used in np.flatnonzero(is_used).tolist()]
            questions.append((index, constraints, narrowed(joins.column, negatives)))
            row_classes.append((np.cumsum(is_used) - 1)[joins.classes[rows]])
        found = self._logic.extents(questions)
        for (_, _, column), extents, classes in zip(questions, found, row_classes, strict=True):
            assert isinstance(column, Coded)
            every = Coded(column.values, np.r_[: len(column.values), -1], len(column.values) + 1)
            reaches = np.stack([extent.rows(every) for extent in extents])
            yield Lookup(reaches, column.codes.astype(np.intp), classes)


def _joins(
    logic: Logic, index: int, floor: Floor, column: Column, asked: Flags
) -> _Spanned | _Listed:
    """The joins with the rows `asked`. The join with any other row is taken to be the floor."""
    if isinstance(column, Numbers):
        spans = _intervals(logic, index, floor, column)
    else:
        codes = np.flatnonzero(np.bincount(column.codes[asked] + 1)) - 1
        length = len(column.values) + len(repr(floor))
        is_many = pays(
            len(codes) * (1 + length // thresholds.VALUES_THAT_SLOW_A_JOIN),
            thresholds.VALUES_WORTH_SPANS,
        )
        found = _spans(logic, index, floor, column) if is_many else None
        if found is None:
            return _listed(logic, index, floor, column, codes)
        spans = found
    is_single = np.ones(len(column), np.bool_)
    if (missing := column.missing).any():
        is_single[missing] = len(logic.joins(index, floor, [MISSING])[0]) == 1
    return _Spanned(spans, is_single)


def _listed(logic: Logic, index: int, floor: Floor, column: Coded, codes: Rows) -> _Listed:
    if len(codes) * len(repr(floor)) > JOINED_CHARACTERS:
        raise UnlistedError(
            f"{len(codes):,} values of {logic.language.names[index]} would each widen a "
            "very long constraint. Classify fewer rows at a time."
        )
    values = Coded(column.values, codes, len(codes)).cells()
    numbers = {floor: 0}
    classes = np.zeros(len(column.values) + 1, np.intp)
    classes[codes] = [
        numbers.setdefault(j, len(numbers)) for j in logic.joins(index, floor, values)
    ]
    return _Listed(column, list(numbers), classes[column.codes])


def _equality(column: Column) -> Spans:
    keys = np.where(column.missing, np.inf, column.keys)
    return Spans(keys, np.zeros(len(column), np.bool_), keys, keys)


def _spans(logic: Logic, index: int, floor: Floor, column: Coded) -> Spans | None:
    is_range = index in logic.having("ordered") and index in logic.having("endless")
    if not floor and (is_range or index in logic.having("nominal")):
        return _equality(column)
    if not floor or index not in logic.having("joins"):
        return None
    answer = logic.ask("accelerators/spans", "spans", index, floor, column.values)
    if answer == "none":
        return None
    positions, lasts, missing = answer
    ranks = np.array([*positions, missing])[column.codes]
    return Spans(ranks, ranks < 0, ranks, np.array([*lasts, -1])[column.codes])


def _intervals(logic: Logic, index: int, floor: Floor, column: Numbers) -> Spans:
    """A numeric kind's constraints are the intervals, so a join reaches as far as its number.

    The extremes may be a domain's own ends, and widen the floor to `?`, so Prolog joins these.
    """
    numbers, missing = column.numbers, column.missing
    extremes = [np.fmin.reduce(numbers), np.fmax.reduce(numbers)]
    joins = [floor, *logic.joins(index, floor, [MISSING, *map(column.value, extremes)])]
    (extents,) = logic.extents([(index, [join[0] if join else ANY for join in joins], column)])
    (low, high), *others = map(_bounds, extents)
    lows, highs = (np.fmin(numbers, low), np.fmax(numbers, high)) if floor else (+numbers, +numbers)
    for rows, bounds in zip([missing, *(numbers == x for x in extremes)], others, strict=True):
        lows[rows], highs[rows] = bounds
    return Spans(np.where(missing, np.inf, numbers), np.zeros(len(column), np.bool_), lows, highs)


def _bounds(extent: Extent) -> tuple[float, float]:
    """The ends of a closed interval, on a scale where the missing value is infinity."""
    assert isinstance(extent, Interval)
    ends = {end.name: end.args[0] for end in extent.ends}
    return ends.get("ge", -np.inf), ends.get("le", np.inf if extent.missing else sys.float_info.max)
