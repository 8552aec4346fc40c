"""Values print as they were typed, and a hypothesis is parsed from what it prints."""

from pathlib import Path
from random import Random

import pytest

from tests.oracle import richer
from tests.oracle.space import as_table, random_examples, random_language
from versionspace import Hypothesis, InputError, Language, learn, learn_tree

EXAMPLES = Path(__file__).parents[2] / "examples"
TYPED = ["کتاب‌فروشی", "東京\u3000駅", "👩‍🔬", "हिन्दी", '12" pipe', 'it\'s "so"', "C:\\new\\dir"]
TRICKY = [*TYPED, "a and b = c", "x ≤ 5", "{a, b}", "\\u001b", "a\x1bb", "\"'”»", "anything", "_"]


def members(space):
    return [*space.S.first(5).members, *space.G.first(15).members]


@pytest.mark.parametrize("value", TYPED)
def test_a_value_prints_as_typed(value, run, tmp_path):
    language = Language.parse("attribute x: prefix")
    rows = [{"x": value, "y": "yes"}, {"x": "other", "y": "no"}] * 2
    assert value in str(learn(rows, language).S[0])
    learn_tree(rows, language, prune=False).save(tmp_path / "m.json")
    (tmp_path / "t.csv").write_text('x\n"' + value.replace('"', '""') + '"\n', encoding="utf-8")
    assert value in run("classify", tmp_path / "m.json", tmp_path / "t.csv").out


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["-$5", "$5,925.50", "$9,000"], "-$5 ≤ x ≤ $5925.5"),
        (["Rs.5", "Rs.7", "Rs.9"], "Rs.5 ≤ x ≤ Rs.7"),
        (["1,5 kg", "2 kg", "9 kg"], "1.5 kg ≤ x ≤ 2 kg"),
        (
            ["2024-01-01 09:30", "2024-01-01 10:00", "2024-01-01 11:00"],
            "2024-01-01 09:30:00 ≤ x ≤ 2024-01-01 10:00:00",
        ),
    ],
)
def test_a_number_prints_with_its_unit(cells, expected):
    rows = [{"x": x, "y": y} for x, y in zip(cells, ["yes", "yes", "no"], strict=True)]
    space = learn(rows)
    assert str(space.S[0]) == expected
    assert Hypothesis.parse(space.language, expected) == space.S[0]


def test_only_the_misleading_character_is_escaped():
    space = learn([{"x": "é\u202eل\x1b", "y": "yes"}])
    assert str(space.S[0]) == 'x = "é\\u202eل\\u001b"'


@pytest.mark.parametrize("number", range(len(richer.EVERY_KIND)))
def test_every_kind_is_parsed_from_what_it_prints(number):
    maker, rng, sizes = richer.EVERY_KIND[number], Random(number), set()
    for _ in range(4):
        language = random_language(rng, [maker, maker], 400)
        examples = random_examples(rng, language, rng.randint(2, 6), 0.1)
        space = learn(as_table(examples), Language.parse(language.text))
        for member in members(space):
            assert space.hypothesis(str(member)) == member
            assert str(Hypothesis.parse(space.language, repr(member))) == str(member)
            sizes.add(member.size)
    assert max(sizes) > 0


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("gallery/*.csv")), ids=lambda p: p.stem)
def test_the_gallery_is_parsed_from_what_it_prints(path):
    space = learn(path, path.with_suffix(".vsl"))
    assert [space.hypothesis(str(member)) for member in members(space)] == members(space)


def test_a_kinds_own_notation_is_not_taken_for_a_constraint():
    language = Language.from_file(EXAMPLES / "gallery" / "releases.vsl")
    with pytest.raises(InputError, match="cannot be read back"):
        Hypothesis.parse(language, "release: >1.8.7,<2.0.1")


def test_names_and_values_may_look_like_syntax():
    row = dict(zip(TRICKY, reversed(TRICKY), strict=True))
    (member,) = learn([row | {"y": "yes"}]).S
    assert Hypothesis.parse(member.language, str(member)) == member


def test_a_clause_is_parsed():
    family = EXAMPLES / "family"
    space = learn(family / "grandmother.pl", family / "grandmother.vsl", facts=family / "facts.pl")
    assert [Hypothesis.parse(space.language, str(h)) for h in members(space)] == members(space)


LANGUAGE = Language.parse("attribute sky: nominal { Sunny, Rainy }\nattribute wind: real")


@pytest.mark.parametrize("bound", ["-3", "\N{MINUS SIGN}3", "-$3", "$-3", "-3E0"])
def test_a_bound_keeps_its_sign(bound):
    assert Hypothesis.parse(LANGUAGE, f"wind > {bound}")["wind"] == {"gt": -3}


def test_a_space_takes_a_number_only_in_the_unit_of_its_column():
    rows = [{"mass": f"{n}.5 kg", "age": n, "y": "yes" if n < 9 else "no"} for n in range(20)]
    space = learn(rows)
    assert space.hypothesis("mass < 3 kg") == space.hypothesis({"mass": {"lt": 3}})
    assert space.hypothesis("age = 3") == space.hypothesis({"age": 3})
    for text, message in [("mass < 3 g", "is in 'kg'"), ("age < 2k", "has no unit")]:
        with pytest.raises(InputError, match=message):
            space.hypothesis(text)


def test_it_may_be_typed_in_ascii():
    typed = Hypothesis.parse(LANGUAGE, "wind>=-1.5 and sky=Sunny and wind <= 4")
    assert str(typed) == "sky = Sunny and -1.5 ≤ wind ≤ 4"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("sky", "a sign such as = or ≤ is expected at character 4"),
        ("skies = Sunny", "Did you mean 'sky'"),
        ("sky = Foggy", "not a constraint"),
        ("wind ≤ soon", "not a constraint"),
        ("wind ≤ 1,500", "not a constraint"),
        ('sky = "Sunny', "closing"),
        ("sky = Sunny and sky = Rainy", "second condition"),
        ("", "expected"),
        ("sky == Sunny", "a sign in it"),
        ("sky = Sunny && wind = 3", "a sign in it"),
        ("wind > 5 and wind < 1", "between the ends"),
    ],
)
def test_a_mistake_is_named(text, message):
    with pytest.raises(InputError, match=message):
        Hypothesis.parse(LANGUAGE, text)
