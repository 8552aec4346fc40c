"""The report of a tree: a picture, an outline of all of it, and a step for each test as it grew."""

import math
from collections.abc import Iterator

from versionspace.learners.trees import Node, Tree
from versionspace.limits import MAX_DRAWN
from versionspace.logic.forms import spelled
from versionspace.pages.markup import Html, table, tag
from versionspace.pages.rows import picker
from versionspace.pages.sections import button, controls, figure, slide
from versionspace.phrases import counted
from versionspace.pictures import Picture
from versionspace.pictures.trees import (
    WIDEST_UPRIGHT,
    counts_text,
    merit_text,
    opened,
    tree_picture,
)
from versionspace.views.tree import choice_text, place_text, size_text

_NODES_EXPLAINED = 600
_TALLEST = 1100
_ATTRIBUTES_UNFOLDED, _ATTRIBUTES_LISTED = 6, 40
_NODES_UNFOLDED = 400
_LEVELS_IN_A_BLOCK = 12
"""The outline of a deeper tree goes on in further blocks, so that its lines keep some width."""

_ADVICE = "Press First, then Next, to watch it grow. A gain in the outline opens its test."
_MEASURES = {
    "id3": "Each test is the one with the most information gain, as in ID3.",
    "c4.5": "Each test is the one with the best gain ratio among those with at least average gain, "
    "as in C4.5. The ratio divides the gain by the bits that it takes to name a branch, so a test "
    "with many branches may have more gain and still lose.",
    "mdl": "Each test has the most net gain: its information gain, less the bits that it takes to "
    "describe the test. So a test with many branches may have more gain and still lose.",
    "smallest": "A search for the smallest tree chose the tests together, whatever their gains.",
}


def tree_sections(tree: Tree, instances: object) -> Iterator[Html]:
    is_plain = tree.method == "mdl" and not any(node.net_gains for node in tree.nodes)
    yield tag("p", tree_sentence(tree), " ", _MEASURES["id3" if is_plain else tree.method])
    growth = _Growth(tree)
    question = tag("p", "Which attribute should be tested first?")
    first = tag("h2", "Before any test"), _examples(tree, tree.root), question
    slides = [
        slide("start", 0, "Start", first),
        *(_test_slide(tree, at, step) for at, step in growth.steps.items()),
        slide("result", growth.last, "Result", [tag("h2", "The whole tree"), tag("p", _ADVICE)]),
    ]
    is_whole = len(opened(tree, MAX_DRAWN)) == tree.tests
    model = [
        figure(_overview(tree, growth), tree_picture(tree, MAX_DRAWN, growth.data), "tree"),
        None if is_whole else tag("p", "Only the outline has every test.", class_="remark"),
        tag("h2", "Outline"),
        tag("menu", button("Open all", id="open-all"), button("Close all", id="close-all")),
        tag("div", _outline(tree, growth), id="outline"),
    ]
    rows = picker(
        tree, instances, lambda rows: ((f"n{at}", own) for at, own in tree.walk(rows)), "its path"
    )
    side = tag("aside", rows, tag("div", slides, class_="tests"))
    content = controls(len(slides)), side, tag("div", model, class_="model")
    yield tag("section", content, id="steps", class_="desk", data_first=len(slides) - 1)


def tree_sentence(tree: Tree) -> str:
    errors = f"{counted(tree.errors, 'error')} on {counted(tree.root.size, 'example')}"
    return f"{size_text(tree)}, with {errors}."


class _Growth:
    """The step at which each test is added. Those of a huge tree's twigs all come at the last."""

    def __init__(self, tree: Tree) -> None:
        explained = sorted(opened(tree, _NODES_EXPLAINED))
        self._tree = tree
        self.steps = {at: step for step, at in enumerate(explained, 1)}
        self.last = len(explained) + 1

    def data(self, at: int) -> dict[str, object]:
        """A node shows `from` its parent's step on, and its own test from its `step` on."""
        node = self._tree.nodes[at]
        data: dict[str, object] = {"key": f"n{at}"}
        if node.parent is not None:
            data["from"] = self.steps.get(node.parent, self.last)
        return data | ({"step": self.steps.get(at, self.last)} if node.branches else {})


def _overview(tree: Tree, growth: _Growth) -> Picture:
    """As much of the top of the tree as stays legible in the page's column."""
    for depth in range(7, 0, -1):
        picture = tree_picture(tree, data=growth.data, depth=depth)
        if picture.width <= WIDEST_UPRIGHT and picture.height <= _TALLEST:
            break
    return picture


def _outline(tree: Tree, growth: _Growth) -> Iterator[Html]:
    tops = [0]

    def item(at: int, levels: int) -> Html:
        node, data = tree.nodes[at], {f"data_{k}": v for k, v in growth.data(at).items()}
        lead = [tag("code", tree.steps[at]), " → "] if at and levels else None
        counts = tag("small", " ", counts_text(tree.classes, node.counts))
        if not node.branches:
            return tag("div", lead, tag("b", spelled(tree.labels[at])), counts, **data)
        if levels == _LEVELS_IN_A_BLOCK:
            tops.append(at)
            return tag("div", lead, f"see subtree {len(tops) - 1}", counts, **data)
        merit = merit_text(node) or "gains"
        why = button(merit, data_slide=f"test-{growth.steps[at]}") if at in growth.steps else None
        test = tag("span", "test ", tag("i", spelled(node.attribute)), " ", why, class_="test")
        children = [item(branch.child, levels + 1) for branch in node.branches]
        is_open = len(tree.nodes) <= _NODES_UNFOLDED or tree.depths[at] < 2
        summary = tag("summary", lead, test, counts)
        return tag("details", summary, children, open="" if is_open else None, **data)

    for number, top in enumerate(tops):
        if number:
            yield tag("h3", f"Subtree {number}", data_from=growth.data(top)["from"])
        yield item(top, 0)


def _test_slide(tree: Tree, at: int, step: int) -> Html:
    node = tree.nodes[at]
    place = tag("p", place_text(tree, at).removesuffix(".") + ".")
    if tree.language.relational:
        # Its one attribute names the target, and the test is the clause of the first branch.
        clause = tag("p", tag("code", tree.steps[node.branches[0].child]))
        content = [tag("h2", "Test a clause"), clause, place, _examples(tree, node)]
    else:
        heading = tag("h2", f"Test {choice_text(tree, node)}")
        content = [heading, place, _examples(tree, node), *_gains(node)]
    return slide(f"test-{step}", step, f"Test {step:,} of {tree.tests:,}", content)


def _examples(tree: Tree, node: Node) -> Html:
    counts = counts_text(tree.classes, node.counts)
    return tag("p", f"The examples here are {counts}. Their entropy is {node.entropy:.3f} bits.")


def _gains(node: Node) -> Iterator[Html]:
    """The attributes, ranked by the measure that chose among them, with a bar for that measure."""
    measure, own = ("Gain ratio", node.ratios) if node.ratios else ("Net gain", node.net_gains)
    merits = own or node.gains
    ranked = sorted(
        node.gains, key=lambda n: (n != node.attribute, -merits.get(n, -math.inf), -node.gains[n])
    )
    best, rows = max([*merits.values(), 1e-9]), []
    for name in ranked[:_ATTRIBUTES_LISTED]:
        remark = " (chosen)" if name == node.attribute else " (tied)" * (name in node.ties)
        bar = tag("span", class_="bar", style=f"width:{max(merits.get(name, 0) / best, 0):.0%}")
        merit = [f"{own[name]:.3f}" if name in own else "–"] * bool(own)
        rows.append([[spelled(name) + remark, bar], f"{node.gains[name]:.3f}", *merit])
    headings = ["Attribute", "Gain, bits", *[measure] * bool(own)]
    first, others = rows[:_ATTRIBUTES_UNFOLDED], rows[_ATTRIBUTES_UNFOLDED:]
    if first:
        yield table(headings, first, numeric=len(headings) - 1)
    if others:
        summary = tag("summary", f"The next {counted(len(others), 'attribute')}")
        yield tag("details", summary, table(headings, others, numeric=len(headings) - 1))
    if own and len(own) < len(node.gains):
        yield tag("p", "– marks a test that is ruled out, for too little gain.", class_="remark")
