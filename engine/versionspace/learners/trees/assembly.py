"""From the levels that growth leaves to nodes whose tests are constraints.

A level holds only the nodes that some row reaches. In the textbook's tree, a value that no row has
gets its empty leaf here. In the default tree, tests of one value after another of the same
attribute become one test with several branches.
"""

from bisect import bisect_left
from dataclasses import dataclass
from itertools import compress
from math import inf

from versionspace.learners.trees.growth import LEAF, Level
from versionspace.learners.trees.nodes import TOLERANCE, Branch, Node
from versionspace.learners.trees.splits.dispatch import Splitters
from versionspace.learners.trees.splits.nominal import EachValueSplitter, OneValueSplitter
from versionspace.learners.trees.splits.splitter import Outcome
from versionspace.learners.weights import are_whole

_EMPTY_SHOWN = 20
"""Past this many, the values that no example has at a node share one leaf."""


@dataclass(slots=True)
class _Draft:
    """A node, at a place in the level of some depth. An empty leaf has no place."""

    depth: int
    at: int | None
    parent: int | None = None
    used_up: tuple[str, ...] = ()
    """The attributes of which the tests above it have left a single value."""


def assemble(splitters: Splitters, levels: list[Level]) -> tuple[Node, ...]:
    """The nodes that the root leads to, breadth first."""
    names, drafts, parts = splitters.candidates.examples.language.names, [_Draft(0, 0)], []
    for number, draft in enumerate(drafts):
        attribute = LEAF if draft.at is None else int(levels[draft.depth].attribute[draft.at])
        branches = [] if attribute == LEAF else _branches(splitters, levels, draft)
        parts.append((attribute, [outcome for outcome, _ in branches], len(drafts)))
        is_nominal = branches and isinstance(splitters.located(attribute)[0], EachValueSplitter)
        for outcome, child in branches:
            child.parent, child.used_up = number, draft.used_up
            if is_nominal and outcome.takes in ("constraint", "missing"):
                child.used_up += (names[attribute],)
            drafts.append(child)
    pieces = {
        (a, o.piece): None for a, outcomes, _ in parts for o in outcomes if o.piece is not None
    }
    made = splitters.candidates.meets([(attribute, [piece]) for attribute, piece in pieces])
    constraint_of = {key: found[0] for key, found in zip(pieces, made, strict=True) if found}
    weights, discount = splitters.rows.weights, splitters.rows.discount
    kind = int if weights is None or are_whole(weights * discount) else float
    counts = [(level.counts.T * discount).astype(kind).tolist() for level in levels]
    nodes, workings = [], list(map(_workings, levels))
    for draft, (attribute, outcomes, first) in zip(drafts, parts, strict=True):
        if draft.at is None:
            nodes.append(Node((0,) * len(levels[0].counts), draft.parent))
            continue
        own = [
            Branch(takes, given if piece is None else constraint_of.get((attribute, piece)), child)
            for child, (_, takes, given, piece) in enumerate(outcomes, first)
        ]
        tally = tuple(counts[draft.depth][draft.at])
        if not own and draft.parent is not None:
            nodes.append(Node(tally, draft.parent))
            continue
        name, (gains, net_gains, is_best) = (
            names[attribute] if own else None,
            workings[draft.depth][draft.at],
        )
        best = tuple(compress(names, is_best))
        nodes.append(
            Node(
                tally,
                draft.parent,
                name,
                tuple(own),
                gains={
                    one: gain
                    for one, gain in zip(names, gains, strict=True)
                    if one not in draft.used_up
                },
                ties=best[1:] if best[:1] == (name,) else (),
                net_gains={
                    one: net for one, net in zip(names, net_gains, strict=False) if net > -inf
                },
            )
        )
    return tuple(nodes)


def empty_branches(splitters: Splitters, levels: list[Level]) -> list[list[int]]:
    """By depth and node, the branches that `assemble` would add for values that no row has."""
    return [
        [
            0
            if attribute == LEAF
            else sum(child.at is None for _, child in _own(splitters, levels, _Draft(depth, at)))
            for at, attribute in enumerate(level.attribute.tolist())
        ]
        for depth, level in enumerate(levels)
    ]


def _branches(
    splitters: Splitters, levels: list[Level], draft: _Draft
) -> list[tuple[Outcome, _Draft]]:
    """A test's branches. Those of a test that goes on with the rest of its values join them."""
    assert draft.at is not None
    attribute, branches = levels[draft.depth].attribute[draft.at], _own(splitters, levels, draft)
    splitter, place = splitters.located(int(attribute))
    if not isinstance(splitter, OneValueSplitter):
        return branches
    while (last := branches[-1])[0].takes == "rest":
        if levels[last[1].depth].attribute[last[1].at] != attribute:
            taken = [outcome for outcome, _ in branches[:-1]]
            branches[-1] = splitter.last_value(place, taken) or last[0], last[1]
            break
        branches[-1:] = _own(splitters, levels, last[1])
    return sorted(branches, key=lambda branch: (branch[0].takes, branch[0].slot))


def _own(splitters: Splitters, levels: list[Level], draft: _Draft) -> list[tuple[Outcome, _Draft]]:
    """The branches of one test as it was grown."""
    assert draft.at is not None
    level, depth = levels[draft.depth], draft.depth + 1
    places = levels[depth].children_of(draft.at)
    filled = dict(zip(levels[depth].slot[places.start : places.stop].tolist(), places, strict=True))
    outcomes = splitters.outcomes(int(level.attribute[draft.at]), int(level.choice[draft.at]))
    if len(outcomes) > len(filled) + _EMPTY_SHOWN + 1 and outcomes[-1].takes == "missing":
        # There may be thousands, in the order of their slots but for the missing value's.
        found = (bisect_left(outcomes, s or inf, key=lambda one: one.slot or inf) for s in filled)
        outcomes = [*(outcomes[at] for at in sorted(found)), Outcome(-1, "rest")]
        return [(one, _Draft(depth, filled.get(one.slot))) for one in outcomes]
    shows_empty = not splitters.is_pruned
    kept = (o for o in outcomes if o.slot in filled or (shows_empty and o.takes == "constraint"))
    return [(outcome, _Draft(depth, filled.get(outcome.slot))) for outcome in kept]


def _workings(level: Level) -> dict[int, tuple[list[float], list[float], list[bool]]]:
    """For each scored node, by attribute: the gain, any net gain, and whether it is the best."""
    if not len(level.scored):
        return {}
    merits = level.merits
    is_best = (merits > -inf) & (merits >= merits.max(axis=1, keepdims=True) - TOLERANCE)
    arrays = (
        level.gains.round(12),
        (merits if level.is_priced else merits[:, :0]).round(12),
        is_best,
    )
    lines = zip(*(array.tolist() for array in arrays), strict=True)
    return dict(zip(level.scored.tolist(), lines, strict=True))
