"""Rule sets: disjunctions of version spaces, for concepts that no single hypothesis describes.

The default learner has the outline of RIPPER (Cohen 1995): grow and prune a rule, cover, optimize,
and judge by description length. From the top down:

    learning     `learn_rules`, which picks a method
    shortest     the default method
    covering     separate and conquer
    growing      the search for one rule, and the reason to stop
    revision     local search on a whole list
    size_limit   the best list of at most so many conditions
    places       what a rule would save at one place of a list
    rule_lists   lists of rules on the training rows, and their description length
    task         one step of a search; the API for users' own searches
    on_demand    the steps on attributes whose candidates are not listed
    pricing      the bits that describe a rule

The other learners also give a `ruleset.RuleSet`:

    exact/                 lists without errors
    ../programs/           clauses for a relational target
    dynamic, blocks        rules learned example by example
"""

from versionspace.learners.rules.growing import grow, insignificant
from versionspace.learners.rules.learning import learn_rules
from versionspace.learners.rules.ruleset import Rule, RuleSet
from versionspace.learners.rules.task import Conjunction, Task, foil_gain
from versionspace.logic.decisions import Prediction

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
