"""Proving that exact rules are smallest, by the search behind `limit rules K`.

Of two classes, one gets rules and the other is the default. For each choice, the search looks for
fewer conditions than the rules in hand have. It finds smaller rules, or shows that there are none,
or runs out of steps. If the rules in hand make errors under a limit on their number, it looks for
any that make none.
"""

import math

import numpy as np

from versionspace.bridge import call
from versionspace.budgets import steps_of
from versionspace.learners.classes import without_weightless
from versionspace.learners.rules.rule_lists import Limits
from versionspace.learners.rules.ruleset import RuleSet
from versionspace.limits import MAX_STEPS, PROOF_STEPS
from versionspace.logic import Hypothesis, Logic
from versionspace.space.state.disjunctions import DisjunctiveEvidence

_ROWS_A_STEP = 2048


def proved(rules: RuleSet, limits: Limits, budget: float | None) -> RuleSet:
    """`rules`, or better ones, with `optimal` set."""
    examples = without_weightless(rules.examples)
    # Each class gets half, and a step on the masks of many rows costs more.
    steps = steps_of(budget, PROOF_STEPS) // (2 + len(examples) // _ROWS_A_STEP)
    logic, rules.optimal = Logic(examples.reader), not len(rules) and not rules.errors
    # A learned rule covers no row that lacks its value, where a hypothesis of a space may.
    has_gaps = any(column.missing.any() for column in examples.columns)
    is_hopeless = rules.errors and limits.rules == math.inf
    if is_hopeless or len(rules.classes) != 2 or has_gaps or logic.having("composed"):
        return rules
    labels, is_proved = np.array(examples.labels.cells()), True
    for label, default in (rules.classes, rules.classes[::-1]):
        evidence = DisjunctiveEvidence.empty(logic).extended(examples.columns, labels == label)
        if not evidence.is_affordable(steps):
            is_proved = False
            break
        most = rules.conditions if limits.rules == math.inf else limits.rules
        too_many = min(MAX_STEPS, limits.size) + 1
        asked = evidence.space, most, too_many if rules.errors else rules.conditions, steps
        term, is_whole = call("disjunctions/fewest", "fewer_conditions", *asked)
        is_proved &= is_whole in (True, "true")
        if term == "none":
            continue
        found = Hypothesis.from_term(logic, term).rules
        if all(rule.size <= limits.conditions for rule in found):
            widest_first = sorted(found, key=lambda rule: -rule.covered(examples).sum())
            rules = RuleSet.of(rules.examples, [(rule, label) for rule in widest_first], default)
        else:
            is_proved = False
    rules.optimal = is_proved and not rules.errors
    return rules
