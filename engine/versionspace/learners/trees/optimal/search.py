"""The search for the smallest tree, within a budget.

ID3's tree is the first to beat. If the whole tree is not proved within a share of the budget, its
subtrees are made smallest from the least upwards, so that the rest of the budget still buys
something.
"""

from contextlib import suppress
from functools import cache, partial

import numpy as np

from versionspace.budgets import Budget, BudgetSpent, Progress
from versionspace.errors import InputError
from versionspace.learners.trees.growth import PlannedTests, breadth_first, grow, information_gain
from versionspace.learners.trees.optimal.branch_and_bound import BranchAndBound, Subproblem
from versionspace.learners.trees.optimal.shallow import Split
from versionspace.learners.trees.splits.dispatch import Splitters
from versionspace.learners.trees.splits.splitter import Draft
from versionspace.limits import SEARCH_BITS
from versionspace.logic.forms import spelled
from versionspace.row_sets import mask_of_rows

_FIRST_TRY = 4
"""The whole tree gets one part in so many of the budget before its subtrees get any."""

_FEW_TESTS = 1000
"""So many tests are listed whatever the budget."""

_SAMPLED_TESTS = 256
"""So many tests are searched where there are too many to try them all, and so to prove anything."""


def smallest_tree(
    splitters: Splitters, max_depth: int | None, steps: int, progress: Progress | None
) -> tuple[Draft, bool]:
    """The best tree found, and whether it is proved to be the best."""
    candidates, rows = splitters.candidates, len(splitters.labelled.classes)
    for attribute in candidates.unlisted:
        raise InputError(
            f"The smallest tree is found among all tests, and those of "
            f"{spelled(candidates.examples.language.names[attribute])} are too many to list. "
            "Leave out --smallest to grow a tree from them step by step."
        )
    drafts = breadth_first(greedy := grow(splitters, information_gain, max_depth))
    if all(max(node.counts) == sum(node.counts) for node in drafts[1:] or drafts):
        return greedy, True
    # A set of rows is needed for each node, and for each branch of each distinct test.
    if 2 * len(drafts) * rows > SEARCH_BITS:
        return greedy, False
    budget = Budget(steps // _FIRST_TRY, progress and (lambda done, _: progress(done, steps)))
    search, root = BranchAndBound(splitters, budget), Subproblem((1 << rows) - 1, max_depth)
    split_of, subtrees, waiting = cache(partial(_split, splitters)), [], [(greedy, root)]
    for draft, problem in waiting:
        if draft.branches:
            subtrees.append((problem, split := split_of(*draft.test)))
            children = (child for _, child in draft.branches if any(child.counts))
            waiting += zip(children, search.parts(problem, split), strict=True)
    subtrees.sort(key=lambda subtree: subtree[0].rows.bit_count())
    for subtree in subtrees:
        search.consider(*subtree)
    if not (is_proved := search.is_solved(root)):
        splits, is_complete = _listed(splitters, steps)
        with suppress(BudgetSpent):
            search.solve(root, splits)
        budget.steps = steps
        for problem, split in () if search.is_solved(root) else subtrees:
            search.consider(problem, split)
            with suppress(BudgetSpent):
                search.solve(problem, splits)
        is_proved = (is_complete and search.is_solved(root)) or search.best(root).cost <= 1
    return grow(splitters, information_gain, max_depth, plan=_plan(root, search)), is_proved


def _split(splitters: Splitters, attribute: int, choice: int) -> Split:
    parts = splitters.divided(np.arange(len(splitters.labelled.classes)), attribute, choice)
    return Split(attribute, choice, tuple(map(mask_of_rows, parts.values())))


def _listed(splitters: Splitters, steps: int) -> tuple[list[Split], bool]:
    """The tests to search, in the order of the columns, and whether they are all there are."""
    choices = {at: splitters.of[at].choices(at) for at in sorted(splitters.of)}
    rows = len(splitters.labelled.classes)
    splits, room = [], SEARCH_BITS // rows
    affordable = min(max(steps // (25 + rows // 200), _FEW_TESTS), room // 2)
    if not (is_complete := sum(map(len, choices.values())) <= affordable):
        share = min(affordable, _SAMPLED_TESTS) // len(choices) + 1
        choices = {at: own[:: len(own) // share + 1] for at, own in choices.items()}
    for attribute, own in choices.items():
        for choice in own:
            slots = splitters.of[attribute].slots(attribute, choice, np.arange(rows))
            if (parts := np.count_nonzero(np.bincount(slots))) > room:
                is_complete = False
            elif parts > 1:
                splits.append(_split(splitters, attribute, choice))
                room -= int(parts)
    return splits, is_complete and not splitters.candidates.value_sets


def _plan(root: Subproblem, search: BranchAndBound) -> PlannedTests:
    """The best tree found, in the form from which it can be grown again."""
    plan, waiting = {}, [(search.best(root), root, 0)]
    for (_, split, children), problem, depth in waiting:
        if split is not None:
            first_row = (problem.rows & -problem.rows).bit_length() - 1
            plan[depth, first_row] = split.attribute, split.choice
            parts = zip(children, search.parts(problem, split), strict=True)
            waiting += [(child, part, depth + 1) for child, part in parts]
    return plan
