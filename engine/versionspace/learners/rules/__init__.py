"""Rule sets: disjunctions of version spaces, for concepts that no single hypothesis describes."""

from versionspace.learners.rules.growing import grow, insignificant
from versionspace.learners.rules.induction import learn_rules
from versionspace.learners.rules.ruleset import Prediction, Rule, RuleSet
from versionspace.learners.rules.task import Conjunction, Task, foil_gain

__all__ = [
    "Conjunction",
    "Prediction",
    "Rule",
    "RuleSet",
    "Task",
    "foil_gain",
    "grow",
    "insignificant",
    "learn_rules",
]
