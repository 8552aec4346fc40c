"""Good incumbents, quickly: greedy growth as in FOIL, then hill climbing.

The better the incumbents, the more a proof can discard unseen. Where it does not finish, they are
the answer. Each step scores all listed candidates at once, from a histogram of the rows.
"""

import numpy as np

from versionspace.budgets import WORDS_PER_STEP
from versionspace.columns import Flags, Rows
from versionspace.learners.description import Reals
from versionspace.learners.noise.solver.incumbents import Incumbents, WholeWeights, totals
from versionspace.learners.search import Body
from versionspace.row_sets import rows_of

_TALLY_STEPS = 25
_CANDIDATE_WORDS = 24
"""To score one candidate takes about as long as this many words."""


class LocalSearch:
    """Offers what it finds to the incumbents."""

    def __init__(self, incumbents: Incumbents) -> None:
        self._incumbents, self._weights = incumbents, incumbents.weights
        self._bodies, self._listed = incumbents.bodies, incumbents.bodies.listed
        magnitudes = np.abs(self._weights)
        self._magnitudes = None if (magnitudes == 1).all() else magnitudes
        self.alone = self._tally(rows_of(self._bodies.covered(())))
        """The positive weight, then the negative, that each listed candidate covers."""

    def grow(self) -> Body:
        """Add the most informative candidate while that may help; return the best on the way."""
        body: Body = ()
        best = self._cost(rows := self._rows(body)), body
        while len(self._listed):
            kept, wrong = tally = self._tally(rows) if body else self.alone
            admitted = self._admitted(body)
            best = min(best, self._best_extension(body, rows, tally, admitted))
            could_win = self._incumbents.positive_total - kept < best[0]
            gains = self._gains(rows, tally, admitted & could_win)
            if gains[chosen := int(gains.argmax())] <= 0 or not wrong[chosen]:
                break
            members = self._bodies.sets.get(self._bodies.attribute[chosen], [chosen])
            body = self._bodies.tightest([*body, *(one for one in members if gains[one] > 0)])
            rows = self._rows(body)
        return best[1]

    def climb(self, body: Body) -> None:
        """Drop, replace or add one condition for as long as that pays."""
        cost, visited = self._cost(self._rows(body)), set()
        while len(self._listed) and body not in visited:
            visited.add(body)
            for condition in (*self._bodies.conditions(body), ()):
                rows = self._rows(rest := tuple(sorted({*body} - {*condition})))
                replaced = self._best_extension(rest, rows, self._tally(rows), self._admitted(rest))
                if (dropped := self._cost(rows)) <= min(cost, replaced[0]):
                    cost, body = dropped, rest
                    self._incumbents.offer(cost, body)
                elif replaced[0] < cost:
                    cost, body = replaced

    def _best_extension(
        self, body: Body, rows: Rows, tally: WholeWeights, admitted: Flags
    ) -> tuple[int, Body]:
        """Offers the ways to add one condition, and returns the best with its cost."""
        incumbents, tightest = self._incumbents, self._bodies.tightest
        too_dear = incumbents.positive_total + incumbents.negative_total + 1
        costs = np.where(admitted, incumbents.positive_total - tally[0] + tally[1], too_dear)
        found = [(int(costs.min()), tightest([*body, int(costs.argmin())]))]
        for attribute, members in self._bodies.sets.items():
            # Values are left out independently, so leave out each whose rows weigh against it.
            known = self._cost(rows[self._bodies.candidates.layouts[attribute].codes[rows] > 0])
            helpful = members.start + np.flatnonzero(costs[members.start : members.stop] < known)
            if len(helpful) > 1:
                cost = known - int((known - costs[helpful]).sum())
                found.append((cost, tightest([*body, *helpful.tolist()])))
        for cost, longer in found:
            incumbents.offer(cost, longer)
        if incumbents.top > 1:
            # Any number of candidates may leave the same rows, so only so many are tried.
            some = costs.argsort(kind="stable")[: 2 * incumbents.top]
            sizes = np.full(len(some), self._bodies.size(body))
            incumbents.offer_each(costs[some], sizes, lambda at: tightest([*body, int(some[at])]))
        return min(found, key=lambda item: item[0])

    def _gains(self, rows: Rows, tally: WholeWeights, is_eligible: Flags) -> Reals:
        """FOIL's information gain of each eligible candidate that excludes a negative, else 0."""
        positive, negative = totals(self._weights[rows])
        eligible = (is_eligible & (tally[1] < negative) & (tally[0] > 0)).nonzero()[0]
        kept, wrong = tally.take(eligible, axis=1)
        gains = np.zeros(len(is_eligible))
        gains[eligible] = kept * np.log(kept / (kept + wrong) * (1 + negative / max(positive, 1)))
        return gains

    def _admitted(self, body: Body) -> Flags:
        """For each candidate, whether it may join a body, or tighten a member along its chain."""
        listed = self._listed
        admitted = self._bodies.candidates.admitted(self._bodies.attribute[one] for one in body)
        is_free = (
            np.bincount(listed.axis[list(body)], minlength=listed.axis.max(initial=0) + 1) == 0
        )
        flags: Flags = admitted[listed.attribute] & is_free[listed.axis]
        for one in body:
            flags[one + 1 : listed.chain.searchsorted(listed.chain[one], "right")] = True
        return flags

    def _rows(self, body: Body) -> Rows:
        steps = len(body) * 4 + len(self._weights) // (4 * WORDS_PER_STEP)
        self._incumbents.budget.spend(steps)
        return rows_of(self._bodies.covered(body))

    def _cost(self, rows: Rows) -> int:
        return self._incumbents.positive_total - int(self._weights[rows].sum())

    def _tally(self, rows: Rows) -> WholeWeights:
        words = 2 * len(rows) * len(self._listed.layouts) + _CANDIDATE_WORDS * len(self._listed)
        self._incumbents.budget.spend(_TALLY_STEPS + words // WORDS_PER_STEP)
        magnitudes = None if self._magnitudes is None else self._magnitudes[rows]
        return self._listed.sums(rows, magnitudes, self._weights[rows] < 0, 2).astype(np.int64)
