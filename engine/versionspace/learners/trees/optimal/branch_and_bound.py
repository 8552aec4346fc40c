"""Branch and bound with a cache, as in DL8.5 (Aglin et al. 2020) and MurTree.

A *subproblem* is a set of rows and the depth left for it. Its best tree is a leaf, or a test above
the best trees of the parts. For each subproblem the search keeps the best tree so far and a lower
bound on the cost of any tree; it is solved once the two meet. Both stay valid when the budget ends.

A tree costs 1 for each test and more for the lightest error than for any number of tests.
"""

from collections.abc import Generator
from functools import cached_property
from typing import NamedTuple, TypeAlias

from versionspace.budgets import Budget
from versionspace.learners.classes import LabelledRows
from versionspace.learners.trees.optimal.shallow import DepthTwo, Split
from versionspace.learners.trees.splits.dispatch import Splitters
from versionspace.learners.weights import PARTS_OF_A_ROW
from versionspace.row_sets import mask_of, weigher

_BITS_PER_STEP = 4096
_MOST_COMPARED = 16
"""Comparing all the parts of two many-valued tests would cost more than it saves."""


class Subproblem(NamedTuple):
    """Some rows, the depth left for them, and the attributes above them if that matters."""

    rows: int
    depth: int | None
    used: frozenset[int] = frozenset()


class Subtree(NamedTuple):
    """A tree and its cost. It has a child for each part of its split that holds rows."""

    cost: int
    split: Split | None = None
    children: tuple["Subtree", ...] = ()


class _Splits:
    """The splits that divide a node's rows, among which its children choose theirs."""

    def __init__(self, splits: list[Split], labelled: LabelledRows) -> None:
        self.listed, self._labelled = splits, labelled

    @cached_property
    def solver(self) -> DepthTwo | None:
        fits = DepthTwo.fits(self.listed, len(self._labelled.classes))
        return DepthTwo(self.listed, self._labelled) if fits else None


_Searching: TypeAlias = Generator["_Searching", None, None]
"""Yields the searches that it would call, since trees may be too deep for Python's stack."""


class BranchAndBound:
    def __init__(self, splitters: Splitters, budget: Budget) -> None:
        candidates, classes = splitters.candidates, splitters.labelled.classes
        self._labelled, self._members = splitters.labelled, splitters.labelled.members
        self._outvoted = mask_of(classes != classes[candidates.majority_rows(classes)])
        """The rows that every tree gets wrong."""
        self._admitted = candidates.admitted if candidates.is_biased else None
        self._weigh, self._count, self._budget = (
            weigher(self._labelled.weights),
            len(classes),
            budget,
        )
        self._most_tests = len(classes) + 1
        self._best: dict[Subproblem, Subtree] = {}
        self._lower: dict[Subproblem, int] = {}

    def best(self, problem: Subproblem) -> Subtree:
        """The best tree so far."""
        return self._best.get(problem) or Subtree(self._leaf_cost(problem.rows))

    def is_solved(self, problem: Subproblem) -> bool:
        return self._lower_bound(problem) >= self.best(problem).cost

    def parts(self, problem: Subproblem, split: Split) -> list[Subproblem]:
        depth = None if problem.depth is None else problem.depth - 1
        used = problem.used | {split.attribute} if self._admitted else problem.used
        return [
            Subproblem(rows, depth, used) for part in split.parts if (rows := part & problem.rows)
        ]

    def consider(self, problem: Subproblem, split: Split) -> None:
        """Keep the split, above the best trees known for its parts, if that is an improvement."""
        children = tuple(map(self.best, self.parts(problem, split)))
        cost = 1 + sum(child.cost for child in children)
        if cost < self.best(problem).cost:
            self._best[problem] = Subtree(cost, split, children)

    def solve(self, problem: Subproblem, splits: list[Split]) -> None:
        """Find the best tree. Where only tests can be saved, deepen iteratively from the fewest."""
        while (lower := self._lower_bound(problem)) < (cost := self.best(problem).cost):
            has_fewest_errors = cost < self._unavoidable(problem.rows) + self._most_tests
            upper = lower + 1 if has_fewest_errors else cost
            stack = [self._search(problem, upper, _Splits(splits, self._labelled))]
            while stack:
                if (inner := next(stack[-1], None)) is None:
                    stack.pop()
                else:
                    stack.append(inner)

    def _search(self, problem: Subproblem, upper: int, splits: _Splits) -> _Searching:
        """Find the best tree if it costs less than `upper`, and else raise the lower bound."""
        upper = min(upper, self.best(problem).cost)
        if self._lower_bound(problem) >= upper or self._counted(problem, upper, splits):
            return
        options = self._options(problem, splits.listed)
        inner = _Splits([split for split, _ in options], self._labelled)
        previous: list[Subproblem] = []
        for split, parts in options:
            if self._admitted and not self._admitted(problem.used)[split.attribute]:
                continue
            # What the parts may cost above their lower bounds, for the split to beat `upper`.
            leeway = upper - 1 - sum(map(self._lower_bound, parts))
            for part in parts:
                if leeway > 0 and part.depth != 0:
                    before = self._lower_bound(part)
                    self._bound_by_similarity(part, previous)
                    yield self._search(part, before + leeway, inner)
                    leeway -= self._lower_bound(part) - before
            previous = parts
            if leeway > 0:
                self.consider(problem, split)
                if (upper := self.best(problem).cost) <= self._lower_bound(problem):
                    break
        self._raise_bound(problem, upper)

    def _options(
        self, problem: Subproblem, splits: list[Split]
    ) -> list[tuple[Split, list[Subproblem]]]:
        """The splits that divide the rows, without those that repeat an earlier one."""
        options: dict[object, tuple[Split, list[Subproblem]]] = {}
        steps_per_part = 1 + self._count // _BITS_PER_STEP
        self._budget.spend(steps_per_part * sum(len(split.parts) for split in splits))
        for split in splits:
            if len(parts := self.parts(problem, split)) > 1:
                options.setdefault(frozenset(parts), (split, parts))
        return list(options.values())

    def _counted(self, problem: Subproblem, upper: int, splits: _Splits) -> bool:
        """Do the work of `_search` at once if the depth is two, and say whether it is done."""
        if problem.depth != 2 or self._admitted or (solver := splits.solver) is None:
            return False
        self._budget.spend(solver.steps(problem.rows))
        right, split, seconds = solver.solve(problem.rows)
        if (least := self._cost(self._weigh(problem.rows) - right)) >= upper:
            self._raise_bound(problem, least)
            return True
        filled = [
            one for one, part in zip(seconds, split.parts, strict=True) if part & problem.rows
        ]
        for part, second in zip(self.parts(problem, split), filled, strict=True):
            if second:
                self.consider(part, second)
        self.consider(problem, split)
        self._raise_bound(problem, self.best(problem).cost)
        return True

    def _lower_bound(self, problem: Subproblem) -> int:
        """At first the cost of a leaf, or of one test that leaves only unavoidable errors."""
        if (bound := self._lower.get(problem)) is None:
            bound = self._leaf_cost(problem.rows)
            if bound and problem.depth != 0:
                bound = min(bound, self._unavoidable(problem.rows) + 1)
                # Most subproblems are met once, and long sets of rows would fill the memory.
                if self._count <= _BITS_PER_STEP:
                    self._lower[problem] = bound
        return bound

    def _raise_bound(self, problem: Subproblem, bound: int) -> None:
        if bound > self._lower_bound(problem):
            self._lower[problem] = bound

    def _bound_by_similarity(self, problem: Subproblem, others: list[Subproblem]) -> None:
        """MurTree's bound: each row that is taken from a subproblem saves at most one error."""
        for other in others[:_MOST_COMPARED]:
            if other.used == problem.used:
                taken = self._cost(self._weigh(other.rows & ~problem.rows))
                self._raise_bound(problem, self._lower_bound(other) - taken)

    def _unavoidable(self, rows: int) -> int:
        return self._cost(self._weigh(rows & self._outvoted))

    def _leaf_cost(self, rows: int) -> int:
        counts = [self._weigh(rows & members) for members in self._members]
        return self._cost(sum(counts) - max(counts))

    def _cost(self, errors: float) -> int:
        return int(errors * PARTS_OF_A_ROW) * self._most_tests
