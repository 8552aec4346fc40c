"""The steps of the search, and how they share one budget.

1. A greedy search finds incumbents, and a descent the candidates of unlisted attributes.
2. The candidates that alone lose more than the incumbents cost are dropped.
3. Branch and bound sees all the bodies of the others that could beat the incumbents.
4. A branch and bound that is not over soon may never be. It then leaves some steps to what
   improves an unproved answer: hill climbing, and proofs of ever higher lower bounds.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from versionspace import interrupts
from versionspace.accelerators import portion
from versionspace.budgets import Budget, BudgetSpent
from versionspace.columns import Flags, Rows
from versionspace.learners.noise.solver.bitsets import Bitsets, TooLarge
from versionspace.learners.noise.solver.branching import Branching
from versionspace.learners.noise.solver.descent import Descent
from versionspace.learners.noise.solver.incumbents import Incumbents, WholeWeights, totals
from versionspace.learners.noise.solver.intervals import Intervals
from versionspace.learners.noise.solver.local_search import LocalSearch
from versionspace.learners.search import Bodies, Body, Candidates
from versionspace.logic import Hypothesis
from versionspace.reading import Examples
from versionspace.row_sets import flags_of, rows_of

_HEAD_START = 5000
"""The steps that a branch and bound has to itself, beyond thrice those spent before it."""
_SHARE = 16
"""After that, lower bounds get one step in so many."""
_BOUND_STAGES = 8
"""Each lower bound is to close one part in so many of the gap to the best cost."""


class Found(NamedTuple):
    """A hypothesis, the weight that it gets wrong, and for each row whether it covers it."""

    hypothesis: Hypothesis
    cost: int
    covered: Flags


class FitSearch:
    """A search for the `top` hypotheses of least cost, then size, that cover different rows."""

    def __init__(self, examples: Examples, weights: WholeWeights, top: int, budget: Budget) -> None:
        # No single best hypothesis cuts a number between two rows of one sign.
        candidates = Candidates(examples, runs=np.sign(weights) if top == 1 else None)
        self._bodies, self.budget = Bodies(candidates, presence=False), budget
        self._incumbents = Incumbents(self._bodies, weights, top, budget)
        self._descent = Descent(self._incumbents)
        self._proof: Branching | None = None
        self._is_exhausted = False
        """Whether all the bodies of the candidates have been seen, or ruled out."""
        self._bound = 0
        """No body of the candidates costs less, unless it is an incumbent."""
        self.interrupted = self.too_large = False

    def run(self) -> None:
        """Search until the incumbents are proved best, the budget ends, or Ctrl-C is pressed."""
        try:
            with interrupts.catching(), suppress(BudgetSpent):
                self._run()
        except KeyboardInterrupt:
            self.interrupted = True

    def proved(self) -> tuple[int, bool]:
        """The least that any hypothesis could cost, and whether the incumbents are the best."""
        bounds = [self._descent.bound()]
        if not self._is_exhausted:
            bounds.append(max(self._bound, self._proof.bound() if self._proof else 0))
        unseen = [bound for bound in bounds if bound is not None]
        least = self._incumbents.ranking[0].cost
        return min([least, *unseen]), not unseen or not self._incumbents.admits(0, 1)

    def found(self) -> list[Found]:
        bodies, ranking = self._bodies, self._incumbents.ranking
        hypotheses = bodies.hypotheses([self._widest(body or ()) for _, _, body in ranking])
        rows = [0 if body is None else bodies.covered(body) for _, _, body in ranking]
        nothing = Hypothesis(bodies.candidates.logic, None)
        return [
            Found(nothing if body is None else hypothesis, cost, covered)
            for (cost, _, body), hypothesis, covered in zip(
                ranking, hypotheses, flags_of(rows, bodies.count), strict=True
            )
        ]

    def _widest(self, body: Body) -> Body:
        """Leaving one more value out of a set costs nothing, so a search may do it for nothing."""
        bodies = self._bodies
        for members in (part for part in bodies.conditions(body) if len(part) > 1):
            rest = tuple(sorted({*body} - {*members}))
            rows, (layout, _) = rows_of(bodies.covered(rest)), bodies.listed.locate(members[0])
            counts, known = bodies.listed.sums(rows)[0], np.count_nonzero(layout.codes[rows])
            needed = tuple(member for member in members if counts[member] < known)
            body = tuple(sorted(rest + (needed or members[:1])))
        return body

    def _run(self) -> None:
        local = LocalSearch(self._incumbents)
        climb = cache(partial(local.climb, local.grow()))  # It runs once at most.
        if self._incumbents.top > 1:
            # The runners-up lie around the best, and without them no candidate could be dropped.
            climb()
        self._descent.run(reserve=self.budget.left // 8)
        candidates, start = self._worth_trying(local.alone)
        # With one attribute, which is unlisted, the descent has seen every body.
        is_seen = not self._bodies.listed and len(self._bodies.candidates.unlisted) < 2
        try:
            if len(candidates) and not is_seen:
                self._branch(Bitsets(self._incumbents, candidates), start, climb)
            self._is_exhausted = True
        except TooLarge:
            self.too_large = True
            climb()

    def _branch(self, sets: Bitsets, start: Intervals, climb: Callable[[], None]) -> None:
        budget, self._proof = self.budget, Branching(self._incumbents, sets, start)
        alone_until = portion(4 * budget.spent + _HEAD_START)
        bounds, spent_on_bounds = self._rising_bounds(sets, start), 0
        for _ in self._proof.batches():
            if budget.spent > alone_until:
                climb()
                before = budget.spent
                due = (before - alone_until) // _SHARE - spent_on_bounds
                while budget.spent - before < due and next(bounds, "over") is None:
                    pass
                spent_on_bounds += budget.spent - before

    def _rising_bounds(self, sets: Bitsets, start: Intervals) -> Iterator[None]:
        """Iterative deepening: the lower the costs to be ruled out, the sooner a search ends."""
        while (gap := self._incumbents.ranking[0].cost - self._bound) > 0:
            cap = self._bound + gap // _BOUND_STAGES
            yield from Branching(self._incumbents, sets, start, cap).batches()
            self._bound = cap + 1

    def _worth_trying(self, alone: WholeWeights) -> tuple[Rows, Intervals]:
        """The candidates that could be part of an incumbent, by what each covers alone."""
        bodies, incumbents = self._bodies, self._incumbents
        made = [totals(incumbents.weights[rows_of(bodies.covered((one,)))]) for one in bodies.made]
        kept, wrong = np.hstack([alone, np.array(made, np.int64).reshape(-1, 2).T])
        sizes, chains = bodies.sizes(), np.append(bodies.listed.chain, -1 - np.arange(len(made)))
        ends_chain = np.ones(len(sizes), np.bool_)
        ends_chain[:-1] = (chains[1:] != chains[:-1]) | (sizes[1:] != sizes[:-1])
        is_worth = incumbents.admits(incumbents.positive_total - kept, sizes)
        if incumbents.top == 1:
            is_worth &= wrong < incumbents.negative_total
            is_worth[:-1] &= ends_chain[:-1] | (kept[1:] != kept[:-1])
        chains = ends_chain.cumsum() - ends_chain
        return is_worth.nonzero()[0], Intervals.whole(chains[is_worth], sizes[is_worth])
