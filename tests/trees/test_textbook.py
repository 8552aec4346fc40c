"""The published answers, and what the command prints."""

import json
from pathlib import Path
from random import Random

import pytest

from versionspace import InputError, Language, learn_tree

EXAMPLES = Path(__file__).parents[2] / "examples"
DAY = {"outlook": "sunny", "temperature": "hot", "humidity": "normal", "wind": "weak"}


@pytest.mark.parametrize("name", ["restaurant", "playtennis"])
@pytest.mark.parametrize("declared", [True, False])
@pytest.mark.parametrize("mode", [[], ["--no-prune"], ["--smallest"]])
def test_the_published_gains(run, cases, name, declared, mode):
    expected = json.loads((cases / f"{name}.json").read_text())
    language = ["--language", cases / f"{name}.vsl"] * declared
    found = run("tree", cases / f"{name}.csv", *language, *mode, "--json").json
    assert found["root"]["gains"] == pytest.approx(expected["gains"], abs=1e-4)
    assert found["root"]["entropy"] == pytest.approx(expected["entropy"], abs=1e-4)
    assert found["root"]["attribute"] == max(expected["gains"], key=expected["gains"].get)
    if mode:
        assert (found["tests"], found["errors"]) == (expected["fewest_tests"], 0)
        assert found["optimal"] == (True if mode == ["--smallest"] else None)


def test_the_trace_shows_examples_entropy_gains_and_ties(run, cases):
    text = run("tree", cases / "restaurant.csv", "--no-prune", "--trace").out
    assert (
        "Where patrons = Full\n  examples 2, 4, 5, 9, 10, 12\n  4 no, 2 yes: entropy 0.9183\n"
        in text
    )
    assert "patrons        gain 0.5409" in text
    assert "hungry ties with price, reservation, type and wait_estimate, and comes first." in text
    assert "No example has type = French" in text
    found = run("tree", cases / "restaurant.csv", "--no-prune", "--trace", "--json").json
    full = found["nodes"][found["root"]["branches"][1]["node"]]
    assert (full["examples"], full["attribute"]) == ([2, 4, 5, 9, 10, 12], "hungry")


@pytest.mark.parametrize("prune", [True, False])
def test_unseen_and_missing_values_get_the_majority_where_they_stop(cases, prune):
    tree = learn_tree(cases / "playtennis.csv", prune=prune)
    assert tree.classify(DAY) == ("yes", ["outlook = sunny", "humidity = normal"])
    assert tree.classify(DAY | {"outlook": "fog"}) == (
        "yes",
        ["outlook has a value with no branch"],
    )
    assert tree.classify(DAY | {"humidity": None}) == (
        "no",
        ["outlook = sunny", "humidity is missing"],
    )


def test_a_missing_value_has_a_branch_of_its_own_that_an_unseen_one_does_not_take():
    cells = [("red", "yes")] * 9 + [("blue", "no")] * 4 + [(None, "no")] * 4
    tree = learn_tree([{"colour": colour, "y": label} for colour, label in cells])
    assert tree.predict([{"colour": None}, {"colour": "green"}]).tolist() == ["no", "yes"]


def test_a_missing_number_goes_to_the_side_that_it_resembles():
    for side, text in [("low", "x ≤ 14 or missing"), ("high", "x > 14 or missing")]:
        rows = [{"x": x, "y": "low" if x < 15 else "high"} for x in range(20)]
        tree = learn_tree([{"x": None, "y": side}] * 3 + rows)
        assert (tree.tests, tree.classify({"x": None})) == (1, (side, [text]))


def test_a_threshold_lies_midway():
    tree = learn_tree([{"x": x, "y": "a" if x < 5 else "b"} for x in (1.5, 2, 3, 7, 8, 9)])
    assert str(tree) == "x ≤ 5 → a (3)\nx > 5 → b (3)"


def test_ordinals_taxonomies_and_derived_attributes():
    def tree(text, cells):
        rows = [{"x": x, "z": "a", "y": y} for x, y in cells] * 3
        return str(learn_tree(rows, Language.parse(f"{text}\nlabel y: yes"))).splitlines()

    cells = [("a", "yes"), ("b", "yes"), ("c", "no"), ("d", "no")]
    assert tree("attribute x: ordinal { a, b, c, d }", cells) == [
        "x ≤ b → yes (6)",
        "x ≥ c → no (6)",
    ]
    groups = "attribute x: taxonomy { p { a, b }, q { c, d } }"
    assert tree(groups, cells) == ["x = p → yes (6)", "x = q → no (6)"]
    derived = "column x: nominal\ncolumn z: nominal\nattribute same: boolean = x = z"
    assert sorted(tree(derived, cells[::2])) == ["same = false → no (3)", "same = true → yes (3)"]


@pytest.mark.parametrize(
    "table", sorted((EXAMPLES / "gallery").glob("*.csv")), ids=lambda p: p.stem
)
def test_every_language_of_the_gallery(table):
    tree = learn_tree(table, table.with_suffix(".vsl"), prune=False)
    assert (tree.tests > 0) == (max(tree.root.counts) < tree.root.size) and tree.errors == 0
    assert all(label == tree.labels[0] or path for label, path in tree.explain(table))


def test_clauses_grow_along_the_branch_that_meets_them(run):
    folder = EXAMPLES / "family"
    given = [folder / "grandmother.pl", "--language", folder / "grandmother.vsl"]
    given += ["--facts", folder / "facts.pl"]
    found = run("tree", *given, "--no-prune", "--json").json
    assert found["errors"] == 0
    assert found["root"]["branches"][0]["constraint"].startswith("grandmother(")
    refused = run("tree", *given, "--smallest")
    assert refused.code == 2 and "too many to list" in refused.err


def test_a_column_of_names_misleads_id3_and_not_c45():
    rng = Random(0)
    rows = [{"name": f"n{n % 58}", "sign": "ab"[n % 2], "y": "pq"[n % 2]} for n in range(60)]
    for row in rng.sample(rows[2:58], 4):
        row["y"] = "q" if row["y"] == "p" else "p"
    assert learn_tree(rows, prune=False).root.attribute == "name"
    assert [node.attribute for node in learn_tree(rows).nodes] == ["sign", None, None]


def test_pruning_removes_what_noise_grew():
    rng = Random(1)
    rows = [{f"a{i}": rng.choice("xyz") for i in range(8)} for _ in range(600)]
    for row in rows:
        row["y"] = (row["a3"] == "x") != (rng.random() < 0.05)
    assert learn_tree(rows, prune=False).tests > 20
    assert learn_tree(rows).tests == 1


def test_a_named_positive_label_makes_two_classes(run, data):
    iris = data / "uci" / "iris.csv"
    assert len(run("tree", iris, "--json").json["classes"]) == 3
    found = run("tree", iris, "--positive", "Iris-setosa", "--json").json
    assert (len(found["classes"]), found["tests"], found["errors"]) == (2, 1, 0)


def test_an_unproved_tree_is_marked(run, cases):
    given = ["tree", cases / "restaurant.csv", "--smallest", "--budget", 5]
    assert run(*given, "--json").json["optimal"] is False
    assert "Not proved smallest" in run(*given).out


def test_bad_options(run, cases):
    assert run("tree", cases / "restaurant.csv", "--budget", 5).code == 2
    with pytest.raises(InputError, match="max_depth must be a whole number"):
        learn_tree(cases / "restaurant.csv", max_depth=-1)
