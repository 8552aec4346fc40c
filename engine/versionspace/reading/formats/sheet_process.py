"""A program that reads one sheet of a workbook, within a cap on memory.

A workbook of a few kilobytes can ask for any amount of memory: by one far cell, a repeated row or
a shared text, in each of four formats. calamine aborts its process when it gets none. So it runs
in a process of its own, which takes the workbook from one pipe and pickles its answer into
another. To start quickly, this file imports nothing of the package.

Its arguments are the cap in bytes, the folder that holds calamine, and the sheet's index.
"""

import io
import pickle
import sys
from contextlib import suppress
from typing import Any

if __name__ == "__main__":
    sys.path.append(sys.argv[2])

import python_calamine as calamine


def main(most_bytes: int, index: int) -> None:
    """Answer with the sheets, each with whether it is visible, and one's rows; or a complaint."""
    _cap_memory(most_bytes)
    with open(0, "rb") as from_parent, open(1, "wb") as to_parent:
        try:
            answer: object = _read(from_parent.read(), index)
        except calamine.CalamineError as error:
            answer = str(error)
        pickle.dump(answer, to_parent)


def _cap_memory(most_bytes: int) -> None:
    if sys.platform != "win32":
        import resource

        for kind, amount in [(resource.RLIMIT_CORE, 0), (resource.RLIMIT_AS, most_bytes)]:
            # A lower cap that is in force already cannot be raised, and need not be.
            with suppress(ValueError, OSError):
                resource.setrlimit(kind, (amount, amount))


def _read(data: bytes, index: int) -> tuple[dict[str, bool], dict[int, list[Any]]]:
    """An `index` of -1 asks for the names of the sheets."""
    book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = {
        sheet.name: sheet.visible == calamine.SheetVisibleEnum.Visible
        for sheet in book.sheets_metadata
        if sheet.typ == calamine.SheetTypeEnum.WorkSheet
    }
    # Where there is but one sheet, it is the one that will be asked for.
    if not sheets or (index < 0 and len(sheets) > 1):
        return sheets, {}
    name = list(sheets)[index]
    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
        return sheets, _rows(sheet, sheet.merged_cell_ranges)
    except (calamine.MergedCellsNotSupported, calamine.MergedCellsNotLoaded):
        return sheets, _rows(book.get_sheet_by_name(name, load_merged_cells=False), [])


def _rows(sheet: calamine.CalamineSheet, merged: list[Any]) -> dict[int, list[Any]]:
    """The rows that are not empty, by their numbers. An error is its text, such as `#DIV/0!`."""
    first_row, first_column = sheet.start or (0, 0)
    rows: list[list[Any]] = sheet.to_python(preserve_errors=True, empty_as_none=True)
    for (top, left), (bottom, _) in merged:
        # A cell that is merged downwards holds for each of its rows.
        start, column = top - first_row, left - first_column
        if 0 <= start < len(rows) and 0 <= column < sheet.width:
            for row in rows[start + 1 : bottom - first_row + 1]:
                row[column] = rows[start][column]
    return {
        number: [cell.value if type(cell) is calamine.CellError else cell for cell in row]
        for number, row in enumerate(rows, first_row + 1)
        if row.count(None) < len(row)
    }


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[3]))
