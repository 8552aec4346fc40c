"""Separators, titles, headers, indexes and labels."""

import pytest

from tests.tables.views import places, rows, signed

ANSWER = [(("sun", 1.5), True), (("rain", 2.5), False), (("sun", 4.0), False)]
PLAIN = "sky,mass,ok\nsun,1.5,yes\nrain,2.5,no\nsun,4,no\n"
FRENCH = PLAIN.replace(",", ";").replace(".", ",")
BODY = PLAIN.partition("\n")[2]


@pytest.mark.parametrize(
    "content",
    [
        PLAIN.replace(",", "|"),
        PLAIN.replace(",", "   "),
        PLAIN.replace(",", " \t "),
        PLAIN.replace(",", " ; "),
        PLAIN.replace("\n", "\r"),
        PLAIN.replace("\n", "\r\r\n"),
        PLAIN.replace("sun", ' "sun"').replace("rain", "'rain'"),
        PLAIN.replace("ok\n", "ok,\n"),
        PLAIN.replace("yes\n", "yes,\n").replace("no\n", "no,\n"),
        PLAIN.replace(",", ",,"),
        "".join(f",{line}\n" for line in PLAIN.split()),
        PLAIN + "\x1a",
        PLAIN.encode("utf-16"),
        PLAIN.encode("utf-16-le"),
        PLAIN.encode("utf-16-be"),
        FRENCH,
        FRENCH.replace(";", "\t"),
        FRENCH.replace(";", " "),
        "sep=;\n" + FRENCH,
        "Weather, by day\n" + FRENCH,
        "Weather, by day, in May\n\n" + FRENCH,
        "Weather, by day, in May\n\n" + PLAIN,
        "Weather\n\n" + PLAIN.replace(",", " "),
        "Weather by day\n\n" + PLAIN.replace(",", " "),
        "# made by a script, version 2\n# do not edit\n" + PLAIN,
        "Exported,2024-01-05\nBy,Ann\nRows,3\nUnit,kg\nSheet,1\n\n" + PLAIN,
        "Inputs,,Output\n" + PLAIN,
        "```csv\n" + PLAIN + "```\n",
        "| sky | mass | ok |\n|:--|---|--:|\n|sun|1.5|yes|\n|rain|2.5|no|\n|sun|4|no|",
        '"sky" "mass" "ok"\n"1" "sun" 1.5 "yes"\n"2" "rain" 2.5 "no"\n"3" "sun" 4 "no"\n',
    ],
)
def test_ways_to_save_a_table(read, content):
    examples = read(content)
    assert (examples.language.names, signed(examples)) == (("sky", "mass"), ANSWER)


def test_places_count_titles_blank_lines_and_quoted_breaks(read):
    examples = read('Title\n\nsky,ok\n"a\nb",yes\n\nrain,no\n')
    assert places(examples) == ["t.csv, line 4", "t.csv, line 7"]
    assert rows(examples) == [("a\nb",), ("rain",)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (PLAIN + "sun,1,5,yes\n", "line 5 has 4 cells, and the header has 3"),
        (PLAIN + "Source: me\n", "line 5 has 1 cell, and"),
        (PLAIN.replace("sun,1.5", "sun"), "line 2 has 2 cells"),
        ("sky,ok\n" + BODY, "line 2 has 3 cells, and the header has 2"),
        ("sky,mass,wind,ok\n" + BODY, "line 2 has 3 cells, and the header has 4"),
        (PLAIN.replace("\n", ",\n").replace("rain,", ""), "line 3 has"),
        (PLAIN.replace("rain", '"rain'), "line 3 opens a quote"),
        (PLAIN.replace("rain", '"rain').replace("sun,4", '"sun,4'), "line 3 opens a quote"),
        (PLAIN + PLAIN, "line 5 repeats the header"),
        (PLAIN + "Total,8,no\n", "line 5 looks like a row of totals"),
        (PLAIN.replace("mass", ""), "column 2 has no name"),
        (PLAIN.replace("mass", " sky "), "two columns are named 'sky'"),
        ("ok\nyes\nno\n", "no column to learn from"),
        (" \n\n", "is empty"),
        (bytes(range(256)) * 9, "not text"),
    ],
)
def test_refused_shapes(refusal, content, message):
    assert message in refusal(content)


@pytest.mark.parametrize(
    ("content", "options", "count"),
    [
        ("a,b,yes\nc,d,no\ne,f,no\n", {}, 3),
        ("a,b,1\nc,d,0\nc,d,1\n", {}, 3),
        ("5.1,3.5,rose\n4.9,3,iris\n4.7,3.2,iris\n", {"positive": "iris"}, 3),
        ("1,5\n7,3\n8,3\n", {"positive": 3}, 3),
        ("x,a,b\ny,a,c\nx,d,c\n", {"label": 1, "positive": "x"}, 3),
        ("a,?,yes\na,c,no\nb,c,yes\n", {}, 3),
        ("a,,yes\na,c,no\nb,c,yes\n", {}, 3),
        ("more,a,yes\n1,a,no\n2,b,yes\n", {"label": 3}, 3),
    ],
)
def test_first_row_is_an_example(read, content, options, count):
    assert len(read(content, **options)) == count


@pytest.mark.parametrize(
    ("content", "options", "names"),
    [
        ("x,y\n1.5,y\n2.5,n\n", {}, ("x",)),
        ("a,b,label\na,b,yes\nb,a,no\n", {}, ("a", "b")),
        ("smoker,job,ill\nsmoker,cook,yes\nnever,cook,no\n", {}, ("smoker", "job")),
        ("link,caps,spam\n" + "a,b,spam\nc,d,ham\n" * 3, {"positive": "spam"}, ("link", "caps")),
        (
            "link,caps,spam\na,b,spam\na,b,ham\n",
            {"positive": "spam", "label": "spam"},
            ("link", "caps"),
        ),
        ("0,1,2\nsun,hot,yes\nrain,hot,no\n", {}, ("0", "1")),
        ("0,1,2\n5.5,3,1\n4.5,2,0\n", {}, ("0", "1")),
        ("2023,2024,grew\n5.5,3,yes\n4.5,2,no\n", {}, ("2023", "2024")),
    ],
)
def test_first_row_is_a_header(read, content, options, names):
    assert read(content, **options).language.names == names


@pytest.mark.parametrize(
    "content", ["link,caps,spam\na,b,spam\na,b,ham\n", "0,1,2\n5,3,2\n4,2,0\n"]
)
def test_first_row_may_be_either(refusal, content):
    assert "line 1 may be a header or an example" in refusal(content, classes=True)


def indexed(name, cells):
    return "\n".join(map(",".join, zip([name, *cells], PLAIN.split(), strict=True)))


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("", "0 1 2"),
        ("Unnamed: 0", "0 1 2"),
        ("No.", "1 2 3"),
        ("S.No", "1. 2. 3."),
        ("ID", "001 002 003"),
        ("#", "1 2 3"),
        ("Example", "1.0 2.0 3.0"),
        ("day", "D1 d2 D3"),
    ],
)
def test_an_index_is_left_out(read, name, cells):
    examples = read(indexed(name, cells.split()))
    assert signed(examples) == ANSWER
    assert "Left out the index" in examples.notes[0]


def test_a_counter_under_another_name(read, refusal):
    content = indexed("day", "123")
    assert "--ignore day" in refusal(content)
    assert signed(read(content, ignore=["day"])) == ANSWER
    assert rows(read(content, keep_index=True))[2] == (3.0, "sun", 4.0)


def test_what_is_no_index_is_kept(read):
    assert rows(read(indexed("id", "132")))[1] == (3.0, "rain", 2.5)
    assert rows(read(indexed("id", "123"), "attribute id: integer")) == [(1,), (2,), (3,)]


def test_a_language_finds_its_columns(read, refusal):
    language = "attribute air_temp: nominal\nattribute mass: real\n"
    assert signed(read("ok,Mass,Air Temp\nyes,2,hot\n", language)) == [(("hot", 2.0), True)]
    assert signed(read("hot,2,yes\nhot,3,no\n", language))[1] == (("hot", 3.0), False)
    assert signed(read("yes,hot,2\nno,hot,3\n", language, label=1))[1] == (("hot", 3.0), False)
    assert signed(read("1,hot,2,yes\n2,hot,3,no\n3,hot,4,no\n", language))[1] == (("hot", 3), False)
    assert "Is it 'air_tmp'?" in refusal("air_tmp,mass,ok\nhot,2,yes\n", language)
    assert "cannot be ignored" in refusal("air_temp,mass,ok\nhot,2,yes\n", language, ignore="mass")
    assert "both the label and an attribute" in refusal(
        "air_temp,mass\nhot,2\n", language, label="mass"
    )
    assert signed(read("air_temp,mass\nhot,2\n", language)) == [(("hot", 2.0), True)]


def labelled(labels):
    return "sky,ok\n" + "".join(f"sun,{label}\n" for label in labels.split())


@pytest.mark.parametrize(
    ("labels", "options", "signs"),
    [
        ("T f TRUE", {"positive": "T", "negative": ["TRUE"]}, "+--"),
        ("+ - +", {}, "+-+"),
        ("-1 1 -1", {}, "-+-"),
        ("1.0 0.0 1", {}, "+-+"),
        ("Y n y", {}, "+-+"),
        ("Negative POSITIVE", {}, "-+"),
        ("no no", {}, "--"),
        ("no no", {"positive": "yes"}, "--"),
        ("yes no", {"positive": "NO"}, "-+"),
        ("oui non", {"positive": True}, "+-"),
        ("1 0", {"positive": False}, "-+"),
        ("0 1 2", {"positive": 1}, "-+-"),
        ("2.0 3.0", {"positive": "2"}, "+-"),
        ("yes no maybe", {"negative": "maybe"}, "+--"),
        ("yes no maybe", {"positive": "maybe"}, "--+"),
        ("yes no maybe", {"classes": True}, "+--"),
        ("cat dog", {"negative": ["cat"]}, "-+"),
        ("A N Y B C", {"positive": "Y"}, "--+--"),
    ],
)
def test_labels(read, labels, options, signs):
    assert read(labelled(labels), **options).positive.tolist() == [s == "+" for s in signs]


@pytest.mark.parametrize(
    ("labels", "options", "message"),
    [
        ("0 1 2", {}, "are '0', '1' and '2'"),
        (" ".join(map(str, range(100))), {}, "include '0', '1', '2'"),
        ("cat dog", {"positive": "cot"}, "Did you mean 'cat'?"),
        ("1 0", {"positive": "yes"}, "never occurs"),
        ("yes no maybe", {"positive": "yes"}, "line 4, column 'ok': 'maybe' is a third label"),
        ("yes no yess", {"classes": True}, "'yess' is a third label"),
        ("rich poor rich.", {"positive": "rich"}, "differs only by punctuation"),
        ("yes ? no", {}, "line 3 has no label"),
        ("yes no", {"positive": "yes", "negative": "yes"}, "both positive and negative"),
        ("yes no", {"label": "okk"}, "Did you mean 'ok'?"),
        ("yes no", {"label": 3}, "positions run from 1 to 2"),
    ],
)
def test_refused_labels(refusal, labels, options, message):
    assert message in refusal(labelled(labels), **options)


def test_a_label_in_the_first_column_is_pointed_out(read, refusal):
    content = "ok,sky,wind\nyes,sun,weak\nno,sun,strong\n"
    assert "--label ok" in refusal(content)
    assert signed(read(content, label="OK")) == [
        (("sun", "weak"), True),
        (("sun", "strong"), False),
    ]


def test_a_column_of_remarks_is_not_taken_for_classes(read, refusal):
    content = "sky,ok,remark\nsun,yes,checked\nrain,no,checked\n"
    assert "add --label ok" in refusal(content, classes=True)
    assert read(content, classes=True, label="remark").label == "remark"
