"""Keeping the example at which a table in parts collapsed its space.

An excerpt keeps rows that give the same space, which need not be the first rows that empty it. So
the parts are read again, in order, up to that example.

The plan's floors thin the negatives on the way. If they are wider than the floors just before the
collapse that is found, a negative that was dropped may have caused an earlier one. The search is
then repeated under those narrower floors.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from functools import reduce
from typing import TYPE_CHECKING

import numpy as np

from versionspace.logic import Logic
from versionspace.space.explaining.prefixes import evidence_after, fresh_starts, holds_from
from versionspace.space.scale.essential import essential_rows
from versionspace.space.scale.excerpts import Excerpt, Plan
from versionspace.space.state.evidence import Evidence

if TYPE_CHECKING:
    from versionspace.reading.table import Table


def with_first_conflict(
    parts: Iterable[Table], plan: Plan, whole: Excerpt, final: Evidence
) -> Excerpt:
    """The excerpt of all the parts, with the rows of the earliest collapse that lasts."""
    while prefixes := _collapsed_prefixes(parts, plan, final):
        examples = plan.read(prefixes[0].table)
        empty, count = Evidence.empty(Logic(examples.reader)), len(examples) - 1
        floors = evidence_after(empty, examples, count).floors
        assumed = replace(empty, floors=plan.floors or empty.floors)
        is_sure = not any(floors) or prefixes[0].extract.rows[-1] == count
        if is_sure or evidence_after(assumed, examples, count).floors == floors:
            return reduce(_united, (_essence(each, plan) for each in prefixes), whole)
        plan = replace(plan, floors=floors)
    return whole


def _collapsed_prefixes(parts: Iterable[Table], plan: Plan, final: Evidence) -> list[Excerpt]:
    """Excerpts that end at the lasting collapse, and at each later row that might have undone it.

    Those rows give an attribute its first positive value, which may bring hypotheses back.
    """
    known, prefixes = None, list[Excerpt]()
    for part in filter(len, parts):
        so_far = known.followed_by(plan.whole(part)) if known else plan.whole(part)
        examples = plan.read(so_far.table)
        evidence = Evidence.of(examples)
        if evidence.is_collapsed:
            empty, start = Evidence.empty(evidence.logic), len(known.table) if known else 0
            last = holds_from(empty, examples, lambda state: state.is_collapsed)
            if last > start:
                prefixes = [so_far.keeping(np.arange(last))]
            later = {row + 1 for row in fresh_starts(examples).tolist() if row >= max(last, start)}
            prefixes += [so_far.keeping(np.arange(count)) for count in later]
            floors = zip(evidence.firm_floors, evidence.floors, final.floors, strict=True)
            if all(firm or now == at_last for firm, now, at_last in floors):
                break
        known = plan.merged(known, plan.excerpt(part)) if known else plan.excerpt(part)
    return prefixes


def _essence(excerpt: Excerpt, plan: Plan) -> Excerpt:
    examples = plan.read(excerpt.table)
    logic = Logic(examples.reader)
    return excerpt.keeping(essential_rows(logic, examples, Evidence.empty(logic).floors))


def _united(excerpt: Excerpt, more: Excerpt) -> Excerpt:
    """The rows that either excerpt of one table keeps."""
    numbers = np.concatenate([excerpt.extract.rows, more.extract.rows])
    both = replace(
        excerpt,
        table=excerpt.table.followed_by(more.table),
        extract=replace(excerpt.extract, rows=numbers),
    )
    return both.keeping(np.unique(numbers, return_index=True)[1])
