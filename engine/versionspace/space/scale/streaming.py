"""The examples that matter in a table that comes in parts: batches of a file, or partitions.

The language is settled on a sample. Every part is then digested under that plan, and the digests
keep the rows that would settle it otherwise. If there are any, the table is read once more.
"""

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from os import PathLike
from typing import Any, Protocol

import numpy as np

from versionspace.budgets import Progress
from versionspace.language import Language
from versionspace.logic import Logic
from versionspace.reading import Examples, read_examples
from versionspace.reading.binding import column_list
from versionspace.reading.extract import Extract
from versionspace.reading.index import is_index
from versionspace.reading.training import any_given, expected_of
from versionspace.space.explaining.conflict import conflict_rows
from versionspace.space.explaining.turning import turning_point
from versionspace.space.scale.digest import Digest, Plan, digested, merged, telling_rows
from versionspace.space.state.evidence import Evidence
from versionspace.tables.assembly import without_blank_rows
from versionspace.tables.batches import LongFile
from versionspace.tables.columns import Rows
from versionspace.tables.table import Table, continued, match_names

_ENOUGH_POSITIVES = 64
"""With fewer in the first part, the positives are gathered in a pass of their own."""


class Parts(Protocol):
    def __iter__(self) -> Iterator[Table]: ...

    def digest(self, plan: Plan) -> Digest:
        """The digest of all the parts."""


@dataclass(frozen=True)
class _Batches:
    tables: Callable[[], Iterator[Table]]

    def __iter__(self) -> Iterator[Table]:
        return self.tables()

    def digest(self, plan: Plan) -> Digest:
        digests = map(partial(digested, plan=plan), self)
        whole = next(digests)
        for digest in digests:
            whole = merged(whole, digest, plan)
        return whole


def examples_for_space(
    source: object, stream: bool | None = None, progress: Progress | None = None, **options: Any
) -> Examples:
    """`read_examples`, but of a Dask frame or a large file only the examples that matter.

    `stream` decides for a CSV or Parquet file of any size.
    """
    if isinstance(source, Examples):
        return read_examples(source, **options) if any_given(*options.values()) else source
    if isinstance(options.get("language"), str | PathLike):
        options["language"] = Language.from_file(options["language"])
    return _in_parts(source, stream, progress, options) or read_examples(source, **options)


def further_examples(
    known: Examples, source: object, stream: bool | None = None, **options: Any
) -> Examples:
    """Examples to join with `known`, read as they were. `options` are `Reader.examples`'s."""
    language = known.language
    earlier = {"label": known.label, "positive": known.positive_label}
    stated = {"language": None if language.inferred else language, **options}
    stated |= {name: value for name, value in earlier.items() if options.get(name) is None}
    stated["negative"] = known.labelling.naming(None, options.get("negative", ())).negative
    found = _in_parts(source, stream, None, stated, known.reader.columns)
    return found or known.reader.examples(source, infer_again=language.inferred, **options)


def _in_parts(
    source: object,
    stream: bool | None,
    progress: Progress | None,
    given: Mapping[str, Any],
    used: Sequence[str] = (),
) -> Examples | None:
    """None if the table is to be read whole. `used` are the columns of earlier examples."""
    ignore = column_list(given.get("ignore", ()))
    options: dict[str, Any] = {"language": None, "label": None, **given, "ignore": ignore}
    frames = sys.modules.get("dask.dataframe")
    if frames and isinstance(source, frames.DataFrame):
        from versionspace.space.scale.partitions import Partitions

        return _streamed(Partitions(source), options, used)
    language = options["language"]
    is_tabular = language is None or (isinstance(language, Language) and not language.relational)
    file = LongFile.at(source) if is_tabular and stream is not False else None
    if file is None or not (stream or file.is_large):
        return None
    expected = expected_of(language, options["label"], ignore)
    return _streamed(_Batches(partial(file.batches, expected, progress)), options, used)


def _streamed(parts: Parts, options: Mapping[str, Any], used: Sequence[str]) -> Examples:
    plan, notes = _first_plan(parts, options, used)
    while True:
        digest = parts.digest(plan)
        examples = read_examples(digest.table, **plan.options)
        settled = Plan.of(digest.table, plan.options, keeps_negatives=True)
        if plan.reads_like(settled) and digest.error:
            raise digest.error
        if plan.reads_like(settled) and plan.floors is not None:
            break
        plan = settled
    evidence = Evidence.of(examples)
    if evidence.is_collapsed:
        digest = _with_first_conflict(parts, plan, digest, evidence)
        examples = read_examples(digest.table, **plan.options)
    return replace(examples, notes=(*notes, *examples.notes), extract=digest.extract)


def _first_plan(
    parts: Parts, options: Mapping[str, Any], used: Sequence[str]
) -> tuple[Plan, list[str]]:
    first = next((part for part in parts if len(part)), None) or next(iter(parts))
    notes = []
    if used and options["language"] is None:
        options = {**options, "ignore": [*options["ignore"], *_unused(first, used, options)]}
    if len(first.columns) > 2 and len(first) and options["language"] is None:
        # The kept rows will not count up by one, so an index is recognized now.
        column = next(iter(first.columns))
        named = {first.find(name) for name in [options["label"], *options["ignore"]] if name}
        if column not in named and is_index(first, column):
            options = {**options, "ignore": [*options["ignore"], column]}
            notes.append(f"Left out the index column {column}.")
    plan = Plan.of(first.take(telling_rows(first)), options, keeps_negatives=False)
    digest = digested(first, plan)
    is_informed = digest.extract.positives >= _ENOUGH_POSITIVES
    return Plan.of(digest.table, options, keeps_negatives=is_informed), notes


def _unused(table: Table, used: Sequence[str], options: Mapping[str, Any]) -> list[str]:
    """The columns that an inferred language must leave out, to match that of earlier examples."""
    if options["label"] is None:
        return []
    kept = {*match_names(used, table.columns).values(), table.find(options["label"])}
    return [name for name in table.columns if name not in kept] if len(kept) > len(used) else []


def _with_first_conflict(parts: Parts, plan: Plan, whole: Digest, final: Evidence) -> Digest:
    """The digest with the rows of the earliest lasting collapse, which it may have dropped."""
    known, found = None, whole
    for part in filter(len, parts):
        part = without_blank_rows(part, list(part.columns.values())[-1])
        joined = Digest(part, Extract(np.arange(len(part)), len(part), 0))
        if known is not None:
            extract = Extract.joined([known.extract, joined.extract])
            joined = Digest(continued([known.table, part]), extract)
        examples = plan.read(joined.table)
        evidence = Evidence.of(examples)
        if evidence.is_collapsed:
            empty = Evidence.empty(Logic(examples.reader))
            last = turning_point(empty, examples, lambda state: state.is_collapsed)
            if known is None or last > len(known.table):
                rows = np.array(conflict_rows(empty, examples, last), np.intp)
                found = _united(whole, joined.table.take(rows), joined.extract.rows[rows])
            if evidence.unseen == final.unseen:
                break
        digest = digested(part, plan)
        known = digest if known is None else merged(known, digest, plan)
    return found


def _united(digest: Digest, table: Table, rows: Rows) -> Digest:
    united, firsts = np.unique(np.concatenate([digest.extract.rows, rows]), return_index=True)
    both = continued([digest.table, table]).take(firsts).detached()
    return Digest(both, replace(digest.extract, rows=united))
