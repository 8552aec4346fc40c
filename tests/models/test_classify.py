"""The `classify` command."""

import json
from pathlib import Path
from random import Random

import pytest

import versionspace
from tests.models.plain import sqlite_labels, swipl_answers
from tests.oracle.space import Space, as_table, random_examples, random_instance, random_language
from versionspace import Language, learn, limits

FIXTURES = Path(__file__).parent / "fixtures"
FAMILY = Path(__file__).parents[2] / "examples" / "family"
DAYS = """sky,air_temp,humidity,wind,water,forecast
Sunny,Warm,Normal,Strong,Cool,Change
Rainy,Cold,Normal,Light,Warm,Same
Sunny,Warm,Normal,Light,Warm,Same
Sunny,Cold,Normal,Strong,Warm,Same
"""


def test_mitchells_four_days(run):
    found = run("classify", FIXTURES / "space-1.json", "-", "--json", stdin=DAYS).json
    assert [(row["verdict"], row["for"], row["against"]) for row in found] == [
        ("positive", 6, 0),
        ("negative", 0, 6),
        ("unknown", 3, 3),
        ("unknown", 2, 4),
    ]


@pytest.mark.parametrize("seed", range(40))
def test_verdicts_and_sides_agree_with_brute_force(seed, run, tmp_path):
    rng = Random(seed)
    language = random_language(rng, most=300, biased=seed % 4 == 0)
    examples = random_examples(rng, language, 6, rng.choice([0, 0.1]))
    if seed % 3 == 1:
        examples = [(instance, False) for instance, _ in examples]
    truth, model = Space(language, examples), tmp_path / "m.json"
    space = learn(as_table(examples), Language.parse(language.text))
    space.save(model)
    rows = [random_instance(rng, language, 0.1) for _ in range(10)]
    outcome = run("classify", model, "-", "--json", stdin=json.dumps(rows))
    if not truth.members:
        assert (outcome.code, outcome.out, "collapsed" in outcome.err) == (2, "", True)
        return
    assert [answer["verdict"] for answer in outcome.json] == list(map(truth.verdict, rows))
    for row, answer in zip(rows, outcome.json, strict=True):
        if answer["verdict"] == "unknown" and None not in row.values():
            assert space.hypothesis(answer["covering"]).covers(row)
            assert not space.hypothesis(answer["excluding"]).covers(row)


@pytest.mark.parametrize("name", ["best_fit", "rules", "tree"])
def test_labels_agree_with_the_exports(name, run, tmp_path):
    rng, path = Random(0), FIXTURES / f"{name}-1.json"
    menus = {
        "outlook": ["sunny", "overcast", "rain"],
        "temperature": ["hot", "mild"],
        "humidity": ["high", "normal"],
        "wind": ["weak", "strong"],
    }
    rows = [{k: rng.choice([*menu, "new", None]) for k, menu in menus.items()} for _ in range(200)]
    found = run("classify", path, "-", "--json", stdin=json.dumps(rows)).json
    labels, model = [answer["label"] for answer in found], versionspace.load(path)
    assert [labels] == [sqlite_labels(model, rows)] == swipl_answers([(model, rows)], tmp_path)
    if name == "tree":
        assert [answer["path"] for answer in found] == [each.path for each in model.explain(rows)]


def test_rules_answer_queries():
    model = versionspace.load(FIXTURES / "rules-1.json")
    listed = versionspace.query(model, "decision(N, H, L)")
    assert list(listed) == [
        {"N": rule.number, "H": rule.hypothesis.to_json(), "L": rule.label} for rule in model.rules
    ]
    goal = (
        "default(L), classify([], L, default), decision(1, H, _), covers(H, H), more_general([], H)"
    )
    assert [found["L"] for found in versionspace.query(model, goal)] == [model.default]


def test_batches_change_nothing_and_a_late_mistake_prints_nothing(run, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "BATCH_CELLS", 1000)
    header, _, body = DAYS.partition("\n")
    table = tmp_path / "days.csv"
    table.write_text(f"{header}\n{body * 1500}")
    command = "classify", FIXTURES / "space-1.json", table
    for style in ([], ["--json"]):
        assert run(*command, *style, "--stream").out == run(*command, *style).out
    table.write_text(f"{header}\n{body * 1500}{body.replace('Rainy', 'Foggy')}")
    outcome = run(*command, "--json", "--stream")
    assert (outcome.code, outcome.out, "line 6003" in outcome.err) == (2, "", True)


def test_new_atoms_bring_their_own_facts(run, tmp_path):
    model, facts = tmp_path / "m.json", tmp_path / "more.pl"
    learn(FAMILY / "grandmother.pl", FAMILY / "grandmother.vsl", facts=FAMILY / "facts.pl").save(
        model
    )
    facts.write_text("parent(x, y). parent(y, z). female(x). female(y). female(z).")
    found = [
        run("classify", model, "-", "--json", *more, stdin="grandmother(x, z).").json[0]["verdict"]
        for more in ([], ["--facts", facts])
    ]
    assert found == ["negative", "positive"]
    for language in ([], ["--language", FAMILY / "grandmother.vsl"]):
        options = ["--resume", model, "--facts", facts, *language, "--json"]
        outcome = run("learn", "-", *options, stdin="neg(grandmother(x, z)).")
        assert outcome.json["collapsed_at"] == 9


@pytest.mark.parametrize(
    ("kind", "reason"),
    [("real\nlimit rules 2", "several rules has no votes"), ("versions", "has no parent/2")],
)
def test_no_budget_is_suggested_where_none_would_count_the_votes(run, tmp_path, kind, reason):
    text = f'kind versions from "examples/gallery/versions.pl"\nattribute x: {kind}'
    (table := tmp_path / "t.csv").write_text("x,c\n1.5,yes\n3.5,no\n")
    learn(table, Language.parse(text)).save(tmp_path / "m.json")
    shown = " ".join(run("classify", tmp_path / "m.json", table).out.split())
    assert reason in shown and "--budget" not in shown


def test_a_table_that_cannot_be_streamed_is_said_to_be_read_whole(run, tmp_path):
    learn([{"a": "x", "c": "yes"}]).save(tmp_path / "m.json")
    done = run("classify", tmp_path / "m.json", "-", "--stream", "--json", stdin="a\nx\n")
    assert ([row["verdict"] for row in done.json], "whole" in done.err) == (["positive"], True)
