"""Blocks open and split as brute force says that they must."""

import pickle
from random import Random

import pytest

from tests.oracle.richer import EVERY_KIND
from tests.oracle.space import Space, as_table, random_examples, random_language
from versionspace import DynamicSpace, InputError, Language

LANGUAGE = Language.parse("attribute x: integer 0..9")


def test_added_rows_are_read_as_one_table():
    space = DynamicSpace(Language.parse("attribute x: real"))
    stream = [("$1", True), ("$2,500.50", False), ("$9,000", True)]
    assert [space.add({"x": x}, sign) for x, sign in stream] == ["opened", "narrowed", "opened"]
    assert space.examples.columns[0].cells() == [1, 2500.5, 9000]


def test_each_change():
    space = DynamicSpace(LANGUAGE)
    stream = [(1, True), (5, True), (7, False), (9, True), (3, False), (9, False), (7, True)]
    changes = [space.add({"x": x}, sign) for x, sign in stream]
    assert changes == ["opened", "joined", "narrowed", "opened", "split", "conflict", "conflict"]
    assert (space.blocks, space.conflicts) == ([[1], [2]], [4, 7])
    rules = space.rule_set()
    assert (
        str(rules)
        == "if x ≤ 2 then yes\nif 4 ≤ x ≤ 6 then yes\notherwise no (60% no, against 43% overall)"
    )
    assert "4 and 7" in rules.notes[0]
    assert pickle.loads(pickle.dumps(space)).blocks == space.blocks


def test_a_refused_example_changes_nothing():
    space = DynamicSpace(LANGUAGE)
    space.add({"x": 1}, True)
    for instance, sign in [({"x": 12}, True), ({"x": 2}, "yes")]:
        with pytest.raises(InputError):
            space.add(instance, sign)
    assert (space.blocks, len(space.examples)) == ([[1]], 1)


def test_a_rule_covers_its_positives_as_they_are():
    space = DynamicSpace(Language.parse("attribute a: nominal\nattribute b: nominal"))
    for a, b, sign in [("p", "p", True), (None, "q", True), ("q", "r", False), (None, "r", False)]:
        space.add({"a": a, "b": b}, sign)
    assert (space.blocks, space.rule_set().errors) == ([[1], [2]], 0)


def test_no_example_gives_no_rule():
    assert str(DynamicSpace(LANGUAGE).rule_set()) == "otherwise no"


@pytest.mark.parametrize("maker", EVERY_KIND)
def test_every_block_has_a_space(maker):
    rng = Random(maker.__name__)
    language = random_language(rng, [maker, rng.choice(EVERY_KIND)], most=200, biased=False)
    examples = random_examples(rng, language, 10, 0, noise=0.3)
    space = DynamicSpace(Language.parse(language.text))
    for row, (_, sign) in zip(as_table(examples), examples, strict=True):
        space.add(row, sign)
    negatives = [example for example in examples if not example[1]]

    def survives(block):
        return bool(Space(language, [examples[n - 1] for n in block] + negatives).members)

    assert all(map(survives, space.blocks))
    assert not any(survives([number]) for number in space.conflicts)
    placed = sorted([n for block in space.blocks for n in block] + space.conflicts)
    assert placed == [number for number, (_, sign) in enumerate(examples, 1) if sign]
    assert space.rule_set().errors == len(space.conflicts)
