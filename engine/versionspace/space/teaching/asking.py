"""Choosing the instance whose label would teach the most: the one that splits the space evenly."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, Protocol

import numpy as np

from versionspace.columns import Column, Rows
from versionspace.errors import InputError, Undecided
from versionspace.language.model import Derived, fields_of
from versionspace.limits import COUNT_STEPS
from versionspace.reading import Examples
from versionspace.reading.reader import Instance
from versionspace.space.answers.census import domain_size
from versionspace.space.answers.classification import Classification
from versionspace.space.answers.verdicts import UNKNOWN, verdict_codes
from versionspace.space.answers.votes import Voters
from versionspace.space.state.evidence import Evidence
from versionspace.space.teaching.choices import column_choices
from versionspace.space.teaching.disputes import disputes
from versionspace.space.teaching.instances import InstanceSpace
from versionspace.space.teaching.solving import solved

_MOST_TRIED = 2000
"""Up to this many instances are all tried. Among more, a search is made."""

_STARTS = 4
_RANDOM_ROWS = 64


class Asked(Protocol):
    """What a question needs of a space."""

    @property
    def examples(self) -> Examples: ...

    def voters(self, budget: float | None = None) -> Voters: ...

    def classify(self, instance: Instance, budget: float | None = None) -> Classification: ...


@dataclass(frozen=True)
class Question:
    """An instance on which the hypotheses disagree, with its votes; these are None past the budget.

    It is `exact` if no other instance splits the space more evenly, and otherwise the best that a
    search found. `row` is its number in the pool, from 1. In a relational language the instance is
    the text of an atom.
    """

    instance: Any
    votes_for: int | None
    votes_against: int | None
    exact: bool
    row: int | None = None


@dataclass(frozen=True)
class _Best:
    """`share` is the part of the space that the less telling answer removes; -1 if uncounted."""

    place: int
    votes: tuple[int | None, int | None]
    share: Fraction
    is_sure: bool

    @property
    def is_perfect(self) -> bool:
        return self.share == Fraction(1, 2)


def question_from(voters: Voters, pool: Examples, rows: Rows) -> Question | None:
    """The best question among these rows of a pool."""
    best = _best(voters, [column.take(rows) for column in pool.columns])
    if best is None:
        return None
    row = int(rows[best.place])
    instance = pool.row(row)[0] if pool.language.relational else _cells(pool, row)
    return Question(instance, *best.votes, best.is_sure or best.is_perfect, row + 1)


def question_of(space: Asked, budget: float | None, skipped: Sequence[Any] = ()) -> Question | None:
    """The best question among all instances but the `skipped` ones.

    Few instances are all tried. Among more, a local search or a solver finds a good one. None is
    given only with a proof that no question is left, and without one `Undecided` is raised.
    """
    voters = space.voters(budget)
    evidence, language = voters.evidence, voters.evidence.logic.language
    if evidence.status == "converged":
        return None
    if language.relational:
        raise InputError(
            "A relational language has no instances of its own to ask about. "
            "Give a pool: a file of the target's atoms."
        )
    undecided = None
    # Changing one cell of a formula changes several attributes, which defeats a local search.
    if _formula_inputs(evidence) > _MOST_TRIED:
        try:
            return _solved(space, budget, skipped)
        except Undecided as error:
            undecided = error
    has_texts = any(field.verbatim for field in language.fields)
    dispute = next(disputes(evidence, 0), None) if has_texts else None
    instances = InstanceSpace(evidence.logic, column_choices(evidence, space.examples, dispute))
    if instances.size <= _MOST_TRIED:
        question = _Search(voters, instances, skipped).among_all()
        if question or instances.is_complete:
            return question
    elif question := _Search(voters, instances.thinned(), skipped).near_positives(space.examples):
        return question
    if undecided:
        raise undecided
    return _solved(space, budget, skipped)


def _formula_inputs(evidence: Evidence) -> float:
    """How many combinations of cells the formulas read."""
    sources = (evidence.logic.language.attributes[index].source for index in evidence.relevant)
    fields = {f for source in sources if isinstance(source, Derived) for f in fields_of(source)}
    return math.prod(map(domain_size, fields))


def _solved(space: Asked, budget: float | None, skipped: Sequence[Any]) -> Question | None:
    def question_about(instance: dict[str, Any]) -> Question | None:
        try:
            # These votes are only reported, and choose nothing, so they get less time.
            found = space.classify(instance, COUNT_STEPS if budget is None else budget)
        except InputError:
            return None
        votes = found.votes_for, found.votes_against
        if found.verdict != "unknown" or votes == (0, 0):
            return None
        return Question(instance, *votes, exact=None not in votes and votes[0] == votes[1])

    return solved(space.voters().evidence, lambda: space.examples, skipped, question_about)


@dataclass(frozen=True)
class _Search:
    voters: Voters
    instances: InstanceSpace
    skipped: Sequence[Any]

    def among_all(self) -> Question | None:
        best, row = self.best(self.instances.everything())
        # Made-up texts may show whether a question is left, and yet lack the best one.
        has_texts = any(field.verbatim for field in self.instances.logic.language.fields)
        return self._question(best, row, self.instances.is_complete and not has_texts)

    def near_positives(self, examples: Examples) -> Question | None:
        return self._question(*self.climb(_starts(self.voters, self.instances, examples)), False)

    def _question(self, best: _Best | None, row: Rows, has_tried_all: bool) -> Question | None:
        if best is None:
            return None
        is_exact = (has_tried_all and best.is_sure) or best.is_perfect
        return Question(self.instances.instance(row), *best.votes, is_exact)

    def best(self, rows: Rows) -> tuple[_Best | None, Rows]:
        if self.skipped:
            rows = rows[[self.instances.instance(row) not in self.skipped for row in rows]]
        columns, rows = self.instances.columns(rows)
        best = _best(self.voters, columns)
        return best, rows if best is None else rows[best.place]

    def climb(self, starts: Iterator[Rows]) -> tuple[_Best | None, Rows]:
        """From the first start that has a question, change one cell at a time while that helps."""
        for rows in starts:
            best, row = self.best(rows)
            if best is not None:
                break
        while best is not None and best.is_sure and not best.is_perfect:
            for rows in self.instances.neighbours(row):
                rival, other = self.best(rows)
                if rival is not None and (rival.share > best.share or not rival.is_sure):
                    break
            if rival is None or rival.share <= best.share:
                break
            best, row = rival, other
        return best, row


def _starts(voters: Voters, instances: InstanceSpace, examples: Examples) -> Iterator[Rows]:
    """Where two hypotheses differ, one cell of a positive can usually be changed to show it."""
    evidence = voters.evidence
    if evidence.has_started:
        for example in np.flatnonzero(examples.positive)[: _STARTS + evidence.tolerate[0]].tolist():
            yield from instances.neighbours(instances.near(examples.cells(example)))
    yield instances.random(_RANDOM_ROWS, evidence.count)
    yield instances.random(_MOST_TRIED, evidence.count)


def _best(voters: Voters, columns: Sequence[Column]) -> _Best | None:
    """The first of the rows that split the space most evenly. It is sure if all were counted."""
    if not len(columns[0]):
        return None
    codes = verdict_codes(voters.evidence, columns)
    rows = np.flatnonzero(codes == UNKNOWN)
    if not len(rows):
        return None
    votes = voters.votes([column.take(rows) for column in columns], codes[rows])
    firsts: dict[tuple[int | None, int | None], int] = {}
    for row, pair in zip(rows.tolist(), zip(*votes.tolist(), strict=True), strict=True):
        firsts.setdefault(pair, row)
    # Where every hypothesis abstains, neither answer would remove any.
    firsts.pop((0, 0), None)
    if not firsts:
        return None
    found = [_Best(row, pair, _share(*pair, voters.total), True) for pair, row in firsts.items()]
    return replace(max(found, key=lambda best: best.share), is_sure=(None, None) not in firsts)


def _share(votes_for: int | None, against: int | None, total: int | None) -> Fraction:
    if votes_for is None or against is None or total is None:
        return Fraction(-1)
    # With missing values some hypotheses abstain, and survive either answer.
    return Fraction(min(votes_for, against), max(total, votes_for + against))


def _cells(pool: Examples, row: int) -> dict[str, Any]:
    truths = {field.column for field in pool.language.fields if field.cell == "boolean"}
    return {
        name: cell == "true" if name in truths and cell in ("true", "false") else cell
        for name, cell in pool.cells(row).items()
    }
