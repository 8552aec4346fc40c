"""Learning a rule set from a table."""

import math
from functools import partial
from os import PathLike
from typing import TypeAlias, Unpack

import numpy as np

from versionspace.budgets import Progress
from versionspace.errors import InputError
from versionspace.language import Language
from versionspace.learners.classes import FEW_EXAMPLES, LabelledRows, check_limit, read_classes
from versionspace.learners.rules.growing import Search, Stop, grow, insignificant
from versionspace.learners.rules.noise_tolerant import list_as_found, shortest_list
from versionspace.learners.rules.refinement import Score, foil_gain
from versionspace.learners.rules.revision import merged, pruned
from versionspace.learners.rules.rule_lists import FewestErrors, RuleList, TrainingSet
from versionspace.learners.rules.ruleset import RuleSet
from versionspace.learners.rules.selectors import Selectors
from versionspace.learners.rules.size_limit import within_size
from versionspace.learners.rules.thresholds import with_best_thresholds
from versionspace.learners.search import Candidates
from versionspace.learners.weights import ClassWeight, SampleWeight
from versionspace.limits import MAX_CLASSES
from versionspace.reading import Examples, ReadingOptions
from versionspace.row_sets import Bits, mask_of

_FEWEST_CUTS, _MOST_CUTS = 32, 128
"""Between these, a numeric column is cut at half the square root of the number of rows."""

_CUTS_FOR_A_CLASS = 3
"""Many classes need more, since each may have a range of its own."""

_Limits: TypeAlias = tuple[int | None, int | None, int | None]
"""`max_rules`, `max_conditions` and `max_size`."""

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
    limits = max_rules, max_conditions, max_size
    if exact:
        from versionspace.learners.rules.exact.proof import proved

        return proved(_exact_rules(examples, rows, limits), *limits, budget)
    selectors = _selectors(rows.discounted(), exact=False)
    training = TrainingSet(selectors, _members(rows), *limits, score or foil_gain, progress)
    parts = search or partial(grow, stop=stop or insignificant), stop or insignificant
    if not (stop is None if revise is None else revise):
        return _rule_set(examples, training, list_as_found(training, *parts))
    rule_list = within_size(training, shortest_list(training, *parts))
    rule_list = merged(training, pruned(training, with_best_thresholds(training, rule_list)))
    is_bare = not rule_list.entries and training.errors(rule_list) and 0 not in limits
    if is_bare and rows.total < FEW_EXAMPLES and not (score or search or stop):
        return _exact_rules(examples, rows, limits, _TOO_FEW)
    return _rule_set(examples, training, rule_list)


def _exact_rules(examples: Examples, rows: LabelledRows, limits: _Limits, *notes: str) -> RuleSet:
    from versionspace.learners.rules.exact.ordering import exact_list

    selectors, classes = _selectors(rows, exact=True), _members(rows)
    rule_list, remarks = exact_list(TrainingSet(selectors, classes, *limits[:2]))
    training = FewestErrors(selectors, classes, *limits)
    return _rule_set(examples, training, within_size(training, rule_list), *notes, *remarks)


def _members(rows: LabelledRows) -> list[Bits]:
    return [mask_of(np.equal(rows.classes, code)) for code in range(len(rows.labels))]


def _rule_set(examples: Examples, training: TrainingSet, found: RuleList, *notes: str) -> RuleSet:
    labels = training.selectors.labelled.labels
    hypotheses = training.selectors.hypotheses([entry.body for entry in found.entries])
    rules = zip(hypotheses, (labels[entry.label] for entry in found.entries), strict=True)
    return RuleSet.of(examples, rules, labels[found.default], notes)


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


def _selectors(rows: LabelledRows, *, exact: bool) -> Selectors:
    cuts = min(max(int(math.sqrt(rows.total * rows.discount) / 2), _FEWEST_CUTS), _MOST_CUTS)
    candidates = Candidates(
        rows.examples,
        weights=rows.weights,
        runs=rows.classes,
        most_cuts=None if exact else max(cuts, _CUTS_FOR_A_CLASS * len(rows.labels)),
        whole_sets=True,
        presence=True,
        midway=False,
    )
    return Selectors(candidates, rows, is_priced=not exact)
