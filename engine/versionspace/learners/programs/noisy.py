"""The program that describes noisy examples most briefly.

Its *length* is its literals, plus one for each example that it gets wrong: the minimum description
length of Hocquette and others (2024). Thresholds do not count as literals. The clauses come from
the same search as those of the smallest program, and a local search picks among them.
"""

import heapq
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from versionspace.budgets import BudgetSpent
from versionspace.clauses.conjunctions import Condition
from versionspace.clauses.enumeration import Clause, Clauses, rows_covered
from versionspace.clauses.relations import share_of
from versionspace.row_sets import Bits

_JOINED = 300
"""Of the features of each size, so many are tried beside others. All are tried alone."""

_KEPT_BITS = 2_000_000
"""The clauses of each size that are kept, times the examples."""

_FEWEST_KEPT = 100
_NEGATIVE_WEIGHTS = (1, 2, 3, 5)


class ShortestDescription:
    """`grow` tries the clauses of the next size."""

    def __init__(
        self, clauses: Clauses, most_clauses: float, is_usable: Callable[[Clause], bool]
    ) -> None:
        self.clauses, self.budget = clauses, clauses.relations.budget
        self._most, self._is_usable = most_clauses, is_usable
        self._positive, self._negative = clauses.positive, clauses.negative
        self._count = (self._positive | self._negative).bit_length()
        self.size = 0
        """The size up to which clauses have been tried."""
        self._pool: dict[Bits, Clause] = {}
        self.best: list[Clause] = []
        self._work: list[int] = []
        """The steps that the features of each size took."""
        self.is_done = False
        """Whether larger clauses are not worth trying."""

    @property
    def lacks_features(self) -> bool:
        """Whether the budget did not reach the features of some size."""
        return self.clauses.feature_size < min(self.size, self.clauses.largest) - 1

    @property
    def length(self) -> int:
        errors = (rows_covered(self.best) ^ self._positive).bit_count()
        return sum(map(_price, self.best)) + errors

    def grow(self) -> None:
        self.size = size = self.size + 1
        if self.is_done:
            return
        self._add_features(size - 1)
        positive, found = self._positive, list[Clause]()
        conditions = [c for c in self.clauses.conditions if c.size == size - 1]
        for smaller in range(1, size - 1):
            alike = [c for c in self.clauses.conditions if c.size == smaller]
            conditions += heapq.nlargest(_JOINED, alike, key=self._relative_accuracy)
        seen = set(self._pool)

        def pays(rows: Bits) -> bool:
            if rows in seen or 2 * (rows & positive).bit_count() - rows.bit_count() <= size:
                return False
            seen.add(rows)
            self.clauses.features.hold(self._count // 8)
            self.budget.record(4)
            return True

        try:
            # What `extend` has taken stays, if the budget ends the search.
            found.extend(
                self.clauses.of_size(size, conditions, lambda r: r.bit_count() > size, pays)
            )
        finally:
            self._keep(found)
            pool = _Pool(list(self._pool.values()), positive, self._count, self._most)
            before, self.best = self.best, pool.improved(self.best)
        # Without new features, joining more of the old ones rarely helps once it has failed to.
        is_stale = self.best is before and self.clauses.feature_size < size - 2
        self.is_done = is_stale or size == self.clauses.largest

    def _add_features(self, size: int) -> None:
        """Features may take two thirds of the budget. The rest is for joining them.

        The work is expected to grow from this size to the next as it did from the last to this.
        """
        budget, steps, before = self.budget, self.budget.steps, self.budget.spent
        if self.clauses.feature_size != size - 1:
            return
        allowed = steps - steps // 3 if size > 1 else steps
        if size > 3 and before + self._work[-1] ** 2 // max(self._work[-2], 5_000) > allowed:
            return
        with suppress(BudgetSpent), share_of(budget, allowed - before):
            self.clauses.add_features(size)
        self._work.append(budget.spent - before)

    def _relative_accuracy(self, condition: Condition) -> float:
        positive, negative = self._positive, self._negative
        hits, misses = ((condition.rows & rows).bit_count() for rows in (positive, negative))
        return hits / positive.bit_count() - misses / max(negative.bit_count(), 1)

    def _keep(self, found: list[Clause]) -> None:
        """Keep those that gain most, and those that do so when a negative counts threefold."""
        most = max(_KEPT_BITS // self._count, _FEWEST_KEPT) // 2
        counts = [((c.rows & self._positive).bit_count(), c.rows.bit_count(), c) for c in found]
        for weight in (1, 3):
            worth = [hits - weight * (all - hits) - c.literals for hits, all, c in counts]
            for place in np.argsort(np.negative(worth), kind="stable")[:most]:
                self._pool[found[place].rows] = found[place]

    def finish(self) -> None:
        """Search harder. A few broad clauses are a trap for a local search, so it starts again
        from programs of narrow ones, which it gets by counting each covered negative several times.
        """
        pool = _Pool(list(self._pool.values()), self._positive, self._count, self._most)
        starts = [pool.improved([], weight) for weight in _NEGATIVE_WEIGHTS]
        best = min([self.best, *map(pool.improved, starts)], key=pool.rank)
        while best:
            trials = (
                pool.improved([c for c in best if c is not gone], banned=gone) for gone in best
            )
            better = next((each for each in trials if pool.rank(each) < pool.rank(best)), None)
            if better is None:
                break
            best = better
        self.best = [clause for clause in best if self._is_usable(clause)]
        if len(self.best) < len(best):
            for clause in set(best).difference(self.best):
                del self._pool[clause.rows]
            self.finish()


class _Pool:
    """Clauses to choose from, with their rows as words for NumPy."""

    def __init__(self, clauses: list[Clause], positive: Bits, count: int, most: float) -> None:
        self._clauses, self._positive, self._most = clauses, positive, most
        self._width = 8 * (count // 64 + 1)
        self._covered = self._words([clause.rows for clause in clauses])
        self._prices = np.array([_price(clause) for clause in clauses])

    def rank(self, program: Sequence[Clause], weight: int = 1) -> tuple[int, int]:
        """The length, with each covered negative counted `weight` times, and then the price."""
        rows, price = rows_covered(program), sum(map(_price, program))
        missed, wrong = self._positive & ~rows, rows & ~self._positive
        return price + missed.bit_count() + weight * wrong.bit_count(), price

    def improved(
        self, program: list[Clause], weight: int = 1, banned: Clause | None = None
    ) -> list[Clause]:
        """Add, drop or replace one clause at a time, while that lowers the rank."""
        prices = self._prices.copy()
        if banned:
            prices[self._clauses.index(banned)] += 1 << 40
        while True:
            for base in self._bases(program):
                trials = [base, [*base, self._best_beside(base, weight, prices)]]
                trial = min(trials, key=lambda each: self.rank(each, weight))
                if self.rank(trial, weight) < self.rank(program, weight):
                    program = trial
                    break
            else:
                return program

    def _bases(self, program: list[Clause]) -> Iterator[list[Clause]]:
        if self._clauses and len(program) < self._most:
            yield program
        for gone in program:
            yield [clause for clause in program if clause is not gone]

    def _best_beside(self, base: list[Clause], weight: int, prices: NDArray[np.intp]) -> Clause:
        rows = rows_covered(base)
        everything = (1 << 8 * self._width) - 1
        gained, lost = (
            np.bitwise_count(self._covered & words[:, None]).sum(axis=0, dtype=np.intp)
            for words in self._words(
                [self._positive & ~rows, everything ^ (self._positive | rows)]
            ).T
        )
        return self._clauses[int((prices + weight * lost - gained).argmin())]

    def _words(self, sets: Sequence[Bits]) -> NDArray[np.uint64]:
        """A column for each set."""
        data = b"".join([rows.to_bytes(self._width, "little") for rows in sets])
        return np.frombuffer(data, np.uint64).reshape(len(sets), self._width // 8).T.copy()


def _price(clause: Clause) -> int:
    return clause.literals
