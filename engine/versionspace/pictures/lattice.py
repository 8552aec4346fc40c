"""The Hasse diagram of a space, from S up to G."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from versionspace.logic import Hypothesis
from versionspace.pictures.colours import AMBER, BLUE, GREY, MIST, PALE_AMBER, PALE_BLUE, PAPER, RED
from versionspace.pictures.graphs import Card, joined_up
from versionspace.pictures.hypotheses import fitted_cards, hypothesis_card
from versionspace.pictures.layout import SPACING, Edge, depths_of, in_levels
from versionspace.pictures.picture import MARGIN, Picture
from versionspace.pictures.shapes import Box, Pen
from versionspace.space.answers.counts import Size
from versionspace.space.boundary import Listing
from versionspace.space.explaining.changes import Change
from versionspace.space.explaining.trace import Step
from versionspace.views.counts import hypotheses_text, number_text
from versionspace.views.walkthrough import Stage

MOST_NODES = 40
WIDTH = 800
_PHONE_ROOM = 560
_MOST_IN_A_ROW, _ROWS_OF_A_BOUNDARY = 16, 2
_DASHED = Pen(GREY, 1, (4, 3))
_GENERAL = Box(fill=PALE_AMBER, pen=Pen(AMBER, 2))
_SPECIFIC = Box(fill=PALE_BLUE, pen=Pen(BLUE, 2))
_BOTH = Box(fill=PALE_BLUE, pen=Pen(AMBER, 2))
_REMOVED = Box(fill=PAPER, pen=Pen(RED, 1, (3, 3)))
_MEANINGS = [
    (_GENERAL, "G: most general"),
    (_SPECIFIC, "S: most specific"),
    (_BOTH, "in S and G"),
    (_REMOVED, "just removed"),
]


def lattice(
    stage: Stage,
    most: int = MOST_NODES,
    width: float = WIDTH,
    shows_removed: bool = False,
    keys: Mapping[Hypothesis, str] = {},
) -> Picture:
    """Every hypothesis if there are at most `most`, and else what fits of S and G.

    With `shows_removed`, what the space has lost since the stage before is struck out: all of it
    if that stage was small too, and otherwise the members of S and G. A page marks hypotheses by
    their `keys`.
    """
    step, room, before = stage.step, width - 2 * MARGIN, stage.before if shows_removed else None
    if not stage.has_at_most(most):
        return _boundaries_only(stage, room, shows_removed)
    earlier = _went([*step.G_changes, *step.S_changes])[:_MOST_IN_A_ROW] if before else []
    if before and before.has_at_most(most):
        earlier = before.members
    drawn = list(dict.fromkeys([*earlier, *stage.members]))
    if not drawn:
        text = f"No hypothesis{' over the values seen' * stage.count.over_values_seen} fits."
        return _picture([Card([text], fill=MIST, pen=_DASHED)], [], [0], room, text)
    edges = drawn[0].logic.ask("hypotheses/order", "hasse_edges", [h.term for h in drawn])
    depths = depths_of(len(drawn), edges)
    uppers = {upper for upper, _ in edges}
    depths = [depth if n in uppers else max(depths) for n, depth in enumerate(depths)]
    nodes = fitted_cards(drawn, depths, room)
    # Hypotheses of one level that stood one below the other would look ordered.
    peers = [n.size[0] for n, depth in zip(nodes, depths, strict=True) if depths.count(depth) > 1]
    needed = sum(sorted(peers)[-2:]) + SPACING
    if needed > room and width < WIDTH:
        return _boundaries_only(stage, room, shows_removed)
    room = max(room, needed + 1)
    nodes = [_marked(node, h, step, stage.members) for node, h in zip(nodes, drawn, strict=True)]
    if keys:
        nodes = [replace(node, data={"key": keys[h]}) for node, h in zip(nodes, drawn, strict=True)]
    description = (
        f"The order of {hypotheses_text(len(stage.members))}, with {len(step.G.members)} in G at "
        f"the top and {len(step.S.members)} in S at the bottom."
    )
    notes = ["Only hypotheses over the values seen are drawn."] * stage.count.over_values_seen
    return _picture(nodes, edges, depths, room, description).noted(notes)


def _marked(node: Card, member: Hypothesis, step: Step, kept: Collection[Hypothesis]) -> Card:
    if member not in kept:
        return replace(node, pen=_REMOVED.pen, is_struck=True)
    is_specific, is_general = member in step.S.members, member in step.G.members
    if not (is_specific or is_general):
        return node
    look = _BOTH if is_specific and is_general else _SPECIFIC if is_specific else _GENERAL
    badge = " = ".join(["S"] * is_specific + ["G"] * is_general)
    return replace(node, fill=look.fill, pen=look.pen, badge=badge)


def _went(changes: Sequence[Change]) -> list[Hypothesis]:
    return [change.hypothesis for change in changes if change.what == "went"]


def _boundaries_only(stage: Stage, room: float, shows_removed: bool) -> Picture:
    """The boundaries, one box for all that lies between, and outside them what they lost."""
    step = stage.step

    def removed(name: str, changes: Sequence[Change]) -> list[Card]:
        went = Listing(tuple(_went(changes) * (shows_removed and room > _PHONE_ROOM)), True)
        return _row(name, went, None, step, room)

    middle = Card([_between(stage)], fill=MIST, pen=_DASHED, radius=15, widest=room - 20)
    levels = [
        removed("G", step.G_changes),
        _row("G", step.G, stage.G_size, step, room),
        [middle],
        _row("S", step.S, None, step, room),
        removed("S", step.S_changes),
    ]
    nodes = [node for level in levels for node in level]
    depths = [depth for depth, level in enumerate(levels) for _ in level]
    centre = depths.index(2)
    edges = [(n, centre) for n, depth in enumerate(depths) if depth == 1]
    edges += [(centre, n) for n, depth in enumerate(depths) if depth == 3]
    description = f"G at the top, S at the bottom, and {middle.lines[0]}."
    return _picture(nodes, edges, depths, room, description)


def _row(name: str, listing: Listing, size: Size, step: Step, room: float) -> list[Card]:
    """The members that fit in a line or two, and a box for the others."""
    kept, length = {*step.S.members, *step.G.members}, room * _ROWS_OF_A_BOUNDARY
    nodes: list[Card] = []
    # On a phone, the lists beside the picture have the members, and the picture only counts them.
    for member in listing.members[: _MOST_IN_A_ROW if room > _PHONE_ROOM else 0]:
        node = _marked(hypothesis_card(member, room), member, step, kept)
        length -= node.size[0] + SPACING
        if nodes and length < 0.2 * room and len(listing.members) > len(nodes) + 1:
            break
        nodes.append(node)
    if listing.obstacle:
        return [*nodes, Card(["more cannot be listed"], pen=_DASHED, tip=listing.obstacle)]
    total = size if listing.further else len(listing.members)
    if total == len(nodes):
        return nodes
    others = "" if total is None else f"{number_text(int(total) - len(nodes))} "
    text = f"and {others}more" if nodes else f"{others}in {name}"
    return [*nodes, Card([text], pen=_DASHED, data={"opens": name})]


def _between(stage: Stage) -> str:
    step, size = stage.step, stage.count.size
    if size is None:
        return "hypotheses in between, not counted"
    seen = ", over the values seen" * stage.count.over_values_seen
    if not stage.lists_all:
        return f"{hypotheses_text(size)} in all{seen}"
    return f"{hypotheses_text(size - len({*step.S.members, *step.G.members}))} in between{seen}"


def _picture(
    nodes: list[Card], edges: Sequence[Edge], depths: Sequence[int], room: float, description: str
) -> Picture:
    gap = min(26 + len(edges) * 0.3, 60)
    centres = in_levels([node.size for node in nodes], edges, depths, gap, room)
    levels = ([n for n, own in enumerate(depths) if own == depth] for depth in sorted(set(depths)))
    # A band shows that the lines of a level belong together.
    broken = [level for level in levels if len({centres[n][1] for n in level}) > 1]
    picture = joined_up(nodes, edges, centres, description, groups=broken)
    looks = {(node.fill, node.pen) for node in nodes}
    key = [([look], name) for look, name in _MEANINGS if (look.fill, look.pen) in looks]
    return replace(picture, height=picture.height - 6).with_key(key)
