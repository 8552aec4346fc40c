"""A language's taxonomies, each as a tree that grows to the right."""

from collections import deque
from collections.abc import Iterator, Sequence

from versionspace.errors import InputError
from versionspace.language import Language
from versionspace.logic.forms import spelled
from versionspace.phrases import listing
from versionspace.pictures.colours import BLUE, MIST, PALE_BLUE
from versionspace.pictures.graphs import Card, branching
from versionspace.pictures.picture import Picture
from versionspace.pictures.shapes import Pen
from versionspace.terms import ANY, Term

MOST_NAMES = 80
_MOST_TAXONOMIES = 8

_Links = Sequence[Term]


def taxonomies_of(language: Language) -> dict[_Links, list[str]]:
    """Each taxonomy, as links from child to parent, and the attributes that use it."""
    users: dict[_Links, list[str]] = {}
    for attribute in language.attributes:
        for links in dict.fromkeys(_stated(attribute.kind)):
            users.setdefault(links, []).append(attribute.name)
    return users


def taxonomies(language: Language, names: Sequence[str] = (), most: int = MOST_NAMES) -> Picture:
    """Those of the named attributes, or all. Past `most` names, the lower levels are counted."""
    users = taxonomies_of(language)
    known = [name for group in users.values() for name in group]
    if not known:
        raise InputError("This language has no taxonomy to draw.")
    if unknown := [name for name in names if name not in known]:
        raise InputError(
            f"{spelled(unknown[0])} has no taxonomy. Choose from {listing([*map(spelled, known)])}."
        )
    chosen = [links for links in users if not names or set(names) & set(users[links])]
    nodes: list[Card] = []
    edges: list[tuple[int, int]] = []
    for links in chosen[:_MOST_TAXONOMIES]:
        heading = listing([*map(spelled, users[links])])
        _grow(heading, links, most // len(chosen[:_MOST_TAXONOMIES]), nodes, edges)
    description = f"The taxonomies of {listing([spelled(users[links][0]) for links in chosen])}."
    picture = branching(nodes, edges, description, gap=34, sideways=True)
    left_out = len(chosen) - _MOST_TAXONOMIES
    return picture.noted([f"{left_out:,} more are not drawn."] if left_out > 0 else [])


def _stated(kind: object) -> Iterator[_Links]:
    """A record or group may hold taxonomies at any depth."""
    match kind:
        case Term("taxonomy", (links,)):
            yield links
        case Term(_, parts) | (tuple() as parts):
            for part in parts:
                yield from _stated(part)


def _grow(
    heading: str, links: _Links, most: int, nodes: list[Card], edges: list[tuple[int, int]]
) -> None:
    """Add a taxonomy level by level, until it has `most` names."""
    children: dict[str, list[str]] = {}
    for link in dict.fromkeys(links):
        children.setdefault(link.args[1], []).append(link.args[0])
    numbers, waiting = {ANY: len(nodes)}, deque([ANY])
    nodes.append(Card([ANY], heading, fill=PALE_BLUE, pen=Pen(BLUE, 1.5)))
    while waiting:
        parent = waiting.popleft()
        room = max((most - len(numbers)) // (len(waiting) + 1), 0)
        below = children[parent]
        shown = below if len(below) <= room + 1 and len(numbers) < most else below[:room]
        for child in shown:
            if child not in numbers:
                numbers[child] = len(nodes)
                is_group = child in children
                nodes.append(Card([child], fill=MIST) if is_group else Card([child], pen=None))
                waiting += [child] * is_group
            edges.append((numbers[parent], numbers[child]))
        if hidden := len(below) - len(shown):
            edges.append((numbers[parent], len(nodes)))
            nodes.append(Card(footing=[f"{hidden:,} {'more' if shown else 'below'}"], pen=None))
