"""`versionspace check`: each law broken on purpose, and attributes that cannot matter."""

import pytest

from versionspace import Language, check

TREE = """\
most_specific(Value, Value) :- memberchk(Value, [a, b, c]).
parent(a, ab). parent(b, ab). parent(ab, abc). parent(c, abc).
"""


@pytest.fixture
def with_kind(tmp_path):
    def written(clauses, kind="mine"):
        (tmp_path / "mine.pl").write_text(clauses)
        (tmp_path / "l.vsl").write_text(f'kind mine from "mine.pl"\nattribute code: {kind}\n')
        return tmp_path / "l.vsl"

    return written


def warnings(text, table=None):
    return {p.attributes[0]: p.message for p in check(Language.parse(text), table).problems}


def test_a_lawful_kind_has_no_problems(with_kind):
    found = check(with_kind(TREE))
    assert (found.problems, found.tried) == ((), {"code": 3})


@pytest.mark.parametrize(
    ("clauses", "law", "counterexample"),
    [
        ("more_general(_, _).", "antisymmetry", "each above the other"),
        (
            "more_general(A, B) :- parent(B, A).",
            "transitivity",
            "abc is more general than ab, and that than a",
        ),
        ("more_general(ab, a).", "parents", "is a parent of"),
        ("covers(C, C).", "coverage", "ab is more general than a, but only the second covers a"),
        ("covers(_, _).", "coverage", "a covers b, but stands above none"),
        (
            "generalize(_, _, abc).",
            "generalization",
            "a to cover b gives [abc], which is not minimal: ab would do",
        ),
        ("generalize(_, _, ab).", "generalization", "mine.pl:3: generalize/3 widens"),
        (
            "specialize(_, S, _, S).",
            "specialization",
            "gives [a], which is not maximal: ab would do",
        ),
        ("specialize(_, _, _, abc).", "specialization", "abc, which still covers"),
    ],
)
def test_a_broken_law_comes_with_a_counterexample(with_kind, clauses, law, counterexample):
    found = {problem.law: problem.message for problem in check(with_kind(TREE + clauses)).problems}
    assert counterexample in found[law]


def test_a_kind_within_a_group_is_tested_too(with_kind):
    path = with_kind(TREE + "generalize(_, _, abc).", "group of mine from { x, y }")
    assert [problem.law for problem in check(path).problems] == ["generalization"]


def test_a_cycle_is_bad_input(run, with_kind):
    outcome = run("check", with_kind(TREE + "parent(abc, a)."))
    assert outcome.code == 2
    assert "mine.pl:2: parent/2 goes round in a cycle" in outcome.err


def test_a_near_miss_of_the_protocol_is_pointed_out(with_kind):
    [problem] = check(with_kind(TREE + "generalise(_, _, abc).")).problems
    assert "mine.pl:3: generalise/3 is not part of the protocol" in problem.message


def test_a_kind_without_samples_is_not_called_lawful(run, with_kind, tmp_path):
    path = with_kind("most_specific(V, V) :- atom_length(V, 40).\nparent(_, _) :- fail.")
    assert "not tried on code" in run("check", path).out
    (tmp_path / "t.csv").write_text(f"code\n{'a' * 40}\n{'b' * 40}\n")
    assert "The laws hold" in run("check", path, tmp_path / "t.csv").out


def test_attributes_that_can_never_matter():
    found = warnings("""
        attribute one: nominal { only }
        attribute point: integer 3..3
        attribute color: nominal { red, blue }
        attribute again: nominal { red, blue } from color
        attribute both = color = red and color = blue
        attribute is_red = color = red
        attribute open: nominal
    """)
    assert list(found) == ["one", "point", "again", "both"]
    assert "repeats color" in found["again"]


def test_attributes_that_cannot_matter_in_a_table():
    text = "attribute a: real\nattribute b: nominal\nattribute c: real\n"
    text += "attribute pair: group of nominal from { x, y }"
    table = [
        {"a": 1, "b": None, "c": 1, "x": "u", "y": "v"},
        {"a": 1, "b": None, "c": 2, "x": "v", "y": "u"},
    ]
    assert list(warnings(text, table)) == ["a", "b", "pair"]


def test_json(run, cases, with_kind):
    answer = run("check", cases / "enjoysport.vsl", "--json").json
    assert (answer["instances"], answer["hypotheses"], answer["problems"]) == (96, 973, [])
    outcome = run("check", with_kind(TREE + "generalize(_, _, abc)."), "--json")
    [problem] = outcome.json["problems"]
    assert (outcome.code, problem["attributes"], problem["law"]) == (0, ["code"], "generalization")
