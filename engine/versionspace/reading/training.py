"""Read training examples, in a language that is given, declared or inferred."""

from __future__ import annotations

import os
import shlex
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, TypedDict

from versionspace.columns import Coded
from versionspace.errors import ColumnsError, InputError
from versionspace.language import Language
from versionspace.language.language import Paths
from versionspace.phrases import listing, quote
from versionspace.reading.binding import expected_of
from versionspace.reading.formats.layout import Expected
from versionspace.reading.inference import describe, id_summary, is_id
from versionspace.reading.labels import Label, Labelling, label_column, label_position, labelled
from versionspace.reading.reader import Examples, Reader
from versionspace.reading.relational_files import problem_language
from versionspace.reading.summary import Summaries, Summary, summarize
from versionspace.text import Sheet

if TYPE_CHECKING:
    from versionspace.reading.table import Table

_ONE_COLUMN = "Separate the columns with commas, and put no quotes around whole lines."


class ReadingOptions(TypedDict, total=False):
    """The keyword arguments that every learner passes on to `read_examples`."""

    negative: object
    ignore: str | int | Iterable[str | int]
    sheet: str | int | None
    facts: Paths


def read_examples(
    table: object,
    language: Language | str | os.PathLike[str] | None = None,
    *,
    label: Label = None,
    positive: object = None,
    negative: object = (),
    ignore: str | int | Iterable[str | int] = (),
    sheet: str | int | None = None,
    classes: bool = False,
    keep_index: bool = False,
    facts: Paths = (),
) -> Examples:
    """The examples in a path, `-` (standard input), a pandas or polars frame, or a list of dicts.

    `label`, `ignore` and a workbook's `sheet` take names, or positions from 1. With `label=False`
    there is no label column, and every row is positive. With `classes`, no label needs to be the
    positive one. With `keep_index`, a column that only identifies the rows is an attribute too.
    `facts` are Prolog files of background knowledge for a relational language.
    """
    if isinstance(table, Examples):
        is_same = _language(language) in (None, table.language)
        if any_given(label, positive, negative, ignore, sheet, facts) or not is_same:
            raise InputError(
                "These examples are read already, so their language, label and columns are "
                "settled. Give the table itself, or pass those options to read_examples."
            )
        return table.require_all("This learner")
    labels = {"label": label, "positive": positive, "negative": negative, "classes": classes}
    task = TrainingOptions.of(table, language, facts, None, ignore, keep_index=keep_index, **labels)
    return task.read(in_sheet(table, sheet))


def _language(language: object) -> Language | None:
    if isinstance(language, str | os.PathLike):
        return Language.from_file(language)
    if language is None or isinstance(language, Language):
        return language
    raise InputError(
        f"A language is a Language or a path; this is of type {type(language).__name__}."
    )


def any_given(*options: object) -> bool:
    """Whether some reading option is not at its default, which is None or no items."""
    return not all(
        option is None or (isinstance(option, list | tuple) and not option) for option in options
    )


def in_sheet(source: object, sheet: str | int | None) -> object:
    """The source, or this sheet of it."""
    if sheet is None:
        return source
    if not isinstance(source, str | os.PathLike):
        raise InputError("Only a workbook has sheets. Give its path, or leave out the sheet.")
    return Sheet(source, sheet)


@dataclass(frozen=True)
class TrainingOptions:
    """What the user said about a table of training examples.

    `reader` has the given language, or is that of the `earlier` examples, which these continue.
    """

    reader: Reader | None = None
    earlier: Examples | None = None
    label: Label = None
    positive: object = None
    negative: object = ()
    ignore: Sequence[str | int] = ()
    classes: bool = False
    keep_index: bool = False

    @classmethod
    def of(
        cls,
        source: object,
        language: Language | str | os.PathLike[str] | None = None,
        facts: Paths = (),
        earlier: Examples | None = None,
        ignore: str | int | Iterable[str | int] = (),
        **options: Any,
    ) -> TrainingOptions:
        ignored = [ignore] if isinstance(ignore, str | int) else list(ignore)
        task = cls(None, earlier, ignore=ignored, **options)
        if earlier is not None:
            return replace(task, reader=earlier.reader)
        if (language := problem_language(source, _language(language))) is None:
            if facts:
                raise InputError("Facts need a relational language. Name one.")
            return task
        reader = Reader(language.with_facts(facts) if facts else language)
        reader.labelling = replace(reader.labelling, classes=task.classes)
        return replace(task, reader=reader)

    def expected(self) -> Expected:
        """What the options tell of a table before it is opened."""
        if self.reader is not None:
            return expected_of(self.reader, self.label)
        names = [str(n) for n in (self.label, *self.ignore) if n and label_position(n) is None]
        return Expected(names, label_position=label_position(self.label))

    def read(self, source: object, summaries: Summaries | None = None) -> Examples:
        """If the source has only some rows of a table, `summaries` are those of the whole."""
        if self.reader is not None:
            options = self.label, self.positive, self.negative, self.ignore
            return self.reader.examples(source, *options, earlier=self.earlier, summaries=summaries)
        from versionspace.reading.formats.sources import open_table

        table, label, columns = self._columns(open_table(source, self.expected()))
        given = Labelling(classes=self.classes).naming(self.positive, self.negative)
        table, labelling, labels = labelled(
            table, label, given, summaries, is_named=self.label is not None
        )
        return inferred_examples(table, columns, labelling, labels, summaries, self.keep_index)

    def opened(self, part: Table) -> tuple[Table, str | None]:
        """A part of a table, with the names and rows that `read` gives it, and its label column."""
        if self.reader is not None:
            return self.reader.opened(part, self.label, self.ignore)
        return self._columns(part)[:2]

    def summaries(self, table: Table, reader: Reader | None) -> dict[str, Summary]:
        """Of an `opened` part. The ids that the `reader` so far leaves out need no full summary."""
        if self.reader is not None:
            return self.reader.summaries(table)
        ids = {name: id_summary(table, name) for name in self._columns(table)[2]}
        return ids | _summaries(table, reader.columns if reader else list(ids), ids)

    def _columns(self, table: Table) -> tuple[Table, str | None, list[str]]:
        """The table without blank rows, its label column, and those that may be attributes."""
        if not table.columns:
            raise InputError(f"{table.name} is empty: it has no examples.")
        label, columns = label_column(table, self.label, self.ignore, Labelling(), ())
        if not columns:
            raise InputError(
                f"{table.name} has no column to learn from beside the label (it has "
                f"{listing(map(quote, table.columns))}). "
                + ("Ignore fewer." if len(table.columns) > 1 else _ONE_COLUMN)
            )
        return table.without_blank_rows(label or columns[-1]), label, columns


def inferred_examples(
    table: Table,
    columns: Sequence[str],
    labelling: Labelling,
    labels: Coded,
    summaries: Summaries | None = None,
    keep_index: bool | None = False,
) -> Examples:
    """The examples in the language that the table declares, or that its cells suggest.

    With `keep_index=None`, a column is left out as an id only if its name says so.
    """
    ids = summaries or {name: id_summary(table, name) for name in columns}
    verdicts = {name: not keep_index and is_id(table, name, ids[name]) for name in columns}
    kept = [name for name in columns if not verdicts[name]] or list(columns[-1:])
    is_strict = keep_index is False and len(columns) > 1 and table.roles is None
    faults = {
        name: _on_counter(table, name) for name in kept if verdicts[name] is None and is_strict
    }
    faults |= {n: _on_nameless(table, n) for n in kept if n in table.unnamed and table.has_header}
    summaries = (
        {name: summaries[name] for name in kept} if summaries else _summaries(table, kept, ids)
    )
    reader = Reader.inferred(table, summaries, labelling)
    left_out = [name for name in columns if name not in summaries]
    plural = "s" * (len(left_out) > 1)
    notes = [f"Left out the index column{plural} {listing(left_out)}."] if left_out else []
    if table.roles is None:
        notes += describe(table, reader.fields, summaries)
    else:
        notes.append(f"Took the language from the header of {table.name}.")
    try:
        examples = reader.read(replace(table, notes=(*notes, *table.notes)), labels, summaries)
    except ColumnsError as error:
        faults |= error.faults
    if faults:
        raise _undecided(table, faults) if keep_index is not None else ColumnsError.of(faults)
    return examples


def _summaries(table: Table, columns: Sequence[str], ids: Summaries) -> dict[str, Summary]:
    found = table.map(summarize, [table.columns[name] for name in columns])
    return {n: replace(ids[n], traits=s.traits) for n, s in zip(columns, found, strict=True)}


def _on_counter(table: Table, column: str) -> str:
    return (
        f"{table.places[0]}: the first column, {quote(column)}, counts up by one, so it may be an "
        "index or an attribute."
    )


def _on_nameless(table: Table, column: str) -> str:
    position = list(table.columns).index(column) + 1
    return f"{table.name}: column {position} has no name in the header. Name it."


def _undecided(table: Table, faults: dict[str, str]) -> ColumnsError:
    """Each of these columns can be corrected, declared or left out."""
    positions = {name: str(number) for number, name in enumerate(table.columns, 1)}
    names = [positions[name] if name in table.unnamed else name for name in faults]
    options = [word for name in names for word in ("--ignore", name)]
    return ColumnsError.of(
        faults,
        f"To read {'a' if len(faults) > 1 else 'the'} column in another way, declare it in a "
        f"language file. To learn without {'them' if len(faults) > 1 else 'it'}, add "
        f"{shlex.join(options)}.",
        options,
    )
