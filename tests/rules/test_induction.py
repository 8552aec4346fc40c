"""The default learner finds planted rules through noise, and keeps its promises."""

import math
from collections import Counter
from datetime import date, timedelta
from itertools import combinations
from random import Random

import numpy as np
import pytest

from versionspace import InputError, Language, VersionSpace, learn_rules
from versionspace.learners.rules import grow


def planted(concept, count=600, noise=0.0, seed=0, gaps=0.0):
    """Three words and two numbers in each row. Noise draws the label of another row."""
    rng = Random(seed)
    rows = [
        {name: rng.choice("pqr") for name in "abc"} | {name: rng.random() for name in "xy"}
        for _ in range(count)
    ]
    labels = list(map(concept, rows))
    return [
        {name: None if rng.random() < gaps else cell for name, cell in row.items()}
        | {"class": rng.choice(labels) if rng.random() < noise else label}
        for row, label in zip(rows, labels, strict=True)
    ]


def either(row):
    return "yes" if row["a"] == row["b"] == "p" or (row["c"] == "q" and row["x"] > 0.6) else "no"


def three(row):
    return "low" if row["x"] < 0.3 else "mid" if row["a"] == "p" or row["y"] < 0.4 else "top"


@pytest.mark.parametrize(("concept", "conditions"), [(either, 4), (three, 3)])
@pytest.mark.parametrize("noise", [0, 0.2])
def test_planted_rules_are_found(concept, conditions, noise):
    fresh = planted(concept, seed=99)
    for seed in range(3):
        rules = learn_rules(planted(concept, noise=noise, seed=seed))
        assert np.mean(rules.predict(fresh) == [row["class"] for row in fresh]) > 0.97
        assert rules.conditions <= conditions + 2 * bool(noise)
        assert noise or not rules.errors


def test_chance_gives_no_rule():
    found = [len(learn_rules(planted(either, noise=1, seed=seed))) for seed in range(5)]
    assert found == [0] * 5


def test_a_mostly_empty_column_does_not_look_perfect():
    table = [{"note": None} | row for row in planted(either)]
    for row in [row for row in table if row["class"] == "yes"][:2]:
        row["note"] = "seen"
    assert not any("note" in rule.hypothesis.to_json() for rule in learn_rules(table))


@pytest.mark.parametrize("exact", [False, True])
def test_a_band_is_one_rule_and_outer_ends_are_open(exact):
    band = learn_rules([{"x": x, "y": 300 <= x < 611} for x in range(1000)], exact=exact)
    assert [rule.hypothesis.to_json() for rule in band] == [{"x": {"gt": 299, "le": 610}}]
    tail = learn_rules([{"x": x, "y": x >= 70} for x in range(100)], exact=exact)
    assert [tail.classify({"x": x}).label for x in (-1e9, 1e9)] == ["false", "true"]


@pytest.mark.parametrize("exact", [False, True])
def test_dates_are_cut_as_numbers_are_and_may_be_missing(exact):
    days = [date(2020, 1, 1) + timedelta(n) for n in range(300)]
    table = [{"day": day, "y": "summer" if 6 <= day.month <= 8 else "other"} for day in days]
    table += [{"day": None, "y": "undated"}] * 40
    rules = learn_rules(table, exact=exact)
    assert list(rules.predict(table)) == [row["y"] for row in table]
    assert rules.conditions == 3


@pytest.mark.parametrize("exact", [False, True])
def test_neighbouring_ranges_with_like_shares_never_make_separate_rules(exact):
    def stripes(row):
        return "abc"[int(row["x"] * 7) % 3] if row["a"] != "p" else "a"

    for seed in range(3 if exact else 6):
        table = [
            {name: row[name] for name in ("a", "x", "class")}
            for row in planted(stripes, 150 if exact else 900, 0.1, seed)
        ]
        rules = learn_rules(table, exact=exact).rules
        for first, second in combinations(rules, 2):
            one, other = first.hypothesis.to_json(), second.hypothesis.to_json()
            if abs(first.precision - second.precision) > 0.05:
                continue
            between = rules[first.number - 1 : second.number]
            if {rule.label for rule in between} == {first.label} and one.get("a") == other.get("a"):
                ends = [when.get("x", {}) for when in (one, other)]
                low = max(end.get("gt", -math.inf) for end in ends)
                assert low > min(end.get("le", math.inf) for end in ends), (one, other)


@pytest.mark.parametrize("exact", [False, True])
def test_the_same_input_gives_the_same_rules(exact):
    table = planted(three, 70, 0.15, gaps=0.05)
    assert str(learn_rules(table, exact=exact)) == str(learn_rules(table, exact=exact))


def test_the_order_of_the_rows_decides_nothing():
    table = planted(three, 300, 0.2, gaps=0.05)
    assert str(learn_rules(table)) == str(learn_rules(table[::-1]))


@pytest.mark.parametrize("options", [{}, {"exact": True}, {"stop": lambda rule, task: False}])
@pytest.mark.parametrize(("most", "longest"), [(0, None), (1, 2), (3, 1), (None, 1), (2, None)])
def test_limits_hold(options, most, longest):
    table = planted(three, 40 if "exact" in options else 100, 0.1, gaps=0.05)
    rules = learn_rules(table, max_rules=most, max_conditions=longest, **options)
    assert len(rules) <= (math.inf if most is None else most)
    assert all(rule.hypothesis.size <= (longest or math.inf) for rule in rules)
    guess = len(table) - max(Counter(row["class"] for row in table).values())
    assert rules.errors == guess if most == 0 else rules.errors < guess


def test_a_set_of_values_is_one_condition():
    table = [{"v": v, "y": v in "adf"} for v in "abcdefgh" * 6]
    rules = learn_rules(table, Language.parse("attribute v: subset"), max_conditions=1, max_rules=1)
    assert (rules.conditions, rules.errors) == (1, 0)


def test_figures_count_the_rows_that_reach_a_rule():
    table = planted(three, 200, 0.2, gaps=0.05)
    rules = learn_rules(table)
    left = table
    for rule in rules:
        covered = [rule.hypothesis.covers(row) for row in left]
        taken = [row["class"] for row, flag in zip(left, covered, strict=True) if flag]
        assert (rule.support, rule.precision) == (len(taken), taken.count(rule.label) / len(taken))
        left = [row for row, flag in zip(left, covered, strict=True) if not flag]
    assert rules.errors == sum(rules.predict(table) != [row["class"] for row in table])
    shares = rules.frequencies(table)
    assert np.allclose(shares.sum(axis=1), 1)
    assert list(np.array(rules.classes)[shares.argmax(axis=1)]) == list(rules.predict(table))


def test_a_label_with_too_many_values_is_refused():
    with pytest.raises(InputError, match="1,001 different values"):
        learn_rules([{"x": n % 7, "y": f"id{n}"} for n in range(1001)])


def test_the_members_of_a_rules_space_do_as_well():
    table = planted(three, 150, 0.1)
    rules = learn_rules(table)
    fired = rules.fired(table)
    for place, rule in enumerate(rules):
        assert any(specific <= rule.hypothesis for specific in rule.space.S)
        assert any(general >= rule.hypothesis for general in rule.space.G)
        own = np.array([row["class"] == rule.label for row in table])
        for other in rule.space.G.first(5).members:
            covered = other.covered(rules.examples)
            assert covered[own & (fired == place)].all()
            assert not covered[~own & (fired > place)].any()


def test_one_class_and_useless_columns():
    assert str(learn_rules([{"x": x, "y": "same"} for x in "abc"])) == "otherwise same"
    for exact in (False, True):
        table = [{"x": 7.5, "v": "k", "y": "ab"[n % 3 == 0]} for n in range(30)]
        assert str(learn_rules(table, exact=exact)) == "otherwise a"


def test_a_named_positive_stands_against_the_rest():
    assert learn_rules(planted(three), positive="low").classes == ("low", "not low")
    language = Language.parse("attribute x: real\nlabel class: low")
    assert learn_rules(planted(three), language).classes == ("low", "not low")


def test_another_score_guides_the_search():
    table = planted(either)

    def only_wide(p, n, P, N):
        return np.where(p + n > (P + N) * 0.9, p / (p + n), -np.inf)

    assert learn_rules(table, score=lambda p, n, P, N: (p + 1) / (p + n + 2)).errors == 0
    rules = learn_rules(table, score=only_wide, stop=lambda rule, task: False, max_rules=1)
    assert set(rules.rules[0].hypothesis.to_json()) <= {"x", "y"}


def test_another_stop_has_the_last_word():
    table = planted(either, noise=0.2)
    rules = learn_rules(table, stop=lambda rule, task: rule.positives < 40)
    assert rules.rules
    assert all(rule.counts[rule.label] >= 40 for rule in rules)
    assert len(learn_rules(table, stop=lambda rule, task: False)) > len(learn_rules(table))


def test_another_search_may_return_hypotheses():
    def star(task):
        examples = task.examples
        seed = np.arange(len(examples)) == examples.positive.argmax()
        members = VersionSpace.of(examples.take(seed | ~examples.positive)).G.first(20).members
        return max(members, key=lambda h: h.covered(examples).sum(), default=None)

    table = planted(either, 60)
    assert learn_rules(table, search=star, stop=lambda rule, task: False).errors == 0
    assert learn_rules(table, search=star).errors < 10
    assert str(learn_rules(table, search=grow)) == str(learn_rules(table))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"max_rules": -1}, "whole number from 0"),
        ({"max_conditions": 0.5}, "whole number from 1"),
        ({"exact": True, "search": grow}, "search of its own"),
        ({"score": lambda p, n, P, N: 1.0}, "shaped like p"),
        ({"search": lambda task: "x > 1"}, "of type str"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(InputError, match=message):
        learn_rules(planted(either, 50), **options)
