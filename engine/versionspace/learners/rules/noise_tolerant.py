"""The default method: the rule list with the shortest description that the search finds.

Separate and conquer runs three times: rare classes first as in RIPPER, common classes first, and
the best rule of any class first. Each list is optimized, and the shortest wins. One that mixes the
classes is often much the shortest, since an early rule can stand for a negation.
"""

from collections.abc import Sequence
from functools import cache, partial

from versionspace.errors import InputError
from versionspace.learners.rules.growing import Search, Stop, grow, insignificant
from versionspace.learners.rules.optimization import optimized
from versionspace.learners.rules.refinement import Conjunction, Task
from versionspace.learners.rules.rule_lists import Entry, RuleList, TrainingSet
from versionspace.learners.rules.separate_and_conquer import (
    Finder,
    Proposal,
    best_first,
    class_by_class,
)
from versionspace.logic import Hypothesis
from versionspace.tables.row_sets import Bits

_HOPELESS = 3
"""Covering stops once its rules alone are so many times as long as the best whole description."""


def shortest_list(training: TrainingSet, search: Search = grow) -> RuleList:
    find = _finder(training, search, insignificant)

    def find_majority(left: Bits, label: int) -> Proposal | None:
        proposal = find(left, label)
        right = 0 if proposal is None else (proposal.rows & training.classes[label]).bit_count()
        return proposal if proposal and 2 * right > proposal.rows.bit_count() else None

    best, seen = RuleList((), training.by_size[-1]), set()
    most_bits = _HOPELESS * training.length(best)

    def give_up(entries: Sequence[Entry]) -> bool:
        return sum([training.rule_length(body) for body, _ in entries]) > most_bits

    for cover in (
        partial(class_by_class, training, find_majority, training.by_size),
        partial(class_by_class, training, find_majority, training.by_size[::-1]),
        partial(best_first, training, find),
    ):
        if (found := cover(give_up)) not in seen:
            seen.add(found)
            best = training.shortest([best, optimized(training, found)])
            most_bits = _HOPELESS * training.length(best)
    return best


def list_as_found(training: TrainingSet, search: Search, stop: Stop) -> RuleList:
    """Plain covering, from the rarest class, for users who bring their own stopping rule."""
    rule_list = class_by_class(training, _finder(training, search, stop), training.by_size)
    if len(rule_list.entries) > training.max_rules:
        rule_list = rule_list._replace(entries=rule_list.entries[: int(training.max_rules)])
    return rule_list._replace(default=training.commonest(training.uncovered(rule_list)[-1]))


def _finder(training: TrainingSet, search: Search, stop: Stop) -> Finder:
    @cache
    def find(left: Bits, label: int) -> Proposal | None:
        task = training.task(left, label)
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
