"""Every source gives the same examples."""

import datetime
import gzip
import io
import json
import random
import sys
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import polars as pl
import pytest

from tests.tables.views import places, rows, signed
from tests.tables.workbooks import ods_cell, ods_row, write_ods, write_xlsb
from versionspace.errors import InputError, SetupError
from versionspace.language import Language
from versionspace.reading import read_examples
from versionspace.text import to_utf8

RECORDS = [
    {
        "sky": "Sun",
        "mass": 1.5,
        "legs": 4,
        "wet": True,
        "day": datetime.date(2024, 2, 1),
        "ok": True,
    },
    {"sky": None, "mass": None, "legs": 2, "wet": False, "day": None, "ok": False},
    {
        "sky": "None",
        "mass": 3.0,
        "legs": None,
        "wet": None,
        "day": datetime.date(2024, 3, 4),
        "ok": True,
    },
]
ANSWER = [
    (("Sun", 1.5, 4.0, "true", "2024-02-01"), True),
    (("?", "?", 2.0, "false", "?"), False),
    (("None", 3.0, "?", "?", "2024-03-04"), True),
]
ARFF = """% A comment, with 'a quote.
@RELATION 'the weather'
@attribute 'the sky' { sun, 'light, rain', snow } % unseen: snow
@attribute mass NUMERIC
@attribute day date "yyyy-MM-dd"
@attribute ok {no,yes}
@data
sun, 1.5, 2024-02-01, yes

'light, rain',?,?,no % a remark
{0 'light, rain', 2 "2024-03-04"}
"""


@pytest.mark.parametrize(
    "make",
    [
        list,
        pl.DataFrame,
        pl.LazyFrame,
        lambda r: pl.DataFrame(r).cast(
            {"sky": pl.Categorical, "day": pl.Datetime, "mass": pl.Float32}
        ),
        pd.DataFrame,
        lambda r: pd.DataFrame(r).astype(object),
        lambda r: pd.DataFrame(r).astype({"sky": "category", "day": "datetime64[s]"}),
        lambda r: pd.DataFrame(r).convert_dtypes(),
        lambda r: pd.DataFrame(r).convert_dtypes(dtype_backend="pyarrow"),
        lambda r: pd.DataFrame(r).astype({"day": "datetime64[s]"}).to_dict("records"),
        lambda r: [{key: cell for key, cell in row.items() if cell is not None} for row in r],
    ],
)
def test_tables_in_memory(make):
    examples = read_examples(make(RECORDS))
    assert signed(examples) == ANSWER
    assert examples.place(2) == "row 3"


def test_files_that_libraries_write(tmp_path, save):
    frame = pl.DataFrame(RECORDS)
    frame.write_parquet(tmp_path / "t.PARQUET")
    pd.DataFrame(RECORDS, index=[7, 3, 5]).to_parquet(tmp_path / "indexed")
    frame.write_ndjson(tmp_path / "t.jsonl")
    frame.write_csv(tmp_path / "t.csv")
    save(f"```json\n// exported\n{frame.write_ndjson()}```\n", "fenced")
    save(json.dumps(RECORDS, default=str, indent=1), "t.json")
    for path in tmp_path.iterdir():
        assert signed(read_examples(path)) == ANSWER, path


def test_workbook(tmp_path, monkeypatch):
    book = openpyxl.Workbook()
    for row in [
        [],
        [None, "A title"],
        [None, *RECORDS[0]],
        *([None, *r.values()] for r in RECORDS),
    ]:
        book.active.append(row)
    book.save(tmp_path / "t.xlsx")
    examples = read_examples(tmp_path / "t.xlsx")
    assert signed(examples) == ANSWER
    assert examples.place(0) == "t.xlsx, row 4"
    monkeypatch.setitem(sys.modules, "python_calamine", None)
    with pytest.raises(SetupError, match=r"versionspace\[xlsx\]"):
        read_examples(tmp_path / "t.xlsx")


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"sky,ok\nsun,yes\n")))
    assert places(read_examples("-")) == ["standard input, line 2"]


def test_arff_declares_the_language(read, refusal):
    examples = read(ARFF)
    assert examples.language.fields[0].domain == ("sun", "light, rain", "snow")
    assert not examples.language.inferred
    assert signed(examples) == [
        (("sun", 1.5, "2024-02-01"), True),
        (("light, rain", "?", "?"), False),
        (("light, rain", 0.0, "2024-03-04"), False),
    ]
    assert examples.place(1) == "t.csv, line 10"
    assert "line 12, column 'the sky': 'snw'" in refusal(ARFF + "snw,1,?,no\n")
    assert "line 12 has 2 cells" in refusal(ARFF + "sun,no\n")
    assert "line 4: expected" in refusal(ARFF.replace("NUMERIC", "relational"))


def test_lists_are_tags():
    language = Language.parse("attribute x: tags")
    records = [{"x": ["b", "a, c"], "ok": 1}, {"x": [], "ok": 0}, {"x": None, "ok": 0}]
    for source in (records, pl.DataFrame(records), pd.DataFrame(records)):
        assert rows(read_examples(source, language)) == [(("a, c", "b"),), ((),), ("?",)]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("no/such.csv", "Cannot read no/such.csv"),
        (".", "Cannot read"),
        (42, "of type int"),
        ({"sky": ["sun"]}, "of type dict"),
        ([], "empty"),
        ([["sun", "yes"]], "row 1 .* not a mapping"),
        ([{"wind": "a", "ok": 1}, {"wnid": "b", "ok": 0}], "row 2 has 'wnid'"),
        ([{"x": "\ud800", "ok": 1}], "not valid Unicode"),
        (
            pl.DataFrame({"x": [2.5, np.inf], "ok": [1, 0]}),
            "row 2, column 'x': 'inf' is not a finite",
        ),
        (pl.DataFrame({"x": [2, 2**53 + 1], "ok": [1, 0]}), "row 2, .* too large"),
        ([{"x": 2.5, "ok": 1}, {"x": 2**53 + 1, "ok": 0}], "row 2, .* too large"),
        ([{"x": 2, "ok": 1}, {"x": 10**30, "ok": 0}], "row 2, .* too large"),
        (pl.DataFrame({"x": ["a", "b"], "ok": [1, None]}), "row 2 has no label"),
        (pd.DataFrame([["a", "b", 1]], columns=["x", "x", "ok"]), "two columns are named"),
    ],
)
def test_refused_sources(source, message):
    with pytest.raises(InputError, match=message):
        read_examples(source)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"x": 1, "ok": 1}\n\n{"x": 2, "ok": }\n', "line 3 is not valid JSON"),
        ('{"x": ' + "[" * 100_000, "too deep"),
        (b"PAR1 cut short PAR1", "damaged Parquet"),
        (b"PAR1\x15\x00\x15 cut short", "damaged Parquet"),
        (b"PK\x03\x04 cut short", "not a workbook"),
    ],
    ids=range(5),
)
def test_damaged_files(refusal, content, message):
    assert message in refusal(content)


def test_a_merged_cell_holds_for_all_its_rows(tmp_path):
    book = openpyxl.Workbook()
    for row in [[], ["sky", "ok"], ["sun", "yes"], [None, "no"]]:
        book.active.append(row)
    book.active.merge_cells("A3:A4")
    book.save(tmp_path / "t.xlsx")
    assert rows(read_examples(tmp_path / "t.xlsx")) == [("sun",), ("sun",)]


def test_numbers_as_text_on_a_later_sheet(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["A cover"])
    sheet = book.create_sheet("Data")
    for row in [["a", "b", "ok"], ["1,5", "12.000", "yes"], [2, 7, "no"]]:
        sheet.append(row)
    book.save(tmp_path / "t.xlsx")
    assert rows(read_examples(tmp_path / "t.xlsx")) == [(1.5, 12000.0), (2.0, 7.0)]
    sheet.append([1.234, 7, "no"])
    book.save(tmp_path / "t.xlsx")
    examples = read_examples(tmp_path / "t.xlsx")
    assert (rows(examples)[2], examples.place(2)) == ((1.234, 7.0), "t.xlsx, sheet 'Data', row 4")


def test_a_float_is_never_read_as_thousands():
    records = [{"x": "1,5", "ok": 1}, {"x": 1.234, "ok": 0}, {"x": "1.234", "ok": 0}]
    assert rows(read_examples(records)) == [(1.5,), (1.234,), (1234.0,)]


def test_symbols_in_windows_1252(read):
    assert rows(read("x;y;ok\r\n±;€€;oui\r\n".encode("cp1252"))) == [("±", "€€")]


def test_rows_appended_in_another_encoding(refusal):
    assert "line 2, column 'x': 'Ã©tÃ©' is a garbled form of 'été' (t.csv, line 3)" in refusal(
        "x,ok\nété,oui\n".encode() + "été,non\n".encode("cp1252")
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_tables_of_symbols_are_decoded_as_they_were_encoded(encoding):
    rng, words = random.Random(1), ["été", "€", "±", "°", "$$$", "-", "+", "“é”", "Œuf", "#"]
    words += [] if encoding == "cp1252" else ["✓", "→", "晴れ", "∅"]
    for _ in range(300):
        text = "\n".join(",".join(rng.choices(words, k=3)) for _ in range(rng.randint(1, 5)))
        assert to_utf8(text.encode(encoding), "t.csv").decode() == text


@pytest.mark.parametrize("epoch", ["CALENDAR_WINDOWS_1900", "CALENDAR_MAC_1904"])
def test_date_cells_are_dates_in_any_format(tmp_path, epoch):
    book = openpyxl.Workbook()
    book.epoch = getattr(openpyxl.utils.datetime, epoch)
    book.active.append(["when", "ok"])
    formats = ["mm-dd-yy", "dd/mm/yyyy", "d mmm yy", "[$-40C]dddd d mmmm", "yyyy-mm-dd hh:mm"]
    for day, shown in enumerate(formats, 1):
        book.active.append([datetime.datetime(2024, 2, day), "yes"])
        book.active.cell(day + 1, 1).number_format = shown
    book.save(tmp_path / "t.xlsx")
    examples = read_examples(tmp_path / "t.xlsx")
    assert examples.language.fields[0].cell == "date"
    assert rows(examples) == [(f"2024-02-0{day}",) for day in range(1, 6)]


def test_an_error_in_a_sheet_is_refused_as_in_its_csv(tmp_path):
    book = openpyxl.Workbook()
    for row in [["mass", "ok"], [2.5, "yes"], ["#DIV/0!", "no"], [4, "no"]]:
        book.active.append(row)
    book.save(tmp_path / "t.xlsx")
    with pytest.raises(InputError, match="row 3, column 'mass': '#DIV/0!' is not a number"):
        read_examples(tmp_path / "t.xlsx")


def test_ods_and_xlsb(tmp_path):
    day = '<table:table-cell office:value-type="date" office:date-value="2024-02-01"/>'
    header = ods_row(ods_cell("when"), ods_cell("ok"))
    ods = write_ods(tmp_path / "t.ods", header, ods_row(day, ods_cell("yes"), repeats=2))
    assert signed(read_examples(ods)) == [(("2024-02-01",), True)] * 2
    cells = {(2, 1): "sky", (2, 2): "ok", (3, 1): "été", (3, 2): "no"}
    examples = read_examples(write_xlsb(tmp_path / "t.xlsb", cells))
    assert (signed(examples), places(examples)) == ([(("été",), False)], ["t.xlsb, row 4"])


def test_a_long_arff_file_is_read_like_one_with_a_comment(read, refusal):
    header = "@relation r\r\n@attribute sky {01, b}\n@attribute mass real\n@attribute ok {no,yes}\n"
    body = "@DATA \n\n" + "01, 1.5,yes\nb,?,no\n\n" * 2000
    plain, commented = read(header + body), read(header + body + "% The end")
    assert (signed(plain), places(plain)) == (signed(commented), places(commented))
    assert (rows(plain)[:2], plain.place(2)) == ([("01", 1.5), ("b", "?")], "t.csv, line 10")
    assert "line 6007 has 2 cells" in refusal(header + body + "b,no")


def test_a_list_in_json_may_stand_in_a_code_fence(read):
    assert rows(read('```json\n[{"sky": "sun", "ok": 1}]\n```\n')) == [("sun",)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (gzip.compress(b"sky,ok\nsun,yes\n", mtime=0), "is compressed"),
        (pl.DataFrame({"sky": ["sun"]}).write_ipc(None).getvalue(), "binary format"),
        ('{"sky": {"0": "sun"}, "ok": {"0": "yes"}}', "a table inside it"),
        ('{\n "count": 1,\n "data": [{"sky": "sun", "ok": "yes"}]\n}', "a table inside it"),
    ],
    ids=["gzip", "feather", "columns", "wrapped"],
)
def test_a_format_that_is_not_read_is_named(refusal, content, message):
    assert message in refusal(content)


def test_a_zip_archive_is_not_taken_for_a_workbook(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "t.zip", "w") as archive:
        archive.writestr("t.csv", "sky,ok\nsun,yes\n")
    with pytest.raises(InputError, match="Unpack it"):
        read_examples(path)


def test_a_sparse_column_of_pandas():
    frame = pd.DataFrame({"x": pd.arrays.SparseArray([0, 1.5, None]), "ok": [1, 0, 1]})
    assert rows(read_examples(frame)) == [(0.0,), (1.5,), ("?",)]


def test_a_key_that_the_first_row_lacks_is_not_the_label():
    examples = read_examples([{"sky": "sun", "ok": "yes"}, {"sky": "fog", "wet": "no", "ok": "no"}])
    assert (examples.label, examples.language.names) == ("ok", ("sky", "wet"))


def test_keys_are_matched_across_rows():
    records = [{"Air Temp": "hot", "ok": 1}, {"air_temp": "cold", "ok": 0}, {"wind": "a", "ok": 0}]
    assert rows(read_examples(records, label="ok")) == [("hot", "?"), ("cold", "?"), ("?", "a")]
    bags = [{"ok": n % 2, f"w{n}": "x"} for n in range(40)] + [{"ok": 1, "cart": "x"}]
    assert len(read_examples([*bags, {"ok": 0, "card": "x"}], label="ok").columns) == 42
