"""Spreadsheets: the first visible sheet that holds a table."""

import io
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from versionspace.errors import InputError, SetupError
from versionspace.tables.assembly import grid_table
from versionspace.tables.bounds import check_workbook
from versionspace.tables.cells import Cells, mark_of
from versionspace.tables.header import Expected
from versionspace.tables.shape import Record, find_layout
from versionspace.tables.spelling import quote, spell
from versionspace.tables.table import Table

if TYPE_CHECKING:
    from python_calamine import CalamineSheet


def read_workbook(name: str, data: bytes, expected: Expected) -> Table:
    try:
        import python_calamine as calamine
    except ImportError:
        raise SetupError(
            f"Reading {name} needs an extra: pip install 'versionspace[xlsx]'"
        ) from None
    check_workbook(name, data)
    try:
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        visible = calamine.SheetVisibleEnum.Visible
        sheets = (
            book.get_sheet_by_name(s.name, load_merged_cells=True)
            for s in book.sheets_metadata
            if s.visible == visible
        )
        sheet = _first_table(sheets)
        rows = sheet.to_python(skip_empty_area=False) if sheet else []
    except calamine.CalamineError as error:
        raise InputError(f"{name} is not a workbook that can be read: {error}") from None
    for (top, left), (bottom, _) in (sheet and sheet.merged_cell_ranges) or ():
        # A cell that is merged downwards holds for each of its rows.
        for row in rows[top + 1 : bottom + 1]:
            row[left : left + 1] = rows[top][left : left + 1]
    notes = []
    if sheet and len(book.sheet_names) > 1:
        notes.append(f"Read only the sheet {quote(sheet.name)} of {name}.")
        name += f", sheet {quote(sheet.name)}"
    return _table(name, rows, expected).noting(*notes)


def _first_table(sheets: Iterable["CalamineSheet"]) -> "CalamineSheet | None":
    """A cover sheet, of one row or one column, is read only if there is no other."""
    cover = None
    for sheet in sheets:
        if min(sheet.height, sheet.width) > 1:
            return sheet
        cover = cover or (sheet if sheet.height else None)
    return cover


def _table(name: str, rows: Sequence[Sequence[object]], expected: Expected) -> Table:
    records = [Record(n, [spell(cell) or "" for cell in row]) for n, row in enumerate(rows, 1)]
    layout = find_layout(name, f"{name}, row", records, expected)
    spelled, places = layout.rows(records)
    marks = map(mark_of, zip(*rows, strict=True))
    columns = [Cells(cells.series, mark) for cells, mark in zip(spelled, marks, strict=False)]
    # Numbers that a sheet holds as text are as local as those of a tab-separated file.
    return replace(grid_table(name, layout, columns, places), separator="\t")
