"""The routes for long tables agree with those for short ones, and with what was written."""

import csv
import io
import os
import random
import subprocess
import sys

import numpy as np
import polars as pl
import pytest

from tests.tables.views import places, signed
from versionspace.accelerators import bulk_text
from versionspace.errors import InputError
from versionspace.language import Language
from versionspace.reading import read_examples
from versionspace.reading.cells import Cells
from versionspace.reading.combining import concatenate

WORDS = ["sun", "light rain", "a, b", "x;y", 'the 5" one', "été", "None", "?", "", "two\nlines"]
LINES = ["\n \n", "\n--- \n", "\n---,---,---\n", "\n\xa0;;\n", '"\r\n"', "\r\n"]


def random_table(rng):
    """The text of a table, and the examples that it holds."""
    separator, has_commas = rng.choice(",;\t|"), rng.random() < 0.3
    words = rng.sample(WORDS, 3) if rng.random() < 0.7 else WORDS[:2]
    text = io.StringIO()
    writer = csv.writer(
        text,
        delimiter=separator,
        lineterminator=rng.choice(["\n", "\r\n"]),
        quoting=rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    )
    end = [""] * (rng.random() < 0.2)
    writer.writerows([["A title"], []] * (rng.random() < 0.3) + [["mass", "ok", "sky", *end]])
    examples = []
    for _ in range(30):
        mass = None if rng.random() < 0.05 else rng.randrange(-999, 999) / 4
        number = rng.choice(["", "?"]) if mass is None else str(mass)
        sky, is_positive = rng.choice(words), rng.random() < 0.5
        label = "yes" if is_positive else "no"
        writer.writerow([number.replace(".", ",") if has_commas else number, label, sky, *end])
        writer.writerows(rng.choice([[[]], [["", "", "", *end]]]) * (rng.random() < 0.03))
        examples.append((("?" if mass is None else mass, sky or "?"), is_positive))
    return text.getvalue(), examples


@pytest.fixture
def both_routes(read, set_mode):
    def outcome(text, mode):
        set_mode(mode)
        try:
            examples = read(text, label="ok")
        except InputError as error:
            return str(error)
        return signed(examples), places(examples)

    return lambda text: (outcome(text, "forced"), outcome(text, "off"))


def test_both_routes_read_what_was_written(both_routes):
    rng = random.Random(1)
    for _ in range(80):
        text, examples = random_table(rng)
        long, short = both_routes(text)
        assert long == short, text
        assert short[0] == examples, text


def test_both_routes_agree_on_damaged_text(both_routes):
    rng = random.Random(2)
    for _ in range(300):
        text, _ = random_table(rng)
        for _ in range(rng.randint(1, 2)):
            at = rng.randrange(len(text) // 2, len(text))
            junk = rng.choice([*',;\t| "\n\r\0x', "", "", "inf", ' "', '" ', *LINES])
            text = text[:at] + junk + text[at + rng.randint(0, 3) :]
        long, short = both_routes(text)
        assert long == short, text


@pytest.mark.parametrize(
    "spellings", [["aaa", " AAA", "bbb", None], [*"abcdefgh", "?"], [3, 5, None]]
)
@pytest.mark.parametrize("rare", [False, True])
def test_long_columns_are_coded_right(spellings, rare):
    cells = random.Random(3).choices(spellings, [*range(len(spellings), 0, -1)], k=60_000)
    if rare:
        cells[41_234] = type(spellings[0])(77)
    frame = pl.DataFrame({"x": cells, "ok": np.arange(len(cells)) % 3 == 0})
    language = Language.parse("attribute x: nominal")
    examples = read_examples(frame, language)
    expected = ["?" if cell is None else str(cell).strip().lower() for cell in cells]
    for chosen in (np.array([41_234, 5, 0]), np.arange(0, 60_000, 50)):
        assert examples.take(chosen).columns[0].cells() == [expected[row] for row in chosen]
    assert examples.row(41_234) == (expected[41_234],)
    assert examples.columns[0].cells() == expected
    assert examples.positive.sum() == 20_000


@pytest.mark.parametrize(
    ("dtype", "cells"),
    [
        (pl.Boolean, [True, None, False]),
        (pl.Categorical, [*"abcdefg", None]),
        (pl.Enum(["b", "a"]), ["a", "b", None]),
        (pl.Int8, [*range(9), None]),
        (pl.Float64, [0.5, 1.5, 2.5, 3.5, 4.5, 5.5, None]),
    ],
)
def test_long_columns_of_other_types_as_text(dtype, cells):
    frame = pl.DataFrame({"x": pl.Series(cells * 6000, dtype=dtype), "ok": True})
    examples = read_examples(frame, Language.parse("attribute x: nominal"))
    expected = ["?" if cell is None else str(cell).lower() for cell in cells] * 6000
    assert examples.columns[0].cells() == expected
    assert concatenate([examples, examples]).columns[0].cells() == expected * 2


def test_a_fault_far_down_is_found(refusal):
    lines = ["mass,sky,ok", *(f"{n / 4},sunny,yes" for n in range(70_000))]
    for fault, message in [
        ("7,yes", "has 2 cells"),
        ("x,sunny,no", "not a number"),
        ("7,sünny,no", "accents"),
    ]:
        found = refusal("\n".join([*lines, "", fault, *lines[1:9]]))
        assert "line 70003" in found
        assert message in found


FORKING = """
import os, signal, sys
from versionspace.reading import Examples, read_examples
from versionspace.reading.combining import concatenate
from versionspace.reading.stored import examples_from_data, examples_to_data

def work():
    examples = read_examples(sys.argv[1])
    again = examples_from_data(examples_to_data(examples), examples.language)
    whole = concatenate([again, examples.reader.from_rows([examples.cells(0)], [True])])
    return [column.cells() for column in whole.columns]

expected = work()
if not os.fork():
    signal.alarm(20)
    os._exit(work() != expected)
sys.exit(os.wait()[1] != 0)
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_forked_child_reads_without_the_threads_of_polars(save):
    lines = (f"D{n}; {n},5;{'ab'[: n % 3]};{'abcdefg'[: n % 8]};{n % 2}\n" for n in range(20_000))
    path = save("day;mass;few;many;ok\n" + "".join(lines) + "D20000;1.200;rare;a;1\n")
    assert subprocess.run([sys.executable, "-c", FORKING, path], timeout=60).returncode == 0


def test_both_routes_agree_on_runs_of_spaces(both_routes):
    rng, read_whole = random.Random(4), 0
    for _ in range(100):
        table = [["mass", "ok", "sky"]] + [
            [str(rng.randrange(999) / 4), rng.choice(["yes", "no"]), "sun"][
                : rng.choices([3, 2, 0], [96, 1, 3])[0]
            ]
            for _ in range(30)
        ]
        gaps = [" ", "   ", " \t"]
        lines = ("".join(rng.choice(gaps) + cell for cell in [*row, ""]) for row in table)
        long, short = both_routes(rng.choice(["\n", "\r\n"]).join(lines).replace("\t", " ", 4))
        assert long == short
        read_whole += not isinstance(short, str)
    assert read_whole > 50


@pytest.mark.parametrize("cell", ['"a" or "b"', '"a"b"c"', '"a" ', '"a ""b"" c"'])
def test_both_routes_agree_on_text_after_a_closing_quote(both_routes, cell):
    long, short = both_routes(f"sky,ok\nsun,no\n{cell},yes\nsun,no\n")
    assert long == short


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_forked_child_reads_parquet(tmp_path):
    columns = {"mass": [2.5, None, 4.0], "sky": ["sun", "rain", None], "ok": [True, False, True]}
    pl.DataFrame(columns).write_parquet(path := tmp_path / "t.parquet")
    script = FORKING.replace("def work():", "def work():\n    LongFile.at(sys.argv[1])")
    script = "from versionspace.reading.formats.batches import LongFile" + script
    assert subprocess.run([sys.executable, "-c", script, path], timeout=60).returncode == 0


@pytest.mark.parametrize(
    "text",
    [
        '"sky\n(seen)",ok\nsun,no\nrain,yes\n',
        'sky,ok\r\n"a\r\nb",no\r\nrain,yes\r\n"c\n\nd",no',
        "sky,ok\rsun,no\r\rrain,yes\r",
        "sky,ok\nsun,no\n---,---\nrain,yes\n",
        'A 5" title\n\nsky,ok\n"a, b",no\nrain,yes\n',
    ],
)
def test_polars_reads_what_spans_lines(both_routes, monkeypatch, text):
    results, read_bulk = [], bulk_text.read_bulk
    monkeypatch.setattr(
        bulk_text, "read_bulk", lambda *given: results.append(read_bulk(*given)) or results[-1]
    )
    long, short = both_routes(text)
    assert long == short
    assert (("rain",), True) in long[0]
    assert results[0] is not None


def test_two_stray_quotes_are_refused_by_both_routes(both_routes):
    lines = ["sky,wind,ok", *["sun,weak,no"] * 300, '"rain,weak,no', 'fog",weak,yes', ""]
    long, short = both_routes("\n".join(lines))
    assert long == short
    assert "line 302 opens a quote" in long


@pytest.mark.parametrize("length", [20, 5000])
def test_a_rare_mark_is_judged_as_in_a_short_table(read, refusal, length):
    def table(*rare):
        lines = [f"{n % 900 + 2};{'yes' if n % 2 else 'no'}" for n in range(length)]
        lines[7:7] = [f"{cell};no" for cell in rare]
        return "\n".join(["mass;ok", *lines])

    assert "'1.200' may have three decimals" in refusal(table("1.200"))
    assert read(table("1.200", "2,5")).row(7) == (1200.0,)
    assert read(table("1.200", "2.5")).row(7) == (1.2,)


@pytest.mark.parametrize("marks", [",.", ".,", " ,", "'."])
def test_long_columns_with_marks_between_thousands(read, marks):
    numbers = [n * 777.25 for n in range(-1000, 1000)]
    cells = [f"{n:,.2f}".translate(str.maketrans(",.", marks)) for n in numbers]
    examples = read("mass\tok\n" + "".join(f"{cell}\tno\n" for cell in cells))
    assert examples.columns[0].cells() == numbers


@pytest.mark.parametrize("count", range(1, 7))
@pytest.mark.parametrize("has_nulls", [False, True])
def test_every_way_of_encoding_gives_the_same(count, has_nulls):
    rng = random.Random(count)
    for length in (100, 3000, 90_000):
        cells = rng.choices([*"abcdef"[:count], *[None] * has_nulls], k=length)
        cells[length // 2 + 1] = rng.choice("az")
        spellings = [cell for cell in dict.fromkeys(cells) if cell]
        for step in (1, 100, 1000):
            coded, rows = Cells(pl.Series(cells)).coded(spellings), np.arange(0, length, step)
            assert Cells(pl.Series(cells)).spellings() == spellings
            assert coded.take(rows).cells() == [cell or "?" for cell in cells[::step]]
