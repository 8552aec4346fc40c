"""Candidates for the attributes whose constraints are too many to list, such as clauses.

They are found by best-first search from `?` downwards, through the kind's refinement operator. A
constraint that loses too much to beat the incumbents is not refined, since all below it lose more.
The simplest constraint for each set of rows becomes a candidate.
"""

import heapq
import itertools
from typing import NamedTuple

import numpy as np

from versionspace.columns import Rows
from versionspace.learners.noise.solver.incumbents import Incumbents, totals
from versionspace.learners.search import Refinement, refinements
from versionspace.learners.search.bodies import Made
from versionspace.logic import Condition
from versionspace.row_sets import Bits, mask_of_rows
from versionspace.terms import ANY

_CALL_STEPS = 100
_QUESTION_STEPS = 2
_PROOFS_A_STEP = 2

# Where one call might take a tenth of the budget, a sample of the values suggests the refinements.
_SHARE = 10
_SAMPLE = 12


class _Open(NamedTuple):
    """A constraint still to be refined. The most promising is the least."""

    promise: int
    size: int
    arrival: int
    lost: int
    condition: Condition
    rows: Rows


class Descent:
    """Adds what it finds to the incumbents' bodies, and offers each as a body of its own."""

    def __init__(self, incumbents: Incumbents) -> None:
        self._incumbents, self._candidates = incumbents, incumbents.bodies.candidates
        self._arrival, self._seen = itertools.count(), set[Condition]()
        self._sizes: dict[tuple[int, Bits], int] = {}
        """By attribute and rows covered, the size of the simplest constraint so far."""
        self._sampled: list[int] = []
        """What each constraint has lost whose refinements were suggested by a sample."""
        self._open = [
            _Open(0, 0, next(self._arrival), 0, (index, ANY), np.arange(len(incumbents.weights)))
            for index in self._candidates.unlisted
            if self._candidates.admitted(())[index]
        ]

    def run(self, reserve: int) -> None:
        """Go on until nothing is open, or only `reserve` steps are left."""
        while self._open and self._incumbents.budget.left > reserve:
            first, found = self._open[0], []
            if self._incumbents.admits(first.lost, first.size):
                found = self._add(first.condition[0], self._refined(first))
            # The constraint stays open until now, so that `bound` holds wherever the budget ends.
            heapq.heappop(self._open)
            for item in found:
                heapq.heappush(self._open, item)

    def bound(self) -> int | None:
        """The least that a constraint not yet found could cost; None if none could get in."""
        unseen = [(item.lost, item.size) for item in self._open]
        unseen += [(lost, 1) for lost in self._sampled]
        admits = self._incumbents.admits
        return min((lost for lost, size in unseen if admits(lost, size)), default=None)

    def _refined(self, general: _Open) -> list[Refinement]:
        """The refinements not seen before.

        The single best hypothesis needs only those that keep a positive and drop a negative.
        """
        attribute, budget = general.condition[0], self._incumbents.budget
        keep = drop = rows = general.rows
        if self._incumbents.top == 1:
            weights = self._incumbents.weights[rows]
            if not all(totals(weights)):
                return []
            keep, drop = rows[weights > 0], rows[weights <= 0]
        keys = self._candidates.examples.columns[attribute].keys
        kept, dropped, values = (len(np.unique(keys[some])) for some in (keep, drop, rows))
        is_pairwise, most = attribute not in self._candidates.logic.having("clause"), None
        if is_pairwise and max(kept, dropped) * values * _SHARE > budget.steps:
            most = kept = dropped = _SAMPLE
            self._sampled.append(general.lost)
        found, proofs = refinements(self._candidates, general.condition, keep, drop, most)
        questions = len(found) * (values + 10) + is_pairwise * kept * dropped
        budget.spend(_CALL_STEPS + max(_QUESTION_STEPS * questions, proofs // _PROOFS_A_STEP))
        return [item for item in found if (attribute, item.constraint) not in self._seen]

    def _add(self, attribute: int, found: list[Refinement]) -> list[_Open]:
        """Makes candidates of the refinements that keep enough, and returns those to refine."""
        incumbents, opened = self._incumbents, []
        conditions = [(attribute, constraint) for constraint, _ in found]
        self._seen.update(conditions)
        sizes = self._candidates.logic.sizes(conditions)
        for condition, (constraint, rows), size in zip(conditions, found, sizes, strict=True):
            kept, wrong = totals(incumbents.weights[rows])
            if not incumbents.admits(lost := incumbents.positive_total - kept, size):
                continue
            opened.append(_Open(2 * lost + wrong, size, next(self._arrival), lost, condition, rows))
            bits = mask_of_rows(rows)
            if size < self._sizes.get((attribute, bits), size + 1):
                self._sizes[attribute, bits] = size
                candidate = incumbents.bodies.add(attribute, Made(constraint, rows=bits))
                incumbents.offer(lost + wrong, (candidate,))
        return opened
