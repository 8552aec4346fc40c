"""Hostile and damaged files are refused, and never crash the parser."""

import pickle
import random
import re

import pytest

from versionspace import limits
from versionspace.errors import InputError
from versionspace.language import Language
from versionspace.reading.derived import attribute_values

DEEP = 2000
X = "column x: integer\nattribute a = "


def doubling(first, step, count):
    return "\n".join([first, *(step.format(new=n + 1, old=n) for n in range(count))])


TOO_MUCH = {
    "braces": ("attribute x: taxonomy " + "{ a " * DEEP + "}" * DEEP, "nested"),
    "choices": ("either { " * DEEP, "nested"),
    "parentheses": (X + "(" * DEEP + "x" + ")" * DEEP, "nested"),
    "negations": (X + "not " * DEEP + "x > 1", "nested"),
    "signs": (X + "- " * DEEP + "x", "nested"),
    "alternating operators": (X + "x" + " * x / x" * DEEP, "nested"),
    "groups": ("attribute x: " + "group of " * DEEP + "real", "nested"),
    "taxonomy stated level by level": (
        "attribute x: taxonomy { top { n0 }\n" + doubling("", "n{old} {{ n{new} }}", DEEP) + "}",
        "nested",
    ),
    "chained kinds": (
        doubling("kind k0: real", "kind k{new}: record {{ a: k{old} }}", 99),
        "nested",
    ),
    "chained names": (doubling("column c0: real", "column c{new} = c{old} + 1", 99), "nested"),
    "doubling kinds": (
        doubling("kind k0: real", "kind k{new}: record {{ a: k{old}, b: k{old} }}", 45)
        + "\nattribute x: k45",
        "attributes",
    ),
    "doubling values": (
        doubling(
            "kind k0: nominal { " + ", ".join(map(str, range(999))) + " }",
            "kind k{new}: record {{ a: k{old}, b: k{old} }}",
            12,
        )
        + "\nattribute x: k12",
        "values",
    ),
    "doubling long names": (
        doubling(
            f"kind k0: record {{ {'n' * 100_000}: real }}",
            "kind k{new}: record {{ a: k{old}, b: k{old} }}",
            16,
        )
        + "\nattribute x: k16",
        "characters",
    ),
    "doubling names": (doubling("column c0: real", "column c{new} = c{old} + c{old}", 45), "terms"),
    "accents": ("attribute x" + "\u0301\u0323" * 500_000, "accents"),
    "size": ("#" * (limits.MAX_LANGUAGE_BYTES + 1), "bytes"),
}


@pytest.mark.parametrize("case", TOO_MUCH)
def test_too_much_is_refused(case):
    text, phrase = TOO_MUCH[case]
    with pytest.raises(InputError, match=phrase):
        Language.parse(text)


@pytest.mark.parametrize(
    "text",
    [
        X + "abs(" * 50 + "x" + ")" * 50,
        X + " + ".join(["x"] * DEEP),
        "attribute x: " + "record { a: " * 50 + "real" + "}" * 50,
        "attribute x: group of " + "record { a: " * 49 + "real" + "}" * 49 + " from { a, b }",
        "attribute x: taxonomy " + "".join(f"{{ n{n} " for n in range(50)) + "}" * 50,
    ],
    ids=["calls", "long sum", "records", "group", "taxonomy"],
)
def test_the_deepest_languages_allowed_work(text):
    language = Language.parse(text)
    assert pickle.loads(pickle.dumps(language)) in {language}
    assert len(attribute_values(language, dict.fromkeys(language.fields, 1))) == 1


def test_an_oversized_file_is_refused_unread(tmp_path):
    with (tmp_path / "huge.vsl").open("wb") as stream:
        stream.truncate(20 * limits.MAX_LANGUAGE_BYTES)
    with pytest.raises(InputError, match="past the limit"):
        Language.from_file(tmp_path / "huge.vsl")


def chain_of_files(folder, count):
    for number in range(count):
        (folder / f"{number}.vsl").write_text(f"include {number + 1}.vsl\n" * 2)
    (folder / f"{count}.vsl").write_text("attribute x: real")
    return folder / "0.vsl"


def test_doubled_includes_do_not_multiply(tmp_path):
    assert Language.from_file(chain_of_files(tmp_path, 45)).names == ("x",)


def test_too_many_levels_of_includes(tmp_path):
    with pytest.raises(InputError, match="nested more than 50"):
        Language.from_file(chain_of_files(tmp_path, 60))


def test_too_many_files(tmp_path):
    names = [f"{number}.vsl" for number in range(limits.MAX_LANGUAGE_FILES)]
    for name in names:
        (tmp_path / name).touch()
    (tmp_path / "main.vsl").write_text("".join(f"include {name}\n" for name in names))
    with pytest.raises(InputError, match="at most 100 files"):
        Language.from_file(tmp_path / "main.vsl")


SEEDS = [
    """kind size: ordinal { small, large }
    kind thing: record { size: size, sort: taxonomy { a { b, c }, d } from type }
    attribute pair: group of thing from { "a_*", "b_*" }
    either { attribute n: integer 0..9 } or { attribute one: thing }
    limit constraints 2
    label class: yes""",
    """column x: integer 0..9
    column t: nominal
    column s: ordinal { a, b }
    column d: date
    column w: boolean
    column g: tags
    attribute p = count(x > 1, not w, t = "v", s <= a, s in { a }) * -2 + abs(x) mod 3
    attribute q: real = (d - 2020-01-01) / max(p, rank(s))
    attribute r: subset = x - 1
    attribute u = w and t != s or q = 1.5""",
    """include paths
    for n in { x, y }, i in 1..2 { column $n$i: integer 0..$i }
    for a, b in pairs of columns of integer like "x*" {
      either { attribute $a_$b = compare($a, $b + 1) } or { attribute "$a!": path }
    }
    all positive""",
    """kind k: grammar {
      s -> w "-" s | "" | s "0".."9"
      w -> "a"
         | w w
    }
    attribute p: k""",
    """target t(a, b)
    relation r(+a, -b, #c)
    limit literals 2""",
]
TOKENS = [re.findall(r'"[^"]*"|->|[\w$-]+(?:\.\d)?|\.\.|[<!]=|\n|\S', text) for text in SEEDS]
SPARE = [*sorted({token for tokens in TOKENS for token in tokens}), *'"\\“?\0', '""', "include"]


def mutant(generator):
    tokens = list(generator.choice(TOKENS))
    for _ in range(generator.randint(1, 2)):
        start = generator.randrange(len(tokens))
        added = generator.choices(
            generator.choice([SPARE, tokens]), k=generator.choice([0, 1, 1, 2])
        )
        tokens[start : start + generator.choice([0, 1, 1, 3])] = added
    return " ".join(tokens).replace("# ", "#")


def check_mutant(text):
    """A mutant is refused with its place, or else works. Gives whether it worked."""
    try:
        language = Language.parse(text)
    except InputError as error:
        assert re.fullmatch(r"line \d+, column \d+: .+\n.*\n +\^\n.+", str(error)), text
        return False
    assert Language.from_data(language.to_data()) == language
    samples = {"integer": 1, "real": 1.0, "date": "2020-02-02", "boolean": "true", "tags": ("a",)}
    row = {f: samples.get(f.cell, (f.domain or "v")[0]) for f in language.fields}
    assert language.relational or len(attribute_values(language, row)) == len(language.names)
    return True


@pytest.mark.parametrize("seed", range(4))
def test_mutated_files(seed):
    generator = random.Random(seed)
    worked = [check_mutant(mutant(generator)) for _ in range(300)]
    assert any(worked)
    assert not all(worked)
