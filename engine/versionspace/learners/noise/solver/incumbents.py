"""The best conjunctions found so far."""

from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

import numpy as np

from versionspace.budgets import WORDS_PER_STEP, Budget
from versionspace.columns import Rows
from versionspace.learners.noise.solver.problem import Conjunction, Problem, Weights

_OFFER_STEPS = 20
_CONDITION_STEPS = 6


class Incumbent(NamedTuple):
    """A conjunction, or None for ∅."""

    cost: int
    size: int
    conjunction: Conjunction | None


class Incumbents:
    """At most `top` conjunctions, by cost and then size. No two of them cover the same rows.

    Among equals the one offered first stays. The order of the offers depends only on sums over rows
    and on the numbers of candidates, so the order of the rows decides nothing.
    """

    def __init__(self, problem: Problem, top: int, budget: Budget) -> None:
        self.top = top
        self._problem = problem
        self._budget = budget
        self._by_rows: dict[Hashable, Incumbent] = {}
        self._worst = Incumbent(problem.positive_total + problem.negative_total + 1, 0, None)
        """The one to beat, which beats nothing while there is room."""
        self._keep(Incumbent(problem.negative_total, 0, ()))
        self._keep(Incumbent(problem.positive_total, 0, None))
        self._trim()

    def ranking(self) -> list[Incumbent]:
        return sorted(self._by_rows.values(), key=_merit)[: self.top]

    @property
    def least_cost(self) -> int:
        return min(incumbent.cost for incumbent in self._by_rows.values())

    def ceiling(self, size: Any) -> Any:
        """The most that a conjunction of some size may cost to get in. It also takes an array."""
        return self._worst.cost - (size >= self._worst.size)

    def admits(self, cost: Any, size: Any) -> Any:
        return cost <= self.ceiling(size)

    def offer(self, cost: int, conjunction: Conjunction) -> None:
        self._keep(Incumbent(cost, self._problem.size_of(conjunction), conjunction))
        self._trim()

    def offer_each(self, costs: Weights, sizes: Rows, spell: Callable[[int], Conjunction]) -> None:
        """Offer many, of which few get in. `spell(i)` is the conjunction with `costs[i]`.

        `sizes` may be too low. The best are spelt first, until the rest can no longer get in.
        """
        hopeful = self.admits(costs, sizes).nonzero()[0]
        if not len(hopeful):
            return
        for at in hopeful[np.lexsort((sizes[hopeful], costs[hopeful]))].tolist():
            cost = int(costs[at])
            if not self.admits(cost, int(sizes[at])):
                break
            conjunction = spell(at)
            self._keep(Incumbent(cost, self._problem.size_of(conjunction), conjunction))
            if len(self._by_rows) >= self.top + self.top // 8:
                self._trim()
            self._budget.spend(self._steps(conjunction))
        self._trim()

    def _keep(self, offered: Incumbent) -> None:
        """One assignment, so that Ctrl-C leaves the incumbents whole."""
        key = self._rows(offered.conjunction)
        if _merit(offered) < _merit(self._by_rows.get(key, self._worst)):
            self._by_rows[key] = offered

    def _trim(self) -> None:
        if len(self._by_rows) >= self.top:
            best = sorted(self._by_rows.items(), key=lambda item: _merit(item[1]))[: self.top]
            self._by_rows, self._worst = dict(best), best[-1][1]

    def _rows(self, conjunction: Conjunction | None) -> Hashable:
        if self.top == 1 or conjunction is None:
            return None
        covered = self._problem.covered(conjunction)
        return np.packbits(covered).tobytes() if covered.any() else None

    def _steps(self, conjunction: Conjunction) -> int:
        if self.top == 1:
            return _OFFER_STEPS
        words = len(self._problem.weights) // 2
        return _OFFER_STEPS + len(conjunction) * (_CONDITION_STEPS + words // WORDS_PER_STEP)


def _merit(incumbent: Incumbent) -> tuple[int, int]:
    return incumbent.cost, incumbent.size
