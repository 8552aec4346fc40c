"""Prolog goals about a model: in Python, from the command line and at a toplevel."""

import json
import math
import signal
import subprocess
import sys
from itertools import islice
from random import Random

import pexpect
import pytest

from tests.models.plain import instance_text
from tests.oracle.space import (
    Space,
    above,
    as_set,
    as_table,
    random_examples,
    random_instance,
    random_language,
)
from versionspace import InputError, Language, learn


@pytest.fixture(scope="module")
def sport(cases):
    return learn(cases / "enjoysport.csv", cases / "enjoysport.vsl")


@pytest.fixture(scope="module")
def saved(sport, tmp_path_factory):
    path = tmp_path_factory.mktemp("models") / "sport.json"
    sport.save(path)
    return path


def hypotheses(space, goal):
    return as_set(solution["H"] for solution in space.query(goal))


@pytest.mark.parametrize("seed", range(40))
def test_goals_agree_with_brute_force(seed):
    rng = Random(seed)
    language = random_language(rng, most=300, biased=seed % 4 == 0)
    examples = random_examples(rng, language, rng.randint(1, 6), rng.choice([0, 0.15]))
    space, truth = (
        learn(as_table(examples), Language.parse(language.text)),
        Space(language, examples),
    )
    assert hypotheses(space, "s(H), reverse(H, _R), s(_R) ; s(H), H == nothing") == truth.json_set(
        truth.S
    )
    assert hypotheses(space, "g(H), g(H)") == truth.json_set(truth.G)
    pairs = sum(above(general, specific) for general in truth.G for specific in truth.S)
    assert len(list(space.query("s(S), g(G), more_general(G, S)"))) == pairs
    instance = random_instance(rng, language, missing=0.15)
    text = instance_text({f.column: instance[f.column] for f in space.language.fields})
    if truth.members:
        assert list(space.query(f"classify({text}, V)")) == [{"V": truth.verdict(instance)}]
    if truth.size < math.inf:
        assert hypotheses(space, "hypothesis(H), hypothesis(H)") == truth.json_set(truth.members)
        assert hypotheses(space, "hypothesis(H), g(H)") == truth.json_set(truth.G)
        covering = [member for member in truth.members if language.covers(member, instance)]
        assert hypotheses(space, f"covers(H, {text})") == truth.json_set(covering)


@pytest.mark.parametrize(
    ("kind", "signs", "marked"),
    [
        ("nominal { p, q }", ["no"], []),
        ("nominal", ["no"], ["g", "size", "g_size", "votes"]),
        ("nominal", ["yes", "no"], []),
        ("subset", ["yes", "no"], ["size", "votes"]),
        ("real", ["yes", "no"], ["votes"]),
        ("integer 0..9", ["yes", "no"], []),
    ],
)
def test_answers_over_the_values_seen_are_marked(kind, signs, marked):
    values = [1, 5] if kind.startswith(("real", "integer")) else "pq"
    rows = [{"x": value, "c": sign} for value, sign in zip(values, signs, strict=False)]
    space = learn(rows, Language.parse(f"attribute x: {kind}\nlabel c: yes"))
    examples = "findall(_E, (example(_, _Sign, _I), _E =.. [_Sign, _I]), _Es)"
    again = f"{examples}, language(_L), version_space(_L, _Es, _S), space_over_values_seen(_S, A)"
    for goal in ("over_values_seen(A)", again):
        assert [solution["A"] for solution in space.query(goal)] == marked


@pytest.mark.parametrize(
    ("goal", "expected"),
    [
        ("g(_H), member(sky=V, _H).", [{"V": "Sunny"}]),
        ("g([Name=_])", [{"Name": "sky"}, {"Name": "air_temp"}]),
        ("s([wind=W, sky=S, air_temp=A])", [{"W": "Strong", "S": "Sunny", "A": "Warm"}]),
        ("s([wind=_|Rest])", [{"Rest": {"sky": "Sunny", "air_temp": "Warm"}}]),
        ("g([sky='Sunny', wind=(?)])", [{}]),
        ("g([sky='Sunny', wind='Strong'])", []),
        ("covers([sky='Rainy'], [sky=Sky])", [{"Sky": "Rainy"}]),
        ("covers([sky='Rainy'], [sky=rainy])", [{}]),
        ("covers([sky='Rainy'], [])", []),
        ("aggregate_all(count, covers([], _), N)", [{"N": 96}]),
        ("aggregate_all(count, classify(_, positive), N)", [{"N": 8}]),
        ("aggregate_all(count, more_general(_, _), N)", [{"N": 15}]),
        ("more_general([], nothing), \\+ more_general(nothing, [])", [{}]),
        ("size(N), g_size(G), status(S)", [{"N": 6, "G": 2, "S": "open"}]),
        (
            "X is 2**70, Y = 0.5, Z = [a, f(x)], var(U)",
            [{"X": 2**70, "Y": 0.5, "Z": ["a", "f(x)"]}],
        ),
    ],
)
def test_lists_are_matched_as_a_prolog_user_expects(sport, goal, expected):
    assert list(sport.query(goal)) == expected


@pytest.mark.parametrize(
    ("goal", "message"),
    [
        ("g(H", "cannot read the goal"),
        ("", "one goal"),
        ("gee(H)", "gee/1, which is unknown.*g/1"),
        ("g([skye=X])", "no attribute skye"),
        ("covers([], [sky=foggy])", "foggy is not a value"),
        ("hypothesis([sky=range(1, 2)])", "not a constraint"),
        ("covers([], [sky='Sunny', sky='Rainy'])", "twice"),
        ("g(sunny)", "list of Attribute=Term"),
        ("X is foo + 1", "foo/0"),
        ("halt", "cannot halt"),
        ("user:halt(1)", "cannot halt"),
        ("abort", "cannot abort"),
    ],
)
def test_mistakes_are_bad_input(sport, goal, message):
    with pytest.raises(InputError, match=message):
        list(sport.query(goal))


def test_queries_do_not_meet(sport, cases):
    cards = learn(cases / "cards.csv", cases / "cards.vsl")
    goal = "assertz(seen(1)), between(1, 3, _), once(attribute(A)), findall(X, seen(X), Seen)"
    pairs = list(zip(sport.query(goal), cards.query(goal), strict=True))
    assert pairs == [({"A": "sky", "Seen": [1]}, {"A": "rank", "Seen": [1]})] * 3


def test_a_huge_boundary_is_lazy():
    rows = [{f"a{i}": "no" if i // 2 == n else "yes" for i in range(200)} for n in range(-1, 100)]
    space = learn([row | {"class": "no" if n else "yes"} for n, row in enumerate(rows)])
    assert [len(solution["H"]) for solution in islice(space.query("g(H)"), 3)] == [100] * 3
    last = ", ".join(f"a{i}=yes" for i in range(199, 0, -2))
    assert list(space.query(f"g([{last}]), \\+ g([a0=yes, {last}]), g_size(N)")) == [{"N": 2**100}]


def test_derived_attributes_come_from_the_fields():
    language = Language.parse("column w: real\ncolumn h: real\nattribute area: real = w * h")
    space = learn([{"w": 2, "h": 3, "c": "yes"}, {"w": 4, "h": 4, "c": "no"}], language)
    goal = "classify([h=6, w=1, area=A], V), classify([area=20], W), classify([w=1], U)"
    assert list(space.query(goal)) == [{"A": 6, "V": "positive", "W": "negative", "U": "unknown"}]


def test_the_command_marks_a_cut_off_answer(run, saved):
    outcome = run("query", saved, "hypothesis(H)", "--limit", 5, "--json")
    assert (len(outcome.json), "Cut off after 5" in outcome.err) == (5, True)
    assert run("query", saved, "hypothesis(H)", "--limit", 6, "--json").err == ""
    assert run("query", saved, "g(H)").out == "H = [sky='Sunny']\nH = [air_temp='Warm']\n"
    assert run("query", saved, "s([])").out == "false\n"


def test_what_a_goal_prints_stays_out_of_the_json(saved):
    goal = "writeln(a), format(user_output, 'b~n', []), shell('echo c'), X = 1"
    command = [sys.executable, "-m", "versionspace", "query", saved, goal, "--json"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (json.loads(done.stdout), done.stderr.split()) == ([{"X": 1}], ["a", "b", "c"])


def test_the_toplevel_backtracks_and_survives_mistakes(saved):
    arguments = ["-m", "versionspace", "prolog", str(saved)]
    terminal = pexpect.spawn(sys.executable, arguments, encoding="utf-8", timeout=30)
    for expected, typed in [
        ("?- ", "g([A=_]) ; A = done.\n"),
        ("sky", ";"),
        ("air_temp", "."),
        ("?- ", "covers([], [sky=foggy]).\n"),
        ("foggy is not a value", ""),
        ("?- ", "halt.\n"),
    ]:
        terminal.expect_exact(expected)
        terminal.send(typed)
    terminal.expect(pexpect.EOF)
    terminal.close()
    assert terminal.exitstatus == 0


def test_ctrl_c_stops_an_endless_goal(saved):
    goal = "format('running~n'), flush_output, repeat, fail"
    arguments = ["-m", "versionspace", "query", str(saved), goal]
    terminal = pexpect.spawn(
        sys.executable,
        arguments,
        timeout=30,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    terminal.expect_exact("running")
    terminal.sendintr()
    terminal.expect(pexpect.EOF)
    terminal.close()
    assert terminal.signalstatus == signal.SIGINT


@pytest.mark.parametrize("ending", ["repeat, fail", "throw(oops)"])
def test_a_solution_does_not_wait_for_the_next(sport, ending):
    found = sport.query(f"between(1, 4, N) ; {ending}")
    assert [solution["N"] for solution in islice(found, 4)] == [1, 2, 3, 4]
