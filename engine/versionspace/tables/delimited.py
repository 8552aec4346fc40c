"""Delimited text. A `Dialect` and a `Layout` are settled on the first lines, then rows are read."""

from collections.abc import Callable
from dataclasses import replace

from versionspace.tables.assembly import grid_table
from versionspace.tables.bulk import read_bulk
from versionspace.tables.cells import Cells
from versionspace.tables.dialect import Dialect, find_dialect, lines_of
from versionspace.tables.header import Expected
from versionspace.tables.places import Places
from versionspace.tables.shape import Layout, find_layout
from versionspace.tables.table import Table
from versionspace.tables.threads import has_threads

_BYTES_WORTH_POLARS = 16_000


def read_delimited(name: str, data: bytes, expected: Expected) -> Table:
    dialect, layout = settle(name, data, expected)
    table = grid_table(name, layout, *read_rows(data, dialect, layout, 1, expected.is_text))
    return replace(table, separator=dialect.separator)


def settle(name: str, data: bytes, expected: Expected) -> tuple[Dialect, Layout]:
    """The dialect and layout of a file, from its beginning in UTF-8."""
    dialect, records = find_dialect(data, f"{name}, line")
    return dialect, find_layout(name, dialect.prefix, records, expected)


def read_rows(
    data: bytes, dialect: Dialect, layout: Layout, first_line: int, is_text: Callable[[str], bool]
) -> tuple[list[Cells], Places]:
    """The examples in whole lines of a file, the first of which is its line `first_line`.

    A column of many numbers may lose its spelling, unless `is_text` holds for its name.
    """
    is_long = len(data) > _BYTES_WORTH_POLARS and has_threads()
    found = read_bulk(data, dialect, layout, first_line, is_text) if is_long else None
    return found or layout.rows(dialect.records(lines_of(data), first_line))
