"""Good incumbents, quickly: greedy growth as in FOIL, then hill climbing.

The better the incumbents, the more a proof can discard unseen. Where it does not finish, they are
the answer. Each step scores all listed candidates at once, from a histogram of the rows.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from versionspace.budgets import WORDS_PER_STEP, Budget
from versionspace.columns import Flags, Rows
from versionspace.learners.noise.solver.incumbents import Incumbents
from versionspace.learners.noise.solver.problem import (
    Conjunction,
    Problem,
    Weights,
    totals,
    without,
)

_RESTARTS = 12
_TALLY_STEPS = 20
_CANDIDATE_WORDS = 12
"""To score one candidate takes about as long as this many words."""


class LocalSearch:
    def __init__(self, problem: Problem, incumbents: Incumbents, budget: Budget) -> None:
        self._problem, self._listed = problem, problem.listed
        self._incumbents, self._budget = incumbents, budget
        magnitudes = np.abs(problem.weights)
        self._magnitudes = None if (magnitudes == 1).all() else magnitudes
        self._never = problem.positive_total + problem.negative_total + 1
        """The cost given to a candidate that may not be added."""
        self._visited: set[Conjunction] = set()
        self._everything = np.arange(len(problem.weights))
        self.alone = self._tally(self._everything)
        """The positive weight, then the negative, that each listed candidate covers."""

    def grow(self, conjunction: Conjunction = ()) -> Conjunction:
        """Add the most informative candidate while that may help; return the best on the way."""
        problem, rows = self._problem, self._rows(conjunction)
        best = self._cost(rows), conjunction
        while len(self._listed):
            kept, wrong = tally = self._tally(rows) if conjunction else self.alone
            admitted = self._listed.admitted(conjunction)
            best = min(best, self._best_extension(conjunction, rows, kept - wrong, admitted))
            gains = self._gains(rows, tally, admitted & (kept > problem.positive_total - best[0]))
            chosen = int(gains.argmax())
            if gains[chosen] <= 0 or not wrong[chosen]:
                break
            if problem.is_set_member[chosen]:
                is_alike = self._listed.attribute == self._listed.attribute[chosen]
                members = np.flatnonzero(is_alike & (gains > 0)).tolist()
                conjunction = problem.conjunction((*conjunction, *members))
                rows = self._rows(conjunction)
            else:
                conjunction = problem.conjunction((*conjunction, chosen))
                rows = rows[self._listed.covers(chosen, rows)]
        return best[1]

    def climb(self, conjunction: Conjunction) -> Iterator[None]:
        """Drop, replace or add one condition for as long as that pays. It pauses after each try."""
        cost = self._cost(self._rows(conjunction))
        while len(self._listed) and conjunction not in self._visited:
            self._visited.add(conjunction)
            for condition in (*self._problem.conditions(conjunction), ()):
                rest = without(conjunction, condition)
                rows = self._rows(rest)
                net = self._sums(rows, None, 1, self._problem.weights[rows])[0]
                replaced = self._best_extension(rest, rows, net, self._listed.admitted(rest))
                if (dropped := self._cost(rows)) <= min(cost, replaced[0]):
                    cost, conjunction = dropped, rest
                    self._incumbents.offer(cost, conjunction)
                elif replaced[0] < cost:
                    cost, conjunction = replaced
                yield

    def restarts(self) -> Iterator[None]:
        """Grow and climb again, from the most informative candidate of several attributes."""
        gains = self._gains(self._everything, self.alone, self._listed.admitted(()))
        order = np.flatnonzero(gains > 0)
        order = order[np.argsort(-gains[order], kind="stable")]
        _, firsts = np.unique(self._listed.attribute[order], return_index=True)
        for candidate in order[np.sort(firsts)[:_RESTARTS]].tolist():
            grown = self.grow((candidate,))
            yield
            yield from self.climb(grown)

    def _best_extension(
        self, conjunction: Conjunction, rows: Rows, net: Weights, admitted: Flags
    ) -> tuple[int, Conjunction]:
        """Offers the ways to add one condition, and returns the best with its cost.

        `net` is the weight of `rows` that each candidate covers.
        """
        problem, incumbents = self._problem, self._incumbents
        costs = np.where(admitted, problem.positive_total - net, self._never)
        best = int(costs.argmin())
        found = [(int(costs[best]), self._extended(conjunction, best))]
        for members in problem.sets:
            found += self._best_set(conjunction, rows, members, costs[members])
        for cost, extended in found:
            incumbents.offer(cost, extended)
        if incumbents.top > 1:
            # Any number of candidates may leave the same rows, so only so many are tried.
            some = _least(costs, 2 * incumbents.top)
            sizes = np.full(len(some), problem.size_of(conjunction))
            incumbents.offer_each(
                costs[some], sizes, lambda at: self._extended(conjunction, some[at])
            )
        return min(found, key=lambda item: item[0])

    def _best_set(
        self, conjunction: Conjunction, rows: Rows, members: slice, costs: Weights
    ) -> list[tuple[int, Conjunction]]:
        """Values are left out independently, so leave out each whose rows weigh against it."""
        bins, _ = self._problem.bins(self._problem.attribute[members.start])
        known = self._cost(rows[bins[rows] > 0])
        (helpful,) = np.nonzero(costs < known)
        if len(helpful) < 2:
            return []
        cost = known - int((known - costs[helpful]).sum())
        return [(cost, self._extended(conjunction, *(helpful + members.start).tolist()))]

    def _gains(self, rows: Rows, tally: Weights, is_eligible: Flags) -> NDArray[np.float64]:
        """FOIL's information gain of each eligible candidate that excludes a negative, else 0."""
        positive, negative = totals(self._problem.weights[rows])
        eligible = (is_eligible & (tally[1] < negative) & (tally[0] > 0)).nonzero()[0]
        kept, wrong = tally.take(eligible, axis=1)
        gains = np.zeros(len(is_eligible))
        before = max(positive, 1) / max(positive + negative, 1)
        gains[eligible] = kept * np.log(kept / (kept + wrong) / before)
        return gains

    def _extended(self, conjunction: Conjunction, *candidates: int) -> Conjunction:
        return self._problem.conjunction((*conjunction, *map(int, candidates)))

    def _rows(self, conjunction: Conjunction) -> Rows:
        if not conjunction:
            return self._everything
        self._budget.spend(len(conjunction) * (4 + len(self._everything) // (4 * WORDS_PER_STEP)))
        return self._problem.covered(conjunction).nonzero()[0]

    def _cost(self, rows: Rows) -> int:
        return self._problem.positive_total - int(self._problem.weights[rows].sum())

    def _tally(self, rows: Rows) -> Weights:
        magnitudes = None if self._magnitudes is None else self._magnitudes[rows]
        return self._sums(rows, self._problem.weights[rows] < 0, 2, magnitudes)

    def _sums(
        self, rows: Rows, classes: Flags | None, count: int, weights: Weights | None
    ) -> Weights:
        listed = self._listed
        work = 2 * len(rows) * len(listed.layouts) + count * _CANDIDATE_WORDS * len(listed)
        self._budget.spend(_TALLY_STEPS + work // WORDS_PER_STEP)
        return listed.sums(rows, classes, count, weights)


def _least(costs: Weights, count: int) -> Rows:
    """The places of the least costs. Among equals, the first."""
    if len(costs) <= count:
        return np.arange(len(costs))
    last = np.partition(costs, count)[count]
    return np.concatenate([np.flatnonzero(costs < last), np.flatnonzero(costs == last)])[:count]
