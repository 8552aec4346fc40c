"""Quick ways to a good hypothesis, which lets the exact search discard most others unseen."""

import numpy as np

from versionspace.learners.noise.leaders import Leaders
from versionspace.learners.noise.meter import WORDS_PER_STEP, Meter
from versionspace.learners.noise.problem import Choice, Problem, Weights
from versionspace.tables.columns import Rows

_RESTARTS = 12
_CALL_STEPS = 20


class Climber:
    def __init__(self, problem: Problem, leaders: Leaders, meter: Meter) -> None:
        self._problem = problem
        self._candidates = problem.candidates
        self._leaders = leaders
        self._meter = meter
        self.whole = self._tally(np.arange(len(problem.weights)))
        """The tally of all rows."""

    def grow(self, choice: Choice = ()) -> Choice:
        """Add the most informative piece while that may help; return the best choice on the way."""
        problem, rows = self._problem, self._problem.rows(choice)
        best = self._cost(rows), choice
        while len(self._candidates):
            tally = self._tally(rows) if choice else self.whole
            best = min(best, self._best_extension(choice, tally))
            gains = self._gains(choice, rows, tally, best[0])
            piece = int(gains.argmax())
            if gains[piece] <= 0 or not tally[1, piece]:
                break
            choice = self._with(choice, piece)
            rows = rows[problem.candidates.covers(piece, rows)]
        return best[1]

    def polish(self) -> None:
        """Grow again from the best piece of several axes, and improve each result locally."""
        gains = self._gains((), np.arange(len(self._problem.weights)), self.whole, np.inf)
        order = np.argsort(-gains, kind="stable")
        _, firsts = np.unique(self._candidates.axis[order], return_index=True)
        visited: set[Choice] = set()
        for piece in order[np.sort(firsts)[:_RESTARTS]].tolist():
            choice = self.grow((piece,))
            while choice not in visited:
                visited.add(choice)
                choice = self._improved(choice)

    def _improved(self, choice: Choice) -> Choice:
        """The choice after each piece in turn was dropped or replaced, and one added, for gain."""
        cost = self._cost(self._problem.rows(choice))
        for piece in (*choice, None):
            rest = tuple(other for other in choice if other != piece)
            rows = self._problem.rows(rest)
            replaced = self._best_extension(rest, self._tally(rows))
            without = self._cost(rows)
            if without <= min(cost, replaced[0]):
                cost, choice = without, rest
            elif replaced[0] < cost:
                cost, choice = replaced
        self._leaders.offer(cost, choice)
        return choice

    def _best_extension(self, choice: Choice, tally: Weights) -> tuple[int, Choice]:
        """Offers the cheapest ways to add one piece, and returns the first."""
        total = self._problem.positive_total
        never = total + self._problem.negative_total + 1
        costs = np.where(self._candidates.admitted(choice), total - tally[0] + tally[1], never)
        top = self._leaders.top
        pieces = costs.argsort(kind="stable")[:top] if top > 1 else costs.argmin(keepdims=True)
        found = [(int(costs[piece]), self._with(choice, piece)) for piece in pieces.tolist()]
        for cost, extended in found:
            if cost < never:
                self._leaders.offer(cost, extended)
        return found[0]

    def _gains(self, choice: Choice, rows: Rows, tally: Weights, cost: float) -> Weights:
        """FOIL's information gain, for the pieces that lose less than `cost`."""
        positive, negative = self._problem.totals(rows)
        kept = np.maximum(tally[0], 1)
        before = np.log(max(positive, 1) / max(positive + negative, 1))
        gains = tally[0] * (np.log(kept / (kept + tally[1])) - before)
        is_useful = (tally[1] < negative) & (self._problem.positive_total - tally[0] < cost)
        return np.where(is_useful & self._candidates.admitted(choice), gains, 0)

    def _with(self, choice: Choice, piece: int) -> Choice:
        return tuple(self._candidates.tightest((*choice, piece)))

    def _cost(self, rows: Rows) -> int:
        return self._problem.positive_total - int(self._problem.weights[rows].sum())

    def _tally(self, rows: Rows) -> Weights:
        work = len(rows) * len(self._candidates.menus) + 8 * len(self._candidates)
        self._meter.spend(_CALL_STEPS + work // WORDS_PER_STEP)
        return self._problem.tally(rows)
