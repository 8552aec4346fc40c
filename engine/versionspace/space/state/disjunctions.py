"""The space of a language with `limit rules K`, whose hypotheses are sets of rules.

Any of the rules may cover a positive, so no floor sums the positives up, and every example is kept.
`disjunctions.pl` answers the same questions that Prolog answers about any other space.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from versionspace.accelerators import pays, portion, thresholds
from versionspace.accelerators.working_set import WorkingSet
from versionspace.bridge import Handle, call, holds
from versionspace.budgets import Budget, BudgetSpent
from versionspace.columns import Coded, Column, Flags, Rows, narrowed, stacked
from versionspace.errors import InputError
from versionspace.language import Language
from versionspace.limits import COUNT_STEPS, MAX_STEPS
from versionspace.logic import UNCONSTRAINED, Floor, Hypothesis
from versionspace.logic.negatives import Negatives
from versionspace.space.state.evidence import Evidence, Pages
from versionspace.terms import ANY, MISSING, Term, Value


def require_supported(language: Language, tolerate: tuple[int, int]) -> None:
    if language.recursive:
        raise InputError(
            "A recursive language has no version space under `limit rules`: a set of rules covers "
            "what each rule covers alone, and clauses that call one another do not. "
            "`rules --exact` finds the smallest program."
        )
    if any(tolerate):
        raise InputError(
            "A space with `limit rules` tolerates no errors, since its rules would have to share "
            "them out. `rules` learns several rules from noisy labels."
        )


@dataclass(frozen=True, eq=False)
class DisjunctiveEvidence(Evidence):
    """Every example as `columns` and `signs`. The floors stay empty, but for what is left out."""

    columns: Sequence[Column] = ()
    signs: Flags = field(default_factory=lambda: np.zeros(0, np.bool_))

    def extended(self, columns: Sequence[Column], positive: Flags) -> Self:
        if len(self.signs):
            columns = [stacked(both) for both in zip(self.columns, columns, strict=True)]
        signs = np.concatenate([self.signs, positive])
        return replace(
            self, columns=columns, signs=signs, count=len(signs), positives=int(signs.sum())
        )

    def module(self, name: str) -> str:
        return "disjunctions"

    @cached_property
    def left_out(self) -> list[int]:
        if not self.positives or self.knows_table:
            return []
        return [index for index, floor in enumerate(self._rule_floors) if floor == UNCONSTRAINED]

    @cached_property
    def _rule_floors(self) -> tuple[Floor, ...]:
        if self.knows_table:
            return self.floors
        return self._floors_leaving_out(self.columns, np.flatnonzero(self.signs))

    @cached_property
    def unanchored(self) -> list[int]:
        """A rule may cover no positive, so any attribute's constraint may be any of its kind."""
        return self.relevant

    @cached_property
    def _single_rules(self) -> Evidence:
        """The space of single rules before any example, which knows what all of them show."""
        empty = Evidence(self.logic, self._rule_floors, seen=self.seen, knows_table=True)
        if self.knows_table or not self.count:
            return empty
        return empty.with_values({index: self._shown(index) for index in self.relevant})

    def _shown(self, index: int) -> list[Value]:
        column = self.columns[index]
        values = [] if index in self.logic.having("ordered") else column.distinct()
        return values + [MISSING] * bool(column.missing[~self.signs].any())

    @cached_property
    def space(self) -> Handle:
        """The term of `disjunctions/space.pl`."""
        negatives, positives = self._side(~self.signs), self._side(self.signs)
        if not self.is_relaxed:
            negatives.require_room()
        attributes = range(len(self.floors))
        cells = [negatives.cells(index) for index in attributes]
        blank = Handle(
            "space/space", "add_negatives", len(negatives), cells, self._single_rules.space
        )
        cells = [positives.cells(index) for index in attributes]
        return Handle("disjunctions/space", "disjunction_space", blank, len(positives), cells)

    def _side(self, flags: Flags) -> Negatives:
        """The examples of one sign. No floor covers any of their values."""
        rows = np.flatnonzero(flags)
        columns = {i: narrowed(column, rows) for i, column in enumerate(self.columns)}
        return Negatives(rows, columns, dict.fromkeys(columns, np.ones(len(rows), np.bool_)))

    @cached_property
    def is_collapsed(self) -> bool:
        if "proof" in vars(self) or not self.positives:
            return self.positives > 0 and self.status == "collapsed"

        def first(part: Evidence) -> list[Hypothesis]:
            terms = call("disjunctions", "first_member", part.space)
            return [Hypothesis.from_term(self.logic, term) for term in terms]

        return not first(self.relaxation(first))

    def certificate(self, witnesses: Sequence[Hypothesis], tester: object) -> Any:
        # The first value of an attribute that was left out may revive or reopen the space.
        return None if self.left_out or not self.positives else _Fitting(witnesses)

    def _is_endless(self, boundary: str) -> bool:
        # A few of the examples may leave a rule to spare where all of them do not.
        spaces = [self.relaxed, self] if self.is_affordable(COUNT_STEPS) else [self.relaxed]
        return all(holds("disjunctions", "is_endless", boundary, each.space) for each in spaces)

    def general(self) -> Iterator[Hypothesis]:
        return self._listed(lambda evidence: evidence._general_pages())

    def _general_pages(self, demands: Sequence[Term] = ()) -> Pages:
        return self._pages("space/general", "general")

    def rules_above(self, rule: Hypothesis | None) -> Evidence:
        """The space of the single rules that cover no negative, and are at or above `rule`."""
        lowest = self._single_rules
        if rule is not None:
            floors = [(dict(rule.conditions or ()).get(i, ANY),) for i in range(len(self.floors))]
            lowest = replace(lowest, floors=tuple(floors), positives=1)
        rows = np.flatnonzero(~self.signs)
        return lowest.extended([narrowed(c, rows) for c in self.columns], self.signs[rows])

    def fewest_rules(self, least: int, most: int, budget: Budget | None = None) -> int | None:
        """The fewest rules from `least` to `most` that fit, or None. May raise `BudgetSpent`."""
        steps = budget or Budget(MAX_STEPS)

        def witnesses(part: Evidence) -> list[Hypothesis]:
            nonlocal least
            asked = part.space, least, most, steps.left
            count, term, unused = call("disjunctions/fewest", "fewest_rules", *asked)
            if count == "uncounted":
                raise BudgetSpent
            steps.record(steps.left - unused)
            least = count if isinstance(count, int) else most + 1
            return [] if count == "none" else [Hypothesis.from_term(self.logic, term)]

        part = self.relaxation(witnesses)
        if part is self:
            witnesses(self)
        return least if least <= most else None

    # Very many examples

    @cached_property
    def _cell_count(self) -> int:
        return sum(
            len(c.values) if isinstance(c, Coded) else len(c.distinct()) for c in self.columns
        )

    @cached_property
    def is_long(self) -> bool:
        if self.is_relaxed or self.logic.having("clause") or not self.count:
            return False
        most = max(thresholds.LONG_VALUES, thresholds.LONG_VALUES_A_COLUMN * len(self.columns))
        return pays(self.count, thresholds.LONG_DISJUNCTIVE_ROWS) or pays(self._cell_count, most)

    def is_affordable(self, steps: int) -> bool:
        return not self.is_long or self._cell_count * thresholds.STEPS_TO_READ_A_VALUE <= steps

    @cached_property
    def _simplified(self) -> None:
        return None

    @cached_property
    def _order(self) -> Rows:
        """A working set has examples of both signs, which it takes in random order."""
        return np.random.default_rng(0).permutation(self.count)

    def _working_set(self) -> WorkingSet:
        first = portion(thresholds.FIRST_WORKING_EXAMPLES)
        return WorkingSet(np.arange(self.count) < first, self._refuting)

    def _refuting(self, hypotheses: Sequence[Hypothesis], rows: Rows) -> Iterator[Rows]:
        for h in hypotheses:
            covered, fitted = h.meets(self.columns), h.meets(self.columns, fitting=True)
            yield rows[np.where(self.signs, ~fitted, covered)[self._order[rows]]]

    def _with_only(self, rows: Rows) -> Self:
        rows, seen = self._order[rows], self._single_rules.seen
        empty = type(self)(
            self.logic, self._rule_floors, seen=seen, knows_table=True, is_relaxed=True
        )
        return empty.extended([narrowed(c, rows) for c in self.columns], self.signs[rows])


@dataclass(frozen=True)
class _Fitting:
    """Vouches for a status for as long as its witnesses fit each further example."""

    witnesses: Sequence[Hypothesis]

    def holds(self, values: Sequence[Value], positive: bool) -> bool:
        test = "hypothesis_fits" if positive else "hypothesis_covers"
        return all(
            holds("hypotheses/language", test, h.logic.handle, h.term, values) == positive
            for h in self.witnesses
        )
