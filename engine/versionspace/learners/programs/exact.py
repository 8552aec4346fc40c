"""The smallest program that fits every example, with or without recursion, and its proof.

Sizes are tried from 1 up. At each come the recursive programs of that size, and the clauses of
that size for programs without recursion. The first size at which a program fits is the smallest.
"""

import math

from versionspace.accelerators.longest_positive import LongestPositive
from versionspace.budgets import Budget
from versionspace.clauses.enumeration import rows_covered
from versionspace.learners.programs.problem import Problem, Program
from versionspace.learners.programs.recursion import RecursiveProgram, recursive_programs
from versionspace.learners.programs.smallest import SmallestCover
from versionspace.phrases import counted, listing

_COUNTING_STEPS = 60_000
"""Counting the equally small programs may take this, or a quarter of what the proof took."""

_LEAST_RECURSIVE = 3
"""The size of a recursive clause with one literal before its call."""

_REMEDY = (
    "Raise the limit on literals (--max-conditions) or on variables, add a relation, or mark with "
    "? an argument of the target that a clause need not use. If labels may be wrong, leave out "
    "--exact."
)
_RECURSION_REMEDY = (
    " A recursive program may also need more clauses (limit clauses, or max_clauses), and must end "
    "on every example."
)
_PASSED_OVER = (
    "Some clauses were passed over, because they have too many proofs or thresholds, raise an "
    "error, leave an output without a value, or can be combined in too many ways"
)


class ExactSearch:
    def __init__(self, problem: Problem) -> None:
        self._problem, self._budget = problem, problem.budget
        self._plain = SmallestCover(problem.clauses, problem.most_clauses, problem.is_usable)
        self._recursive: list[RecursiveProgram] = []
        self._longest = LongestPositive(problem)
        self._size = 0
        self._is_proved = False

    def run(self, bound: float = math.inf) -> Program:
        """The best program found. None larger than `bound` is looked for."""
        problem, plain = self._problem, self._plain
        largest = min(max(problem.clauses.largest, problem.largest_recursive), bound)
        with problem.stoppable():
            while self._size < min(largest, plain.bound) and not self._recursive:
                self._size += 1
                self._try_size(bound)
            self._is_proved = True
        plain.cover()
        # Of equally small ones, a program that gives one output for each input is the best guess.
        if self._recursive and self._size <= plain.bound:
            program = problem.of_recursive(min(self._recursive, key=lambda each: each.answers))
        else:
            program = problem.of_clauses(plain.best.covers[0])
        program.optimal = self._is_proved and self._is_whole and not program.errors
        if program.errors:
            program.notes.append(self._shortfall())
        else:
            program.equally_small = self._count(program.size)
            program.notes.append(self._verdict(program.optimal, *program.equally_small))
        return program

    def _try_size(self, bound: float) -> None:
        problem, plain, size = self._problem, self._plain, self._size
        if plain.bound == size:
            self._start_counting()
        if size <= problem.largest_recursive:
            beyond = [plain.beyond(n) | self._longest.beyond(n) for n in range(1, size)]
            shape = problem.positives, problem.recursive_clauses, size
            for program in recursive_programs(problem.relations, *shape, beyond):
                self._recursive.append(program)
                self._start_counting()
        # While no clause covers the longest positive, only those that could be bases matter.
        lag = _LEAST_RECURSIVE - 1 if self._longest.beyond(size) else 0
        while plain.size < size - lag:
            plain.grow(min(size if self._recursive else bound, plain.bound))

    def _start_counting(self) -> None:
        """A program of the current size fits, and no smaller one did."""
        if not self._is_proved:
            self._is_proved, spent = True, self._budget.spent
            self._budget.steps = min(self._budget.steps, spent + max(_COUNTING_STEPS, spent // 4))

    @property
    def _is_whole(self) -> bool:
        problem = self._problem
        has_all = problem.clauses.features.is_complete and not problem.relations.has_open_outputs
        return has_all and self._plain.is_complete

    def _count(self, size: int) -> tuple[int, bool]:
        total, best = len({program.key for program in self._recursive}), self._plain.best
        are_all = self._is_whole and not self._problem.stopped_by
        if self._plain.bound == size:
            best.list_ties(Budget(max(_COUNTING_STEPS, self._budget.spent // 10)))
            counts = [list(map(self._problem.speller.count, cover)) for cover in best.covers]
            total += sum(math.prod(count for count, _ in cover) for cover in counts)
            are_all &= best.are_all and all(is_all for cover in counts for _, is_all in cover)
        return total, are_all

    @property
    def _cause(self) -> str:
        if stopped_by := self._problem.stopped_by:
            return f"The search was stopped by {stopped_by} at size {self._size}"
        return _PASSED_OVER

    def _verdict(self, is_optimal: bool, count: int, are_all: bool) -> str:
        if not is_optimal:
            return f"This is not proved to be the smallest program that fits. {self._cause}."
        if count > 1:
            ties = f"{count:,} programs are" if are_all else f"At least {count:,} programs are"
            return f"It is proved that no smaller program fits. {ties} equally small."
        ties = "No other is equally small" if are_all else "No other as small was found"
        return f"It is proved that no smaller program fits. {ties}."

    def _shortfall(self) -> str:
        problem, best, clauses = self._problem, self._plain.best, self._problem.clauses
        missed = problem.atoms(clauses.positive & ~rows_covered(best.covers[0]))
        misses = f"This one misses {counted(len(missed), 'positive')}: {listing(missed)}."
        if both := sorted(set(missed).intersection(problem.atoms(clauses.negative))):
            return f"No program fits: both pos and neg are stated of {listing(both)}. {misses}"
        if problem.stopped_by or not self._is_whole:
            return f"{self._cause}, and no program was found that fits every example. {misses}"
        remedy = _REMEDY + _RECURSION_REMEDY * problem.examples.language.recursive
        if best.covered == clauses.positive:
            remedy = "Allow more rules."
        return f"No program of this language fits every example. {misses} {remedy}"
