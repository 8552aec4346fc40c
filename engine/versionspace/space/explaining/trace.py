"""Learning one example at a time, with the reason for each change to S and G.

Most examples change nothing that a trace shows, and a `Watch` tells so without Prolog. For the
others, S and G are listed again. While G is small, Mitchell's own update explains the changes, and
otherwise the two listings are compared.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from typing import Literal

import numpy as np

from versionspace.accelerators.certificate import Tester
from versionspace.logic import Hypothesis, Logic
from versionspace.reading import Examples
from versionspace.space.answers.counts import Size, TraceCount
from versionspace.space.boundary import Listing
from versionspace.space.explaining.turning import evidence_after
from versionspace.space.state.evidence import Evidence
from versionspace.terms import Term, Value, has_gap

_CELLS_AT_ONCE = 20_000

_RECOUNT_GROWTH = 1.125
"""After a count runs out of steps, the next waits until there are this many times the examples."""

_SMALL_G = 24
"""Mitchell's update compares all pairs of candidates, so it explains only a G up to this size."""


@dataclass(frozen=True)
class Change:
    """A member that came or went, or a candidate for G that was passed over.

    One that went `misses` the positive, `covers` the negative or was `displaced` by a value seen
    for the first time. `origin` is the member that a new one replaces, and `rival` the more general
    hypothesis for which a candidate was passed over.
    """

    what: Literal["came", "went", "passed_over"]
    hypothesis: Hypothesis
    reason: Literal["misses", "covers", "displaced"] | None = None
    origin: Hypothesis | None = None
    rival: Hypothesis | None = None


@dataclass(frozen=True)
class Step:
    """The space after an example, which is numbered from 1.

    An idle example leaves the space exactly as it was, and shares the previous step's `evidence`.
    """

    example: int
    positive: bool
    S: Listing
    G: Listing
    _evidence: Callable[[], Evidence] = field(repr=False)
    S_changes: tuple[Change, ...] = ()
    G_changes: tuple[Change, ...] = ()
    is_idle: bool = False
    size: Size = None

    @property
    def evidence(self) -> Evidence:
        return self._evidence()


def start_of(evidence: Evidence, limit: int | None) -> Step:
    """The space as it stands, as a step that changed nothing."""
    specific, general = evidence.S.first(limit), evidence.G.first(limit)
    return Step(evidence.count, False, specific, general, lambda: evidence)


def steps(
    empty: Evidence, examples: Examples, limit: int | None, budget: float | None = None
) -> Iterator[Step]:
    """A step for each example, with up to `limit` members of S and of G. Sizes share `budget`."""
    tracer = _Tracer(empty, examples, limit, TraceCount(budget))
    rows = zip(_rows(examples), examples.positive.tolist(), strict=True)
    for number, (values, positive) in enumerate(rows, 1):
        yield replace(tracer.step(number, values, positive), example=number, positive=positive)


def _rows(examples: Examples) -> Iterator[tuple[Value, ...]]:
    size = max(64, _CELLS_AT_ONCE // len(examples.columns))
    for start in range(0, len(examples), size):
        rows = np.arange(start, min(start + size, len(examples)))
        yield from zip(*(column.take(rows).cells() for column in examples.columns), strict=True)


class _Tracer:
    """Makes each step from the one before, with no more work than its example calls for."""

    def __init__(
        self, empty: Evidence, examples: Examples, limit: int | None, counter: TraceCount
    ) -> None:
        self._examples, self._limit, self._counter = examples, limit, counter
        self._known, self._tester = empty, Tester(empty.logic)
        self._last = start_of(empty, limit)
        self._shown: _Shown | None = None
        self._is_whole, self._next_count = True, 0.0

    def step(self, number: int, values: Sequence[Value], positive: bool) -> Step:
        self._is_whole = self._is_whole and not any(map(has_gap, values))
        if self._shown is None or not self._shown.certificate.holds(values, positive):
            self._last = self._listed_again(number, values, positive)
            self._shown = _Shown(self._last, self._tester)
        elif positive or self._last.G.complete:
            if not self._last.is_idle:
                self._last = replace(self._last, S_changes=(), G_changes=(), is_idle=True)
        else:
            self._last = self._shrunk(number)
        return self._last

    def _listed_again(self, number: int, values: Sequence[Value], positive: bool) -> Step:
        self._known = evidence_after(self._known, self._examples, number)
        after = start_of(self._known, self._limit)
        step = explained(self._last, after, values, positive, self._is_whole)
        is_due = positive or step.G.complete or number >= self._next_count
        return replace(step, size=self._size(number) if is_due else None)

    def _shrunk(self, number: int) -> Step:
        """The step of a negative that leaves the listed members alone, but may remove others."""
        size = self._size(number) if number >= self._next_count else None
        evidence = cache(partial(evidence_after, self._known, self._examples, number))
        return Step(number, False, self._last.S, self._last.G, evidence, size=size)

    def _size(self, number: int) -> Size:
        self._known = evidence_after(self._known, self._examples, number)
        size = self._counter.size(self._known)
        self._next_count = number * _RECOUNT_GROWTH if size is None else 0
        return size


class _Shown:
    """What a step shows. It stays true for as long as the certificate holds."""

    def __init__(self, step: Step, tester: Tester) -> None:
        # Each member of S lies below one of G, so a complete G stands for both.
        listings = [step.G] if step.G.complete else [step.G, step.S]
        members = [h for each in listings for h in (*each.members, each.further) if h is not None]
        if any(listing.obstacle for listing in listings):
            members = [Hypothesis(step.evidence.logic, ())]
        self.certificate = step.evidence.certificate(members, tester)


def explained(
    before: Step, after: Step, values: Sequence[Value], positive: bool, is_whole: bool
) -> Step:
    """`after`, with the changes from `before`. `is_whole` says that no value so far is missing."""
    logic, sign = after.evidence.logic, "positive" if positive else "negative"
    is_small = all(
        listing.complete and len(listing.members) <= _SMALL_G
        for listing in (before.G, after.G, after.S)
    )
    if is_small and is_whole and before.evidence.positives and not any(before.evidence.tolerate):
        specific, general = _terms(after.S.members), _terms(before.G.members)
        found = logic.ask("space/mitchell", "general_update", specific, general, sign, values)
        general_changes = tuple(_change(logic, term) for term in found)
    else:
        general_changes = _differences(logic, before.G, after.G, sign, values)
    specific_changes = _differences(logic, before.S, after.S, sign, values)
    return replace(after, S_changes=specific_changes, G_changes=general_changes)


def _differences(
    logic: Logic, before: Listing, after: Listing, sign: str, values: Sequence[Value]
) -> tuple[Change, ...]:
    old, new = set(before.members), set(after.members)
    went = [member for member in before.members if member not in new]
    came = [member for member in after.members if member not in old]
    if not went and not came:
        return ()
    found = logic.ask(
        "space/mitchell", "boundary_changes", _terms(went), _terms(came), sign, values
    )
    # A member may also just have moved into or out of the part of a long boundary that is listed.
    return tuple(
        change
        for change in (_change(logic, term) for term in found)
        if (after.complete or change.reason != "displaced")
        and (before.complete or change.what != "came" or change.origin is not None)
    )


def _terms(hypotheses: Sequence[Hypothesis]) -> list[object]:
    return [hypothesis.term for hypothesis in hypotheses]


def _change(logic: Logic, term: Term) -> Change:
    member = Hypothesis.from_term(logic, term.args[0])
    if term.name == "went":
        return Change("went", member, reason=term.args[1])
    if term.name == "came":
        origins = [Hypothesis.from_term(logic, origin) for origin in term.args[1]]
        return Change("came", member, origin=origins[0] if origins else None)
    origin, rival = (Hypothesis.from_term(logic, other) for other in term.args[1:])
    return Change("passed_over", member, origin=origin, rival=rival)
