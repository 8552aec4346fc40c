"""Rules that cover none of a task's negatives, with few conditions."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from versionspace.learners.rules.growing import beam_width
from versionspace.learners.rules.pieces import Bits, Body, Pieces
from versionspace.learners.rules.task import Conjunction, Task

_STEPS = 300
"""The branches that a search for the shortest rule may try once it knows some rule."""

_STEPS_TO_FIRST = 5000


class _Option(NamedTuple):
    part: Body
    size: float
    excluded: Bits


def descended(task: Task, width: int) -> list[Conjunction]:
    """The pure rules that a beam meets, until it cannot hope to cover more than they do."""
    found: list[Conjunction] = []
    beam, most = [task.anything], 0
    while beam := task.refinements(beam, beam_width(task, width)):
        found += [rule for rule in beam if not rule.negatives]
        most = max((rule.positives for rule in found), default=0)
        beam = [rule for rule in beam if rule.positives > most]
    return found


def shortest(task: Task, block: Bits) -> Body | None:
    """A pure rule of listed pieces for all the rows of a block, if the search finds one.

    This is a shortest member of G in the block's space: the fewest parts of S that exclude every
    negative between them.
    """
    pieces = task.pieces
    options, excludable = list(_options(pieces, block, task.drop)), 0
    for option in options:
        excludable |= option.excluded
    if excludable != task.drop:
        return None
    below, best = (task.limit or math.inf) + 1, None
    steps = _STEPS_TO_FIRST if task.limit or pieces.candidates.is_biased else _STEPS
    stack: list[tuple[Body, float, Bits]] = [((), 0, task.drop)]
    while stack and (steps := steps - 1) > 0:
        body, size, left = stack.pop()
        if not left and size < below and task.is_allowed(body):
            best, below, steps = body, size, min(steps, _STEPS)
        elif left and size + 1 < below:
            stack += _branches(pieces, options, body, size, left, below)
    return best


def _branches(
    pieces: Pieces, options: list[_Option], body: Body, size: float, left: Bits, below: float
) -> list[tuple[Body, float, Bits]]:
    """The ways to exclude one of the negatives left, with the most promising last."""
    one, admitted, branches = left & -left, pieces.admitted(body), []
    pieces.work += 2000 + len(options) * (50 + pieces.count // 100)
    for part, cost, excluded in options:
        if excluded & one and size + cost < below and admitted[pieces.attribute[part[0]]]:
            rest = left ^ (left & excluded)
            if (not rest or size + cost + 1 < below) and (joined := _joined(pieces, body, part)):
                branches.append((joined, size + cost, rest))
    return sorted(branches, key=lambda branch: (-branch[2].bit_count(), -branch[1]))


def _joined(pieces: Pieces, body: Body, part: Body) -> Body | None:
    joined: Body | None = body
    for piece in part:
        if joined is not None and piece not in joined:
            joined = pieces.joined(joined, piece)
    return joined


def _options(pieces: Pieces, block: Bits, drop: Bits) -> Iterator[_Option]:
    """The tightest pieces that cover a block, and those of one attribute together."""
    candidates = pieces.candidates
    if not len(candidates):
        return
    is_tightest = pieces.tally([block])[0] == block.bit_count()
    parents = candidates.parent[is_tightest]
    is_tightest[parents[parents >= 0]] = False
    useful = [one for one in np.flatnonzero(is_tightest).tolist() if drop & ~pieces.covered((one,))]
    for part in pieces.parts(tuple(useful)):
        parts: list[Body] = [(piece,) for piece in part]
        if len(part) > 1 and pieces.attribute[part[0]] in pieces.uneven:
            whole = tuple(candidates.tightest(part))
            if pieces.size(whole) < len(whole):
                is_all = pieces.size(whole) == 1 and len(whole) == len(part)
                parts = [whole] if is_all else [whole, *parts]
        for some in parts:
            yield _Option(some, pieces.size(some), drop & ~pieces.covered(some))


def reduced(task: Task, body: Body) -> Body:
    """A pure rule without the pieces that it can spare, so as to cover most positives."""
    while True:
        task.pieces.work += 500 * len(body) ** 2
        looser = (task.conjunction(rest) for rest in task.pieces.loosened(body) if rest)
        spare = [rule for rule in looser if not rule.negatives and task.is_allowed(rule.body)]
        if not spare:
            return body
        body = max(spare, key=lambda rule: rule.positives).body


def widened(task: Task, body: Body) -> Body:
    """A pure rule, with each piece as loose as the negatives allow."""
    pieces, candidates = task.pieces, task.pieces.candidates
    body = reduced(task, body)
    for piece in [one for one in body if one < len(candidates) and candidates.parent[one] >= 0]:
        rest = tuple(other for other in body if other != piece)
        rows, held = pieces.covered(rest), pieces.covered(body) & task.keep
        kept, still_held, dropped = pieces.tally([rows & task.keep, held, rows & task.drop])
        fits = (candidates.axis == pieces.axis[piece]) & (still_held == held.bit_count())
        loosest = int(np.where(fits & (dropped == 0), kept, -1).argmax())
        # In a group, a looser piece may take more conditions to state.
        if pieces.size(wider := tuple(sorted((*rest, loosest)))) <= pieces.size(body):
            body = wider
    return body
