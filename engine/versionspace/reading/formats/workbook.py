"""Spreadsheets: the sheet that is asked for, or else the first that holds examples."""

import io
import os
import re
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import TypeAlias

from versionspace import limits
from versionspace.columns import Places
from versionspace.errors import InputError, SetupError
from versionspace.phrases import listing, quote
from versionspace.reading.cells import Cells
from versionspace.reading.formats.delimited import grid_table
from versionspace.reading.formats.layout import (
    EmptyTable,
    Expected,
    TextRow,
    find_layout,
    is_filler,
)
from versionspace.reading.table import Table, check_cells
from versionspace.spelling import match_names, spell
from versionspace.text import check_bytes

_Rows: TypeAlias = Mapping[int, Sequence[object]]

_NOTES = re.compile(
    r"(?i)\b(notes?|read ?me|info\w*|about|cover|title|contents|legend|key|dictionary|codebook|"
    r"meta ?data|descriptions?|instructions?|documentation|variables|definitions|summary)\b"
)
_OUT_OF_MEMORY = rb"MemoryError|memory allocation"
_REMEDY = "Delete any stray cell far from the table, or save it as CSV."


def read_workbook(name: str, data: bytes, expected: Expected, sheet: str | int | None) -> Table:
    _check_archive(name, data)
    sheets, rows = _read_sheet(name, data, -1)
    names = list(sheets)
    chosen = None if sheet is None else _named(name, names, sheet)
    if len(names) < 2:
        return _table(name, rows, expected)

    def read(sheet: str) -> Table:
        _, rows = _read_sheet(name, data, names.index(sheet))
        return _table(f"{name}, sheet {quote(sheet)}", rows, expected)

    if chosen is not None:
        return read(chosen)
    chosen, table = _likeliest([n for n in names if sheets[n]] or names, read, expected)
    others = listing(quote(other) for other in names if other != chosen)
    note = f"Read only the sheet {quote(chosen)} of {name}. It also has {others}; see --sheet."
    return replace(table, other_sheets=others).noting(note)


def _named(book: str, names: Sequence[str], sheet: str | int) -> str:
    text = str(sheet)
    if found := match_names([text], names).get(text):
        return found
    if text.isdecimal() and 1 <= int(text) <= len(names):
        return names[int(text) - 1]
    raise InputError(f"{book} has no sheet {quote(text)}. It has {listing(map(quote, names), 12)}.")


def _likeliest(
    sheets: Sequence[str], read: Callable[[str], Table], expected: Expected
) -> tuple[str, Table]:
    """The first sheet that has the expected columns and labels, or else the nearest to that."""
    found: list[tuple[tuple[int, bool, int], str, Table]] = []
    faults = []
    for sheet in sorted(sheets, key=lambda sheet: bool(_NOTES.search(sheet.replace("_", " ")))):
        try:
            table = read(sheet)
        except InputError as fault:
            if not (_NOTES.search(sheet) or isinstance(fault, EmptyTable)):
                raise  # A fault in the data must not make another sheet the choice.
            faults.append(fault)
            continue
        named = len(match_names(expected.names, table.columns))
        # Labels recur, whereas each line of notes says something new.
        recurs = any(
            max(cells.counts().values(), default=0) > 1 for cells in table.columns.values()
        )
        is_data = len(table.columns) > 1 and recurs and not _NOTES.search(sheet)
        if named == len(expected.names) and (is_data or named):
            return sheet, table
        found.append(((named, is_data, (len(table.columns) - 1) * len(table)), sheet, table))
    if not found:
        raise faults[0]
    return max(found, key=lambda each: each[0])[1:]


def _check_archive(name: str, data: bytes) -> None:
    import zipfile

    # What is wrong with a damaged archive is for calamine to say.
    damage = zipfile.BadZipFile, NotImplementedError, UnicodeDecodeError
    with suppress(*damage), zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_bytes(f"{name}, unpacked,", sum(part.file_size for part in archive.infolist()))
        if not any(part.endswith((".xml", ".bin")) for part in archive.namelist()):
            raise InputError(f"{name} is a zip archive, and no workbook. Unpack it first.")


def _read_sheet(name: str, data: bytes, index: int) -> tuple[dict[str, bool], _Rows]:
    """The answer of `sheet_process`.

    It may import from the standard library and calamine's folder, never from a user's folder.
    """
    import pickle
    import subprocess

    calamine = find_spec("python_calamine")
    if calamine is None or calamine.origin is None:
        raise SetupError(f"Reading {name} needs an extra: pip install 'versionspace[xlsx]'")
    packages = Path(calamine.origin).parents[1]
    program = Path(__file__).with_name("sheet_process.py")
    most = limits.WORKBOOK_MEMORY + limits.MAX_WORKBOOK_EXPANSION * len(data)
    done = subprocess.run(
        [sys.executable, "-P", "-S", program, str(most), packages, str(index)],
        input=data,
        capture_output=True,
        env={**os.environ, "PYTHONPATH": ""},
    )
    # Python and Rust both name memory when it runs out. The system just kills.
    if done.returncode < 0 or re.search(_OUT_OF_MEMORY, done.stderr):
        raise InputError(
            f"{name} needs more memory than there is, or than the {most:,} bytes that a workbook "
            f"of its size may take. {_REMEDY}"
        )
    complaint = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
    answer: str | tuple[dict[str, bool], _Rows] = (
        complaint if done.returncode else pickle.loads(done.stdout)
    )
    if isinstance(answer, str):
        # calamine has a limit on cells too, but does not name it for every format.
        raise InputError(
            f"{name} is not a workbook that can be read: {answer.rstrip('.')}. If a spreadsheet "
            f"opens it, a sheet may span more than {limits.MAX_SPARSE_CELLS:,} cells. {_REMEDY}"
        )
    return answer


def _table(name: str, rows: _Rows, expected: Expected) -> Table:
    check_cells(name, len(rows), len(next(iter(rows.values()), ())), _REMEDY)
    prefix = f"{name}, row"
    records = (TextRow(number, _spelled(row)) for number, row in rows.items())
    layout = find_layout(name, prefix, records, expected)
    body = {
        number: row
        for number, row in rows.items()
        if number >= layout.first_line and not _is_filler(row, prefix, number)
    }
    columns = zip(*body.values(), strict=True) if body else [()] * len(layout.names)
    places = Places.of(prefix, list(body))
    # Numbers that a sheet holds as text are as local as those of a tab-separated file.
    return grid_table(name, layout, list(map(Cells.of, columns)), places, "\t")


def _is_filler(row: Sequence[object], prefix: str, number: int) -> bool:
    return float not in map(type, row) and is_filler(_spelled(row), prefix, number)


def _spelled(row: Sequence[object]) -> list[str]:
    return [spell(cell) or "" for cell in row]
