"""A trace that is short enough to read, however many examples there are.

A short table is traced in full. For a long one, the walkthrough has the first few examples, the
first positive, and then only those that change S or G. If those are too many, it leaps to the end
in a few strides of growing length.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, TypeAlias

import numpy as np

from versionspace.logic import Hypothesis
from versionspace.reading import Examples
from versionspace.space import VersionSpace
from versionspace.space.answers import choosing
from versionspace.space.answers.counts import Count, Size
from versionspace.space.answers.verdicts import NEGATIVE, POSITIVE, verdict_codes
from versionspace.space.boundary import reading_order
from versionspace.space.explaining.prefixes import evidence_after, first_holding
from versionspace.space.explaining.trace import Step, start_of, step_at, steps
from versionspace.space.state.evidence import Evidence

Role: TypeAlias = Literal["start", "example", "quiet", "leap"]

MOST_STEPS = 40

_OPENING = 3
"""The negatives at the start of a long table that get steps of their own."""

_LEAPS = 6

_FIRST_WINDOW = 32
"""The rows in which the next change is first looked for. Each further window is larger."""

_TRIES_PER_STEP = 4
"""A row with a missing value may be undecided and yet change nothing, so more rows are tried."""

_COUNT_STEPS = 60_000


@dataclass(frozen=True)
class Stage:
    """The space at the `start`, after one `example`, or after a run of them.

    A run is `quiet` if it changed nothing, and a `leap` if its changes are not explained.
    `step.example` counts the examples so far, and `since` those up to the stage before. Any others
    between an `example` and the stage before changed nothing.
    """

    role: Role
    step: Step
    since: int = 0
    budget: int | None = _COUNT_STEPS

    @classmethod
    def of(cls, evidence: Evidence, limit: int | None) -> "Stage":
        """A space as it stands."""
        return cls("leap", start_of(evidence, limit), budget=None)

    @cached_property
    def size(self) -> Size:
        known = self.step.size
        return Count(self.step.evidence, self.budget).size if known is None else known

    @cached_property
    def G_size(self) -> Size:
        general = self.step.G
        if general.complete or general.obstacle:
            return len(general.members) if general.complete else None
        return Count(self.step.evidence, self.budget).G_size

    def has_at_most(self, count: int) -> bool:
        return self.size is not None and self.size <= count

    @cached_property
    def members(self) -> list[Hypothesis]:
        """Every hypothesis of a small space."""
        return sorted(choosing.members(self.step.evidence), key=reading_order) if self.size else []


def walkthrough(space: VersionSpace, limit: int | None, most: int = MOST_STEPS) -> list[Stage]:
    """Every example if there are at most `most`, and else the first `most` that change S or G.

    It ends with the last example, or with the one at which the space collapsed. Each stage lists
    up to `limit` members of S and of G.
    """
    examples, empty, end = space.examples, space.evidence_after(0), last_count(space)
    negatives = int(np.append(examples.positive[:end], True).argmax())
    # Before the first positive nearly every negative changes G, at great cost and to little end.
    opening = end if end <= most else min(negatives, _OPENING, most - 1)
    stages = [Stage("start", start_of(empty, limit))]
    for step in steps(empty, examples.take(np.arange(opening)), limit):
        stages.append(Stage("example", step, step.example - 1))
    if opening < end:
        walker = _Walker(examples, limit, stages)
        if negatives < end:
            walker.leap(negatives)
            walker.explain(negatives)
        if negatives == end or not walker.explain_changes(end, most - opening - 1):
            walker.leap_to_the_end(end, explains_last=space.status == "collapsed")
    # The last size is counted as `learn` counts it.
    return [*stages[:-1], replace(stages[-1], budget=None)]


def last_count(space: VersionSpace) -> int:
    """How many of the space's examples there are, up to the one at which it collapsed."""
    examples, number = space.examples, space.collapsed_at
    if number is None:
        return len(examples)
    # A trace may keep an attribute that was still left out then, and so collapse later.
    first = examples.row_of(number) + 1
    if examples.language.relational:
        return first
    empty = space.evidence_after(0)
    return first_holding(empty, examples, lambda state: state.is_collapsed, first, len(examples))


class _Walker:
    """Appends stages to a walkthrough."""

    def __init__(self, examples: Examples, limit: int | None, stages: list[Stage]) -> None:
        self._examples, self._limit, self._stages = examples, limit, stages

    @property
    def _last(self) -> Step:
        return self._stages[-1].step

    def explain(self, row: int) -> None:
        self._append("example", self._step_at(self._last, row))

    def leap(self, count: int, role: Role = "leap") -> None:
        if count > self._last.example:
            evidence = evidence_after(self._last.evidence, self._examples, count)
            self._append(role, start_of(evidence, self._limit))

    def leap_to_the_end(self, end: int, *, explains_last: bool) -> None:
        stop = end - explains_last
        for count in np.geomspace(max(self._last.example, 1), max(stop, 1), _LEAPS + 1).round():
            self.leap(int(count))
        if self._last.example < end:
            self.explain(stop)

    def explain_changes(self, end: int, most: int) -> bool:
        """Explain up to `most` more examples that change something. True if there are no others."""
        step = self._last
        for _ in range(most * _TRIES_PER_STEP + 1):
            row = _next_undecided(step, self._examples, end)
            if row == end:
                self.leap(end, "quiet")
                return True
            if not most:
                break
            step = self._step_at(step, row)
            if step.S_changes or step.G_changes or not (step.S.complete and step.G.complete):
                self._append("example", step)
                most -= 1
        return False

    def _append(self, role: Role, step: Step) -> None:
        self._stages.append(Stage(role, step, self._last.example))

    def _step_at(self, before: Step, row: int) -> Step:
        """The step of a row, when those since `before` changed nothing."""
        evidence = evidence_after(before.evidence, self._examples, row + 1)
        return step_at(before, evidence, self._examples, self._limit)


def _next_undecided(step: Step, examples: Examples, end: int) -> int:
    """The first later row that some hypothesis may get wrong, or else `end`."""
    start, size = step.example, _FIRST_WINDOW
    while start < end:
        window = examples.take(np.arange(start, min(start + size, end)))
        expected = np.where(window.positive, POSITIVE, NEGATIVE)
        is_undecided = verdict_codes(step.evidence, window.columns) != expected
        if is_undecided.any():
            return start + int(is_undecided.argmax())
        start, size = start + size, size * 4
    return end
