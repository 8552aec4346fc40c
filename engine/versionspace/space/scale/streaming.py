"""The examples that matter in a table that comes in parts: batches of a file, or partitions.

A first schema is settled on the first part. Every part is then cut down to an excerpt under it, and
summarized. If the sum of the summaries calls for another schema, the table is read again under that
one. So it is if the first part had too few positives to thin the negatives.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial, reduce
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from versionspace.accelerators import thresholds
from versionspace.budgets import Progress
from versionspace.errors import InputError
from versionspace.reading import Examples, read_examples
from versionspace.reading.training import Task, any_given, in_sheet
from versionspace.space.scale.excerpts import Excerpt, Plan
from versionspace.space.scale.first_conflict import with_first_conflict
from versionspace.space.state.evidence import Evidence

if TYPE_CHECKING:
    from versionspace.tables.table import Table

T = TypeVar("T")


class Parts(Protocol):
    def __iter__(self) -> Iterator[Table]: ...

    def each(self, work: Callable[[Table], T]) -> Iterator[T]:
        """What `work` makes of each part in turn, on demand and where the part lies."""

    def excerpt(self, plan: Plan) -> Excerpt:
        """The excerpt of all the parts."""


@dataclass(frozen=True)
class _Batches:
    tables: Callable[[], Iterator[Table]]

    def __iter__(self) -> Iterator[Table]:
        return self.tables()

    def each(self, work: Callable[[Table], T]) -> Iterator[T]:
        return map(work, self)

    def excerpt(self, plan: Plan) -> Excerpt:
        """Excerpts of like size merge first, so that a long one is not read for every batch."""
        excerpts: list[Excerpt] = []
        for excerpt in map(plan.excerpt, self):
            while excerpts and len(excerpts[-1].table) <= 2 * len(excerpt.table):
                excerpt = plan.merged(excerpts.pop(), excerpt)
            excerpts.append(excerpt)
        return reduce(lambda later, earlier: plan.merged(earlier, later), reversed(excerpts))


def examples_for_space(
    source: Any,
    stream: bool | None = None,
    progress: Progress | None = None,
    *,
    sheet: str | int | None = None,
    **options: Any,
) -> Examples:
    """`read_examples`, but of a Dask frame or a large file only the examples that matter.

    `stream` decides for a Dask frame, or a CSV or Parquet file of any size.
    """
    if isinstance(source, Examples):
        is_plain = not any_given(sheet, *options.values())
        return source if is_plain else read_examples(source, sheet=sheet, **options)
    task, source = Task.of(source, **options), in_sheet(source, sheet)
    if task.reader is not None and task.reader.language.relational:
        return task.read(source)
    from versionspace.tables.batches import READ_WHOLE, LongFile

    if task.reader is not None and task.reader.language.most_rules > 1:
        if stream:
            raise InputError(
                "A space with `limit rules` cannot be learned in batches: any rule may cover a "
                "positive, so no example is known to be redundant. Leave out --stream."
            )
        stream = False
    from versionspace.tables.sources import may_be_long

    if _is_dask(source) and stream is not False:
        from versionspace.space.scale.partitions import Partitions

        return _streamed(Partitions(source), task)
    if (stream or may_be_long(source)) and (file := LongFile.at(source, stream)):
        return _streamed(_Batches(partial(file.batches, task.expected(), progress)), task)
    examples = task.read(source.compute() if _is_dask(source) else source)
    return replace(examples, notes=(*examples.notes, READ_WHOLE)) if stream else examples


def further_examples(
    known: Examples, source: object, stream: bool | None = None, **options: Any
) -> Examples:
    """Examples to join with `known`, read by the schema that they have together."""
    if isinstance(source, Examples):
        return examples_for_space(source, **options)
    return examples_for_space(source, stream, earlier=known, **options)


def _is_dask(source: object) -> bool:
    frames = sys.modules.get("dask.dataframe")
    return frames is not None and isinstance(source, frames.DataFrame)


def _streamed(parts: Parts, task: Task) -> Examples:
    plan = next(filter(None, parts.each(partial(_first_plan, task))), Plan(task))
    while True:
        excerpt = parts.excerpt(plan)
        examples = excerpt.examples(task)
        is_settled = plan.reads_like(examples.reader)
        if is_settled and excerpt.error:
            raise excerpt.error
        if is_settled and plan.floors is not None:
            break
        plan = Plan.of(
            task, examples, keeps_negatives=is_settled or _are_enough(excerpt.extract.positives)
        )
    evidence = Evidence.of(examples)
    if evidence.is_collapsed:
        return with_first_conflict(parts, plan, excerpt, evidence).examples(task)
    return examples


def _first_plan(task: Task, part: Table) -> Plan | None:
    """The plan that one part suggests. An empty part has none."""
    if not len(part):
        return None
    try:
        examples = task.read(part)
    except InputError:
        return Plan(task)
    return Plan.of(task, examples, keeps_negatives=_are_enough(int(examples.positive.sum())))


def _are_enough(positives: int) -> bool:
    return positives >= thresholds.POSITIVES_TO_THIN_NEGATIVES
