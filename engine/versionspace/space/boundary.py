"""S and G as lazy collections of hypotheses."""

import operator
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cache
from itertools import chain, islice
from typing import Any, Self, overload

from versionspace.errors import InputError, UnlistedError
from versionspace.logic import Hypothesis, Logic
from versionspace.space.patterns import demands_for, demands_of, meets
from versionspace.terms import ANY, Term

_SHOWN = 10
_REMEMBERED = 128
_LISTED_FOR_LENGTH = 1_000


@dataclass(frozen=True)
class Listing:
    """The first members of a boundary set, and whether they are all of it.

    If they are not, `further` is one more, or `obstacle` says why no more could be listed. Or the
    set `is_endless`: these are all its members over the values seen, and any new value gives more.
    """

    members: tuple[Hypothesis, ...]
    complete: bool
    obstacle: str | None = None
    further: Hypothesis | None = None
    is_endless: bool = False


class Boundary:
    """A boundary set, produced as it is read. It stays what it was when the space learns more.

    It takes an index or slice, and `len`. Where the length is unknown or too large, `len` raises
    TypeError, which `list` takes to mean that it must find out by iterating.
    """

    def __init__(
        self,
        logic: Logic,
        search: Callable[[Sequence[Term]], Iterator[Hypothesis]],
        is_endless: Callable[[], bool],
        read: Callable[[object], Hypothesis],
    ) -> None:
        """`search` lists the set. It is given the demands of `where`, to skip what fails them."""
        self._logic, self._search, self._is_endless, self._read = logic, search, is_endless, read
        self._demands: list[Term] = []
        self._count: Callable[[], float | None] | None = None

    def counted_by(self, count: Callable[[], float | None]) -> Self:
        """The same set, with a way to count it without listing it."""
        counted = copy(self)
        counted._count = cache(count)
        return counted

    def where(self, pattern: Mapping[str, Any] | None = None, /, **named: Any) -> Self:
        """The members with these constraints, each as in JSON, `"?"` for none or `...` for any.

        The pattern steers the search for G, so `bool(G.where(sky=..., wind="?"))` does not list it.
        """
        if not isinstance(pattern, Mapping | None):
            raise InputError(
                'where() takes attributes and their constraints, as in where(sky="Sunny"), '
                'where(wind="?") or where({"air temp": ...}).'
            )
        return self._demanding(demands_of(self._logic, {**(pattern or {}), **named}, self._read))

    def _demanding(self, demands: Iterable[Term]) -> Self:
        narrowed = copy(self)
        narrowed._demands, narrowed._count = [*self._demands, *demands], None
        return narrowed

    def always_constrained(self) -> list[str]:
        """The attributes that every member constrains. The set is not listed."""
        first = next(self._members(), None)
        indices = dict(first.conditions or ()) if first else {}
        return self._never_free([self._logic.language.names[index] for index in indices])

    def _never_free(self, names: list[str]) -> list[str]:
        """One member that leaves many attributes free clears them all, so halves are tried."""
        if not names or self.where(dict.fromkeys(names, ANY)):
            return []
        half = len(names) // 2
        return self._never_free(names[:half]) + self._never_free(names[half:]) if half else names

    @property
    def is_endless(self) -> bool:
        """Whether it has members with values that no example shows. Those are never listed."""
        return self._is_endless()

    def __iter__(self) -> Iterator[Hypothesis]:
        members = self._members()
        return chain(_as_shown(members), members)

    def __bool__(self) -> bool:
        # The unlisted members of an endless set need not match a pattern.
        return next(self._members(), None) is not None or (not self._demands and self.is_endless)

    def __contains__(self, member: object) -> bool:
        """The member's constraints steer the search, as those of `where` do."""
        if not isinstance(member, Hypothesis):
            return False
        if member.conditions is None or self._logic.language.most_rules > 1:
            return member in self._members()
        if member.language.term != self._logic.language.term:
            return False
        return member in self._demanding(demands_for(member))._members()

    def __len__(self) -> int:
        count = self._count
        listing = self.first(_REMEMBERED - 1 if count else _LISTED_FOR_LENGTH, in_order_found=True)
        if listing.complete:
            return len(listing.members)
        size = count() if count and listing.further and not self.is_endless else None
        if isinstance(size, int) and size <= sys.maxsize:
            return size
        why = f"has {size:,} members, too many for len()" if size else "could not be counted"
        raise TypeError(f"This boundary set {why}. {listing.obstacle or 'Use first(limit).'}")

    @overload
    def __getitem__(self, index: int) -> Hypothesis: ...
    @overload
    def __getitem__(self, index: slice) -> list[Hypothesis]: ...
    def __getitem__(self, index: int | slice) -> Hypothesis | list[Hypothesis]:
        if isinstance(index, slice):
            if min(index.start or 0, index.stop or 0, index.step or 0) >= 0:
                return list(islice(self, index.start, index.stop, index.step))
            places = range(len(self))[index]
            members = self[: max(places[0], places[-1]) + 1] if places else []
            return [members[place] for place in places]
        place = index + len(self) if operator.index(index) < 0 else index
        if place < 0 or not (found := self[place : place + 1]):
            raise IndexError(f"The boundary set has no member {index}.")
        return found[0]

    def first(self, limit: int | None, *, in_order_found: bool = False) -> Listing:
        """Up to `limit` members, or all for None, by default the shortest first."""
        if limit is not None and not (hasattr(limit, "__index__") and limit >= 0):
            raise InputError(f"A limit is a number of members, or None for all, not {limit!r}.")
        found, error = _taken(self._members(), None if limit is None else limit + 1)
        obstacle = str(error) if error else None
        members = tuple(
            found[:limit] if in_order_found else sorted(found[:limit], key=reading_order)
        )
        further = found[-1] if len(found) > len(members) else None
        is_listed = further is None and not obstacle
        is_endless = is_listed and self.is_endless
        return Listing(members, is_listed and not is_endless, obstacle, further, is_endless)

    def __repr__(self) -> str:
        listing = self.first(_SHOWN)
        shown = [*map(repr, listing.members), *([] if listing.complete else ["..."])]
        return f"[{', '.join(shown)}]"

    def _members(self) -> Iterator[Hypothesis]:
        members = self._search(self._demands)
        if not self._demands:
            return members
        return (h for h in members if all(meets(h, demand) for demand in self._demands))


class FirstMembers:
    """Remembers how one boundary set begins, so that to read it again takes no search."""

    def __init__(self) -> None:
        self._known: tuple[tuple[Hypothesis, ...], bool] = (), False

    def listed(self, search: Callable[[], Iterator[Hypothesis]]) -> Iterator[Hypothesis]:
        """What `search` gives, which is the same members in the same order each time."""
        return chain.from_iterable(self._runs(search))

    def _runs(self, search: Callable[[], Iterator[Hypothesis]]) -> Iterator[Iterable[Hypothesis]]:
        known, is_all = self._known
        yield known
        if is_all:
            return
        rest = islice(search(), len(known), None)
        for member in islice(rest, _REMEMBERED - len(known)):
            known += (member,)
            self._known = known, False
            yield (member,)
        self._known = known, len(known) < _REMEMBERED
        yield rest


def _as_shown(members: Iterator[Hypothesis]) -> Iterator[Hypothesis]:
    """The first few members in the order of `repr`, so that `G[0]` is the one printed first."""
    found, error = _taken(members, _SHOWN)
    yield from sorted(found, key=reading_order)
    if error:
        raise error


def _taken(
    members: Iterator[Hypothesis], most: int | None
) -> tuple[list[Hypothesis], UnlistedError | None]:
    """The first members, and the error that cut them short, if one did."""
    found: list[Hypothesis] = []
    try:
        found.extend(islice(members, most))
    except UnlistedError as error:
        return found, error
    return found, None


def reading_order(hypothesis: Hypothesis) -> tuple[int, list[int], str]:
    conditions = hypothesis.conditions or ()
    return len(conditions), [index for index, _ in conditions], repr(conditions)
