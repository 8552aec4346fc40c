"""Learning a rule set from a table."""

import math
from functools import partial
from os import PathLike
from typing import Unpack

from versionspace.budgets import Progress
from versionspace.errors import InputError
from versionspace.language import Language
from versionspace.learners.classes import FEW_EXAMPLES, LabelledRows, check_limit, read_classes
from versionspace.learners.rules.covering import class_by_class
from versionspace.learners.rules.growing import Search, Stop, grow, insignificant
from versionspace.learners.rules.pricing import RuleBodies
from versionspace.learners.rules.revision import with_best_thresholds
from versionspace.learners.rules.rule_lists import Limits, RuleList, TrainingSet
from versionspace.learners.rules.ruleset import RuleSet
from versionspace.learners.rules.shortest import finder, shortest_list
from versionspace.learners.rules.size_limit import within_size
from versionspace.learners.rules.task import Score, foil_gain
from versionspace.learners.weights import ClassWeight, SampleWeight
from versionspace.limits import MAX_CLASSES
from versionspace.reading import Examples, ReadingOptions

_TOO_FEW = (
    "So few examples cannot tell noise from signal: no rule is shorter than the labels that it "
    "explains. These are the rules of --exact."
)


def learn_rules(
    table: object,
    language: Language | str | PathLike[str] | None = None,
    label: str | int | None = None,
    positive: object = None,
    *,
    exact: bool = False,
    max_rules: int | None = None,
    max_conditions: int | None = None,
    max_size: int | None = None,
    sample_weight: SampleWeight = None,
    class_weight: ClassWeight = None,
    score: Score | None = None,
    search: Search | None = None,
    stop: Stop | None = None,
    revise: bool | None = None,
    budget: float | None = None,
    progress: Progress | None = None,
    **reading: Unpack[ReadingOptions],
) -> RuleSet:
    """At most `max_rules` rules, with `max_conditions` conditions each and `max_size` in all.

    The table is read as by `learn`. Each label is a class; with `positive`, the others make one.
    `sample_weight` is a column or a number for each row, and `class_weight` is `"balanced"` or a
    weight by label.

    By default the rules are the shortest description of the labels that the search finds. With
    `exact` they make as few errors as the language allows, and up to `budget` steps go into proving
    them smallest. `score` ranks the refinements of a rule, `search` finds one rule, and `stop`
    says that a rule is not worth adding. `revise` says whether the list is then improved as a
    whole, which by default it is unless `stop` is given.

    For a relational language the rules are a program: definite clauses for `pos`. With `exact` it
    is the smallest that fits, and its search takes up to `budget` steps. `progress(done, all)` is
    called now and then.
    """
    check_limit("max_rules", max_rules, 0)
    check_limit("max_conditions", max_conditions, 1)
    check_limit("max_size", max_size, 0)
    if exact and (score or search or stop or revise is not None):
        raise InputError("exact has a search of its own. Leave out score, search, stop and revise.")
    examples = read_classes(
        table,
        language=language,
        label=label,
        positive=positive,
        sample_weight=sample_weight,
        class_weight=class_weight,
        **reading,
    )
    if examples.language.relational and not (score or search or stop or revise is not None):
        if max_size is not None or examples.weights is not None:
            raise InputError(
                "A program takes no weights and no limit on its size. Bound it with --max-rules "
                "and --max-conditions, and repeat an example to make it count more."
            )
        return _program(examples, exact, max_rules, max_conditions, budget, progress)
    if budget is not None and not exact:
        raise InputError("Only exact rules and relational programs have a budget. Leave it out.")
    if max_rules is None and examples.language.most_rules > 1:
        max_rules = examples.language.most_rules
    rows = LabelledRows.of(examples)
    if len(rows.labels) > MAX_CLASSES:
        raise InputError(
            f"The label has {len(rows.labels):,} different values, and rules tell at most "
            f"{MAX_CLASSES:,} classes apart. Name a column of classes with --label."
        )
    given = max_rules, max_conditions, max_size
    limits = Limits(*(math.inf if limit is None else limit for limit in given))
    if exact:
        from versionspace.learners.rules.exact.proof import proved

        return proved(_exact_rules(examples, rows, limits, progress), limits, budget)
    bodies = RuleBodies(rows.discounted(), exact=False)
    training = TrainingSet(bodies, rows.members, limits, score or foil_gain, progress)
    parts = search or partial(grow, stop=stop or insignificant), stop or insignificant
    if not (stop is None if revise is None else revise):
        return _rule_set(examples, training, *_as_found(training, *parts))
    rules = with_best_thresholds(training, within_size(training, shortest_list(training, *parts)))
    is_bare = not rules and training.errors(rules) and 0 not in limits
    if is_bare and rows.total < FEW_EXAMPLES and not (score or search or stop):
        return _exact_rules(examples, rows, limits, progress, _TOO_FEW)
    return _rule_set(examples, training, rules, training.labels(rules))


def _as_found(training: TrainingSet, search: Search, stop: Stop) -> tuple[RuleList, list[int]]:
    """Plain covering, from the rarest class. Each rule keeps the class that it was found for."""
    rules, labels = RuleList(), []
    for found in class_by_class(training, finder(training, search, stop), training.by_size):
        longer = (*rules, found.body)
        if len(longer) > training.limits.rules or training.size(longer) > training.limits.size:
            break
        rules = longer
        labels.append(found.label)
    return rules, [*labels, training.labels(rules)[-1]]


def _exact_rules(
    examples: Examples, rows: LabelledRows, limits: Limits, progress: Progress | None, *notes: str
) -> RuleSet:
    from versionspace.learners.rules.exact.ordering import exact_list

    training = TrainingSet(RuleBodies(rows, exact=True), rows.members, limits, progress=progress)
    rules, remarks = exact_list(training)
    return _rule_set(examples, training, rules, training.labels(rules), *notes, *remarks)


def _rule_set(
    examples: Examples, training: TrainingSet, rules: RuleList, labels: list[int], *notes: str
) -> RuleSet:
    *names, default = (training.bodies.labelled.labels[label] for label in labels)
    hypotheses = training.bodies.hypotheses(rules)
    return RuleSet.of(examples, zip(hypotheses, names, strict=True), default, notes)


def _program(
    examples: Examples,
    exact: bool,
    max_rules: int | None,
    max_conditions: int | None,
    budget: float | None,
    progress: Progress | None,
) -> RuleSet:
    from versionspace.learners.programs.learning import learn_program

    found = learn_program(examples, exact, max_rules, max_conditions, budget, progress)
    rules = RuleSet.of(
        found.examples, [(each, "pos") for each in found.clauses], "neg", found.notes
    )
    rules.optimal, rules.equally_small = found.optimal, found.equally_small
    if found.first_clauses is not None:
        rules.places = found.first_clauses
    return rules
