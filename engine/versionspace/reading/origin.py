"""The table behind some examples, kept so that they can be saved and read again with others."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import polars as pl

from versionspace.language.model import Field
from versionspace.tables.cells import Cells
from versionspace.tables.columns import Column, Numbers, Rows
from versionspace.tables.table import Table

if TYPE_CHECKING:
    from versionspace.reading.reader import Reader


@dataclass(frozen=True, eq=False)
class Origin:
    """A table, its fields as they were read, and which of its rows the examples are."""

    table: Table
    read: Mapping[Field, Column]
    reader: "Reader"
    rows: Rows | None = None

    def take(self, rows: Rows) -> "Origin":
        return replace(self, rows=rows if self.rows is None else self.rows[rows])

    def compact(self) -> "Origin":
        """The same, without the rows that were not taken."""
        if self.rows is None:
            return self
        read = {field: column.take(self.rows) for field, column in self.read.items()}
        return Origin(self.table.take(self.rows), read, self.reader)

    def __reduce__(self) -> tuple[type["Origin"], tuple[Table, Mapping[Field, Column], "Reader"]]:
        kept = self.compact()
        return Origin, (kept.table, kept.read, kept.reader)

    def settled_table(self) -> Table:
        """The rows as spelled, but for decimal commas and day-month orders, which vary by file."""
        kept = self.compact()
        return settled(kept.table, kept.read, (f.field for f in self.reader.fields if f.style))


def settled(table: Table, read: Mapping[Field, Column], fields: Iterable[Field]) -> Table:
    """The table with the values of these fields for their cells, unless they are also text."""
    columns = dict(table.columns)
    as_text = {field.column for field in read if field.cell in ("text", "tags", "boolean")}
    for field in (field for field in fields if field.column not in as_text):
        column = read[field]
        if isinstance(column, Numbers):
            columns[field.column] = Cells.from_floats(column.numbers)
        else:
            values = pl.Series(column.values, dtype=pl.String)
            columns[field.column] = Cells.from_codes(values, column.codes)
    return replace(table, columns=columns, separator=None, notes=())
