"""The rectangles that hypotheses have in a plane, as Prolog states their sides."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from versionspace.logic import Hypothesis
from versionspace.logic.extents import Interval
from versionspace.pictures.plane import Plane
from versionspace.terms import ANY, Term

Sides: TypeAlias = tuple[Interval, Interval]

_BETWEEN = 4


def sides_of(plane: Plane, members: Sequence[Hypothesis]) -> dict[Sides, Hypothesis]:
    """The distinct rectangles, each with a member, or a rule of one, that has it."""
    members = list(dict.fromkeys(rule for member in members for rule in member.rules))
    if not members:
        return {}
    questions = [
        (index, [dict(member.conditions or ()).get(index, ANY) for member in members], column)
        for index, column in zip(plane.attributes, plane.columns, strict=True)
    ]
    across, up = members[0].logic.extents(questions)
    return {
        (x, y): member
        for x, y, member in zip(across, up, members, strict=True)
        if isinstance(x, Interval) and isinstance(y, Interval)
    }


def span(interval: Interval, low: float, high: float) -> tuple[float, float]:
    """The ends of an interval, with `low` and `high` for those that it lacks."""
    ends = {end.name[0]: end.args[0] for end in interval.ends}
    return ends.get("g", low), ends.get("l", high)


def sides_between(
    plane: Plane, specific: Mapping[Sides, Hypothesis], general: Mapping[Sides, Hypothesis]
) -> list[Sides]:
    """Rectangles part of the way from S to some members of G, if Prolog agrees that they are."""
    if not specific or not general or plane.examples.language.most_rules > 1:
        return []
    floor, member = next(iter(specific.items()))
    ceilings = list(general)[:: -(-len(general) // _BETWEEN)]
    proposals = [
        [
            (index, *_part_way(plane, axis, floor[axis], ceiling[axis], share))
            for axis, index in enumerate(plane.attributes)
        ]
        for number, ceiling in enumerate(ceilings)
        for share in ([0.35, 0.7] if len(ceilings) == 1 else [0.7 - 0.15 * number])
    ]
    above = [general[ceiling].term for ceiling in ceilings]
    agreed = member.logic.ask("hypotheses/order", "ranges_between", member.term, above, proposals)
    found = dict.fromkeys((_interval(x), _interval(y)) for x, y in agreed)
    return [sides for sides in found if sides not in specific and sides not in general]


def _interval(proposed: Sequence[object]) -> Interval:
    return Interval(tuple(end for end in proposed if isinstance(end, Term)))


def _part_way(
    plane: Plane, axis: int, inner: Interval, outer: Interval, share: float
) -> list[Term | str]:
    is_whole, limits = plane.columns[axis].whole, plane.limits[axis]
    given = {end.name[0] for end in inner.ends}
    ends: list[Term | str] = []
    for name, near, far in zip(
        ("ge", "le"), span(inner, *limits), span(outer, *limits), strict=True
    ):
        place = (1 - share) * near + share * far
        ends.append(Term(name, round(place) if is_whole else place) if name[0] in given else ANY)
    return ends
