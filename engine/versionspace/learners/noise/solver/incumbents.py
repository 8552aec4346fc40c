"""The weighted rows that a body is to fit, and the best bodies found so far."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from versionspace.budgets import WORDS_PER_STEP, Budget
from versionspace.columns import Rows
from versionspace.learners.search import Bodies, Body
from versionspace.row_sets import Bits

WholeWeights: TypeAlias = NDArray[np.int64]

_OFFER_STEPS = 20


def totals(weights: WholeWeights) -> tuple[int, int]:
    """The positive and the negative weight among some."""
    positive = int(np.maximum(weights, 0).sum())
    return positive, positive - int(weights.sum())


class Incumbent(NamedTuple):
    """A body, or None for ∅."""

    cost: int
    size: int
    body: Body | None


class Incumbents:
    """The `top` bodies so far, for covering the rows of positive weight and excluding the others.

    They rank by cost and then size, and no two cover the same rows. Among equals the one offered
    first stays. The order of the offers depends only on sums over rows and on the numbers of
    candidates, so the order of the rows decides nothing.
    """

    def __init__(self, bodies: Bodies, weights: WholeWeights, top: int, budget: Budget) -> None:
        self.bodies, self.weights, self.top, self.budget = bodies, weights, top, budget
        self.positive_total, self.negative_total = totals(weights)
        self._by_rows: dict[Bits, Incumbent] = {}
        self._worst = Incumbent(self.positive_total + self.negative_total + 1, 0, None)
        """The incumbent to beat. Until there are `top` of them, any body beats it."""
        self.offer(self.negative_total, ())
        self.offer(self.positive_total, None)

    @property
    def ranking(self) -> list[Incumbent]:
        return sorted(self._by_rows.values(), key=lambda one: one[:2])[: self.top]

    def admits(self, cost: Any, size: Any) -> Any:
        """Whether a body of some cost and size would get in. It also takes arrays."""
        return cost <= self._worst.cost - (size >= self._worst.size)

    def offer(self, cost: int, body: Body | None) -> None:
        """Each change is one assignment, so that Ctrl-C leaves the incumbents whole."""
        offered = Incumbent(cost, self.bodies.size(body or ()), body)
        rows = 0 if self.top == 1 or body is None else self.bodies.covered(body)
        if offered[:2] < self._by_rows.get(rows, self._worst)[:2]:
            self._by_rows[rows] = offered
            if len(self._by_rows) >= self.top:
                best = sorted(self._by_rows.items(), key=lambda item: item[1][:2])[: self.top]
                self._by_rows, self._worst = dict(best), best[-1][1]

    def offer_each(self, costs: WholeWeights, sizes: Rows, body_at: Callable[[int], Body]) -> None:
        """Offer many bodies, of which few get in, the best first. `sizes` may be too low."""
        hopeful = self.admits(costs, sizes).nonzero()[0]
        steps = _OFFER_STEPS + (self.top - 1) // 4 + len(self.weights) // (8 * WORDS_PER_STEP)
        for at in hopeful[np.lexsort((sizes[hopeful], costs[hopeful]))].tolist():
            if not self.admits(cost := int(costs[at]), int(sizes[at])):
                break
            self.offer(cost, body_at(at))
            self.budget.spend(steps)
