"""The default method: the rule list with the shortest description that the search finds.

In a clean table, separate and conquer runs three times: rare classes first as in RIPPER, common
classes first, and the best rule of any class first. In a noisy one, where no rule is certain, it
takes the best rule of any class and favours wide rules. The lists are revised, and the shortest
wins.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial

import numpy as np

from versionspace.errors import InputError
from versionspace.learners.classes import FEW_EXAMPLES
from versionspace.learners.description import RULE_WEIGHT, beats_chance, list_gains, unexplained
from versionspace.learners.rules.growing import Search, Stop, grow, insignificant
from versionspace.learners.rules.refinement import Conjunction, Task
from versionspace.learners.rules.revision import revised
from versionspace.learners.rules.rule_lists import Entry, RuleList, TrainingSet
from versionspace.learners.rules.separate_and_conquer import (
    Finder,
    Proposal,
    best_first,
    class_by_class,
)
from versionspace.logic import Hypothesis
from versionspace.row_sets import Bits

_WIDE = 4
"""To favour wide rules, the m of the m-estimate is multiplied by this."""

_NOISY = 0.4
"""A list that leaves this share of the labels' entropy suggests that the table is noisy."""

_PURE = 0.95
"""The precision from which a rule suggests that it is clean."""

_FEW_RULES = 8

_WORTH_REVISING = 1.5
"""Revision seldom rescues a list that is so many times as long as the best."""

_HOPELESS = 2
"""Covering stops once its rules alone are so many times as long as the best whole description."""


def shortest_list(
    training: TrainingSet, search: Search = grow, stop: Stop = insignificant
) -> RuleList:
    best = RuleList((), training.by_size[-1])
    most_bits = _HOPELESS * training.length(best)

    def give_up(entries: Sequence[Entry]) -> bool:
        return _rule_bits(training, entries) > most_bits

    find = _finder(training, search, stop)
    rare_first = partial(class_by_class, training, find, training.by_size)
    common_first = partial(class_by_class, training, find, training.by_size[::-1])
    covers = [rare_first, common_first, partial(best_first, training, find)]
    if not _has_pure_rules(training, find):
        wide = best_first(training, _finder(training, search, stop, _WIDE), give_up)
        best, covers = _better(training, best, revised(training, wide)), covers[:2]
        if unexplained(training.counts(training.taken(best))) > _NOISY:
            # A few rules for the rare class may still be the whole truth, with noise on top.
            most_bits = _rule_bits(training, best.entries) / 2
            few = rare_first(give_up)
            if len(few.entries) <= _FEW_RULES:
                few = revised(training, few)
            is_clearly_better = training.length(few) < training.length(best) - most_bits / 4
            return _better(training, best, few) if is_clearly_better else best
    lengths: dict[RuleList, float] = {}
    for cover in covers:
        found = cover(give_up)
        lengths[found] = training.length(found)
        most_bits = min(most_bits, _HOPELESS * lengths[found])
    for found in sorted(lengths, key=lengths.__getitem__):
        if lengths[found] <= _WORTH_REVISING * training.length(best):
            best = _better(training, best, revised(training, found))
    return best


def _rule_bits(training: TrainingSet, entries: Sequence[Entry]) -> float:
    return sum([training.rule_length(body) for body, _ in entries])


def _better(training: TrainingSet, best: RuleList, other: RuleList) -> RuleList:
    gains = list_gains(training.counts(training.taken(other)))
    bits = np.array([training.rule_length(body) for body, _ in other.entries]) / RULE_WEIGHT
    return training.shortest([best, other]) if beats_chance(gains, bits) else best


def _has_pure_rules(training: TrainingSet, find: Finder) -> bool:
    """Whether pure rules cover half of the rarest class that has the rows to tell."""
    left, weigh = training.rows, training.weigh
    large = (one for one in training.by_size[:-1] if weigh(training.classes[one]) >= FEW_EXAMPLES)
    label = next(large, training.by_size[0])
    members = training.classes[label]
    while 2 * weigh(left & members) > weigh(members):
        rule = find(left, label)
        if rule is None or weigh(rule.rows & members) < _PURE * weigh(rule.rows):
            return False
        left ^= rule.rows
    return True


def list_as_found(training: TrainingSet, search: Search, stop: Stop) -> RuleList:
    """Plain covering, from the rarest class, with no revision."""
    rule_list = class_by_class(training, _finder(training, search, stop), training.by_size)
    while len(rule_list.entries) > training.max_rules or training.room(rule_list) < 0:
        rule_list = rule_list._replace(entries=rule_list.entries[:-1])
    return rule_list._replace(default=training.commonest(training.uncovered(rule_list)[-1]))


def _finder(training: TrainingSet, search: Search, stop: Stop, m_factor: float = 1) -> Finder:
    @cache
    def find(left: Bits, label: int) -> Proposal | None:
        task = training.task(left, label)
        task = replace(task, m=m_factor * task.m)
        rule = _checked(task, search(task))
        if rule is None or not rule.positives or stop(rule, task):
            return None
        return Proposal(rule.body, rule.rows, task.estimate(rule.positives, rule.negatives))

    return find


def _checked(task: Task, found: object) -> Conjunction | None:
    """What a search returned, unless it has no condition or too many."""
    if isinstance(found, Hypothesis):
        found = task.conjunction(task.selectors.body_of(found.conditions or ()))
    if found is not None and not isinstance(found, Conjunction):
        raise InputError(
            "search(task) returns one of the task's rules, a Hypothesis or None; "
            f"this is of type {type(found).__name__}."
        )
    return found if found and found.body and task.is_allowed(found.body) else None
