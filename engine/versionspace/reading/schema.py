"""A schema: how each column that a language uses is read. It is settled once, and saved."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Self, cast

from versionspace.columns import Coded, Column
from versionspace.errors import ColumnsError
from versionspace.language import Language
from versionspace.language.model import Field
from versionspace.phrases import listing, quote
from versionspace.reading.derived import attribute_columns, attribute_values
from versionspace.reading.fields import FieldReader
from versionspace.reading.inference import inferred_field, marks_shown, style_of
from versionspace.reading.labels import Labelling
from versionspace.reading.numbers import COMMA, POINT
from versionspace.reading.problems import BadCell
from versionspace.reading.rows import Instance, RowReader
from versionspace.reading.summary import Summaries, Summary, summarize
from versionspace.terms import MISSING, Value

if TYPE_CHECKING:
    from versionspace.reading.table import Table

Pair = tuple[str, str]


class Schema:
    """A language, a `FieldReader` for each of its fields, and what is known of the labels.

    `order` names the columns of the first table, for later ones that have no header.
    """

    def __init__(self, language: Language) -> None:
        self.language = language
        self.fields = [FieldReader(field) for field in language.fields]
        self.labelling = Labelling.of(language)
        self.order: tuple[str, ...] = ()
        self.columns = list(dict.fromkeys(field.column for field in language.fields))
        self._has_tags = any(field.cell == "tags" for field in language.fields)
        self._is_direct = [a.source for a in language.attributes] == list(language.fields)

    @classmethod
    def inferred(cls, table: Table, summaries: Summaries, labelling: Labelling) -> Self:
        """The schema of the summarized columns, of the types that are declared or shown."""
        fields = [
            Field(name, said.type, said.values, ordered=said.ordered)
            if (said := table.declarations.get(name))
            else inferred_field(name, summary)
            for name, summary in summaries.items()
        ]
        column, positive = labelling.column, labelling.positive_label
        schema = cls(Language.from_fields(fields, column, positive, table.roles is None))
        schema.labelling, schema.order = labelling, tuple(table.columns)
        schema._settle(table, summaries)
        return schema

    def settled(self, table: Table, summaries: Summaries) -> Self:
        """The schema of all the training examples, given their summaries. It knows no value yet."""
        language = self.language
        if language.inferred:
            fields = [
                each.field
                if each.style.is_declared or each.field.domain
                else inferred_field(each.field.column, summaries[each.field.column])
                for each in self.fields
            ]
            if tuple(fields) != language.fields:
                language = Language.from_fields(fields, language.label, language.positive, True)
        schema = type(self)(language)
        schema.labelling, schema.order = self.labelling, self.order
        for each, earlier in zip(schema.fields, self.fields, strict=True):
            each.style = earlier.style
        schema._settle(table, summaries)
        return schema

    def _settle(self, table: Table, summaries: Summaries) -> None:
        marks = marks_shown(summaries, self.language.fields)
        for each in self.fields:
            name, earlier = each.field.column, each.style
            declared = table.declarations.get(name)
            # Text that a language declares is taken as it is, even if it is all 0 and 1.
            is_plain = each.field.cell == "text" and not self.language.inferred
            summary = Summary() if is_plain else summaries[name]
            each.style = replace(
                style_of(each.field, summary, marks, table.separator),
                is_declared=earlier.is_declared or declared is not None,
                date_format=earlier.date_format or (declared.date_format if declared else None),
                header=earlier.header or table.headers.get(name),
            )

    def completed(self, table: Table, summaries: Summaries | None = None) -> Self:
        """A copy for a table to classify, which may settle only what training left open.

        A model that learned from whole numbers, say, does not know which decimal mark to expect.
        """
        schema = self.copy()
        unsettled = [
            each
            for each in schema.fields
            if each.is_unsettled and table.columns[each.field.column].is_text
        ]
        found = summaries or self.summaries(table, [each.field.column for each in unsettled])
        marks = marks_shown(found, [each.field for each in unsettled])
        marks = marks or {POINT, COMMA}.intersection(each.style.decimal for each in self.fields)
        for each in unsettled:
            shown = style_of(each.field, found[each.field.column], marks, table.separator)
            # A schema that has seen no label has learned from no table, and so knows no unit.
            unit = each.style.unit if self.labelling.seen else shown.unit
            each.style = replace(each.style, decimal=shown.decimal, order=shown.order, unit=unit)
        return schema

    def summaries(self, table: Table, columns: Sequence[str] | None = None) -> dict[str, Summary]:
        """Of these columns, or of all. The text that a language file declares needs none."""
        names = self.columns if columns is None else columns
        measures = {f.column for f in self.language.fields if f.is_numeric or f.is_dated}

        def summary(name: str) -> Summary:
            is_needed = self.language.inferred or name in measures
            return summarize(table.columns[name]) if is_needed else Summary(len(table))

        return dict(zip(names, table.map(summary, names), strict=True))

    def counted(self, table: Table, summaries: Summaries) -> dict[str, Summary]:
        """The summaries with the rows of each spelling, for examples that will not all be kept."""
        names = [each.field.column for each in self.fields if each.is_open]
        counts = table.map(lambda name: table.columns[name].counts(), names)
        pairs = zip(names, counts, strict=True)
        return {**summaries, **{name: replace(summaries[name], counts=own) for name, own in pairs}}

    @property
    def settings(self) -> object:
        """All that bears on a row's values and sign, but for how the values are spelled."""
        styles = [(s.decimal, s.unit.key, s.order, s.bits) for s in (f.style for f in self.fields)]
        return self.language.fields, styles, (self.labelling.positive_label or "").casefold()

    def field(self, field: Field) -> FieldReader:
        return self.fields[self.language.fields.index(field)]

    def copy(self) -> Self:
        other = object.__new__(type(self))
        vars(other).update(vars(self), fields=[field.copy() for field in self.fields])
        vars(other).pop("_rows", None)
        return other

    def forgetting(self, keep: Mapping[str, Collection[str]]) -> Self:
        """A copy that knows only these values of these columns, and their spellings."""
        schema = self.copy()
        for index, each in enumerate(self.fields):
            if (name := each.field.column) in keep and not each.field.domain:
                kept = schema.fields[index] = FieldReader(each.field, each.style)
                words = [word for word in each.words.values if word in keep[name]]
                kept.remember(words if each.field.cell == "text" else [tuple(words)])
                values = {*keep[name], MISSING}
                kept.aliases = {text: v for text, v in each.aliases.items() if v in values}
        return schema

    def read_fields(
        self, table: Table, summaries: Summaries, *, remember: bool
    ) -> tuple[dict[Field, Column], list[str]]:
        """Each field's column, and notes on its spellings. One error names all faulty columns."""

        def read(each: FieldReader) -> tuple[Column, list[Pair]] | BadCell:
            name = each.field.column
            cells, counts = table.columns[name], summaries.get(name, Summary()).counts
            try:
                return each.column(cells, lambda: counts or cells.counts(), remember=remember)
            except BadCell as fault:
                return fault

        columns, merged, faults = {}, list[Pair](), dict[str, BadCell]()
        for field, found in zip(self.language.fields, table.map(read, self.fields), strict=True):
            if isinstance(found, BadCell):
                faults[field.column] = found
            else:
                columns[field] = found[0]
                merged += found[1]
        if faults:
            sentences = {name: str(fault.in_table(table, name)) for name, fault in faults.items()}
            rows = [row for name, fault in faults.items() for row in fault.rows(table, name)]
            raise ColumnsError.of(sentences, rows=[row for row in rows if row is not None])
        return columns, _on_spellings(merged, self.fields, columns)

    def attribute_columns(self, read: Mapping[Field, Column]) -> tuple[Column, ...]:
        """One column for each attribute, from those of the fields."""
        return tuple(read.values()) if self._is_direct else attribute_columns(self.language, read)

    def row(self, instance: Instance, remember: bool = False) -> tuple[Value, ...]:
        """One value for each attribute. With `remember`, new values keep this spelling."""
        values = self._rows.values(instance, remember)
        return values if self._is_direct else self._derived(values)

    def added_row(self, instance: Instance) -> tuple[Value, ...] | None:
        """`row` for one more training example, or None if it may call for another schema."""
        values = self._rows.added_values(instance)
        return values if self._is_direct or values is None else self._derived(values)

    def _derived(self, values: Sequence[Value]) -> tuple[Value, ...]:
        return attribute_values(self.language, dict(zip(self.language.fields, values, strict=True)))

    @cached_property
    def _rows(self) -> RowReader:
        return RowReader(self.fields, self.language.inferred)

    def snapshot(self, instance: Instance) -> Instance:
        """A copy that stays as it is when the caller changes the instance, or its list of tags."""
        if type(instance) is dict and not self._has_tags:
            return instance.copy()
        if isinstance(instance, str):
            return instance
        cells = dict(instance)
        return {name: copy(cell) for name, cell in cells.items()} if self._has_tags else cells


def _on_spellings(
    merged: Sequence[Pair], fields: Sequence[FieldReader], columns: Mapping[Field, Column]
) -> list[str]:
    """Notes on the spellings that were merged, and on those that look alike but were not."""
    notes = []
    if merged:
        pairs = (f"{quote(text)} as {quote(value)}" for text, value in dict.fromkeys(merged))
        notes.append(f"Merged spellings: read {listing(pairs, 4)}.")
    texts = ((each, columns[each.field]) for each in fields if each.field.cell == "text")
    if alike := [value for each, column in texts for value in each.punctuated(cast(Coded, column))]:
        pairs = (f"{quote(value)} from {quote(value[:-1])}" for value in alike)
        notes.append(f"Kept apart {listing(pairs, 2)}.")
    return notes
