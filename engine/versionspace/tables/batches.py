"""A long CSV or Parquet file as a series of tables, one of which is in memory at a time."""

import csv
import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import compress
from pathlib import Path

import numpy as np
import polars as pl

from versionspace import limits
from versionspace.budgets import Progress
from versionspace.errors import InputError
from versionspace.tables.assembly import grid_table, is_blank, refuse_stray_rows
from versionspace.tables.cells import Cells
from versionspace.tables.delimited import read_rows, settle
from versionspace.tables.dialect import SPACES, Dialect
from versionspace.tables.header import Expected
from versionspace.tables.places import Places
from versionspace.tables.sources import (
    is_delimited,
    is_parquet,
    parquet_errors,
    parquet_shape,
    parquet_table,
)
from versionspace.tables.table import Table
from versionspace.tables.text import to_utf8
from versionspace.tables.threads import has_threads

_HEAD_BYTES = 1 << 16


@dataclass(frozen=True)
class LongFile:
    """A file that can be read in batches. `cells` is an estimate, for delimited text."""

    path: Path
    size: int
    cells: int
    is_parquet: bool

    @classmethod
    def at(cls, source: object) -> "LongFile | None":
        """None for any other source, and for a file that the ordinary reader should refuse."""
        if not isinstance(source, str | os.PathLike) or source == "-":
            return None
        with suppress(OSError, ValueError):
            if (path := Path(source)).is_file():
                return cls._probed(path, path.stat().st_size)
        return None

    @classmethod
    def _probed(cls, path: Path, size: int) -> "LongFile | None":
        with path.open("rb") as file:
            head = file.read(_HEAD_BYTES)
        if is_parquet(head):
            if not has_threads():
                return None
            with parquet_errors(path.name):
                height, width = parquet_shape(_scan(path))
            return cls(path, size, height * width, True)
        # UTF-16 cannot be cut at a byte that looks like a line end.
        if not head or b"\0" in head or not is_delimited(head):
            return None
        marks = max(map(head.count, (b",", b";", b"\t", b"|"))) or head.count(b" ")
        return cls(path, size, (marks + head.count(b"\n")) * size // len(head), False)

    @property
    def is_large(self) -> bool:
        return self.cells > limits.WHOLE_TABLE_CELLS or self.size > limits.WHOLE_TABLE_BYTES

    def batches(self, expected: Expected, progress: Progress | None = None) -> Iterator[Table]:
        """Tables with the same columns. Only the first has notes."""
        count = max(self.cells // limits.BATCH_CELLS, self.size // limits.BATCH_BYTES) + 1
        read = self._parquet_batches if self.is_parquet else self._text_batches
        for done, table in enumerate(read(count, expected), 1):
            yield table
            if progress:
                progress(min(done, count), count)

    def _parquet_batches(self, count: int, _: Expected) -> Iterator[Table]:
        name, frame = self.path.name, _scan(self.path)
        with parquet_errors(name):
            height, _width = parquet_shape(frame)
            step = height // count + 1
            for start in range(0, max(height, 1), step):
                yield parquet_table(name, frame.slice(start, step).collect(), start + 1)

    def _text_batches(self, count: int, expected: Expected) -> Iterator[Table]:
        name, step = self.path.name, max(self.size // count + 1, _HEAD_BYTES)
        with self.path.open("rb") as file:
            pending = file.read(step)
            head = pending[: _last_line_end(pending)] or pending
            dialect, layout = settle(name, to_utf8(head, name), expected)
            shape, line = None, 1
            while pending:
                following = file.read(step)
                end = _last_record_end(pending, dialect) if following else len(pending)
                if not end and len(pending) > 2 * limits.BATCH_BYTES:
                    raise InputError(f"{name}, line {line} never ends. Look for an open quote.")
                data, pending = to_utf8(pending[:end], name), pending[end:] + following
                del following
                if data:
                    # Numbers stay text, since a later batch may make their column nominal.
                    columns, places = read_rows(data, dialect, layout, line, lambda _: True)
                    if shape is None:
                        table = grid_table(name, layout, columns, places)
                        table = replace(table, separator=dialect.separator)
                        shape = _Shape.of(table, columns)
                    else:
                        table = shape.table(columns, places)
                    line += _line_count(data)
                    del data, columns
                    yield table


@dataclass(frozen=True)
class _Shape:
    """The first batch without its rows, and which of the file's columns it kept."""

    model: Table
    is_kept: list[bool]

    @classmethod
    def of(cls, first: Table, columns: list[Cells]) -> "_Shape":
        kept = set(map(id, first.columns.values()))
        model = replace(first.take(np.zeros(0, np.intp)), notes=())
        return cls(model, [id(cells) in kept for cells in columns])

    def table(self, columns: list[Cells], places: Places) -> Table:
        for position, (cells, is_kept) in enumerate(zip(columns, self.is_kept, strict=True), 1):
            if not is_kept and not is_blank(cells):
                raise InputError(
                    f"{self.model.name}: column {position} has no name, and is empty until after "
                    f"{places[0]}. Give the file a header that names it."
                )
        named = dict(zip(self.model.columns, compress(columns, self.is_kept), strict=True))
        table = replace(self.model, columns=named, places=places)
        refuse_stray_rows(table)
        return table


def _scan(path: Path) -> pl.LazyFrame:
    return pl.scan_parquet(path.resolve(), glob=False, hive_partitioning=False, low_memory=True)


def _last_line_end(data: bytes) -> int:
    # A carriage return at the very end may be half of a line end.
    return (data.rfind(b"\n") + 1) or (data.rfind(b"\r", 0, -1) + 1)


def _last_record_end(data: bytes, dialect: Dialect) -> int:
    """The last line end that is not inside a quoted value."""
    end = _last_line_end(data)
    if b'"' not in data or dialect.separator == SPACES:
        return end
    text = np.frombuffer(data, np.uint8, end)
    breaks = np.flatnonzero(text == data[end - 1]) if end else np.zeros(0, np.intp)
    if not (np.searchsorted(np.flatnonzero(text == ord('"')), breaks) % 2).any():
        return end
    lines = data[:end].splitlines(keepends=True)
    decoded = (line.decode("latin-1") for line in lines)
    reader = csv.reader(decoded, delimiter=dialect.separator, skipinitialspace=True)
    try:
        ends = [0, 0, *(reader.line_num for _ in reader)]
    except csv.Error:
        return end  # Reading the rows says what is wrong.
    return sum(map(len, lines[: ends[-2]]))


def _line_count(data: bytes) -> int:
    lone_returns = data.count(b"\r") - data.count(b"\r\n") if b"\r" in data else 0
    return data.count(b"\n") + lone_returns
