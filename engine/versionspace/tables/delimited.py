"""Delimited text. A `Dialect` and a `Layout` are settled on the first lines, then rows are read."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice
from operator import itemgetter

from versionspace.accelerators import pays, thresholds
from versionspace.tables.cells import Cells, has_threads
from versionspace.tables.dialect import Dialect, find_dialect, lines_of
from versionspace.tables.header import Expected
from versionspace.tables.layout import Layout, Record, find_layout
from versionspace.tables.places import Places
from versionspace.tables.table import Table, assemble, refuse_stray_rows

_CHUNK_ROWS = 2_000


def read_delimited(name: str, data: bytes, expected: Expected) -> Table:
    dialect, layout = settle(name, data, expected)
    return replace(
        grid_table(name, layout, *read_rows(data, dialect, layout)), separator=dialect.separator
    )


def grid_table(name: str, layout: Layout, columns: Sequence[Cells], places: Places) -> Table:
    table = replace(assemble(name, layout.names, columns, places), notes=layout.notes)
    refuse_stray_rows(table)
    return table


def settle(name: str, data: bytes, expected: Expected) -> tuple[Dialect, Layout]:
    """The dialect and layout of a file, from its beginning in UTF-8."""
    dialect, records = find_dialect(data, f"{name}, line", expected)
    return dialect, find_layout(name, dialect.prefix, records, expected)


def read_rows(
    data: bytes, dialect: Dialect, layout: Layout, first_line: int = 1
) -> tuple[list[Cells], Places]:
    """The examples in whole lines of a file, the first of which is its line `first_line`."""
    if pays(len(data), thresholds.BYTES_WORTH_POLARS) and has_threads():
        from versionspace.accelerators.bulk_text import read_bulk

        if found := read_bulk(data, dialect, layout, first_line):
            return found
    return by_column(dialect.records(lines_of(data), first_line), layout)


def by_column(records: Iterable[Record], layout: Layout) -> tuple[list[Cells], Places]:
    """The examples among the records."""
    fitted = ((r.line, layout.fit(r)) for r in records if r.line >= layout.first_line)
    examples = filter(itemgetter(1), fitted)
    numbers: list[int] = []
    chunks = [[Cells.of([]) for _ in layout.names]]
    # Python's lists of cells take several times the memory of a series, so few are kept.
    while chunk := list(islice(examples, _CHUNK_ROWS)):
        lines, rows = zip(*chunk, strict=True)
        numbers += lines
        chunks.append([Cells.of(cells) for cells in zip(*rows, strict=True)])
    columns = chunks[-1] if len(chunks) <= 2 else map(Cells.stacked, zip(*chunks, strict=True))
    return list(columns), Places.of(layout.prefix, numbers)
