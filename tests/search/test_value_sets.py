"""Attributes with many values, and tables with many rows, against plain counting."""

import itertools
import math
from collections import Counter
from random import Random

import pytest

from versionspace import Language, learn_rules, learn_tree
from versionspace.learners.rules import on_demand as rule_steps
from versionspace.learners.rules.exact import ordering
from versionspace.learners.search import candidates
from versionspace.learners.trees.splits import on_demand as tree_steps

VALUES = [f"v{n}" for n in range(7)]
KINDS = ["subset", f"subset {{ {', '.join(VALUES)} }}"]


def language(kind):
    return Language.parse(f"attribute v: {kind}\nattribute w: nominal")


def random_rows(rng, labels="ab", values=(*VALUES, None)):
    return [
        {"v": rng.choice(values), "w": rng.choice("xyz"), "y": rng.choice(labels)}
        for _ in range(60)
    ]


def wrong(model, rows):
    return sum(label != row["y"] for label, row in zip(model.predict(rows), rows, strict=True))


def unavoidable(rows):
    groups = {}
    for row in rows:
        groups.setdefault((row["v"], row["w"]), Counter())[row["y"]] += 1
    return sum(group.total() - max(group.values()) for group in groups.values())


def entropy(rows):
    return sum(n * math.log2(len(rows) / n) for n in Counter(row["y"] for row in rows).values())


@pytest.fixture
def few_are_many(monkeypatch):
    monkeypatch.setattr(candidates, "MANY_VALUES", 2)


@pytest.mark.parametrize("seed", range(10))
def test_no_set_of_values_gains_more_than_the_one_chosen(seed, few_are_many):
    rows = random_rows(Random(seed), values=VALUES)
    least = min(
        entropy([r for r in rows if r["v"] in some])
        + entropy([r for r in rows if r["v"] not in some])
        for size in range(1, len(VALUES))
        for some in itertools.combinations(VALUES, size)
    )
    gain = learn_tree(rows, language("subset"), prune=False).root.gains["v"]
    assert gain == pytest.approx((entropy(rows) - least) / len(rows))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", range(6))
def test_sets_of_values_fit_all_that_can_be_fitted(seed, kind, few_are_many, monkeypatch):
    monkeypatch.setattr(ordering, "EXACT_RULE_STEPS", seed % 2 * 2_000_000)
    rows = random_rows(Random(seed), "abc"[: 2 + seed % 3 // 2])
    for options in ({"prune": False}, {"smallest": True, "budget": 1000}):
        tree = learn_tree(rows, language(kind), **options)
        assert wrong(tree, rows) == tree.errors == unavoidable(rows) and not tree.optimal
    known = [row for row in rows if row["v"]]
    assert wrong(learn_rules(known, language(kind), exact=True), known) == unavoidable(known)


@pytest.mark.parametrize("learn", [learn_rules, learn_tree])
def test_a_set_of_many_values_is_one_step_but_noise_is_not_learned(learn):
    rng = Random(0)
    rows = [{"v": f"v{n % 1000}", "w": "x", "y": "ab"[n % 1000 % 3 > 0]} for n in range(4000)]
    model = learn(rows, language("subset"))
    assert (wrong(model, rows), len(model.decisions.rules) <= 2) == (0, True)
    noise = [row | {"y": rng.choice("ab")} for row in rows]
    assert len(set(learn(noise, language("subset")).predict(noise))) == 1


def test_a_path_abridges_a_long_set_and_the_tree_keeps_it_whole():
    rows = [{"v": f"v{n % 1000}", "w": "x", "y": "ab"[n % 2]} for n in range(4000)]
    tree = learn_tree(rows, language("subset"))
    steps = {step for found in tree.explain(rows) for step in found.path}
    assert len(steps) == 2 and all(" … " in step and len(step) < 200 for step in steps)
    assert str(tree).count(",") >= 499


def test_a_rule_leaves_out_a_few_of_many_values():
    rows = [
        {"v": f"v{n % 300}", "w": "xyzu"[n // 300 % 4], "y": "ab"[n % 300 < 5 or n // 300 % 4 > 0]}
        for n in range(6000)
    ]
    rules = learn_rules(rows, language("subset"), positive="a", stop=lambda rule, task: False)
    assert (rules.errors, rules.conditions) == (0, 2)
    assert rules.classify({"v": "unseen", "w": "x"}).label == "a"


@pytest.mark.parametrize(
    "kind", [*KINDS, "taxonomy { p { v0, v1, v2 }, q { v3, r { v4, v5, v6 } } }"]
)
@pytest.mark.parametrize("seed", range(4))
def test_rows_take_the_same_paths_however_prolog_is_asked(seed, kind, set_mode):
    rng = Random(seed)
    tree = learn_tree(random_rows(rng), language(kind), prune=False)
    unseen = random_rows(rng, values=[*rng.sample(VALUES, 5), None])
    expected = tree.explain(unseen)
    set_mode("forced")
    assert tree.explain(unseen) == expected


@pytest.mark.parametrize("learn", [learn_rules, learn_tree])
def test_refinements_that_a_sample_ranks_are_counted_on_all_rows(learn, monkeypatch):
    for module in (rule_steps, tree_steps):
        monkeypatch.setattr(module, "ROWS_SAMPLED", 100)
    rng = Random(0)
    words = ["".join(rng.choices("abcdefgh", k=14)) for _ in range(600)]
    rows = [{"v": word, "w": "x", "y": "ab"["gh" in word]} for word in words]
    model = learn(rows, language("contains"))
    assert wrong(model, rows) == model.errors == 0
