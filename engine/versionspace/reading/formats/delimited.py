"""Delimited text. Its dialect and layout are settled on the first lines, then rows are read."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from operator import itemgetter

from versionspace import limits
from versionspace.accelerators import pays, thresholds
from versionspace.columns import Places
from versionspace.errors import InputError
from versionspace.reading.cells import Cells, has_threads
from versionspace.reading.formats.layout import Expected, TableLayout, TextRow, find_layout
from versionspace.reading.table import Table, assemble, refuse_stray_rows
from versionspace.spelling import name_key

_CHUNK_ROWS = 2_000
SPACES = " "
"""The separator that stands for any run of spaces and tabs."""
GAPS = "  "
"""The same, but for a single space, which is part of a value."""
_WHOLE_LINES = "\x1f"
_GAP = re.compile(r"[ \t]*\t[ \t]*| {2,}")
_SEPARATORS = ",;\t|"
_SNIFFED_LINES = 40
_SNIFFED_CHARACTERS = 8_000
_ANNOUNCEMENT = re.compile(r'"?sep=([,;:|\t])"?[,;\t]*\s*')
_QUOTED = re.compile(r'"[^"]*"')
_WORD = re.compile(r""""((?:[^"]++|"")*+)"(?!\S)|('[^']*'(?!\S)|[^ \t\r\n]+)""")
_END = "\uffff"


@dataclass(frozen=True)
class Dialect:
    """How lines split into cells. `prefix` and a number name a line in messages."""

    separator: str
    prefix: str

    def rows(self, data: bytes, first_line: int = 1) -> Iterator[TextRow]:
        """The rows of text in UTF-8, split only as far as they are read."""
        lines = lines_of(data)
        if self.separator in (SPACES, GAPS):
            split = _words if self.separator == SPACES else _phrases
            for number, line in enumerate(lines, first_line):
                yield TextRow(number, split(line))
            return
        csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_CELL_CHARACTERS))
        # A line after the last shows whether a quote was left open.
        reader = csv.reader(chain(lines, [_END]), delimiter=self.separator, skipinitialspace=True)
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
                yield TextRow(number, cells)
                number = following
        except csv.Error:
            raise InputError(
                f"{self.prefix} {number} has a cell of more than {limits.MAX_CELL_CHARACTERS:,} "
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


def read_delimited(name: str, data: bytes, expected: Expected) -> Table:
    dialect, layout = settle(name, data, expected)
    return grid_table(name, layout, *read_rows(data, dialect, layout), dialect.separator)


def grid_table(
    name: str,
    layout: TableLayout,
    columns: Sequence[Cells],
    places: Places,
    separator: str | None = None,
    is_kept: Sequence[bool] | None = None,
) -> Table:
    table = assemble(name, layout.names, columns, places, is_kept)
    refuse_stray_rows(table)
    return replace(table, notes=layout.notes, separator=separator)


def settle(name: str, data: bytes, expected: Expected) -> tuple[Dialect, TableLayout]:
    """The dialect and layout of a file, from its beginning in UTF-8."""
    dialect, records = find_dialect(data, f"{name}, line", expected)
    return dialect, find_layout(name, dialect.prefix, records, expected)


def read_rows(
    data: bytes, dialect: Dialect, layout: TableLayout, first_line: int = 1
) -> tuple[list[Cells], Places]:
    """The examples in whole lines of a file, the first of which is its line `first_line`."""
    is_long = pays(len(data), thresholds.BYTES_WORTH_POLARS)
    if is_long and dialect.separator != GAPS and has_threads():
        from versionspace.accelerators.bulk_text import read_bulk

        if found := read_bulk(data, dialect.separator, dialect.rows, layout, first_line):
            return found
    return by_column(dialect.rows(data, first_line), layout)


def by_column(records: Iterable[TextRow], layout: TableLayout) -> tuple[list[Cells], Places]:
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


def find_dialect(data: bytes, prefix: str, expected: Expected) -> tuple[Dialect, Iterator[TextRow]]:
    """The dialect of a file in UTF-8, and its records, without Excel's `sep=` line."""
    head = list(islice((line for line in lines_of(data) if line.strip()), _SNIFFED_LINES))
    announced = _ANNOUNCEMENT.fullmatch(head[0]) if head else None
    if head and name_key(head[0]) in map(name_key, expected.names):
        separator = _WHOLE_LINES  # The header is the name of one column.
    else:
        separator = announced[1] if announced else _choose_separator(head)
    dialect = Dialect(separator, prefix)
    return dialect, islice(dialect.rows(data), bool(announced), None)


def _choose_separator(head: list[str]) -> str:
    lines = _QUOTED.sub("x", "".join(head)).splitlines()
    share = {mark: sum(mark in line for line in lines) for mark in _SEPARATORS}
    marks = [mark for mark in _SEPARATORS if 2 * share[mark] >= len(lines) > 0]
    everywhere = [mark for mark in marks if share[mark] == len(lines)]
    if set(everywhere) <= {"\t"} and (aligned := _alignment(lines)):
        return aligned
    if len(everywhere) == 1:
        return everywhere[0]
    # Spaces compete only where they cut every line alike: titles and values hold spaces too.
    widths = [len(_words(line)) for line in lines]
    if not everywhere and _are_even(widths):
        return SPACES
    marks = everywhere or marks or [m for m in _SEPARATORS if share[m] and m in lines[-1]]
    if len(marks) > 1:
        import clevercsv

        sample = "".join(line[: _SNIFFED_CHARACTERS // 4] for line in head)[:_SNIFFED_CHARACTERS]
        found = clevercsv.Sniffer().sniff(sample, delimiters=marks)
        marks = [found.delimiter] if found and found.delimiter else marks
    return marks[0] if marks else SPACES if 2 * widths.count(1) < len(widths) else ","


def _alignment(lines: Sequence[str]) -> str | None:
    """The separator of columns that are lined up with any mix of tabs and spaces."""
    cells = [line.split("\t") for line in lines]
    is_padded = any("  " in cell.strip() for row in cells for cell in row)
    if _are_even(map(len, cells)) and not (is_padded and "  " in lines[0].strip()):
        return None
    if _are_even(len(_words(line)) for line in lines) and any(len(row) > 1 for row in cells):
        return SPACES
    phrases = [len(_phrases(line)) for line in lines]
    return GAPS if _are_even(phrases) and phrases != [len(_words(n)) for n in lines] else None


def _are_even(widths: Iterable[int]) -> bool:
    distinct = set(widths)
    return len(distinct) == 1 and distinct != {1}


def lines_of(data: bytes) -> Iterator[str]:
    """The lines of UTF-8, decoded only as far as they are read."""
    return io.TextIOWrapper(io.BytesIO(data), "utf-8", newline=None)


def _words(line: str) -> list[str]:
    if line.isascii() and '"' not in line and "'" not in line:
        return line.split()
    return [word or quoted.replace('""', '"') for quoted, word in _WORD.findall(line)]


def _phrases(line: str) -> list[str]:
    return _GAP.split(line.strip())
