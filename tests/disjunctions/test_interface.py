"""Spaces of several rules through the command, saved models and the other learners."""

import math
import pickle
import random
from itertools import combinations, product
from pathlib import Path

import pytest

import versionspace
from versionspace import InputError, Language, learn

EXAMPLES = Path(__file__).parents[2] / "examples"
POLICY = EXAMPLES / "gallery/policy.csv", EXAMPLES / "gallery/policy.vsl"
TENNIS = EXAMPLES / "playtennis.csv"


def with_rules(path, most):
    return Language.parse(f"{path.read_text(encoding='utf-8')}\nlimit rules {most}\n")


def test_one_rule_is_the_language_without_the_statement():
    plain = EXAMPLES / "enjoysport.vsl"
    assert with_rules(plain, 1) == Language.from_file(plain)


def test_three_rules_give_the_textbook_tree():
    space = learn(TENNIS, with_rules(EXAMPLES / "playtennis.vsl", 3))
    tree = "outlook = overcast or outlook = sunny and humidity = normal"
    tree = space.hypothesis(f"{tree} or outlook = rain and wind = weak")
    assert tree in space
    assert tree in list(space.G)
    assert tree.size == space.simplest().size == 5


@pytest.mark.parametrize("most", [1, 2])
def test_a_collapse_says_how_many_rules_fit(run, tmp_path, most):
    (tmp_path / "l.vsl").write_text(with_rules(EXAMPLES / "playtennis.vsl", most).text)
    words = "learn", TENNIS, "--language", tmp_path / "l.vsl"
    assert run(*words, "--json").json["rules_needed"] == 3
    assert "3 rules would fit" in run(*words).out


def test_no_number_of_rules_fits_a_contradiction():
    space = learn([{"a": "x", "class": "yes"}, {"a": "x", "class": "no"}])
    assert space.collapse().rules_needed is None


def test_a_space_is_saved_pickled_merged_and_traced(tmp_path):
    space = learn(*POLICY)
    space.save(tmp_path / "m.json")
    examples = space.examples
    halves = [versionspace.VersionSpace.of(examples.take(range(n, 11, 2))) for n in (0, 1)]
    loaded, pickled = versionspace.load(tmp_path / "m.json"), pickle.loads(pickle.dumps(space))
    for other in (loaded, pickled, halves[0] & halves[1]):
        assert (set(other.S), set(other.G)) == (set(space.S), set(space.G))
    *_, last = space.trace(limit=5)
    assert last.S.members == tuple(space.S)
    assert pickle.loads(pickle.dumps(space.S[0])) == space.S[0]


def test_boxes_are_found_among_real_numbers(every_mode):
    rng = random.Random(0)
    points = [(rng.random(), rng.random()) for _ in range(150)]
    boxes = [
        [(x, y) for x, y in points if x < 0.3 and y < 0.4],
        [p for p in points if min(p) > 0.6],
    ]
    table = [{"x": x, "y": y, "class": any((x, y) in box for box in boxes)} for x, y in points]
    space = learn(table, Language.parse("attribute x: real\nattribute y: real\nlimit rules 2"))
    tightest = [
        {n: {"ge": min(v), "le": max(v)} for n, v in zip("xy", zip(*box, strict=True), strict=True)}
        for box in boxes
    ]
    assert [member.to_json() for member in space.S] == [tightest]
    assert (space.status, space.size) == ("open", math.inf)
    probes = [{"x": 0.15, "y": 0.2}, {"x": 0.5, "y": 0.5}, {"x": 2, "y": 2}]
    assert space.verdicts(probes * 4) == ["positive", "negative", "unknown"] * 4


def test_a_rule_to_spare_may_ask_for_a_value_that_no_example_shows(every_mode):
    table = [{"a": "x", "class": "yes"}, {"a": "y", "class": "no"}]
    space = learn(table, Language.parse("attribute a: nominal\nlimit rules 2"))
    assert space.status == "open"
    assert space.verdicts([{"a": a} for a in "xyz"] * 3) == ["positive", "negative", "unknown"] * 3
    assert space.S.first(9).complete
    assert not space.G.first(9).complete


def test_clauses_are_rules_too(tmp_path):
    facts = "mother(a, b). mother(c, d). father(e, f). father(g, h). friend(a, d). friend(e, h)."
    (tmp_path / "bk.pl").write_text(facts.replace(". ", ".\n"))
    signs = {"pos": ["a, b", "c, d", "e, f", "g, h"], "neg": ["a, d", "e, h", "c, b", "g, f"]}
    atoms = (f"{sign}(parent({pair})).\n" for sign, pairs in signs.items() for pair in pairs)
    (tmp_path / "exs.pl").write_text("".join(atoms))
    relations = "".join(f"relation {name}(+p, +p)\n" for name in ("mother", "father", "friend"))
    text = f"target parent(p, p)\n{relations}limit literals 1\n"
    one = learn(tmp_path / "exs.pl", Language.parse(text), facts=[tmp_path / "bk.pl"])
    assert one.collapse().rules_needed == 2
    two = Language.parse(text + "limit rules 2")
    space = learn(tmp_path / "exs.pl", two, facts=[tmp_path / "bk.pl"])
    assert space.status == "converged"
    program = ["parent(P1, P2) :- father(P1, P2)", "parent(P1, P2) :- mother(P1, P2)"]
    assert sorted(rule.rstrip(".") for rule in space.S[0].to_json()) == program
    assert space.hypothesis(str(space.S[0])) == space.G[0]
    assert space.classify("parent(b, a)").verdict == "negative"


@pytest.mark.parametrize(
    ("options", "reason"),
    [(["--tolerate", "1,1"], "errors"), (["--best-fit"], "one rule"), (["--stream"], "batches")],
)
def test_what_a_set_of_rules_cannot_do_is_refused(run, options, reason):
    outcome = run("learn", POLICY[0], "--language", POLICY[1], *options)
    assert outcome.code == 2
    assert reason in outcome.err


def test_too_many_rules_are_no_hypothesis():
    with pytest.raises(InputError, match="limit rules 3"):
        learn(*POLICY).hypothesis("port = 1 or port = 2 or port = 3")


def fewest_conditions(rows, labels):
    """Of any rules for one label, by trying every set of consistent rules."""
    rules = [
        (sum(v is not None for v in rule), {n for n, row in enumerate(rows) if meets(row, rule)})
        for rule in product([None, "a", "b"], repeat=len(rows[0]))
    ]
    sizes = []
    for label in set(labels):
        own = {number for number, each in enumerate(labels) if each == label}
        clean = [(size, covered) for size, covered in rules if covered and covered <= own]
        sizes += [
            sum(size for size, _ in chosen)
            for count in range(1, 5)
            for chosen in combinations(clean, count)
            if set().union(*(covered for _, covered in chosen)) == own
        ]
    return min(sizes)


def meets(row, rule):
    return all(wanted in (None, value) for value, wanted in zip(row, rule, strict=True))


@pytest.mark.parametrize("seed", range(12))
def test_exact_rules_that_are_proved_have_no_smaller_rival(seed):
    rng = random.Random(seed)
    rows = rng.sample(list(product("ab", repeat=4)), 7)
    labels = ["yes", "no", *(rng.choice(["yes", "no"]) for _ in rows[2:])]
    table = [dict(zip("pqrs", r, strict=True), y=y) for r, y in zip(rows, labels, strict=True)]
    rules = versionspace.learn_rules(table, exact=True)
    assert (rules.errors, rules.optimal) == (0, True)
    assert rules.conditions <= fewest_conditions(rows, labels)
    assert versionspace.learn_rules(table, exact=True, budget=0).optimal is False
