"""Data on which a careless tree would fail, loop or overflow the stack."""

import copy
import itertools
import json
import pickle

import pytest

import versionspace
from versionspace import learn_tree

MODES = [{}, {"prune": False}, {"smallest": True}]


def parity(width):
    return [
        {f"b{i}": bit for i, bit in enumerate(bits)} | {"odd": sum(bits) % 2}
        for bits in itertools.product((0, 1), repeat=width)
    ]


def test_id3_solves_parity_in_column_order():
    tree = learn_tree(parity(6), prune=False)
    assert (tree.errors, tree.tests) == (0, 63)
    assert set(tree.root.gains.values()) == {0}
    assert (tree.root.attribute, tree.root.ties) == ("b0", ("b1", "b2", "b3", "b4", "b5"))


def test_the_smallest_tree_for_parity_is_complete():
    tree = learn_tree(parity(4), smallest=True)
    assert (tree.errors, tree.tests, tree.optimal) == (0, 15, True)


def test_the_default_finds_a_pair_that_only_tells_together(run, tmp_path):
    rows = [row | {"odd": row["b2"] ^ row["b4"]} for row in parity(6)]
    tree = learn_tree(rows)
    assert (tree.errors, tree.tests, tree.root.attribute) == (0, 3, "b2")
    (table := tmp_path / "pair.json").write_text(json.dumps(rows))
    assert "Test b2." in run("tree", table, "--trace").out


@pytest.mark.parametrize("options", MODES)
@pytest.mark.parametrize(
    ("cells", "label", "errors"),
    [
        ([("a", 2.5, "p")], "p", 0),
        ([("a", 2.5, "p"), ("b", 3.5, "p")], "p", 0),
        ([("a", 2.5, "p"), ("a", 2.5, "q"), ("a", 2.5, "q")], "q", 1),
        ([(None, None, "p"), (None, None, "q"), (None, None, "q")], "q", 1),
    ],
    ids=["one row", "one class", "equal rows", "all missing"],
)
def test_nothing_to_test(options, cells, label, errors):
    rows = [dict(zip(("word", "number", "y"), row, strict=True)) for row in cells]
    tree = learn_tree(rows, **options)
    assert (tree.tests, tree.leaves, tree.errors) == (0, 1, errors)
    assert tree.root.gains == {"word": 0, "number": 0}
    assert tree.classify({"word": "new", "number": 9}) == (label, [])
    assert (tree.decisions.rules, tree.decisions.default) == ((), label)
    assert str(tree).startswith(f"anything → {label}")


def test_extreme_and_neighbouring_numbers_are_told_apart():
    numbers = [-1.7e308, -5e-324, 0.0, 5e-324, 0.3, 0.1 + 0.2, 1.6e308, 1.7e308]
    rows = [{"x": x, "y": "ab"[n % 2]} for n, x in enumerate(numbers)]
    assert learn_tree(rows, prune=False).predict(rows).tolist() == [row["y"] for row in rows]


def test_the_rules_of_a_tree_keep_only_the_tightest_bounds():
    rows = [{"x": n, "y": "abcdefgh"[n // 10]} for n in range(80)]
    decisions = learn_tree(rows).decisions
    assert max(len(rule.conditions) for rule in decisions.rules) <= 2
    assert decisions.predict(rows).tolist() == [row["y"] for row in rows]


def test_many_valued_columns_do_not_multiply_the_leaves():
    rows = [{"a": f"a{n // 2}", "b": f"b{(n + 1) // 2}", "y": "pq"[n % 2]} for n in range(600)]
    rows += [{"a": "a0", "b": "b0", "y": "p"}]
    tree = learn_tree(rows, prune=False)
    assert tree.errors == 0 and tree.leaves < 2 * len(rows)
    rows += [{"a": "new", "b": "b1", "y": ""}, {"a": None, "b": "b1", "y": ""}]
    rows += [{"a": "a7", "b": "b200", "y": ""}]
    assert tree.predict(rows).tolist() == tree.decisions.predict(rows).tolist()


def test_a_very_deep_tree(run, tmp_path):
    depth = 1100
    table, model = tmp_path / "zigzag.csv", tmp_path / "model.json"
    labels = ["ab"[n % 2] for n in range(depth + 1)]
    table.write_text("x,y\n" + "".join(f"{n / 2},{y}\n" for n, y in enumerate(labels)))
    found = run("tree", table, "--no-prune", "--rules", "--save", model, "--json").json
    assert (found["depth"], found["errors"], len(found["rules"])) == (depth, 0, depth)
    tree = versionspace.load(model)
    assert max(map(len, str(tree).splitlines())) < 150
    assert pickle.loads(pickle.dumps(copy.deepcopy(tree))).predict(table).tolist() == labels
    assert tree.decisions.predict(table).tolist() == labels
    assert len(tree.classify({"x": depth}).path) == depth
    assert learn_tree(table, smallest=True, budget=20_000).errors == 0


@pytest.mark.parametrize("prune", [False, True])
def test_few_of_many_values_at_a_node_and_some_missing(prune):
    rows = [
        {"a": f"a{n % 40}", "b": f"b{n % 40}-{n // 40 % 2}", "y": (n % 40 + n // 40) % 2 == 0}
        for n in range(800)
    ]
    rows += [{"a": f"a{n % 40}", "b": None, "y": n % 40 < 20} for n in range(400)]
    rows += [{"a": "other", "b": row["b"], "y": not row["y"]} for row in rows[:800]]
    tree = learn_tree(rows, prune=prune)
    for at, reached in tree.walk(tree.logic.instances(rows)):
        assert tree.nodes[at].size == len(reached)
    assert prune or (tree.errors == 0 and tree.leaves < 400)
