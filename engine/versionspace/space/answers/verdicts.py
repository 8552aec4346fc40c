"""Verdicts for the rows of a table. The rule is in `space/verdict.pl`, which judges one row."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Literal, TypeAlias, get_args

import numpy as np
from numpy.typing import NDArray

from versionspace.accelerators import pays, thresholds
from versionspace.accelerators.settled_rows import settled_sides
from versionspace.bridge import call, holds, solutions
from versionspace.columns import Column, Flags, Rows
from versionspace.errors import UnlistedError
from versionspace.logic import Hypothesis
from versionspace.space.answers.disjunctions import disjunctive_sides
from versionspace.space.explaining.diagnosis import tried_sides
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
    may_cover, may_exclude = _sides(evidence, columns)
    return np.select([~may_cover, ~may_exclude], [NEGATIVE, POSITIVE], UNKNOWN).astype(np.uint8)


def _sides(evidence: Evidence, columns: Sequence[Column]) -> tuple[Flags, Flags]:
    """For each row, whether some hypothesis may cover it, and whether some may exclude it."""
    if evidence.obstacle:
        return tried_sides(evidence, columns[0])
    if isinstance(evidence, DisjunctiveEvidence):
        return disjunctive_sides(evidence, columns, lambda *asked: _sides(*asked)[0])
    evidence, columns = evidence.simplified.evidence, evidence.simplified.columns(columns)
    relevant, count = {index: columns[index] for index in evidence.relevant}, len(columns[0])
    if evidence.is_long or pays(count, thresholds.ROWS_WORTH_SETTLING):
        return settled_sides(evidence, relevant, count, partial(_answers, evidence))
    verdicts = np.array(
        [answer[0] for answer in _answers(evidence, relevant, np.arange(count))], str
    )
    return verdicts != "negative", verdicts != "positive"


def _answers(evidence: Evidence, columns: Mapping[int, Column], rows: Rows) -> Sequence[Any]:
    """For each row, its verdict and, if that is `unknown`, the terms of a member on each side."""
    instances = values_of(columns, rows, len(evidence.floors))

    def ask(part: Evidence) -> Any:
        return call("space/verdict", "verdicts", part.space, instances)

    def witnesses(part: Evidence) -> list[Hypothesis]:
        return [Hypothesis.from_term(part.logic, term) for _, *terms in ask(part) for term in terms]

    has_room = evidence.relevant_negatives.fits
    answers: Sequence[Any] = ask(evidence if has_room else evidence.relaxation(witnesses))
    return answers


def witness(evidence: Evidence, values: Sequence[Value], *, covers: bool) -> Hypothesis | None:
    """A member that may cover the instance, or one that may not. None if each needs a new value."""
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


def values_of(columns: Mapping[int, Column], rows: Rows, width: int) -> list[tuple[Value, ...]]:
    """Some rows as instances for Prolog. An attribute without a column cannot matter."""
    cells = (
        columns[index].take(rows).cells() if index in columns else [MISSING] * len(rows)
        for index in range(width)
    )
    return list(zip(*cells, strict=True))
