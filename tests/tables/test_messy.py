"""One table saved in many ways, and public files as they are distributed."""

import json
from pathlib import Path

import pytest

from tests.tables.views import signed
from versionspace.errors import InputError
from versionspace.reading import read_examples

MESSY = Path(__file__).parent / "messy"
EXPECTED = json.loads((MESSY / "expected.json").read_text(encoding="utf-8"))
CLEAN = [
    (("dégagé", "douce", "faible", "thé"), True),
    (("couvert", "fraîche", "fort", "thé"), False),
    (("dégagé", "douce", "faible", "None"), True),
    (("dégagé", "fraîche", "fort", "café"), False),
]
ANSWERED = [name for name, outcome in EXPECTED["files"].items() if outcome == "the answer"]
REFUSED = {
    "ragged.csv": "line 4 has 4 cells, and the header has 5",
    "third-label.csv": "line 5, .*'nno' is a third label beside yes and no",
    "missing-label.csv": "line 5 has no label",
    "unusual-labels.csv": "'plage' and 'maison'.*--positive",
    "same-column-twice.csv": "two columns are named 'ciel'",
    "merge-conflict.csv": "line 1 is not part of a table",
    "header-only.csv": "no examples",
    "empty.csv": "is empty",
}


def test_every_file_has_a_test():
    assert {*ANSWERED, *REFUSED, "no-header.csv", "decimal-commas.csv"} == set(EXPECTED["files"])


@pytest.mark.parametrize("name", ANSWERED)
def test_reads_as_the_clean_table(name):
    examples = read_examples(MESSY / name)
    assert examples.language.names == ("ciel", "température", "vent", "boisson")
    assert signed(examples) == CLEAN


@pytest.mark.parametrize("name", [*ANSWERED, "no-header.csv"])
def test_reads_as_instances_of_the_clean_table(name):
    instances = read_examples(MESSY / "clean.csv").reader.instances(MESSY / name)
    assert [row for row, _ in signed(instances)] == [row for row, _ in CLEAN]


@pytest.mark.parametrize(("name", "message"), REFUSED.items())
def test_refusals(name, message):
    with pytest.raises(InputError, match=message):
        read_examples(MESSY / name)


def test_no_header():
    examples = read_examples(MESSY / "no-header.csv")
    assert examples.language.names == ("column1", "column2", "column3", "column4")
    assert signed(examples) == CLEAN


def test_unusual_labels_with_a_positive():
    assert signed(read_examples(MESSY / "unusual-labels.csv", positive="plage")) == CLEAN


def test_decimal_commas():
    examples = read_examples(MESSY / "decimal-commas.csv")
    assert signed(examples) == [((1.5,), True), ((2.25,), True), ((0.5,), False), ((4.0,), False)]


@pytest.mark.parametrize(
    ("name", "note"),
    [
        ("mixed-case.csv", "'DOUCE' as 'douce'"),
        ("id-column.csv", "Left out the index column jour"),
        ("title-above.csv", "Skipped the title 'Sorties du club'"),
        ("no-header.csv", "has no header"),
    ],
)
def test_says_what_it_assumed(name, note):
    assert note in " ".join(read_examples(MESSY / name).notes)


@pytest.mark.parametrize(
    ("name", "options", "count", "positives", "width"),
    [
        ("raw/agaricus-lepiota.data", {"label": 1, "positive": "p"}, 8124, 3916, 22),
        ("raw/car.data", {"positive": "vgood"}, 1728, 65, 6),
        ("raw/contact-lenses.arff", {"positive": "soft"}, 24, 5, 4),
        ("raw/diagnosis.data", {"label": "7", "ignore": ["8"]}, 120, 59, 6),
        ("raw/monks-1.train", {"label": "class", "ignore": "ID"}, 124, 62, 6),
        ("raw/soybean.arff", {"positive": "charcoal-rot"}, 683, 20, 35),
        ("raw/vote.arff", {"positive": "democrat"}, 435, 267, 16),
        ("raw/weather.numeric.arff", {}, 14, 9, 4),
        ("raw/wine.data", {"label": 1, "positive": 1}, 178, 59, 13),
        ("raw/zoo.arff", {"positive": "mammal", "ignore": ["animal"]}, 101, 41, 16),
        ("uci/kr-vs-kp.csv", {"positive": "won"}, 3196, 1669, 36),
        ("uci/nursery.csv", {"positive": "not_recom"}, 12960, 4320, 8),
        ("uci/promoters.csv", {}, 106, 53, 57),
        ("uci/zoo.csv", {"positive": "bird"}, 101, 20, 17),
    ],
)
def test_public_files_have_their_published_counts(data, name, options, count, positives, width):
    examples = read_examples(data / name, **options)
    assert (len(examples), examples.positive.sum(), len(examples.columns)) == (
        count,
        positives,
        width,
    )
