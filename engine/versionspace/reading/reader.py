"""A language with the spellings seen so far, so that later rows map onto the same values."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from versionspace.errors import InputError
from versionspace.language import Language
from versionspace.language.model import Field
from versionspace.reading.binding import bind
from versionspace.reading.examples import Examples, Origin
from versionspace.reading.fields import FieldReader
from versionspace.reading.inference import Guess, guess_fields
from versionspace.reading.labels import Labelling, Pair, flags_of, read_labels
from versionspace.reading.problems import BadCell
from versionspace.tables.cells import Cells
from versionspace.tables.columns import Coded, Column, Numbers
from versionspace.tables.header import Expected
from versionspace.tables.places import Places
from versionspace.tables.shape import without_blank_rows
from versionspace.tables.sources import open_table
from versionspace.tables.spelling import fold, listing, nearest, quote
from versionspace.tables.table import Table, match_names
from versionspace.terms import MISSING, Value

Instance = Mapping[str, object]


class Reader:
    """Only `row` changes a reader. The examples that it reads carry a reader of their own."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self.fields = [FieldReader(field) for field in language.fields]
        self.labelling = Labelling(language.label, language.positive)
        self.order: tuple[str, ...] = ()
        self.columns = list(dict.fromkeys(field.column for field in language.fields))
        self._is_direct = [a.source for a in language.attributes] == list(language.fields)

    @classmethod
    def guessed(cls, guesses: Sequence[Guess], labelling: Labelling) -> "Reader":
        fields = [guess.field for guess in guesses]
        reader = cls(Language.from_fields(fields, labelling.column, labelling.positive_label, True))
        for field, guess in zip(reader.fields, guesses, strict=True):
            field.style = guess.style
        reader.labelling = labelling
        return reader

    def copy(self) -> "Reader":
        other = object.__new__(Reader)
        vars(other).update(vars(self), fields=[field.copy() for field in self.fields])
        return other

    def style_of(self, column: str) -> str | None:
        return next((f.style for f in self.fields if f.field.column == column and f.style), None)

    def row(self, instance: Instance, remember: bool = False) -> tuple[Value, ...]:
        """One value for each attribute. With `remember`, new values keep this spelling."""
        try:
            values = [field.cache[instance[field.field.column]] for field in self.fields]  # type: ignore[index]
        except (KeyError, TypeError, IndexError):
            values = self._read_row(self._cells(instance), remember)
        if self._is_direct:
            return tuple(values)
        return self.language.row(dict(zip(self.language.fields, values, strict=True)))

    def _cells(self, instance: Instance) -> Instance:
        """The instance under the language's names for its columns."""
        if not hasattr(instance, "keys"):
            raise InputError(
                f"An instance maps columns to values, as in {{{self.columns[0]!r}: ...}}; "
                f"this is of type {type(instance).__name__}."
            )
        if all(column in instance for column in self.columns):
            return instance
        keys = {str(key): key for key in instance.keys()}  # noqa: SIM118
        found = match_names(self.columns, keys)
        if absent := [column for column in self.columns if column not in found]:
            near = nearest(absent[0], keys.keys() - found.values())
            raise InputError(
                f"The instance has no value for {listing(map(quote, absent))}. "
                + (f"Is {quote(near)} misspelt?" if near else "Give None for an unknown value.")
            )
        return {column: instance[keys[key]] for column, key in found.items()}

    def _read_row(self, cells: Instance, remember: bool, place: str = "") -> list[Value]:
        values, unfamiliar = [], []
        for field in self.fields:
            cell = cells[field.field.column]
            value = field.cache.get(cell) if isinstance(cell, str) else None
            if value is None:
                try:
                    value = field.value(cell)
                except BadCell as fault:
                    column = quote(field.field.column)
                    raise fault.at(f"{place}, column {column}" if place else column) from None
                if remember and field.is_open:
                    unfamiliar.append((field, value))
            values.append(value)
        for field, value in unfamiliar:
            field.remember([value])
        return values

    def from_rows(
        self, instances: Sequence[Instance], positive: Sequence[bool], first_row: int = 1
    ) -> Examples:
        """Examples whose rows are what `row` gives, in turn, for these instances."""
        reader = self.copy()
        places = Places.of("row", np.arange(len(instances)) + first_row)
        given = [reader._cells(instance) for instance in instances]
        rows = [
            reader._read_row(cells, True, f"row {n}") for n, cells in enumerate(given, first_row)
        ]
        by_field = zip(*rows, strict=True) if rows else [()] * len(self.fields)
        read = {
            f.field: _column(f, values) for f, values in zip(self.fields, by_field, strict=True)
        }
        spelled = {name: Cells.of([cells[name] for cells in given]) for name in self.columns}
        examples = reader._examples(Table("The examples", spelled, places), read, ())
        return examples.with_positive(positive)

    def instances(self, source: object) -> Examples:
        """The rows of a table that needs no labels."""
        table = self._open(source, None)
        reader = self.copy()
        reader.labelling = replace(self.labelling, seen=())
        examples = reader.read(table, remember=False)
        assert examples.origin is not None
        return replace(examples, origin=replace(examples.origin, reader=self.copy()))

    def examples(
        self,
        source: object,
        label: str | int | None = None,
        positive: object = None,
        negative: object = (),
        ignore: Sequence[str | int] = (),
        *,
        infer_again: bool = False,
    ) -> Examples:
        """The rows of a labelled table. With `infer_again`, its cells decide their own types."""
        table = self._open(source, label)
        ignored = {table.find(column) for column in ignore}
        if used := [column for column in self.columns if column in ignored]:
            raise InputError(
                f"The language uses the column {quote(used[0])}, so it cannot be ignored. "
                "Remove it from the language instead."
            )
        column = self._label_column(table, label, ignored)
        known = self.labelling
        if known.column not in (None, column) and known.column in table.columns:
            known = Labelling(classes=known.classes)
        table = labelled_rows(table, column)
        labelling, labels, merged = read_labels(table, column, known.naming(positive, negative))
        if not known.seen:
            is_label_named = label is not None or known.column is not None
            is_positive_named = positive is not None or known.positive is not None
            table = table.noting(*assumed_labelling(labelling, is_label_named, is_positive_named))
        guesses = guess_fields(table, self.columns, self.style_of) if infer_again else []
        reader = Reader.guessed(guesses, labelling) if infer_again else self.copy()
        reader.labelling, reader.order = labelling, self.order or tuple(table.columns)
        return reader.read(table, guesses, labels, merged)

    def _open(self, source: object, label: str | int | None) -> Table:
        position = label_position(label)
        names = [*self.columns, *filter(None, [self.labelling.column])]
        if position is None and label is not None:
            names.append(str(label))
        table = open_table(source, Expected(names, self._known_values, position))
        return bind(table, self.columns, self.labelling.column, position, self.order)

    def _known_values(self) -> set[str]:
        words = [word for field in self.fields for word in field.words.values]
        return set(map(fold, [*words, *self.labelling.seen]))

    def _label_column(self, table: Table, label: str | int | None, ignored: set[str]) -> str:
        named = self.labelling.column if label is None else label
        spare = [name for name in table.columns if name not in {*self.columns, *ignored}]
        if named is None:
            last = [name for name in table.columns if name not in ignored][-1]
            if len(spare) == 1 or last in spare:
                return spare[-1]
            raise InputError(
                f"{table.name} has no label in its last column: {quote(last)} is an attribute. "
                "Name the label column with --label."
            )
        column = table.find(named)
        if column in self.columns:
            raise InputError(
                f"The column {quote(column)} cannot be both the label and an attribute. "
                "Remove it from the language, or choose another label."
            )
        return column

    def read(
        self,
        table: Table,
        guesses: Sequence[Guess] = (),
        labels: Coded | None = None,
        merged: Sequence[Pair] = (),
        *,
        remember: bool = True,
    ) -> Examples:
        """Read a table whose columns have the language's names. This changes the reader."""
        parsed = {guess.field.column: guess.parsed for guess in guesses}

        def read_field(field: FieldReader) -> tuple[Column, list[Pair]]:
            name = field.field.column
            return field.column(table, name, parsed.get(name), remember=remember)

        results = table.map(read_field, self.fields)
        read = {
            field.field: column for field, (column, _) in zip(self.fields, results, strict=True)
        }
        pairs = dict.fromkeys([*(pair for _, found in results for pair in found), *merged])
        notes = table.notes
        if pairs:
            shown = listing((f"{quote(text)} as {quote(value)}" for text, value in pairs), 4)
            notes += (f"Merged spellings: read {shown}.",)
        examples = self._examples(table, read, notes)
        if labels is None:
            return examples
        positive = flags_of(labels, self.labelling.positive_label)
        return replace(examples, positive=positive, spelled_labels=labels)

    def _examples(
        self, table: Table, read: dict[Field, Column], notes: tuple[str, ...]
    ) -> Examples:
        columns, signs = self.language.columns(read), np.zeros(len(table), np.bool_)
        origin = Origin(table, read, self)
        return Examples(
            self.language, columns, signs, table.places, notes, self.labelling, None, origin
        )

    def to_data(self) -> dict[str, Any]:
        """All but the language, as plain data for JSON."""
        from versionspace.reading.stored import reader_to_data

        return reader_to_data(self)

    @staticmethod
    def from_data(data: object, language: Language) -> "Reader":
        """The reader that `to_data` gave. The data are not trusted."""
        from versionspace.reading.stored import reader_from_data

        return reader_from_data(data, language)


def _column(field: FieldReader, values: Sequence[Value]) -> Column:
    if not field.is_numeric:
        return Coded.of(values)
    numbers = np.array([None if value == MISSING else value for value in values], np.float64)
    return Numbers(numbers, whole=field.field.cell == "integer")


def label_position(label: str | int | None) -> int | None:
    return int(label) or None if label is not None and str(label).isdecimal() else None


def labelled_rows(table: Table, label: str) -> Table:
    table = without_blank_rows(table, table.columns[label])
    if not len(table):
        raise InputError(f"{table.name} has no examples: there are no rows below its header.")
    return table


def assumed_labelling(known: Labelling, is_label_named: bool, is_positive_named: bool) -> list[str]:
    parts = [] if is_label_named else [f"the column {known.column} as the label"]
    if not is_positive_named and not known.classes:
        parts.append(f"{known.positive_label} as positive")
    return [f"Took {', and '.join(parts)}."] if parts else []
