"""Rules that cover none of a task's negatives, with few conditions."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import reduce
from operator import or_

import numpy as np

from versionspace.learners.rules.growing import beam_width
from versionspace.learners.rules.task import Task
from versionspace.learners.search import Body
from versionspace.row_sets import Bits

_BRANCHES = 300
"""The branches that a search for the shortest rule may try once it knows some rule."""

_BRANCHES_UNDER_LIMITS = 5000
"""Those that it may try before, where a limit makes any rule hard to find."""


def consistent_cover(task: Task, width: int, allowance: float) -> Iterator[Body]:
    """Rules for all the positives that one can cover, each the best found for those still left.

    The beam has this `width` until the task's budget has spent `allowance`, and is then greedy.
    """
    bodies, rows = task.bodies, task.pos
    while rows:
        rest, is_careful = replace(task, pos=rows), bodies.budget.spent < allowance
        found = _by_beam_search(rest, width if is_careful else 1)
        # A beam can lose its way where a search from one row cannot.
        while rows and not found:
            if not (found := _for_one_row(task, seed := rows & -rows, width)):
                rows ^= seed
        if not found:
            return
        found = [_widened(rest, body) for body in found] if is_careful else found
        worths = [bodies.weigh(bodies.covered(body) & rows) / bodies.size(body) for body in found]
        yield (best := found[worths.index(max(worths))])
        rows &= ~bodies.covered(best)


def _for_one_row(task: Task, row: Bits, width: int) -> list[Body]:
    if body := _shortest(task, row):
        return [body]
    return _by_beam_search(replace(task, pos=row), width) if task.bodies.on_demand else []


def _by_beam_search(task: Task, width: int) -> list[Body]:
    """The consistent rules that a beam meets, until it cannot hope to cover more than they do."""
    found, beam, most = [], [task.anything], 0.0
    while beam := task.refinements(beam, beam_width(task, width)):
        found += [rule for rule in beam if not rule.negatives]
        most = max((rule.positives for rule in found), default=0)
        beam = [rule for rule in beam if rule.positives > most]
    return [_reduced(task, rule.body) for rule in found]


def _shortest(task: Task, row: Bits) -> Body | None:
    """A consistent rule of listed candidates for one row, if the search finds one.

    This is a shortest member of G in the row's space: the fewest parts of S that exclude every
    negative between them. It is a minimum hitting set, found by depth-first branch and bound.
    """
    bodies, options = task.bodies, list(_options(task, row))
    if reduce(or_, (excluded for _, _, excluded in options), 0) != task.neg:
        return None
    below, best = task.limit + 1, None
    is_limited = task.limit < math.inf or bodies.candidates.is_biased
    branches = _BRANCHES_UNDER_LIMITS if is_limited else _BRANCHES
    stack: list[tuple[Body, int, Bits]] = [((), 0, task.neg)]
    while stack and (branches := branches - 1):
        body, size, left = stack.pop()
        if size + bool(left) >= below:
            continue
        if not left:
            best, below, branches = body, size, min(branches, _BRANCHES)
            continue
        bodies.budget.record(2000 + len(options) * (50 + bodies.count // 100))
        first, admitted, longer = left & -left, bodies.admitted(body), []
        for part, more, excluded in options:
            if excluded & first and admitted[bodies.attribute[part[0]]]:
                rest = left & ~excluded
                if size + more + bool(rest) < below and (joined := _joined(task, body, part)):
                    longer.append((joined, size + more, rest))
        stack += sorted(longer, key=lambda branch: (-bodies.weigh(branch[2]), -branch[1]))
    return best


def _joined(task: Task, body: Body, part: Body) -> Body | None:
    """The members of a set join as they are, since they exclude no other candidate."""
    return task.bodies.joined(body, part[0]) if len(part) == 1 else tuple(sorted(body + part))


def _options(task: Task, row: Bits) -> Iterator[tuple[Body, int, Bits]]:
    """The tightest conditions that cover a row, with their sizes and the negatives excluded."""
    bodies = task.bodies
    is_tightest = bodies.counts([row])[0] > 0
    parents = bodies.listed.parent[is_tightest]
    is_tightest[parents[parents >= 0]] = False
    tightest = is_tightest.nonzero()[0].tolist()
    useful = tuple(one for one in tightest if task.neg & ~bodies.covered((one,)))
    for part in bodies.conditions(useful):
        yield part, bodies.size(part), task.neg & ~bodies.covered(part)


def _reduced(task: Task, body: Body) -> Body:
    """A consistent rule without its needless candidates, dropped so as to cover most positives."""
    while True:
        task.bodies.budget.record(500 * len(body) ** 2)
        looser = (task.conjunction(rest) for rest in task.bodies.loosened(body) if rest)
        needless = [rule for rule in looser if not rule.negatives and task.is_allowed(rule.body)]
        if not needless:
            return body
        body = max(needless, key=lambda rule: rule.positives).body


def _widened(task: Task, body: Body) -> Body:
    """A consistent rule, with each candidate as loose as the negatives allow."""
    bodies, listed, body = task.bodies, task.bodies.listed, _reduced(task, body)
    for candidate in [one for one in body if one < len(listed) and listed.parent[one] >= 0]:
        rest = tuple(other for other in body if other != candidate)
        rows, held = bodies.covered(rest), bodies.covered(body) & task.pos
        kept, still_held, wrong = bodies.counts([rows & task.pos, held, rows & task.neg])
        fits = (listed.axis == listed.axis[candidate]) & (still_held == bodies.weigh(held))
        loosest = int(np.where(fits & (wrong == 0), kept, -1).argmax())
        # In a group, a looser candidate may take more conditions to state.
        if bodies.size(wider := tuple(sorted((*rest, loosest)))) <= bodies.size(body):
            body = wider
    return body
