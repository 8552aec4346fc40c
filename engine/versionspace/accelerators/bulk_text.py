"""Long delimited text, read by polars.

`Dialect.records` and `Layout.fit` define what a file means, and polars is only a quicker way to
the same rows. So it gets only text that both split alike. It also pads short rows and keeps blank
ones, so each row that may be one of those is put to `Layout.fit` after all.
"""

from collections.abc import Callable, Iterator

import numpy as np
import polars as pl

from versionspace.columns import Flags, Places, Rows
from versionspace.reading.cells import Cells
from versionspace.reading.formats.layout import Layout, Record, is_blank_or_rule
from versionspace.reading.formats.lines import Lines, with_line_feeds


def read_bulk(
    data: bytes,
    separator: str,
    records: Callable[[bytes, int], Iterator[Record]],
    layout: Layout,
    first_line: int,
) -> tuple[list[Cells], Places] | None:
    """What `read_rows` gives, or None for text that is not safely left to polars.

    A space as the `separator` stands for any run of them. `records` splits text from a given line.
    """
    data = with_line_feeds(data)
    if separator == " ":
        if b'"' in data or b"'" in data:
            return None
        data = _single_spaced(data)
    skipped = max(layout.first_line - first_line, 0)
    start = _start_of_line(data, skipped)
    lines = Lines(data, separator, start)
    line_count = len(lines)
    # Padding many blank lines to a wide header would take far more memory than the text does.
    is_dense = 0 < line_count * len(layout.names) <= 2 * len(data)
    if not (is_dense and lines.is_closed and lines.is_regular()):
        return None
    schema = dict.fromkeys(map(str, range(len(layout.names))), pl.String)
    try:
        frame = pl.read_csv(
            data, has_header=False, separator=separator, skip_lines=skipped, schema=schema
        )
    except pl.exceptions.PolarsError:
        return None
    if frame.height < line_count and b"\r" in data:
        frame = frame.with_columns(pl.col(pl.String).str.replace_all("\r\n", "\n", literal=True))
    columns = list(map(Cells, frame.get_columns()))
    first_line += skipped
    is_open_ended = columns[layout.needed - 1].where(is_blank_or_rule)
    if frame.height == line_count and not is_open_ended.any():
        return columns, Places.of(layout.prefix, np.arange(line_count) + first_line)
    bounds, breaks = lines.records()
    if len(bounds) != frame.height + 1:
        return None
    numbers, is_kept = breaks[:-1] + first_line, np.ones(frame.height, np.bool_)
    for row in _doubtful_rows(lines, bounds, columns, is_open_ended, np.diff(breaks) > 1).tolist():
        text = lines.text(bounds[row], bounds[row + 1])
        is_kept[row] = layout.fit(next(records(text, int(numbers[row])))) is not None
    if not is_kept.all():
        columns = [Cells(cells.series.filter(is_kept)) for cells in columns]
    return columns, Places.of(layout.prefix, numbers[is_kept])


def _doubtful_rows(
    lines: Lines, bounds: Rows, columns: list[Cells], is_open_ended: Flags, is_multiline: Flags
) -> Rows:
    """The rows that may be short, a filler, or several rows between two stray quotes."""
    rows = np.flatnonzero(is_open_ended | is_multiline)
    if not len(rows):
        return rows
    in_all, outside_quotes = lines.separators(bounds[rows], bounds[rows + 1])
    usual = len(columns) - 1
    may_be_filler = is_open_ended[rows] & columns[0].take(rows).where(is_blank_or_rule)
    return rows.compress((outside_quotes != usual) | may_be_filler | (in_all >= 2 * usual))


def _single_spaced(data: bytes) -> bytes:
    data = data.replace(b"\t", b" ")
    while b"  " in data:
        data = data.replace(b"  ", b" ")
    return data.replace(b"\n ", b"\n").replace(b" \n", b"\n").replace(b" \r", b"\r").strip(b" ")


def _start_of_line(data: bytes, lines_before: int) -> int:
    start = 0
    for _ in range(lines_before):
        start = data.find(b"\n", start) + 1 or len(data)
    return start
