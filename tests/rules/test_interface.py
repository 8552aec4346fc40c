"""The command, and rule sets as saved, queried and exported."""

import json
import pickle
from pathlib import Path
from random import Random

import pytest

import versionspace
from tests.models.plain import sqlite_labels, swipl_answers
from versionspace import InputError, Language, learn_rules

TENNIS = Path(__file__).parents[2] / "examples" / "playtennis.csv"
WORDS = ["it's", 'say "no"', "back\\slash", "%_", "Été", "[]", "); DROP --", "007"]


def test_json(run):
    result = run("rules", TENNIS, "--exact", "--json").json
    assert [(rule["label"], rule["when"], rule["support"]) for rule in result["rules"]] == [
        ("no", {"outlook": "sunny", "humidity": "high"}, 3),
        ("no", {"outlook": "rain", "wind": "strong"}, 2),
    ]
    assert (result["default"], result["conditions"], result["errors"]) == ("yes", 4, 0)


def test_spaces_and_limits(run):
    result = run("rules", TENNIS, "--spaces", "--max-rules", 1, "--json").json
    assert all(rule["when"] in rule["G"] for rule in result["rules"])
    assert len(result["rules"]) == 1
    assert run("rules", TENNIS, "--max-conditions", 0).code == 2
    assert run("rules", TENNIS, "--incremental", "--max-rules", 1).code == 2
    assert run("rules", TENNIS, "--incremental", "--json").json["errors"] == 0


def test_a_tiny_table_gets_exact_rules_and_a_note(run):
    result = run("rules", TENNIS.with_name("enjoysport.csv"), "--json").json
    assert (result["conditions"], result["errors"]) == (1, 0)
    assert "So few examples" in result["notes"][-1]


def test_classify_names_the_rule(run, tmp_path):
    model, table = tmp_path / "rules.json", tmp_path / "new.csv"
    table.write_text(
        "outlook,temperature,humidity,wind\nrain,hot,high,strong\nfog,hot,high,weak\nsunny,hot,?,weak\n"
    )
    assert run("rules", TENNIS, "--save", model).code == 0
    answers = run("classify", model, table, "--json").json
    assert [(row["label"], row["rule"]) for row in answers] == [("no", 2), *[("yes", None)] * 2]
    solutions = run("query", model, "decision(N, _, Label)", "--json").json
    assert solutions == [{"N": 1, "Label": "no"}, {"N": 2, "Label": "no"}]


def test_saved_and_pickled_rules_keep_their_figures(tmp_path):
    rules = learn_rules(TENNIS)
    rules.save(tmp_path / "rules.json")
    loaded, unpickled = (
        versionspace.load(tmp_path / "rules.json"),
        pickle.loads(pickle.dumps(rules)),
    )
    for other in (loaded, unpickled):
        assert (str(other), [rule.support for rule in other]) == (str(rules), [3, 2])
        assert (other.frequencies(TENNIS) == rules.frequencies(TENNIS)).all()
        with pytest.raises(InputError, match="does not keep its examples"):
            _ = other.rules[0].space


@pytest.mark.parametrize("positive", [None, "a"])
def test_a_loaded_set_regains_its_spaces_from_the_table(tmp_path, positive):
    table = [{"x": x, "y": label} for x, label in enumerate("aaabbbccc")]
    rules = learn_rules(table, positive=positive, exact=True)
    rules.save(tmp_path / "rules.json")
    again = versionspace.load(tmp_path / "rules.json").with_examples(table)
    assert (again.classes, again.counts.tolist()) == (rules.classes, rules.counts.tolist())
    for one, other in zip(rules, again, strict=True):
        assert list(map(str, one.space.G)) == list(map(str, other.space.G))


@pytest.mark.parametrize(
    "damage", [{"counts": [[1, 2]]}, {"counts": [[1, -2]] * 3}, {"classes": ["a", "b"]}]
)
def test_damaged_figures_are_refused(damage):
    rules = learn_rules(TENNIS)
    data = json.loads(json.dumps(rules.to_data()))
    with pytest.raises(InputError, match="damaged"):
        versionspace.RuleSet.from_data(data | damage, rules.language)


def _awkward(rng, count, words):
    def cell(choices):
        return None if rng.random() < 0.1 else rng.choice(choices)

    numbers = [-1e300, -0.1, 0.0, 0.1 + 0.2, 0.3, 1e-9, 2.5, 1e15]
    return [
        {"the 'word'": cell(words), 'a "set"': cell(words), "x": cell(numbers), "n": cell(range(9))}
        for _ in range(count)
    ]


def test_exports_give_every_prediction(tmp_path):
    rng = Random(0)
    language = Language.parse(
        "attribute \"the 'word'\": nominal\n"
        'attribute "a \\"set\\"": subset\n'
        "attribute x: real\nattribute n: integer"
    )
    table = [row | {"class": rng.choice(WORDS[:4])} for row in _awkward(rng, 60, WORDS)]
    rows = [{k: v for k, v in row.items() if k != "class"} for row in table]
    rows += _awkward(rng, 200, [*WORDS, "unseen"])
    models = [learn_rules(table, language, exact=True), learn_rules(table * 5, language)]
    expected = [list(model.predict(rows)) for model in models]
    assert all(len(set(labels)) == 4 for labels in expected)
    assert swipl_answers([(model, rows) for model in models], tmp_path) == expected
    for as_text in (False, True):
        assert [sqlite_labels(model, rows, as_text) for model in models] == expected


def test_counts_stand_apart_from_numeric_labels(run, tmp_path):
    (table := tmp_path / "table.csv").write_text("a,y\nx,0\nx,0\nz,1\n")
    assert "2 labelled 0 and 1 labelled 1" in run("rules", table).out


def test_a_missing_folder_is_named_once(run, tmp_path):
    outcome = run("rules", TENNIS, "--save", tmp_path / "absent" / "rules.json")
    assert (outcome.code, outcome.err.count("Cannot write")) == (2, 1)
