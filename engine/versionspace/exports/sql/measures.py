"""Numbers, dates and timestamps from their text, in SQL. What cannot be read is NULL.

The three databases share no regular expressions and no date functions. So text is taken apart with
LTRIM, which drops the given characters from its start.
"""

import datetime

from versionspace.exports.sql.syntax import DIGITS, DOUBLE, Steps, case, literal, replaced
from versionspace.models.spellings import day_order, month_stems, units
from versionspace.reading.dates import DAY_FIRST, MONTH_FIRST
from versionspace.reading.fields import FieldReader
from versionspace.reading.numbers import COMMA, POINT

_IS_SQLITE = "CAST(TRUE AS TEXT) = '1'"
_SEPARATORS = "-/., 年月日년월일"
_LETTERS = "abcdefghijklmnopqrstuvwxyzáäéû"


def number_sql(steps: Steps, reader: FieldReader, cell: str, text: str) -> str:
    """`cell` is the table's own, of any type, and `text` is it as text."""
    name, style = reader.field.column, reader.style
    marks = [(mark, "") for mark in " '’" if any(f"9{mark}9" in each for each in style.formats)]
    marks += [(dash, "-") for dash in "−–" if any(dash in each for each in style.formats)]
    marks += [("(", "-"), (")", "")] * style.unit.is_money + [(" ", "")] * bool(style.unit)
    bare = replaced(text, [*((unit, "") for unit in units(reader)), *marks])
    bare = bare if bare == text else steps.let(f"{name} bare", bare)
    # Most cells are plain whole numbers. Those skip the further tests, and have NULL here.
    pointed = f"COALESCE(LOWER({_with_a_point(style.decimal, cell, bare)}), '')"
    is_other = f"{bare} = '' OR LTRIM({bare}, {DIGITS}) <> ''"
    digits = steps.let(f"{name} with a point", case([(is_other, pointed)]))
    rest = replaced(digits, [("e-", "e"), ("e+", "e")])
    for characters in "'+-'", DIGITS, "'.'", DIGITS, "'e'", DIGITS:
        rest = f"LTRIM({rest}, {characters})"
    # LTRIM takes a run of marks for one, and does not ask for digits beside them.
    broken = [f"{rest} <> ''", f"LTRIM({digits}, '+-.') = ''"]
    broken += [f"{digits} LIKE '{pattern}'" for pattern in ("%..%", "e%", "%e")]
    return case(
        [
            (f"{digits} IS NULL", f"CAST({bare} AS {DOUBLE})"),
            (" OR ".join(broken), "NULL"),
            # SQLite's text of a float has only 15 digits.
            (f"{_IS_SQLITE} AND {digits} = {text}", f"CAST({cell} AS {DOUBLE})"),
        ],
        f"CAST({digits} AS {DOUBLE})",
    )


def _with_a_point(decimal: str | None, cell: str, text: str) -> str:
    """The text with a decimal point and no mark between thousands."""
    from_point = replaced(text, [(",", "")])
    from_comma = replaced(text, [(".", ""), (",", ".")])

    def groups(mark: str, other: str) -> str:
        ends = f"{text} LIKE '%{mark}___' AND {text} NOT LIKE '%{other}%'"
        return f"{ends} OR {text} LIKE '%{mark}___{other}%'"

    if decimal == POINT:
        return case([(groups(",", "."), from_point)], text)
    if decimal == COMMA:
        is_ours = f"{text} NOT LIKE '%.%' OR {groups('.', ',')}"
        return case([(_holds_numbers(cell), text), (is_ours, from_comma)])
    return case(
        [
            (f"{text} LIKE '%,%.%' OR {text} LIKE '%,%,%'", from_point),
            (f"{text} LIKE '%.%,%' OR {text} LIKE '%.%.%'", from_comma),
            (f"{text} LIKE '%,___' AND LTRIM({text}, '+-0') NOT LIKE ',%'", "NULL"),
        ],
        replaced(text, [(",", ".")]),
    )


def _holds_numbers(cell: str) -> str:
    """Whether 1.125 is a stored number, rather than text with a point between thousands.

    In SQLite, a number is less than any text. The others give '00' the type of the column.
    """
    in_sqlite = f"COALESCE({cell}, NULL) < '+0' AND CAST({cell} AS TEXT) >= '+0'"
    return f"{in_sqlite} OR CAST(COALESCE(NULLIF({cell}, {cell}), '00') AS TEXT) <> '00'"


class _DigitRuns:
    """Takes one run of digits after another from a text. `rest` is what remains."""

    def __init__(self, steps: Steps, name: str, text: str) -> None:
        self._steps, self._name, self.rest = steps, name, text

    def digits(self, part: str, skipped: str, taken: str = DIGITS) -> str:
        start = f"LTRIM({self.rest}, {literal(skipped)})"
        rest = f"LTRIM({start}, {taken})"
        self.rest = self._steps.let(f"{self._name} after {part}", rest)
        found = f"SUBSTR({start}, 1, LENGTH({start}) - LENGTH({rest}))"
        return self._steps.let(f"{self._name} {part}", found)


def moment_sql(steps: Steps, reader: FieldReader, text: str) -> str:
    """A date as YYYY-MM-DD, or a timestamp as `microseconds` gives it."""
    name, text = reader.field.column, f"LOWER({text})"
    formats = "".join([*reader.style.formats, reader.style.date_format or ""]).lower()
    named, skipped = None, _SEPARATORS
    if "%b" in formats or "%a" in formats:
        # The month's number goes in front, so that every date has three numbers.
        named = steps.let(f"{name} month name", _named_month(text))
        text, skipped = f"COALESCE({named} || ' ', '') || {text}", _SEPARATORS + _LETTERS
    runs = _DigitRuns(steps, name, text)
    parts = [runs.digits(part, skipped) for part in ("1st", "2nd", "3rd")]
    ordered = _as_one_number(parts, named, day_order(reader))
    day = steps.let(f"{name} yyyymmdd", ordered)
    is_day = f"{day} % 100 BETWEEN 1 AND 31 AND {day} % 10000 BETWEEN 100 AND 1299"
    is_day += f" AND {day} BETWEEN 10000 AND 99991231"
    digits = f"CAST(100000000 + {day} AS TEXT)"
    pieces = (f"SUBSTR({digits}, {place})" for place in ("2, 4", "6, 2", "8, 2"))
    iso = case([(is_day, " || '-' || ".join(pieces))])
    if reader.field.cell == "date":
        return iso
    days = days_sql(steps, steps.let(f"{name} day", iso))
    return f"{days} * 86400e6 + {_time_of_day(steps, name, runs)}"


def _named_month(text: str) -> str:
    months: dict[int, list[str]] = {}
    for stem, month in month_stems():
        months.setdefault(month, []).append(f"{text} LIKE '%{stem}%'")
    return case((" OR ".join(tests), f"'{month}'") for month, tests in months.items())


def _as_one_number(parts: list[str], named: str | None, order: str | None) -> str:
    first, second, third = (f"CAST(NULLIF({part}, '') AS BIGINT)" for part in parts)
    century = f"CASE WHEN LENGTH({parts[2]}) > 2 THEN 0 WHEN {third} < 69 THEN 2000 ELSE 1900 END"
    year = f"({third} + {century}) * 10000"
    day_first, month_first = f"{second} * 100 + {first}", f"{first} * 100 + {second}"
    readings = [(f"{named} IS NOT NULL", month_first)] if named else []
    if order is None:
        readings += [(f"{first} > 12", day_first)]
        readings += [(f"{second} > 12 OR {first} = {second}", month_first)]
    usual = {DAY_FIRST: day_first, MONTH_FIRST: month_first, None: "NULL"}[order]
    day = f"COALESCE({third}, 1)"
    years_first = [
        (f"LENGTH({parts[0]}) = 4", f"{first} * 10000 + {second} * 100 + {day}"),
        (f"LENGTH({parts[1]}) = 4", f"{second} * 10000 + {first} * 100 + {day}"),
    ]
    return case(years_first, f"{year} + {case(readings, usual)}")


def _time_of_day(steps: Steps, name: str, runs: _DigitRuns) -> str:
    """Microseconds since midnight in UTC, which may lie on another day."""
    hour, minute = (
        f"CAST('0' || {runs.digits(part, skipped)} AS INTEGER)"
        for part, skipped in [("hour", " ,:-at日일"), ("minute", ":")]
    )
    second = replaced(runs.digits("second", ":", "'0123456789.,'"), [(",", ".")])
    tail = runs.rest
    zone = steps.let(f"{name} zone", replaced(f"LTRIM({tail}, ' .apmzutcg')", [(":", "")]))
    is_twelve_hour = f"{hour} <= 12 AND {tail} LIKE"
    halves = [
        (f"{is_twelve_hour} '%p%'", f"{hour} % 12 + 12"),
        (f"{is_twelve_hour} '%a%'", f"{hour} % 12"),
    ]
    hours, minutes = (f"CAST('0' || SUBSTR({zone}, {at}, 2) AS INTEGER)" for at in (2, 4))
    ahead = f"({hours} * 60 + {minutes})"
    signs = [
        (f"{zone} = ''", "0"),
        (f"{zone} LIKE '+%'", ahead),
        (f"{zone} LIKE '-%'", f"-{ahead}"),
    ]
    offset = case([(f"LENGTH({zone}) > 5", "NULL"), *signs])
    seconds = f"ROUND(CAST('0' || SUBSTR({second}, 1, 9) AS {DOUBLE}) * 1e6)"
    return f"({case(halves, hour)} * 60 + {minute} - {offset}) * 60e6 + {seconds}"


def clock_sql(steps: Steps, name: str, text: str) -> str:
    """Microseconds since midnight, for a time such as `9:30 pm` or `2024-01-31 09:30:15`."""
    undated = case([(f"{text} LIKE '____-__-__%'", f"SUBSTR({text}, 12)")], text)
    clock = steps.let(f"{name} clock", replaced(f"LOWER({undated})", [("h", ":")]))
    since = steps.let(f"{name} time", _time_of_day(steps, name, _DigitRuns(steps, name, clock)))
    is_clock = f"{clock} LIKE '_%:__%' AND {clock} NOT LIKE '%+%' AND {clock} NOT LIKE '%-%'"
    within_day = case([(f"{since} < 86400e6", since), (f"{since} = 86400e6", "0")])
    return case([(is_clock, within_day)])


def days_sql(steps: Steps, date: str) -> str:
    """The days from 1970-01-01 to a date that is written YYYY-MM-DD."""
    year, month, day = (
        f"CAST(SUBSTR({date}, {place}) AS INTEGER)" for place in ("1, 4", "6, 2", "9, 2")
    )
    # In a year that starts in March, the leap day comes last.
    years = steps.let("years", f"{year} - CASE WHEN {month} < 3 THEN 1 ELSE 0 END")
    fifths = steps.let("fifths of days", f"153 * (({month} + 9) % 12) + 2")

    def whole(number: str, divisor: int) -> str:
        return f"({number} - {number} % {divisor}) / {divisor}"

    leap_days = f"{whole(years, 4)} - {whole(years, 100)} + {whole(years, 400)}"
    return f"CAST(365 * {years} + {leap_days} + {whole(fifths, 5)} + {day} - 719469 AS {DOUBLE})"


def microseconds(timestamp: str) -> int:
    """Since 1970. A time zone can then be allowed for by subtracting."""
    since = datetime.datetime.fromisoformat(timestamp) - datetime.datetime(1970, 1, 1)
    return since // datetime.timedelta(microseconds=1)
