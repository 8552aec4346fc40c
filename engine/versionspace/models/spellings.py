"""How a model's columns may be written, as lists for SQL and Prolog, which cannot ask a reader."""

import datetime
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from versionspace.bridge import call
from versionspace.errors import InputError
from versionspace.language.model import Field
from versionspace.phrases import quote
from versionspace.reading import Reader
from versionspace.reading.dates import DAY_FIRST, MONTH_FIRST, MONTH_NUMBERS
from versionspace.reading.fields import BOOLEANS, FieldReader
from versionspace.reading.numbers import COMMA, POINT
from versionspace.reading.problems import BadCell
from versionspace.spelling import BLANKS, NOT_AVAILABLE, fold
from versionspace.terms import MISSING, Term, Value

_TYPED_TRUTHS = {"true": "1", "false": "0"}
_ACCENTED_MONTHS = {"fév": 2, "mär": 3, "aoû": 8, "déc": 12}
_ORDERS = {DAY_FIRST: "day_first", MONTH_FIRST: "month_first"}
_ZONE = datetime.timezone(datetime.timedelta(hours=-3, minutes=-30))
_MOMENT = datetime.datetime(2031, 11, 5, 14, 7, 9, 250_000, _ZONE)


def table_names(reader: Reader) -> dict[str, str]:
    """For each column, its name in the training table, such as `Air Temp` for `air_temp`."""
    return {each.field.column: each.style.header or each.field.column for each in reader.fields}


def known_values(reader: FieldReader) -> list[str]:
    if reader.field.cell == "boolean":
        return ["true", "false"]
    return list(dict.fromkeys([*reader.words.values, *reader.aliases.values()]))


def has_cased_values(reader: FieldReader) -> bool:
    """Whether a language declares two values, such as `AA` and `Aa`, that differ only by case."""
    domain = reader.field.domain or ()
    return len(set(map(fold, domain))) < len(domain)


def spellings(reader: FieldReader, values: Iterable[str]) -> dict[str, str]:
    """The ways to write these values of a text or boolean column, and a missing one.

    They are all those of the training table, and other usual ones: another case, accents as
    separate characters, and the text that a database makes of a number or a boolean.
    """
    wanted = {*values, *BLANKS}
    found = {spelling: value for spelling, value in reader.aliases.items() if value in wanted}
    is_two_valued = reader.field.cell == "boolean" or reader.style.bits
    usual = [*BOOLEANS, "1.0", "0.0", *sorted(NOT_AVAILABLE)] if is_two_valued else []
    usual += sorted(BLANKS)
    # Exports ignore the case of ASCII letters themselves, unless it tells two values apart.
    is_cased = has_cased_values(reader)
    for value in sorted(wanted):
        usual += _variants(value) if is_cased or not value.isascii() else []
    for spelling in usual:
        with suppress(BadCell):
            if (read := reader.value(spelling)) in wanted:
                found[spelling] = str(read)
    if not reader.field.verbatim:
        known = set(known_values(reader))
        for value in sorted(wanted):
            if (typed := _typed(value)) and typed not in known:
                found.setdefault(typed, value)
    return found


def _variants(value: str) -> list[str]:
    cases = value, value.lower(), value.upper(), value.title(), value.capitalize()
    return [*cases, *(unicodedata.normalize("NFD", case) for case in cases)]


def _typed(value: str) -> str | None:
    """A column of whole numbers with a gap is stored as floats, and SQLite has no booleans."""
    return f"{value}.0" if re.fullmatch(r"-?\d+", value) else _TYPED_TRUTHS.get(value.lower())


def units(reader: FieldReader) -> list[str]:
    """What stood around the column's numbers, such as `years` and `year`; the longest first."""
    around = (part for format in reader.style.formats for part in format.split("9"))
    found = {part.strip(" ()+-−–") for part in [*reader.style.unit, *around]}
    return sorted(found - {"", ".", ",", "'", "’", "e", "E"}, key=lambda unit: (-len(unit), unit))


def day_order(reader: FieldReader) -> str | None:
    """Whether the day or the month comes first in `05/11/2031`, if the model knows."""
    declared = reader.style.date_format or ""
    if "%d" in declared and "%m" in declared:
        return DAY_FIRST if declared.index("%d") < declared.index("%m") else MONTH_FIRST
    return reader.style.order


def month_stems() -> list[tuple[str, int]]:
    """How the names of months begin. March is last, since `mar` also begins two Tuesdays."""
    stems = {
        stem: n for stem, n in MONTH_NUMBERS.items() if len(stem) == 3 or stem in ("juin", "juil")
    }
    return sorted((stems | _ACCENTED_MONTHS).items(), key=lambda pair: pair[1] == 3)


def check_export(reader: FieldReader, read: Callable[[str], object], language: str) -> None:
    """Refuse an export that would `read` some format of the training table unlike the model."""
    for cell, value in _samples(reader):
        if read(cell) != value:
            raise InputError(
                f"{language} cannot read the column {quote(reader.field.column)} as the model "
                f"does, since it has cells written like {quote(cell)}. Write its numbers in plain "
                "digits or its dates as YYYY-MM-DD and learn again, or use `classify`."
            )


def _samples(reader: FieldReader) -> Iterator[tuple[str, Value]]:
    """A cell in each format that a column of numbers or dates had, with its value."""
    style = reader.style
    for format in filter(None, [*style.formats, style.date_format]):
        # Four decimals, or a first group of two digits, leave no doubt about a mark.
        cells = [format.replace("9", "123"), "1250".join(format.replace("9", "12").rsplit("12", 1))]
        for cell in cells if reader.is_numeric else [_MOMENT.strftime(format)]:
            with suppress(BadCell):
                yield cell, style.number(cell) if reader.is_numeric else reader.value(cell)


def style_statements(reader: Reader) -> list[tuple[Term, list[Field]]]:
    """Each way in which columns are written, with those columns. Wide tables have few ways."""
    alike: dict[object, list[FieldReader]] = {}
    for each in reader.fields:
        unnamed = replace(each.field, column=""), replace(each.style, header=None)
        key = unnamed, tuple(each.words.values), frozenset(each.aliases.items())
        alike.setdefault(key, []).append(each)
    return [(_style_statement(same[0]), [each.field for each in same]) for same in alike.values()]


def _style_statement(reader: FieldReader) -> Term:
    """How a column is written. See `library/cells.pl`."""
    field, style = reader.field, reader.style
    if field.is_numeric:
        marks = [style.decimal] if style.decimal in (POINT, COMMA) else [POINT, COMMA]
        notation = Term("number", marks, [unit.lower() for unit in units(reader)])
    elif field.is_dated:
        orders = [_ORDERS[order]] if (order := day_order(reader)) else [*_ORDERS.values()]
        notation = Term(field.cell, orders, [Term("-", *pair) for pair in month_stems()])
    else:
        values = tuple(value for value in known_values(reader) if value != MISSING)
        written = {} if field.cell == "tags" else spellings(reader, values)
        others = tuple(Term("-", text, v) for text, v in written.items() if text != v)
        is_exact = field.verbatim and not field.domain
        text = Term("text", "exact" if is_exact else "folded", values, others)
        return Term("tags", text) if field.cell == "tags" else text
    absent = {*BLANKS, *NOT_AVAILABLE, *(text.strip().lower() for text in style.missing)}
    return Term("measure", notation, sorted(absent))


def check_prolog_export(reader: Reader) -> None:
    for field in reader.fields:
        if field.style.formats or field.style.date_format:
            read = partial(call, "library/cells", "cell_value", _style_statement(field))
            check_export(field, read, "Prolog")
