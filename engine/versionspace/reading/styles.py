"""How a column's numbers and dates are written, and what a cell then means."""

from __future__ import annotations

import datetime
import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Final

from versionspace.phrases import quote
from versionspace.reading.dates import parse_formatted, parse_moment
from versionspace.reading.numbers import COMMA, POINT, Unit, parse_number
from versionspace.reading.problems import BadCell
from versionspace.spelling import is_absent, trim
from versionspace.terms import MISSING

EITHER: Final = "either"
DIGIT_BITS: Final = ("0", "1")

_MARKS: Final = {POINT: "point", COMMA: "comma"}


@dataclass(frozen=True)
class Style:
    """How a column is written. A cell that contradicts it is refused.

    It applies to text alone: a number or date from a frame or from Python is taken as it is.
    """

    decimal: str | None = None
    """POINT or COMMA. With EITHER, `1,5` and `1.5` are read, and `1,234` and `1.234` are refused.

    None, where no cell had a mark, differs from EITHER only in reading `1.234` with a point.
    """
    unit: Unit = Unit()  # noqa: RUF009
    order: str | None = None
    """DAY_FIRST or MONTH_FIRST, if some date showed it."""
    formats: tuple[str, ...] = ()
    """Those that the cells had, for exports: `$9,9.9` for numbers, `%d/%m/%Y` for dates."""
    missing: tuple[str, ...] = ()
    """The spellings, such as `N/A`, that stood for a missing number or date."""
    bits: tuple[str, str] | None = None
    """The values for false and true, in a column that was inferred to hold only those."""
    is_declared: bool = False
    """Whether the source gave the column's type, as a frame does for categories."""
    date_format: str | None = None
    """The format that an ARFF header declared, which goes before all others."""
    header: str | None = None
    """The column's name as the training table typed it, if that is not the language's name."""

    def with_unit(self, number: str) -> str:
        """`-$5` for `-5`."""
        sign = "-" * number.startswith("-")
        return f"{sign}{self.unit.before}{number.removeprefix('-')}{self.unit.after}"

    def keeps(self, earlier: Style) -> bool:
        """Whether every cell that the earlier style could read has the same value in this one."""
        same_mark = earlier.decimal in (None, EITHER, self.decimal)
        # True and false are read as any words are, whereas among 0 and 1, `1.0` is 1.
        same_bits = (earlier.bits == DIGIT_BITS) == (self.bits == DIGIT_BITS)
        return same_mark and same_bits and earlier.order in (None, self.order)

    def number(self, spelling: str) -> float:
        """The number that a cell's text is, or NaN for a missing one."""
        if (found := parse_number(spelling)) is None:
            if is_absent(spelling):
                return math.nan
            raise _no_number(spelling)
        if found.unit and found.unit.key != self.unit.key:
            usual = f"the unit {quote(self.unit.name)}" if self.unit else "no unit"
            problem = f"is in {quote(found.unit.name)}, but the column was learned with {usual}"
            raise BadCell(spelling, problem, "Write all its numbers in one unit.")
        if self.decimal in found.readings:
            return found.readings[self.decimal]
        if self.decimal in _MARKS:
            raise BadCell(
                spelling,
                f"is written with a decimal {_MARKS[found.mark or POINT]}, but the model learned "
                f"this column with a decimal {_MARKS[self.decimal]}",
                "Write its numbers as the training table does.",
            )
        if found.is_ambiguous and (self.decimal == EITHER or COMMA in spelling):
            whole, fraction = f"{max(found.readings.values(), key=abs):.0f}", trim(spelling)
            raise BadCell(
                spelling,
                "may have three decimals or a mark between thousands",
                f"Write it as {whole}, or give {quote(fraction)} a fourth decimal, 0.",
            )
        return next(iter(found.readings.values()))

    def moment(self, spelling: str, is_day: bool, column: Iterable[str] = ()) -> str:
        """A cell's day or timestamp in ISO notation. A message may cite its `column`."""
        declared = self.date_format and parse_formatted(spelling, self.date_format)
        found = parse_moment(declared or spelling)
        if found is None or not found.days:
            if is_absent(spelling):
                return MISSING
            raise _no_date(spelling)
        days = sorted(set(found.days.values()))
        if self.order and self.order not in found.days:
            moments = ((text, parse_moment(text)) for text in column)
            other = next((t for t, m in moments if m and list(m.days) == [self.order]), None)
            raise BadCell(
                spelling,
                f"has its {next(iter(found.days))}, but the {self.order.split()[0]} leads in"
                + " the dates that the model learned from" * (other is None),
                "Write the column's dates in one way, such as YYYY-MM-DD.",
                other,
            )
        if len(days) > 1 and not self.order:
            raise BadCell(
                spelling,
                f"may be {days[0]} or {days[1]}",
                "Write dates as YYYY-MM-DD, or declare the column nominal if these are not dates.",
            )
        day = found.days[self.order] if self.order else days[0]
        try:
            local = datetime.datetime.combine(day, found.time, None)
            return str(day if is_day else local - found.offset)
        except OverflowError:
            raise _no_date(spelling) from None


def is_serial_day(spelling: str) -> bool:
    """Whether a spreadsheet could have written this for a day of 1927 to 2105, or a time on it."""
    found = re.fullmatch(r"([1-9]\d{4})(?:[.,]\d*)?", trim(spelling))
    return found is not None and int(found[1]) < 75_000


def _no_number(spelling: str) -> BadCell:
    if found := re.fullmatch(r"\(([\d.,]+)\)|([\d.,]+)-", trim(spelling)):
        remedy = f"If it is negative, write -{found[1] or found[2]}."
        return BadCell(spelling, "is not a number", remedy)
    return BadCell(spelling, "is not a number", "Correct it, or write ? if it is unknown.")


def _no_date(spelling: str) -> BadCell:
    if is_serial_day(spelling):
        problem = "is not a date, but may be a spreadsheet's serial number of one"
        return BadCell(spelling, problem, "Format the cells as dates, and save again.")
    return BadCell(spelling, "is not a date", "Write it as YYYY-MM-DD, or ? if it is unknown.")
