"""Verdicts for the rows of a table. The rule is in `space/verdict.pl`, which judges one row."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Literal, TypeAlias, get_args

import numpy as np
from numpy.typing import NDArray

from versionspace.accelerators import pays, thresholds
from versionspace.accelerators.settled_by_rules import settled_by_rules
from versionspace.accelerators.settled_rows import settled_rows
from versionspace.bridge import call, holds, solutions
from versionspace.columns import Column, Rows, column_of
from versionspace.errors import UnlistedError
from versionspace.logic import Hypothesis
from versionspace.space.state.clauses import RelationalEvidence
from versionspace.space.state.disjunctions import DisjunctiveEvidence
from versionspace.space.state.evidence import Evidence
from versionspace.terms import MISSING, Value

Verdict: TypeAlias = Literal["negative", "positive", "unknown"]
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)
NEGATIVE, POSITIVE, UNKNOWN = range(3)
"""The codes of the verdicts: their indices in `VERDICTS`."""

VerdictCodes: TypeAlias = NDArray[np.uint8]


def verdict_codes(evidence: Evidence, columns: Sequence[Column]) -> VerdictCodes:
    """For each row, its verdict's index in `VERDICTS`. The space has not collapsed."""
    if isinstance(evidence, RelationalEvidence) and (sides := evidence.searched_sides(columns[0])):
        may_cover, may_exclude = sides
        return np.select([~may_cover, ~may_exclude], [NEGATIVE, POSITIVE], UNKNOWN).astype(np.uint8)
    evidence, columns = evidence.simplified.evidence, evidence.simplified.columns(columns)
    relevant, count = {index: columns[index] for index in evidence.relevant}, len(columns[0])
    ask = partial(_answers, evidence)
    if not evidence.is_long and not pays(count, thresholds.ROWS_WORTH_SETTLING):
        return _codes(verdict for verdict, *_ in ask(relevant, np.arange(count)))
    if isinstance(evidence, DisjunctiveEvidence):
        certain = settled_by_rules(
            evidence, columns, ask, lambda single: verdict_codes(single, columns) != NEGATIVE
        )
    else:
        certain = settled_rows(evidence, relevant, count, ask)
    return np.select(certain, [NEGATIVE, POSITIVE], UNKNOWN).astype(np.uint8)


def verdict_of(evidence: Evidence, values: Sequence[Value]) -> Verdict:
    """The verdict of one instance. To make columns of it takes longer than to ask Prolog."""
    simplified = evidence.simplified
    is_searched = isinstance(evidence, RelationalEvidence) and evidence.is_searched
    if simplified.evidence.is_long or is_searched:
        return VERDICTS[int(verdict_codes(evidence, as_columns(evidence, values))[0])]
    asked = simplified.evidence.space, simplified.values(values)
    verdict: Verdict = call(evidence.module("space/verdict"), "verdict", *asked)
    return verdict


def _codes(verdicts: Iterable[Verdict]) -> VerdictCodes:
    return np.array(list(map(VERDICTS.index, verdicts)), np.uint8)


def _answers(evidence: Evidence, columns: Mapping[int, Column], rows: Rows) -> Sequence[Any]:
    """For each row, its verdict and, if that is `unknown`, the terms of a member on each side."""
    instances, module = values_of(evidence, columns, rows), evidence.module("space/verdict")

    def ask(part: Evidence) -> Sequence[Any]:
        answers: Sequence[Any] = call(module, "verdicts", part.space, instances)
        return answers

    def witnesses(part: Evidence) -> list[Hypothesis]:
        return [Hypothesis.from_term(part.logic, term) for _, *terms in ask(part) for term in terms]

    # The whole space is built once for all batches, and a relaxation anew for each.
    is_whole = evidence.logic.language.most_rules == 1 and evidence.relevant_negatives.fits
    return ask(evidence if is_whole else evidence.relaxation(witnesses))


def witness(evidence: Evidence, values: Sequence[Value], *, covers: bool) -> Hypothesis | None:
    """A member that may cover the instance, or one that may not. None if each needs a new value."""
    if isinstance(evidence, RelationalEvidence) and evidence.is_searched:
        member = evidence.searched_member(values[0], covers=covers)
        if member is not None or evidence.obstacle:
            return member
    simplified, predicate = evidence.simplified, "fitting_member" if covers else "excluding_member"

    def witnesses(part: Evidence) -> list[Hypothesis]:
        module = part.module("space/verdict")
        with suppress(UnlistedError):
            for term in solutions(module, predicate, part.space, simplified.values(values)):
                if not holds("protocol/common", "is_new", term):
                    return [Hypothesis.from_term(part.logic, term)]
        return []

    found = witnesses(simplified.evidence.relaxation(witnesses))
    return next(map(simplified.restored, found), None)


def as_columns(evidence: Evidence, values: Sequence[Value]) -> list[Column]:
    """An instance as a table of one row."""
    numeric = set(evidence.logic.having("numeric"))
    return [column_of([value], numeric=index in numeric) for index, value in enumerate(values)]


def values_of(
    evidence: Evidence, columns: Mapping[int, Column], rows: Rows
) -> list[tuple[Value, ...]]:
    """Some rows as instances for Prolog. An attribute without a column cannot matter."""
    cells = (
        columns[index].take(rows).cells() if index in columns else [MISSING] * len(rows)
        for index in range(len(evidence.floors))
    )
    return list(zip(*cells, strict=True))
