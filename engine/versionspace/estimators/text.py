"""Taking text columns as they are, where the reader of a file would ask for a correction."""

from dataclasses import replace

import numpy as np
import polars as pl

from versionspace.errors import InputError
from versionspace.language.model import Field
from versionspace.reading import Reader
from versionspace.reading.fields import BITS, FieldReader
from versionspace.reading.inference import Guess, guess_fields
from versionspace.reading.problems import BadCell
from versionspace.reading.vocabulary import Vocabulary
from versionspace.tables.cells import Cells
from versionspace.tables.spelling import BLANKS, fold, trim
from versionspace.tables.table import Table

_TRUTHS = ("true", "false")


def lenient_guess(table: Table, name: str, *, is_categorical: bool) -> Guess:
    """Words among numbers make a column nominal, and codes such as `a` and `A` stay apart."""
    cells = table.columns[name]
    try:
        (guess,) = [Guess(Field(name))] if is_categorical else guess_fields(table, [name], {})
    except InputError:
        if not cells.is_text:
            raise
        guess = Guess(Field(name))
    try:
        if guess.field.cell == "text":
            Vocabulary().match(cells.spellings(), cells.counts)
    except BadCell:
        values = dict.fromkeys(map(trim, cells.spellings()))
        return Guess(Field(name, "text", tuple(value for value in values if value not in BLANKS)))
    return guess


def with_known_truths(table: Table, reader: Reader) -> Table:
    """The table with True and False where the model met those for 1 and 0, and the reverse."""
    columns = dict(table.columns)
    for field in reader.fields:
        if field.is_open and (cells := columns.get(field.field.column)) is not None:
            series, known = cells.series, field.words.values
            if series.dtype == pl.Boolean and field.style == BITS:
                columns[field.field.column] = Cells(series.cast(pl.Int8))
            elif not cells.is_text and known and all(fold(word) in _TRUTHS for word in known):
                bits = series.cast(pl.Float64).replace_strict({0: False, 1: True}, default=None)
                columns[field.field.column] = Cells(bits)
    return replace(table, columns=columns)


def without_strangers(table: Table, reader: Reader, names: set[str]) -> Table:
    """The table with a gap for each cell of these columns that the reader cannot place."""
    columns = dict(table.columns)
    for field in reader.fields:
        if (name := field.field.column) in names and name in columns:
            cells = columns[name]
            is_read = np.array([*(_is_read(field, text) for text in cells.spellings()), False])
            texts = zip(cells.as_text().to_list(), is_read[cells.indices()], strict=True)
            columns[name] = Cells.of([text if is_kept else None for text, is_kept in texts])
    return replace(table, columns=columns)


def _is_read(field: FieldReader, text: str) -> bool:
    try:
        field.value(text)
    except BadCell:
        return False
    return True
