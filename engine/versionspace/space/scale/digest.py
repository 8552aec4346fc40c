"""Parts of a table, reduced to the rows that bound its space. They merge in any grouping."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from versionspace.errors import InputError
from versionspace.logic import Floor, Logic
from versionspace.reading import Examples, Reader, read_examples
from versionspace.reading.extract import Extract
from versionspace.space.scale.essential import counted_values, essential_positives
from versionspace.space.state.evidence import Evidence
from versionspace.tables.assembly import without_blank_rows
from versionspace.tables.columns import Rows
from versionspace.tables.table import Table, continued

_TELLING_SPELLINGS = 32
"""This many spellings settle the type of a column, or which label is the positive one."""


@dataclass(frozen=True, eq=False)
class Digest:
    """Some rows of a table, as spelled. `error` is why they could not be read by the plan."""

    table: Table
    extract: Extract
    error: InputError | None = None


@dataclass(frozen=True, eq=False)
class Plan:
    """How to read every part, as far as a sample of the table tells.

    `reader` is None if the sample is not enough. `floors` are those of the sample's positives, and
    None if the negatives are to be passed over, because too few positives are known to thin them.
    """

    options: Mapping[str, Any]
    sample: Table
    reader: Reader | None
    floors: tuple[Floor, ...] | None

    @classmethod
    def of(cls, sample: Table, options: Mapping[str, Any], *, keeps_negatives: bool) -> "Plan":
        try:
            examples = read_examples(sample, **options)
        except InputError:
            return cls(options, sample, None, None)
        reader = examples.reader
        # A part need not hold the positive label, nor any other known one.
        reader.labelling = replace(reader.labelling, classes=True)
        floors = Evidence.of(examples).floors if keeps_negatives else None
        return cls(options, sample, reader, floors)

    def reads_like(self, other: "Plan") -> bool:
        return self.reader is not None and _settings(self.reader) == _settings(other.reader)

    def read(self, table: Table) -> Examples:
        assert self.reader is not None
        return self.reader.examples(table, self.options["label"], ignore=self.options["ignore"])


def digested(part: Table, plan: Plan) -> Digest:
    if len(part):
        part = without_blank_rows(part, list(part.columns.values())[-1])
    digest, examples, set_aside = _thinned(
        Digest(part, Extract(np.arange(len(part)), len(part), 0)), plan
    )
    positives = 0 if examples is None else int(examples.positive.sum())
    return replace(
        digest, extract=replace(digest.extract, positives=positives, set_aside=set_aside)
    )


def merged(first: Digest, second: Digest, plan: Plan) -> Digest:
    table = continued([first.table, second.table])
    both = Digest(
        table, Extract.joined([first.extract, second.extract]), first.error or second.error
    )
    digest, _, set_aside = _thinned(both, plan)
    extract = replace(digest.extract, set_aside=both.extract.set_aside + set_aside)
    return replace(digest, extract=extract)


def telling_rows(table: Table) -> Rows:
    """Rows from which the same language is inferred as from the whole table."""
    rows = table.map(lambda cells: cells.first_rows(_TELLING_SPELLINGS), table.columns.values())
    return np.unique(np.concatenate([np.zeros(0, np.intp), *rows]))


def _thinned(digest: Digest, plan: Plan) -> tuple[Digest, Examples | None, int]:
    """The reduced digest, the examples that were read, and how many dropped ones were set aside."""
    table, error = digest.table, digest.error
    rows, examples, set_aside = telling_rows(table), None, 0
    if plan.reader is not None and error is None and len(table):
        try:
            examples = plan.read(table)
        except InputError as fault:
            wider = continued([plan.sample, table.take(rows)])
            if plan.reads_like(Plan.of(wider, plan.options, keeps_negatives=False)):
                raise
            error = fault
        else:
            logic = Logic(examples.reader)
            rows = np.union1d(rows, _essential(logic, examples, plan.floors))
            is_unusable = ~examples.positive & logic.lacking(examples.columns)
            set_aside = int(is_unusable.sum() - is_unusable[rows].sum())
    extract = replace(digest.extract, rows=digest.extract.rows[rows])
    return Digest(table.take(rows).detached(), extract, error), examples, set_aside


def _essential(logic: Logic, examples: Examples, floors: tuple[Floor, ...] | None) -> Rows:
    rows = [essential_positives(logic, examples), counted_values(logic, examples)]
    if floors is not None:
        evidence = replace(Evidence.empty(logic), floors=floors)
        rows.append(evidence.extended(examples.columns, examples.positive).border.numbers)
    return np.concatenate(rows)


def _settings(reader: Reader | None) -> object:
    if reader is None:
        return None
    positive = (reader.labelling.positive_label or "").casefold()
    return reader.language.fields, [field.style for field in reader.fields], positive
