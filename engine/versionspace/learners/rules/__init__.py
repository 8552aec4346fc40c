"""Rule sets: disjunctions of version spaces, for concepts that no single hypothesis describes.

The default learner has the outline of RIPPER (Cohen 1995): grow and prune a rule, cover, optimize,
and judge by description length. From the top down:

    learning               `learn_rules`, which picks a method
    noise_tolerant         the default method
    separate_and_conquer   the covering loop
    growing                the search for one rule, and the reason to stop
    revision               local search on a whole list
    size_limit             the best list of at most so many conditions
    places                 what a rule would save at one place of a list
    thresholds             the final placing of numeric thresholds
    refinement             one step of a search; the API for users' own searches
    rule_lists             lists of rules on the training rows, and their description length
    selectors              the elementary conditions, and the rows that they cover
    unlisted               those that Prolog makes on demand
    set_steps              those that choose a whole set of values

The other learners also give a `ruleset.RuleSet`:

    exact/                 lists without errors
    ../programs/           clauses for a relational target
    dynamic, blocks        rules learned example by example
"""

from versionspace.learners.rules.growing import grow, insignificant
from versionspace.learners.rules.learning import learn_rules
from versionspace.learners.rules.refinement import Conjunction, Task, foil_gain
from versionspace.learners.rules.ruleset import Rule, RuleSet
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
