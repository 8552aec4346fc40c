"""Quick ways to a good hypothesis, which lets the exact search discard most others unseen."""

import numpy as np

from versionspace.learners.meter import WORDS_PER_STEP, Meter
from versionspace.learners.noise.leaders import Leaders
from versionspace.learners.noise.problem import Choice, Problem, Weights, without
from versionspace.tables.columns import Rows

_RESTARTS = 12
_CALL_STEPS = 20
_PIECE_STEPS = 4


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
            best = min(best, self._best_extension(choice, rows, tally))
            gains = self._gains(choice, rows, tally, best[0])
            piece = int(gains.argmax())
            if gains[piece] <= 0 or not tally[1, piece]:
                break
            if problem.is_shared[piece]:
                is_alike = self._candidates.attribute == self._candidates.attribute[piece]
                choice = self._with(choice, *np.flatnonzero(is_alike & (gains > 0)).tolist())
                rows = problem.rows(choice)
            else:
                choice = self._with(choice, piece)
                rows = rows[self._candidates.covers(piece, rows)]
        return best[1]

    def polish(self) -> None:
        """Grow again from the best piece of several attributes, and improve each result locally.

        It starts no more once it has had a third of the steps that were left.
        """
        reserve = self._meter.left * 2 // 3
        gains = self._gains((), np.arange(len(self._problem.weights)), self.whole, np.inf)
        order = np.argsort(-gains, kind="stable")
        _, firsts = np.unique(self._candidates.attribute[order], return_index=True)
        visited: set[Choice] = set()
        starts = order[np.sort(firsts)[:_RESTARTS]]
        for piece in starts[gains[starts] > 0].tolist():
            choice = self.grow((piece,))
            while choice not in visited:
                visited.add(choice)
                choice = self._improved(choice)
            if self._meter.left < reserve:
                break

    def _improved(self, choice: Choice) -> Choice:
        """The choice after each part in turn was dropped or replaced, and one added, for gain."""
        cost = self._cost(self._problem.rows(choice))
        for part in (*self._problem.parts(choice), ()):
            rest = without(choice, part)
            rows = self._problem.rows(rest)
            replaced = self._best_extension(rest, rows, self._tally(rows))
            dropped = self._cost(rows)
            if dropped <= min(cost, replaced[0]):
                cost, choice = dropped, rest
            elif replaced[0] < cost:
                cost, choice = replaced
        self._leaders.offer(cost, choice)
        return choice

    def _best_extension(self, choice: Choice, rows: Rows, tally: Weights) -> tuple[int, Choice]:
        """Offers the cheapest ways to add one condition, and returns the best."""
        total = self._problem.positive_total
        never = total + self._problem.negative_total + 1
        costs = np.where(self._candidates.admitted(choice), total - tally[0] + tally[1], never)
        top = self._leaders.top
        pieces = costs.argsort(kind="stable")[:top] if top > 1 else costs.argmin(0, keepdims=True)
        found = [(int(costs[piece]), self._with(choice, piece)) for piece in pieces.tolist()]
        for pieces_of_set in self._problem.sets:
            found += self._best_set(choice, rows, pieces_of_set, costs[pieces_of_set], never)
        for cost, extended in found:
            if cost < never:
                self._leaders.offer(cost, extended)
        return min(found, key=lambda item: item[0])

    def _best_set(
        self, choice: Choice, rows: Rows, pieces: slice, costs: Weights, never: int
    ) -> list[tuple[int, Choice]]:
        """Values are left out independently, so leave out each whose rows weigh against it."""
        codes, _ = self._problem.codes(self._problem.attribute[pieces.start])
        known = self._cost(rows[codes[rows] > 0])
        (helpful,) = np.nonzero(costs < min(known, never))
        if len(helpful) < 2:
            return []
        cost = known - int((known - costs[helpful]).sum())
        return [(cost, self._with(choice, *(helpful + pieces.start).tolist()))]

    def _gains(self, choice: Choice, rows: Rows, tally: Weights, cost: float) -> Weights:
        """FOIL's information gain, for the pieces that lose less than `cost`."""
        positive, negative = self._problem.totals(rows)
        kept = np.maximum(tally[0], 1)
        before = np.log(max(positive, 1) / max(positive + negative, 1))
        gains = tally[0] * (np.log(kept / (kept + tally[1])) - before)
        is_useful = (tally[1] < negative) & (self._problem.positive_total - tally[0] < cost)
        return np.where(is_useful & self._candidates.admitted(choice), gains, 0)

    def _with(self, choice: Choice, *pieces: int) -> Choice:
        self._meter.spend(_PIECE_STEPS * (len(choice) + len(pieces)))
        return tuple(self._candidates.tightest((*choice, *pieces)))

    def _cost(self, rows: Rows) -> int:
        return self._problem.positive_total - int(self._problem.weights[rows].sum())

    def _tally(self, rows: Rows) -> Weights:
        work = len(rows) * len(self._candidates.menus) + 24 * len(self._candidates)
        self._meter.spend(_CALL_STEPS + work // WORDS_PER_STEP)
        return self._problem.tally(rows)
