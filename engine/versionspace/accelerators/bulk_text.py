"""Long delimited text, read by polars.

`Dialect.rows` and `TableLayout.fit` define what a file means, and polars is only a quicker way to
the same rows. So it gets only text that both split alike. It also pads short rows and keeps blank
ones, so each row that may be one of those is put to `TableLayout.fit` after all.
"""

from collections.abc import Callable, Iterator

import numpy as np
import polars as pl

from versionspace.columns import Places, Rows
from versionspace.reading.cells import Cells
from versionspace.reading.formats.layout import TableLayout, TextRow, is_blank_or_rule
from versionspace.reading.formats.lines import are_regular, count_breaks, positions, with_line_feeds


def read_bulk(
    data: bytes,
    separator: str,
    split: Callable[[bytes, int], Iterator[TextRow]],
    layout: TableLayout,
    first_line: int,
) -> tuple[list[Cells], Places] | None:
    """What `read_rows` gives, or None for text that is not safely left to polars.

    A space as the `separator` stands for any run of them. `split` is `Dialect.rows`.
    """
    data = with_line_feeds(data)
    if separator == " ":
        if b'"' in data or b"'" in data:
            return None
        data = _single_spaced(data)
    skipped, start, width = max(layout.first_line - first_line, 0), 0, len(layout.names)
    for _ in range(skipped):
        start = data.find(b"\n", start) + 1 or len(data)
    quotes = positions(data, '"', start)
    line_count = count_breaks(data) + (not data.endswith(b"\n")) - skipped
    # Padding many blank lines to a wide header would take far more memory than the text does.
    if not (0 < line_count * width <= 2 * len(data) and are_regular(quotes, data, separator)):
        return None
    schema = dict.fromkeys(map(str, range(width)), pl.String)
    try:
        frame = pl.read_csv(
            data, has_header=False, separator=separator, skip_lines=skipped, schema=schema
        )
    except pl.exceptions.PolarsError:
        return None
    if frame.height < line_count and b"\r" in data:
        frame = frame.with_columns(pl.col(pl.String).str.replace_all("\r\n", "\n", literal=True))
    columns, first_line = list(map(Cells, frame.get_columns())), first_line + skipped
    ends_blank = columns[layout.needed - 1].where(is_blank_or_rule)
    if frame.height == line_count and not ends_blank.any():
        return columns, Places.of(layout.prefix, np.arange(line_count) + first_line)

    # A row begins with each line that does not begin inside quotes.
    line_starts = np.append(start, positions(data, "\n", start, len(data) - 1) + 1)
    lines = np.flatnonzero(np.searchsorted(quotes, line_starts) % 2 == 0)
    if len(lines) != frame.height:
        return None
    bounds, is_kept = np.append(line_starts[lines], len(data)), np.ones(frame.height, np.bool_)
    rows = np.flatnonzero(ends_blank | (np.diff(lines, append=line_count) > 1))
    in_all, unquoted = _separators(data, separator, quotes, bounds[rows], bounds[rows + 1])
    may_be_filler = ends_blank[rows] & columns[0].take(rows).where(is_blank_or_rule)
    # With twice the separators, a row may be several rows between two stray quotes.
    for row in rows[may_be_filler | (unquoted != width - 1) | (in_all >= 2 * (width - 1))].tolist():
        text = data[bounds[row] : bounds[row + 1]]
        is_kept[row] = layout.fit(next(split(text, int(lines[row]) + first_line))) is not None
    places = Places.of(layout.prefix, lines[is_kept] + first_line)
    return [cells.filter(is_kept) for cells in columns], places


def _separators(data: bytes, separator: str, quotes: Rows, starts: Rows, ends: Rows) -> list[Rows]:
    """How many separators lie in each of these ascending spans: in all, and outside quotes."""
    every = positions(data, separator, starts.min(initial=len(data)), ends.max(initial=0))
    unquoted = every[np.searchsorted(quotes, every) % 2 == 0] if len(quotes) else every
    return [np.searchsorted(at, ends) - np.searchsorted(at, starts) for at in (every, unquoted)]


def _single_spaced(data: bytes) -> bytes:
    data = data.replace(b"\t", b" ")
    while b"  " in data:
        data = data.replace(b"  ", b" ")
    return data.replace(b"\n ", b"\n").replace(b" \n", b"\n").replace(b" \r", b"\r").strip(b" ")
