"""Choosing the instance whose label would teach the most: the one that splits the space evenly."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, Protocol, TypeAlias

import numpy as np

from versionspace.columns import Column, Rows
from versionspace.errors import InputError, Undecided, UnlistedError
from versionspace.language.model import Derived, fields_of
from versionspace.limits import QUESTION_STEPS
from versionspace.reading import Examples
from versionspace.space.answers.census import domain_size
from versionspace.space.answers.classification import Classification
from versionspace.space.answers.verdicts import UNKNOWN, verdict_codes
from versionspace.space.answers.votes import Voters
from versionspace.space.state.evidence import Evidence
from versionspace.space.teaching.cells import has_open_tags
from versionspace.space.teaching.choices import column_choices
from versionspace.space.teaching.disputes import disputes
from versionspace.space.teaching.instances import InstanceSpace
from versionspace.space.teaching.solving import solved
from versionspace.terms import has_gap

_Votes: TypeAlias = tuple[int | None, int | None]

_MOST_TRIED = 2000
"""Up to this many instances are all tried. Among more, a search is made."""

_FIRST_ROWS = (4, 32, 256)


class Asked(Protocol):
    """What a question needs of a space."""

    @property
    def examples(self) -> Examples: ...

    def voters(self, budget: float | None = None) -> Voters: ...


@dataclass(frozen=True)
class Question:
    """An instance on which the hypotheses disagree, with its votes; these are None past the budget.

    It is `exact` if no other instance splits the space more evenly, and otherwise the best that a
    search found. `row` is its number in the pool, from 1. In a relational language the instance is
    the text of an atom. `over_values_seen` is as for a `Classification`.
    """

    instance: Any
    votes_for: int | None
    votes_against: int | None
    exact: bool
    row: int | None = None
    over_values_seen: bool = False


@dataclass(frozen=True)
class _Split:
    """The best of some rows. Either label removes at least this `share` of the hypotheses.

    The share is -1 if the votes were not counted.
    """

    row: Any
    votes: _Votes
    share: Fraction
    has_counted_all: bool

    def question(self, voters: Voters, instance: Any, *, has_tried_all: bool) -> Question:
        is_exact = (has_tried_all and self.has_counted_all) or self.share == Fraction(1, 2)
        return _question(voters, instance, self.votes, is_exact)


def _question(voters: Voters, instance: Any, votes: _Votes, is_exact: bool) -> Question:
    is_marked = None not in votes and voters.over_values_seen
    return Question(instance, *votes, is_exact, over_values_seen=is_marked)


def question_from(voters: Voters, pool: Examples, rows: Rows) -> Question | None:
    """The best question among these rows of a pool."""
    # Without votes the first disputed row is taken, so the later rows need no verdict.
    parts = np.split(rows, _FIRST_ROWS) if voters.evidence.obstacle else [rows]
    splits = (_best_split(voters, [c.take(part) for c in pool.columns], part) for part in parts)
    try:
        best = next(filter(None, splits), None)
    except UnlistedError as error:
        raise Undecided(str(error)) from None
    if best is None:
        return None
    row = int(best.row)
    instance = pool.row(row)[0] if pool.language.relational else _cells(pool, row)
    return replace(best.question(voters, instance, has_tried_all=True), row=row + 1)


def question_of(space: Asked, budget: float | None, skipped: Sequence[Any] = ()) -> Question | None:
    """The best question among all instances but the `skipped` ones.

    None comes only with a proof that no question is left. Without one, `Undecided` is raised.
    """
    voters = space.voters(budget)
    language = voters.evidence.logic.language
    if voters.evidence.status == "converged":
        return None
    if language.relational:
        raise InputError(
            "A relational language has no instances of its own to ask about. "
            "Give a pool: a file of the target's atoms."
        )
    if _formula_inputs(voters.evidence) <= _MOST_TRIED:
        question, has_tried_all = _searched(voters, space.examples, skipped)
        if question is None and not has_tried_all:
            question = _solved(space, budget, skipped)
    else:
        # One cell of a formula may change several attributes, which defeats the local search.
        try:
            question = _solved(space, budget, skipped)
        except Undecided:
            if (question := _searched(voters, space.examples, skipped)[0]) is None:
                raise
    if question is None:
        return None
    declared = {name: None for name in language.columns if name in question.instance}
    return replace(question, instance=declared | question.instance)


def _formula_inputs(evidence: Evidence) -> float:
    """How many combinations of cells the formulas read."""
    sources = (evidence.logic.language.attributes[index].source for index in evidence.relevant)
    fields = {f for source in sources if isinstance(source, Derived) for f in fields_of(source)}
    return math.prod(map(domain_size, fields))


def _solved(space: Asked, budget: float | None, skipped: Sequence[Any]) -> Question | None:
    # These votes are only reported, and choose nothing, so they get less time.
    voters = space.voters(QUESTION_STEPS if budget is None else budget)

    def question_about(instance: dict[str, Any]) -> Question | None:
        try:
            found = Classification(voters, voters.evidence.logic.reader.row(instance))
        except InputError:
            return None
        if found.verdict != "unknown":
            return None
        votes = found.votes_for, found.votes_against
        is_even = _share(*votes, 0) == Fraction(1, 2)
        return _question(voters, instance, votes, is_even)

    return solved(voters.evidence, lambda: space.examples, skipped, question_about)


def _searched(
    voters: Voters, examples: Examples, skipped: Sequence[Any]
) -> tuple[Question | None, bool]:
    """The best of few instances, or a good one of many; and whether every instance was tried."""
    evidence = voters.evidence
    fields = evidence.logic.language.fields
    has_texts = any(field.verbatim for field in fields)
    dispute = next(disputes(evidence, 0), None) if has_texts else None
    instances = InstanceSpace(evidence, column_choices(evidence, examples, dispute))

    def best_of(rows: Rows) -> _Split | None:
        if skipped:
            rows = rows[[instances.instance(row) not in skipped for row in rows]]
        return _best_split(voters, *instances.columns(rows))

    if is_few := instances.size <= _MOST_TRIED:
        best = best_of(instances.everything())
    else:
        instances = instances.thinned()
        best = next(filter(None, map(best_of, instances.starts(examples))), None)
        # Hill climbing: change one cell at a time, for as long as the split gets more even.
        while best and best.has_counted_all and best.share < Fraction(1, 2):
            rival = best_of(instances.neighbours(best.row))
            if rival is None or rival.share <= best.share:
                break
            best = rival
    has_tried_all = is_few and instances.is_complete
    if best is None:
        return None, has_tried_all
    # Made-up texts and tags may show whether a question is left, and yet lack the best one.
    is_made_up = has_texts or (not evidence.is_anchored and any(map(has_open_tags, fields)))
    instance, has_best = instances.instance(best.row), has_tried_all and not is_made_up
    return best.question(voters, instance, has_tried_all=has_best), has_tried_all


def _best_split(voters: Voters, columns: Sequence[Column], rows: Rows) -> _Split | None:
    """The first of the `rows` that split the space most evenly. `columns` has their values."""
    if not len(rows):
        return None
    codes = verdict_codes(voters.evidence, columns)
    unknown = np.flatnonzero(codes == UNKNOWN)
    votes = voters.votes([column.take(unknown) for column in columns], codes[unknown])
    firsts: dict[_Votes, int] = {}
    for place, pair in zip(unknown.tolist(), zip(*votes.tolist(), strict=True), strict=True):
        # Where every hypothesis abstains over a missing value, neither answer would remove any.
        if pair != (0, 0) or not any(has_gap(column.at(place)) for column in columns):
            firsts.setdefault(pair, place)
    splits = (
        _Split(rows[place], pair, _share(*pair, voters.total), (None, None) not in firsts)
        for pair, place in firsts.items()
    )
    return max(splits, key=lambda split: split.share, default=None)


def _share(votes_for: int | None, against: int | None, total: int | None) -> Fraction:
    if votes_for is None or against is None or total is None:
        return Fraction(-1)
    # With missing values some hypotheses abstain, and survive either answer.
    return Fraction(min(votes_for, against), max(total, votes_for + against, 1))


def _cells(pool: Examples, row: int) -> dict[str, Any]:
    truths = {field.column for field in pool.language.fields if field.cell == "boolean"}
    return {
        name: cell == "true" if name in truths and cell in ("true", "false") else cell
        for name, cell in pool.cells(row).items()
    }
