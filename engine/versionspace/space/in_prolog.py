"""A space as queries and Prolog exports see it.

Where the border is too long for Prolog's masks, only Python can list G, so Prolog gets its first
members (see `asking/long_space.pl`). A query that runs past them is run again with more.
"""

import math
from collections.abc import Callable, Iterator
from itertools import islice

from versionspace.errors import UnlistedError
from versionspace.limits import COUNT_STEPS, EXPORTED_MEMBERS, HANDED_BORDER_CELLS
from versionspace.models.in_prolog import InProlog
from versionspace.models.queries import Query, Solution
from versionspace.space.answers.counts import Count, Size
from versionspace.space.answers.votes import Poll
from versionspace.space.boundary import Boundary
from versionspace.space.state.evidence import Evidence
from versionspace.terms import Term

_FIRST_MEMBERS = 128
NEEDS_MORE = (
    "So many negatives bound this space that only the first members of S and G were handed to "
    "Prolog. `versionspace query` lists them all."
)


def space_in_prolog(evidence: Evidence, poll: Callable[[float], Poll]) -> InProlog:
    """The space, with the values at which the ends of its unbounded ranges are counted."""
    if is_long(evidence):
        return _long_in_prolog(evidence, EXPORTED_MEMBERS, with_border=True)
    ends = [] if evidence.is_collapsed else poll(3 * COUNT_STEPS).ends
    content = Term("voting", evidence.space, "uncounted" if ends is None else ends)
    return InProlog.of(evidence.logic, "space_goals", content)


def is_long(evidence: Evidence) -> bool:
    return evidence.is_crowded and not evidence.border.fits


def long_solutions(evidence: Evidence, query: Query) -> Iterator[Solution]:
    """Run the goal again, past the solutions so far, whenever it needs more of the space."""
    members, count = _FIRST_MEMBERS, 0
    while True:
        model = _long_in_prolog(evidence, members, with_border=members > _FIRST_MEMBERS)
        try:
            for solution in islice(query.solutions(model), count, None):
                count += 1
                yield solution
            return
        except UnlistedError as error:
            if str(error) != NEEDS_MORE:
                raise
        members *= 4


def _long_in_prolog(evidence: Evidence, members: int, *, with_border: bool) -> InProlog:
    space = long_space(evidence, members, with_border=with_border)
    return InProlog.of(evidence.logic, "space_goals", Term("voting", space, "uncounted"))


def long_space(evidence: Evidence, members: int, *, with_border: bool) -> Term:
    count = Count(evidence)
    sides = [_first(boundary, members) for boundary in (evidence.S, evidence.G)]
    known = Term("known", *sides, _size(count.size), _size(count.G_size))
    border = _border(evidence) if with_border else Term("cut", NEEDS_MORE)
    return Term("long", evidence.core.space, border, known)


def _first(boundary: Boundary, count: int) -> list[object]:
    listing = boundary.first(count, in_order_found=True)
    end = [] if listing.complete else [Term("cut", listing.obstacle or NEEDS_MORE)]
    return [*(member.term for member in listing.members), *end]


def _size(size: Size) -> object:
    return "uncounted" if size is None else "infinite" if size == math.inf else size


def _border(evidence: Evidence) -> Term:
    border, names = evidence.border, evidence.logic.language.names
    if len(border) * len(border.columns) > HANDED_BORDER_CELLS:
        return Term(
            "cut",
            f"{len(border):,} negatives bound this space, which is too many to go through in "
            "Prolog. Ask s/1, g/1 or status/1, or use `versionspace classify`.",
        )
    rows = zip(*(column.cells() for column in border.columns.values()), strict=True)
    return Term("rows", [names[index] for index in border.columns], list(dict.fromkeys(rows)))
