"""A language with the spellings seen so far, so that later rows map onto the same values."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from versionspace.errors import InputError
from versionspace.language import Language
from versionspace.language.model import Field
from versionspace.phrases import listing, quote
from versionspace.reading.binding import (
    Wanted,
    bind,
    column_list,
    label_column,
    label_position,
    labelled_rows,
)
from versionspace.reading.derived import attribute_columns, attribute_values, column_from
from versionspace.reading.examples import Examples
from versionspace.reading.fields import FieldReader
from versionspace.reading.inference import Guess, guess_fields
from versionspace.reading.labels import Labelling, Pair, assumed_labelling, flags_of, read_labels
from versionspace.reading.origin import Origin, settled
from versionspace.reading.rows import Instance, RowReader
from versionspace.reading.vocabulary import punctuated
from versionspace.tables.cells import Cells
from versionspace.tables.columns import Coded, Column
from versionspace.tables.header import Expected
from versionspace.tables.places import Places
from versionspace.tables.sources import open_table
from versionspace.tables.spelling import fold
from versionspace.tables.table import Table
from versionspace.terms import Value

__all__ = ["Instance", "Reader"]


class Reader:
    """Reads rows and tables in a language. `Reader(language)` is an `AtomReader` if it must be.

    Only `row` and `read` change a reader. The other methods read with a copy, which the examples
    then carry. `order` names the columns of the first table, for later ones that have no header.
    """

    def __new__(cls, language: Language | None = None) -> "Reader":
        if language is not None and language.relational:
            from versionspace.reading.atoms import AtomReader

            return object.__new__(AtomReader)
        return object.__new__(cls)

    def __init__(self, language: Language) -> None:
        self.language = language
        self.fields = [FieldReader(field) for field in language.fields]
        self.labelling = Labelling(language.label, language.positive)
        self.order: tuple[str, ...] = ()
        self.columns = list(dict.fromkeys(field.column for field in language.fields))
        self._has_tags = any(field.cell == "tags" for field in language.fields)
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
        other = object.__new__(type(self))
        vars(other).update(vars(self), fields=[field.copy() for field in self.fields])
        vars(other).pop("_rows", None)
        return other

    def row(self, instance: Instance, remember: bool = False) -> tuple[Value, ...]:
        """One value for each attribute. With `remember`, new values keep this spelling."""
        values = self._rows.values(instance, remember)
        if self._is_direct:
            return values
        return attribute_values(self.language, dict(zip(self.language.fields, values, strict=True)))

    @cached_property
    def _rows(self) -> RowReader:
        return RowReader(self.fields)

    def snapshot(self, instance: Instance) -> Instance:
        """A copy that stays as it is when the caller changes the instance, or its list of tags."""
        if type(instance) is dict and not self._has_tags:
            return instance.copy()
        if isinstance(instance, str):
            return instance
        cells = dict(instance)
        return {name: copy(cell) for name, cell in cells.items()} if self._has_tags else cells

    def from_rows(
        self, instances: Sequence[Instance], positive: Sequence[bool], first_row: int = 1
    ) -> Examples:
        """Examples whose rows are what `row` gives, in turn, for these instances."""
        reader = self.copy()
        places = Places.of("row", np.arange(len(instances)) + first_row)
        given = [reader._rows.cells(instance) for instance in instances]
        rows = [reader._rows.values(cells, True, n) for n, cells in enumerate(given, first_row)]
        by_field = zip(*rows, strict=True) if rows else [()] * len(self.fields)
        fields = self.language.fields
        read = dict(zip(fields, map(column_from, fields, by_field), strict=True))
        spelled = {name: Cells.of([cells[name] for cells in given]) for name in self.columns}
        table = settled(Table("The examples", spelled, places), read, list(read))
        examples = reader._examples(table, read, ())
        return examples.with_positive(positive)

    def instances(self, source: object) -> Examples:
        """The rows of a table that needs no labels, or of examples that were read already."""
        if isinstance(source, Examples):
            return self.adopted(source)
        return self.copy().read(self._open(source, None), remember=False)

    def adopted(self, examples: Examples) -> Examples:
        """Examples that another reader read, with their values spelled as this one spells them."""
        ours, theirs, origin = self.language, examples.language, examples.origin
        if ours is not theirs and _sources(ours) != _sources(theirs):
            raise InputError(
                "These examples were read in another language. Give the table itself, or read it "
                "with read_examples(table, model.language)."
            )
        if origin is None or origin.reader is self or origin.reader._words() == self._words():
            return examples
        reader = self.copy()
        reader.labelling = origin.reader.labelling
        again = reader.read(origin.settled_table(), remember=False)
        return replace(examples, columns=again.columns, origin=again.origin)

    def _words(self) -> list[object]:
        return [field.words for field in self.fields if field.is_open]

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
        named = self.labelling.column if label is None else label
        column = label_column(table, self.columns, named, column_list(ignore))
        known = self.labelling
        if known.column not in (None, column) and known.column in table.columns:
            known = Labelling(classes=known.classes)
        table = labelled_rows(table, column)
        labelling, labels, merged = read_labels(table, column, known.naming(positive, negative))
        if not known.seen:
            is_label_named = label is not None or known.column is not None
            is_positive_named = positive is not None or known.positive is not None
            table = table.noting(*assumed_labelling(labelling, is_label_named, is_positive_named))
        styles = {field.field.column: field.style for field in self.fields}
        guesses = guess_fields(table, self.columns, styles) if infer_again else []
        reader = Reader.guessed(guesses, labelling) if infer_again else self.copy()
        reader.labelling, reader.order = labelling, self.order or tuple(table.columns)
        return reader.read(table, guesses, labels, merged)

    def expected(self, label: str | int | None = None) -> Expected:
        """What this reader knows of a table before it is opened."""
        position = label_position(label)
        named = [str(label)] if position is None and label is not None else []
        labels = named or [name for name in [self.labelling.column] if name]
        texts = [field.field.column for field in self.fields if not field.is_numeric]
        return Expected([*self.columns, *labels], self._known_values, position, texts + labels)

    def _open(self, source: object, label: str | int | None) -> Table:
        position = label_position(label)
        wanted = Wanted(self.columns, self.labelling.column, position, self.order, self._fit)
        return bind(open_table(source, self.expected(label)), wanted)

    def _fit(self, columns: Mapping[str, Cells]) -> int:
        """How many fields find familiar cells in the column of their name."""
        return sum(field.knows(columns[field.field.column].sample()) for field in self.fields)

    def _known_values(self) -> set[str]:
        words = [word for field in self.fields for word in field.words.values]
        return set(map(fold, [*words, *self.labelling.seen]))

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
        pairs = [*(pair for _, found in results for pair in found), *merged]
        examples = self._examples(table, read, (*table.notes, *_on_spellings(pairs, read.values())))
        if labels is None:
            return examples
        positive = flags_of(labels, self.labelling.positive_label)
        return replace(examples, positive=positive, spelled_labels=labels)

    def _examples(
        self, table: Table, read: dict[Field, Column], notes: tuple[str, ...]
    ) -> Examples:
        columns, signs = attribute_columns(self.language, read), np.zeros(len(table), np.bool_)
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


def _sources(language: Language) -> list[tuple[str, object]]:
    return [(attribute.name, attribute.source) for attribute in language.attributes]


def _on_spellings(merged: Sequence[Pair], columns: Iterable[Column]) -> list[str]:
    notes = []
    if merged:
        pairs = (f"{quote(text)} as {quote(value)}" for text, value in dict.fromkeys(merged))
        notes.append(f"Merged spellings: read {listing(pairs, 4)}.")
    if alike := [v for c in columns if isinstance(c, Coded) for v in punctuated(c.values)]:
        pairs = (f"{quote(value)} from {quote(value[:-1])}" for value in alike)
        notes.append(f"Kept apart {listing(pairs, 2)}.")
    return notes
