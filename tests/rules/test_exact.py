"""Exact rule sets, against brute force and published answers."""

import csv
from collections import Counter
from functools import cache
from pathlib import Path
from random import Random

import pytest

from tests.oracle.richer import EVERY_KIND
from tests.oracle.space import as_table, random_examples, random_language
from tests.search.worlds import World
from versionspace import Language, learn_rules

EXAMPLES = Path(__file__).parents[2] / "examples"


def _is_separable(extensions, labels, rows):
    """Rivest's argument: a list exists if taking any pure rule, again and again, ends well."""
    left = set(rows)
    while len({labels[row] for row in left}) > 1:
        pure = [some for some in extensions if len({labels[row] for row in some & left}) == 1]
        if not pure:
            return False
        left -= pure[0]
    return True


def _unavoidable(extensions, labels):
    """The rows that lose the vote among those that every hypothesis treats alike."""
    groups = {}
    for row, label in enumerate(labels):
        groups.setdefault(tuple(row in some for some in extensions), Counter())[label] += 1
    return sum(votes.total() - max(votes.values()) for votes in groups.values())


def _fewest_conditions(extensions, labels, label):
    """The cheapest cover of one class by pure rules."""
    members = frozenset(row for row, given in enumerate(labels) if given == label)
    pure = {some: size for some, size in extensions.items() if some <= members}

    @cache
    def cost(left):
        if not left:
            return 0
        options = (size + cost(left - some) for some, size in pure.items() if min(left) in some)
        return min(options, default=float("inf"))

    return cost(members)


def _asks_for_a_value(rules):
    """With `missing` and `known`, rules can say what no hypothesis of the language can."""
    return any(f.name == "known" for rule in rules for f in rule.hypothesis.forms().values())


def _task(maker, seed):
    rng = Random(f"{maker.__name__} {seed}")
    language = random_language(rng, [maker, rng.choice(EVERY_KIND)], most=400, biased=seed == 3)
    examples = random_examples(rng, language, rng.randint(4, 14), 0.1 * (seed % 2), noise=0.25)
    instances = [instance for instance, _ in examples]
    extensions = {
        frozenset(n for n, instance in enumerate(instances) if language.covers(h, instance))
        for h in language.hypotheses(instances)
    }
    return as_table(examples), Language.parse(language.text), list(extensions)


@pytest.mark.parametrize("maker", EVERY_KIND)
def test_no_error_where_a_list_of_the_language_has_none(maker):
    for seed in range(4):
        table, language, extensions = _task(maker, seed)
        labels = [row["class"] for row in table]
        rules = learn_rules(table, language, exact=True)
        is_separable = _is_separable(extensions, labels, range(len(table)))
        assert not (is_separable and rules.errors)
        if not _asks_for_a_value(rules):
            assert (rules.errors == 0) == is_separable
            assert rules.errors >= _unavoidable(extensions, labels)
        assert bool(rules.notes) == bool(rules.errors)
        for found in (rules, learn_rules(table * 3, language)):
            first = [next((r.label for r in found if r.hypothesis.covers(x)), None) for x in table]
            assert [label or found.default for label in first] == list(found.predict(table))


@pytest.mark.parametrize("maker", EVERY_KIND)
def test_a_limit_counts_conditions_as_they_are_printed(maker):
    table, language, _ = _task(maker, 9)
    for exact in (False, True):
        rules = learn_rules(table * 4, language, exact=exact, max_conditions=1)
        assert all(rule.hypothesis.size == 1 and rule.support for rule in rules)


def test_no_more_conditions_than_the_best_disjunction():
    compared = 0
    for seed in range(150):
        world = World.random(Random(seed))
        labels, extensions = [row["label"] for row in world.rows], world.extensions()
        fewest = min(_fewest_conditions(extensions, labels, label) for label in ("yes", "no"))
        rules = learn_rules(world.rows, world.language, exact=True)
        is_separable = _is_separable(extensions, labels, range(len(labels)))
        assert (rules.errors == 0) == is_separable or _asks_for_a_value(rules), seed
        assert not (is_separable and rules.errors), seed
        if not rules.errors:
            assert rules.conditions <= fewest, seed
            compared += fewest > 1
        assert all(len(rule.hypothesis.conditions) <= (world.cap or 3) for rule in rules)
    assert compared > 25


def test_rules_tell_a_missing_value_from_the_others():
    cells = [("a", "p", "no"), (None, "p", "yes"), (None, None, "no"), ("b", None, "yes")]
    rules = learn_rules([dict(zip("xyz", row, strict=True)) for row in cells], exact=True)
    assert rules.errors == 0
    assert any({"known": False} in rule.hypothesis.to_json().values() for rule in rules)


def test_two_cuts_exclude_the_missing_value_of_a_bounded_range():
    table = [{"x": x, "y": x is not None} for x in (None, 0, 1, 2)]
    assert learn_rules(table, Language.parse("attribute x: integer 0..2"), exact=True).errors == 0


def test_contradictions_are_outvoted_and_named():
    cells = [("a", "yes"), ("b", "no"), ("a", "no"), ("a", "yes"), ("c", "no")]
    rules = learn_rules([{"x": x, "y": y} for x, y in cells], exact=True)
    assert str(rules) == "if x = a then yes (67% yes, against 40% overall)\notherwise no"
    assert rules.errors == 1
    assert "fewer than 1 error" in rules.notes[0]
    assert "those of row 1 and row 3" in rules.notes[0]


def test_a_row_of_weight_0_does_not_vouch_for_a_proof():
    """The weightless row contradicts another, so that no rules at all fit every row."""
    for seed in range(12):
        world = World.random(Random(seed))
        twin = world.rows[0] | {"label": "no" if world.rows[0]["label"] == "yes" else "yes"}
        weights = [1] * len(world.rows) + [0]
        alone = learn_rules(world.rows, world.language, exact=True, max_rules=2)
        rules = learn_rules(
            [*world.rows, twin], world.language, exact=True, max_rules=2, sample_weight=weights
        )
        assert (str(rules), rules.optimal) == (str(alone), alone.optimal)


def test_tic_tac_toe_is_its_eight_lines(data):
    rules = learn_rules(data / "uci/tic-tac-toe.csv", exact=True)
    assert (len(rules), rules.conditions, rules.errors, rules.default) == (8, 24, 0, "negative")


def test_mushrooms_with_subsets(data):
    with (data / "uci/mushroom.csv").open() as lines:
        names = next(csv.reader(lines))[:-1]
    language = Language.parse("\n".join(f"attribute {name}: subset" for name in names))
    rules = learn_rules(data / "uci/mushroom.csv", language, exact=True)
    assert rules.errors == 0
    assert rules.conditions <= 7


def test_monks_with_a_derived_equality(data):
    text = (EXAMPLES / "monks-1.vsl").read_text().replace("attribute same_shape_or_red", "#")
    rules = learn_rules(data / "uci/monks-1-train.csv", Language.parse(text), exact=True)
    assert {str(rule.hypothesis) for rule in rules} == {"same_shape = true", "jacket_color = red"}
    assert rules.errors == 0


def test_clauses():
    folder = EXAMPLES / "family"
    for exact in (True, False):
        rules = learn_rules(
            folder / "grandmother.pl",
            folder / "grandmother.vsl",
            facts=[folder / "facts.pl"],
            exact=exact,
        )
        assert ([rule.label for rule in rules], rules.conditions, rules.errors) == (["pos"], 3, 0)


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize(("low", "high"), [(0, 611), (303, 611), (303, 1000), (1, 998)])
def test_a_range_keeps_its_ends_when_they_are_moved(low, high, exact):
    table = [{"x": x, "y": low <= x < high} for x in range(1000)] * 4
    rules = learn_rules(table, exact=exact)
    assert (rules.errors, rules.conditions) == (0, (low > 0) + (high < 1000))
