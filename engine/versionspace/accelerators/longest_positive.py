"""Telling early that a program must be recursive, from the positive whose atom is longest.

The clauses that cover one example are far fewer to try than those for all. If none of them gives
the reverse of a long list, then long clauses without recursion need not be searched for.
"""

from versionspace.accelerators import pays
from versionspace.learners.programs.problem import Problem
from versionspace.row_sets import Bits


class LongestPositive:
    def __init__(self, problem: Problem) -> None:
        self._is_settled = not (problem.recursive_clauses and problem.positives and pays())
        atoms = [] if self._is_settled else problem.atoms(problem.clauses.positive)
        row = max(range(len(atoms)), key=lambda row: len(atoms[row]), default=0)
        self._clauses, self._row = problem.clauses_for(slice(row, row + 1)), 1 << row
        self._uncovered_at = 0

    def beyond(self, size: int) -> Bits:
        """The example's bit, if no clause of up to this size covers it."""
        clauses = self._clauses
        while not self._is_settled and self._uncovered_at < min(size, clauses.largest):
            clauses.add_features(self._uncovered_at)
            found = clauses.of_size(self._uncovered_at + 1, clauses.conditions, bool, bool)
            self._is_settled = any(True for _ in found)
            self._uncovered_at += not self._is_settled
        return self._row if size <= self._uncovered_at or not self._is_settled else 0
