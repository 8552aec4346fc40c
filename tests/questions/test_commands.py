"""`learn`'s counts, `check`, `ask` and `teach`, as users run them."""

import json
import pickle
import re
import sys
from random import Random

import pytest

import versionspace
from versionspace.space.teaching.lesson import Lesson


@pytest.fixture
def learn(run, cases):
    def invoke(name, *options):
        return run("learn", cases / f"{name}.csv", "--language", cases / f"{name}.vsl", *options)

    return invoke


@pytest.fixture
def model(learn, tmp_path):
    learn("enjoysport", "--save", tmp_path / "sport.json")
    return tmp_path / "sport.json"


def test_learn_and_its_trace_give_sizes(learn):
    result = learn("enjoysport", "--trace", "--json").json
    assert (result["size"], result["G_size"]) == (6, 2)
    assert [step["size"] for step in result["steps"]] == [64, 32, 28, 6]
    assert learn("rectangles-real", "--json").json["size"] == "infinite"
    assert [learn("playtennis", "--json").json[key] for key in ("size", "G_size")] == [0, 0]


def test_learn_says_when_the_budget_ran_out(learn):
    result = learn("enjoysport", "--budget", "0", "--limit", "1", "--json").json
    assert (result["size"], result["G_size"]) == (None, None)
    shown = learn("enjoysport", "--budget", "0", "--limit", "1").out
    assert "Their number was not counted" in shown and "G was not counted" in shown
    assert "G has 2 members" in learn("enjoysport", "--budget", "all", "--limit", "1").out
    assert learn("enjoysport", "--budget", "lots").code == 2


def test_huge_sizes_are_printed(run, tmp_path):
    table = tmp_path / "wide.csv"
    names = [f"a{number}" for number in range(250)]
    table.write_text(f"{','.join(names)},class\n{'x,' * len(names)}yes\n")
    assert run("learn", table, "--json").json["size"] == 2**250
    assert "about 1.81e75 hypotheses" in run("learn", table).out


def test_check_counts_enjoysport(run, cases):
    result = run("check", cases / "enjoysport.vsl", "--json").json
    assert (result["instances"], result["hypotheses"], result["pac"]["examples"]) == (96, 973, 99)


def test_mitchells_four_queries(model):
    space = versionspace.load(model)
    queries = [
        "Sunny Warm Normal Strong Cool Change",
        "Rainy Cold Normal Light Warm Same",
        "Sunny Warm Normal Light Warm Same",
        "Sunny Cold Normal Strong Warm Same",
    ]
    rows = [dict(zip(space.language.names, query.split(), strict=True)) for query in queries]
    table = space.classify_all(rows)
    assert (table.votes_for, table.votes_against) == ([6, 0, 3, 2], [0, 6, 3, 4])
    assert space.ask(rows).row == 3


def test_ask(run, model, cases):
    result = run("ask", model, "--json").json
    assert (result["for"], result["against"], result["exact"]) == (3, 3, True)
    assert result["instance"]["wind"] == "Light"
    assert run("ask", model, cases / "enjoysport.csv", "--json").json is None
    assert "Nothing is left" in run("ask", model, cases / "enjoysport.csv").out


def test_ask_refuses_a_collapsed_space(run, learn, tmp_path):
    learn("playtennis", "--save", tmp_path / "tennis.json")
    outcome = run("ask", tmp_path / "tennis.json")
    assert outcome.code == 2 and "collapsed" in outcome.err


def planted(seed, kinds):
    rng = Random(seed)
    text = "\n".join(f"attribute a{number}: {rng.choice(kinds)}" for number in range(14))
    language = versionspace.Language.parse(text)
    first = {field.column: rng.choice(field.domain or range(30)) for field in language.fields}
    space = versionspace.VersionSpace(language)
    space.add(first, True)
    return space, space.sample(1, seed)[0]


@pytest.mark.parametrize("seed", range(2))
def test_searched_questions_find_a_planted_concept(seed):
    kinds = ["nominal { x, y, z }", "ordinal { low, mid, high }", *["integer 0..29"] * seed]
    space, concept = planted(seed, kinds)
    bits, lesson = space.size.bit_length(), Lesson(space)
    while question := lesson.question():
        lesson.answer(question, concept.covers(question.instance))
    assert list(space) == [concept]
    assert lesson.turns <= 1.2 * bits + 2


def test_questions_are_made_of_columns_not_of_derived_attributes():
    text = "column a: integer 0..3\ncolumn b: integer 0..3\nattribute sum: integer 0..6 = a + b"
    space = versionspace.VersionSpace(versionspace.Language.parse(text))
    concept, lesson = space.hypothesis({"sum": {"ge": 2, "le": 4}}), Lesson(space)
    while question := lesson.question():
        assert set(question.instance) == {"a", "b"} and question.exact
        lesson.answer(question, concept.covers(question.instance))
    assert list(space) == [concept]


@pytest.mark.parametrize(
    ("kind", "examples"),
    [
        ("real", {2.5: True, 1.25: False, 4: False}),
        ("date", {"2024-02-10": True, "2024-01-01": False, "2024-03-01": False}),
        ("tags { a, b, c }", {"a; b": True}),
        ("nominal", {"x": True}),
        ("prefix", {"abc": True, "abd": True, "x": False}),
        ("contains", {"an invoice": True, "invoice 2": True, "hello": False}),
    ],
)
def test_a_question_can_be_answered_in_any_kind(kind, examples):
    space = versionspace.VersionSpace(versionspace.Language.parse(f"attribute x: {kind}"))
    for cell, positive in examples.items():
        space.add({"x": cell}, positive)
    question = space.ask()
    assert space.classify(json.loads(json.dumps(question.instance))).verdict == "unknown"
    space.add(question.instance, True)
    assert space.classify(question.instance).verdict == "positive"


def test_teach_saves_undoes_and_skips(run, model):
    outcome = run("teach", model, stdin="what?\ns\nno\nundo\ny\nquit\n")
    assert outcome.code == 0 and "ask about something else" in outcome.out
    assert re.findall(r"Left: (\d)", outcome.out)[:4] == ["6", "6", "4", "6"]
    assert versionspace.load(model).examples.positive.tolist() == [1, 1, 0, 1, 1]


def test_teach_starts_from_a_language_and_overwrites_nothing(run, cases, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    typed = "e\nSunny\nWarm\nHigh\nStrong\nWarm\nSame\n" + "y\n" * 6
    assert "S = G: anything" in run("teach", cases / "enjoysport.vsl", stdin=typed).out
    saved = (tmp_path / "enjoysport.json").read_bytes()
    assert run("teach", cases / "enjoysport.vsl", stdin="y\n").code == 2
    assert (tmp_path / "enjoysport.json").read_bytes() == saved


def test_teach_in_a_terminal(model):
    pexpect = pytest.importorskip("pexpect")
    arguments = ["-m", "versionspace", "teach", str(model)]
    terminal = pexpect.spawn(sys.executable, arguments, encoding="utf-8", timeout=60)
    for left, answer in [(6, "y"), (3, "u"), (6, "n")]:
        terminal.expect_exact(f"Left: {left} hypotheses")
        terminal.expect_exact("[q]uit > ")
        terminal.sendline(answer)
    terminal.expect_exact("[q]uit > ")
    assert versionspace.load(model).size == 3
    terminal.sendintr()
    terminal.expect_exact("Saved as")
    terminal.expect(pexpect.EOF)
    terminal.close()
    assert terminal.exitstatus == 130
    assert versionspace.load(model).examples.positive.tolist() == [1, 1, 0, 1, 0]


def test_tolerance_is_saved_resumed_and_queried(run, learn, tmp_path):
    path = tmp_path / "tennis.json"
    first = learn("playtennis", "--tolerate", "6,1", "--save", path, "--json").json
    assert (first["status"], first["size"], first["tolerate"]) == ("open", 6, [6, 1])
    assert run("learn", "--resume", path, "--json").json["size"] == 6
    assert run("learn", "--resume", path, "--tolerate", "3,1", "--json").json["size"] == 1
    for goal, count in [("s(H)", len(first["S"])), ("g(H)", first["G_size"]), ("hypothesis(H)", 6)]:
        assert len(run("query", path, goal, "--json").json) == count
    space = pickle.loads(pickle.dumps(versionspace.load(path)))
    space.retract(1)
    assert space.tolerate == (6, 1)
    with pytest.raises(versionspace.InputError, match="tolerate the same"):
        space.merge(versionspace.VersionSpace.of(space.examples))


@pytest.mark.parametrize("given", ["1", "1,2,3", "-1,0", "a,b", "1,99999999"])
def test_a_bad_tolerance_is_refused(learn, given):
    assert learn("playtennis", "--tolerate", given).code == 2


@pytest.mark.parametrize("word", ["other", "Other"])
def test_a_new_value_differs_from_a_seen_other(run, tmp_path, word):
    versionspace.learn([{"a": word, "y": "yes"}]).save(model := tmp_path / "model.json")
    found = run("ask", model, "--json").json
    assert (found["instance"], found["for"], found["against"]) == ({"a": "other2"}, 1, 1)
    assert "other2 (any value not seen so far)" in run("ask", model).out


def test_check_bounds_the_sets_of_rules(run, tmp_path):
    (path := tmp_path / "two.vsl").write_text(
        "attribute a: boolean\nattribute b: boolean\nlimit rules 2"
    )
    result = run("check", path, "--json").json
    assert (result["hypotheses"], result["hypotheses_is_bound"]) == (1 + 9 + 36, True)
    assert 10 < versionspace.VersionSpace(versionspace.Language.from_file(path)).size <= 46
    assert "at most 46" in run("check", path).out


@pytest.mark.parametrize("signs", ["+++-", "--++"])
def test_each_step_of_a_trace_of_rules_fits_its_examples(signs):
    text = "attribute a: nominal { x, y, z }\nattribute b: nominal { x, y }\nlimit rules 2"
    space = versionspace.VersionSpace(versionspace.Language.parse(text))
    rows = [{"a": a, "b": b} for a, b in ["xx", "yx", "xy", "zy"]]
    for row, sign in zip(rows, signs, strict=True):
        space.add(row, sign == "+")
    for step in space.trace():
        for member in (*step.S.members, *step.G.members):
            said = "".join("-+"[member.covers(row)] for row in rows[: step.example])
            assert said == signs[: step.example]


@pytest.mark.parametrize("high", [3, 300])
def test_a_question_has_its_columns_as_declared(high):
    text = f"for n in {{ a, b, c }} {{ column $n: integer 0..{high} }}\nattribute d = c - a - b"
    space = versionspace.VersionSpace(versionspace.Language.parse(text))
    space.add({"c": 1, "b": 1, "a": 1}, True)
    assert list(space.ask().instance) == ["a", "b", "c"]


def test_check_does_not_call_the_addresses_infinite(run, tmp_path):
    (path := tmp_path / "hosts.vsl").write_text("attribute source: ipv4")
    assert "Instances:   not counted" in run("check", path).out
