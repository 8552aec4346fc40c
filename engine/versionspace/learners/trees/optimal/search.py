"""The search for the smallest tree, within a budget.

ID3's tree is the first to beat. If the whole tree is not proved within a share of the budget, its
subtrees are made smallest from the least upwards, so that the rest of the budget still buys
something.
"""

from contextlib import suppress

from versionspace.budgets import Budget, BudgetSpent, Progress
from versionspace.errors import InputError
from versionspace.learners.indistinguishable import majority_rows
from versionspace.learners.search import Candidates
from versionspace.learners.trees.criteria import information_gain
from versionspace.learners.trees.growth import LEAF, Level, Plan, grow
from versionspace.learners.trees.optimal.branch_and_bound import BranchAndBound, Subproblem
from versionspace.learners.trees.optimal.partitions import Partitions, Split
from versionspace.learners.trees.splits.dispatch import Splitters
from versionspace.logic.forms import spelled
from versionspace.row_sets import mask_of, rows_of

_FIRST_TRY = 4
"""The whole tree gets one part in so many of the budget before its subtrees get any."""


def smallest_tree(
    splitters: Splitters, max_depth: int | None, steps: int, progress: Progress | None
) -> tuple[list[Level], bool]:
    """The best tree found, and whether it is proved to be the best."""
    _require_listed(splitters.candidates)
    partitions = Partitions(splitters)
    greedy = grow(splitters, information_gain, max_depth)
    if len(greedy) <= 2 and greedy[-1].is_pure.all():
        return greedy, True
    if _masks_needed(splitters, greedy) > partitions.room:
        return greedy, False
    budget = Budget(steps // _FIRST_TRY, progress and (lambda done, _: progress(done, steps)))
    search, root = (
        _search(splitters, budget),
        Subproblem((1 << len(splitters.rows.classes)) - 1, max_depth),
    )
    subtrees = _inner_nodes(greedy, root, partitions, search)
    for problem, split in subtrees:
        search.consider(problem, split)
    is_proved = search.is_solved(root)
    if not is_proved:
        splits, is_complete = partitions.listed(steps)
        with suppress(BudgetSpent):
            search.solve(root, splits)
        budget.steps = steps
        for problem, split in () if search.is_solved(root) else subtrees:
            search.consider(problem, split)
            with suppress(BudgetSpent):
                search.solve(problem, splits)
        is_proved = (is_complete and search.is_solved(root)) or search.best(root).cost <= 1
    plan = _plan(splitters, root, search)
    return grow(splitters, information_gain, max_depth, plan=plan), is_proved


def _require_listed(candidates: Candidates) -> None:
    for attribute in candidates.unlisted:
        raise InputError(
            f"The smallest tree is found among all tests, and those of "
            f"{spelled(candidates.examples.language.names[attribute])} are too many to list. "
            "Leave out --smallest to grow a tree from them step by step."
        )


def _masks_needed(splitters: Splitters, levels: list[Level]) -> int:
    """One for each node of a tree, and for each branch of its distinct tests."""
    tests = [test for level in levels for test in level.tests]
    distinct = (test for test in set(tests) if test[0] != LEAF)
    return len(tests) + sum(len(splitters.outcomes(*test)) for test in distinct)


def _search(splitters: Splitters, budget: Budget) -> BranchAndBound:
    candidates, classes = splitters.candidates, splitters.rows.classes
    outvoted = mask_of(classes != classes[majority_rows(candidates, classes)])
    admitted = candidates.admitted_attributes if candidates.is_biased else None
    return BranchAndBound(splitters.rows, outvoted, admitted, budget)


def _inner_nodes(
    levels: list[Level], root: Subproblem, partitions: Partitions, search: BranchAndBound
) -> list[tuple[Subproblem, Split]]:
    """The inner nodes of a grown tree, those with the fewest rows first."""
    found: list[tuple[Subproblem, Split]] = []
    problems = [root]
    for level in levels:
        nodes = zip(problems, level.tests, strict=True)
        inner = [(problem, partitions.split(*test)) for problem, test in nodes if test[0] != LEAF]
        problems = [part for node in inner for part in search.parts(*node)]
        found += inner
    return sorted(found, key=lambda node: node[0].rows.bit_count())


def _plan(splitters: Splitters, root: Subproblem, search: BranchAndBound) -> Plan:
    """The best tree found, in the form from which the grower builds its levels."""
    plan, waiting = {}, [(search.best(root), root, 0)]
    while waiting:
        (_, split, children), problem, depth = waiting.pop()
        if split is not None:
            rows = rows_of(problem.rows)
            choice = splitters.centred(split.attribute, split.choice, rows)
            plan[depth, int(rows[0])] = split.attribute, choice
            parts = zip(children, search.parts(problem, split), strict=True)
            waiting += [(child, part, depth + 1) for child, part in parts]
    return plan
