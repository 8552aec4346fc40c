"""Learning one example at a time, with S, G and the size after each.

The whole table decides which attributes are left out and which values are seen (`Floors.before`),
so the space never grows from one step to the next.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache, partial

import numpy as np

from versionspace.accelerators.quiet_steps import QuietSteps
from versionspace.budgets import Budget, steps_of
from versionspace.limits import TRACE_STEPS
from versionspace.reading import Examples
from versionspace.space.answers.counts import Size, has_unseen_members, size_within
from versionspace.space.boundary import Listing
from versionspace.space.explaining.changes import Change, changes
from versionspace.space.explaining.prefixes import evidence_after
from versionspace.space.state.evidence import Evidence
from versionspace.terms import Value, Values

_CELLS_AT_ONCE = 20_000

_LEAST_COUNT_STEPS = 20_000
"""What a size gets once the budget is nearly spent. A space gets easier to count as it shrinks."""

_RECOUNT_GROWTH = 1.125
"""After a count runs out of steps, the next waits until there are this many times the examples."""


@dataclass(frozen=True)
class Step:
    """The space after an example, which is numbered from 1.

    An idle example leaves the space exactly as it was, and shares the previous step's `evidence`.
    """

    example: int
    positive: bool
    S: Listing
    G: Listing
    _evidence: Callable[[], Evidence] = field(repr=False)
    S_changes: tuple[Change, ...] = ()
    G_changes: tuple[Change, ...] = ()
    is_idle: bool = False
    size: Size = None

    @property
    def evidence(self) -> Evidence:
        return self._evidence()

    @property
    def over_values_seen(self) -> bool:
        """Whether `size` leaves out hypotheses with values that the table does not show."""
        return self.size not in (None, math.inf) and has_unseen_members(self.evidence)


def start_of(evidence: Evidence, limit: int | None) -> Step:
    """The space as it stands, as a step that changed nothing."""
    specific, general = evidence.S.first(limit), evidence.G.first(limit)
    return Step(evidence.count, False, specific, general, lambda: evidence)


def step_at(before: Step, evidence: Evidence, examples: Examples, limit: int | None) -> Step:
    """The step of the last example that `evidence` has, if those since `before` changed nothing."""
    row = evidence.count - 1
    after, positive = start_of(evidence, limit), bool(examples.positive[row])
    listings = (before.S, before.G), (after.S, after.G)
    specific, general = changes(evidence, *listings, Values(examples.row(row)), positive)
    return replace(after, positive=positive, S_changes=specific, G_changes=general)


def steps(
    empty: Evidence, examples: Examples, limit: int | None, budget: float | None = None
) -> Iterator[Step]:
    """A step for each example, with up to `limit` members of S and of G. Sizes share `budget`.

    `empty` has no examples, and has been told of the table from which these come.
    """
    known, step, shared = empty, start_of(empty, limit), Budget(steps_of(budget, TRACE_STEPS))
    quiet, next_count = QuietSteps(examples, empty, step.S, step.G), 0.0
    for row, (values, positive) in enumerate(_rows(examples)):
        number = row + 1
        effect = quiet.effect(row, values, positive) if row else "any"
        if step.G.obstacle and not (step.G.members or positive or known.has_started):
            # Only a positive can cut down the constraints that were too many to list.
            effect = "unlisted"
        if effect == "none":
            unchanged = step.S, step.G, step._evidence
            yield (step := Step(number, positive, *unchanged, is_idle=True, size=step.size))
            continue
        after = cache(partial(evidence_after, known, examples, number))
        if effect == "unlisted":
            is_infinite = step.size == math.inf and quiet.stays_infinite
            step = Step(
                number, False, step.S, step.G, after, size=math.inf if is_infinite else None
            )
        else:
            step = step_at(step, known := after(), examples, limit)
            quiet.watch(known, step.S, step.G)
        if step.size is None and (positive or not step.G.further or number >= next_count):
            allowed = max(shared.left // 4, min(shared.steps, _LEAST_COUNT_STEPS))
            size, spent = size_within(known := after(), allowed)
            shared.record(spent)
            step = replace(step, size=size)
            next_count = number * _RECOUNT_GROWTH if step.size is None else 0
        yield step


def _rows(examples: Examples) -> Iterator[tuple[tuple[Value, ...], bool]]:
    size = max(64, _CELLS_AT_ONCE // len(examples.columns))
    for start in range(0, len(examples), size):
        rows = np.arange(start, min(start + size, len(examples)))
        values = zip(*(column.take(rows).cells() for column in examples.columns), strict=True)
        yield from zip(values, examples.positive[rows].tolist(), strict=True)
