"""Clauses that define a relational target: rules for `pos` only, and `neg` otherwise.

Parts of clauses come by the thousand, and the longer ones fit by chance more often. So a clause is
judged by its precision, after it is charged half a positive and half a negative for each bit of its
description. It must cover at least two more positives than negatives. Clauses are added by separate
and conquer. Those that shorten the description of the labels are kept, and the weaker ones too
unless cross-validation on the training examples speaks against them.
"""

import math
from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from typing import Any

import numpy as np

from versionspace.learners.rules.growing import beam_search
from versionspace.learners.rules.refinement import Conjunction, Task
from versionspace.learners.rules.revision import pruned
from versionspace.learners.rules.rule_lists import Entry, RuleList, TrainingSet
from versionspace.tables.row_sets import Bits, mask_of

_FOLDS = 5
_WIDTH = 4


def definition(training: TrainingSet, positive: int, *, is_small: bool) -> RuleList:
    """The clauses that pay for their description, and the weaker ones too if those hold up."""
    every = _clauses(training, positive)
    strong = pruned(training, every)
    if strong != every and ((is_small and not strong.entries) or _weak_hold_up(training, positive)):
        return every
    return strong if strong.entries else RuleList((), training.by_size[-1])


def _weak_hold_up(training: TrainingSet, positive: int) -> bool:
    """Whether, on rows held out, they put some right, and are within a standard error of even."""
    fold, corrected, spoilt = np.arange(training.selectors.count) % _FOLDS, 0, 0
    for held in (mask_of(fold == number) for number in range(_FOLDS)):
        rest = _within(training, training.rows & ~held)
        every = _clauses(rest, positive)
        with_weak, without = (
            (training.classes[positive] ^ training.uncovered(one)[-1]) & held
            for one in (every, pruned(rest, every))
        )
        corrected += (with_weak & ~without).bit_count()
        spoilt += (without & ~with_weak).bit_count()
    return corrected > 0 and spoilt - corrected < math.sqrt(spoilt + corrected)


def _within(training: TrainingSet, rows: Bits) -> TrainingSet:
    part = copy(training)
    part.classes = [members & rows for members in training.classes]
    part.rows, part.count = rows, rows.bit_count()
    return part


def _clauses(training: TrainingSet, positive: int) -> RuleList:
    left, entries = training.rows, list[Entry]()
    while len(entries) < training.max_rules and len(training.present(left)) > 1:
        rule = _best_clause(training.task(left, positive))
        if rule is None:
            break
        entries.append(Entry(rule.body, positive))
        left ^= rule.rows
    return _without_redundant(training, entries, positive)


def _without_redundant(training: TrainingSet, entries: list[Entry], positive: int) -> RuleList:
    """Later clauses may have done an earlier one's work."""
    for entry in reversed(entries.copy()):
        others = [other for other in entries if other != entry]
        with_it, without = (RuleList(tuple(some), 1 - positive) for some in (entries, others))
        if training.errors(without) <= training.errors(with_it):
            entries = others
    return RuleList(tuple(entries), 1 - positive)


def consistent_definition(training: TrainingSet, positive: int) -> tuple[RuleList, list[str]]:
    """Clauses that cover no negative, for a language that is too large to search in full."""
    task, entries = training.task(training.rows, positive), list[Entry]()
    left = task.pos
    while left and len(entries) < training.max_rules:
        seed = left & -left
        rule = _consistent_clause(replace(task, pos=left)) or _consistent_clause(
            replace(task, pos=seed)
        )
        left &= ~(training.selectors.covered(rule.body) if rule else seed)
        entries += [Entry(rule.body, positive)] if rule else []
    rule_list = _without_redundant(training, entries, positive)
    note = "The search ran out of its budget before it found a clause for every positive."
    return rule_list, [note] if training.errors(rule_list) and len(
        entries
    ) < training.max_rules else []


def _consistent_clause(task: Task) -> Conjunction | None:
    """A beam led by the score may pass a consistent rule by, so one is sought at each step."""
    selectors, consistent = task.selectors, []
    for rule in (task.anything, *beam_search(task, _WIDTH)):
        positives, negatives = selectors.coverage([rule.rows & task.pos, rule.rows & task.neg])
        positives[(negatives > 0) | ~task.admitted(rule.body)] = 0
        body = selectors.joined(rule.body, int(positives.argmax())) if positives.any() else None
        consistent += [task.conjunction(body)] if body and task.is_allowed(body) else []
    return max(
        consistent, key=lambda rule: (rule.positives, -selectors.size(rule.body)), default=None
    )


def _charged_precision(positives: Any, negatives: Any, bits: Any) -> Any:
    return (positives + bits / 2) / (positives + negatives + bits)


def _best_clause(task: Task) -> Conjunction | None:
    """The task's score finds parts that pay off only together, which a climb on worth misses."""
    return max(
        (rule for rule in (*_hill_climb(task), *beam_search(task)) if _is_general(rule, task)),
        key=lambda rule: _charged_precision(rule.positives, rule.negatives, task.bits(rule)),
        default=None,
    )


def _is_general(rule: Conjunction, task: Task) -> bool:
    """One example put right is only memorized. Among very many, so are a few."""
    few = min(task.selectors.count / 100, task.bits(rule) / 2)
    return rule.positives - rule.negatives > max(1, few)


def _hill_climb(task: Task) -> Iterator[Conjunction]:
    selectors, rule, best = task.selectors, task.anything, 0.5
    while rule.negatives and len(selectors.candidates):
        positives, negatives = selectors.coverage([rule.rows & task.pos, rule.rows & task.neg])
        worth = _charged_precision(
            positives, negatives, task.bits(rule) + selectors.listed_costs + 1
        )
        worth[~task.admitted(rule.body)] = 0
        selector = int(worth.argmax())
        body = selectors.joined(rule.body, selector)
        if worth[selector] <= best or body is None or not task.is_allowed(body):
            return
        rule, best = task.conjunction(body), worth[selector]
        yield rule


def clause_notes(training: TrainingSet, rule_list: RuleList, *, exact: bool) -> list[str]:
    """What a reader might otherwise take for a learned rule, or wonder about."""
    if not rule_list.entries and training.errors(rule_list) and training.max_rules and not exact:
        return [
            "The search found no clause that tells more than chance would. versionspace learn "
            "says whether a limit is in the way, and --exact also takes clauses for one example."
        ]
    taken = zip(training.uncovered(rule_list), rule_list.entries, strict=False)
    single = [
        str(number)
        for number, (reach, entry) in enumerate(taken, 1)
        if (reach & training.selectors.covered(entry.body)).bit_count() == 1
    ]
    if not single:
        return []
    subject = f"Rule {single[0]} takes" if len(single) == 1 else f"Rules {', '.join(single)} take"
    return [f"{subject} a single example. That memorizes it, and is no evidence of a rule."]
