"""Let polars read long delimited text, and check that it read what the csv module would."""

import re
from collections.abc import Callable, Mapping
from itertools import islice

import numpy as np
import polars as pl

from versionspace.tables.cells import Cells
from versionspace.tables.columns import Flags, Rows
from versionspace.tables.dialect import SPACES, Dialect, lines_of
from versionspace.tables.numbers import COMMA, LARGEST_EXACT, MANY, POINT, is_doubtful
from versionspace.tables.places import Places
from versionspace.tables.shape import Layout, Record, is_filler
from versionspace.terms import MISSING

_PROBED_RECORDS = 64
_PROBED_BYTES = 16_000
_BYTES_WORTH_PROBING = 1_000_000
_NUMBER = {
    POINT: re.compile(r"-?\d*\.?\d+([eE][+-]?\d+)?|\??", re.ASCII),
    COMMA: re.compile(r"-?\d*,?\d+([eE][+-]?\d+)?|\??", re.ASCII),
}


def read_bulk(
    data: bytes, dialect: Dialect, layout: Layout, first_line: int, is_text: Callable[[str], bool]
) -> tuple[list[Cells], Places] | None:
    """The rows of text in which each line is one record, or None for any other text."""
    has_quotes = b'"' in data
    if dialect.separator == SPACES:
        if has_quotes or b"'" in data:
            return None
        data = _single_spaced(data)
    head = data[:_PROBED_BYTES].removesuffix(b"\r")
    if head.count(b"\r") != head.count(b"\r\n"):
        return None
    if has_quotes and _has_text_after_quote(data, dialect.separator):
        return None
    skipped = max(layout.first_line - first_line, 0)
    marks = _numeric_columns(data, dialect, layout, skipped, is_text)
    frame = _parse(data, dialect, layout, skipped, marks)
    if marks and frame is None:
        frame = _parse(data, dialect, layout, skipped, marks := {})
    if frame is None or not frame.height or (has_quotes and _has_late_quote(frame)):
        return None
    lines = np.arange(frame.height) + first_line + skipped
    if is_filler([str(cell or "") for cell in frame.row(0)], layout.prefix, lines[0]):
        return None
    is_open_ended = _is_blank(frame.to_series(layout.needed - 1))
    if has_quotes or is_open_ended.any():
        text = _Text(data, dialect, layout, skipped, lines)
        if len(text.bounds) - 1 != frame.height:
            return None
        is_kept = text.examples(frame, is_open_ended, has_quotes)
        frame, lines = (frame, lines) if is_kept.all() else (frame.filter(is_kept), lines[is_kept])
    columns = [Cells(series, marks.get(n)) for n, series in enumerate(frame.get_columns())]
    return columns, Places.of(layout.prefix, lines)


def _single_spaced(data: bytes) -> bytes:
    data = data.replace(b"\t", b" ")
    while b"  " in data:
        data = data.replace(b"  ", b" ")
    return data.replace(b"\n ", b"\n").replace(b" \n", b"\n").replace(b" \r", b"\r").strip(b" ")


def _numeric_columns(
    data: bytes, dialect: Dialect, layout: Layout, skipped: int, is_text: Callable[[str], bool]
) -> dict[int, str | None]:
    """The columns that can only be numbers, each with the decimal mark that it shows, if any."""
    if len(data) < _BYTES_WORTH_PROBING:
        return {}
    records = islice(dialect.records(islice(lines_of(data), skipped, None)), _PROBED_RECORDS)
    rows = [cells for _, cells in records if len(cells) == len(layout.names)]
    body = data.find(b"\n") if skipped else 0
    if dialect.separator == COMMA or data.find(b",", body) < 0:
        mark = POINT
    elif dialect.separator == ";" and data.find(b".", body) < 0:
        mark = COMMA
    else:
        return {}
    found: dict[int, str | None] = {}
    # The last column may be the label, whose spelling matters.
    for index, column in enumerate(list(zip(*rows, strict=True))[: layout.needed - 1]):
        cells = set(column) - {"", MISSING}
        if len(cells) >= MANY and all(map(_NUMBER[mark].fullmatch, cells)):
            shows_mark = any(mark in cell and not is_doubtful(cell) for cell in cells)
            if (shows_mark or dialect.separator == COMMA) and not is_text(layout.names[index]):
                found[index] = mark if shows_mark else None
    return found


def _parse(
    data: bytes, dialect: Dialect, layout: Layout, skipped: int, marks: Mapping[int, str | None]
) -> pl.DataFrame | None:
    try:
        frame = pl.read_csv(
            data,
            has_header=False,
            separator=dialect.separator,
            skip_lines=skipped,
            schema={
                str(n): pl.Float64 if n in marks else pl.String for n in range(len(layout.names))
            },
            null_values=MISSING if marks and MISSING.encode() in data else None,
            decimal_comma=COMMA in marks.values(),
        )
    except pl.exceptions.PolarsError:
        return None
    # Infinities, NaN and huge numbers are left to be judged by their spelling.
    is_usual = pl.all_horizontal((pl.col(pl.Float64).abs().nan_max() < LARGEST_EXACT).all())
    return frame if not marks or frame.select(is_usual).item() else None


def _has_text_after_quote(data: bytes, separator: str) -> bool:
    """Whether a cell goes on after a closing quote. polars then drops all its quotes."""
    text = np.frombuffer(data, np.uint8)
    closing = np.flatnonzero(text == ord('"'))[1::2]
    may_follow = np.zeros(256, np.bool_)
    may_follow[list(f'{separator}"\r\n'.encode())] = True
    return not may_follow[text.take(closing + 1, mode="clip")].all()


def _has_late_quote(frame: pl.DataFrame) -> bool:
    """Whether spaces stand before an opening quote, which polars then takes for text."""
    texts = [series for series in frame.get_columns() if series.dtype == pl.String]
    return any(s.str.starts_with(" ").any() and s.str.contains('^ +"').any() for s in texts)


def _is_blank(series: pl.Series) -> Flags:
    if series.dtype != pl.String:
        return series.is_null().to_numpy()
    if series.str.starts_with(" ").any():
        series = series.str.strip_chars()
    return (series == "").fill_null(True).to_numpy()


class _Text:
    """The lines behind a frame. polars pads short rows and keeps blank ones, so these are read."""

    def __init__(
        self, data: bytes, dialect: Dialect, layout: Layout, skipped: int, lines: Rows
    ) -> None:
        self.data, self.dialect, self.layout, self.lines = data, dialect, layout, lines
        breaks = np.flatnonzero(np.frombuffer(data, np.uint8) == ord("\n")) + 1
        last = [] if data.endswith(b"\n") else [len(data)]
        self.bounds = np.concatenate([[0], breaks, last]).astype(np.intp)[skipped:]

    def examples(self, frame: pl.DataFrame, is_open_ended: Flags, has_quotes: bool) -> Flags:
        """Which rows are not blank. A short one is refused."""
        is_kept = np.ones(frame.height, np.bool_)
        if not is_open_ended.any():
            return is_kept
        suspects = np.flatnonzero(is_open_ended & _is_blank(frame.to_series(0))).tolist()
        lacking = sum(frame.width - max(len(self._record(row).cells), 1) for row in suspects)
        # Rows that only lack their last value are spared, if no more separators are missing.
        if self._separators(frame, has_quotes) + lacking != (frame.width - 1) * frame.height:
            suspects = np.flatnonzero(is_open_ended).tolist()
        for row in suspects:
            is_kept[row] = self.layout.fit(self._record(row)) is not None
        return is_kept

    def _separators(self, frame: pl.DataFrame, has_quotes: bool) -> int:
        separator = self.dialect.separator
        body = np.frombuffer(self.data, np.uint8)[self.bounds[0] :]
        count = int(np.count_nonzero(body == ord(separator)))
        if has_quotes:
            quoted = pl.col(pl.String).str.count_matches(separator, literal=True).sum()
            count -= sum(frame.select(quoted).row(0))
        return count

    def _record(self, row: int) -> Record:
        line = self.data[self.bounds[row] : self.bounds[row + 1]].decode()
        return next(self.dialect.records([line], int(self.lines[row])))
