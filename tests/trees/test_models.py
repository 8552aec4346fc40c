"""A tree gives the same labels once saved, as rules, in plain swipl and in SQLite."""

import json
from random import Random

import pytest

import versionspace
from tests.models.plain import sqlite_labels, swipl_answers
from tests.oracle import richer
from tests.oracle.kinds import BUILT_IN
from tests.oracle.space import random_instance, random_language
from versionspace import InputError, Language, learn_tree, read_examples

AWKWARD = ["it's", 'say "no"', "back\\slash", "%_", "Été", "[]", "); DROP --", "007"]
IN_SQL = [*BUILT_IN, richer.prefix, richer.suffix, richer.contains, richer.derived]


def random_case(seed, makers):
    """A tree, and rows that have missing and unseen values."""
    rng = Random(seed)
    maker = makers[seed % len(makers)]
    language = random_language(rng, [maker, maker, rng.choice(BUILT_IN)])
    rows = [random_instance(rng, language, 0.15) for _ in range(20)]
    table = [row | {"class": rng.choice(["yes", "no", "maybe"])} for row in rows] * 2
    examples = read_examples(table, Language.parse(language.text), classes=True)
    tree = learn_tree(examples, prune=seed % 4 == 0)
    wrong = sum(row["class"] != p for row, p in zip(table, tree.predict(table), strict=True))
    assert wrong == tree.errors
    return tree, rows + [random_instance(rng, language, 0.2, probes=True) for _ in range(30)]


def awkward_case(prune):
    rng = Random(prune)

    def row(words):
        number = rng.choice([0.1, -0.0, 1e22, -2.5, 0.1 + 0.2, None])
        return {'the "a"': rng.choice(words), "b": rng.choice(words[-4:]), "Größe's": number}

    table = [row([*AWKWARD, None]) | {"y": rng.choice(AWKWARD[:3])} for _ in range(50)] * 3
    return learn_tree(table, prune=prune), [row([*AWKWARD, None, "new"]) for _ in range(150)]


@pytest.mark.parametrize("seed", range(3 * len(richer.EVERY_KIND)))
def test_rules_and_saved_trees_in_every_kind_of_language(seed, tmp_path):
    tree, rows = random_case(seed, richer.EVERY_KIND)
    expected = tree.predict(rows).tolist()
    assert tree.decisions.predict(rows).tolist() == expected
    tree.save(tmp_path / "model.json")
    loaded = versionspace.load(tmp_path / "model.json")
    assert (loaded.nodes, str(loaded)) == (tree.nodes, str(tree))
    assert loaded.explain(rows) == tree.explain(rows)


def test_exports(tmp_path):
    cases = [random_case(seed, IN_SQL) for seed in range(len(IN_SQL))]
    cases += [awkward_case(True), awkward_case(False)]
    assert any(rule.missing for tree, _ in cases for rule in tree.decisions.rules)
    expected = [tree.predict(rows).tolist() for tree, rows in cases]
    assert [sqlite_labels(*case) for case in cases] == expected
    assert swipl_answers(cases, tmp_path) == expected


@pytest.fixture
def model(run, cases, tmp_path):
    run("tree", cases / "playtennis.csv", "--save", tmp_path / "model.json")
    return tmp_path / "model.json"


def test_classify_gives_the_path(run, cases, model):
    first = run("classify", model, cases / "playtennis.csv", "--json").json[0]
    assert (first["label"], first["path"]) == ("no", ["outlook = sunny", "humidity = high"])
    assert "humidity = high" in run("classify", model, cases / "playtennis.csv").out


def test_query(run, model):
    day = "[outlook=rain, temperature=hot, humidity=high, wind=strong]"
    assert run("query", model, f"classify({day}, L)", "--json").json == [{"L": "no"}]


@pytest.mark.parametrize(
    "damage",
    [
        lambda nodes: nodes.clear(),
        lambda nodes: nodes.pop(),
        lambda nodes: nodes.append({"counts": [1, 1]}),
        lambda nodes: nodes[1]["branches"][0].__setitem__(1, 0),
        lambda nodes: nodes[0]["branches"][0].__setitem__(2, []),
        lambda nodes: nodes[0]["branches"][0].__setitem__(0, ["rest"]),
        lambda nodes: nodes[0].update(attribute="wind"),
        lambda nodes: nodes[0].update(attribute=["wind"]),
        lambda nodes: nodes[0].update(counts=[0, 0]),
        lambda nodes: nodes[2].update(counts=[1]),
        lambda nodes: nodes[0].update(gains={"wind": "much"}),
    ],
)
def test_a_damaged_file_is_refused(model, damage):
    data = json.loads(model.read_text())
    damage(data["model"]["nodes"])
    model.write_text(json.dumps(data))
    with pytest.raises(InputError, match="damaged"):
        versionspace.load(model)
