"""The choice among exact lists: one for each default class, and one that mixes the classes.

Rows that the language cannot tell from a commoner class are left out, since they must be errors.
Lists are compared by their errors and then their conditions. Where consistent rules run out, as
under limits, the default method takes the rows that are left.
"""

import math
from collections.abc import Iterator
from itertools import islice

import numpy as np

from versionspace.columns import Rows
from versionspace.learners.rules.covering import Proposal, best_first
from versionspace.learners.rules.exact.consistent_rules import consistent_cover
from versionspace.learners.rules.revision import pruned, revised, with_best_thresholds
from versionspace.learners.rules.rule_lists import FewestErrors, Limits, RuleList, TrainingSet
from versionspace.learners.rules.shortest import shortest_list
from versionspace.learners.rules.size_limit import within_size
from versionspace.learners.search import Body
from versionspace.limits import EXACT_RULE_STEPS
from versionspace.phrases import counted
from versionspace.row_sets import Bits, mask_of, rows_of

_WIDTH, _SECOND_WIDTH = 8, 24
"""The beam of the search for one rule. Greedy covers vary, so the best is made again by another."""

_OVERDRAFT = 3
"""Past so many times the budget, the list in hand is completed and no other is tried."""

_ROW_CELLS = 25
"""To find and to revise a rule takes as long as to read so many cells for each row of the table."""

_EXTRA_RULES = 50
"""A list is given up once its rules exceed twice the conditions of an exact one, and these."""


def exact_list(given: TrainingSet) -> tuple[RuleList, list[str]]:
    """The list, and why it has errors if it has."""
    bodies, limits = given.bodies, given.limits._replace(size=math.inf)
    # The classes are numbered from the largest, which then wins a tied vote.
    rank = np.argsort([-given.weigh(rows) for rows in given.classes], kind="stable").argsort()
    classes = rank[bodies.labelled.classes]
    winners = bodies.candidates.majority_rows(classes)
    outvoted = mask_of(classes != classes[winners])
    whole = FewestErrors(bodies, given.classes, limits)
    kept = [rows & ~outvoted for rows in given.classes]
    clean = FewestErrors(bodies, kept, limits, progress=given.progress)
    lists = _consistent_lists(clean)
    if min(map(clean.errors, lists)):
        noisy = TrainingSet(bodies, given.classes, limits)
        lists += [_continued(noisy, clean.shortest(lists)), shortest_list(noisy)]
        lists = [_polished(whole, rules) for rules in lists]
    best = with_best_thresholds(whole, whole.shortest(lists))
    notes = [_on_outvoted(given, winners, outvoted)] if outvoted else []
    notes += [_on_errors(limits, outvoted)] if clean.errors(best) else []
    return within_size(FewestErrors(bodies, given.classes, given.limits), best), notes


def _consistent_lists(training: TrainingSet) -> list[RuleList]:
    """A list for each choice of default while the budget lasts, and one that mixes the classes."""
    budget, most_rules = training.bodies.budget, training.bodies.count + 1
    share = EXACT_RULE_STEPS / (min(len(training.by_size), 4) + 2)
    lists: dict[RuleList, int | None] = {}
    """Each list with the default for which it was made."""

    def cover(default: int | None, width: int) -> None:
        nonlocal most_rules
        if default is None:
            found = _mixed(training, width, share)
        else:
            found = _class_by_class(training, default, width, share)
        if len(rules := tuple(islice(found, most_rules))) < most_rules:
            lists.setdefault(rules := _polished(training, rules), default)
            if not training.errors(rules):
                most_rules = min(most_rules, 2 * training.size(rules) + _EXTRA_RULES)

    for tried, default in enumerate([*training.by_size[::-1], None]):
        if tried < 2 or default is None or budget.spent < EXACT_RULE_STEPS - 2 * share:
            cover(default, _WIDTH)
        if budget.spent > _OVERDRAFT * EXACT_RULE_STEPS:
            break
    if budget.spent < EXACT_RULE_STEPS:
        cover(lists[training.shortest(lists)], _SECOND_WIDTH)
    return list(lists)


def _polished(training: TrainingSet, rules: RuleList) -> RuleList:
    """Past the budget, pruning alone brings nearly all that revising would."""
    budget = training.bodies.budget
    budget.record(_ROW_CELLS * len(rules) * training.bodies.count)
    is_over = budget.spent > _OVERDRAFT * EXACT_RULE_STEPS and len(rules) <= training.limits.rules
    return (pruned if is_over else revised)(training, rules)


def _class_by_class(
    training: TrainingSet, default: int, width: int, cells: float
) -> Iterator[Body]:
    """Cover each class but the default, from the rarest, within a budget of `cells` for all.

    Rows that no consistent rule can cover yet wait for another round, once others are out of
    their way.
    """
    bodies, left, before = training.bodies, training.rows, None
    order = sorted(training.by_size, key=lambda label: label == default)
    while left != before:
        before = left
        for label in order:
            if len(training.present(left)) > 1 and left & training.classes[label]:
                allowance = bodies.budget.spent + cells / (len(order) - 1)
                for body in consistent_cover(training.task(left, label), width, allowance):
                    yield body
                    training.report(left := left & ~bodies.covered(body))
        cells /= 4


def _mixed(training: TrainingSet, width: int, cells: float) -> Iterator[Body]:
    """At each step the rule of any class that covers most for its size."""
    allowance = training.bodies.budget.spent + cells

    def find(left: Bits, label: int) -> Proposal | None:
        body = next(consistent_cover(training.task(left, label), width, allowance), None)
        if body is None:
            return None
        rows = training.bodies.covered(body) & left
        return Proposal(body, label, rows, training.weigh(rows) / training.bodies.size(body))

    return (proposal.body for proposal in best_first(training, find))


def _continued(training: TrainingSet, start: RuleList) -> RuleList:
    """A list, followed by inconsistent rules for the rows that it leaves."""
    if not (left := training.taken(start)[-1]):
        return start
    classes = [members & left for members in training.classes]
    limits = Limits(conditions=training.limits.conditions)
    return start + shortest_list(TrainingSet(training.bodies, classes, limits))


def _on_outvoted(training: TrainingSet, winners: Rows, outvoted: Bits) -> str:
    examples, row = training.bodies.candidates.examples, int(rows_of(outvoted)[0])
    first, second = sorted((row, int(winners[row])))
    errors = counted(training.weigh(outvoted), "error")
    return (
        f"No rules of this language can make fewer than {errors}: "
        f"it cannot tell apart some examples with different labels, such as those of "
        f"{examples.place(first)} and {examples.place(second)}."
    )


def _on_errors(limits: Limits, outvoted: Bits) -> str:
    bounds = "in this language" if limits == Limits() else "within these limits"
    rows = "all the other examples" if outvoted else "every example"
    return f"The search found no rules {bounds} that get {rows} right."
