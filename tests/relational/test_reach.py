"""Explanations within a budget, and spaces with too many clauses to list."""

from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

import versionspace
from tests.relational.oracle import World, parsed
from tests.relational.test_brute_force import problem_of
from tests.relational.worlds import Problem
from versionspace import VersionSpace
from versionspace.columns import column_of
from versionspace.errors import UnlistedError
from versionspace.space.answers.verdicts import VERDICTS, verdict_codes


def language_of(modes, limit, facts, target=("x",)):
    return Problem(World(target, modes, limit, {}), facts, [], []).language


@pytest.mark.parametrize("seed", range(21))
def test_collapsed_at(seed):
    problem, chance = problem_of(seed), Random(seed)
    examples = [*problem.examples, *((atom, chance.random() < 0.5) for atom in problem.atoms)]
    prefixes = (examples[:count] for count in range(1, len(examples) + 1))
    empty = (len(p) for p in prefixes if any(sign for _, sign in p) and not problem.members(p))
    assert versionspace.learn(examples, problem.language).collapsed_at == next(empty, None)


def test_a_literal_may_link_parts_that_its_inputs_need_first():
    modes = (("left", ("+x", "-y")), ("right", ("+x", "-z")), ("match", ("+y", "+z")))
    facts = "left(a,1). right(a,1). left(b,1). right(b,2). left(c,1). right(c,1). match(1,1)."
    examples = [("t(a)", True), ("t(b)", False), ("t(c)", False)]
    space = versionspace.learn(examples, language_of(modes, 3, facts))
    assert (space.collapsed_at, space.conflict) == (3, [1, 3])


@pytest.mark.parametrize("seed", range(21))
def test_answers_without_the_floor(seed):
    problem = problem_of(seed)
    exact = versionspace.learn(list(problem.examples), problem.language)
    evidence = replace(exact.evidence, floors=((),), why_no_floor="Too many.")
    assert evidence.is_collapsed == (exact.status == "collapsed")
    if exact.status == "converged":
        with pytest.raises(UnlistedError):  # Only a listing proves that no second clause fits.
            _ = evidence.status
    else:
        assert evidence.status == exact.status
    general = evidence.G.first(None)
    assert set(general.members) <= set(exact.G)
    assert bool(general.members) == bool(exact.G)
    assert not general.complete or set(general.members) == set(exact.G)
    if exact.status != "collapsed":
        codes = verdict_codes(evidence, [column_of(problem.atoms, numeric=False)])
        assert [VERDICTS[code] for code in codes] == exact.classify_all(problem.atoms).verdicts


def test_a_limit_too_high_to_list_loses_no_solution():
    names = [f"p{number}" for number in range(60)]
    facts = " ".join(f"{name}(a)." for name in names) + " p0(b). p1(c). p0(d). p1(d). p2(d)."
    modes = tuple((name, ("+x",)) for name in names)
    space = VersionSpace(language_of(modes, 9, facts))
    for atom, sign in [("t(a)", True), ("t(b)", False), ("t(c)", False)]:
        space.add(atom, positive=sign)
    general = space.G.first(None)
    assert (space.status, space.size, general.complete) == ("open", None, False)
    assert {str(clause) for clause in general.members} == {f"t(X) :- {n}(X)." for n in names[2:]}
    assert space.S.first(None).obstacle
    assert space.voters().obstacle == space.S.first(None).obstacle
    verdicts = [space.classify(f"t({name})").verdict for name in "abd"]
    assert verdicts == ["positive", "negative", "unknown"]

    space.add("t(d)", positive=True)
    assert {str(clause) for clause in space.G} == {"t(X) :- p2(X).", "t(X) :- p0(X), p1(X)."}
    assert (space.size, space.evidence.count) == (5, 4)


def test_a_spent_budget_is_said(run, tmp_path):
    files = {
        "l.vsl": "target t(x)\nrelation has(+x, -y)\nrelation red(+y)\nlimit literals 2",
        "bk.pl": "has(a,1). has(b,2). has(c,3). red(1). red(3).",
        "exs.pl": "pos(t(a)). neg(t(b)). neg(t(c)).",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    language, facts, examples = (tmp_path / name for name in files)
    learn = ["learn", examples, "--language", language, "--facts", facts]
    full, cut = run(*learn, "--json").json, run(*learn, "--json", "--budget", "10").json
    assert (full["collapsed_at"], full["conflict"], full["notes"]) == (3, [1, 3], [])
    assert (cut["status"], cut["collapsed_at"], cut["conflict"]) == ("collapsed", None, None)
    assert "within 10 steps" in cut["notes"][0]
    assert all("too costly" in sentence for sentence in cut["diagnosis"])
    assert "within 10 steps" in " ".join(run(*learn, "--budget", "10").out.split())


def test_a_best_fit_pays_for_its_proofs():
    def steps(nodes):
        facts = " ".join(
            f"edge({owner},{a},{b},k)." for owner in "ab" for a, b in combinations(range(nodes), 2)
        )
        language = language_of((("edge", ("+x", "-node", "-node", "#kind")),), 2, facts)
        return versionspace.best_fit([("t(a)", True), ("t(b)", False)], language).steps

    assert steps(20) > 5 * steps(4)


def test_a_constant_of_the_head_takes_a_relation():
    examples = [("t(a, c)", True), ("t(b, c)", True), ("t(a, b)", False)]
    modes, facts = (("known", ("+x",)),), "known(a). known(b). known(c). same(X, X)."
    space = versionspace.learn(examples, language_of(modes, 1, facts, ("x", "x")))
    assert "add relation same(+x, #x)" in space.diagnosis[-1]
    richer = language_of((*modes, ("same", ("+x", "#x"))), 1, facts, ("x", "x"))
    found = map(str, versionspace.learn(examples, richer).G)
    expected, *general = parsed(["t(A, B) :- same(B, c)", *found])
    assert expected in general


def test_a_head_may_repeat_a_variable(tmp_path):
    examples = [(f"t({a}, {b})", a == b) for a in "abcde" for b in "abcde"]
    language = language_of((("link", ("+x", "-x")),), 1, "link(a, b). link(c, c).", ("x", "x"))
    space = versionspace.learn(examples, language)
    assert [str(clause) for clause in space] == ["t(X, X)."]
    assert space.hypothesis({"t": "t(A, A)"}) in space
    assert space.hypothesis({"t": "t(A, A) :- link(A, B)"}) < space.hypothesis({"t": "t(A, A)"})
    assert [solution["V"] for solution in space.query("classify(t(z, z), V)")] == ["positive"]
    versionspace.learn_rules(examples, language).save(tmp_path / "rules.json")
    assert [str(rule.hypothesis) for rule in versionspace.load(tmp_path / "rules.json").rules] == [
        "t(X, X)."
    ]


def test_a_constant_in_the_target_is_explained():
    with pytest.raises(versionspace.InputError, match="target's arguments take no #"):
        versionspace.Language.parse("target t(x, #y)\nrelation p(+x)")
