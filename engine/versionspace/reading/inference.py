"""Settling how each column is read, from the summaries of whole columns.

Nothing is refused here. Where a column needs a correction, it gets the type and style of most of
its cells, so that reading it stops at the odd cell, whose line is then known.

A column that only identifies its rows is an *id*, and is left out.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, Final

import numpy as np

from versionspace.language.model import PLAIN, Field
from versionspace.phrases import listing, quote
from versionspace.reading.dates import DAY_FIRST, MONTH_FIRST, in_order
from versionspace.reading.fields import FieldReader
from versionspace.reading.numbers import COMMA, POINT, Unit
from versionspace.reading.problems import BadCell
from versionspace.reading.styles import DIGIT_BITS, EITHER, Style, is_serial_day
from versionspace.reading.summary import (
    ABSENT,
    AMBIGUOUS,
    CLOCK,
    CODE,
    DATE,
    DATE_FORMAT,
    HASHES,
    MANY,
    MONTH,
    NONZERO,
    NUMBER,
    NUMBER_FORMAT,
    TIME,
    WHOLE,
    WORD,
    Summaries,
    Summary,
)
from versionspace.spelling import fold, plain_whole, spell, trim

if TYPE_CHECKING:
    from versionspace.reading.cells import Cells
    from versionspace.reading.table import Table

_BROKEN_NUMBER: Final = re.compile(r"\([\d.,]+\)|[\d.,]+-|#[A-Z/0]+[!?]|[+-]?(?i:inf(inity)?)")
_DATE_NAME: Final = re.compile(r"(?<![A-Za-z])(?i:date|datum|fecha|day|born|dob)|(?<=[a-z])Date")
# Beside `5%` or `5k`, a bare 0.05 or 900 is on another scale.
_SCALES: Final = re.compile(r"[%‰kmMb]|mn|bn|thousand|[mb]illion|lakh|crore?|[万億亿]")
_WRITTEN_WITH_POINTS: Final = ("$", "US$", "USD", "£", "GBP", "¥", "₹", "Rs", "Rs.", "INR")
# These are matched against a name's words in lower case: `plant id` for PlantId and PLANT_ID.
_ID_NAME: Final = re.compile(
    r"(.* )?(id|uuid|guid|uid|identifier|identifiant)( no| num| number| code)?|id .*|"
    r"index|idx|row ?(id|names?|num|number|no)"
)
_KEY_NAME: Final = re.compile(
    r".+ (no|nr|num|number|key|code|index|ref|#)|key|pk|"
    r"(?!.*(paid|bid|valid|humid|acid|grid|fluid|liquid|lipid|solid|oid)$)\w{3,}id"
)
_COUNTER_NAME: Final = re.compile(
    r"no|nr|n|nº|#|num|number|num[eé]ro|row|instance|sample|case|obs|observation|record|"
    r"ex|exemple|example ?(s|no|number)?|s ?[lr]? ?no?|serial"
)
_NAME_WORD: Final = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W_A-Z]+|#")
_COUNTER: Final = re.compile(r"(\D*)(\d{1,12})(?:[.,]0*)?")
_ROWS_OF_A_KEY: Final = 20
"""Among fewer rows, `room number` may well have no value twice and yet be an attribute."""


def inferred_field(column: str, summary: Summary) -> Field:
    """Numbers or dates, unless the column has words that are too many to be mistakes."""
    if summary.traits.keys() <= {WORD, ABSENT}:
        return Field(column)
    # `time` ignores seconds, so it would take different cells of a column with some for the same.
    if summary.traits.keys() - {ABSENT} == {CLOCK}:
        return PLAIN["time"].field(column)
    unit = unit_of(summary)
    amounts = list(summary.units.values())
    numbers = [summary[NUMBER], *(amounts if unit else ())]
    others = [summary[WORD], summary[CLOCK], *(() if unit else amounts)]
    words = [text for tally in others for text in tally.spellings]
    dates = summary[DATE]
    if dates.rows > sum(tally.rows for tally in numbers):
        field = Field(column, "timestamp" if TIME in summary else "date")
        measures, words = [dates], [*words, *(text for n in numbers for text in n.spellings)]
    else:
        field, measures, words = Field(column, "real"), numbers, [*words, *dates.spellings]
    distinct = sum(len(tally.spellings) for tally in measures)
    # Beside the season 2012-13, a 2011-12 is no month.
    if not distinct or _are_bits(summary) or (field.is_dated and words and MONTH in summary):
        return Field(column)
    if all(_BROKEN_NUMBER.fullmatch(trim(word)) for word in words):
        return field
    has_fractions = any(trait in summary for trait in (POINT, COMMA, *AMBIGUOUS.values()))
    # A lone `12x` is likelier to be a slip than a lone `PC 17` is.
    codes = summary[CODE].spellings
    has_codes = len(codes) > 1 or any(re.match(r"[A-Z]|\d{4,}[A-Z]", trim(code)) for code in codes)
    are_codes = field.is_numeric and has_codes and not has_fractions
    is_prose = len(words) >= MANY and sum(tally.rows for tally in measures) < 0.9 * summary.rows
    return Field(column) if distinct < MANY or are_codes or is_prose else field


def unit_of(summary: Summary) -> Unit:
    """The one unit of a column's numbers, in its commonest spelling, or else the empty one."""
    units = summary.units
    if len({unit.key for unit in units}) != 1:
        return Unit()
    unit = max(units, key=lambda unit: (units[unit].rows, unit))
    if NONZERO in summary and not unit.is_money:
        is_rare = sum(tally.rows for tally in units.values()) < summary[NUMBER].rows
        return Unit() if is_rare or _SCALES.fullmatch(unit.key) else unit
    return unit


def _are_bits(summary: Summary) -> bool:
    numbers = summary[NUMBER].spellings
    has_others = summary.units or any(trait in summary for trait in (WORD, DATE, CLOCK))
    if has_others or not 0 < len(numbers) < MANY:
        return False
    return all(plain_whole(text).strip() in ("0", "1") for text in numbers)


def marks_shown(summaries: Summaries, fields: Sequence[Field]) -> set[str]:
    """The decimal marks that these fields' columns leave no doubt about."""
    numeric = [summaries[field.column] for field in fields if field.is_numeric]
    return {mark for mark in (POINT, COMMA) if any(mark in summary for summary in numeric)}


def style_of(
    field: Field, summary: Summary, marks: Collection[str], separator: str | None
) -> Style:
    """`marks` are those of the table's other columns, and `separator` parts its cells."""
    missing = tuple(sorted(summary[ABSENT].spellings))
    if field.is_numeric:
        decimal = _decimal_mark(summary, marks, separator)
        formats = tuple(sorted(summary.prefixed(NUMBER_FORMAT)))
        return Style(decimal, unit_of(summary), formats=formats, missing=missing)
    if field.is_dated:
        shown = [order for order in (DAY_FIRST, MONTH_FIRST) if order in summary]
        order = max(shown, key=lambda order: summary[order].rows, default=None)
        formats = tuple(sorted(in_order(text, order) for text in summary.prefixed(DATE_FORMAT)))
        return Style(order=order, formats=formats, missing=missing)
    if field.is_clock:
        return Style(missing=missing)
    if field.domain or field.cell != "text":
        return Style()
    if _are_bits(summary):
        return Style(bits=DIGIT_BITS, missing=missing)
    words = summary[WORD].spellings if summary.traits.keys() == {WORD} else ()
    are_truths = words and all(fold(word) in ("false", "true") for word in words)
    return Style(bits=("false", "true") if are_truths else None)


def _decimal_mark(summary: Summary, marks: Collection[str], separator: str | None) -> str | None:
    """What the column shows. For a cell such as `1,234`, its table and its unit may decide."""
    shown = {mark for mark in (POINT, COMMA) if mark in summary}
    has_points, has_commas = (AMBIGUOUS[mark] in summary for mark in (POINT, COMMA))
    if not (shown or has_points or has_commas):
        return None
    unit = unit_of(summary)
    has_decimal_point = unit.name in _WRITTEN_WITH_POINTS
    # €1.250 is likelier to be thousands than 1.250 in a plain file is.
    may_be_grouped = unit.is_money and not has_decimal_point
    if not shown and not has_commas and separator in (None, COMMA) and not may_be_grouped:
        return POINT
    if shown := shown or set(marks):
        return shown.pop() if len(shown) == 1 else EITHER
    if has_decimal_point or (unit.is_money and not has_points and separator != ";"):
        return POINT
    # Semicolons are what spreadsheets write where the comma is the decimal mark.
    if has_commas:
        return COMMA if separator == ";" else EITHER
    if may_be_grouped:
        return COMMA if WHOLE in summary else EITHER
    return EITHER if separator == ";" and WHOLE in summary else POINT


def id_summary(table: Table, column: str) -> Summary:
    """The part of a column's summary that tells whether it is an id."""
    words, is_first = _words(column), column == next(iter(table.columns))
    is_key = _ID_NAME.fullmatch(words) or _KEY_NAME.fullmatch(words)
    if not len(table) or not (is_first or is_key or _COUNTER_NAME.fullmatch(words)):
        return Summary(len(table))
    cells, hashes = table.columns[column], {}
    if is_key or (is_first and column in table.unnamed):
        distinct, counts = np.unique(cells.hashes(), return_counts=True)
        hashes = dict(zip(distinct[:HASHES].tolist(), counts[:HASHES].tolist(), strict=True))
    return Summary(len(table), counter=_counter(cells), hashes=hashes)


def is_id(table: Table, column: str, summary: Summary) -> bool | None:
    """None for a first column that counts the rows under a name that an attribute could have."""
    words, is_first = _words(column), column == next(iter(table.columns))
    is_distinct = len(summary.hashes) >= 0.9 * sum(summary.hashes.values()) > 0
    is_nameless = is_first and column in table.unnamed
    if _ID_NAME.fullmatch(words) or (is_nameless and table.has_header):
        return is_distinct and (summary.rows > 3 or summary.counter is not None)
    if _KEY_NAME.fullmatch(words) and is_distinct and summary.rows >= _ROWS_OF_A_KEY:
        return True
    if summary.counter is None:
        return False
    prefix, start = summary.counter
    is_named = _KEY_NAME.fullmatch(words) or _COUNTER_NAME.fullmatch(words)
    if summary.rows < 3:
        return bool(is_named) and is_first and start <= 1
    if is_named or (is_first and prefix) or (is_nameless and start <= 1):
        return True
    return None if is_first and start <= 1 else False


def _words(name: str) -> str:
    return " ".join(_NAME_WORD.findall(name)).lower()


def _counter(cells: Cells) -> tuple[str, int] | None:
    """What stands before the number, and the first number, in a column that counts up by one."""
    prefix, start = _split(cells[0])
    if start < 0 or not re.fullmatch(r"|#|[^\W\d].*", prefix) or prefix.endswith((".", ",")):
        return None
    spaced = range(0, len(cells), len(cells) // 64 + 1)
    if any(_split(cells[row]) != (prefix, start + row) for row in spaced):
        return None
    counted = np.arange(len(cells)) + start
    unlike = cells.floats() != counted
    before, found = cells[0].rstrip("0123456789"), cells.series.filter(unlike).to_list()
    is_counter = all(
        cell == f"{before}{number}" or _split(str(cell)) == (prefix, number)
        for cell, number in zip(found, counted[unlike].tolist(), strict=True)
    )
    return (prefix, start) if is_counter else None


def _split(cell: str) -> tuple[str, int]:
    match = _COUNTER.fullmatch(fold(cell))
    return (match[1], int(match[2])) if match else ("", -1)


def describe(table: Table, fields: Sequence[FieldReader], summaries: Summaries) -> list[str]:
    """What was inferred, in a few sentences."""
    notes = [_on_kinds([each.field for each in fields])]
    texts = [each.field.column for each in fields if each.is_open and not each.style.bits]
    if mixed := {c: word for c in texts if (word := _word_among_measures(summaries[c]))}:
        column, word = next(iter(mixed.items()))
        place = table.place_of(column, word)
        notes.append(
            f"Words stand among the numbers or dates of {listing(mixed)}, such as "
            f"{quote(trim(word))}{f' ({place})' if place else ''}, which makes "
            f"{'it' if len(mixed) == 1 else 'them'} nominal."
        )
    if measures := [column for column in texts if _has_several_units(summaries[column])]:
        notes.append(
            f"The numbers of {listing(measures)} are not all in one unit, and so were read as "
            "text. To learn ranges, convert them to one."
        )
    if serials := [e.field.column for e in fields if _are_serials(e.field, summaries)]:
        notes.append(
            f"Read {listing(serials)} as numbers, though they look like a spreadsheet's serial "
            "numbers of days. To see dates, format the cells as dates and save again."
        )
    absent = {trim(text): each.field.column for each in fields for text in each.style.missing}
    if unusual := {text: c for text, c in absent.items() if fold(text) not in ("na", "nan")}:
        notes.append(f"Read {listing(map(quote, unusual), 4)} as missing among numbers and dates.")
    if assumed := [cell for each in fields for cell in _assumed(each, summaries)]:
        notes.append(f"Read {listing(assumed, 3)}.")
    return notes


def _assumed(reader: FieldReader, summaries: Summaries) -> list[str]:
    """A cell with its value, if only a convention gives that: `1,200`, or a year of two digits."""
    column, cells = reader.field.column, list[str]()
    summary = summaries[column]
    if reader.field.is_dated:
        formats = summary.prefixed(DATE_FORMAT)
        cells += [formats[format].spellings[0] for format in formats if "%y" in format]
    elif reader.is_numeric and POINT not in summary and COMMA not in summary:
        cells += summary[AMBIGUOUS[COMMA]].spellings
        cells += summary[AMBIGUOUS[POINT]].spellings if reader.style.decimal == COMMA else ()
    try:
        return [f"{quote(cell)} in {column} as {spell(reader.value(cell))}" for cell in cells[:1]]
    except BadCell:
        return []  # Reading the column refuses the cell, with its line.


def _on_kinds(fields: Sequence[Field]) -> str:
    columns: dict[str, list[str]] = {}
    for field in fields:
        kind = "time" if field.is_clock else "nominal" if field.cell == "text" else field.cell
        columns.setdefault("ordinal" if field.ordered else kind, []).append(field.column)
    if len(columns) == 1 and len(fields) > 3:
        return f"Inferred the language: all {len(fields):,} attributes are {next(iter(columns))}."
    parts = (
        f"{listing(names, 4)} {'is' if len(names) == 1 else 'are'} {kind}"
        for kind, names in columns.items()
    )
    return f"Inferred the language: {'; '.join(parts)}."


def _word_among_measures(summary: Summary) -> str | None:
    has_measures = NUMBER in summary or DATE in summary or CLOCK in summary
    return summary[WORD].spellings[0] if has_measures and WORD in summary else None


def _has_several_units(summary: Summary) -> bool:
    return WORD not in summary and bool(summary.units) and not unit_of(summary)


def _are_serials(field: Field, summaries: Summaries) -> bool:
    if not (field.is_numeric and _DATE_NAME.search(field.column)):
        return False
    numbers = summaries[field.column][NUMBER].spellings
    return bool(numbers) and all(map(is_serial_day, numbers))
