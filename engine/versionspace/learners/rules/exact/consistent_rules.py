"""Rules that cover none of a task's negatives, with few conditions."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from versionspace.learners.rules.growing import beam_width
from versionspace.learners.rules.refinement import Conjunction, Task
from versionspace.learners.rules.selectors import Body, Selectors
from versionspace.row_sets import Bits

_STEPS = 300
"""The branches that a search for the shortest rule may try once it knows some rule."""

_STEPS_TO_FIRST = 5000


class _Option(NamedTuple):
    """Selectors of one attribute, their number of conditions, and the negatives they exclude."""

    part: Body
    size: float
    excluded: Bits


def by_beam_search(task: Task, width: int) -> list[Conjunction]:
    """The consistent rules that a beam meets, until it cannot hope to cover more than they do."""
    found: list[Conjunction] = []
    beam, most = [task.anything], 0.0
    while beam := task.refinements(beam, beam_width(task, width)):
        found += [rule for rule in beam if not rule.negatives]
        most = max((rule.positives for rule in found), default=0)
        beam = [rule for rule in beam if rule.positives > most]
    return found


def shortest(task: Task, block: Bits) -> Body | None:
    """A consistent rule of listed selectors for all the rows of a block, if the search finds one.

    This is a shortest member of G in the block's space: the fewest parts of S that exclude every
    negative between them. It is a minimum hitting set, found by depth-first branch and bound.
    """
    selectors = task.selectors
    options, excludable = list(_options(selectors, block, task.neg)), 0
    for option in options:
        excludable |= option.excluded
    if excludable != task.neg:
        return None
    below, best = (task.limit or math.inf) + 1, None
    steps = _STEPS_TO_FIRST if task.limit or selectors.candidates.is_biased else _STEPS
    stack: list[tuple[Body, float, Bits]] = [((), 0, task.neg)]
    while stack and (steps := steps - 1) > 0:
        body, size, left = stack.pop()
        if not left and size < below and task.is_allowed(body):
            best, below, steps = body, size, min(steps, _STEPS)
        elif left and size + 1 < below:
            stack += _branches(selectors, options, body, size, left, below)
    return best


def _branches(
    selectors: Selectors, options: list[_Option], body: Body, size: float, left: Bits, below: float
) -> list[tuple[Body, float, Bits]]:
    """The ways to exclude one of the negatives left, with the most promising last."""
    one, admitted, branches = left & -left, selectors.admitted(body), []
    selectors.budget.record(2000 + len(options) * (50 + selectors.count // 100))
    for part, cost, excluded in options:
        if excluded & one and size + cost < below and admitted[selectors.attribute[part[0]]]:
            rest = left ^ (left & excluded)
            if (not rest or size + cost + 1 < below) and (joined := _joined(selectors, body, part)):
                branches.append((joined, size + cost, rest))
    return sorted(branches, key=lambda branch: (-selectors.weigh(branch[2]), -branch[1]))


def _joined(selectors: Selectors, body: Body, part: Body) -> Body | None:
    joined: Body | None = body
    for selector in part:
        if joined is not None and selector not in joined:
            joined = selectors.joined(joined, selector)
    return joined


def _options(selectors: Selectors, block: Bits, neg: Bits) -> Iterator[_Option]:
    """The tightest selectors that cover a block, and those of one attribute together."""
    candidates = selectors.candidates
    if not len(candidates):
        return
    is_tightest = selectors.coverage([block])[0] == selectors.weigh(block)
    parents = candidates.parent[is_tightest]
    is_tightest[parents[parents >= 0]] = False
    useful = [
        one for one in np.flatnonzero(is_tightest).tolist() if neg & ~selectors.covered((one,))
    ]
    for part in selectors.by_attribute(tuple(useful)):
        parts: list[Body] = [(selector,) for selector in part]
        part = tuple(selector for selector in part if selector < candidates.first_presence)
        if len(part) > 1 and selectors.attribute[part[0]] in selectors.irregular:
            whole = tuple(candidates.tightest(part))
            if selectors.size(whole) < len(whole):
                is_all = selectors.size(whole) == 1 and len(whole) == len(part)
                parts = [whole] if is_all else [whole, *parts]
        for some in parts:
            yield _Option(some, selectors.size(some), neg & ~selectors.covered(some))


def reduced(task: Task, body: Body) -> Body:
    """A consistent rule without its needless selectors, dropped so as to cover most positives."""
    while True:
        task.selectors.budget.record(500 * len(body) ** 2)
        looser = (task.conjunction(rest) for rest in task.selectors.loosened(body) if rest)
        needless = [rule for rule in looser if not rule.negatives and task.is_allowed(rule.body)]
        if not needless:
            return body
        body = max(needless, key=lambda rule: rule.positives).body


def widened(task: Task, body: Body) -> Body:
    """A consistent rule, with each selector as loose as the negatives allow."""
    selectors, candidates = task.selectors, task.selectors.candidates
    body = reduced(task, body)
    for selector in [one for one in body if one < len(candidates) and candidates.parent[one] >= 0]:
        rest = tuple(other for other in body if other != selector)
        rows, held = selectors.covered(rest), selectors.covered(body) & task.pos
        kept, still_held, dropped = selectors.coverage([rows & task.pos, held, rows & task.neg])
        fits = (candidates.axis == selectors.axis[selector]) & (still_held == selectors.weigh(held))
        loosest = int(np.where(fits & (dropped == 0), kept, -1).argmax())
        # In a group, a looser selector may take more conditions to state.
        if selectors.size(wider := tuple(sorted((*rest, loosest)))) <= selectors.size(body):
            body = wider
    return body
