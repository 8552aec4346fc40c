"""Formats that unpack: what a Parquet footer tells, and the process that reads a workbook."""

import io
from concurrent.futures import ThreadPoolExecutor
from random import Random

import openpyxl
import polars as pl
import pytest

import versionspace
from versionspace import InputError, limits
from versionspace.reading import read_examples
from versionspace.reading.formats.parquet import Footer

FRAME = pl.DataFrame(
    {
        "tags": [["a", "b", "c"] * 10] * 40,
        "text": [f"{number} " + "word " * 100 for number in range(40)],
        "mass": [number / 2 for number in range(40)],
        "ok": [True, False] * 20,
    }
)


@pytest.mark.parametrize("use_pyarrow", [False, True])
def test_a_footer_tells_the_cells_and_the_items_of_lists(use_pyarrow, tmp_path):
    FRAME.write_parquet(path := tmp_path / "t.parquet", row_group_size=2, use_pyarrow=use_pyarrow)
    footer = Footer(path.name, path.open("rb"))
    assert footer.size > sum(map(len, FRAME["text"])) and footer.values == 160 + 40 * 29


def test_a_damaged_footer_raises_one_kind_of_error():
    FRAME.write_parquet(file := io.BytesIO())
    rng, refused = Random(0), 0
    for _ in range(300):
        data = bytearray(file.getvalue())
        data[-rng.randrange(5, 1200)] = rng.randrange(256)
        try:
            Footer("t.parquet", io.BytesIO(data))
        except InputError:
            refused += 1
    assert refused


@pytest.mark.parametrize(
    ("limit", "most", "what"),
    [("MAX_FILE_BYTES", 15_000, "bytes"), ("MAX_SPARSE_CELLS", 1000, "items of lists")],
)
def test_parquet_is_held_to_the_limits_unpacked(limit, most, what, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, limit, most)
    FRAME.write_parquet(path := tmp_path / "t.parquet")
    assert path.stat().st_size < 15_000
    with pytest.raises(InputError, match=f"unpacks to .* {what}.*in batches"):
        read_examples(path)
    monkeypatch.setattr(limits, "WHOLE_TABLE_BYTES", 15_000)
    assert versionspace.learn(path).examples.extract.total == 40
    monkeypatch.setattr(limits, limit, 20)
    with pytest.raises(InputError, match=f"A row of t.parquet unpacks to .* {what}"):
        versionspace.learn(path)


def test_a_workbook_is_read_without_the_modules_of_a_users_folder(tmp_path, monkeypatch):
    book = openpyxl.Workbook()
    for row in [("sky", "play"), ("sunny", "yes"), ("rainy", "no")]:
        book.active.append(row)
    book.save(tmp_path / "t.xlsx")
    for module in ["resource", "typing"]:
        (tmp_path / f"{module}.py").write_text("raise SystemExit('a module of the user ran')")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    with ThreadPoolExecutor() as pool:
        assert len(pool.submit(read_examples, "t.xlsx").result()) == 2
