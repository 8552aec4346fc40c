"""Refusing a table before it expands past the limits."""

import io
import re
from contextlib import suppress
from typing import IO, Any

from versionspace import limits
from versionspace.errors import InputError

_CHUNK_BYTES = 1 << 22
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c\s[^<>]*?\br="([A-Z]{1,3})(\d{1,10})"[^<>]*+(?<!/)><[^/]')


def check_bytes(name: str, size: int) -> None:
    if size > limits.MAX_FILE_BYTES:
        raise InputError(
            f"{name} holds {size:,} bytes; at most {limits.MAX_FILE_BYTES:,} are read at once. "
            "`learn` and `classify` read larger CSV and Parquet files in batches."
        )


def check_cells(name: str, rows: int, columns: int, most: int, remedy: str) -> None:
    if rows * columns > most:
        raise InputError(
            f"{name} has {rows:,} rows and {columns:,} columns; at most {most:,} cells are read. "
            + remedy
        )


def check_sparse(name: str, rows: int, columns: int, remedy: str = "Save it as Parquet.") -> None:
    check_cells(name, rows, columns, limits.MAX_SPARSE_CELLS, remedy)


def check_workbook(name: str, data: bytes) -> None:
    """The reader takes memory for the rectangle round a sheet's cells, and aborts if it cannot."""
    import zipfile
    import zlib

    # What is wrong with a damaged archive is for the reader to say.
    damage = zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError
    with suppress(*damage), zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_bytes(f"{name}, unpacked,", sum(part.file_size for part in archive.infolist()))
        for part in archive.namelist():
            if "worksheets/" in part and part.endswith(".xml"):
                with archive.open(part) as sheet:
                    remedy = "Delete any stray cell far from the table, or save it as CSV."
                    check_sparse(f"A sheet of {name}", *_extent(sheet), remedy)


def _extent(sheet: IO[bytes]) -> tuple[int, int]:
    """The last row and the last column that hold a value."""
    height, columns, tail = 0, {b"A"}, b""
    while chunk := sheet.read(_CHUNK_BYTES):
        if cells := _FILLED_CELL.findall(tail + chunk):
            columns.update(letters for letters, _ in cells)
            height = max(height, *{int(row) for _, row in cells})
        tail = chunk[-1000:]
    last = max(columns, key=lambda letters: (len(letters), letters))
    return height, sum((letter - 64) * 26**place for place, letter in enumerate(reversed(last)))


def is_too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(limits.MAX_JSON_NESTING + 1):
        if not (nested := [item for item in level if isinstance(item, list | dict)]):
            return False
        level = [part for n in nested for part in (n.values() if isinstance(n, dict) else n)]
    return True
