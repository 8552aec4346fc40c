"""Long columns of numbers, dates or codes in text, with one cell parsed for many.

A cell's *shape* is its text with 1 for each digit: `$1,111.11` for `$2,550.25`. A leading zero
stays, since `0,123` cannot be thousands as `1,123` can. Cells of one shape are written in the same
way, so Python's parsers see only a few of each, and polars reads the digits of the others.
"""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import time, timedelta

import numpy as np
import polars as pl
from numpy.typing import NDArray

from versionspace.accelerators import pays, thresholds
from versionspace.reading.cells import Cells
from versionspace.reading.dates import (
    CLOCK_TIME,
    DAY_FIRST,
    MONTH_FIRST,
    NONZERO_SECONDS,
    in_order,
    parse_moment,
)
from versionspace.reading.numbers import COMMA, POINT, parse_number

_MOST_FORMATS = 4
_CLOCK = rf"^ *(?:{CLOCK_TIME.pattern}) *$"
# Hashes and UUIDs have too many shapes. But no number or date has these letters between digits.
_WITHIN_A_HASH, _HASH = r"(?i)[0-9][a-df]{1,2}[0-9]", r"^[0-9A-Za-z_-]+$"


def condensed(cells: Cells, kept: int) -> dict[str, int]:
    """`cells.counts()`, but of cells that are written alike, the first takes the rows of all.

    Up to `kept` spellings of each such sort are listed, the others with no rows.
    """
    # Once a cell shows the column's decimal mark, a `1.234` or `1,234` has nothing to add.
    parsed = (
        (parse_number(text), text) for text in cells.sample() if POINT in text or COMMA in text
    )
    mark, shows_mark = next(((n.mark, text) for n, text in parsed if n and n.mark), ("", ""))
    numbers = cells.floats(mark)
    is_plain = np.isfinite(numbers)
    plain = cells.filter(is_plain)
    counts = {} if is_plain.all() else _counts_by_shape(cells.filter(~is_plain), kept)
    listed = plain.first_spellings(kept)
    counts |= dict.fromkeys(listed, 0) | dict.fromkeys(listed[:1], len(plain))
    shown = [shows_mark] if mark else []
    if mark == COMMA:
        # A negative fraction has a format of its own, which exports need to know.
        shown += cells.filter((numbers < 0) & (np.floor(numbers) < numbers)).sample()[:1]
    return counts | {spelling: 0 for spelling in shown if spelling not in counts}


def _counts_by_shape(cells: Cells, kept: int) -> dict[str, int]:
    if not pays(cells.count_distinct(), thresholds.SPELLINGS_WORTH_SHAPES):
        return cells.counts()
    frame = cells.as_text().drop_nulls().to_frame("text")
    frame = frame.group_by("text", maintain_order=True).len()
    keys = [key.alias(str(n)) for n, key in enumerate(_sorts(frame["text"]))]
    sorts = frame.group_by(keys, maintain_order=True)
    found = sorts.agg(pl.col("text").head(kept), pl.col("len").sum()).select("text", "len")
    return {text: rows * (text == alike[0]) for alike, rows in found.iter_rows() for text in alike}


def _sorts(texts: pl.Series) -> list[pl.Series]:
    """Keys on which two texts agree only if they have the same traits."""
    is_hash = texts.str.contains(_WITHIN_A_HASH) & texts.str.contains(_HASH)
    shapes = _shapes(texts.set(is_hash, ""))
    lengths = texts.str.len_bytes() * is_hash
    is_timed = shapes.where(lambda shape: parse_moment(shape) or CLOCK_TIME.match(shape.strip()))
    if not is_timed.any():
        return [shapes.series, lengths]
    # The digits of a date show which order fits, and whether it has a time.
    by_day, by_month = _in_each_order(texts, shapes, utc=False)
    moments, is_clock = by_day.fill_null(by_month), texts.str.contains(_CLOCK)
    signs = [by_day.is_null(), by_month.is_null(), by_day == by_month, moments.dt.time() == time()]
    is_odd = pl.Series(is_timed) & moments.is_null() & ~is_clock
    has_seconds = texts.str.contains(NONZERO_SECONDS.pattern)
    return [texts.zip_with(is_odd, shapes.series), lengths, has_seconds, *signs]


def numbers(cells: Cells, decimal: str | None, read: Callable[[str], float]) -> NDArray[np.float64]:
    """What `read` gives for each cell, under this decimal mark. It is NaN for a missing one."""
    found = cells.floats(decimal if decimal in (POINT, COMMA) else "")
    is_unread = ~np.isfinite(found)
    if np.count_nonzero(is_unread) > cells.series.null_count():
        found, mark = found.copy(), COMMA if decimal == COMMA else POINT
        found[is_unread] = _numbers_by_shape(cells.filter(is_unread), mark, read)
    return found


def _numbers_by_shape(cells: Cells, mark: str, read: Callable[[str], float]) -> NDArray[np.float64]:
    """A shape is left to polars if it has no exponent, and the digits alone give its first cell."""
    if not pays(cells.count_distinct(), thresholds.SPELLINGS_WORTH_SHAPES):
        return cells.mapped(read)
    texts = cells.as_text().fill_null("")
    shapes, digits = _shapes(texts), texts.str.replace_all(f"[^0-9{mark}]+", "")
    firsts, sizes = shapes.first_rows(), Cells(digits).floats(mark)
    values = np.array([read(text) for text in texts[firsts]])
    found: NDArray[np.float64] = np.copysign(sizes, values[shapes.indices()])
    is_unread = ((sizes[firsts] != abs(values)) | (values == 0))[shapes.indices()]
    is_unread |= shapes.where(re.compile(r"[eE][+-]?[01]").search)
    found[is_unread] = cells.filter(is_unread).mapped(read)
    return found


def moments(spellings: Sequence[str], order: str | None, is_day: bool) -> list[str | None]:
    """Each cell's day or timestamp in ISO notation, or None where polars leaves it to Python."""
    texts = pl.Series(spellings, dtype=pl.String)
    shapes = _shapes(texts)
    if order is None:
        by_day, by_month = _in_each_order(texts, shapes, utc=not is_day)
        found = _null_unless(by_day.eq_missing(by_month), by_day)
    else:
        found = _parsed(texts, shapes, _formats(texts, order, utc=not is_day))
    if not is_day and all(re.fullmatch(r"1111-.1-.1 .1:.1:.1", s) for s in shapes.spellings()):
        return texts.set(found.is_null(), None).to_list()
    # Casting is several times as quick as formatting, and always gives six decimals.
    iso = (found.dt.date() if is_day else found).cast(pl.String)
    return iso.str.strip_suffix(".000000").to_list()


def _in_each_order(texts: pl.Series, shapes: Cells, *, utc: bool) -> tuple[pl.Series, pl.Series]:
    """The texts as datetimes if the day comes first, and if the month does."""
    by_day, by_month = (_formats(texts, order, utc=utc) for order in (DAY_FIRST, MONTH_FIRST))
    found = _parsed(texts, shapes, by_day)
    return found, found if by_day == by_month else _parsed(texts, shapes, by_month)


def _formats(texts: pl.Series, order: str, *, utc: bool) -> dict[str, timedelta]:
    """The formats of a sample, each with what takes its time to UTC if that is wanted."""
    sample = filter(None, map(parse_moment, Cells(texts).sample()))
    return {in_order(moment.format, order): moment.offset * utc for moment in sample}


def _parsed(texts: pl.Series, shapes: Cells, formats: dict[str, timedelta]) -> pl.Series:
    """The texts that have one of the formats as datetimes, and null for the others."""
    found = pl.repeat(None, len(texts), dtype=pl.Datetime("us"), eager=True)
    for format, offset in list(formats.items())[:_MOST_FORMATS]:
        with suppress(pl.exceptions.PolarsError):
            format = format.replace(".%f", "%.f").replace("%f", "%3f")
            local = texts.str.to_datetime(format, time_unit="us", strict=False, cache=False)
            found = found.fill_null(local - offset)
    # polars also takes a 60th second, reads 1/2/24 as in the year 24, and 1/2/69 as in 2069.
    may_be_leap = (found.dt.second() == 0) & texts.str.contains("60", literal=True)
    is_sure = found.dt.year().is_between(1001, 2067) & ~may_be_leap
    return _null_unless(is_sure & pl.Series(shapes.where(parse_moment)), found)


def _null_unless(is_kept: pl.Series, moments: pl.Series) -> pl.Series:
    """`Series.set` takes no datetimes in the oldest polars that is supported."""
    return pl.select(pl.when(is_kept).then(moments)).to_series()


def _shapes(texts: pl.Series) -> Cells:
    """NumPy changes the digits of all the texts, joined, five times as fast as polars does."""
    joined = texts.str.replace_all("\0", "\ufeff", literal=True).str.join("\0").item()
    codes = np.frombuffer(joined.encode(), np.uint8)
    is_digit = codes - np.uint8(ord("0")) < 10
    is_kept = (codes == ord("0")) & ~np.append(False, is_digit[:-1])
    shapes = np.where(is_digit & ~is_kept, np.uint8(ord("1")), codes).tobytes().decode()
    return Cells(pl.Series([shapes]).str.split("\0").item())
