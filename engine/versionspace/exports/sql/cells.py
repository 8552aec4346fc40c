"""The cells of a row in SQL, read as the model reads them. A missing value is NULL.

Each is read from its text, so a column may have its proper type or be text, as after importing a
CSV file.
"""

import sqlite3
from collections.abc import Callable, Collection
from contextlib import closing
from typing import Any, NamedTuple

from versionspace.exports.sql.measures import clock_sql, microseconds, moment_sql, number_sql
from versionspace.exports.sql.syntax import Steps, among, case, identifier, literal, replaced
from versionspace.language.model import Field
from versionspace.models.spellings import (
    check_export,
    has_cased_values,
    known_values,
    spellings,
    table_names,
)
from versionspace.reading import Reader
from versionspace.reading.fields import FieldReader
from versionspace.spelling import BLANKS, NOT_AVAILABLE, fold
from versionspace.terms import MISSING

_SPACES = [("\xa0", " "), ("\u202f", " "), ("\t", " "), ("  ", " ")]
_BLANK = " \t\xa0\u202f"


def _as_it_is(value: Any) -> Any:
    return value


class Operand(NamedTuple):
    """An SQL expression. `held` gives one of the model's values as the expression holds it."""

    sql: str
    held: Callable[[Any], Any] = _as_it_is


class RowCells:
    """Adds the reading of a column to the `steps` when it is first asked for."""

    def __init__(self, reader: Reader, steps: Steps) -> None:
        self._reader, self._steps, self._names = reader, steps, table_names(reader)
        self._read: dict[Field, Operand] = {}
        self.unreadable: list[str] = []
        """For each column read, the test that its cell is one that `classify` refuses."""

    def value(self, field: Field, tested: Collection[str] | None = None) -> Operand:
        """If only some values of an open domain are `tested`, the others need no spellings."""
        if field not in self._read:
            reader = self._reader.field(field)
            cell = f"_row.{identifier(self._names[field.column])}"
            if field.is_numeric or field.is_dated or field.is_clock:
                check_export(reader, lambda text: _tried_in_sqlite(reader, text), "SQL")
                self._read[field], fault = _measure(self._steps, reader, cell)
            else:
                self._read[field], fault = _category(self._steps, reader, cell, tested)
            self.unreadable += filter(None, [fault])
        return self._read[field]


def _measure(steps: Steps, reader: FieldReader, cell: str) -> tuple[Operand, str | None]:
    name = reader.field.column
    is_spaced = reader.style.unit or any(" " in _tidied(each) for each in reader.style.formats)
    text = replaced(f"CAST({cell} AS TEXT)", _SPACES if is_spaced else ())
    text = steps.let(f"{name} text", f"TRIM({text}, '{_BLANK}')")
    if reader.is_numeric:
        value = steps.let(name, number_sql(steps, reader, cell, text))
    elif reader.field.is_clock:
        value = steps.let(name, clock_sql(steps, name, text))
    else:
        value = steps.let(name, moment_sql(steps, reader, text))
    absent = [*sorted(BLANKS | NOT_AVAILABLE), *(_tidied(s).lower() for s in reader.style.missing)]
    fault = f"{value} IS NULL AND NOT {among(f'LOWER({text})', absent)}"
    return Operand(value, microseconds if reader.field.cell == "timestamp" else _as_it_is), fault


def _tried_in_sqlite(reader: FieldReader, text: str) -> object:
    steps = Steps()
    value, _ = _measure(steps, reader, '_row."cell"')
    with closing(sqlite3.connect(":memory:")) as database:
        query = f"SELECT ({steps.select(value.sql)}) FROM (SELECT ? AS cell) AS _row"
        ((found,),) = database.execute(query, [text])
    is_same_moment = reader.field.is_dated and found == value.held(reader.value(text))
    return reader.value(text) if is_same_moment else found


def _category(
    steps: Steps, reader: FieldReader, cell: str, tested: Collection[str] | None
) -> tuple[Operand, str | None]:
    field, known = reader.field, known_values(reader)
    is_closed = bool(field.domain) or field.cell == "boolean"
    is_exact = field.verbatim and not is_closed
    is_folded = not (is_exact or has_cased_values(reader))
    held = fold if is_folded else _as_it_is
    written = spellings(reader, known if tested is None or not reader.is_open else tested)
    # Spaces within a cell matter only if it may then match a value, or another column's cell.
    is_spaced = tested is None or any(" " in _tidied(text) for text in [*written, *known])
    text = f"CAST({cell} AS TEXT)"
    if is_spaced and not is_exact:
        text = f"TRIM({replaced(text, _SPACES)})"
    else:
        text = f"TRIM({text}, '{_BLANK}')"
    text = steps.let(f"{field.column} text", f"LOWER({text})" if is_folded else text)

    by_value: dict[str, dict[str, None]] = {}
    for spelling, value in written.items():
        key = spelling.strip(_BLANK) if is_exact else _tidied(spelling)
        if is_folded and not key.isascii():
            # Databases differ in which letters they lower, so both sides go through LOWER.
            by_value.setdefault(value, {})[f"LOWER({literal(key)})"] = None
        elif (key := key.lower() if is_folded else key) != held(value) or value == MISSING:
            by_value.setdefault(value, {})[literal(key)] = None
    respellings = (
        (f"{text} IN ({', '.join(keys)})", "NULL" if value == MISSING else literal(held(value)))
        for value, keys in by_value.items()
    )
    name = steps.let(field.column, case(respellings, text))
    declared = [held(value) for value in known if value != MISSING]
    return Operand(name, held), f"NOT {among(name, declared)}" if is_closed else None


def _tidied(spelling: str) -> str:
    """What the query makes of a cell's spaces."""
    for old, new in _SPACES:
        spelling = spelling.replace(old, new)
    return spelling.strip(" ")
