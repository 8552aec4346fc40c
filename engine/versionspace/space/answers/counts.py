"""The size of a space and of its G, within a budget of steps.

A finite space that the budget cannot count is estimated from the trials of `counting/sampling.pl`.
The interval is an approximate one of 95%. When a few trials outweigh all the others, it widens to
run from a fortieth of the estimate to the size that the space would have without any negatives.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import TypeAlias

from versionspace.bridge import call, holds
from versionspace.budgets import steps_of
from versionspace.limits import COUNT_STEPS
from versionspace.phrases import quote
from versionspace.space.state.evidence import Evidence
from versionspace.terms import Term

Size: TypeAlias = int | float | None
"""An exact integer, `math.inf`, or None where counting ran out of its budget."""

_Z = 1.96
_TAIL = Fraction(1, 40)
_ENOUGH_TRIALS = 30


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

    @cached_property
    def size(self) -> Size:
        return size_within(self.evidence, self.budget)[0]

    @cached_property
    def over_values_seen(self) -> bool:
        """Whether `size` leaves out the endless hypotheses with values that no example shows."""
        return self.size != math.inf and has_unseen_members(self.evidence)

    @property
    def obstacle(self) -> str | None:
        """Why no budget would count a `size` that is None, if that is known."""
        return count_obstacle(self.evidence) if self.size is None else None

    @cached_property
    def estimate(self) -> Estimate | None:
        """Only for a finite space whose `size` is None. It is the same on every run."""
        evidence = self.evidence.simplified.evidence
        is_one_rule = evidence.logic.language.most_rules == 1
        if self.size is not None or not is_one_rule or not evidence.is_affordable(self.budget):
            return None
        sample = call("counting/sampling", "size_trials", evidence.space, self.budget)
        return _estimate(*sample.args) if isinstance(sample, Term) else None

    @cached_property
    def G_size(self) -> Size:
        evidence = self.evidence.simplified.evidence
        if evidence.is_collapsed:
            return 0
        if not evidence.is_affordable(self.budget):
            return None
        module = evidence.module("counting/census")
        return _size(call(module, "general_size", evidence.space, self.budget))

    def __repr__(self) -> str:
        return f"Count(size={self.size}, G_size={self.G_size}, estimate={self.estimate})"


def size_within(evidence: Evidence, steps: int) -> tuple[Size, int]:
    """The size of a space, and how many of the steps it took."""
    if evidence.is_collapsed:
        return 0, 0
    evidence = evidence.simplified.evidence
    if is_plainly_infinite(evidence):
        return math.inf, 0
    if not evidence.is_affordable(steps):
        return None, 0
    size, unused = call(evidence.module("counting/census"), "size_within", evidence.space, steps)
    # A kind may have climbed for long before it gave up, which Prolog does not charge.
    return _size(size), steps if size == "uncounted" else steps - unused


def _size(answer: int | str) -> Size:
    """A size as Prolog states it."""
    if isinstance(answer, int):
        return answer
    return math.inf if answer == "infinite" else None


def count_obstacle(evidence: Evidence) -> str | None:
    """Why a space that was not counted would not be with any budget, if that is known."""
    logic = evidence.logic
    parentless = set(logic.having("custom")).intersection(
        logic.having("endless"), evidence.relevant
    )
    if evidence.obstacle or not parentless:
        return evidence.obstacle
    name = logic.language.names[min(parentless)]
    return f"The kind of {quote(name)} has no parent/2, so its constraints cannot be gone through."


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
