"""The size of a space and of its G, within a budget of steps.

A finite space that the budget cannot count is estimated from the trials of `counting/estimate.pl`.
The interval is an approximate one of 95%. When a few trials outweigh all the others, it widens to
run from a fortieth of the estimate to the size that the space would have without any negatives.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, TypeAlias

from versionspace.bridge import call, holds
from versionspace.budgets import Budget, steps_of
from versionspace.limits import COUNT_STEPS, TRACE_STEPS
from versionspace.space.state.evidence import Evidence
from versionspace.terms import Term

Size: TypeAlias = int | float | None
"""An exact integer, `math.inf`, or None where counting ran out of its budget."""

_Z = 1.96
_TAIL = Fraction(1, 40)
_ENOUGH_TRIALS = 30
_LEAST_STEP_SHARE = 100


@dataclass(frozen=True)
class Estimate:
    """A size that was sampled in some `trials`, and an interval that holds it 95 times in 100."""

    size: int
    low: int
    high: int
    trials: int


class Count:
    """Each of `size` and `G_size` is counted when it is first read, in up to `budget` steps."""

    def __init__(self, evidence: Evidence, budget: float | None = None) -> None:
        self.evidence = evidence
        self.budget = steps_of(budget, COUNT_STEPS)

    @property
    def size(self) -> Size:
        return None if isinstance(self._answer, Term) else size_of(self._answer)

    @cached_property
    def over_values_seen(self) -> bool:
        """Whether `size` leaves out the endless hypotheses with values that no example shows."""
        return self.size != math.inf and has_unseen_members(self.evidence)

    @cached_property
    def estimate(self) -> Estimate | None:
        """Only for a finite space whose `size` is None. It is the same on every run."""
        return _estimate(*self._answer.args) if isinstance(self._answer, Term) else None

    @cached_property
    def G_size(self) -> Size:
        return size_of(self._ask("general_size"))

    def __repr__(self) -> str:
        return f"Count(size={self.size}, G_size={self.G_size}, estimate={self.estimate})"

    @cached_property
    def _answer(self) -> Any:
        if not self.evidence.is_collapsed and is_plainly_infinite(self.evidence):
            return "infinite"
        return self._ask("sampled_size")

    def _ask(self, predicate: str) -> Any:
        evidence = self.evidence.simplified.evidence
        if evidence.is_collapsed:
            return 0
        if not evidence.is_affordable(self.budget):
            return "uncounted"
        return call(evidence.module("counting/census"), predicate, evidence.space, self.budget)


class TraceCount:
    """Counts the spaces of a trace, which share a budget.

    A step may take a quarter of what is left. Once that is little it still gets a small share,
    because a space tends to get easier to count as it shrinks.
    """

    def __init__(self, budget: float | None) -> None:
        self._budget = Budget(steps_of(budget, TRACE_STEPS))
        self._least = min(self._budget.left, COUNT_STEPS // _LEAST_STEP_SHARE)

    def size(self, evidence: Evidence) -> Size:
        if evidence.is_collapsed:
            return 0
        evidence, steps = evidence.simplified.evidence, max(self._budget.left // 4, self._least)
        if is_plainly_infinite(evidence):
            return math.inf
        if not evidence.is_affordable(steps):
            return None
        size, unused = call(
            evidence.module("counting/census"), "size_within", evidence.space, steps
        )
        # A kind may have climbed for long before it gave up, which Prolog does not charge.
        self._budget.record(steps if size == "uncounted" else steps - unused)
        return size_of(size)


def size_of(answer: int | str) -> Size:
    """A size as Prolog states it."""
    if isinstance(answer, int):
        return answer
    return math.inf if answer == "infinite" else None


def has_unseen_members(evidence: Evidence) -> bool:
    """Whether values that no example shows would add hypotheses to the space."""
    if not evidence.unanchored and not evidence.logic.having("counts_values"):
        return False
    space = evidence.simplified.evidence.relaxed.space
    return evidence.status == "open" and holds(
        evidence.module("counting/census"), "has_unseen_members", space
    )


def is_plainly_infinite(evidence: Evidence) -> bool:
    """Whether a long space is infinite by what a few of its negatives show."""
    evidence = evidence.simplified.evidence
    return evidence.is_long and holds(
        evidence.module("counting/census"), "can_widen_without_end", evidence.relaxed.space
    )


def _estimate(trials: Sequence[int], most: int) -> Estimate | None:
    """The mean of the trials, which is unbiased. `most` is sure to be no less than the size."""
    count, total = len(trials), sum(trials)
    if count < _ENOUGH_TRIALS or total <= 0:
        return None
    mean = Fraction(total, count)
    effective = Fraction(total * total, sum(trial * trial for trial in trials))
    if effective < _ENOUGH_TRIALS:
        # A few trials outweigh the rest, so only Markov's inequality can be trusted.
        low, high = mean * _TAIL, Fraction(most)
    else:
        # The trials are as scattered as if a share of them hit one value and the others 0. Wilson's
        # interval for that share allows for rare trials that the sample lacks.
        share = float(effective / count)
        spread = _Z * math.sqrt(share * (1 - share) / count + (_Z / (2 * count)) ** 2)
        centre, scale = share + _Z**2 / (2 * count), (1 + _Z**2 / count) * share
        low, high = (mean * Fraction((centre + side * spread) / scale) for side in (-1, 1))
    size = min(round(mean), most)
    return Estimate(size, min(size, math.floor(low)), min(max(size, math.ceil(high)), most), count)
