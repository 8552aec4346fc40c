"""Where the default tree sends a missing value."""

import json
from random import Random

import pytest

import versionspace
from tests.models.plain import sqlite_labels, swipl_answers
from tests.trees import truth
from versionspace import learn_tree


def damaged(seed, count=400, share=0.2):
    """The label is a function of three columns, of which cells are then lost at random."""
    rng, rows = Random(seed), []
    for _ in range(count):
        cells = {name: rng.choice("pppqr") for name in "abcd"}
        label = cells["b"] != "p" if cells["a"] == "p" else cells["c"] != "r"
        lost = {name: None for name in cells if rng.random() < share}
        rows.append(cells | lost | {"y": "yes" if label else "no"})
    return rows


@pytest.mark.parametrize("seed", range(8))
def test_a_lost_value_goes_with_the_value_or_the_rest_whichever_gains_more(seed):
    rows = damaged(seed)
    tree, labels = learn_tree(rows), [row["y"] for row in rows]
    for at, reached in tree.walk(tree.logic.instances(rows)):
        node, reached = tree.nodes[at], set(reached.tolist())
        assert node.size == len(reached)
        for name in node.gains:
            tests = [{value, lost} for value in ("p", "q", "r", None) for lost in (value, None)]
            met = [{n for n in reached if rows[n][name] in test} for test in tests]
            gains = [
                truth.gain(labels, [one, reached - one]) for one in met if set() < one < reached
            ]
            assert node.gains[name] == pytest.approx(max(gains, default=0), abs=1e-9)


def test_an_unseen_value_does_not_follow_the_missing_one():
    cells = [("p", "no")] * 10 + [("q", "yes")] * 8 + [("r", "yes")] * 8
    rows = [{"a": a, "y": y} for a, y in [*cells, (None, "no"), (None, "no")]]
    tree = learn_tree(rows)
    assert tree.classify({"a": None}) == ("no", ["a = p or missing"])
    assert tree.classify({"a": "new"}).label == "yes"


def test_the_order_of_the_rows_decides_no_tie():
    rows, asked = damaged(0, 60), damaged(1, 300)
    expected = learn_tree(rows).predict(asked).tolist()
    for seed in range(5):
        assert learn_tree(Random(seed).sample(rows, len(rows))).predict(asked).tolist() == expected


def test_rules_exports_and_saved_trees_agree(run, tmp_path):
    tree = learn_tree(damaged(0))
    rows = damaged(1, 150) + [row | {"a": "new"} for row in damaged(2, 20)]
    rows = [{name: row[name] for name in "abcd"} for row in rows]
    expected = tree.predict(rows).tolist()
    assert any(len(rule.or_missing) > 1 for rule in tree.decisions.rules)
    assert tree.decisions.predict(rows).tolist() == sqlite_labels(tree, rows) == expected
    assert swipl_answers([(tree, rows)], tmp_path) == [expected]
    tree.save(tmp_path / "model.json")
    assert versionspace.load(tmp_path / "model.json").explain(rows) == tree.explain(rows)
    (table := tmp_path / "table.json").write_text(json.dumps(damaged(0)))
    assert "(a = p or missing)" in run("tree", table, "--rules").out
    rules = run("tree", table, "--rules", "--json").json["rules"]
    assert any({"a": "p"} in rule.get("or_missing", ()) for rule in rules)


@pytest.mark.parametrize("seed", range(8))
def test_a_lost_number_goes_to_the_side_that_gains_more(seed):
    rng, edge = Random(seed), [6, 14][seed % 2]
    numbers = [rng.randrange(20) for _ in range(120)]
    labels = ["ab"[(x < edge) ^ (rng.random() < 0.1)] for x in numbers]
    numbers, labels = numbers + [None] * 120, labels * 2
    tree = learn_tree([{"x": x, "y": y} for x, y in zip(numbers, labels, strict=True)], max_depth=1)

    def division(cut, side):
        sides = [[n for n in range(120) if (numbers[n] > cut) == up] for up in (False, True)]
        sides[side].extend(range(120, 240))
        return sides

    cuts = sorted(set(numbers[:120]))[:-1]
    best = max(truth.gain(labels, division(cut, side)) for cut in cuts for side in (0, 1))
    assert tree.root.gains["x"] == pytest.approx(best)
