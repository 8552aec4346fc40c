"""Delimited text. A `Dialect` and a `Layout` are settled on the first lines, then rows are read."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np
import polars as pl

from versionspace import limits
from versionspace.errors import InputError
from versionspace.tables.cells import Cells
from versionspace.tables.header import Expected
from versionspace.tables.places import Places
from versionspace.tables.shape import Layout, Record, find_layout, grid_table, is_filler
from versionspace.tables.table import Table

SPACES = " "
_SEPARATORS = ",;\t|"
_BYTES_WORTH_POLARS = 16_000
_SNIFFED_LINES = 40
_SNIFFED_CHARACTERS = 8_000
_ANNOUNCEMENT = re.compile(r'"?sep=(.)"?[,;\t]*\s*')
_QUOTED = re.compile(r'"[^"]*"')
_WORD = re.compile(r""""((?:[^"]|"")*)"(?!\S)|('[^']*'(?!\S)|[^ \t\r\n]+)""")


@dataclass(frozen=True)
class Dialect:
    """How lines split into cells. The separator `SPACES` stands for any run of spaces and tabs."""

    separator: str
    prefix: str

    def records(self, lines: Iterable[str], first_line: int = 1) -> Iterator[Record]:
        if self.separator == SPACES:
            for number, line in enumerate(lines, first_line):
                words = _WORD.findall(line)
                yield Record(number, [word or quoted.replace('""', '"') for quoted, word in words])
            return
        csv.field_size_limit(max(csv.field_size_limit(), limits.CELL_CHARACTERS))
        # A line after the last shows whether a quote was left open.
        reader = csv.reader(_ended(lines), delimiter=self.separator, skipinitialspace=True)
        number = first_line
        try:
            for cells in reader:
                if cells and cells[-1].endswith(_END):
                    if cells != [_END]:
                        raise self._open_quote(number)
                    return
                following = first_line + reader.line_num
                if following > number + 1 and self._has_swallowed_rows(cells):
                    raise self._open_quote(number)
                yield Record(number, cells)
                number = following
        except csv.Error:
            raise InputError(
                f"{self.prefix} {number} has a cell of more than {limits.CELL_CHARACTERS:,} "
                "characters. Look for a quote that is never closed."
            ) from None

    def _has_swallowed_rows(self, cells: list[str]) -> bool:
        """Two stray quotes in one column make one cell of all the rows between them."""
        between = len(cells) - 1
        return between > 1 and any(
            cell.count(self.separator) == between * cell.count("\n") > 0 for cell in cells
        )

    def _open_quote(self, line: int) -> InputError:
        return InputError(
            f"{self.prefix} {line} opens a quote that it does not close. "
            'Close it, or write a quote inside a quoted value as "".'
        )


_END = "\uffff"


def _ended(lines: Iterable[str]) -> Iterator[str]:
    yield from lines
    yield _END


def _lines(data: bytes) -> Iterator[str]:
    return io.TextIOWrapper(io.BytesIO(data), "utf-8", newline=None)


def settle(name: str, data: bytes, expected: Expected) -> tuple[Dialect, Layout]:
    """The dialect and layout of a file, from its beginning in UTF-8."""
    prefix = f"{name}, line"
    head = list(islice((line for line in _lines(data) if line.strip()), _SNIFFED_LINES))
    announced = _ANNOUNCEMENT.fullmatch(head[0]) if head else None
    dialect = Dialect(announced[1] if announced else _choose_separator(head), prefix)
    records = islice(dialect.records(_lines(data)), bool(announced), None)
    return dialect, find_layout(name, prefix, records, expected)


def _choose_separator(head: list[str]) -> str:
    lines = _QUOTED.sub("x", "".join(head)).splitlines()
    share = {mark: sum(mark in line for line in lines) for mark in _SEPARATORS}
    marks = [mark for mark in _SEPARATORS if 2 * share[mark] >= len(lines) > 0]
    everywhere = [mark for mark in marks if share[mark] == len(lines)]
    if len(everywhere) == 1:
        return everywhere[0]
    # Spaces compete only where they cut every line alike: titles and values hold spaces too.
    widths = [len(line.split()) for line in lines]
    if not everywhere and widths and min(widths) > 1 and len(set(widths)) == 1:
        return SPACES
    marks = everywhere or marks or [m for m in _SEPARATORS if share[m] and m in lines[-1]]
    if len(marks) > 1:
        import clevercsv

        sample = "".join(line[: _SNIFFED_CHARACTERS // 4] for line in head)[:_SNIFFED_CHARACTERS]
        found = clevercsv.Sniffer().sniff(sample, delimiters=marks)
        marks = [found.delimiter] if found and found.delimiter else marks
    return marks[0] if marks else SPACES if 2 * widths.count(1) < len(widths) else ","


def read_delimited(name: str, data: bytes, expected: Expected) -> Table:
    dialect, layout = settle(name, data, expected)
    table = grid_table(name, layout, *read_rows(data, dialect, layout))
    return replace(table, separator=dialect.separator)


def read_rows(
    data: bytes, dialect: Dialect, layout: Layout, first_line: int = 1
) -> tuple[list[Cells], Places]:
    """The examples in whole lines of a file, the first of which is its line `first_line`."""
    if len(data) > _BYTES_WORTH_POLARS and dialect.separator != SPACES:
        if found := _read_regular(data, dialect, layout, first_line):
            return found
    return layout.rows(dialect.records(_lines(data), first_line))


def _read_regular(
    data: bytes, dialect: Dialect, layout: Layout, first_line: int
) -> tuple[list[Cells], Places] | None:
    """Let polars read text in which each line is one record. It gives None for any other text.

    polars pads short rows and counts no lines, so each row that ends in a null is read again.
    """
    skipped = max(layout.first_line - first_line, 0)
    has_quotes = b'"' in data
    if (has_quotes and f'{dialect.separator} "'.encode() in data) or _has_lone_return(data):
        return None
    try:
        frame = pl.read_csv(
            data,
            has_header=False,
            separator=dialect.separator,
            skip_lines=skipped,
            schema={str(index): pl.String for index in range(len(layout.names))},
        )
    except pl.exceptions.PolarsError:
        return None
    last = max((i for i, name in enumerate(layout.names) if name), default=frame.width - 1)
    ends = frame.to_series(last)
    lines = np.arange(frame.height) + first_line + skipped
    is_suspect = ends.is_null() if frame.width > 1 else ends.str.strip_chars().fill_null("") == ""
    if ends.str.starts_with(" ").any():
        is_suspect |= ends.str.strip_chars() == ""
    if has_quotes or is_suspect.any():
        breaks = np.flatnonzero(np.frombuffer(data, np.uint8) == ord("\n"))
        bounds = np.concatenate([[0], breaks + 1, [] if data.endswith(b"\n") else [len(data)]])
        bounds = bounds[skipped:].astype(np.intp)
        if len(bounds) - 1 != frame.height:
            return None
        rows = is_suspect.arg_true().to_list()
        texts = (data[bounds[row] : bounds[row + 1]].decode() for row in rows)
        records = [
            Record(lines[r], c) for r, (_, c) in zip(rows, dialect.records(texts), strict=True)
        ]
        layout.rows(record for record in records if len(record.cells) < frame.width)
        blank = [
            r for r, (n, c) in zip(rows, records, strict=True) if is_filler(c, layout.prefix, n)
        ]
        if blank:
            is_kept = np.ones(frame.height, np.bool_)
            is_kept[blank] = False
            frame, lines = frame.filter(is_kept), lines[is_kept]
    if not frame.height or is_filler(
        [cell or "" for cell in frame.row(0)], layout.prefix, lines[0]
    ):
        return None
    return [Cells(series) for series in frame.get_columns()], Places.of(layout.prefix, lines)


def _has_lone_return(data: bytes) -> bool:
    head = data[:_BYTES_WORTH_POLARS].removesuffix(b"\r")
    return head.count(b"\r") != head.count(b"\r\n")
