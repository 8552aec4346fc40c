"""The steps of the search, and how they share one budget.

1. A greedy search finds incumbents, and a descent the candidates of unlisted attributes.
2. The candidates that alone lose more than the incumbents cost are dropped.
3. A proof sees all the conjunctions of the others that could beat the incumbents, by branch and
   bound.
4. A branch and bound that is not over soon may never be. It then leaves some steps to what
   improves an unproved answer: more local search, and proofs of ever higher lower bounds.
"""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from versionspace import interrupts, limits
from versionspace.accelerators import portion
from versionspace.budgets import Budget, BudgetSpent, Progress, steps_of
from versionspace.columns import Flags, Rows
from versionspace.learners.noise.solver.bitsets import Bitsets, TooLarge
from versionspace.learners.noise.solver.branching import Branching
from versionspace.learners.noise.solver.descent import Descent
from versionspace.learners.noise.solver.incumbents import Incumbents
from versionspace.learners.noise.solver.local_search import LocalSearch
from versionspace.learners.noise.solver.problem import Problem, Weights
from versionspace.logic import Hypothesis
from versionspace.reading import Examples

Task: TypeAlias = Iterator[None]
"""Work that pauses now and then."""

_HEAD_START = 5000
"""The steps that a branch and bound has to itself, beyond thrice those spent before it."""
_SHARE = 16
"""After that, restarts and lower bounds each get one step in so many."""
_BOUND_STAGES = 8
"""Each lower bound is to close one part in so many of the gap to the best cost."""


@dataclass(frozen=True)
class Found:
    """A hypothesis, the weight that it gets wrong, and for each row whether it covers it."""

    hypothesis: Hypothesis
    cost: int
    covered: Flags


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
    steps = Budget(steps_of(budget, limits.SEARCH_STEPS), progress)
    search = _Search(Problem(examples, weights, every_cut=top > 1), top, steps)
    interrupted = False
    try:
        with interrupts.catching(), contextlib.suppress(BudgetSpent):
            search.run()
    except KeyboardInterrupt:
        interrupted = True
    bound, optimal = search.proved()
    return Optimum(search.found(), bound, optimal, interrupted, search.too_large, steps.spent)


class _Search:
    def __init__(self, problem: Problem, top: int, budget: Budget) -> None:
        self._problem, self._budget = problem, budget
        self._incumbents = Incumbents(problem, top, budget)
        self._descent = Descent(problem, self._incumbents, budget)
        self._proof: Branching | None = None
        self._is_exhausted = False
        """Whether all the conjunctions of the candidates have been seen, or ruled out."""
        self._bound = 0
        """No conjunction of the candidates costs less, unless it is an incumbent."""
        self.too_large = False

    def run(self) -> None:
        local = LocalSearch(self._problem, self._incumbents, self._budget)
        climb = local.climb(local.grow())
        if self._incumbents.top > 1:
            # The runners-up lie around the best, and without them no candidate could be dropped.
            _finish(climb)
        self._descent.run(reserve=self._budget.left // 8)
        try:
            self._prove(local, climb)
        except TooLarge:
            self.too_large = True
            _finish(climb)
            _finish(local.restarts())

    def proved(self) -> tuple[int, bool]:
        """The least that any hypothesis could cost, and whether the incumbents are the best."""
        least, bounds = self._incumbents.least_cost, [self._descent.bound()]
        if not self._is_exhausted:
            bounds.append(max(self._bound, (self._proof and self._proof.bound()) or 0))
        unseen = [bound for bound in bounds if bound is not None]
        return min([least, *unseen]), not unseen or not self._incumbents.admits(0, 1)

    def found(self) -> list[Found]:
        problem, ranking = self._problem, self._incumbents.ranking()
        conjunctions = [item.conjunction for item in ranking if item.conjunction is not None]
        hypotheses = iter(problem.hypotheses(conjunctions))
        nothing = Hypothesis(problem.listed.logic, None)
        return [
            Found(nothing, cost, np.zeros(len(problem.weights), np.bool_))
            if conjunction is None
            else Found(next(hypotheses), cost, problem.covered(conjunction))
            for cost, _, conjunction in ranking
        ]

    def _prove(self, local: LocalSearch, climb: Task) -> None:
        problem, candidates = self._problem, self._worth_trying(local.alone)
        has_one_unlisted = len(problem.examples.columns) == 1 and problem.listed.unlisted
        if len(candidates) and not has_one_unlisted:
            self._branch(candidates, local, climb)
        self._is_exhausted = True

    def _branch(self, candidates: Rows, local: LocalSearch, climb: Task) -> None:
        problem, incumbents, budget = self._problem, self._incumbents, self._budget
        sets = Bitsets(problem, candidates, budget, keep_weightless=incumbents.top > 1)
        self._proof = Branching(problem, sets, incumbents, budget, cap=None)
        start = portion(4 * budget.spent + _HEAD_START)
        spent_by = {local.restarts(): 0, self._rising_bounds(sets): 0}
        for _ in self._proof.batches():
            if budget.spent > start:
                _finish(climb)
                for task, spent in spent_by.items():
                    spent_by[task] += self._advance(task, (budget.spent - start) // _SHARE - spent)

    def _advance(self, task: Task, steps: int) -> int:
        """Runs a task until it ends or has spent some steps, and returns how many it did spend."""
        start = self._budget.spent
        if steps > 0:
            for _ in task:
                if self._budget.spent - start >= steps:
                    break
        return self._budget.spent - start

    def _rising_bounds(self, sets: Bitsets) -> Task:
        """Iterative deepening: the lower the costs to be ruled out, the sooner a search ends."""
        while (gap := self._incumbents.least_cost - self._bound) > 0:
            cap = self._bound + gap // _BOUND_STAGES
            yield from Branching(self._problem, sets, self._incumbents, self._budget, cap).batches()
            self._bound = cap + 1

    def _worth_trying(self, alone: Weights) -> Rows:
        """The candidates that could be part of an incumbent, by what each covers alone."""
        problem = self._problem
        if len(problem.size) > len(problem.listed):
            alone = np.hstack([alone, problem.discovered_totals()])
        kept, wrong = alone
        is_worth = self._incumbents.admits(problem.positive_total - kept, problem.size)
        if self._incumbents.top == 1:
            is_worth &= wrong < problem.negative_total
            chains = problem.chains
            is_worth[:-1] &= (chains[1:] != chains[:-1]) | (kept[1:] != kept[:-1])
        worth: Rows = is_worth.nonzero()[0]
        return worth


def _finish(task: Task) -> None:
    for _ in task:
        pass
