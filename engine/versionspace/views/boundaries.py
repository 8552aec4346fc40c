"""S and G as text and JSON."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any

from versionspace.logic import Hypothesis
from versionspace.views.words import paragraph

if TYPE_CHECKING:  # Printing rules should not import all of `space`.
    from versionspace.space.boundary import Boundary, Listing

_PAGE = 1000
_ENDLESS = "Endlessly many further members have values that no example shows."
BOUNDARY_NAMES = {"S": "most specific", "G": "most general"}


def member_text(member: Hypothesis, indent: int = 2) -> str:
    """For a line on which it starts at `indent`. Each further rule of a set gets a line below."""
    return f"\n{' ' * indent}  or ".join(map(str, member.rules)) or str(member)


def first_conditions(rule: Hypothesis, most: int | None) -> list[str]:
    """Each condition as it prints. Those past `most` are only counted, as in `30 more`."""
    given = rule.conditions or ()
    if most is None or len(given) <= most + 1:
        return rule.texts()
    return [*rule.logic.texts(given[:most]), f"{len(given) - most:,} more"]


def listing_json(name: str, listing: "Listing") -> dict[str, Any]:
    members = [member.to_json() for member in fetch_forms(listing.members)]
    result: dict[str, Any] = {name: members, f"{name}_complete": listing.complete}
    reason = _ENDLESS if listing.is_endless else listing.obstacle
    return result | ({f"{name}_unlisted": reason} if reason else {})


def boundary_lines(
    name: str, boundary: "Boundary", limit: int | None, if_cut: Iterable[str] = ()
) -> Iterator[str]:
    """A heading and the members, then `if_cut` if there are more. Long lists come page by page."""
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
    yield f"{name}, the {how_many}{BOUNDARY_NAMES[name]} {several}:"
    if not first.further or count == limit:
        yield from _indented(first.members)
        is_complete = not first.further
    else:
        members = iter(boundary)
        wanted = islice(members, limit)
        while page := list(islice(wanted, _PAGE)):
            yield from _indented(page)
        is_complete = next(members, None) is None
    if not is_complete:
        yield f"  ... and more, past the limit of {limit:,}. --limit N or --limit all lists more."
        yield from if_cut
    elif boundary.is_endless:
        yield f"  ... {'and ' * bool(count)}endlessly many with values that no example shows"


def _indented(members: Sequence[Hypothesis]) -> Iterator[str]:
    if members:
        yield "\n".join(f"  {member_text(member)}" for member in fetch_forms(members))


def fetch_forms(members: Sequence[Hypothesis]) -> Sequence[Hypothesis]:
    """Ask Prolog how to show all their constraints in one call, and give them back."""
    if members:
        members[0].logic.forms(list({c for member in members for c in member.conditions or ()}))
    return members
