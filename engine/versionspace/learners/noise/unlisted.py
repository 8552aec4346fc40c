"""The constraints of unlisted attributes that could be part of a best hypothesis."""

import heapq
import itertools

import numpy as np

from versionspace.learners.meter import Meter
from versionspace.learners.noise.leaders import Leaders
from versionspace.learners.noise.problem import Problem
from versionspace.learners.search import Refinement, refinements
from versionspace.logic import Condition
from versionspace.logic.forms import form_conditions
from versionspace.tables.columns import Rows
from versionspace.terms import ANY

_CALL_STEPS = 100
_QUESTION_STEPS = 2
_PROOFS_A_STEP = 2

# Where one call might take much of the budget, a sample of the values suggests the refinements.
_SHARE = 10
_SAMPLE = 12


class Descent:
    """Refines the most promising constraint first, until each has lost too much positive weight.

    It adds to the problem the simplest constraint for each set of rows.
    """

    def __init__(self, problem: Problem, leaders: Leaders, meter: Meter) -> None:
        self._problem = problem
        self._leaders = leaders
        self._meter = meter
        self._ticket = itertools.count()
        self._seen: set[Condition] = set()
        self._sizes: dict[tuple[int, bytes], int] = {}
        self._skimmed: list[int] = []
        everything = np.arange(len(problem.weights))
        admitted = problem.candidates.admitted_attributes(())
        self._open: list[tuple[int, int, int, int, Condition, Rows]] = [
            (0, 0, next(self._ticket), 0, (attribute, ANY), everything)
            for attribute in problem.candidates.unlisted
            if admitted[attribute]
        ]

    def run(self, reserve: int) -> None:
        """Go on until nothing is open, or only `reserve` steps are left."""
        while self._open and self._meter.left > reserve:
            _, size, _, lost, condition, rows = self._open[0]
            found = self._refined(condition, rows) if self._leaders.admits(lost, size) else []
            heapq.heappop(self._open)
            self._take(condition[0], found)

    def bounds(self) -> list[int]:
        """For each constraint not refined in full, the least that its refinements could cost."""
        unseen = [(lost, size) for _, size, _, lost, _, _ in self._open]
        unseen += [(lost, 1) for lost in self._skimmed]
        return [lost for lost, size in unseen if self._leaders.admits(lost, size)]

    def _refined(self, condition: Condition, rows: Rows) -> list[Refinement]:
        problem, (attribute, general) = self._problem, condition
        weights = problem.weights[rows]
        is_best_only = self._leaders.top == 1
        keep, drop = (rows[weights > 0], rows[weights < 0]) if is_best_only else (rows, rows)
        if not len(keep) or not len(drop):
            return []
        logic, codes = problem.candidates.logic, problem.codes(attribute)[0]
        kept, dropped, values = (len(np.unique(codes[some])) for some in (keep, drop, rows))
        most = None
        is_pairwise = attribute not in logic.having("searched")
        if is_pairwise and max(kept, dropped) * values * _SHARE > self._meter.budget:
            most, kept, dropped = _SAMPLE, _SAMPLE, _SAMPLE
            self._skimmed.append(problem.positive_total - problem.totals(rows)[0])
        column = problem.examples.columns[attribute]
        proofs: list[int] = []
        found = refinements(logic, attribute, column, general, keep, drop, most, proofs.append)
        questions = len(found) * (values + 10) + is_pairwise * kept * dropped
        steps = max(_QUESTION_STEPS * questions, sum(proofs) // _PROOFS_A_STEP)
        self._meter.spend(_CALL_STEPS + steps)
        return [item for item in found if (attribute, item.constraint) not in self._seen]

    def _take(self, attribute: int, found: list[Refinement]) -> None:
        problem, leaders = self._problem, self._leaders
        conditions = [(attribute, constraint) for constraint, _ in found]
        self._seen.update(conditions)
        forms = problem.candidates.logic.forms(conditions)
        new, costs = [], []
        for condition, (_, rows), form in zip(conditions, found, forms, strict=True):
            (positive, negative), size = problem.totals(rows), form_conditions(form)
            lost = problem.positive_total - positive
            if not leaders.admits(lost, size):
                continue
            promise = 2 * lost + negative
            heapq.heappush(self._open, (promise, size, next(self._ticket), lost, condition, rows))
            if size < self._sizes.get(key := (attribute, rows.tobytes()), size + 1):
                self._sizes[key] = size
                new.append((condition, rows, size))
                costs.append(lost + negative)
        for piece, cost in zip(problem.add(new), costs, strict=True):
            leaders.offer(cost, (piece,))
