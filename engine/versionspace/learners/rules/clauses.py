"""Clauses that define a relational target: rules for `pos` only, and `neg` otherwise.

Parts of clauses come by the thousand, and the longer ones fit by chance more often. So a rule is
judged by its precision, after it is charged one example of unknown sign for each bit of its length.
"""

import math
from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from typing import Any

import numpy as np

from versionspace.learners.rules.growing import descent
from versionspace.learners.rules.pieces import Bits
from versionspace.learners.rules.problem import Draft, Entry, Problem
from versionspace.learners.rules.revising import pruned
from versionspace.learners.rules.task import Conjunction, Task
from versionspace.tables.columns import mask_of

_FOLDS = 5
_WIDTH = 4


def definition(problem: Problem, positive: int, *, is_small: bool) -> Draft:
    """The clauses that pay for their description, and the weaker ones too if those hold up."""
    every = _clauses(problem, positive)
    strong = pruned(problem, every)
    if strong != every and ((is_small and not strong.entries) or _weak_hold_up(problem, positive)):
        return every
    return strong if strong.entries else Draft((), problem.by_size[-1])


def _weak_hold_up(problem: Problem, positive: int) -> bool:
    """Whether, on rows held out, they put some right, and are within a standard error of even."""
    fold, mended, spoilt = np.arange(problem.count) % _FOLDS, 0, 0
    for held in (mask_of(fold == number) for number in range(_FOLDS)):
        rest = _within(problem, problem.rows & ~held)
        every = _clauses(rest, positive)
        with_weak, without = (problem.rights(d)[0] & held for d in (every, pruned(rest, every)))
        mended += (with_weak & ~without).bit_count()
        spoilt += (without & ~with_weak).bit_count()
    return mended > 0 and spoilt - mended < math.sqrt(spoilt + mended)


def _within(problem: Problem, rows: Bits) -> Problem:
    part = copy(problem)
    part.classes = [members & rows for members in problem.classes]
    part.rows, part.count = rows, rows.bit_count()
    part.pruned = set()
    return part


def _clauses(problem: Problem, positive: int) -> Draft:
    left, entries = problem.rows, list[Entry]()
    while len(entries) < problem.max_rules and len(problem.present(left)) > 1:
        rule = _best_clause(problem.task(left, positive))
        if rule is None:
            break
        entries.append(Entry(rule.body, positive))
        left ^= rule.rows
    return _without_spare(problem, entries, positive)


def _without_spare(problem: Problem, entries: list[Entry], positive: int) -> Draft:
    """Later clauses may have done an earlier one's work."""
    for entry in reversed(entries.copy()):
        others = [other for other in entries if other != entry]
        with_it, without = (Draft(tuple(some), 1 - positive) for some in (entries, others))
        if problem.errors(without) <= problem.errors(with_it):
            entries = others
    return Draft(tuple(entries), 1 - positive)


def pure_definition(problem: Problem, positive: int) -> tuple[Draft, list[str]]:
    """Clauses that cover no negative, for a language that is too large to search in full."""
    task, entries = problem.task(problem.rows, positive), list[Entry]()
    left = task.keep
    while left and len(entries) < problem.max_rules:
        seed = left & -left
        rule = _pure_clause(replace(task, keep=left)) or _pure_clause(replace(task, keep=seed))
        left &= ~(problem.pieces.covered(rule.body) if rule else seed)
        entries += [Entry(rule.body, positive)] if rule else []
    draft = _without_spare(problem, entries, positive)
    note = "The search ran out of its budget before it found a clause for every positive."
    return draft, [note] if problem.errors(draft) and len(entries) < problem.max_rules else []


def _pure_clause(task: Task) -> Conjunction | None:
    """A beam that is led by the score may pass a pure rule by, so one is sought at each step."""
    pieces, pure = task.pieces, []
    for rule in (task.anything, *descent(task, _WIDTH)):
        positives, negatives = pieces.tally([rule.rows & task.keep, rule.rows & task.drop])
        positives[(negatives > 0) | ~task.admitted(rule.body)] = 0
        body = pieces.joined(rule.body, int(positives.argmax())) if positives.any() else None
        pure += [task.conjunction(body)] if body and task.is_allowed(body) else []
    return max(pure, key=lambda rule: (rule.positives, -pieces.size(rule.body)), default=None)


def _worth(positives: Any, negatives: Any, bits: Any) -> Any:
    return (positives + bits / 2) / (positives + negatives + bits)


def _best_clause(task: Task) -> Conjunction | None:
    """The task's score finds parts that pay off only together, which a climb on worth misses."""
    return max(
        (rule for rule in (*_climb(task), *descent(task)) if _is_general(rule, task)),
        key=lambda rule: _worth(rule.positives, rule.negatives, task.bits(rule)),
        default=None,
    )


def _is_general(rule: Conjunction, task: Task) -> bool:
    """One example put right is only memorized. Among very many, so are a few."""
    few = min(task.pieces.count / 100, task.bits(rule) / 2)
    return rule.positives - rule.negatives > max(1, few)


def _climb(task: Task) -> Iterator[Conjunction]:
    pieces, rule, best = task.pieces, task.anything, 0.5
    while rule.negatives and len(pieces.candidates):
        positives, negatives = pieces.tally([rule.rows & task.keep, rule.rows & task.drop])
        worth = _worth(positives, negatives, task.bits(rule) + pieces.listed_costs + 1)
        worth[~task.admitted(rule.body)] = 0
        piece = int(worth.argmax())
        body = pieces.joined(rule.body, piece)
        if worth[piece] <= best or body is None or not task.is_allowed(body):
            return
        rule, best = task.conjunction(body), worth[piece]
        yield rule


def clause_notes(problem: Problem, draft: Draft, *, exact: bool) -> list[str]:
    """What a reader might otherwise take for a learned rule, or wonder about."""
    if not draft.entries and problem.errors(draft) and problem.max_rules and not exact:
        return [
            "The search found no clause that tells more than chance would. versionspace learn "
            "says whether a limit is in the way, and --exact also takes clauses for one example."
        ]
    taken = zip(problem.reaches(draft), draft.entries, strict=False)
    single = [
        str(number)
        for number, (reach, entry) in enumerate(taken, 1)
        if (reach & problem.pieces.covered(entry.body)).bit_count() == 1
    ]
    if not single:
        return []
    subject = f"Rule {single[0]} takes" if len(single) == 1 else f"Rules {', '.join(single)} take"
    return [f"{subject} a single example. That memorizes it, and is no evidence of a rule."]
