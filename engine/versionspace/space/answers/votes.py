"""Counting votes for the rows of a table, within one budget.

Prolog counts them (`counting/votes.pl`), once for each distinct row. A row whose verdict is
certain gets the size of the space on one side, and needs no count of its own. The exception is a
row whose own values add hypotheses: a new number is a further place for the end of a range.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np

from versionspace.accelerators import portion
from versionspace.accelerators.settled_rows import first_alike
from versionspace.accelerators.vote_diagram import VoteDiagram, Votes
from versionspace.bridge import Handle, call
from versionspace.budgets import Budget, steps_of
from versionspace.columns import Column, Flags, Rows, each_once, stacked
from versionspace.limits import VOTE_STEPS
from versionspace.logic.negatives import outside
from versionspace.reading import Examples
from versionspace.space.answers.counts import Count, count_obstacle, has_unseen_members
from versionspace.space.answers.verdicts import NEGATIVE, POSITIVE, UNKNOWN, VerdictCodes, values_of
from versionspace.space.state.evidence import Evidence
from versionspace.terms import Value

History: TypeAlias = Callable[[], Sequence[Examples]]
"""Gives the examples behind some evidence, in parts."""

_STEPS_FOR_AN_END = 80
"""What it costs Prolog to lay out one more place for the end of a range."""

_ROWS_AT_ONCE = 8192


class Voters:
    """The hypotheses of a space that has not collapsed. All their votes share the `budget`."""

    def __init__(self, evidence: Evidence, history: History, budget: float | None) -> None:
        self.evidence = evidence
        self._simple = evidence.simplified.evidence
        self._history = history
        self._budget = Budget(steps_of(budget, VOTE_STEPS))
        # A row takes about as long as the total, so the total must leave enough for some rows.
        self._total_steps = self._budget.left // 3

    @cached_property
    def total(self) -> int | None:
        """How many vote on an instance that brings no new end or value. None past the budget."""
        if not self._total_steps or self._simple.obstacle or self._lacks_ends:
            return None
        if not self._simple.is_affordable(self._total_steps):
            return None
        # To Prolog, each end is about as much work as a row.
        return self._diagram.total() if self._diagram.pays(self._end_count) else self._prolog_total

    @cached_property
    def over_values_seen(self) -> bool:
        """Whether the voters are only the hypotheses whose values and ends have been seen."""
        if self._simple.obstacle or self._lacks_ends:
            return False
        return bool(self._endless) or has_unseen_members(self.evidence)

    @cached_property
    def obstacle(self) -> str | None:
        """Why no budget would count any votes, if that is known."""
        if self._lacks_ends:
            return (
                "The ends of an unbounded range are counted at the values of all examples, and a "
                "space that was read in batches has not kept them."
            )
        if not self._total_steps or self.total is not None:
            return self._simple.obstacle
        if self.evidence.logic.language.most_rules > 1 and Count(self.evidence).size == math.inf:
            return (
                "An infinite space of several rules has no votes. For a finite one, declare "
                "ranges with ends, as in integer 0..10."
            )
        return count_obstacle(self._simple)

    @cached_property
    def ends(self) -> list[tuple[int, list[Value]]] | None:
        """For each unbounded range, the examples' values outside its floor. None if too many."""
        if self._lacks_ends or self._end_count * _STEPS_FOR_AN_END > self._total_steps:
            return None
        return [(index, column.cells()) for index, column in self._end_columns.items()]

    def votes(self, columns: Sequence[Column], codes: VerdictCodes) -> Votes:
        """The votes of some rows, given their verdicts. The negative rows are counted last."""
        votes = np.full((2, len(codes)), None, object)
        if not len(codes) or self.total is None:
            return votes
        columns = self.evidence.simplified.columns(columns)
        relevant = {index: columns[index] for index in self._simple.relevant}
        beyond, needs_count = self._outside(relevant), codes == UNKNOWN
        for index in {*self._endless, *self._simple.unanchored}:
            needs_count |= beyond[index] & ~columns[index].missing
        votes[:, ~needs_count & (codes == POSITIVE)] = [[self.total], [0]]
        votes[:, ~needs_count & (codes == NEGATIVE)] = [[0], [self.total]]
        for may_be_covered in (True, False):
            rows = np.flatnonzero(needs_count & ((codes != NEGATIVE) == may_be_covered))
            alike = first_alike(relevant, beyond, rows) if len(rows) > 1 else rows
            self._count(votes, relevant, rows[alike == rows], may_be_covered=may_be_covered)
            votes[:, rows] = votes[:, alike]
        return votes

    def _count(
        self, votes: Votes, columns: Mapping[int, Column], rows: Rows, *, may_be_covered: bool
    ) -> None:
        """Fill in the `votes` of these rows, in their order, until the budget is spent."""
        size = portion(_ROWS_AT_ONCE)
        for start in range(0, len(rows) if self._budget.left else 0, size):
            some = rows[start : start + size]
            if self._diagram.pays(len(rows)):
                batch = {index: column.take(some) for index, column in columns.items()}
                found = self._diagram.votes(batch, len(some), may_be_covered=may_be_covered)
                votes[:, some] = found
            elif self._prolog_total is not None:
                instances, steps = values_of(self._simple, columns, some), self._budget.left
                found = np.array(self._ask("instance_votes", steps, instances, steps), object).T
                found[found == "uncounted"] = None
                votes[:, some] = found
            if votes[0, some[-1]] is None:
                return

    def _ask(self, predicate: str, steps: int, *arguments: object) -> Any:
        """Call Prolog, which says how many of the `steps` it has not used."""
        module = self.evidence.module("counting/votes")
        answer, unused = call(module, predicate, self._in_prolog, *arguments)
        self._budget.record(steps - unused)
        return answer

    @cached_property
    def _in_prolog(self) -> Handle:
        module = self.evidence.module("counting/votes")
        return Handle(module, "voters", self._simple.space, self.ends, self._total_steps)

    @cached_property
    def _prolog_total(self) -> int | None:
        total = None if self.ends is None else self._ask("voter_count", self._total_steps)
        return total if isinstance(total, int) else None

    @cached_property
    def _diagram(self) -> VoteDiagram:
        return VoteDiagram(self._simple, self._seen, self._budget)

    # The ends of unbounded ranges

    @cached_property
    def _endless(self) -> list[int]:
        return sorted(set(self._simple.logic.having("endless")) & set(self._simple.relevant))

    @cached_property
    def _examples(self) -> Sequence[Examples]:
        return self._history() if not self._simple.obstacle and self._endless else ()

    @property
    def _lacks_ends(self) -> bool:
        return any(part.extract for part in self._examples)

    @cached_property
    def _seen(self) -> dict[int, Column]:
        return {
            index: each_once(stacked([part.columns[index] for part in self._examples]))
            for index in self._endless
        }

    @cached_property
    def _end_columns(self) -> dict[int, Column]:
        beyond = self._outside(self._seen)
        return {i: column.take(np.flatnonzero(beyond[i])) for i, column in self._seen.items()}

    @property
    def _end_count(self) -> int:
        return sum(map(len, self._end_columns.values()))

    def _outside(self, columns: Mapping[int, Column]) -> dict[int, Flags]:
        return outside(self._simple.logic, self._simple.reported_floors, columns)
