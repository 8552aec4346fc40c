"""Learning a rule set from a table."""

import math
from functools import partial
from os import PathLike
from typing import Unpack

import numpy as np

from versionspace.errors import InputError
from versionspace.language import Language
from versionspace.learners.classes import classes_of, read_classes
from versionspace.learners.rules.growing import Search, Stop, grow
from versionspace.learners.rules.noise_tolerant import list_as_found, shortest_list
from versionspace.learners.rules.optimization import relabelled
from versionspace.learners.rules.refinement import Score, foil_gain
from versionspace.learners.rules.relational.definitions import (
    clause_notes,
    consistent_definition,
    definition,
)
from versionspace.learners.rules.rule_lists import TrainingSet
from versionspace.learners.rules.ruleset import RuleSet
from versionspace.learners.rules.selectors import Selectors
from versionspace.learners.rules.thresholds import with_best_thresholds
from versionspace.learners.search import Candidates
from versionspace.limits import MAX_CLASSES
from versionspace.reading import Examples, ReadingOptions
from versionspace.tables.columns import Codes
from versionspace.tables.row_sets import mask_of

_FEWEST_CUTS, _MOST_CUTS = 16, 256
"""Between these, a numeric column is cut at twice the square root of the number of rows."""

_FEW_EXAMPLES = 20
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
    score: Score | None = None,
    search: Search | None = None,
    stop: Stop | None = None,
    **reading: Unpack[ReadingOptions],
) -> RuleSet:
    """At most `max_rules` rules, of at most `max_conditions` conditions each, and a default.

    The table is read as by `learn`. Each label is a class; with `positive`, the others make one.

    By default they are the shortest description of the labels that the search finds. With `exact`
    they make as few errors as the language allows. `score` ranks the refinements of a rule,
    `search` finds one rule, and `stop` says that a rule is not worth adding; with `stop`, the rules
    are left as they were found.
    """
    _check_limit("rules", max_rules, 0)
    _check_limit("conditions in a rule", max_conditions, 1)
    if exact and (score or search or stop):
        raise InputError("exact has a search of its own. Leave out score, search and stop.")
    examples = read_classes(table, language=language, label=label, positive=positive, **reading)
    labels, codes = _classes(examples)
    is_definition = examples.language.relational and search is None and len(labels) == 2
    selectors, has_features = _selectors(examples, codes, exact, is_definition)
    classes = [mask_of(np.equal(codes, code)) for code in range(len(labels))]
    training = TrainingSet(selectors, classes, max_rules, max_conditions, score or foil_gain)
    is_small, notes = len(examples) < _FEW_EXAMPLES, list[str]()
    if exact and has_features:
        rule_list, notes = consistent_definition(training, labels.index("pos"))
    elif exact:
        from versionspace.learners.rules.exact.ordering import exact_list

        rule_list, notes = exact_list(training)
    elif stop:
        rule_list = list_as_found(training, search or partial(grow, stop=stop), stop)
    elif has_features:
        rule_list = definition(training, labels.index("pos"), is_small=is_small)
    else:
        rule_list = shortest_list(training, search or grow)
        rule_list = relabelled(training, with_best_thresholds(training, rule_list))
        is_bare = not rule_list.entries and training.errors(rule_list) and max_rules != 0
        if is_bare and is_small and not (score or search):
            rules = learn_rules(
                examples, exact=True, max_rules=max_rules, max_conditions=max_conditions
            )
            rules.notes = (_TOO_FEW, *rules.notes)
            return rules
    if examples.language.relational:
        notes += clause_notes(training, rule_list, exact=exact)
    hypotheses = selectors.hypotheses([entry.body for entry in rule_list.entries])
    rule_labels = [labels[entry.label] for entry in rule_list.entries]
    listed = zip(hypotheses, rule_labels, strict=True)
    return RuleSet.of(examples, listed, labels[rule_list.default], notes)


def _classes(examples: Examples) -> tuple[list[str], Codes]:
    if not len(examples):
        raise InputError("There are no examples to learn rules from.")
    labels, codes = classes_of(examples)
    if len(labels) > MAX_CLASSES:
        raise InputError(
            f"The label has {len(labels):,} different values, and rules tell at most "
            f"{MAX_CLASSES:,} classes apart. Name a column of classes with --label."
        )
    return labels, codes


def _selectors(
    examples: Examples, codes: Codes, exact: bool, is_definition: bool
) -> tuple[Selectors, bool]:
    """The selectors to search, and whether they are the features of a relational language."""
    cuts = min(max(2 * math.isqrt(len(examples)), _FEWEST_CUTS), _MOST_CUTS)
    if is_definition:
        from versionspace.learners.rules.relational.features import Features

        features = Features(examples, codes, cuts, exact=exact)
        # In a language so small, an exact search can refine clause by clause, which misses less.
        if not (exact and features.is_whole):
            return features, True
    candidates = Candidates(
        examples, runs=codes, most_cuts=None if exact else cuts, whole_sets=True
    )
    return Selectors(candidates, is_priced=not exact), False


def _check_limit(what: str, limit: object, least: int) -> None:
    if limit is not None and not (isinstance(limit, int | np.integer) and limit >= least):
        raise InputError(f"The limit on {what} is a whole number from {least}, not {limit!r}.")
