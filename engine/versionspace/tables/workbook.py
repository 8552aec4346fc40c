"""Spreadsheets: the first visible sheet that holds anything."""

import io

from versionspace.errors import InputError, SetupError
from versionspace.tables.assembly import grid_table
from versionspace.tables.header import Expected
from versionspace.tables.shape import Record, find_layout
from versionspace.tables.spelling import quote, spell
from versionspace.tables.table import Table


def read_workbook(name: str, data: bytes, expected: Expected) -> Table:
    try:
        import python_calamine as calamine
    except ImportError:
        raise SetupError(
            f"Reading {name} needs an extra: pip install 'versionspace[xlsx]'"
        ) from None
    try:
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        visible = calamine.SheetVisibleEnum.Visible
        sheets = (
            book.get_sheet_by_name(s.name, load_merged_cells=True)
            for s in book.sheets_metadata
            if s.visible == visible
        )
        sheet = next((sheet for sheet in sheets if sheet.height), None)
        rows = sheet.to_python(skip_empty_area=False) if sheet else []
    except calamine.CalamineError as error:
        raise InputError(f"{name} is not a workbook that can be read: {error}") from None
    for (top, left), (bottom, _) in (sheet and sheet.merged_cell_ranges) or ():
        # A cell that is merged downwards holds for each of its rows.
        for row in rows[top + 1 : bottom + 1]:
            row[left : left + 1] = rows[top][left : left + 1]
    records = [Record(n, [spell(cell) or "" for cell in row]) for n, row in enumerate(rows, 1)]
    layout = find_layout(name, f"{name}, row", records, expected)
    table = grid_table(name, layout, *layout.rows(records))
    if sheet and len(book.sheet_names) > 1:
        return table.noting(f"Read only the sheet {quote(sheet.name)} of {name}.")
    return table
