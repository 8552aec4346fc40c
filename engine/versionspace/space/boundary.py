"""S and G as lazy collections of hypotheses."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

from versionspace.errors import InputError, UnlistedError
from versionspace.logic import Hypothesis

_SHOWN = 10


@dataclass(frozen=True)
class Listing:
    """The first members of a boundary set, and whether they are all of it.

    `obstacle` says why no more could be listed, if so.
    """

    members: tuple[Hypothesis, ...]
    complete: bool
    obstacle: str | None = None


class Boundary:
    """A boundary set, produced as it is read. It stays what it was when the space learns more."""

    def __init__(self, members: Callable[[], Iterator[Hypothesis]]) -> None:
        self._members = members

    def __iter__(self) -> Iterator[Hypothesis]:
        return self._members()

    def __bool__(self) -> bool:
        return next(iter(self), None) is not None

    def first(self, limit: int | None) -> Listing:
        """Up to `limit` members, or all for None, the shortest first."""
        if limit is not None and not (hasattr(limit, "__index__") and limit >= 0):
            raise InputError(f"A limit is a number of members, or None for all, not {limit!r}.")
        found: list[Hypothesis] = []
        obstacle = None
        try:
            found.extend(islice(self, None if limit is None else limit + 1))
        except UnlistedError as error:
            obstacle = str(error)
        members = tuple(sorted(found[:limit], key=reading_order))
        return Listing(members, len(members) == len(found) and not obstacle, obstacle)

    def __repr__(self) -> str:
        listing = self.first(_SHOWN)
        shown = [*map(repr, listing.members), *([] if listing.complete else ["..."])]
        return f"[{', '.join(shown)}]"


def reading_order(hypothesis: Hypothesis) -> tuple[int, list[int], str]:
    conditions = hypothesis.conditions or ()
    return len(conditions), [index for index, _ in conditions], repr(conditions)
