"""The default method: the rule list with the shortest description that the search finds.

In a noisy table, where no rule is certain, covering takes the best rule of any class and favours
wide rules. In a clean one it runs three times: rare classes first as in RIPPER, common classes
first, and the best rule of any class first. The lists are revised, and the shortest wins.
"""

from collections.abc import Iterable
from functools import cache

import numpy as np

from versionspace.errors import InputError
from versionspace.learners.classes import FEW_EXAMPLES
from versionspace.learners.description import RULE_WEIGHT, beats_chance, list_gains, unexplained
from versionspace.learners.rules.covering import Finder, Proposal, best_first, class_by_class
from versionspace.learners.rules.growing import Search, Stop, grow, insignificant
from versionspace.learners.rules.revision import revised
from versionspace.learners.rules.rule_lists import RuleList, TrainingSet
from versionspace.learners.rules.task import Conjunction, Task
from versionspace.learners.search.bodies import Made
from versionspace.logic import Hypothesis
from versionspace.row_sets import Bits

_WIDE = 4
"""To favour wide rules, the m of the m-estimate is multiplied by this."""

_PURE = 0.95
"""Rules of this precision for half of a class show that the table is clean."""

_NOISY = 0.4
"""Otherwise it is noisy if wide rules leave this share of the labels' entropy."""

_FEW_RULES, _FEW_CONDITIONS = 8, 3

_WORTH_REVISING = 1.5
"""Revision seldom rescues a list that is so many times as long as the best."""

_HOPELESS = 2
"""Covering stops once its rules alone are so many times as long as the best whole description."""

_TIMES_AS_MANY, _EXTRA_BITS = 4, 200
"""It also stops once they are so much longer than rules that explain most of the labels."""


def shortest_list(
    training: TrainingSet, search: Search = grow, stop: Stop = insignificant
) -> RuleList:
    find, best = finder(training, search, stop), RuleList()
    rare_first = class_by_class(training, find, training.by_size)
    if not _has_pure_rules(training, find):
        cover = best_first(training, finder(training, search, stop, _WIDE))
        wide = revised(training, _up_to(training, cover, _most_bits(training)))
        best = _better(training, best, wide)
        if _is_noisy(training, best):
            return _or_a_few(training, best, rare_first)
    common_first = class_by_class(training, find, training.by_size[::-1])
    found, most_bits = [], _most_bits(training, best)
    for cover in rare_first, common_first, best_first(training, find):
        found.append(_up_to(training, cover, most_bits))
        most_bits = min(most_bits, _most_bits(training, found[-1]))
        if _is_good_enough(training, found[-1]):
            break
    for rules in sorted(dict.fromkeys(found), key=training.length):
        if training.length(rules) <= _WORTH_REVISING * training.length(best):
            best = _better(training, best, revised(training, rules))
    return best


def _is_good_enough(training: TrainingSet, rules: RuleList) -> bool:
    """Where each step is a call to Prolog, another cover takes seconds and can save little."""
    is_dear = bool(training.bodies.candidates.unlisted)
    return is_dear and training.size(rules) <= _FEW_CONDITIONS and not training.errors(rules)


def _is_noisy(training: TrainingSet, rules: RuleList) -> bool:
    return unexplained(training.counts(training.taken(rules))) > _NOISY


def _most_bits(training: TrainingSet, rival: RuleList = ()) -> float:
    """The length past which the rules of a list have no hope of beating a rival."""
    most = _HOPELESS * training.length(rival)
    if _is_noisy(training, rival):
        return most
    return min(most, _TIMES_AS_MANY * sum(map(training.rule_length, rival)) + _EXTRA_BITS)


def _or_a_few(training: TrainingSet, best: RuleList, rare_first: Iterable[Proposal]) -> RuleList:
    """A few rules for the rare class may be the whole truth, with noise on top."""
    bits = sum(map(training.rule_length, best))
    few = _up_to(training, rare_first, bits / 2)
    if len(few) <= _FEW_RULES:
        few = revised(training, few)
    is_clearly_better = training.length(few) < training.length(best) - bits / 8
    return _better(training, best, few) if is_clearly_better else best


def _up_to(training: TrainingSet, cover: Iterable[Proposal], most_bits: float) -> RuleList:
    """The first rules of a cover, until they take more bits than this."""
    rules = []
    for proposal in cover:
        rules.append(proposal.body)
        if (most_bits := most_bits - training.rule_length(proposal.body)) < 0:
            break
    return tuple(rules)


def _better(training: TrainingSet, best: RuleList, other: RuleList) -> RuleList:
    gains = list_gains(training.counts(training.taken(other)))
    bits = np.array(list(map(training.rule_length, other))) / RULE_WEIGHT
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


def finder(training: TrainingSet, search: Search, stop: Stop, m_factor: float = 1) -> Finder:
    @cache
    def find(left: Bits, label: int) -> Proposal | None:
        task = training.task(left, label, m_factor)
        rule = _checked(task, search(task))
        if rule is None or not rule.positives or stop(rule, task):
            return None
        return Proposal(rule.body, label, rule.rows, task.estimate(rule.positives, rule.negatives))

    return find


def _checked(task: Task, found: object) -> Conjunction | None:
    """What a search returned, unless it has no condition or too many."""
    if isinstance(found, Hypothesis):
        bits, conditions = task.bodies.attribute_bits + 1, found.conditions or ()
        body = (task.bodies.priced(index, Made(own), bits) for index, own in conditions)
        found = task.conjunction(tuple(sorted(body)))
    if found is not None and not isinstance(found, Conjunction):
        raise InputError(
            "search(task) returns one of the task's rules, a Hypothesis or None; "
            f"this is of type {type(found).__name__}."
        )
    return found if found and found.body and task.is_allowed(found.body) else None
