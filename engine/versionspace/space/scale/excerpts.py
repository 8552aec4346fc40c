"""Parts of a table, reduced to the rows that bound its space. They merge in any grouping."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from versionspace.columns import Rows
from versionspace.errors import ColumnsError, InputError
from versionspace.logic import Floor, Logic
from versionspace.reading import Examples, Reader
from versionspace.reading.numbers import POINT
from versionspace.reading.reader import Extract
from versionspace.reading.summary import AMBIGUOUS, AMBIGUOUS_DATE, WORD, Summary
from versionspace.reading.training import TrainingOptions
from versionspace.space.scale.essential import essential_rows
from versionspace.space.state.evidence import Evidence

if TYPE_CHECKING:
    from versionspace.reading.table import Table

_MOST_SPELLINGS = 4096
"""Of labels, and of sets of tags, a part keeps a row for each of so many spellings."""


@dataclass(frozen=True, eq=False)
class Excerpt:
    """Some rows of a table, as spelled. `error` is why the plan could not read all the others."""

    table: Table
    extract: Extract
    error: InputError | None = None

    def followed_by(self, other: Excerpt) -> Excerpt:
        return Excerpt(
            self.table.followed_by(other.table),
            Extract.joined([self.extract, other.extract]),
            self.error or other.error,
        )

    def keeping(self, rows: Rows) -> Excerpt:
        table = self.table.take(rows)
        columns = {name: cells.detached() for name, cells in table.columns.items()}
        extract = replace(self.extract, rows=self.extract.rows[rows])
        return replace(self, table=replace(table, columns=columns), extract=extract)

    def examples(self, task: TrainingOptions) -> Examples:
        """The rows, read by the schema of all that they stand for."""
        return replace(task.read(self.table, self.extract.summaries), extract=self.extract)


@dataclass(frozen=True, eq=False)
class Plan:
    """How to read every part, as far as the parts so far tell.

    `reader` is None if they do not tell enough. `floors` are those of their positives, and None if
    the negatives are to be passed over, because too few positives are known to thin them.
    """

    task: TrainingOptions
    reader: Reader | None = None
    floors: tuple[Floor, ...] | None = None

    @classmethod
    def of(cls, task: TrainingOptions, examples: Examples, *, keeps_negatives: bool) -> Plan:
        reader = examples.reader.copy()
        # A part need not hold the positive label, nor any other known one.
        reader.labelling = replace(reader.labelling, classes=True)
        positives = examples.take(examples.positive)
        return cls(task, reader, Evidence.of(positives).floors if keeps_negatives else None)

    def reads_like(self, other: Reader) -> bool:
        return self.reader is not None and self.reader.settings == other.settings

    def read(self, table: Table) -> Examples:
        assert self.reader is not None
        return self.reader.examples(table, self.task.label, ignore=self.task.ignore)

    def whole(self, part: Table) -> Excerpt:
        """All the rows of a part, and no summary."""
        table, _ = self.task.opened(part)
        return Excerpt(table, Extract(np.arange(len(table)), len(table), 0))

    def summarized(self, part: Table) -> Excerpt:
        """All the rows of a part, with its summaries."""
        table, label = self.task.opened(part)
        summaries = self.task.summaries(table, self.reader)
        if self.reader is not None:
            summaries = self.reader.counted(table, summaries)
            if label is not None:
                summaries[label] = Summary(len(table), counts=table.columns[label].counts())
        return Excerpt(table, Extract(np.arange(len(table)), len(table), 0, summaries=summaries))

    def excerpt(self, part: Table) -> Excerpt:
        excerpt, examples = self._thinned(self.summarized(part))
        positives = 0 if examples is None else int(examples.positive.sum())
        return replace(excerpt, extract=replace(excerpt.extract, positives=positives))

    def merged(self, first: Excerpt, second: Excerpt) -> Excerpt:
        both = first.followed_by(second)
        return both if both.error else self._thinned(both)[0]

    def _thinned(self, excerpt: Excerpt) -> tuple[Excerpt, Examples | None]:
        """The excerpt with only the rows that matter, and all its rows as examples, if readable."""
        rows = self._spelling_rows(excerpt.table)
        if self.reader is None:
            rows = np.union1d(rows, _suspect_rows(excerpt))
        if self.reader is None or not len(rows):
            return excerpt.keeping(rows), None
        try:
            examples = self.read(excerpt.table)
        except InputError as error:
            # Later parts may call for a schema that reads these rows. If not, they are refused.
            faulty = error.rows if isinstance(error, ColumnsError) else ()
            rows = np.union1d(rows, np.array(faulty, np.intp))
            return replace(excerpt.keeping(rows), error=error), None
        logic = Logic(examples.reader)
        logic.accept_all(examples)
        rows = np.union1d(rows, essential_rows(logic, examples, self.floors))
        return excerpt.keeping(rows), examples

    def _spelling_rows(self, table: Table) -> Rows:
        """The first row, and one for each spelling of a label or of a word."""
        most: dict[str, int | None] = {}
        for field in self.reader.language.fields if self.reader else ():
            if field.cell in ("text", "boolean", "tags") and not field.verbatim:
                most[field.column] = _MOST_SPELLINGS if field.cell == "tags" else None
        if label := self.task.opened(table)[1]:
            most[label] = _MOST_SPELLINGS
        found = table.map(lambda name: table.columns[name].first_rows()[: most[name]], most)
        return np.unique(np.concatenate([np.arange(min(len(table), 1)), *found]))


def _suspect_rows(excerpt: Excerpt) -> Rows:
    """Rows that the final schema may refuse, so that one message can name all their columns."""
    found = (
        excerpt.table.columns[name].first_row(summary[trait].spellings[0])
        for name, summary in excerpt.extract.summaries.items()
        for trait in (WORD, AMBIGUOUS_DATE, *AMBIGUOUS.values())
        if trait in summary and (trait == WORD or POINT not in summary)
    )
    return np.array([row for row in found if row is not None], np.intp)
