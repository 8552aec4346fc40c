"""The examples that matter in a table that comes in parts: batches of a file, or partitions.

A first schema is settled on the first part. Every part is then cut down to an excerpt under it, and
summarized. If the sum of the summaries calls for another schema, the table is read again under that
one. So it is if the first part had too few positives to thin the negatives.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial, reduce
from typing import TYPE_CHECKING, Protocol, TypeVar

from versionspace.accelerators import thresholds
from versionspace.errors import InputError
from versionspace.reading import Examples
from versionspace.reading.training import TrainingOptions
from versionspace.space.scale.excerpts import Excerpt, Plan
from versionspace.space.scale.first_conflict import with_first_conflict
from versionspace.space.state.evidence import Evidence

if TYPE_CHECKING:
    from versionspace.reading.table import Table

T = TypeVar("T")


class Parts(Protocol):
    def __iter__(self) -> Iterator[Table]: ...

    def each(self, work: Callable[[Table], T]) -> Iterator[T]:
        """What `work` makes of each part in turn, on demand and where the part lies."""

    def excerpt(self, plan: Plan) -> Excerpt:
        """The excerpt of all the parts."""


@dataclass(frozen=True)
class Batches:
    """The parts of a long file."""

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


def streamed(parts: Parts, task: TrainingOptions) -> Examples:
    """The examples that matter among all the parts."""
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


def _first_plan(task: TrainingOptions, part: Table) -> Plan | None:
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
