"""The smallest program without recursion that fits every example.

Clauses are found in order of size. After each size, an exact set cover gives the smallest program
so far, whose size bounds the clauses that are still worth finding. It is proved the smallest once
none is.
"""

import math
from collections.abc import Callable
from functools import cache

from versionspace.budgets import Budget
from versionspace.clauses.enumeration import Clause, Clauses
from versionspace.learners.programs.covers import SetCover
from versionspace.row_sets import Bits


class SmallestCover:
    """`grow` tries the clauses of the next size."""

    def __init__(
        self, clauses: Clauses, most_clauses: float, is_usable: Callable[[Clause], bool]
    ) -> None:
        self.clauses, self.budget = clauses, clauses.relations.budget
        self._most, self._is_usable = most_clauses, is_usable
        self._dropped_none = True
        self.size = 0
        """The size up to which all clauses have been tried."""
        self.consistent: list[Clause] = []
        self.best = SetCover([], most_clauses, self.budget)
        self._covered_with = 0

    @property
    def bound(self) -> float:
        """The size of the best program so far, if it covers every positive."""
        return self.best.size if self.best.covered == self.clauses.positive else math.inf

    def beyond(self, size: float) -> Bits:
        """The positives that no clause of up to this size covers, as far as that is known."""
        if size > self.size:
            return 0
        left = self.clauses.positive
        for clause in self.consistent:
            left &= ~clause.rows if clause.size <= size else left
        return left

    def grow(self, bound: float) -> None:
        """Try the clauses of the next size that could be in a program of size `bound` or less."""
        size, clauses = self.size + 1, self.clauses
        if size <= clauses.largest:
            clauses.add_features(size - 1)
            self._add_clauses(size, self.beyond(bound - size))
        self.size = size
        self.cover()

    def _add_clauses(self, size: int, needed: Bits) -> None:
        smaller = sorted((c.rows for c in self.consistent), key=int.bit_count, reverse=True)
        outside = [self.clauses.positive ^ rows for rows in smaller]
        negative, found = self.clauses.negative, dict[Bits, Clause]()

        @cache
        def is_promising(rows: Bits) -> bool:
            """No smaller clause covers as much, and what is left out can still be afforded."""
            self.budget.record(1 + len(outside) // 30)
            return not needed & ~rows and all(map(rows.__and__, outside))

        def is_wanted(rows: Bits) -> bool:
            return not rows & negative and is_promising(rows)

        for clause in self.clauses.of_size(size, self.clauses.conditions, is_promising, is_wanted):
            if (same := found.setdefault(clause.rows, clause)) is clause:
                self.consistent.append(clause)
                self.clauses.features.hold(500 + clause.rows.bit_length() // 8)
            elif len(same.forms) < Clause.MOST_FORMS:
                same.forms += clause.forms

    def cover(self) -> None:
        """Bring `best` up to date, within a part of the budget."""
        while self._covered_with != len(self.consistent):
            share = Budget(max(min(self.budget.left // 4, self.budget.spent), 100_000))
            self.best = SetCover(self.consistent, self._most, share)
            self._covered_with = len(self.consistent)
            self.budget.record(share.spent)
            for clause in self.best.covers[0]:
                if not self._is_usable(clause):
                    self.consistent.remove(clause)
                    self._dropped_none = False

    @property
    def is_complete(self) -> bool:
        """Whether `best` is the smallest program of the clauses up to `size`."""
        return self.best.is_least and self._dropped_none
