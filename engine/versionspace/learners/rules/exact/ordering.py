"""The choice among exact lists: one for each default class, and one that mixes the classes.

Rows that the language cannot tell from a commoner class are left out, since they must be errors.
Lists are compared by their errors and then their conditions. Where consistent rules run out, as
under limits, the noise-tolerant method takes the rows that are left.
"""

import math
from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from versionspace import limits
from versionspace.columns import Rows
from versionspace.learners.indistinguishable import majority_rows
from versionspace.learners.rules.exact.set_cover import SetCover, TooManyRules
from versionspace.learners.rules.noise_tolerant import shortest_list
from versionspace.learners.rules.revision import pruned, revised
from versionspace.learners.rules.rule_lists import Entry, FewestErrors, RuleList, TrainingSet
from versionspace.learners.rules.separate_and_conquer import Proposal, best_first
from versionspace.learners.rules.thresholds import with_best_thresholds
from versionspace.phrases import counted
from versionspace.row_sets import Bits, mask_of, rows_of

_OVERDRAFT = 10
"""Past so many times the budget, the list in hand is completed and no other is tried."""

_RULE_WORK = 25
"""For each row, the work on sets of rows that it takes to find and to optimize one rule."""

_EXTRA_RULES = 50
"""A list is given up once its rules exceed twice the conditions of an exact one, and these."""


def exact_list(given: TrainingSet) -> tuple[RuleList, list[str]]:
    """The list, and why it has errors if it has."""
    selectors, (winners, outvoted) = given.selectors, _outvoted(given)
    bounds = None if given.max_rules == math.inf else int(given.max_rules), given.max_conditions
    whole = FewestErrors(selectors, given.classes, *bounds)
    clean = FewestErrors(selectors, [rows & ~outvoted for rows in given.classes], *bounds)
    rule_lists = _consistent_lists(clean)
    if min(map(clean.errors, rule_lists)):
        rule_lists += [_continued(given, clean.shortest(rule_lists)), shortest_list(given)]
        rule_lists = [_polished(whole, rule_list) for rule_list in rule_lists]
    best = pruned(whole, with_best_thresholds(whole, whole.shortest(rule_lists)))
    notes = [_on_outvoted(given, winners, outvoted)] if outvoted else []
    return best, notes + [_on_errors(given, outvoted)] * bool(clean.errors(best))


def _consistent_lists(training: TrainingSet) -> list[RuleList]:
    """A list for each choice of default while the budget lasts, and one that mixes the classes."""
    selectors, found = training.selectors, list[RuleList]()
    share = limits.EXACT_RULE_STEPS / (min(len(training.by_size), 4) + 1)
    for default in training.by_size[::-1]:
        if len(found) < 2 or selectors.budget.spent < limits.EXACT_RULE_STEPS - share:
            order = [*(label for label in training.by_size if label != default), default]
            with suppress(TooManyRules):
                rule_list = _class_by_class(training, order, share, _most_rules(training, found))
                found.append(_polished(training, rule_list))
        if selectors.budget.spent > _OVERDRAFT * limits.EXACT_RULE_STEPS:
            return found
    most = _most_rules(training, found)
    mixed = _mixed(training, selectors.budget.spent + share, most)
    return found if len(mixed.entries) >= most else [*found, _polished(training, mixed)]


def _polished(training: TrainingSet, rule_list: RuleList) -> RuleList:
    """Once the search has ended, pruning alone brings nearly all that optimizing would."""
    selectors, rules = training.selectors, len(rule_list.entries)
    selectors.budget.record(_RULE_WORK * rules * selectors.count)
    is_over = (
        selectors.budget.spent > _OVERDRAFT * limits.EXACT_RULE_STEPS
        and rules <= training.max_rules
    )
    return (pruned if is_over else revised)(training, rule_list)


def _most_rules(training: TrainingSet, found: list[RuleList]) -> float:
    """The rules past which a further list has no hope of winning."""
    exact = [rule_list.entries for rule_list in found if not training.errors(rule_list)]
    sizes = (sum(training.selectors.size(body) for body, _ in entries) for entries in exact)
    return 2 * min(sizes, default=math.inf) + _EXTRA_RULES


def _class_by_class(
    training: TrainingSet, order: Sequence[int], budget: float, most_rules: float
) -> RuleList:
    """Cover each class but the last, in turn.

    Rows that no consistent rule can cover yet wait for another round, once others are out of
    their way.
    """
    selectors = training.selectors
    left, entries, before = training.rows, list[Entry](), None
    while left != before:
        before = left
        for label in order:
            if len(training.present(left)) > 1 and left & training.classes[label]:
                allowance = selectors.budget.spent + budget / (len(order) - 1)
                cover = SetCover(training.task(left, label), allowance)
                for body in cover.best(most_rules - len(entries)):
                    entries.append(Entry(body, label))
                    left &= ~selectors.covered(body)
        budget /= 4
    return RuleList(tuple(entries), training.commonest(left))


def _mixed(training: TrainingSet, budget: float, most_rules: float) -> RuleList:
    selectors = training.selectors

    def find(left: Bits, label: int) -> Proposal | None:
        task = training.task(left, label)
        if (body := SetCover(task, budget).propose(task.pos)) is None:
            return None
        rows = selectors.covered(body) & left
        return Proposal(body, rows, selectors.weigh(rows) / selectors.size(body))

    return best_first(training, find, lambda entries: len(entries) >= most_rules)


def _continued(training: TrainingSet, start: RuleList) -> RuleList:
    """A list, followed by inconsistent rules for the rows that it leaves."""
    left = training.uncovered(start)[-1]
    if not left:
        return start
    classes = [members & left for members in training.classes]
    rest = shortest_list(TrainingSet(training.selectors, classes, None, training.max_conditions))
    return RuleList(start.entries + rest.entries, rest.default)


def _outvoted(training: TrainingSet) -> tuple[Rows, Bits]:
    """The `majority_rows`, with ties to the larger class, and the rows of the other classes."""
    rank = np.empty(training.selectors.count, np.intp)
    for place, label in enumerate(reversed(training.by_size)):
        rank[rows_of(training.classes[label])] = place
    winners = majority_rows(training.selectors.candidates, rank)
    return winners, mask_of(rank != rank[winners])


def _on_outvoted(training: TrainingSet, winners: Rows, outvoted: Bits) -> str:
    examples, row = training.selectors.candidates.examples, int(rows_of(outvoted)[0])
    first, second = sorted((row, int(winners[row])))
    errors = counted(training.weigh(outvoted), "error")
    return (
        f"No rules of this language can make fewer than {errors}: "
        f"it cannot tell apart some examples with different labels, such as {first + 1} "
        f"({examples.place(first)}) and {second + 1} ({examples.place(second)})."
    )


def _on_errors(training: TrainingSet, outvoted: Bits) -> str:
    is_limited = training.max_conditions is not None or training.max_rules != math.inf
    bounds = "within these limits" if is_limited else "in this language"
    rows = "all the other examples" if outvoted else "every example"
    return f"The search found no rules {bounds} that get {rows} right."
