"""Templates, comparisons of two columns, and languages built from Python."""

import datetime
import operator
import sqlite3
from itertools import combinations, product
from random import Random

import pytest

from versionspace import Hypothesis, InputError, Language, export, learn, load, query
from versionspace.language import build as b

XYZ = "column x: integer\ncolumn y: integer\ncolumn z: integer\n"
PAIRS = "for a, b in pairs of columns { attribute $a_$b = compare($a, $b) }"
RELATIONS = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}


@pytest.mark.parametrize(
    ("template", "plain"),
    [
        ("for n in { x, y } { attribute $n: real }", "attribute x: real\nattribute y: real"),
        (
            "for i in 1..2, j in $i..2 {\n  attribute c$i$j: integer $i..9\n}",
            "attribute c11: integer 1..9\nattribute c12: integer 1..9\nattribute c22: integer 2..9",
        ),
        (
            'for n in { "a b" } { attribute "$n ($)": real from $n }',
            'attribute "a b ($)": real from "a b"',
        ),
        (
            XYZ + "for a, b, c in triples of columns { attribute $a_sum = $a + $b = -$c }",
            XYZ + "attribute x_sum = x + y = -z",
        ),
        (
            XYZ + "column t: real\nfor a in columns of real { attribute $a2 = $a * $a }",
            XYZ + "column t: real\nattribute t2 = t * t",
        ),
        (
            XYZ + "for a, b in pairs of columns { column d$a$b = $a - $b }\n"
            'for a, b in pairs of columns like "dx*" { attribute e = $a = $b }',
            XYZ + "attribute e = x - y = x - z",
        ),
        (
            'column "2024": real\nfor a in columns { attribute up$a = $a > 0 }',
            'column "2024": real\nattribute up2024 = "2024" > 0',
        ),
        (
            "for a in { p, q } { either { attribute $a1: real } or { attribute $a2: real } }",
            "either { attribute p1: real } or { attribute p2: real }\n"
            "either { attribute q1: real } or { attribute q2: real }",
        ),
        (
            "column p: record { x: real, y: date }\nfor a in columns of real {\n"
            "for n in 1..2 { attribute $a$n = $a > $n } }",
            "column p.x: real\nattribute p.x1 = p.x > 1\nattribute p.x2 = p.x > 2",
        ),
        ("attribute for: nominal { all, pairs }", 'attribute "for": nominal { "all", "pairs" }'),
    ],
)
def test_a_template_means_its_repetitions(template, plain):
    assert Language.parse(template) == Language.parse(plain)


@pytest.mark.parametrize(
    ("text", "word", "message"),
    [
        ("for a in 1..2 { attribute x$b: real }", "x$b", "names no variable"),
        ("for a in 1..2 { attribute x: real }", "x:", "declared twice"),
        ("for a, b in 1..2 { attribute x$a: real }", "b in", "number of variables"),
        ("for a in pairs of 1..2 { attribute x$a: real }", "pairs", "number of variables"),
        ("for $a in 1..2 { attribute x: real }", "$a", "cannot name a variable"),
        ("for a in 1..2, a in 3..4 { attribute x$a: real }", "a in 3", "is in use"),
        ("for a in columns { attribute x$a: real }", "columns", "no column is declared"),
        (XYZ + "for a in columns of integr { attribute p$a = $a }", "integr", 'mean "integer"'),
        (XYZ + "for a in columns like w { attribute p$a = $a }", "w {", "has a name like"),
        ("for a in 1..2 { limit constraints $a }", "constraints", "repeats only"),
        ("for a in 1..2 { }", "for", "repeats nothing"),
        ("for a in 1..999999999 { attribute x$a: real }", "a in", "repeat more than"),
        ("for a in 1..999, b in 1..999 { attribute x$a: real }", "a in", "repeat more than"),
        ("for a 1..2 { attribute x$a: real }", "1..2", "Write for a in SET"),
        ("for a in 1..2 { atribute x$a: real }", "atribute", 'mean "attribute"'),
        (XYZ + "column t: date\nattribute c = compare(x, t)", "compare", "cannot be compared"),
        (XYZ + "attribute c = compare(x)", "compare", "compare(LEFT, RIGHT)"),
        (XYZ + "attribute c: nominal = compare(x, y)", "c:", "kind of its own"),
        ("attribute x: real\nlabel y\nall positive", "all", "negative examples too"),
    ],
)
def test_mistakes_are_shown_with_a_caret(text, word, message):
    with pytest.raises(InputError) as caught:
        Language.parse(text)
    _, line, caret, _ = str(caught.value).split("\n")
    assert line[caret.index("^") :].startswith(word)
    assert message in str(caught.value)


@pytest.mark.parametrize("seed", range(12))
def test_comparisons_agree_with_brute_force(seed):
    rng, pairs = Random(seed), list(combinations("xyz", 2))

    def covers(signs, row):
        return all(
            RELATIONS[s](row[a], row[b]) for (a, b), s in zip(pairs, signs, strict=True) if s
        )

    every = list(product([None, *RELATIONS], repeat=3))
    rows = [dict(zip("xyz", cells, strict=True)) for cells in product(range(3), repeat=3)]
    first = rng.choice(rows)
    target = rng.choice([signs for signs in every if covers(signs, first)])
    shown = [first, *rng.sample(rows, 5)]
    fitting = [h for h in every if all(covers(h, row) == covers(target, row) for row in shown)]
    table = [{**row, "label": covers(target, row)} for row in shown]
    space = learn(table, Language.parse(XYZ + PAIRS))
    assert space.size == len(fitting)
    assert {tuple(h.to_json().get(f"{a}_{b}") for a, b in pairs) for h in space} == set(fitting)
    for row, found in zip(rows, space.classify_all(rows), strict=True):
        assert found.votes_for == sum(covers(h, row) for h in fitting)


def test_comparisons_print_as_relations_and_answer_everywhere(tmp_path):
    language = Language.parse(
        XYZ + 'column "first name": nominal\ncolumn nick: nominal\n'
        "for a, b in pairs of columns of integer { attribute $a_$b = compare($a, $b) }\n"
        "attribute sum = compare(x+y, abs(-z) * (1+1))\n"
        'attribute names = compare("first name", nick)'
    )
    names = {"first name": "Ann", "nick": "Jo"}
    rows = [{"x": 1, "y": 1, "z": 3, **names}, {"x": 0, "y": 5, "z": 4, **names}]
    negative = {"x": 2, "y": 1, "z": 3, **names}
    space = learn([*({**row, "ok": "yes"} for row in rows), {**negative, "ok": "no"}], language)
    [specific] = space.S
    assert str(specific) == (
        'x ≤ y and x < z and y ≠ z and x + y < abs(-z) * (1 + 1) and "first name" ≠ nick'
    )
    assert specific.to_json() == {"x_y": "<=", "x_z": "<", "y_z": "!=", "sum": "<", "names": "!="}
    assert Hypothesis.from_json(language, specific.to_json()) == specific
    assert Hypothesis.parse(language, str(specific)) == specific
    space.save(tmp_path / "model.json")
    assert list(load(tmp_path / "model.json").G) == list(space.G)
    goal = "classify([x=3, y=2, z=9, 'first name'=a, nick=b], V)"
    assert list(query(space, goal)) == [{"V": "negative"}]
    with sqlite3.connect(":memory:") as database:
        database.execute('CREATE TABLE t (x, y, z, "first name", nick)')
        probes = [(1, 2, 3, "a", "b"), (3, 2, 9, "a", "b"), (1, 2, 3, "a", "A")]
        database.executemany("INSERT INTO t VALUES (?, ?, ?, ?, ?)", probes)
        verdicts = [row[-1] for row in database.execute(export(space, "sql", table="t"))]
    assert verdicts == ["positive", "negative", "unknown"]


def test_python_builds_the_sudoku():
    cells = [b.column(f"c{r}{c}", b.integer(1, 4)) for r, c in product("1234", repeat=2)]
    pairs = (b.attribute(f"{x.name}_{y.name}", b.compare(x, y)) for x, y in combinations(cells, 2))
    assert Language.of(pairs, b.label("valid", "yes")) == Language.from_file(
        "examples/gallery/sudoku.vsl"
    )


def test_python_builds_every_statement():
    odd = 'a "b"\n#'
    x, day = b.column(odd, b.kind("real")), b.column("2024", b.kind("date"))
    size = b.attribute("size", b.kind("ordinal", "very small", "large"), source="Size (cm)")
    point = b.attribute("p", b.record({"x": b.integer(-1, 1), "y": b.kind("boolean")}))
    digits = {"n": ["d", ["d", "n"], [b.text("-"), "d"]], "d": b.text("0", "9")}
    built = Language.of(
        b.include("paths"),
        size,
        b.attribute("f", ((1 - x) * 2e-30 < -x) & ~(size == "large") | point["y"]),
        b.attribute("g", b.count(day > datetime.date(2024, 1, 31), size.is_in(["large"]))),
        b.attribute("h", b.kind("subset", 0, 1), b.maximum(abs(point["x"]), b.rank(size)) % 2),
        b.either(
            b.attribute("sport", b.taxonomy({"ball": ["polo", {"net": "tennis"}]}, "judo")),
            [b.attribute("n", b.grammar(digits)), b.attribute("file", b.kind("path"))],
        ),
        b.attribute("dice", b.group(b.integer(1, 6)), source=["d1", "d2"]),
        b.attribute("wind", b.prolog_kind("arc", "examples/gallery/arc.pl")),
        b.limit("constraints", 3),
        b.label("will go", True),
    )
    assert built == Language.parse(r"""
        include paths
        kind arc from "examples/gallery/arc.pl"
        column x: real from "a \"b\"\u000a#"
        column day: date from 2024
        attribute size: ordinal { "very small", large } from "Size (cm)"
        attribute p: record { x: integer -1..1, y: boolean }
        attribute f = (1 - x) * 2e-30 < -x and not size = large or p.y
        attribute g = count(day > 2024-01-31, size in { large })
        attribute h: subset { 0, 1 } = max(abs(p.x), rank(size)) mod 2
        either { attribute sport: taxonomy { ball { polo, net { tennis } }, judo } } or {
          attribute n: grammar { n -> d | d n | "-" d, d -> "0".."9" }
          attribute file: path
        }
        attribute dice: group of integer 1..6 from { d1, d2 }
        attribute wind: arc
        limit constraints 3
        label "will go": true
    """)
    assert Language.of(b.attribute("x", b.kind("real")), b.all_positive()).all_positive


def test_python_declares_a_column_once_however_often_it_is_made():
    signs = [b.attribute(f"over_{n}", b.column("x", b.kind("real")) > n) for n in (1, 2)]
    assert Language.of(signs).text.count("column x") == 1


def test_python_mistakes_are_explained():
    x = b.column("x", b.kind("real"))
    with pytest.raises(InputError, match="Join conditions with"):
        b.attribute("inside", 1 < x < 5)
    with pytest.raises(InputError, match="is no kind"):
        b.attribute("x", "real")
    with pytest.raises(InputError, match="is no statement"):
        Language.of("attribute x: real")
    with pytest.raises(InputError, match="declared twice"):
        Language.of(b.attribute("x", x + 1))
