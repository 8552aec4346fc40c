"""Read the first table of a learning task, in a language that is given, declared or inferred."""

import os
import shlex
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TypedDict

from versionspace.errors import InputError
from versionspace.language import Language
from versionspace.language.language import Paths
from versionspace.phrases import listing, quote
from versionspace.reading.binding import column_list, label_position, labelled_rows
from versionspace.reading.examples import Examples
from versionspace.reading.index import has_index_name, is_index
from versionspace.reading.inference import declared_field, describe, guess_fields
from versionspace.reading.labels import Labelling, assumed_labelling, read_labels, refuse_remarks
from versionspace.reading.reader import Reader
from versionspace.reading.relational_files import problem_language
from versionspace.tables.header import Expected
from versionspace.tables.sources import open_table
from versionspace.tables.table import Table

_ONE_COLUMN = "Separate the columns with commas, and put no quotes around whole lines."


class ReadingOptions(TypedDict, total=False):
    """The keyword arguments that every learner passes on to `read_examples`."""

    negative: object
    ignore: str | int | Iterable[str | int]
    facts: Paths


def read_examples(
    table: object,
    language: "Language | str | os.PathLike[str] | None" = None,
    *,
    label: str | int | None = None,
    positive: object = None,
    negative: object = (),
    ignore: str | int | Iterable[str | int] = (),
    classes: bool = False,
    keep_index: bool = False,
    facts: Paths = (),
) -> Examples:
    """The examples in a path, `-` (standard input), a pandas or polars frame, or a list of dicts.

    `label` and `ignore` take names, or positions from 1. With `classes`, no label needs to be the
    positive one. With `keep_index`, a first column that counts the rows is an attribute too.
    `facts` are Prolog files of background knowledge for a relational language.
    """
    ignored = column_list(ignore)
    if isinstance(language, str | os.PathLike):
        language = Language.from_file(language)
    if language is None or isinstance(language, Language):
        language = problem_language(table, language)
    if isinstance(table, Examples):
        if language not in (None, table.language) or any_given(
            label, positive, negative, ignore, facts
        ):
            raise InputError(
                "These examples are read already, so their language, label and columns are "
                "settled. Give the table itself, or pass those options to read_examples."
            )
        return table.require_all("This learner")
    if language is None:
        if facts:
            raise InputError("Facts need a relational language. Name one.")
        given = Labelling(classes=classes).naming(positive, negative)
        return _read_without_language(table, label, given, ignored, keep_index)
    if not isinstance(language, Language):
        raise InputError(
            f"A language is a Language or a path; this is of type {type(language).__name__}."
        )
    reader = Reader(language.with_facts(facts) if facts else language)
    reader.labelling = replace(reader.labelling, classes=classes)
    return reader.examples(table, label, positive, negative, ignored)


def any_given(*options: object) -> bool:
    """Whether some reading option is not at its default, which is None or no items."""
    return not all(
        option is None or (isinstance(option, list | tuple) and not option) for option in options
    )


def expected_of(
    language: Language | None, label: str | int | None, ignore: Sequence[str | int]
) -> Expected:
    """What the options tell of a table before it is opened."""
    if language is not None:
        return Reader(language).expected(label)
    names = [str(name) for name in (label, *ignore) if name and label_position(name) is None]
    return Expected(names, label_position=label_position(label), text_columns=names)


def _read_without_language(
    source: object,
    label: str | int | None,
    given: Labelling,
    ignore: Sequence[str | int],
    keep_index: bool,
) -> Examples:
    table = open_table(source, expected_of(None, label, ignore))
    if not table.columns:
        raise InputError(f"{table.name} is empty: it has no examples.")
    ignored = {table.find(name) for name in ignore}
    kept = [name for name in table.columns if name not in ignored]
    column = table.find(label) if label is not None else (kept or list(table.columns))[-1]
    table = labelled_rows(table, column)
    table, attributes = _attributes(table, [name for name in kept if name != column], keep_index)
    labelling, labels, merged = read_labels(table, column, given)
    if label is None and given.classes and given.positive is None:
        refuse_remarks(table, column, labelling.seen)
    guesses = []
    if table.declarations:
        declared = {d.column: declared_field(d) for d in table.declarations}
        fields = [declared[name] for name in attributes]
        reader = Reader(Language.from_fields(fields, column, labelling.positive_label))
        table = table.noting(f"Took the language from the header of {table.name}.")
    else:
        guesses = guess_fields(table, attributes, {})
        reader = Reader.guessed(guesses, labelling)
        table = table.noting(*describe(table, guesses))
    table = table.noting(
        *assumed_labelling(labelling, label is not None, given.positive is not None)
    )
    reader.labelling, reader.order = labelling, tuple(table.columns)
    return reader.read(table, guesses, labels, merged)


def _attributes(table: Table, columns: list[str], keep_index: bool) -> tuple[Table, list[str]]:
    if not columns:
        raise InputError(
            f"{table.name} has no column to learn from beside the label (it has "
            f"{listing(map(quote, table.columns))}). "
            + ("Ignore fewer." if len(table.columns) > 1 else _ONE_COLUMN)
        )
    first = next(iter(table.columns))
    may_be_index = columns[0] == first and len(columns) > 1
    if may_be_index and not (keep_index or table.declarations) and is_index(table, first):
        table = table.noting(f"Left out the index column {first}.")
        columns = columns[1:]
    elif may_be_index and has_index_name(first):
        table = table.noting(f"Kept {first} as an attribute; --ignore leaves a column out.")
    if table.has_header and (unnamed := [name for name in columns if name in table.unnamed]):
        position = list(table.columns).index(unnamed[0]) + 1
        raise InputError(
            f"{table.name}: column {position} has no name in the header, and does not count the "
            f"rows. Name it, or leave it out with --ignore {shlex.quote(str(position))}."
        )
    return table, columns
