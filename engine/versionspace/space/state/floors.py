"""What the positives say about a concept: the least constraints that cover them, by attribute.

Prolog says what an example does to these *floors*, in `space/update.pl`. This class holds the
result, and spares Prolog the values that cannot change it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np

from versionspace.accelerators import pays, thresholds
from versionspace.accelerators.positives import decisive_rows, sample_rows
from versionspace.bridge import Handle, holds
from versionspace.columns import Column, Rows, by_value
from versionspace.logic import UNCONSTRAINED, Floor, Logic
from versionspace.reading import Examples
from versionspace.terms import MISSING, Term, Value


@dataclass(frozen=True, eq=False)
class Floors:
    """The floors after `count` examples, of which `positives` were positive.

    A hypothesis may miss `tolerate[0]` positives and cover `tolerate[1]` negatives. `floors`,
    `doubted` and `seen` are by attribute, as `space/update.pl` describes them.
    """

    logic: Logic
    floors: tuple[Floor, ...]
    tolerate: tuple[int, int] = (0, 0)
    count: int = 0
    positives: int = 0
    doubted: Mapping[int, Sequence[Term]] = field(default_factory=dict)
    seen: Mapping[int, Sequence[Value]] = field(default_factory=dict)
    knows_table: bool = False
    """Whether a whole table has said which attributes are left out. See `before`."""

    @classmethod
    def empty(cls, logic: Logic, tolerate: tuple[int, int] = (0, 0)) -> Self:
        return cls(logic, ((),) * len(logic.language.attributes), tolerate)

    def before(self, examples: Examples) -> Self:
        """The space before the first of some examples, with the attributes and values of them all.

        It only shrinks as they are added, where the `empty` space would grow at each new value.
        """
        columns, positives = examples.columns, np.flatnonzero(examples.positive)
        floors = self._floors_leaving_out(columns, positives)
        empty = replace(self.empty(self.logic, self.tolerate), floors=floors, knows_table=True)
        # A range needs no values if the first positive gives it a floor.
        shown = {
            index: column.distinct() + [MISSING] * bool(column.missing.any())
            for index, column in enumerate(columns)
            if floors[index] != UNCONSTRAINED
            and (index not in empty._shown_by_ends or column.take(positives[:1]).missing.any())
        }
        return empty.with_values(shown)

    def _floors_leaving_out(self, columns: Sequence[Column], positives: Rows) -> tuple[Floor, ...]:
        """Floors that cover no value, but have `?` for what no positive has a value for."""
        floors: list[Floor] = [()] * len(self.floors)
        own = {index: c.take(positives) for index, c in enumerate(columns) if len(positives)}
        for index, is_blank in self.logic.blank(own).items():
            if is_blank.all():
                floors[index] = UNCONSTRAINED
            elif index in self.logic.having("composed"):
                floors[index] = self._leaving_out(index, (), own[index].distinct())
        return tuple(floors)

    # The update

    def with_positives(self, columns: Sequence[Column], rows: Rows) -> Self:
        """The floors once they cover some rows of `columns`. The caller adds these to `count`."""
        if not len(rows):
            return self
        floors = self
        if pays(len(rows), thresholds.POSITIVES_WORTH_SAMPLING):
            # A sample usually lifts most attributes to `?`, and their columns are then never read.
            sample = sample_rows(self.logic, self._constrained, rows)
            floors = self._updated(0, self._cells(columns, sample), {})
        cells = self._cells(columns, dict.fromkeys(floors._constrained, rows))
        return floors._updated(len(rows), cells, {})

    def with_negative_values(self, columns: Mapping[int, Column]) -> Self:
        """The floors once they have seen the values of some negatives, where `seen` keeps those."""
        counted, endless = (set(self.logic.having(t)) for t in ("counts_values", "endless"))
        shown = {}
        for index, column in columns.items():
            is_listed = not self.firm_floors[index] and index not in self._shown_by_ends
            values = column.distinct() if is_listed or index in counted else []
            if index in endless and column.missing.any():
                values.append(MISSING)
            if new := set(values).difference(self.seen.get(index, ())):
                shown[index] = list(new)
        return self.with_values(shown)

    def with_values(self, shown: Mapping[int, list[Value]]) -> Self:
        """The floors once they have seen these values of some attributes."""
        return self._updated(0, {}, shown) if shown else self

    def _updated(
        self, positives: int, cells: Mapping[int, list[Term]], shown: Mapping[int, list[Value]]
    ) -> Self:
        """The floors after `add_examples/5`, which alone says what an example does to them."""
        batch = [Term("-", cells.get(i, ()), shown.get(i, ())) for i in range(len(self.floors))]
        after = self.logic.ask("space/update", "add_examples", positives, batch, self._term)
        _, positives, _, attributes = after.args
        floors, doubted, seen = zip(*(attribute.args for attribute in attributes), strict=True)
        return replace(
            self,
            positives=positives,
            floors=floors,
            doubted={index: cells for index, cells in enumerate(doubted) if cells},
            seen={index: values for index, values in enumerate(seen) if values},
        )

    def _cells(self, columns: Sequence[Column], rows: Mapping[int, Rows]) -> dict[int, list[Term]]:
        """For each attribute, its values in some rows, with the numbers of those examples."""
        cells = {}
        for index, own in rows.items():
            if pays(len(own), thresholds.POSITIVES_WORTH_DROPPING):
                is_range = index in self.logic.with_intervals
                own = decisive_rows(columns[index], own, self.tolerate[0], is_range=is_range)
            numbers = by_value(columns[index].take(own), own + self.count)
            cells[index] = [Term("-", *cell) for cell in numbers.items()]
        return cells

    @cached_property
    def _shown_by_ends(self) -> set[int]:
        """The ranges, where S never lists the values seen since it must cover every positive."""
        return set() if self.tolerate[0] else set(self.logic.having("ordered"))

    @property
    def _term(self) -> Term:
        attributes = [
            Term("attribute", floor, self.doubted.get(index, ()), self.seen.get(index, ()))
            for index, floor in enumerate(self.floors)
        ]
        tolerance = Term("tolerance", *self.tolerate)
        valueless = "kept" if self.knows_table else "left_out"
        return Term("evidence", tolerance, self.positives, valueless, attributes)

    @cached_property
    def _without_negatives(self) -> Handle:
        return Handle("space/space", "evidence_space", self.logic.handle, self._term)

    # The attributes

    @property
    def has_started(self) -> bool:
        """Whether some positive must be covered, so that ∅ has left the space."""
        return self.positives > self.tolerate[0]

    @property
    def _constrained(self) -> list[int]:
        return [index for index, floor in enumerate(self.floors) if floor != UNCONSTRAINED]

    @cached_property
    def left_out(self) -> list[int]:
        """The attributes that no hypothesis constrains, since no positive has a value for them."""
        if not self.positives or self.knows_table:
            return []
        return [i for i, floor in enumerate(self.floors) if not floor and i not in self.doubted]

    @cached_property
    def relevant(self) -> list[int]:
        """The attributes that some hypothesis may constrain."""
        left_out, floors = set(self.left_out), self.reported_floors
        return [i for i, floor in enumerate(floors) if floor != UNCONSTRAINED and i not in left_out]

    @cached_property
    def unanchored(self) -> list[int]:
        """The attributes whose constraint need not cover the value of any positive."""
        composed, is_firm = self.logic.having("composed"), self._are_firm(self.reported_floors)
        return [
            index
            for index in self.relevant
            if not is_firm[index] and (index in composed or self._may_all_be_missed(index))
        ]

    def _may_all_be_missed(self, index: int) -> bool:
        return sum(len(cell.args[1]) for cell in self.doubted.get(index, ())) <= self.tolerate[0]

    @property
    def is_anchored(self) -> bool:
        """Whether each constraint must cover some positive, so that no new value adds any."""
        return self.has_started and not self.unanchored

    @cached_property
    def reported_floors(self) -> tuple[Floor, ...]:
        """The floors, with `?` for the fields of records that no positive has a value for."""
        floors = list(self.floors)
        for index in () if self.knows_table else self.logic.having("composed"):
            doubted = [cell.args[0] for cell in self.doubted.get(index, ())]
            if not self.firm_floors[index] and (floors[index] or doubted):
                floors[index] = self._leaving_out(index, floors[index], doubted)
        return tuple(floors)

    def _leaving_out(self, index: int, floor: Floor, values: Sequence[Value]) -> Floor:
        left: Floor = self.logic.ask("hypotheses/columns", "left_out", index, floor, values)
        return left

    @cached_property
    def firm_floors(self) -> list[Floor]:
        """The floors that no later positive can lower. A group with an unseen part has none."""
        pairs = zip(self.floors, self._are_firm(self.floors), strict=True)
        return [floor if is_firm else () for floor, is_firm in pairs]

    def _are_firm(self, floors: Sequence[Floor]) -> list[bool]:
        are_firm = list(map(bool, floors))
        for index in self.logic.having("composed"):
            are_firm[index] = holds("protocol/common", "is_firm", floors[index])
        return are_firm
