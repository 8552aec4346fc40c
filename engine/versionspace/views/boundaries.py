"""S and G as text and JSON."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from versionspace.logic import Hypothesis
from versionspace.space.boundary import Boundary, Listing
from versionspace.views.words import paragraph

_PAGE = 1000
_EXTREMES = {"S": "specific", "G": "general"}


def members_json(members: Sequence[Hypothesis]) -> list[Any]:
    return [member.to_json() for member in _with_forms(members)]


def members_text(members: Sequence[Hypothesis]) -> list[str]:
    return [str(member) for member in _with_forms(members)]


def listing_json(name: str, listing: Listing) -> dict[str, Any]:
    result = {name: members_json(listing.members), f"{name}_complete": listing.complete}
    return result | ({f"{name}_unlisted": listing.obstacle} if listing.obstacle else {})


def boundary_lines(name: str, boundary: Boundary, limit: int | None) -> Iterator[str]:
    """A heading and the members. A long boundary is printed as it is found."""
    first = boundary.first(_PAGE if limit is None else min(limit, _PAGE))
    if first.obstacle:
        if first.members:
            yield f"{name} cannot be listed in full. Its first members are:"
            yield from _indented(first.members)
        else:
            yield paragraph(f"{name} cannot be listed. {first.obstacle}")
        return
    count = len(first.members)
    several = "hypothesis" if first.complete and count == 1 else "hypotheses"
    how_many = f"{count:,} " if first.complete and count > 1 else ""
    yield f"{name}, the {how_many}most {_EXTREMES[name]} {several}:"
    if first.complete or count == limit:
        yield from _indented(first.members)
        is_complete = first.complete
    else:
        members = iter(boundary)
        wanted = islice(members, limit)
        while page := list(islice(wanted, _PAGE)):
            yield from _indented(page)
        is_complete = next(members, None) is None
    if not is_complete:
        yield f"  ... and more: these are the first {limit:,}. --limit N or --limit all lists more."


def _indented(members: Sequence[Hypothesis]) -> Iterator[str]:
    if members:
        yield "\n".join(f"  {text}" for text in members_text(members))


def _with_forms(members: Sequence[Hypothesis]) -> Sequence[Hypothesis]:
    """Ask Prolog how to show all their constraints in one call, not one for each member."""
    if members:
        members[0].logic.forms(list({c for member in members for c in member.conditions or ()}))
    return members
