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
from versionspace.logic.hypothesis import meetings
from versionspace.reading import Examples
from versionspace.space import VersionSpace
from versionspace.space.answers import choosing
from versionspace.space.answers.counts import Count, Size
from versionspace.space.boundary import reading_order
from versionspace.space.explaining.prefixes import evidence_after, first_holding
from versionspace.space.explaining.trace import Step, start_of, step_at

Role: TypeAlias = Literal["start", "example", "quiet", "leap"]

MOST_STEPS = 40
_LEAPS = 6
_COUNT_STEPS = 60_000

_OPENING = 3
"""The negatives at the start of a long table that get steps of their own."""

_FIRST_WINDOW = 256
"""The rows in which the next change is first looked for. Each further window is larger."""

_TRIES_PER_STEP = 4
"""Under a tolerance a member may get a row wrong and still stay, so more rows are tried."""


@dataclass(frozen=True, eq=False)
class Stage:
    """The space at the `start`, after one `example`, or after a run of examples.

    A run is `quiet` if it left the listed members of S and G alone, and a `leap` if its changes
    are not explained. Any examples between an `example` and the stage `before` were quiet too.
    `step.example` counts the examples so far.
    """

    role: Role
    step: Step
    before: "Stage | None" = None
    budget: int | None = _COUNT_STEPS

    @cached_property
    def count(self) -> Count:
        return Count(self.step.evidence, self.budget)

    @property
    def G_size(self) -> Size:
        general = self.step.G
        if general.complete or general.is_endless:
            return len(general.members)
        return None if general.obstacle else self.count.G_size

    @property
    def lists_all(self) -> bool:
        """Whether the step has every member of S and G over the values seen."""
        return not any(each.further or each.obstacle for each in (self.step.S, self.step.G))

    def has_at_most(self, count: int) -> bool:
        return self.count.size is not None and self.count.size <= count

    @cached_property
    def members(self) -> list[Hypothesis]:
        """Every hypothesis of a small space."""
        found = choosing.members(self.step.evidence) if self.count.size else ()
        return sorted(found, key=reading_order)


def walkthrough(space: VersionSpace, limit: int | None, most: int = MOST_STEPS) -> list[Stage]:
    """Every example if there are at most `most`, and else the first `most` that change S or G.

    It ends with the last example, or with the one at which the space collapsed. Each stage lists
    up to `limit` members of S and of G.
    """
    examples, end = space.examples, last_count(space)
    stages = [Stage("start", start_of(space.evidence_after(0), limit))]

    def add(role: Role, count: int) -> None:
        if count > (before := stages[-1].step).example:
            evidence = evidence_after(before.evidence, examples, count)
            if role == "example":
                stages.append(Stage(role, step_at(before, evidence, examples, limit), stages[-1]))
            else:
                stages.append(Stage(role, start_of(evidence, limit), stages[-1]))

    def add_changes(row: int, room: int) -> bool:
        """Add up to `room` examples that change S or G. True if there are no others."""
        for _ in range(room * _TRIES_PER_STEP + 1):
            row = _next_mistake(stages[-1].step, examples, row, stop) + 1
            if row > stop or not room:
                break
            add("example", row)
            if stages[-1].step.S_changes or stages[-1].step.G_changes:
                room -= 1
            else:
                stages.pop()
        return row > stop

    # The example at which the space collapsed always gets a step.
    stop = end - (space.status == "collapsed")
    negatives = int(np.append(examples.positive[:end], True).argmax())
    # Before the first positive nearly every negative changes G, at great cost and to little end.
    opening = end if end <= most else min(negatives, _OPENING, most - 1)
    for count in range(1, opening + 1):
        add("example", count)
    if negatives < end:
        add("leap", negatives)
        add("example", negatives + 1)
    if negatives == end or not add_changes(stages[-1].step.example, max(most - opening - 1, 0)):
        for place in np.geomspace(max(stages[-1].step.example, 1), max(stop, 1), _LEAPS + 1):
            add("leap", min(round(place), stop))
    add("quiet" if stop == end else "example", end)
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


def _next_mistake(step: Step, examples: Examples, start: int, end: int) -> int:
    """The first row from `start` on that a listed member of S or G gets wrong, or else `end`."""
    members, size = (*step.S.members, *step.G.members), _FIRST_WINDOW
    while start < end:
        window = examples.take(np.arange(start, min(start + size, end)))
        is_wrong = np.zeros(len(window), np.bool_)
        for may_cover in meetings(members, window.columns, fitting=True):
            is_wrong |= window.positive & ~may_cover
        for covers in meetings(members, window.columns):
            is_wrong |= ~window.positive & covers
        if is_wrong.any():
            return start + int(is_wrong.argmax())
        start, size = start + size, size * 4
    return end
