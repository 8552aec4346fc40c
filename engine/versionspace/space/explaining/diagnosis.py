"""Trials of whether any clause fits: why a relational space is empty."""

import itertools
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property

from versionspace.bridge import holds
from versionspace.columns import Column, Flags
from versionspace.logic import Logic
from versionspace.reading import Examples
from versionspace.space.explaining.prefixes import evidence_after, first_holding
from versionspace.space.state.clauses import sides
from versionspace.space.state.evidence import Evidence
from versionspace.terms import Value

_series_numbers = itertools.count()


def diagnosis(evidence: Evidence, examples: Examples, steps: int) -> tuple[str, ...]:
    """Sentences on the limit that was reached, and on whether a looser one would help."""
    floor = () if any(evidence.tolerate) else evidence.floors[0]
    covered, excluded = sides(examples.columns[0], examples.positive)
    texts: tuple[str, ...] = evidence.logic.ask(
        "clauses/diagnosis", "collapse_causes", floor, covered, excluded, steps
    )
    return texts


def is_listable(logic: Logic, positives: Examples, steps: int) -> bool:
    """Whether the S of these positives takes at most so many steps."""
    atoms = positives.columns[0].cells()
    return holds("clauses/diagnosis", "is_listable", logic.handle, atoms, steps)


@dataclass
class _Series:
    """Trials that share their listings, and the `steps` that they have left."""

    steps: int = 0
    number: int = field(default_factory=_series_numbers.__next__)


@dataclass(frozen=True, eq=False)
class Trial(Evidence):
    """Relational evidence that only tells whether it has collapsed, and so needs no floor.

    `limits` are the limits on literals to try. Few positives leave very many clauses, but then a
    short one usually fits.
    """

    covered: tuple[Value, ...] = ()
    excluded: tuple[Value, ...] = ()
    limits: Sequence[int] = ()
    series: _Series = field(default_factory=_Series)

    def extended(self, columns: Sequence[Column], positive: Flags) -> "Trial":
        covered, excluded = sides(columns[0], positive)
        return replace(
            self,
            covered=self.covered + covered,
            excluded=self.excluded + excluded,
            count=self.count + len(positive),
        )

    @cached_property
    def is_collapsed(self) -> bool:
        series, atoms = self.series, (self.covered, self.excluded)
        trial = series.number, list(self.limits), self.tolerate, *atoms, series.steps
        truth, series.steps = self.logic.ask("clauses/fitting", "none_fits", *trial)
        return bool(truth == "true")


@contextmanager
def trials(evidence: Evidence, steps: int) -> Iterator[Trial]:
    """The trial of no examples, with the language and tolerance of `evidence`.

    Those that extend it raise `UnlistedError` past the steps.
    """
    logic = evidence.logic
    series, limits = _Series(steps), range(logic.ask("clauses/fitting", "most_literals") + 1)
    try:
        yield Trial(logic, ((),), tolerate=evidence.tolerate, limits=limits, series=series)
    finally:
        holds("clauses/fitting", "forget_series", series.number)


def collapsing_count(empty: Trial, examples: Examples) -> int:
    """How many examples it takes to leave no clause, as all of them do.

    Each limit is listed once, for the examples that shorter clauses could not get past.
    """
    count = 1
    for limit in empty.limits:
        trial = evidence_after(replace(empty, limits=[limit]), examples, count)
        if not trial.is_collapsed:
            count = first_holding(
                trial, examples, lambda state: state.is_collapsed, count + 1, len(examples)
            )
    return count
