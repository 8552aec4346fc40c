"""What language files mean, in the terms that Prolog is given."""

import pytest

from versionspace.language import Bundle, Field, Language
from versionspace.terms import Term


def kinds(text):
    return {attribute.name: attribute.kind for attribute in Language.parse(text).attributes}


def columns(text):
    return [field.column for field in Language.parse(text).fields]


def edges(*pairs):
    return Term("taxonomy", tuple(Term("-", *pair.split()) for pair in pairs))


@pytest.mark.parametrize(
    ("stated", "term", "reading"),
    [
        ("nominal", "nominal", {}),
        ("nominal { b, 1 }", Term("nominal", ("b", "1")), {"domain": ("b", "1")}),
        ("boolean", "boolean", {"cell": "boolean"}),
        ('ordinal { "$", "$$" }', Term("ordinal", ("$", "$$")), {"domain": ("$", "$$")}),
        ("integer", "integer", {"cell": "integer"}),
        ("integer -3..-1", Term("integer", -3, -1), {"cell": "integer", "bounds": (-3, -1)}),
        ("integer 0 .. 0", Term("integer", 0, 0), {"cell": "integer", "bounds": (0, 0)}),
        ("real", "real", {"cell": "real"}),
        ("date", "date", {"cell": "date"}),
        ("subset", "subset", {}),
        ("subset { none }", Term("subset", ("none",)), {"domain": ("none",)}),
        ("tags", "tags", {"cell": "tags"}),
        ("tags { b, a }", Term("tags", ("b", "a")), {"cell": "tags", "domain": ("b", "a")}),
        ("prefix", "prefix", {"verbatim": True}),
        ("suffix", "suffix", {"verbatim": True}),
        ("contains", "contains", {"verbatim": True}),
        (
            "taxonomy { ball { polo, golf }, water { polo }, judo }",
            edges("ball ?", "polo ball", "golf ball", "water ?", "polo water", "judo ?"),
            {"domain": ("polo", "golf", "judo")},
        ),
        (
            "taxonomy { a { inner { leaf } }, b { inner } }",
            edges("a ?", "inner a", "leaf inner", "b ?", "inner b"),
            {"domain": ("leaf",)},
        ),
    ],
)
def test_built_in_kinds(stated, term, reading):
    language = Language.parse(f"attribute x: {stated}")
    assert language.term == Term("language", (Term("=", "x", term),), ())
    assert language.fields == (Field("x", **reading),)


KEYWORDS = "attribute column either or and not in mod of from kind label limit include target"
BARE = [*KEYWORDS.split(), "relation", "real", "0-10", "01", "-3", "-", "_", "1.5", "a.b"]
BARE += ["décathlon", "हिन्दी", "ภาษาไทยที่", "天気", "می\u200cخواهم", "q\u0303"]


@pytest.mark.parametrize("word", BARE)
def test_no_word_is_reserved(word):
    language = Language.parse(
        f"""
        kind k: taxonomy {{ top {{ first }}
            {word} {{ last }} }}
        attribute {word}: nominal {{ {word} }} from {word}
        attribute second: ordinal {{ other
            {word}
            last }}
        attribute third: record {{ {word}: k }}
        """
    )
    assert language.names == (word, "second", f"third.{word}")
    assert [field.domain for field in language.fields[:2]] == [(word,), ("other", word, "last")]
    labelled = Language.parse(f"label {word}: {word}\nkind {word}: date\nattribute x: {word}")
    assert (labelled.label, labelled.positive, labelled.attributes[0].kind) == (word, word, "date")


@pytest.mark.parametrize(
    "text",
    [
        "attribute x:nominal{a,b}",
        "\n\n# first\n\tattribute\u00a0x : nominal { a, b, } # last",
        "attribute x: nominal {\n  a  # one\n\n  #two, (three\n  b\n}\n\n",
        "attribute x: nominal\n{\n  a,\n  b,\n}",
        "attribute x: nominal { a\n, b }",
        'attribute "x": "nominal" { "a", "b" }',
        "\ufeffattribute x: nominal {\r\n a\r b }\r\n",
        "attribute x: k\nkind k = nominal { a, b }",
    ],
)
def test_layout_does_not_matter(text):
    assert kinds(text) == {"x": Term("nominal", ("a", "b"))}


def test_quotes_hold_any_text():
    [field] = Language.parse(r'attribute x: nominal { "#1, {", "\"\\", "C:\new", "\u000a" }').fields
    assert field.domain == ("#1, {", '"\\', r"C:\new", "\n")


def test_accents_have_one_spelling():
    assert kinds("attribute e\u0301: nominal { e\u0301 }") == {"é": Term("nominal", ("é",))}


@pytest.mark.parametrize(
    ("statement", "expected"),
    [("", (None, None)), ("label y", ("y", None)), ('label "y z": -', ("y z", "-"))],
)
def test_labels(statement, expected):
    language = Language.parse(f"{statement}\nattribute x: real")
    assert (language.label, language.positive) == expected


def test_two_kinds_read_one_column():
    text = "attribute start: prefix from word\nattribute end: suffix from word"
    assert kinds(text) == {"start": "prefix", "end": "suffix"}
    assert columns(text) == ["word"]


@pytest.mark.parametrize(
    ("origin", "expected"),
    [
        ("", ["a.at.x", "a.at.y", "a.mass_kg"]),
        ("from b", ["b.at.x", "b.at.y", "b.mass_kg"]),
        ('from "b_*"', ["b_at.x", "b_at.y", "b_mass_kg"]),
        ('from "* (1)"', ["at.x (1)", "at.y (1)", "mass_kg (1)"]),
        ('from "*"', ["at.x", "at.y", "mass_kg"]),
    ],
)
def test_records_are_flattened(origin, expected):
    text = f"""
        kind point: record {{ x: real, y: real }}
        attribute a: record {{ at: point, mass: integer from mass_kg }} {origin}
    """
    assert kinds(text) == {"a.at.x": "real", "a.at.y": "real", "a.mass": "integer"}
    assert columns(text) == expected


def test_a_group_bundles_its_members():
    [pair] = Language.parse(
        """
        kind hand: record { color: nominal, dice: group of integer from { d1, d2 } }
        attribute pair: group of hand from { "a_*", "b_*" }
        """
    ).attributes
    fields = (Term("=", "color", "nominal"), Term("=", "dice", Term("group", 2, "integer")))
    assert pair.kind == Term("group", 2, Term("record", fields))
    dice = Bundle((Field("b_d1", "integer"), Field("b_d2", "integer")))
    assert pair.source.parts[1] == Bundle((Field("b_color"), dice))
    assert pair.form is None


def test_choices_and_limits_make_the_bias():
    language = Language.parse(
        """
        attribute shared: real
        either {
          attribute a: record { x: real, y: real }
        } or {
          attribute b: real
          either { attribute c: real }
          or { attribute d: real }
        } or { attribute e: real }
        limit constraints 2
        """
    )
    assert language.names == ("shared", "a.x", "a.y", "b", "c", "d", "e")
    assert language.term.args[1] == (
        Term("at_most", 2),
        Term("either", (("c",), ("d",))),
        Term("either", (("a.x", "a.y"), ("b", "c", "d"), ("e",))),
    )


def test_a_relational_language_is_one_attribute():
    language = Language.parse(
        """
        target eastbound(train)  #a comment
        relation has_car(+train, -car)
        relation "car-shape"(+car,  # the car
                             #shape)  #another, (comment)
        relation has_car(-train,+car)
        limit literals 4
        """
    )
    train, car = "train", "car"
    relations = (
        Term("relation", "has_car", (Term("in", train), Term("out", car))),
        Term("relation", "car-shape", (Term("in", car), Term("const", "shape"))),
        Term("relation", "has_car", (Term("out", train), Term("in", car))),
    )
    target = Term("target", "eastbound", (train,))
    kind = Term("clause", target, relations, (Term("literals", 4),), ())
    assert language.term == Term("language", (Term("=", "eastbound", kind),), ())
    assert language.relational
    assert (language.fields, language.label, language.positive) == ((), None, "pos")


def test_clauses_are_bounded_by_default():
    assert kinds("target t(a, b)\nrelation r(+a)")["t"].args[2] == (Term("literals", 3),)
