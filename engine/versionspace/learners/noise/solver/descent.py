"""Candidates for the attributes whose constraints are too many to list, such as clauses.

They are found by best-first search from `?` downwards, through the kind's refinement operator. A
constraint that loses too much to beat the incumbents is not refined, since all below it lose more.
The problem gains the simplest constraint for each set of rows.
"""

import heapq
import itertools
from typing import NamedTuple

import numpy as np

from versionspace.budgets import Budget
from versionspace.columns import Rows
from versionspace.learners.noise.solver.incumbents import Incumbents
from versionspace.learners.noise.solver.problem import Discovered, Problem, totals
from versionspace.learners.search import Refinement, refinements
from versionspace.logic import Condition
from versionspace.terms import ANY

_CALL_STEPS = 100
_QUESTION_STEPS = 2
_PROOFS_A_STEP = 2

# Where one call might take a tenth of the budget, a sample of the values suggests the refinements.
_SHARE = 10
_SAMPLE = 12


class _Open(NamedTuple):
    """A constraint still to be refined. The least comes first."""

    promise: int
    size: int
    ticket: int
    lost: int
    condition: Condition
    rows: Rows


class Descent:
    def __init__(self, problem: Problem, incumbents: Incumbents, budget: Budget) -> None:
        self._problem, self._incumbents, self._budget = problem, incumbents, budget
        self._ticket = itertools.count()
        self._seen: set[Condition] = set()
        self._sizes: dict[tuple[int, bytes], int] = {}
        """By attribute and bins covered, the size of the simplest constraint so far."""
        self._sampled: list[int] = []
        """What each constraint has lost whose refinements were suggested by a sample."""
        self._open = [
            _Open(0, 0, next(self._ticket), 0, (attribute, ANY), np.arange(len(problem.weights)))
            for attribute in problem.listed.unlisted
            if problem.listed.admitted_attributes(())[attribute]
        ]

    def run(self, reserve: int) -> None:
        """Go on until nothing is open, or only `reserve` steps are left."""
        while self._open and self._budget.left > reserve:
            first = self._open[0]
            if self._incumbents.admits(first.lost, first.size):
                found = self._add(first.condition[0], self._refined(first.condition, first.rows))
            else:
                found = []
            # It stays open until now, so that `bound` holds wherever the budget ends.
            heapq.heappop(self._open)
            for item in found:
                heapq.heappush(self._open, item)

    def bound(self) -> int | None:
        """The least that a constraint not yet found could cost; None if none could get in."""
        unseen = [(item.lost, item.size) for item in self._open]
        unseen += [(lost, 1) for lost in self._sampled]
        admits = self._incumbents.admits
        return min((lost for lost, size in unseen if admits(lost, size)), default=None)

    def _refined(self, condition: Condition, rows: Rows) -> list[Refinement]:
        """The refinements not seen before.

        The single best hypothesis needs only those that keep a positive and drop a negative.
        """
        problem, (attribute, general) = self._problem, condition
        weights = problem.weights[rows]
        keep = drop = rows
        if self._incumbents.top == 1:
            if not (weights > 0).any() or not (weights < 0).any():
                return []
            keep, drop = rows[weights > 0], rows[weights <= 0]
        logic, bins = problem.listed.logic, problem.bins(attribute)[0]
        kept, dropped, values = (len(np.unique(bins[some])) for some in (keep, drop, rows))
        is_pairwise, most = attribute not in logic.having("clause"), None
        if is_pairwise and max(kept, dropped) * values * _SHARE > self._budget.steps:
            most = kept = dropped = _SAMPLE
            self._sampled.append(problem.positive_total - totals(weights)[0])
        column = problem.examples.columns[attribute]
        proofs: list[int] = []
        found = refinements(logic, attribute, column, general, keep, drop, most, proofs.append)
        questions = len(found) * (values + 10) + is_pairwise * kept * dropped
        steps = max(_QUESTION_STEPS * questions, sum(proofs) // _PROOFS_A_STEP)
        self._budget.spend(_CALL_STEPS + steps)
        return [item for item in found if (attribute, item.constraint) not in self._seen]

    def _add(self, attribute: int, found: list[Refinement]) -> list[_Open]:
        """Makes candidates of the refinements that keep enough, and returns those to refine."""
        problem, incumbents = self._problem, self._incumbents
        conditions = [(attribute, constraint) for constraint, _ in found]
        self._seen.update(conditions)
        sizes = problem.listed.logic.sizes(conditions)
        bins, count = problem.bins(attribute)
        opened, discovered, costs = [], [], []
        for condition, (_, rows), size in zip(conditions, found, sizes, strict=True):
            kept, wrong = totals(problem.weights[rows])
            lost = problem.positive_total - kept
            if not incumbents.admits(lost, size):
                continue
            opened.append(_Open(2 * lost + wrong, size, next(self._ticket), lost, condition, rows))
            covered = np.bincount(bins[rows], minlength=count) > 0
            key = attribute, np.packbits(covered).tobytes()
            if size < self._sizes.get(key, size + 1):
                self._sizes[key] = size
                discovered.append(Discovered(condition, size, covered))
                costs.append(lost + wrong)
        for candidate, cost in zip(problem.add(discovered), costs, strict=True):
            incumbents.offer(cost, (candidate,))
        return opened
