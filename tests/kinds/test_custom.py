"""Kinds written in Prolog: what they may leave out, and what is refused."""

import pickle
from itertools import combinations
from random import Random

import pytest

from versionspace import InputError, Language, VersionSpace, learn

PREFIX = """\
most_specific(Text, Text).
parent(Text, Shorter) :- sub_atom(Text, 0, _, 1, Shorter), Shorter \\== ''.
"""
SUFFIX = PREFIX.replace("0, _, 1", "1, _, 0")
SAME = "most_specific(Text, Text).\n"
AT_MOST = """\
most_specific(Text, upto(N)) :- atom_number(Text, N).
more_general(upto(A), upto(B)) :- A >= B.
generalize(_, Text, upto(N)) :- atom_number(Text, N).
specialize(_, _, Text, upto(M)) :- atom_number(Text, N), M is N - 1.
"""
ENDLESS = "parent(upto(N), upto(M)) :- M is N + 1.\n"


@pytest.fixture
def language(tmp_path):
    def written(clauses, folder="."):
        home = tmp_path / folder
        home.mkdir(exist_ok=True)
        (home / "mine.pl").write_text(clauses, encoding="utf-8")
        (home / "l.vsl").write_text('kind mine from "mine.pl"\nattribute code: mine\n')
        return home / "l.vsl"

    return written


def table(positives, negatives=()):
    signs = [(positives, "yes"), (negatives, "no")]
    return [{"code": code, "class": label} for codes, label in signs for code in codes]


def codes(boundary):
    return sorted(hypothesis.to_json()["code"] for hypothesis in boundary)


def test_two_clauses_are_enough(language):
    space = learn(table(["AB-12", "AB-17"], ["AC-12"]), language(PREFIX))
    assert (codes(space.S), codes(space.G)) == (["AB-1"], ["AB"])
    assert codes(pickle.loads(pickle.dumps(space)).G) == ["AB"]


def test_two_languages_use_one_name_without_interfering(language):
    spaces = [
        VersionSpace(Language.from_file(language(clauses, folder)))
        for clauses, folder in [(PREFIX, "one"), (SUFFIX, "two")]
    ]
    for code in ["abxyz", "abcyz"]:
        for space in spaces:
            space.add({"code": code}, True)
            assert space.status == "open"
    assert [codes(space.S) for space in spaces] == [["ab"], ["yz"]]


@pytest.mark.parametrize(
    ("term", "text"),
    [('"a b"', "a b"), ("ints([1])", "ints([1])"), ("[]", "[]"), ("f('É', 1r3)", "f(É,1r3)")],
)
def test_any_ground_term_is_a_constraint(language, term, text):
    clauses = f"most_specific(x, {term}).\nmost_specific(y, y).\nparent({term}, top).\n"
    space = learn(table(["x"], ["y"]), language(clauses))
    [specific], [general] = space.S, space.G
    assert (specific.to_json(), general.to_json()) == ({"code": text}, {"code": "top"})
    assert general > specific
    assert specific.covers({"code": "x"})


@pytest.mark.parametrize("parents", ["", ENDLESS])
def test_a_kind_that_needs_no_climbing_may_be_endless(language, parents):
    space = learn(table(["3", "5"], ["1000000", "2000000"]), language(AT_MOST + parents))
    assert (codes(space.S), codes(space.G)) == (["upto(5)"], ["upto(999999)"])
    verdicts = [space.classify({"code": code}).verdict for code in ["4", "6", "1500000"]]
    assert verdicts == ["positive", "unknown", "negative"]
    space = learn(table(["3"], [None]), language(AT_MOST + parents))
    assert codes(space.G) == [{"known": True}]


@pytest.mark.parametrize(
    ("clauses", "message"),
    [
        (SAME, "mine.pl:1: the kind mine does not define parent/2"),
        ("parent(a, b).", "mine.pl:1: the kind mine does not define most_specific/2"),
        (
            SAME + "parent(a, b).\nparent(b, c).\nparent(c, b).",
            "mine.pl:2: parent/2 goes round in a cycle: [b, c, b]",
        ),
        (SAME + "parent(a, b, c).", "mine.pl:2 defines parent/3 instead"),
        (SAME + "more_general(a, b).", "or else generalize/3 too"),
        (SAME + "parent(X, X).", "mine.pl:2: parent/2 goes round in a cycle: [a, a]"),
        (SAME + "parent(X, f(X, X)).", "mine.pl:2: parent/2 leads to too many"),
        ("most_specific(_, upto(1)).\n" + ENDLESS, "mine.pl:2: parent/2 leads to too many"),
        (
            SAME + "parent(X, f(Y)) :- numlist(1, 50000, _), (X = f(N) -> Y is N + 1 ; Y = 0).",
            "mine.pl:2: parent/2 leads to too many",
        ),
        (SAME + "parent(X, Y) :- parent(X, Y), true.", "mine.pl:2: parent/2"),
        (SAME + "parent(a, f(_)).", "mine.pl:2: parent/2 gives a constraint with a variable"),
        (
            "\nmost_specific(b, b).\nparent(b, c).",
            "mine.pl:2: most_specific/2 gives no constraint for the value a",
        ),
        (SAME + "parent(_, _) :- halt.", "mine.pl:2: "),
        (SAME + "parent(_, _) :- open('made.txt', write, _).", "mine.pl:2: "),
    ],
)
def test_refusals_name_the_file_and_line(run, language, tmp_path, monkeypatch, clauses, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "t.csv").write_text("code,class\na,yes\n")
    outcome = run("learn", "t.csv", "--language", language(clauses), "--json")
    assert (outcome.code, outcome.out) == (2, "")
    assert message in outcome.err
    assert not (tmp_path / "made.txt").exists()


def test_a_refusal_among_negatives_alone_is_not_taken_for_a_limit(language):
    with pytest.raises(InputError, match=r"mine\.pl:2"):
        _ = learn(table([], ["a"]), language(SAME + "parent(X, Y) :- Y is X + 1.")).status


def test_a_value_is_refused_even_where_it_cannot_matter(language):
    clauses = "most_specific(a, ?).\nparent(_, _) :- fail."
    with pytest.raises(InputError, match="no constraint for the value b"):
        learn(table(["a"], ["b"]), language(clauses))


def test_a_refused_value_leaves_the_space_as_it_was(language):
    space = VersionSpace(Language.from_file(language(AT_MOST)))
    space.add({"code": "3"}, True)
    with pytest.raises(InputError, match="no constraint for the value three"):
        space.add({"code": "three"}, True)
    assert codes(space.S) == ["upto(3)"]


def test_a_generalization_that_does_not_cover_is_refused(language):
    clauses = PREFIX + "generalize(Text, _, Text).\n"
    with pytest.raises(InputError, match=r"mine\.pl:3: generalize/3 widens ab to ab, which does"):
        _ = learn(table(["ab", "ac"]), language(clauses)).status


def test_a_refused_value_is_named_with_its_first_line(run, language, tmp_path):
    (tmp_path / "t.csv").write_text("code,class\n3,yes\n\n9,no\nten,no\nten,no\n")
    outcome = run("learn", tmp_path / "t.csv", "--language", language(AT_MOST))
    assert outcome.code == 2
    assert f"t.csv, line 5, for code: {tmp_path / 'mine.pl'}:1: most_specific/2" in outcome.err


def test_a_refusal_names_its_own_copy_of_the_clauses(language):
    for folder in ["one", "two"]:
        with pytest.raises(InputError, match=rf"{folder}.mine\.pl:1"):
            learn(table(["ten"]), language(AT_MOST, folder))


def test_check_blames_the_predicate_that_loops(run, language):
    outcome = run("check", language(SAME + "parent(X, Y) :- parent(X, Y), true."))
    assert "mine.pl:2: parent/2" in outcome.err


def test_a_kind_may_parse_with_the_basic_grammar_rules(language):
    clauses = """\
:- use_module(library(dcg/basics)).
most_specific(Text, Parts) :- atom_codes(Text, Codes), phrase(version(Parts), Codes).
version([N|Ns]) --> integer(N), ( "." -> version(Ns) ; { Ns = [] } ).
parent(Parts, Fewer) :- append(Fewer, [_], Parts), Fewer \\== [].
"""
    space = learn(table(["3.11.2", "3.11.9"], ["2.7.1"]), language(clauses))
    assert (codes(space.S), codes(space.G)) == (["[3,11]"], ["[3]"])


@pytest.mark.parametrize("seed", range(5))
def test_verdicts_of_a_table_share_their_work_soundly(seed):
    rng = Random(seed)
    first, *others = ["".join(rng.choices("abc", k=7)) for _ in range(40)]
    negatives, probes = [text for text in others[:4] if text != first], others[4:]
    space = learn(table([first], negatives), Language.parse("attribute code: contains"))
    parts = {first[start:end] for start, end in combinations(range(8), 2)}
    fitting = [part for part in parts if not any(part in text for text in negatives)]
    words = {(True,): "positive", (False,): "negative", (False, True): "unknown"}
    expected = [words[tuple(sorted({part in text for part in fitting}))] for text in probes]
    assert space.verdicts([{"code": text} for text in probes]) == expected


def test_classify_names_the_line_of_a_refused_value(run, language, tmp_path):
    learn(table(["3"]), language(AT_MOST)).save(tmp_path / "m.json")
    (tmp_path / "t.csv").write_text("code\n4\nten\n")
    assert "t.csv, line 3, for code" in run("classify", tmp_path / "m.json", tmp_path / "t.csv").err


@pytest.mark.parametrize(
    ("more", "status"),
    [
        ("", "converged"),
        ("most_specific(Day, other) :- \\+ member(Day, [sat, sun]).\n", "open"),
        ("most_specific(Text, day(N)) :- atom_number(Text, N).\n", "open"),
    ],
)
def test_negatives_alone_can_rule_out_a_kind_that_lists_its_values(language, more, status):
    clauses = "most_specific(Day, Day) :- member(Day, [sat, sun]).\n" + more + "parent(sat, end).\n"
    space = learn(table([], ["sat", "sun"]), language(clauses))
    assert (space.status, space.G.is_endless) == (status, status == "open")
