"""A space as queries and Prolog exports see it.

Where the negatives are too many for Prolog's masks, Prolog gets the first members of S and G from
Python (see `asking/long_space.pl`). A query that runs past them is run again with more.
"""

import math
from collections.abc import Callable, Iterator
from itertools import islice

import numpy as np

from versionspace.errors import UnlistedError
from versionspace.limits import COUNT_STEPS, EXPORTED_MEMBERS, HANDED_BORDER_CELLS
from versionspace.models.in_prolog import InProlog
from versionspace.models.queries import Query, Solution
from versionspace.space.answers.counts import Count, Size
from versionspace.space.answers.votes import Poll
from versionspace.space.boundary import Boundary
from versionspace.space.state.evidence import Evidence
from versionspace.terms import Term

_FIRST_MEMBERS = 100
NEEDS_MORE = (
    "So many negatives bound this space that only the first members of S and G were handed to "
    "Prolog. `versionspace query` lists them all."
)


def space_in_prolog(evidence: Evidence, poll: Callable[[float], Poll]) -> InProlog:
    """The space, with the values at which the ends of its unbounded ranges are counted."""
    if is_long(evidence):
        return _long_in_prolog(evidence, EXPORTED_MEMBERS, with_negatives=True)
    ends = [] if evidence.is_collapsed else poll(3 * COUNT_STEPS).ends
    content = Term("voting", evidence.space, "uncounted" if ends is None else ends)
    return InProlog.of(evidence.logic, "space_goals", content)


def is_long(evidence: Evidence) -> bool:
    return evidence.is_long and not evidence.negatives.within(evidence.relevant).fits


def long_solutions(evidence: Evidence, query: Query) -> Iterator[Solution]:
    """Run the goal again, past the solutions so far, whenever it needs more of the space."""
    members, with_negatives, count = _FIRST_MEMBERS, False, 0
    while True:
        model = _long_in_prolog(evidence, members, with_negatives=with_negatives)
        try:
            for solution in islice(query.solutions(model), count, None):
                count += 1
                yield solution
            return
        except UnlistedError as error:
            if str(error) != NEEDS_MORE:
                raise
        members, with_negatives = members * 8 if with_negatives else members, True


def _long_in_prolog(evidence: Evidence, members: int, *, with_negatives: bool) -> InProlog:
    space = long_space(evidence, members, with_negatives=with_negatives)
    return InProlog.of(evidence.logic, "space_goals", Term("voting", space, "uncounted"))


def long_space(evidence: Evidence, members: int, *, with_negatives: bool) -> Term:
    count = Count(evidence)
    sides = [_first(boundary, members) for boundary in (evidence.S, evidence.G)]
    known = Term("known", *sides, _size(count.size), _size(count.G_size))
    rest = _other_negatives(evidence) if with_negatives else Term("cut", NEEDS_MORE)
    return Term("long", Term("working", evidence.relaxed.space, rest), known)


def _first(boundary: Boundary, count: int) -> list[object]:
    listing = boundary.first(count, in_order_found=True)
    end = (
        []
        if listing.complete or listing.is_endless
        else [Term("cut", listing.obstacle or NEEDS_MORE)]
    )
    return [*(member.term for member in listing.members), *end]


def _size(size: Size) -> object:
    return "uncounted" if size is None else "infinite" if size == math.inf else size


def _other_negatives(evidence: Evidence) -> Term:
    """The negatives outside the working set of `evidence.relaxed`, as `space/rows.pl` has them."""
    negatives, names = evidence.negatives.within(evidence.relevant), evidence.logic.language.names
    if len(negatives) * len(negatives.columns) > HANDED_BORDER_CELLS:
        return Term(
            "cut",
            f"{len(negatives):,} negatives bound this space, which is too many to go through in "
            "Prolog. Ask s/1, g/1 or status/1, or use `versionspace classify`.",
        )
    is_working = np.isin(negatives.numbers, evidence.relaxed.negatives.numbers)
    columns = negatives.take(np.flatnonzero(~is_working)).columns
    rows = zip(*(column.cells() for column in columns.values()), strict=True)
    return Term("rows", [names[index] for index in columns], [Term("array", *row) for row in rows])
