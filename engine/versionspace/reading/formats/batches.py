"""A long CSV or Parquet file as a series of tables, one of which is in memory at a time."""

import csv
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import BinaryIO

from versionspace import limits
from versionspace.budgets import Progress
from versionspace.errors import InputError
from versionspace.reading.cells import has_threads
from versionspace.reading.formats import delimited
from versionspace.reading.formats.layout import Expected
from versionspace.reading.formats.lines import are_regular, count_breaks, positions, with_line_feeds
from versionspace.reading.formats.parquet import Footer, parquet_batches
from versionspace.reading.formats.sources import format_of, table_text
from versionspace.reading.table import Table, in_use

READ_WHOLE = (
    "Read the table whole: only a Parquet file, or delimited text in a file that is not UTF-16, "
    "can be read in batches."
)

_HEAD_BYTES = 1 << 16
_LAYOUT_BYTES = 1 << 20
# A carriage return at the very end may be half of a line end.
_LINE_END = re.compile(rb"\n|\r(?=[^\n])")


@dataclass(frozen=True)
class LongFile:
    """A file that can be read in batches. `size` is unpacked; `cells` may be an estimate."""

    path: Path
    size: int
    cells: int
    is_parquet: bool

    @classmethod
    def at(cls, source: object, stream: bool | None = True) -> "LongFile | None":
        """The file, if it is to be read in batches: `stream` says so, or is None and it is large.

        It is None too for a file that the ordinary reader should refuse.
        """
        if stream is False or not isinstance(source, str | os.PathLike) or source == "-":
            return None
        with suppress(OSError, ValueError):
            if (path := Path(source)).is_file():
                file = cls._probed(path, path.stat().st_size)
                return file if file and (stream or file.is_large) else None
        return None

    @classmethod
    def _probed(cls, path: Path, size: int) -> "LongFile | None":
        with path.open("rb") as file:
            head = file.read(_HEAD_BYTES)
        if format_of(head) == "parquet":
            footer = Footer(path.name, path.open("rb"))
            return cls(path, footer.size, footer.values, True) if has_threads() else None
        # UTF-16 cannot be cut at a byte that looks like a line end.
        if not head or b"\0" in head or format_of(head) != "delimited":
            return None
        marks = max(map(head.count, (b",", b";", b"\t", b"|"))) or head.count(b" ")
        return cls(path, size, (marks + head.count(b"\n")) * size // len(head), False)

    @property
    def is_large(self) -> bool:
        return self.cells > limits.WHOLE_TABLE_CELLS or self.size > limits.WHOLE_TABLE_BYTES

    def batches(self, expected: Expected, progress: Progress | None = None) -> Iterator[Table]:
        """Tables with the same columns. Only the first has notes."""
        count = max(self.cells // limits.BATCH_CELLS, self.size // limits.BATCH_BYTES) + 1
        if self.is_parquet:
            tables = parquet_batches(self.path, count)
        else:
            tables = _text_batches(self.path, self.size // count + 1, expected)
        for done, table in enumerate(tables, 1):
            yield table
            if progress:
                progress(min(done, count), count)


def _text_batches(path: Path, step: int, expected: Expected) -> Iterator[Table]:
    name, line, is_kept = path.name, 1, None
    with path.open("rb") as file:
        # The dialect and the header are settled on the file's beginning, whatever a batch holds.
        head = table_text(_whole_lines(file, _HEAD_BYTES), name)
        dialect, _ = delimited.find_dialect(head, name, expected)
        file.seek(0)
        head = _whole_rows(file, _LAYOUT_BYTES, dialect.separator, f"{name}, line 1")
        dialect, layout = delimited.settle(name, table_text(head, name), expected)
        file.seek(0)
        while data := _whole_rows(file, step, dialect.separator, f"{name}, line {line}"):
            data = with_line_feeds(table_text(data, name))
            columns, places = delimited.read_rows(data, dialect, layout, line)
            is_used = in_use(layout.names, columns)
            is_kept = is_kept or is_used
            if late := [n + 1 for n, kept in enumerate(is_kept) if is_used[n] and not kept]:
                raise InputError(
                    f"{name}: column {late[0]} has no name, and is empty until after "
                    f"{places[0]}. Give the file a header that names it."
                )
            table = delimited.grid_table(name, layout, columns, places, dialect.separator, is_kept)
            line, layout = line + count_breaks(data), replace(layout, notes=())
            del data, columns
            yield table


def _whole_lines(file: BinaryIO, size: int) -> bytes:
    """The next `size` bytes and the rest of their last line, if that is not itself as long."""
    start = file.tell()
    file.seek(start + size)
    # The end is looked for first, so that the many bytes before it need not be copied.
    for _ in range(0, limits.BATCH_BYTES, _HEAD_BYTES):
        window = file.read(_HEAD_BYTES)
        end = _LINE_END.search(window)
        size += end.end() if end else len(window)
        if end or not window:
            break
    file.seek(start)
    return file.read(size)


def _whole_rows(file: BinaryIO, size: int, separator: str, place: str) -> bytes:
    """About `size` bytes that do not end within a row, or all the rest of the file."""
    start = file.tell()
    while True:
        data = _whole_lines(file, size)
        if not file.read(1):
            return data
        end = _last_row_end(data, separator) if data.endswith((b"\n", b"\r")) else 0
        file.seek(start + end)
        if end:
            return data[:end]
        if len(data) > limits.BATCH_BYTES:
            raise InputError(f"{place} never ends. Look for an open quote.")
        size = 2 * len(data)


def _last_row_end(data: bytes, separator: str) -> int:
    """The last line end that is not inside a quoted value."""
    is_aligned = separator in (delimited.SPACES, delimited.GAPS)
    if is_aligned or are_regular(positions(data, '"'), data, separator):
        return len(data)
    lines = data.splitlines(keepends=True)
    decoded = (line.decode("latin-1") for line in lines)
    reader = csv.reader(decoded, delimiter=separator, skipinitialspace=True)
    try:
        ends = [0, 0, *(reader.line_num for _ in reader)]
    except csv.Error:
        return len(data)  # Reading the rows says what is wrong.
    # The last row may go on.
    return sum(map(len, lines[: ends[-2]]))
