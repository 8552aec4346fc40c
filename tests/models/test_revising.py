"""Conflicts, retraction, merging and resuming, against brute force and learning afresh."""

import pickle
import shlex
from random import Random

import pytest

import versionspace
from tests.oracle.space import Space, as_set, as_table, random_examples, random_language
from versionspace import InputError, Language, learn
from versionspace.cli.main import command as main


def problem(seed, count, noise):
    rng = Random(seed)
    language = random_language(rng, most=600, biased=seed % 4 == 0)
    examples = random_examples(rng, language, count, rng.choice([0, 0.2]), noise)
    return rng, language, examples


def learned(language, examples):
    return learn(as_table(examples), Language.parse(language.text))


def assert_agrees(space, truth):
    assert space.status == truth.status
    assert as_set(h.to_json() for h in space.S) == truth.json_set(truth.S)
    assert as_set(h.to_json() for h in space.G) == truth.json_set(truth.G)
    assert space.collapsed_at == truth.collapsed_at


@pytest.mark.parametrize("seed", range(60))
def test_a_conflict_is_minimal(seed):
    _, language, examples = problem(seed, 12, 0.3)
    conflict = learned(language, examples).conflict
    if Space(language, examples).members:
        assert conflict is None
        return
    rows = [examples[number - 1] for number in conflict]
    assert conflict == sorted(set(conflict))
    assert not Space(language, rows).members
    assert all(Space(language, rows[:n] + rows[n + 1 :]).members for n in range(len(rows)))


def test_a_conflict_blames_no_negative_that_a_known_value_excludes():
    rows = [("a", None, "yes"), ("a", "x", "yes"), ("a", "y", "no"), ("a", "x", "no")]
    assert learn([dict(zip("pqc", row, strict=True)) for row in rows]).conflict == [2, 4]


def test_a_conflict_among_many_rows_prefers_the_twin():
    rng = Random(0)
    rows = [{name: rng.choice("xyz") for name in "abcdefgh"} for _ in range(3000)]
    rows = [row | {"class": "yes" if row["a"] == "x" else "no"} for row in rows]
    twin = next(n for n in range(1500, 3000) if rows[n]["class"] == "yes")
    first, last = learn([*rows, rows[twin] | {"class": "no"}]).conflict
    assert (rows[first - 1], last) == (rows[twin], 3001)


@pytest.mark.parametrize("seed", range(100, 125))
def test_retracting_merging_and_saving_equal_learning_afresh(seed, tmp_path):
    rng, language, examples = problem(seed, 7, 0.1)
    cut = rng.randint(1, 6)
    learned(language, examples[:cut]).save(tmp_path / "first.json")
    second = pickle.loads(pickle.dumps(learned(language, examples[cut:])))
    space = versionspace.load(tmp_path / "first.json") & second
    assert_agrees(space, Space(language, examples))
    space.retract(cut)
    del examples[cut - 1]
    assert_agrees(space, Space(language, examples))
    space.retract(*examples.pop())
    assert space.status == Space(language, examples).status


def test_an_inferred_language_is_inferred_again():
    numbers = learn([{"n": "1", "c": "yes"}, {"n": "3", "c": "yes"}, {"n": "7", "c": "no"}])
    merged = numbers.merge(learn([{"n": "many", "c": "no"}]))
    assert merged.status == "collapsed"
    merged.retract({"n": "many"})
    assert [h.to_json() for h in merged.S] == [{"n": {"ge": 1, "le": 3}}]
    for _ in range(3):
        merged.retract(1)
    assert [str(h) for h in [*merged.S, *merged.G]] == ["∅", "anything"]


@pytest.mark.parametrize(
    ("example", "message"),
    [
        (0, "no example 0"),
        (3, "no example 3"),
        (True, "by its number"),
        ({"a": "zebra"}, "No such example"),
        ({"a": "x"}, "both a positive and a negative"),
    ],
)
def test_a_refused_retraction_changes_nothing(example, message):
    space = learn([{"a": "x", "c": "yes"}, {"a": "x", "c": "no"}])
    with pytest.raises(InputError, match=message):
        space.retract(example)
    assert space.conflict == [1, 2]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("attribute a: nominal { x, z }", r"'a' is nominal \{ x, y \} in space 1 and .* x, z"),
        ("attribute a: nominal { x, y }\nattribute b: real", "only space 2 has the attribute 'b'"),
        ("attribute a: nominal { x, y }\nlimit constraints 1", "different `limit`"),
    ],
)
def test_merging_names_how_languages_differ(text, message):
    one = versionspace.VersionSpace(Language.parse("attribute a: nominal { x, y }"))
    with pytest.raises(InputError, match=message):
        one.merge(versionspace.VersionSpace(Language.parse(text)))


def test_spaces_of_different_concepts_do_not_merge():
    rows = [{"a": "x", "c": "cat"}, {"a": "y", "c": "dog"}]
    with pytest.raises(InputError, match="different concepts"):
        learn(rows, positive="cat").merge(learn(rows, positive="dog"))


@pytest.mark.parametrize("is_stated", [False, True])
def test_resume_and_merge_print_what_learn_does(is_stated, run, cases, tmp_path):
    header, *rows = (cases / "rectangles.csv").read_text().splitlines(keepends=True)
    options = ["--language", cases / "rectangles.vsl"] * is_stated
    for name, part in [("a", rows[:4]), ("b", rows[4:])]:
        (tmp_path / f"{name}.csv").write_text("".join([header, *part]))
        run("learn", tmp_path / f"{name}.csv", *options, "--save", tmp_path / f"{name}.json")
    a, b = tmp_path / "a.json", tmp_path / "b.json"
    outcomes = [
        run("learn", cases / "rectangles.csv", *options, "--json"),
        run("merge", a, b, "--json"),
        run("learn", tmp_path / "b.csv", "--resume", a, *options, "--save", a, "--json"),
        run("learn", "--resume", a, "--json"),
    ]
    whole, *others = (outcome.json | {"notes": None} for outcome in outcomes)
    assert others == [whole] * 3


def test_resuming_in_another_language_is_refused(run, cases, tmp_path):
    model, table = tmp_path / "m.json", cases / "sports.csv"
    run("learn", table, "--language", cases / "sports.vsl", "--save", model)
    outcome = run("learn", table, "--resume", model, "--language", cases / "cards.vsl")
    assert (outcome.code, "languages differ" in outcome.err) == (2, True)


def test_a_contradiction_is_called_one(run):
    outcome = run("learn", "-", stdin="a,b,c\nx,y,yes\nz,y,yes\nx,y,no\n")
    assert "the same instance with opposite labels" in outcome.out


@pytest.mark.parametrize("again", [[], ["--save", "it's.json"], ["--resume", "it's.json"]])
def test_the_advice_runs_as_pasted(again, run, cases, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table = "-it's a $table.csv"
    (tmp_path / table).write_text((cases / "playtennis.csv").read_text().replace("yes", "go on"))
    options = ["--positive", "go on", "--ignore", "temperature"]
    run("learn", *options, "--save", "it's.json", "--", table)
    lines = run("learn", *options, *again, "--", table).out.splitlines()
    commands = [shlex.split(line)[1:] for line in lines if line.startswith("    versionspace ")]
    assert len(commands) == (2 if "--resume" in again else 5)
    for words in commands:
        assert words[0] in main.commands
        outcome = run(*words)
        assert (words, outcome.code, "attribute temperature" in outcome.out) == (words, 0, False)


def test_the_advice_after_a_merge_runs_and_overwrites_nothing(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    learn([{"a": "x", "c": "yes"}]).save("merged.json")
    learn([{"a": "x", "c": "no"}]).save("other.json")
    lines = run("merge", "merged.json", "other.json").out.splitlines()
    commands = [shlex.split(line)[1:] for line in lines if line.startswith("    versionspace ")]
    assert [run(*words).code for words in commands] == [0, 0, 0]
    assert len(versionspace.load("merged.json").examples) == 1


@pytest.mark.parametrize("seed", range(20))
def test_a_tolerant_conflict_is_minimal(seed):
    _, language, examples = problem(seed, 16, 0.4)

    def tolerant(rows):
        return learn(as_table(rows), Language.parse(language.text), tolerate=(1, seed % 2))

    space = tolerant(examples)
    assert (space.conflict is None) == (space.status != "collapsed")
    if space.conflict:
        rows = [examples[number - 1] for number in space.conflict]
        assert tolerant(rows).status == "collapsed"
        assert all(tolerant(rows[:n] + rows[n + 1 :]).S for n in range(len(rows)))
