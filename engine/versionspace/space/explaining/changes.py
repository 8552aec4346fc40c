"""Why members came into S and G at an example, and why others went."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

from versionspace.errors import UnlistedError
from versionspace.logic import Hypothesis, Logic
from versionspace.space import mitchell
from versionspace.space.boundary import Listing, reading_order
from versionspace.space.state.evidence import Evidence
from versionspace.terms import Values, has_gap

_MOST_MEMBERS, _MOST_CANDIDATES = 24, 500
"""Mitchell's loop compares all pairs of candidates, so it explains only boundaries this small."""


@dataclass(frozen=True)
class Change:
    """A member that came or went, or a candidate for G that was passed over.

    One that went `misses` the positive or `covers` the negative. `origin` is the member that a new
    one replaces, and `rival` the more general hypothesis for which a candidate was passed over.
    """

    what: Literal["came", "went", "passed_over"]
    hypothesis: Hypothesis
    reason: Literal["misses", "covers"] | None = None
    origin: Hypothesis | None = None
    rival: Hypothesis | None = None


Changes = tuple[Change, ...]
Listings = tuple[Listing, Listing]
"""S and G."""


def changes(
    evidence: Evidence, before: Listings, after: Listings, values: Values, positive: bool
) -> tuple[Changes, Changes]:
    """The changes to S and to G at the example that `evidence` has just learned."""
    if _suits_the_loop(evidence, before, after) and not has_gap(values):
        with suppress(UnlistedError):
            return _by_the_loop(before, values, positive)
    specific, general = (
        _by_comparing(evidence.logic, old, new, values, positive)
        for old, new in zip(before, after, strict=True)
    )
    return specific, general


def _suits_the_loop(evidence: Evidence, before: Listings, after: Listings) -> bool:
    longest = max(len(listing.members) for listing in (*before, *after))
    return (
        evidence.has_started
        and not any(evidence.tolerate)
        and all(listing.complete for listing in (*before, *after))
        and longest <= _MOST_MEMBERS
        and longest * len(evidence.logic.language.names) <= _MOST_CANDIDATES
    )


def _by_the_loop(before: Listings, values: Values, positive: bool) -> tuple[Changes, Changes]:
    old = mitchell.Boundaries(before[0].members, before[1].members)
    new = (mitchell.after_positive if positive else mitchell.after_negative)(old, values)
    specific, general = (
        tuple(_went(member, positive) for member in members if member not in kept)
        for members, kept in ((old.S, new.S), (old.G, new.G))
    )
    if positive:
        came = (h for h in sorted(new.candidates, key=reading_order) if h in new.S)
        return (*specific, *(Change("came", h, origin=new.candidates[h]) for h in came)), general
    return specific, (*general, *_specializations(new))


def _specializations(new: mitchell.Boundaries) -> Iterator[Change]:
    for candidate in sorted(new.candidates, key=reading_order):
        rival = None if candidate in new.G else next(g for g in new.G if g > candidate)
        what: Literal["came", "passed_over"] = "came" if rival is None else "passed_over"
        yield Change(what, candidate, origin=new.candidates[candidate], rival=rival)


def _by_comparing(
    logic: Logic, before: Listing, after: Listing, values: Values, positive: bool
) -> Changes:
    old, new = set(before.members), set(after.members)
    went = [member.term for member in before.members if member not in new]
    came = [member.term for member in after.members if member not in old]
    if not went:
        return ()
    sign = "positive" if positive else "negative"
    refuted, pairs = logic.ask("space/changes", "boundary_changes", went, came, sign, tuple(values))

    def read(terms: Sequence[Any]) -> list[Hypothesis]:
        return [Hypothesis.from_term(logic, term) for term in terms]

    return (
        *(_went(member, positive) for member in read(refuted)),
        *(Change("came", member, origin=origin) for member, origin in map(read, pairs)),
    )


def _went(member: Hypothesis, positive: bool) -> Change:
    return Change("went", member, reason="misses" if positive else "covers")
