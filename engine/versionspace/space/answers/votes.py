"""Counting votes for the rows of a table, within one budget.

A row with a certain verdict needs no count, unless its own values add hypotheses. Prolog counts the
others (`counting/votes.pl`), once for each distinct row. For many rows, an accelerator adds up the
same counts on a decision diagram.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import TypeAlias

import numpy as np

from versionspace.accelerators import pays, thresholds
from versionspace.accelerators.vote_diagram import Compiled, Votes
from versionspace.bridge import Handle, call
from versionspace.budgets import Budget, steps_of
from versionspace.columns import (
    Column,
    Flags,
    each_once,
    stacked,
)
from versionspace.groups import distinct_rows
from versionspace.limits import VOTE_STEPS
from versionspace.logic.negatives import outside
from versionspace.reading import Examples
from versionspace.space.answers.counts import has_unseen_members
from versionspace.space.answers.verdicts import NEGATIVE, POSITIVE, UNKNOWN, VerdictCodes, values_of
from versionspace.space.state.evidence import Evidence
from versionspace.terms import Value

History: TypeAlias = Callable[[], Sequence[Examples]]
"""Gives the examples behind some evidence, in parts."""

_STEPS_FOR_AN_END = 80
_LARGEST_BATCH = 4096


class Voters:
    """Counts votes on one space. All that it counts shares a budget."""

    def __init__(self, evidence: Evidence, history: History, budget: float | None) -> None:
        self.evidence = evidence
        self._simple = evidence.simplified.evidence
        self._history = history
        self._budget = Budget(steps_of(budget, VOTE_STEPS))
        # A row takes about as long as the total, so the total must leave enough for some rows.
        self._shared_steps = self._budget.left // 3
        self._compiled: Compiled | None = None
        self._steps_tried = 0

    @cached_property
    def total(self) -> int | None:
        """The hypotheses that vote on an instance which brings no new end or value."""
        if self.obstacle or not self._simple.is_affordable(self._shared_steps):
            return None
        # Prolog would lay out every end, where the diagram needs only their number.
        if pays(self._ends_count, thresholds.ROWS_WORTH_A_DIAGRAM) and (
            compiled := self._compile(self._shared_steps)
        ):
            return compiled.total
        return self._prolog_total

    @cached_property
    def over_values_seen(self) -> bool:
        """Whether the voters are only the hypotheses whose values and ends have been seen."""
        return self.obstacle is None and (bool(self._endless) or has_unseen_members(self.evidence))

    @cached_property
    def obstacle(self) -> str | None:
        """Why no budget would count any votes, if that is known."""
        if self._simple.obstacle is None and any(part.extract for part in self._parts):
            return (
                "The ends of an unbounded range are counted at the values of all examples, and a "
                "space that was read in batches has not kept them."
            )
        return self._simple.obstacle

    @cached_property
    def ends(self) -> list[tuple[int, list[Value]]] | None:
        """The examples' values outside each endless floor, for `voters/4`; None past the budget."""
        if self.obstacle or self._ends_count * _STEPS_FOR_AN_END > self._shared_steps:
            return None
        return [
            (index, self._seen[index].take(np.flatnonzero(flags)).cells())
            for index, flags in self._seen_outside.items()
        ]

    def votes(self, columns: Sequence[Column], codes: VerdictCodes) -> Votes:
        """The votes of some rows, given each one's index in `VERDICTS`."""
        votes = np.full((2, len(codes)), None, object)
        if not len(codes) or self.total is None:
            return votes
        votes[0], votes[1] = 0, 0
        votes[0, codes == POSITIVE] = votes[1, codes == NEGATIVE] = self.total
        columns = self.evidence.simplified.columns(columns)
        relevant = {index: columns[index] for index in self._simple.relevant}
        is_counted = (codes == UNKNOWN) | self._adds_voters(relevant, len(codes))
        for flags in (is_counted & (codes != NEGATIVE), is_counted & (codes == NEGATIVE)):
            if len(rows := np.flatnonzero(flags)):
                some = {index: column.take(rows) for index, column in relevant.items()}
                votes[:, rows] = self._counted(some, codes[rows])
        return votes

    @cached_property
    def _endless(self) -> list[int]:
        return sorted(set(self._simple.logic.having("endless")) & set(self._simple.relevant))

    @cached_property
    def _parts(self) -> Sequence[Examples]:
        return self._history() if not self._simple.obstacle and self._endless else ()

    @cached_property
    def _seen(self) -> dict[int, Column]:
        """The values of all examples, for the attributes whose ends are counted at them."""
        return {
            index: each_once(stacked([part.columns[index] for part in self._parts]))
            for index in self._endless
        }

    @cached_property
    def _seen_outside(self) -> dict[int, Flags]:
        return self._outside(self._seen)

    @cached_property
    def _ends_count(self) -> int:
        return sum(int(np.count_nonzero(flags)) for flags in self._seen_outside.values())

    @cached_property
    def _in_prolog(self) -> Handle:
        return Handle(
            self.evidence.module("counting/votes"),
            "voters",
            self._simple.space,
            self.ends,
            self._shared_steps,
        )

    @cached_property
    def _prolog_total(self) -> int | None:
        if self.ends is None:
            return None
        total, unused = call(self.evidence.module("counting/votes"), "voter_count", self._in_prolog)
        self._budget.record(self._shared_steps - unused)
        return total if isinstance(total, int) else None

    def _compile(self, steps: int) -> Compiled | None:
        """After a failure, only a far larger allowance is worth another try."""
        steps = min(steps, self._budget.left // 3)
        if self.evidence.logic.language.most_rules > 1:
            return None
        if self._compiled is None and steps > 4 * self._steps_tried:
            self._compiled = Compiled.of(self._simple, self._seen, self._budget, steps)
            self._steps_tried = steps
        return self._compiled

    def _outside(self, columns: Mapping[int, Column]) -> dict[int, Flags]:
        return outside(self._simple.logic, self._simple.reported_floors, columns)

    def _adds_voters(self, columns: Mapping[int, Column], count: int) -> Flags:
        """The rows whose own values may make further hypotheses."""
        growing = {
            i: c for i, c in columns.items() if i in self._endless or i in self._simple.unanchored
        }
        flags = np.zeros(count, np.bool_)
        for index, beyond in self._outside(growing).items():
            flags |= beyond & ~columns[index].missing
        return flags

    def _counted(self, columns: Mapping[int, Column], codes: VerdictCodes) -> Votes:
        compiled = self._compiled
        if pays(len(codes), thresholds.ROWS_WORTH_A_DIAGRAM):
            compiled = self._compile(
                max(len(codes), thresholds.ROWS_WORTH_A_DIAGRAM) * thresholds.DIAGRAM_STEPS_A_ROW
            )
        if compiled:
            return compiled.votes(columns, len(codes), may_be_covered=codes[0] != NEGATIVE)
        votes = np.full((2, len(codes)), None, object)
        for start in range(0, len(codes) if self._budget.left else 0, _LARGEST_BATCH):
            rows = np.arange(start, min(start + _LARGEST_BATCH, len(codes)))
            some = {index: column.take(rows) for index, column in columns.items()}
            votes[:, rows] = self._counted_by_prolog(some, len(rows))
            if votes[0, rows[-1]] is None:
                break
        return votes

    def _counted_by_prolog(self, columns: Mapping[int, Column], count: int) -> Votes:
        # Values that the floor covers all get the same votes.
        keys = [
            np.where(is_outside, np.unique(columns[index].keys, return_inverse=True)[1] + 1, 0)
            for index, is_outside in self._outside(columns).items()
        ]
        firsts, groups = distinct_rows(keys, count)
        # In the order of the table, so that its first rows are the ones with votes.
        order = np.argsort(firsts)
        rows = values_of(columns, firsts[order], len(self._simple.floors))
        found, unused = call(
            self.evidence.module("counting/votes"),
            "instance_votes",
            self._in_prolog,
            rows,
            self._budget.left,
        )
        self._budget.record(self._budget.left - unused)
        votes = np.full((2, len(firsts)), None, object)
        for place, pair in zip(order.tolist(), found, strict=True):
            if isinstance(pair[0], int):
                votes[0, place], votes[1, place] = pair
        return votes[:, groups]
