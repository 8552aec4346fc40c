"""The space from Python and the command line: laziness, values, and bad input."""

import pickle
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import numpy as np
import polars as pl
import pytest

import versionspace
from versionspace import Hypothesis, InputError, Language, VersionSpace

WEATHER = Language.parse("attribute sky: nominal { Sunny, Rainy }\nattribute heat: real")


def pairs(count):
    """One positive, and negatives that each differ from it in two attributes of their own."""
    names = [f"a{index}" for index in range(2 * count)]
    rows = [dict.fromkeys(names, "same") for _ in range(count + 1)]
    for index, row in enumerate(rows[1:]):
        row.update(dict.fromkeys(names[2 * index : 2 * index + 2], "other"))
    return [{**row, "class": "no" if index else "yes"} for index, row in enumerate(rows)]


@pytest.fixture
def enjoysport(cases):
    return versionspace.learn(cases / "enjoysport.csv", cases / "enjoysport.vsl")


def test_a_huge_g_is_listed_as_it_is_read():
    rows = pairs(100)
    space = versionspace.learn(rows)
    first = list(islice(space.G, 200))
    assert len(set(first)) == 200
    assert {member.size for member in first} == {100}
    assert space.classify({**rows[0], "a0": "other"}).verdict == "unknown"
    assert space.classify({**rows[1], "a9": "other"}).verdict == "negative"


def test_every_member_of_a_large_g_comes_once():
    assert len(set(versionspace.learn(pairs(13)).G)) == 2**13


def test_the_command_says_that_there_are_more(run, tmp_path):
    pl.DataFrame(pairs(11)).write_csv(table := tmp_path / "pairs.csv")
    cut = run("learn", table, "--limit", 3)
    assert "past the limit of 3" in cut.out
    assert run("learn", table, "--limit", "all").out.count("= same and") > 2**11 * 10
    assert "past the limit of 1,500" in run("learn", table, "--limit", 1500).out
    found = run("learn", table, "--limit", 2047, "--json").json
    assert (len(found["G"]), found["G_complete"], found["S_complete"]) == (2047, False, True)
    assert run("learn", table, "--limit", 2048, "--json").json["G_complete"]


def test_many_negatives_may_come_first():
    codes = np.random.default_rng(0).integers(3, size=(3000, 20))
    codes = codes[np.argsort((codes[:, :2] == 0).all(axis=1), kind="stable")]
    language = Language.parse("\n".join(f"attribute a{n}: nominal" for n in range(20)))
    space = VersionSpace(language)
    for row in codes.tolist():
        space.add({f"a{n}": "xyz"[code] for n, code in enumerate(row)}, positive=row[:2] == [0, 0])
    assert [member.to_json() for member in space.G] == [{"a0": "x", "a1": "x"}]


def test_hypotheses_are_ordered_values(enjoysport):
    (specific,), (one, other) = enjoysport.S, enjoysport.G
    assert specific <= one and specific < other and one >= one and not one > one
    assert not one >= other and not one <= other
    assert Hypothesis.nothing(enjoysport.language) < specific < Hypothesis.anything(one.language)
    assert {pickle.loads(pickle.dumps(one)), one} == {one}
    with pytest.raises(TypeError):
        assert one >= Hypothesis.anything(WEATHER)


def test_a_boundary_stays_what_it_was():
    space = VersionSpace(WEATHER)
    before = space.G
    space.add({"sky": "Rainy", "heat": 1}, positive=False)
    assert [member.to_json() for member in before] == [{}]
    assert len(list(space.G)) == 3


@pytest.mark.parametrize(
    ("instance", "positive", "message"),
    [
        ({"sky": "Suny", "heat": 2}, True, "Sunny"),
        ({"sky": "Sunny", "heat": "hot"}, False, "hot"),
        ({"sky": "Sunny", "haet": 2}, True, "haet"),
        ({"sky": "Sunny", "heat": 2}, "no", "True or False"),
    ],
)
def test_bad_input_leaves_the_space_as_it_was(instance, positive, message):
    space = VersionSpace(WEATHER)
    space.add({"sky": "Sunny", "heat": 1}, positive=True)
    with pytest.raises(InputError, match=message):
        space.add(instance, positive=positive)
    assert len(space.examples) == 1
    assert [member.to_json() for member in space.S] == [
        {"sky": "Sunny", "heat": {"ge": 1, "le": 1}}
    ]


def test_a_collapse_for_want_of_a_value_is_provisional():
    space = VersionSpace(Language.parse("attribute a: nominal\nattribute b: nominal"))
    space.add({"a": "x", "b": None}, positive=True)
    space.add({"a": "x", "b": "p"}, positive=False)
    assert (space.status, space.collapsed_at) == ("collapsed", 2)
    space.add({"a": "x", "b": "q"}, positive=True)
    assert (space.status, space.collapsed_at) == ("open", None)


def test_the_output_says_what_missing_values_did(run, tmp_path):
    (table := tmp_path / "gaps.csv").write_text("x,hue,ok\n1.5,,yes\n,red,no\n4,tan,no\n")
    out = " ".join(run("learn", table).out.split())
    assert "x < 4" in out
    assert "No positive has a value for hue" in out


def test_the_turning_example_of_a_long_table():
    rows = [{"a": "x", "b": "pq"[n % 2], "class": "yes"} for n in range(5000)]
    rows[3210] = {"a": "y", "b": "p", "class": "no"}
    assert versionspace.learn(rows).converged_at == 3211
    rows[4321]["class"] = "no"
    assert versionspace.learn(rows).collapsed_at == 4322


def test_spaces_on_several_threads_do_not_interfere():
    with ThreadPoolExecutor(8) as pool:
        sizes = pool.map(lambda n: len(set(versionspace.learn(pairs(n)).G)), range(1, 11))
    assert list(sizes) == [2**n for n in range(1, 11)]


@pytest.mark.parametrize(
    "words",
    [
        ["nowhere.csv"],
        ["sports.csv", "--label", "nothing"],
        ["sports.csv", "--language", "enjoysport.vsl"],
        ["sports.csv", "--language", "sports.csv"],
        ["sports.csv", "--limit", "some"],
    ],
)
def test_bad_input_exits_with_2(words, run, cases, monkeypatch):
    monkeypatch.chdir(cases)
    outcome = run("learn", *words, "--json")
    assert (outcome.code, outcome.out) == (2, "")
    assert "Error" in outcome.err


def test_update_ignores_one_column_given_by_its_name():
    space = versionspace.learn([{"sky": "sunny", "play": "yes"}])
    space.update([{"sky": "rainy", "play": "no", "note": "wet"}], ignore="note")
    assert space.status == "converged"


def test_an_added_example_keeps_its_tags_when_the_list_changes():
    space, tags = VersionSpace(Language.parse("attribute topics: tags")), ["logic"]
    space.add({"topics": tags}, True)
    tags[0] = "sport"
    assert space.examples.cells(0) == {"topics": "logic"}


@pytest.mark.parametrize("limit", [-1, 2.5, "all"])
def test_a_limit_is_a_count_or_none(enjoysport, limit):
    with pytest.raises(InputError, match="None for all"):
        enjoysport.G.first(limit)


def test_a_tolerant_space_notices_its_collapse_though_g_cannot_be_listed(tmp_path):
    (tmp_path / "endless.pl").write_text(
        "most_specific(Value, n(Value, 0)).\n"
        "parent(n(Value, Low), n(Value, High)) :- High is Low + 1.\n"
        "more_general(n(Value, High), n(Value, Low)) :- High >= Low.\n"
        "generalize(_, _, ?).\n"
    )
    (tmp_path / "endless.vsl").write_text('kind endless from "endless.pl"\nattribute x: endless')
    space = VersionSpace(Language.from_file(tmp_path / "endless.vsl"), tolerate=(0, 1))
    statuses = []
    for value, positive in [("a", True), ("b", False), ("c", False), ("a", False), ("a", False)]:
        space.add({"x": value}, positive)
        statuses.append(space.status)
    assert statuses == ["open", "open", "open", "open", "collapsed"]


def test_an_empty_set_is_no_member_of_g():
    space = VersionSpace(Language.parse("attribute a: subset { x }\nattribute b: boolean"))
    space.add({"a": "x", "b": True}, positive=False)
    assert [member.to_json() for member in space.G] == [{"b": False}]
    assert (space.G_size, space.size) == (1, 2)
