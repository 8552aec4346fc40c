"""The cheapest hypotheses for weighted rows, proved so within a budget."""

import contextlib
from dataclasses import dataclass

import numpy as np

from versionspace import interrupts, limits
from versionspace.budgets import Progress, steps_of
from versionspace.learners.meter import WORDS_PER_STEP, BudgetSpent, Meter
from versionspace.learners.noise.board import Board
from versionspace.learners.noise.branching import Branching
from versionspace.learners.noise.climbing import Climber
from versionspace.learners.noise.floor import floor
from versionspace.learners.noise.leaders import Leaders
from versionspace.learners.noise.problem import Choice, Problem, Weights
from versionspace.learners.noise.sieve import Sieve
from versionspace.learners.noise.unlisted import Descent
from versionspace.logic import Hypothesis
from versionspace.reading import Examples
from versionspace.tables.columns import Rows

_QUICK_TALLIES = 50
"""A proof that takes longer than scoring all rows this often repays a more thorough start."""
_QUICK_STEPS = 10_000

_MANY_POSITIVES = 500
_RARE = 1 / 8
"""A concept is rare if it saves at most this share of the cost of ∅."""
_FEW_LOOSE = 6
"""Each piece that keeps most positives about doubles the work of the sieve."""


@dataclass(frozen=True)
class Found:
    """A hypothesis, the weight that it gets wrong, and the rows that it covers."""

    hypothesis: Hypothesis
    cost: int
    rows: Rows


@dataclass(frozen=True)
class Optimum:
    """The best hypotheses found. None at all can cost less than `bound`."""

    found: list[Found]
    bound: int
    optimal: bool
    interrupted: bool
    too_large: bool
    steps: int


def optimum(
    examples: Examples, weights: Weights, top: int, budget: float | None, progress: Progress | None
) -> Optimum:
    """The `top` hypotheses of least cost, then size, that cover different rows."""
    meter = Meter(steps_of(budget, limits.SEARCH_STEPS), progress)
    search = _Search(Problem(examples, weights, every_cut=top > 1), top, meter)
    interrupted = False
    try:
        with interrupts.catching(), contextlib.suppress(BudgetSpent):
            search.run()
    except KeyboardInterrupt:
        interrupted = True
    return search.result(interrupted)


class _Search:
    def __init__(self, problem: Problem, top: int, meter: Meter) -> None:
        self._problem = problem
        self._meter = meter
        self._leaders = Leaders(problem, top)
        self._bounds = [0]
        """The least that what has not been seen could cost; empty once all is proved."""
        self._tally: Weights | None = None
        self._too_large = False
        self._sieved_bound = 0

    def run(self) -> None:
        problem, meter = self._problem, self._meter
        climber = Climber(problem, self._leaders, meter)
        self._tally = climber.whole
        quick = max(_QUICK_STEPS, _QUICK_TALLIES * meter.spent)
        climber.grow()
        descent = Descent(problem, self._leaders, meter)
        descent.run(reserve=meter.left // 8)
        pieces = self._worth_trying(climber.whole)
        if self._suits_sieve(climber.whole, pieces):
            self._sieve(pieces, climber)
        if self._bounds:
            self._branch(pieces, climber, descent, quick)

    def _sieve(self, pieces: Rows, climber: Climber) -> None:
        sieve = Sieve(self._problem, self._board(pieces), self._leaders, self._meter)
        try:
            sieve.run(climber.grow)
        finally:
            self._bounds = sieve.bounds()
            self._sieved_bound = min(self._bounds, default=0)

    def _branch(self, pieces: Rows, climber: Climber, descent: Descent, quick: int) -> None:
        """A proof that takes more than `quick` steps gets a better leader to prune by."""
        problem, meter = self._problem, self._meter
        if is_large := self._board_steps(pieces) > quick // 4 or bool(problem.sets):
            climber.polish()
            pieces = self._worth_trying(climber.whole)
        if not len(pieces) or (len(problem.examples.columns) == 1 and problem.candidates.unlisted):
            self._bounds = descent.bounds()
            return
        if len(pieces) * len(problem.weights) > limits.SEARCH_BITS:
            self._too_large = True
            return
        branching = Branching(problem, self._board(pieces), self._leaders, meter)
        try:
            branching.run(reserve=max(meter.left - quick, 0))
            if not is_large and len(problem.candidates) and branching.bounds():
                climber.polish()
            branching.run(reserve=0)
        finally:
            self._bounds = branching.bounds() + descent.bounds()

    def result(self, interrupted: bool) -> Optimum:
        problem, entries = self._problem, self._leaders.entries
        found = [self._found(entry.cost, entry.choice) for entry in entries]
        best = entries[0].cost
        bound = max(min([best, *self._bounds]), min(best, self._sieved_bound))
        if bound < best and self._tally is not None and not problem.candidates.unlisted:
            bound = max(bound, floor(problem, problem.positive_total - self._tally[0], best))
        optimal = not self._bounds or not self._leaders.admits(0, 1)
        return Optimum(found, bound, optimal, interrupted, self._too_large, self._meter.spent)

    def _suits_sieve(self, tally: Weights, pieces: Rows) -> bool:
        """Whether the best so far gains little, and few pieces keep most of many positives."""
        problem, candidates = self._problem, self._problem.candidates
        if self._leaders.top > 1 or problem.sets or candidates.unlisted or candidates.is_biased:
            return False
        gain = problem.positive_total - self._leaders.entries[0].cost
        return bool(
            np.count_nonzero(problem.weights > 0) >= _MANY_POSITIVES
            and gain <= _RARE * problem.positive_total
            and np.count_nonzero(3 * tally[0, pieces] > 2 * problem.positive_total) <= _FEW_LOOSE
            and 0 < len(pieces) * len(problem.weights) <= limits.SEARCH_BITS // 8
        )

    def _board(self, pieces: Rows) -> Board:
        self._meter.spend(self._board_steps(pieces))
        return Board(self._problem, pieces, keep_weightless=self._leaders.top > 1)

    def _worth_trying(self, tally: Weights) -> Rows:
        """The pieces that could be part of a leader, by what they do to all rows."""
        problem = self._problem
        kept, wrong = np.hstack([tally, problem.found_totals()])
        is_worth = self._leaders.admits(problem.positive_total - kept, problem.size)
        if self._leaders.top == 1:
            is_worth &= wrong < problem.negative_total
            chains = problem.chains
            is_worth[:-1] &= (chains[1:] != chains[:-1]) | (kept[1:] != kept[:-1])
        return np.flatnonzero(is_worth)

    def _board_steps(self, pieces: Rows) -> int:
        return len(pieces) * len(self._problem.weights) // (8 * WORDS_PER_STEP)

    def _found(self, cost: int, choice: Choice | None) -> Found:
        problem = self._problem
        if choice is None:
            return Found(problem.hypothesis(None), cost, np.zeros(0, np.intp))
        return Found(problem.hypothesis(problem.trimmed(choice)), cost, problem.rows(choice))
