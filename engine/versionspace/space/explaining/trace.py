"""Learning one example at a time, with the reason for each change to S and G."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from versionspace.logic import Hypothesis, Logic
from versionspace.reading import Examples
from versionspace.space.answers.counts import Size, TraceCount
from versionspace.space.boundary import Boundary, Listing
from versionspace.space.state.evidence import Evidence
from versionspace.space.state.loop import Loop
from versionspace.space.state.watch import Watch
from versionspace.terms import Term, Value, has_gap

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
    evidence: Evidence
    S_changes: tuple[Change, ...] = ()
    G_changes: tuple[Change, ...] = ()
    is_idle: bool = False
    is_set_aside: bool = False
    size: Size = None


def start_of(evidence: Evidence, limit: int | None) -> Step:
    """The space as it stands, as a step that changed nothing."""
    specific, general = Boundary(evidence.specific), Boundary(evidence.general)
    return Step(evidence.count, False, specific.first(limit), general.first(limit), evidence)


def steps(
    empty: Evidence, examples: Examples, limit: int | None, budget: float | None = None
) -> Iterator[Step]:
    """A step for each example, with up to `limit` members of S and of G. Sizes share `budget`."""
    loop, step, counter = Loop(empty), start_of(empty, limit), TraceCount(budget)
    watch, is_whole = None, True
    set_aside = empty.logic.lacking(examples.columns) & ~examples.positive
    for row, positive in enumerate(examples.positive.tolist()):
        values = examples.row(row)
        is_set_aside = bool(set_aside[row])
        is_whole = is_whole and not any(map(has_gap, values))
        is_idle = (
            watch is not None and (positive or step.G.complete) and watch.is_idle(values, positive)
        )
        loop.add(values, positive)
        if is_idle:
            step = replace(step, S_changes=(), G_changes=())
        else:
            step = explained(step, start_of(loop.evidence, limit), values, positive, is_whole)
            step = replace(step, size=counter.size(step.evidence))
            watch = Watch(step.evidence, step.G.members, new_values=True, previous=watch)
        step = replace(
            step, example=row + 1, positive=positive, is_idle=is_idle, is_set_aside=is_set_aside
        )
        yield step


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
