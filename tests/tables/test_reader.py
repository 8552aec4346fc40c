"""Later rows, single instances, and examples that are taken, joined and saved."""

import copy
import datetime
import json
import pickle
import random

import numpy as np
import pytest

from tests.tables.views import places, rows, signed
from versionspace.columns import Coded, Places
from versionspace.errors import InputError
from versionspace.language import Language
from versionspace.reading import Examples, Reader
from versionspace.reading.combining import concatenate
from versionspace.reading.stored import (
    examples_from_data,
    examples_to_data,
    reader_from_data,
    reader_to_data,
)

TABLE = "id;sky;mass;day;sure;ok\n1;Sunny;1,5;31/01/2024;0,9;yes\n\n2;Rainy;2;01/02/2024;1;no\n"
INSTANCE = {"sky": "SUNNY", "mass": 3, "day": "03/04/2024"}
VALUES = ("Sunny", 3.0, "2024-04-03")


@pytest.fixture
def examples(read):
    return read(TABLE, ignore=["sure"])


@pytest.mark.parametrize(
    "content",
    [
        "day,other,MASS,sky\n03/04/2024,x,3,SUNNY\n",
        "sunny,3,03/04/2024\n",
        "sunny,3,03/04/2024,yes\n",
        "7,sunny,3,03/04/2024,0.5,yes\n",
        "sky,mass,day,ok\nsunny,3,03/04/2024,\n",
    ],
)
def test_instances_map_onto_the_values_learned(examples, save, content):
    assert rows(examples.reader.instances(save(content, "q.csv"))) == [VALUES]


def test_instances_keep_every_row_of_a_frame(examples):
    blank = dict.fromkeys(INSTANCE)
    assert rows(examples.reader.instances([blank, INSTANCE])) == [("?", "?", "?"), VALUES]
    assert rows(examples.reader.instances([])) == []


def test_instances_keep_the_types_of_training(read, save):
    reader = read("x,y,ok\n1,0,yes\nmore,1,no\n").reader
    assert rows(reader.instances(save("x,y\n7,1.0\n"))) == [("7", "1")]


@pytest.mark.parametrize("missing", [None, float("nan"), "", " ? ", np.nan])
def test_row_with_missing_values(examples, missing):
    assert examples.reader.row(dict.fromkeys(INSTANCE, missing)) == ("?", "?", "?")


def test_row(examples):
    reader = examples.reader
    assert reader.row(INSTANCE) == reader.row(INSTANCE) == VALUES
    assert (
        reader.row({"Sky": "sunny", "mass": np.int64(3), "day": datetime.date(2024, 4, 3)})
        == VALUES
    )
    assert reader.row(INSTANCE | {"mass": "1,250"})[1] == 1.25
    with pytest.raises(InputError, match=r"no value for 'mass'\. Is 'mas' misspelt"):
        reader.row({"sky": "a", "mas": 1, "day": None})
    with pytest.raises(InputError, match="differs only by accents from 'Sunny'"):
        reader.row(INSTANCE | {"sky": "Sünny"})
    with pytest.raises(InputError, match="of type list"):
        reader.row(["Sunny"])


def test_row_remembers_only_when_asked_and_successful(examples):
    reader = examples.reader
    assert reader.row(INSTANCE | {"sky": "FOG"})[0] == "FOG"
    with pytest.raises(InputError, match="'mass': 'heavy' is not a number"):
        reader.row(INSTANCE | {"sky": "fog", "mass": "heavy"}, remember=True)
    assert reader.row(INSTANCE | {"sky": "Fog"}, remember=True)[0] == "Fog"
    assert reader.row(INSTANCE | {"sky": "FOG"})[0] == "Fog"


def test_from_rows_agrees_with_row(examples):
    given = [INSTANCE, {"sky": "Fog", "mass": "1,5", "day": "31/1/2024"}, INSTANCE | {"sky": "FOG"}]
    added = examples.reader.from_rows(given, [True, False, False])
    expected = [examples.reader.row(instance, remember=True) for instance in given]
    assert (
        rows(added) == rows(examples_from_data(examples_to_data(added), added.language)) == expected
    )
    assert added.labels.cells() == ["yes", "no", "no"]


def test_more_examples_keep_the_labelling(examples, save):
    more = examples.reader.examples(save("sky,mass,day,ok\nRAINY,3,?,NO\n"))
    assert signed(more) == [(("Rainy", 3.0, "?"), False)]
    with pytest.raises(InputError, match="'oui' is a third label"):
        examples.reader.examples(save("sky,mass,day,ok\nRainy,3,?,oui\n"))


def test_take_and_cells(examples):
    taken = examples.take([1, 0]).take(np.array([True, False]))
    assert taken.cells(0) == {"sky": "Rainy", "mass": 2.0, "day": "2024-02-01"}
    assert (places(taken), taken.labels.cells()) == (["t.csv, line 4"], ["no"])
    assert examples_to_data(examples.take([-1])) == examples_to_data(taken)
    assert examples.with_positive([False, True]).positive.tolist() == [False, True]


def test_concatenation_reads_as_one_table(examples, read):
    other = read("day,mass,sky,ok\n31/1/2024,1.234,sunny,No\n1/2/2024,4,sunny,no\n")
    whole = concatenate([examples, other.take([1, 0])])
    assert signed(whole) == [
        (("sunny", 1.5, "2024-01-31"), True),
        (("Rainy", 2.0, "2024-02-01"), False),
        (("sunny", 4.0, "2024-02-01"), False),
        (("sunny", 1234.0, "2024-01-31"), False),
    ]
    assert [place[-1] for place in places(whole)] == ["2", "4", "3", "2"]
    with pytest.raises(InputError, match="'1/31/2024' has its month first"):
        concatenate([examples, read("day,mass,sky,ok\n1/31/2024,4,sunny,no\n")])
    with pytest.raises(InputError, match="different columns"):
        concatenate([examples, read("sky,ok\nsun,yes\n")])


def test_an_inferred_language_is_inferred_again(read, save):
    first = read("x,y,ok\n02,0,yes\n3,1,no\n")
    saved = examples_from_data(examples_to_data(first), first.language)
    more = saved.reader.examples(save("x,y,ok\nmore,2,no\n"), earlier=saved)
    whole = concatenate([saved, more])
    assert rows(whole) == [("02", 0.0), ("3", 1.0), ("more", 2.0)]


def test_examples_without_a_table():
    language = Language.parse("attribute x: nominal")
    part = Examples(language, (Coded.of("ab"),), np.array([True, False]), Places.rows(2))
    whole = concatenate([part, part.take([1])])
    assert signed(whole) == [(("a",), True), (("b",), False), (("b",), False)]
    assert (whole.cells(2), whole.place(2)) == ({"x": "b"}, "row 2")


def test_saving_and_pickling(examples):
    taken = examples.take([1, 0])
    data = json.loads(json.dumps(examples_to_data(taken), allow_nan=False))
    assert list(data["columns"]) == ["sky", "mass", "day"]
    for again in (examples_from_data(data, taken.language), pickle.loads(pickle.dumps(taken))):
        assert (signed(again), places(again)) == (signed(taken), places(taken))
        assert (again.labels.cells(), again.label, again.notes) == (
            ["no", "yes"],
            "ok",
            taken.notes,
        )
        assert again.reader.row(INSTANCE) == VALUES
    reader = reader_from_data(
        json.loads(json.dumps(reader_to_data(examples.reader))), examples.language
    )
    assert reader.row(INSTANCE) == VALUES


def test_damaged_data_is_refused_or_whole(examples):
    rng, saved, refused = random.Random(1), examples_to_data(examples), 0
    junk = [None, -2, 10**400, 1.5, True, "x", [], [[]], {}, [9, 9], ["a", "a"]]
    for _ in range(500):
        data = holder = copy.deepcopy(saved)
        while True:
            key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
            if not (isinstance(holder[key], dict | list) and holder[key]) or rng.random() < 0.2:
                break
            holder = holder[key]
        holder[key] = rng.choice(junk)
        try:
            again = examples_from_data(data, examples.language)
        except InputError:
            refused += 1
        else:
            assert len(rows(again)) == len(places(again)) == len(again.labels.cells()) == 2
            json.dumps(examples_to_data(again), ensure_ascii=False).encode()
    assert refused > 300


def test_more_examples_under_other_labels_are_not_all_negative(read, save):
    reader = read("sky,ok\nsun,cat\nrain,dog\n", positive="cat").reader
    assert not reader.examples(save("sky,ok\nsun,bird\n")).positive.any()
    with pytest.raises(InputError, match="none of the earlier labels"):
        reader.examples(save("sky,ok\nsun,1\nrain,0\n"))
    assert reader.examples(save("sky,ok\nsun,1\nrain,0\n"), positive=1).positive.tolist() == [1, 0]


def test_examples_read_apart_take_the_spellings_of_the_reader(read):
    first = read("sky,mass,ok\nSunny,2,yes\nrain,3,no\n")
    other = read("sky;mass;ok\nfog;4;no\nSUNNY;1,5;yes\nRain;2;no\n").take([2, 1])
    adopted = first.reader.instances(other)
    assert signed(adopted) == [(("rain", 2.0), False), (("Sunny", 1.5), True)]
    assert (places(adopted), adopted.cells(1)["sky"]) == (places(other), "Sunny")
    assert first.reader.adopted(first) is first
    with pytest.raises(InputError, match="another language"):
        first.reader.adopted(read("sky,ok\nsun,yes\n"))


def test_true_and_one_are_not_confused_in_rows():
    reader = Reader(Language.parse("attribute x: nominal"))
    found = [reader.row({"x": cell}, remember=True)[0] for cell in [1, True, 1.0, None] * 3]
    assert found == ["1", "true", "1", "?"] * 3


@pytest.mark.parametrize("kind", ["nominal", "nominal { t, f, a, AA }", "nominal { t, f }"])
def test_rows_are_refused_for_their_case_as_a_table_is(kind):
    language, rng = Language.parse(f"attribute x: {kind}"), random.Random(1)

    def is_read(read, *arguments):
        try:
            read(*arguments)
        except InputError:
            return False
        return True

    for _ in range(100):
        first = [{"x": rng.choice("tT"), "ok": 1}]
        reader, kept = Reader(language).examples(first).reader, first
        for cell in rng.choices([*"TtFfa", "AA", "Aa"], k=5):
            row = {"x": cell, "ok": 1}
            is_read(reader.row, row)
            is_kept = is_read(reader.row, row, True)
            assert is_kept == is_read(Reader(language).examples, [*kept, row]), (kept, cell)
            kept = [*kept, row] if is_kept else kept


def test_the_first_cells(examples):
    assert examples.cells(0, 2) == {"sky": "Sunny", "mass": 1.5}
