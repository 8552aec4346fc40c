"""A decision tree, with the examples and the gain at each node."""

import heapq
import math
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import replace

from versionspace.learners.figures import shares_text
from versionspace.learners.trees import Node
from versionspace.learners.trees.tree import Tree
from versionspace.logic.forms import spelled
from versionspace.phrases import amount, counted
from versionspace.pictures.colours import GREY, INK, MIST, PALE_AMBER, PALE_BLUE
from versionspace.pictures.graphs import Card, branching
from versionspace.pictures.hypotheses import clause_lines
from versionspace.pictures.picture import Picture
from versionspace.pictures.shapes import Pen
from versionspace.views.tree import size_text

MOST_NODES = 40
WIDEST_UPRIGHT = 920
_GAP = 20
_CLASSES_NAMED = 3
_LONGEST_MIX = 26
_FILLS = [PALE_AMBER, PALE_BLUE, "#dcf2e3", "#f6dfee", "#e6e0f8", "#fbe0d8", "#d8f1f2", "#ecf0cf"]


def tree_picture(
    tree: Tree,
    most: int = MOST_NODES,
    data: Callable[[int], Mapping[str, object]] = lambda _: {},
    depth: float = math.inf,
) -> Picture:
    """Past `most` nodes, the small and deep subtrees are folded, as are all below `depth`.

    `data` are a node's, for pages.
    """
    shown = opened(tree, most, depth)
    nodes, edges = [replace(_node(tree, 0, shown), data=data(0))], []
    places = {0: 0}
    for at, children in sorted(shown.items()):
        for child in children:
            places[child] = len(nodes) + 1
            edges += [(places[at], len(nodes)), (len(nodes), len(nodes) + 1)]
            pair = _label(tree, at, child), _node(tree, child, shown)
            nodes += [replace(node, data=data(child)) for node in pair]
        if hidden := len(tree.nodes[at].branches) - len(children):
            edges.append((places[at], len(nodes)))
            more = counted(hidden, "more branch", "more branches")
            nodes.append(Card(footing=[more], pen=None, data=data(at)))
    description = f"A decision tree of {size_text(tree)}."
    picture = branching(nodes, edges, description, _GAP, sideways=False)
    if picture.width > WIDEST_UPRIGHT:
        picture = branching(nodes, edges, description, _GAP, sideways=True)
    if len(shown) == tree.tests:
        return picture
    return picture.noted([f"{len(shown):,} of the {tree.tests:,} tests are opened."])


def opened(tree: Tree, most: int, depth: float = math.inf) -> dict[int, list[int]]:
    """The tests to open, the large and shallow ones first, each with the children to show.

    They have fewer than `most` children in all. Only the root may show just its largest ones.
    """
    shown, waiting = {}, [(0.0, 0)]
    while waiting:
        _, at = heapq.heappop(waiting)
        children = [branch.child for branch in tree.nodes[at].branches]
        if at == 0 and len(children) >= most:
            children = sorted(heapq.nlargest(most // 2, children, lambda c: tree.nodes[c].size))
        if 0 < len(children) < most and tree.depths[at] < depth:
            shown[at] = children
            most -= len(children)
            for child in children:
                heapq.heappush(waiting, (-tree.nodes[child].size / tree.depths[child] ** 2, child))
    return shown


def counts_text(classes: Sequence[str], counts: Sequence[float]) -> str:
    """Such as `yes: 9, no: 5`, with the rarer of many classes together."""
    ranked = sorted(zip(counts, classes, strict=True), key=lambda pair: -pair[0])
    parts = [f"{spelled(label)}: {amount(count)}" for count, label in ranked if count]
    if len(parts) > _CLASSES_NAMED:
        others = sum(count for count, _ in ranked[_CLASSES_NAMED - 1 :])
        parts[_CLASSES_NAMED - 1 :] = [f"others: {amount(others)}"]
    return ", ".join(parts) or "no examples"


def merit_text(node: Node) -> str:
    """The measure that chose a node's test, if one did."""
    name = node.attribute or ""
    merits = {"gain": node.gains.get(name), "net": node.net_gains.get(name)}
    merits["ratio"] = node.ratios.get(name)
    return ", ".join(f"{word} {merit:.3f}" for word, merit in merits.items() if merit is not None)


def _node(tree: Tree, at: int, shown: Container[int]) -> Card:
    node, label = tree.nodes[at], tree.labels[at]
    counts = mix = counts_text(tree.classes, node.counts)
    if len(mix) > _LONGEST_MIX:
        counts = counted(node.size, "example")
    if node.attribute is None:
        fill = _FILLS[tree.classes.index(label) % len(_FILLS)]
        size = f"{amount(node.size - node.errors)} of {amount(node.size)}" if node.size else counts
        shares = [shares_text(tree.classes, node.counts, tree.root.counts)] * bool(node.errors)
        return Card([], label, [size, *shares], fill, radius=16, tip=mix)
    name, lines = f"{node.attribute}?", []
    if tree.language.relational:
        name, lines = "", clause_lines(tree.steps[node.branches[0].child])
    if at not in shown:
        footing = [counts, f"{counted(len(node.branches), 'branch', 'branches')} folded"]
        return Card(lines, name, footing, MIST, Pen(GREY, 1, (4, 3)), 2, tip=mix)
    return Card(lines, name, [counts, merit_text(node)], pen=Pen(INK, 1.4), radius=2, tip=mix)


def _label(tree: Tree, parent: int, child: int) -> Card:
    """A branch's words, without the name of the attribute that stands just before them."""
    step, name = tree.steps[child], spelled(tree.nodes[parent].attribute)
    if tree.language.relational:
        is_first = child == tree.nodes[parent].branches[0].child
        return Card(["holds" if is_first else "otherwise"], pen=None, tip=step)
    words = step.removeprefix(f"{name} = ").removeprefix(f"{name} ")
    return Card(["otherwise" if step.startswith("not (") else words], pen=None, tip=step)
