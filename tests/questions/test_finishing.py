"""`ask` finds a question whenever there is one, and gives None only when there is none."""

import ipaddress
import json
from itertools import combinations, product
from random import Random

import pytest

from tests.oracle.grammars import Grammar, plain_grammar
from tests.oracle.richer import EVERY_KIND
from tests.oracle.space import random_examples, random_language
from versionspace import InputError, Language, Undecided, VersionSpace, check

WIDE = "\ncolumn wide: integer 1..5000\nattribute always = wide > 0"
"""Adds no question, but too many instances to try them all."""


def taught(space, teacher, most):
    """Whether the dialogue ends within so many questions, on each of which hypotheses disagree."""
    for _ in range(most):
        if (question := space.ask(budget=150_000)) is None:
            return True
        assert space.classify(question.instance).verdict == "unknown"
        space.add(question.instance, teacher(question.instance))
    return False


def unknown(space, rows):
    return [row for row, said in zip(rows, space.verdicts(rows), strict=True) if said == "unknown"]


@pytest.mark.parametrize("maker", EVERY_KIND, ids=lambda maker: maker.__name__)
def test_the_solver_leaves_no_instance_of_any_kind_unknown(maker):
    for seed in range(2):
        rng = Random(f"{maker.__name__} {seed}")
        language = random_language(
            rng, [maker, rng.choice(EVERY_KIND[:6])], 300, biased=rng.random() < 0.3
        )
        space = VersionSpace(
            Language.parse(language.text + WIDE), (0, int(seed and rng.random() < 0.5))
        )
        examples = random_examples(rng, language, 4, 0, 0)
        for instance, _ in examples[:2]:
            space.add(instance | {"wide": 1}, True)
        if space.status == "collapsed":
            continue
        choices = [[*kind.values, *kind.probes] for kind in language.kinds.values()]
        named = (dict(zip(language.kinds, each, strict=True)) for each in product(*choices))
        rows = [language.instance(values) | {"wide": 1} for values in named]
        try:
            if taught(space, lambda _, rng=rng: rng.random() < 0.4, 8):
                assert unknown(space, rows) == []
        except Undecided:
            assert "custom" in maker.__name__


def random_formula(rng, depth):
    if not depth:
        return rng.choice(["x", "y", "z", "rank(size)", "2", "count(color = shade, flag)"])
    a, b = random_formula(rng, depth - 1), random_formula(rng, rng.randrange(depth))
    shapes = ["({} + {})", "({} - {})", "({} * {})", "min({}, {})", "abs({} - {})"]
    return rng.choice([*shapes, "(({} + {}) mod -3)"]).format(a, b)


@pytest.mark.parametrize("seed", range(4))
def test_no_instance_stays_unknown_through_formulas(seed, mode_by_seed):
    rng = Random(seed)
    domains = {
        "x": range(-20, 21),
        "y": range(-2, 3),
        "z": range(3),
        "size": ["s", "m", "l"],
        "color": ["red", "blue"],
        "shade": ["blue", "grey"],
        "flag": [True, False],
    }
    language = Language.parse(f"""
        column x: integer -20..20
        column y: integer -2..2
        column z: integer 0..2
        column size: ordinal {{ s, m, l }}
        column color: nominal {{ red, blue }}
        column shade: nominal {{ blue, grey }}
        column flag: boolean
        attribute a = {random_formula(rng, 2)} + x
        attribute b = compare({random_formula(rng, 1)}, y / 3)
        attribute c = flag and z in {{ 0, 2 }} or not size < m and color != shade
    """)
    rows = [dict(zip(domains, cells, strict=True)) for cells in product(*domains.values())]
    space = VersionSpace(language)
    space.add(rng.choice(rows), True)
    assert taught(space, lambda _: rng.random() < 0.5, 60)
    assert unknown(space, rows) == []


def test_the_order_of_six_numbers_is_learned_to_the_end():
    text = "for i in 0..5 { column x$i: integer 1..4 }\n"
    text += "for a, b in pairs of columns { attribute $a$b = compare($a, $b) }"
    rows = [{f"x{i}": n for i, n in enumerate(x)} for x in product(range(1, 5), repeat=6)]

    def teacher(x):
        return x["x0"] < x["x1"] < x["x2"] and x["x3"] == x["x4"] and x["x5"] != x["x0"]

    space = VersionSpace(Language.parse(text))
    space.add(next(filter(teacher, rows)), True)
    assert taught(space, teacher, 200)
    assert list(space.verdicts(rows)) == ["positive" if teacher(x) else "negative" for x in rows]


@pytest.mark.parametrize("kind", ["integer", "real", "date", "nominal"])
def test_the_end_is_proved_over_unbounded_columns(kind):
    """a = b and b = c imply a = c, so hypotheses are left that no instance tells apart."""
    text = f"for n in {{ a, b, c }} {{ column $n: {kind} }}\n"
    space = VersionSpace(
        Language.parse(text + "for a, b in pairs of columns { attribute $a$b = $a = $b }")
    )
    space.add(dict.fromkeys("abc", "2024-01-01" if kind == "date" else 7), True)
    assert taught(space, lambda x: all(x[a] == x[b] for a, b in combinations("abc", 2)), 5)
    assert (space.status, space.size) == ("open", 4)


def test_an_end_of_a_wide_formula_is_found_by_halving():
    space = VersionSpace(
        Language.parse("column x: integer\ncolumn y: integer\nattribute d = x - y")
    )
    for x, sign in [(0, True), (10**6, False), (-1, False)]:
        space.add({"x": x, "y": 0}, sign)
    assert taught(space, lambda row: 0 <= row["x"] - row["y"] <= 777_777, 45)
    assert str(space.S[0]) == "0 ≤ d ≤ 777777"


@pytest.mark.parametrize("seed", range(10))
def test_texts_are_made_up_from_a_grammar(seed):
    rng = Random(seed)
    grammar = Grammar.random(rng)
    texts = grammar.texts(5)
    target = rng.choice(sorted(grammar.above(texts[0])))
    space = VersionSpace(Language.parse(f"attribute p: {grammar.declaration}"))
    space.add({"p": texts[0]}, True)
    try:
        assert taught(space, lambda row: grammar.derives(target, row["p"]), 30)
    except Undecided:
        assert any("ambiguous" in problem.message for problem in check(space.language).problems)
    else:
        expected = ["positive" if grammar.derives(target, text) else "negative" for text in texts]
        assert list(space.verdicts([{"p": text} for text in texts])) == expected


def test_a_grammar_is_taught_from_nothing_to_the_end():
    space = VersionSpace(Language.parse("include identifiers\nattribute p: code"))
    space.add({"p": "AB-12"}, True)
    assert taught(space, lambda row: row["p"][0] == "A" and row["p"][1].isalpha(), 40)
    assert space.ask() is None
    assert VersionSpace(space.language).ask().instance["p"]


@pytest.mark.parametrize("kind", ["ipv4", "subnet"])
def test_a_subnet_is_taught_to_the_end(kind):
    text = f'kind subnet from "examples/gallery/subnet.pl"\nattribute p: {kind}'
    space = VersionSpace(Language.parse(text))
    space.add({"p": "10.1.4.7"}, True)
    network = ipaddress.ip_network("10.1.0.0/16")
    assert taught(space, lambda row: ipaddress.ip_address(row["p"]) in network, 8)
    assert str(space.S[0]) == "p: 10.1.0.0/16"


SECRET = """
most_specific(Text, C) :- ( Text == open -> C = word ; Text == sesame -> C = spell ; C = (?) ).
parent(word, magic).
parent(spell, magic).
"""


def secret_space(tmp_path, clauses):
    (tmp_path / "secret.pl").write_text(SECRET + clauses)
    space = VersionSpace(Language.parse(f'kind k from "{tmp_path}/secret.pl"\nattribute p: k'))
    space.add({"p": "open"}, True)
    space.add({"p": "shut"}, False)
    return space


def test_what_cannot_be_decided_is_said(tmp_path, run):
    space = secret_space(tmp_path, "")
    with pytest.raises(Undecided, match="only some values of 'p'"):
        space.ask()
    with pytest.raises(InputError, match=r"only some values of p .* propose_value/2"):
        list(space.query("ask(I)"))
    space.save(tmp_path / "model.json")
    assert json.loads(run("ask", tmp_path / "model.json", "--json").out) == {
        "instance": None,
        "exact": False,
    }
    assert "one may be left" in run("ask", tmp_path / "model.json").out
    assert "one may be left" in run("teach", tmp_path / "model.json", stdin="quit\n").out


def test_a_kind_proposes_values_and_says_how_a_constraint_prints(tmp_path):
    clauses = 'propose_value(magic, sesame).\nprinted_as(word, "a plain word").'
    space = secret_space(tmp_path, clauses)
    assert space.ask().instance == {"p": "sesame"}
    assert (str(space.S[0]), space.S[0].to_json()) == ("p: a plain word", {"p": "word"})


@pytest.mark.parametrize("seed", range(8))
def test_sets_of_rules_are_taught_to_the_end(seed):
    rng = Random(seed)
    makers = [*EVERY_KIND[:6], plain_grammar]
    language = random_language(rng, [plain_grammar] if seed < 2 else makers, 60)
    choices = product(*(kind.values for kind in language.kinds.values()))
    rows = [dict(zip(language.kinds, each, strict=True)) | {"wide": 1} for each in choices]
    space = VersionSpace(Language.parse(language.text + WIDE * (seed % 2) + "\nlimit rules 2"))
    space.add(rng.choice(rows), True)
    assert taught(space, lambda _: rng.random() < 0.3, 60)
    assert unknown(space, rows) == []


@pytest.mark.parametrize(
    ("text", "examples"),
    [("tags", {"a": False}), ("tags\nlimit rules 2", {"a; b": True, "a": False, "b": False})],
)
def test_a_tag_that_no_example_shows_is_asked_about(text, examples):
    space = VersionSpace(Language.parse(f"attribute p: {text}"))
    for cell, positive in examples.items():
        space.add({"p": cell}, positive)
    instance = space.ask().instance
    assert "other" in instance["p"] and space.classify(instance).verdict == "unknown"


@pytest.mark.parametrize(
    ("kind", "examples", "cell"),
    [
        ("nominal", {"a": False}, "other"),
        ("subset", {"a": True, "b": False}, "other"),
        ("real", {1.7e308: True, 1.6e308: False}, pytest.approx(1.65e308)),
    ],
)
def test_prolog_asks_about_values_that_no_example_shows(kind, examples, cell):
    space = VersionSpace(Language.parse(f"attribute p: {kind}"))
    for value, positive in examples.items():
        space.add({"p": value}, positive)
    assert list(space.query("ask(I)")) == [{"I": {"p": cell}}]


def test_prolog_asks_about_a_group_with_the_tags_seen():
    space = VersionSpace(Language.parse("attribute g: group of tags from { a, b }"))
    space.add({"a": "x", "b": "y"}, True)
    ((found,),) = (solution.values() for solution in space.query("ask(I)"))
    assert {*found["a"], *found["b"]} <= {"x", "y"}


def test_a_question_is_found_where_every_hypothesis_needs_a_new_value():
    space = VersionSpace(
        Language.parse("attribute x: nominal\nattribute y: boolean\nlimit rules 2")
    )
    for x, y, positive in [(None, True, True), ("a", False, True), ("a", True, False)]:
        space.add({"x": x, "y": y}, positive)
    assert (space.status, space.size) == ("open", 0)
    assert space.classify(space.ask().instance).verdict == "unknown"
    assert space.ask([{"x": "a", "y": True}, {"x": "b", "y": True}]).row == 2


def test_a_formula_that_is_unconstrained_still_limits_the_instances():
    text = "attribute a: integer 0..9\ncolumn b: integer 0..9\nattribute d: integer 0..1 = a - b"
    space = VersionSpace(Language.parse(text))
    for a, b, positive in [(5, 5, True), (5, 4, True), (4, 4, False)]:
        space.add({"a": a, "b": b}, positive)
    assert taught(space, lambda row: 5 <= row["a"] <= 7, 4)
    assert str(space.S[0]) == "5 ≤ a ≤ 7"


def test_a_set_takes_a_new_value_beside_a_negative_that_lacks_one():
    space = VersionSpace(Language.parse("attribute p: subset" + WIDE))
    space.add({"p": "a", "wide": 1}, True)
    space.add({"p": None, "wide": 1}, False)
    assert space.ask().instance["p"] == "other"
    assert [found["I"]["p"] for found in space.query("ask(I)")] == ["other"]
