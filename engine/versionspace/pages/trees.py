"""The report of a tree: a picture, an outline of all of it, and a step for each test as it grew."""

import math
from collections.abc import Iterator

from versionspace.learners.trees import Node, Tree
from versionspace.limits import MAX_DRAWN
from versionspace.logic.forms import spelled
from versionspace.pages.markup import Content, Html, table, tag
from versionspace.pages.rows import Outcome, picker
from versionspace.pages.sections import button, controls, figure
from versionspace.pictures import Picture
from versionspace.pictures.trees import (
    WIDEST_UPRIGHT,
    counts_text,
    merit_text,
    shown_branches,
    tree_picture,
)
from versionspace.reading import Examples
from versionspace.views.tree import choice_text, place_text, size_text
from versionspace.views.words import counted

_NODES_EXPLAINED = 600
_TALLEST = 1100
_ATTRIBUTES_UNFOLDED, _ATTRIBUTES_LISTED = 6, 40
_NODES_UNFOLDED = 400
_LEVELS_IN_A_BLOCK = 12
"""The outline of a deeper tree goes on in further blocks, so that its lines keep some width."""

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
    yield tag("p", tree_sentence(tree), " ", _measure_sentence(tree))
    growth = _Growth(tree)
    tests = sorted(growth.steps)
    slides = [_first_slide(tree), *(_slide(tree, at, growth.steps[at]) for at in tests)]
    slides.append(_last_slide(tree, growth.last))
    overview = _overview(tree, growth)
    is_whole = len(shown_branches(tree, MAX_DRAWN)) == tree.tests
    model = [
        figure(overview, lambda: tree_picture(tree, MAX_DRAWN, growth.data), class_="tree"),
        None if is_whole else tag("p", "Only the outline has every test.", class_="remark"),
        tag("h2", "Outline"),
        tag("menu", button("Open all", id="open-all"), button("Close all", id="close-all")),
        tag("div", _outline(tree, growth), id="outline"),
    ]
    rows = picker(tree.logic, instances, lambda rows: _outcomes(tree, rows))
    side = tag("aside", rows, tag("div", slides, class_="tests"))
    content = controls(len(slides)), side, tag("div", model, class_="model")
    yield tag("section", content, id="steps", class_="desk", data_first=len(slides) - 1)


def tree_sentence(tree: Tree) -> str:
    errors = f"{counted(tree.errors, 'error')} on {counted(tree.root.size, 'example')}"
    return f"{size_text(tree)}, with {errors}."


def _measure_sentence(tree: Tree) -> str:
    is_exact = tree.method == "mdl" and not any(node.net_gains for node in tree.nodes)
    return _MEASURES["id3" if is_exact else tree.method]


class _Growth:
    """The step at which each test is added. Those of a huge tree's twigs all come at the last."""

    def __init__(self, tree: Tree) -> None:
        explained = sorted(shown_branches(tree, _NODES_EXPLAINED))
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


def _outcomes(tree: Tree, rows: Examples) -> Iterator[Outcome]:
    keys: list[list[str]] = [[] for _ in range(len(rows))]
    for at, reaching in tree.walk(rows):
        for row in reaching.tolist():
            keys[row].append(f"n{at}")
    for (label, path), marked in zip(tree.explain(rows), keys, strict=True):
        yield Outcome(label, f"since {' and '.join(path)}" if path else "as every row is", marked)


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


def _first_slide(tree: Tree) -> Html:
    content = [_examples(tree, tree.root), tag("p", "Which attribute should be tested first?")]
    return _article("start", 0, "Before any test", content, "Start")


def _last_slide(tree: Tree, step: int) -> Html:
    advice = "Press First, then Next, to watch it grow. A gain in the outline opens its test."
    return _article("result", step, "The whole tree", tag("p", advice), "Result")


def _slide(tree: Tree, at: int, step: int) -> Html:
    node = tree.nodes[at]
    content = [tag("p", place_text(tree, at) + "."), _examples(tree, node), _gains(node)]
    heading = f"Test {choice_text(tree, node)}"
    return _article(f"test-{step}", step, heading, content, f"Test {step:,} of {tree.tests:,}")


def _article(name: str, step: int, heading: str, content: Content, label: str) -> Html:
    return tag("article", tag("h2", heading), content, id=name, data_step=step, data_label=label)


def _examples(tree: Tree, node: Node) -> Html:
    counts = counts_text(tree.classes, node.counts)
    return tag("p", f"Examples ({counts}), entropy {node.entropy:.3f} bits.")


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
