"""Examples, as the learners take them, and the reader that makes them by a schema.

The two are in one module because each leads to the other: examples carry their reader, which
reads later rows and tables onto the same values.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from itertools import accumulate
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from versionspace.budgets import Progress
from versionspace.columns import Coded, Column, Flags, Places, Rows
from versionspace.errors import InputError
from versionspace.language import Language
from versionspace.language.model import Field
from versionspace.reading.binding import bind, expected_of
from versionspace.reading.labels import Label, Labelling, label_column, labelled
from versionspace.reading.rows import Instance
from versionspace.reading.schema import Schema
from versionspace.reading.summary import Summaries, added
from versionspace.terms import MISSING, Value

if TYPE_CHECKING:
    from versionspace.reading.table import Table

__all__ = ["Examples", "Extract", "Instance", "Origin", "Reader", "displayed"]


@dataclass(frozen=True, eq=False, repr=False)
class Examples:
    """One column for each attribute of a language, with each row's sign and place.

    Instances are examples whose signs mean nothing. `origin` is None where there is no table.
    Of a table that was read in batches only some examples are kept, and `extract` says which.
    `weights`, if any, say how much each row counts for a learner that weighs its errors.
    """

    language: Language
    columns: tuple[Column, ...]
    positive: Flags
    places: Places
    notes: tuple[str, ...] = ()
    labelling: Labelling = field(default_factory=Labelling)
    spelled_labels: Coded | None = None
    origin: Origin | None = None
    extract: Extract | None = None
    weights: NDArray[np.float64] | None = None

    def __len__(self) -> int:
        return len(self.positive)

    def __repr__(self) -> str:
        return f"<Examples: {len(self):,} rows, {int(self.positive.sum()):,} positive>"

    @property
    def label(self) -> str | None:
        """The name of the label column."""
        return self.labelling.column

    @property
    def positive_label(self) -> str | None:
        return self.labelling.positive_label

    @cached_property
    def labels(self) -> Coded:
        """Each row's label, as the table spells it."""
        if self.spelled_labels is None:
            return self.labelling.spelled(self.positive)
        return self.spelled_labels

    @cached_property
    def reader(self) -> Reader:
        """Reads more rows onto the same values. What it remembers changes no examples."""
        return self.origin.reader.copy() if self.origin else Reader(self.language)

    def take(self, rows: ArrayLike) -> Examples:
        """The examples with these indices, or with these flags set."""
        given = np.asarray(rows)
        chosen = np.flatnonzero(given) if given.dtype == np.bool_ else given.astype(np.intp)
        return replace(
            self,
            columns=tuple(column.take(chosen) for column in self.columns),
            positive=self.positive[chosen],
            places=self.places.take(chosen),
            spelled_labels=None if self.spelled_labels is None else self.labels.take(chosen),
            origin=self.origin and self.origin.take(chosen),
            extract=None,
            weights=None if self.weights is None else self.weights[chosen],
        )

    def with_positive(self, flags: ArrayLike) -> Examples:
        """The same rows and labels, as examples of another concept."""
        positive = np.asarray(flags, np.bool_)
        if positive.shape != self.positive.shape:
            raise InputError(f"There are {len(self):,} examples, but {positive.size:,} signs.")
        return replace(self, positive=positive)

    @property
    def whole(self) -> Extract:
        """Where these examples stand among all that were read."""
        return self.extract or Extract(np.arange(len(self)), len(self), int(self.positive.sum()))

    def summaries(self, *, counted: bool = False) -> Summaries:
        """The summary of each column, over all the examples that were read."""
        if self.extract and self.extract.summaries:
            return self.extract.summaries
        if self.origin is None:
            return {}
        reader, table = self.origin.reader, self.origin.compact().table
        summaries = reader.summaries(table)
        return reader.counted(table, summaries) if counted else summaries

    def number(self, row: int) -> int:
        """The number by which users know an example: from 1, among all that were read."""
        return (row if self.extract is None else int(self.extract.rows[row])) + 1

    def row_of(self, number: int) -> int:
        return int(np.searchsorted(self.extract.rows, number - 1)) if self.extract else number - 1

    def require_all(self, purpose: str) -> Examples:
        """These examples, unless some were not kept."""
        if self.extract is not None:
            raise InputError(
                f"{purpose} needs every example, and this space kept only the {len(self):,} of "
                f"{self.extract.total:,} that bound it, because its table was read in batches. "
                "Learn from the table again with --no-stream (in Python, stream=False)."
            )
        return self

    def place(self, row: int) -> str:
        """Such as `sports.csv, line 5`, or `row 3`."""
        return self.places[row]

    def row(self, row: int) -> tuple[Value, ...]:
        """One value for each attribute."""
        return tuple([column.at(row) for column in self.columns])

    def cells(self, row: int, most: int | None = None) -> dict[str, Any]:
        """For display: the value in each table column that is used, or in the first `most`."""
        named: Iterable[tuple[str, Column]] = zip(self.language.names, self.columns, strict=True)
        if self.origin is not None:
            row = row if self.origin.rows is None else int(self.origin.rows[row])
            named = ((used.column, column) for used, column in self.origin.read.items())
        values: dict[str, Any] = {}
        for name, column in named:
            if len(values) == most:
                break
            values.setdefault(name, displayed(column.at(row)))
        return values


def displayed(value: Value) -> object:
    """A value as a cell would spell it, or None if it is missing."""
    if isinstance(value, tuple):
        return "; ".join(map(str, value)) or "-"
    return None if value == MISSING else value


@dataclass(frozen=True, eq=False)
class Origin:
    """The table behind some examples, its fields as they were read, and which rows they are.

    It is kept so that the examples can be saved, and read again with others.
    """

    table: Table
    read: Mapping[Field, Column]
    reader: Reader
    rows: Rows | None = None

    def take(self, rows: Rows) -> Origin:
        return replace(self, rows=rows if self.rows is None else self.rows[rows])

    def compact(self) -> Origin:
        """The same, without the rows that were not taken."""
        if self.rows is None:
            return self
        read = {field: column.take(self.rows) for field, column in self.read.items()}
        return Origin(self.table.take(self.rows), read, self.reader)

    def __reduce__(self) -> tuple[type[Origin], tuple[Table, Mapping[Field, Column], Reader]]:
        kept = self.compact()
        return Origin, (kept.table, kept.read, kept.reader)


@dataclass(frozen=True, eq=False)
class Extract:
    """Of a table that was not kept whole: the sorted indices of the rows kept, and its totals."""

    rows: Rows
    total: int
    positives: int
    summaries: Summaries = field(default_factory=dict)

    @classmethod
    def joined(cls, parts: Sequence[Extract]) -> Extract:
        """The extract of the tables one after another."""
        starts = accumulate((part.total for part in parts), initial=0)
        return cls(
            np.concatenate([part.rows + start for part, start in zip(parts, starts, strict=False)]),
            sum(part.total for part in parts),
            sum(part.positives for part in parts),
            reduce(added, (part.summaries for part in parts)),
        )


class Reader(Schema):
    """Reads tables by a schema. `Reader(language)` is an `AtomReader` if it must be.

    Only `row`, `added_row` and `read` change a reader. The other methods read with a copy, which
    the examples then carry.
    """

    for_atoms: ClassVar[type[Reader]]
    """`AtomReader`, which builds on this class and so cannot be imported here."""

    def __new__(cls, language: Language | None = None) -> Reader:
        return object.__new__(cls.for_atoms if language and language.relational else cls)

    def instances(self, source: object) -> Examples:
        """The rows of a table that needs no labels, or of examples that were read already."""
        if isinstance(source, Examples):
            return self.adopted(source)
        table = self._open(source, None)
        return self.completed(table).read(table, remember=False)

    def batches(
        self, source: object, stream: bool | None = None, progress: Progress | None = None
    ) -> Iterator[Examples]:
        """`instances`, in batches if the file is large or `stream` asks for them."""
        if self.language.relational:
            yield self.instances(source)
            return
        from versionspace.reading.formats.batches import READ_WHOLE, LongFile

        if (file := LongFile.at(source, stream)) is None:
            whole = self.instances(source)
            yield replace(whole, notes=(*whole.notes, READ_WHOLE)) if stream else whole
            return

        def tables(progress: Progress | None = None) -> Iterator[Table]:
            return (self._open(table, None) for table in file.batches(expected_of(self), progress))

        def summaries(table: Table) -> Summaries:
            return self.summaries(table, [f.field.column for f in self.fields if f.is_unsettled])

        of_file: Summaries = {}
        for table in tables(progress):
            found = of_file or summaries(table)
            # Only the whole column can tell what `1.234` means, if the model does not know.
            if not of_file and any(summary.is_ambiguous for summary in found.values()):
                found = of_file = reduce(added, map(summaries, tables()))
            yield self.completed(table, found).read(table, remember=False)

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
        # Their numbers and dates are values already, whatever style this reader has.
        for each, other in zip(reader.fields, origin.reader.fields, strict=True):
            each.style = each.style if each.field.cell == "text" else other.style
        again = reader.read(origin.compact().table, remember=False)
        return replace(examples, columns=again.columns, origin=again.origin)

    def _words(self) -> list[object]:
        return [field.words for field in self.fields if field.is_open]

    def examples(
        self,
        source: object,
        label: Label = None,
        positive: object = None,
        negative: object = (),
        ignore: Sequence[str | int] = (),
        *,
        earlier: Examples | None = None,
        summaries: Summaries | None = None,
    ) -> Examples:
        """The rows of a labelled table.

        They settle the schema if they are the first, or continue the `earlier` training examples.
        If the source has only some rows of a table, `summaries` are those of the whole.
        """
        table, column = self.opened(source, label, ignore)
        known = self.labelling
        if known.column not in (None, column) and known.column in table.columns:
            known = Labelling(classes=known.classes)
        is_named = label is not None or known.column is not None or known.is_all_positive
        given = known.naming(positive, negative)
        table, labelling, labels = labelled(table, column, given, summaries, is_named=is_named)
        reader = self._for_examples(table, earlier, summaries)
        reader.labelling, reader.order = labelling, self.order or tuple(table.columns)
        return reader.read(table, labels, summaries)

    def from_rows(
        self,
        instances: Sequence[Instance],
        positive: Sequence[bool],
        first_row: int = 1,
        earlier: Examples | None = None,
    ) -> Examples:
        """Examples of these instances. If they continue `earlier` ones, the schema may change."""
        from versionspace.reading.table import Table

        given = [self._rows.cells(instance) for instance in instances]
        cells = {name: [row[name] for row in given] for name in self.columns}
        table = Table.of_lists(cells, Places.of("row", np.arange(len(given)) + first_row))
        reader = self.completed(table) if earlier is None else self._for_examples(table, earlier)
        return reader.read(table).with_positive(positive)

    def _for_examples(
        self, table: Table, earlier: Examples | None, summaries: Summaries | None = None
    ) -> Reader:
        if earlier is None and self.labelling.seen:
            return self.completed(table)
        summaries = summaries or self.summaries(table)
        if earlier is not None and earlier.origin is not None:
            summaries = added(earlier.summaries(), summaries)
            table = replace(table, separator=earlier.origin.table.separator or table.separator)
        return self.settled(table, summaries)

    def opened(
        self, source: object, label: Label, ignore: Sequence[str | int]
    ) -> tuple[Table, str | None]:
        """A labelled table under the language's names and without blank rows, and its label."""
        table = self._open(source, label)
        column, _ = label_column(table, label, ignore, self.labelling, self.columns)
        return table.without_blank_rows(column or self.columns[-1]), column

    def _open(self, source: object, label: Label) -> Table:
        from versionspace.reading.formats.sources import open_table

        return bind(open_table(source, expected_of(self, label)), self, label)

    def read(
        self,
        table: Table,
        labels: Coded | None = None,
        summaries: Summaries | None = None,
        *,
        remember: bool = True,
    ) -> Examples:
        """Read a table whose columns have the language's names. This changes the reader."""
        read, notes = self.read_fields(table, summaries or {}, remember=remember)
        positive, label = np.zeros(len(table), np.bool_), self.labelling.positive_label
        if labels is not None and label in labels.values:
            positive = labels.codes == labels.values.index(label)
        return Examples(
            self.language,
            self.attribute_columns(read),
            positive,
            table.places,
            (*table.notes, *notes),
            self.labelling,
            labels,
            Origin(table, read, self),
            weights=table.weights,
        )


def _sources(language: Language) -> list[tuple[str, object]]:
    return [(attribute.name, attribute.source) for attribute in language.attributes]
