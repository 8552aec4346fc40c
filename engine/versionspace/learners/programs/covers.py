"""Weighted set cover, by branch and bound: the clauses of least size that cover every positive."""

from collections.abc import Sequence

import numpy as np

from versionspace.budgets import Budget, BudgetSpent
from versionspace.clauses.enumeration import Clause, rows_covered
from versionspace.row_sets import Bits, flags_of, mask_of

_MOST_COVERS = 200
"""The covers of equal size that are listed."""


def _greedy_cover(clauses: Sequence[Clause], most: float) -> list[Clause]:
    """Up to `most` clauses, each the one that adds most for its size."""
    cover, covered = list[Clause](), 0
    while len(cover) < most and (clauses := [c for c in clauses if c.rows & ~covered]):
        weighs_size = most == float("inf")
        cover.append(
            max(clauses, key=lambda c: (c.rows & ~covered).bit_count() / c.size**weighs_size)
        )
        covered |= cover[-1].rows
    for clause in sorted(cover, key=lambda clause: -clause.size):
        if rows_covered(other for other in cover if other is not clause) == covered:
            cover.remove(clause)
    return cover


class SetCover:
    """The covers of all that the clauses cover, of least size and of at most `most` clauses."""

    def __init__(self, clauses: Sequence[Clause], most: float, budget: Budget) -> None:
        self._clauses = sorted(clauses, key=lambda c: c.size / c.rows.bit_count())
        self._most, self._budget = most, budget
        self.covered = rows_covered(clauses)
        greedy = _greedy_cover(self._clauses, most)
        self.covers = [greedy]
        is_cover = rows_covered(greedy) == self.covered
        self.size = sum(clause.size for clause in greedy) if is_cover else float("inf")
        self.is_least = self.are_all = False
        try:
            if clauses:
                self._lay_out()
                self._search(ties=False)
            self.is_least = True
        except BudgetSpent:
            pass

    def list_ties(self, budget: Budget) -> None:
        """Find the other covers that are as small."""
        first, self.covers, self._budget = self.covers[0], [], budget
        try:
            if self._clauses:
                self._search(ties=True)
            self.are_all = True
        except BudgetSpent:
            pass
        self.covers = self.covers or [first]

    def _lay_out(self) -> None:
        """Positives that the same clauses cover are one *element*. The rarest come first."""
        flags = flags_of([clause.rows for clause in self._clauses], self.covered.bit_length())
        self._budget.record(flags.size // 200)
        holders = sorted({mask_of(column) for column in flags.T} - {0}, key=int.bit_count)
        self._holders = holders
        """For each element, the clauses that cover it."""
        self._sets = [mask_of(row) for row in flags_of(holders, len(self._clauses)).T]
        sizes = np.array([clause.size for clause in self._clauses])
        self._by_size = [(size, mask_of(sizes == size)) for size in sorted(set(sizes.tolist()))]

    def _search(self, *, ties: bool) -> None:
        everything = (1 << len(self._holders)) - 1, (1 << len(self._clauses)) - 1
        stack: list[tuple[Bits, Bits, int, tuple[int, ...]]] = [(*everything, 0, ())]
        while stack:
            left, allowed, size, chosen = stack.pop()
            if size > self.size - (not ties):
                continue
            if not left:
                self.covers = self.covers if ties else []
                self.covers.append([self._clauses[number] for number in chosen])
                self.size = size
                if len(self.covers) >= _MOST_COVERS:
                    raise BudgetSpent
                continue
            least, fewest, options = self._bounds(left, allowed)
            if (
                not options
                or size + least > self.size - (not ties)
                or len(chosen) + fewest > self._most
            ):
                continue
            # Each branch does without the clauses of the earlier ones, so no cover comes twice.
            branches = []
            while options:
                number = (options & -options).bit_length() - 1
                options, allowed = options & options - 1, allowed ^ 1 << number
                larger = size + self._clauses[number].size
                branches.append((left & ~self._sets[number], allowed, larger, (*chosen, number)))
            self._budget.spend(len(branches))
            stack += reversed(branches)

    def _bounds(self, left: Bits, allowed: Bits) -> tuple[float, int, Bits]:
        """Lower bounds on the size and number of further clauses, and the clauses to branch on.

        Elements that no one clause covers together each need a clause of their own.
        """
        self._budget.spend(5 + left.bit_count() * (1 + len(self._clauses) // 2000))
        least, fewest, taken, options, count = 0, 0, 0, 0, len(self._clauses) + 1
        while left:
            holders = self._holders[(left & -left).bit_length() - 1] & allowed
            left &= left - 1
            if not holders:
                return float("inf"), 0, 0
            if not holders & taken:
                least += next(size for size, clauses in self._by_size if clauses & holders)
                fewest, taken = fewest + 1, taken | holders
            if holders.bit_count() < count:
                options, count = holders, holders.bit_count()
        return least, fewest, options
