"""Spellings of text, numbers, dates, booleans and tags."""

import random

import pytest

from tests.tables.views import one_column, rows
from versionspace.spelling import fold, fold_all, trim, trim_all

TEN = [str(number) for number in range(5, 15)]


def language(kind):
    return kind and f"attribute x: {kind}"


@pytest.mark.parametrize(
    ("kind", "cells", "values"),
    [
        (None, ["SUN", "Sun", " Sun ", "'sun'"], ["Sun"] * 4),
        (None, ["e\u0301te\u0301", "ÉTÉ", "“été”"], ["été"] * 3),
        (None, ["a b", "a\xa0b", "a  b", "a b\u200b"], ["a b"] * 4),
        (None, ["None", "NA", "T", "01", "1", "", "?"], ["None", "NA", "T", "01", "1", "?", "?"]),
        (None, ["t", "T", "t", "f"], ["t", "t", "t", "f"]),
        (None, ["no", "No", "no", "maybe"], ["no", "no", "no", "maybe"]),
        (None, ["Maße", "Größe", "GRÖßE"], ["Maße", "Größe", "Größe"]),
        (None, ["1", "0", "1.0", "NaN"], ["1", "0", "1", "?"]),
        (None, ["1", "2", "3", "more"], ["1", "2", "3", "more"]),
        (None, ["2", "NA", "-1e2", "+.5", "−3", "４"], [2.0, "?", -100.0, 0.5, -3.0, 4.0]),
        (None, ["1,5", "1,234", "1.234,5", "1 234,5"], [1.5, 1.234, 1234.5, 1234.5]),
        (None, ["1,5", "1.234"], [1.5, 1234.0]),
        (None, ["1.5", "1,234", "1,234,567"], [1.5, 1234.0, 1234567.0]),
        (None, ["1.234", "7"], [1.234, 7.0]),
        (None, ["1,5", "2.25"], [1.5, 2.25]),
        (None, ["1e300", "2"], [1e300, 2.0]),
        (None, ["31/01/2024", "01/02/2024", "NA"], ["2024-01-31", "2024-02-01", "?"]),
        (None, ["1/31/24", "01/02/99"], ["2024-01-31", "1999-01-02"]),
        (None, ["2024/1/5", "5 Jan 2024", "January 5th, 2024", "05-janv.-24"], ["2024-01-05"] * 4),
        (None, ["2024-01-05 00:00:00", "1er août 2024"], ["2024-01-05", "2024-08-01"]),
        (None, ["1.2.10", "1.3.11"], ["1.2.10", "1.3.11"]),
        (None, ["2024-01-05", "2024-01-05 09:30"], ["2024-01-05 00:00:00", "2024-01-05 09:30:00"]),
        ("nominal", ["01", "1", "NA", "1,5"], ["01", "1", "NA", "1,5"]),
        ("nominal { AA, Aa, été, ete }", ["AA", "Aa", "ÉTÉ", "ete"], ["AA", "Aa", "été", "ete"]),
        ("nominal { x, o }", ["X", "O"], ["x", "o"]),
        ("ordinal { 1, 2 }", ["2.0", "1"], ["2", "1"]),
        ("integer", ["12.0", "1 200", "nan"], [12, 1200, "?"]),
        ("boolean", ["Yes", "F", "oui", "0.0", ""], ["true", "false", "true", "false", "?"]),
        ("date", ["2024-01-05T09:30:00Z", "13.1.2024"], ["2024-01-05", "2024-01-13"]),
        ("tags", ["red; blue", "Red|blue", "red, blue,"], [("blue", "red")] * 3),
        ("tags", ["['b', 'a']", '["a, b"]', "-", "{}", ""], [("a", "b"), ("a, b",), (), (), "?"]),
    ],
)
def test_values(read, kind, cells, values):
    found = [value for (value,) in rows(read(one_column(cells), language(kind)))]
    assert found == values
    assert list(map(type, found)) == list(map(type, values))


@pytest.mark.parametrize(
    ("kind", "cells", "message"),
    [
        (
            None,
            ["équipe", "solo", "equipe"],
            "line 4, column 'x': 'equipe' differs only by accents",
        ),
        (None, ["équipe", "equipe"], "from 'équipe' (t.csv, line 2)"),
        (
            None,
            ["AA", "Aa"],
            "line 3, column 'x': 'Aa' differs only by case from 'AA' (t.csv, line 2)",
        ),
        (None, ["T", "t", "A"], "differs only by case"),
        (None, [*TEN, "many"], "line 12, column 'x': 'many' is not a number"),
        (None, ["2", "#DIV/0!"], "is not a number"),
        (None, ["2", "(3.5)"], "is not a number"),
        (None, ["2", "inf"], "is not a number"),
        (None, ["7", "1,234"], "line 3, column 'x': '1,234' may have three decimals"),
        (None, ["1,5", "2.5", "1.234"], "may have three decimals"),
        (None, ["2", "9007199254740993"], "line 3, column 'x': '9007199254740993' is too large"),
        (
            None,
            ["01/02/2024", "03/04/2024"],
            "line 2, column 'x': '01/02/2024' may be 2024-01-02 or",
        ),
        (None, ["13/02/2024", "02/13/2024"], "(t.csv, line 2)"),
        (None, ["2024-02-30", "2024-02-01"], "'2024-02-30' is not a date"),
        (None, [*(f"2024-01-{day}" for day in TEN), "soon"], "'soon' is not a date"),
        (
            "nominal { Sunny, Rainy }",
            ["Sunny", "Suny"],
            "line 3, column 'x': 'Suny' is not a declared",
        ),
        ("nominal { Sunny, Rainy }", ["Suny"], "the nearest is 'Sunny'"),
        ("nominal { été }", ["ete"], "the nearest is 'été'"),
        ("nominal { AA, Aa }", ["aa"], "could be any of 'AA' and 'Aa'"),
        ("nominal { AA, Bb }", ["AA", "Aa"], "differs only by case"),
        ("nominal { 1, 2 }", ["01"], "not a declared value"),
        ("integer", ["2", "2.5"], "line 3, column 'x': '2.5' is not a whole number"),
        ("integer 0..10", ["11"], "outside 0..10; the nearest value is 10"),
        ("date", ["45306"], "a spreadsheet's serial number"),
        ("timestamp", ["45306.3958"], "a spreadsheet's serial number"),
        ("real", ["(12.5)"], "negative, write -12.5"),
        ("real", ["12.5-"], "negative, write -12.5"),
        ("real", ["1e999"], "not a finite number"),
        ("boolean", ["maybe"], "neither true nor false"),
        ("tags { red, blue }", ["red", "blue; rde"], "line 3, column 'x': 'rde' is not a declared"),
    ],
)
def test_refused_cells(refusal, kind, cells, message):
    assert message in refusal(one_column(cells), language(kind))


def test_the_spelling_shown_does_not_depend_on_the_order_of_rows(read):
    assert rows(read(one_column(["Sun", "SUN"]))) == rows(read(one_column(["SUN", "Sun"])))


def test_the_table_settles_a_doubtful_mark(read, refusal):
    assert rows(read("a;b;ok\n1,5;12.000;yes\n2;7;no\n"))[0] == (1.5, 12000.0)
    assert rows(read('a,b,ok\n1.5,"12,000",yes\n2,7,no\n'))[0] == (1.5, 12000.0)
    assert rows(read("a;ok\n1,250;yes\n2;no\n"))[0] == (1.25,)
    assert "may have three decimals" in refusal("a;ok\n12.000;yes\n7;no\n")


def test_a_word_that_makes_numbers_nominal_is_named(read):
    assert "'more' (t.csv, line 4)" in " ".join(read(one_column(["1", "2", "more"])).notes)


def test_a_stray_full_stop_is_pointed_out(read):
    assert read(one_column(["sun", "sun."])).notes[-1] == "Kept apart 'sun.' from 'sun'."
    later = read(one_column(["sun", "rain"])).reader.instances([{"x": "sun."}])
    assert later.notes == ("Kept apart 'sun.' from 'sun'.",)


@pytest.mark.parametrize(
    ("cells", "note"),
    [
        (["24-01-31", "24-02-01"], "Read '24-01-31' in x as 2031-01-24."),
        (["1,200", "7"], "Read '1,200' in x as 1.2."),
    ],
)
def test_a_reading_that_rests_on_a_convention_is_noted(read, cells, note):
    assert note in read("x;ok\n" + "".join(f"{cell};yes\n" for cell in cells)).notes


def test_the_nearest_of_very_many_values(refusal):
    values = ", ".join(f"value{n}" for n in range(3000))
    message = refusal(one_column(["valeu2077"]), language(f"nominal {{ {values} }}"))
    assert "the nearest is 'value2077'" in message


def test_whole_lists_are_folded_like_their_items():
    rng = random.Random(1)
    pieces = [*"aÉİß\"'“”’«»= \t\n\xa0\u200b\xad\u0301Ａ？\u2003", *["ab"] * 30]
    for _ in range(3000):
        texts = ["".join(rng.choices(pieces, k=rng.randint(0, 4))) for _ in range(2)]
        assert fold_all(texts) == list(map(fold, texts))
        assert trim_all(texts) == list(map(trim, texts))


def test_a_remainder_is_exact_or_refused(read, refusal):
    text = "column x: integer\nattribute odd = x * x mod 2"
    assert rows(read(one_column(["90000001"]), text)) == [(1,)]
    assert "too large to be exact" in refusal(one_column(["1000000001"]), text)
