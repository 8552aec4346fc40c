"""A decision tree as text and JSON."""

import math
from collections.abc import Iterator
from typing import Any

from versionspace.learners.figures import shares_text
from versionspace.learners.trees import Branch, Node, Tree
from versionspace.learners.trees.nodes import TOLERANCE
from versionspace.learners.trees.paths import branch_lines
from versionspace.logic.decisions import Decision
from versionspace.logic.forms import form_json, spelled
from versionspace.logic.stored import Conditions
from versionspace.phrases import amount, counted, listing
from versionspace.reading import Examples
from versionspace.views.words import aligned, class_lines, path_text

_STEPS_SHOWN = 6
_EXAMPLES_SHOWN = 20


def tree_json(tree: Tree, examples: Examples, *, trace: bool, rules: bool) -> dict[str, Any]:
    """Nodes refer to their children by position in `nodes`, so that depth costs no nesting."""
    nodes = [_node_json(tree, at) for at in range(len(tree.nodes))]
    if trace:
        numbers = {at: (rows + 1).tolist() for at, rows in tree.walk(examples)}
        nodes = [node | {"examples": numbers.get(at, [])} for at, node in enumerate(nodes)]
    result: dict[str, Any] = {
        "tests": tree.tests,
        "leaves": tree.leaves,
        "errors": tree.errors,
        "depth": max(tree.depths),
        "method": tree.method,
        "optimal": tree.optimal,
        "classes": list(tree.classes),
        "root": nodes[0],
        "nodes": nodes,
        "notes": list(examples.notes),
    }
    if rules:
        pairs = zip(tree.decisions.rules, tree.decisions.probabilities, strict=False)
        result["rules"] = [_rule_json(tree, rule) | {"probabilities": own} for rule, own in pairs]
        result["default"] = tree.decisions.default
    return result


def tree_lines(tree: Tree, examples: Examples, *, trace: bool, rules: bool) -> Iterator[str]:
    yield from class_lines(examples)
    yield ""
    if trace:
        yield from _trace_lines(tree, examples)
    yield from _rule_lines(tree) if rules else branch_lines(tree, tree.steps)
    yield ""
    errors = counted(tree.errors, "error") if tree.errors else "no error"
    yield (
        f"{counted(tree.tests, 'test')}, {counted(tree.leaves, 'leaf', 'leaves')}, "
        f"{errors} on these examples."
    )
    if tree.errors and tree.tests:
        yield f"Overall: {shares_text(tree.classes, tree.root.counts, tree.root.counts)}."
    if tree.optimal:
        yield "Proved: no tree within the limits makes fewer errors, or as few with fewer tests."
    elif tree.optimal is not None:
        yield "Not proved smallest: the search was cut short. Raise --budget or lower --max-depth."


def size_text(tree: Tree) -> str:
    return f"{counted(tree.tests, 'test')} and {counted(tree.leaves, 'leaf', 'leaves')}"


def _trace_lines(tree: Tree, examples: Examples) -> Iterator[str]:
    for at, rows in tree.walk(examples):
        node, label = tree.nodes[at], spelled(tree.labels[at])
        numbers = [str(row + 1) for row in rows[:_EXAMPLES_SHOWN].tolist()]
        more = f" and {len(rows) - len(numbers):,} more" if len(rows) > len(numbers) else ""
        yield place_text(tree, at)
        yield f"  example{'s' * (len(rows) > 1)} {', '.join(numbers)}{more}"
        counts = zip(node.counts, tree.classes, strict=True)
        mix = ", ".join(f"{amount(count)} {spelled(name)}" for count, name in counts if count)
        yield f"  {mix}: entropy {node.entropy:.4f}"
        gains = [(f"    {spelled(name)}", f"gain {gain:.4f}") for name, gain in node.gains.items()]
        yield from aligned(gains, "<")
        if node.ties:
            rivals = listing(map(spelled, node.ties), _EXAMPLES_SHOWN)
            yield f"  {spelled(node.attribute)} ties with {rivals}, and comes first."
        yield f"  Test {choice_text(tree, node)}." if node.branches else f"  Leaf: {label}."
        for branch in node.branches:
            if not tree.nodes[branch.child].size:
                yield f"  No example has {tree.steps[branch.child]}, which gets {label}."
        yield ""


def choice_text(tree: Tree, node: Node) -> str:
    name = spelled(node.attribute)
    if tree.method == "smallest":
        return f"{name}, as the search for the smallest tree found"
    merits = node.net_gains or node.ratios
    if merits and merits.get(node.attribute or "", -math.inf) < max(merits.values()) - TOLERANCE:
        return f"{name}, for what the next test gains with it"
    if node.gains.get(node.attribute or "", 0) < max(node.gains.values(), default=0) - TOLERANCE:
        return f"{name}, which does best once the size of the tree is counted"
    return name


def place_text(tree: Tree, at: int) -> str:
    """The last branches on the way to a node."""
    steps: list[str] = []
    while (parent := tree.nodes[at].parent) is not None and len(steps) < _STEPS_SHOWN:
        steps.append(tree.steps[at])
        at = parent
    if at:
        steps.append(f"[{counted(tree.depths[at], 'test')}]")
    return f"Where {path_text(steps[::-1])}" if steps else "At the root"


def _rule_lines(tree: Tree) -> Iterator[str]:
    decisions, names = tree.decisions, tree.language.names
    tree.logic.forms([condition for rule in decisions.rules for condition in rule.conditions])
    shares = (list(own.values()) for own in decisions.probabilities)
    notes = [f" ({shares_text(tree.classes, own, tree.root.counts)})" for own in shares]
    notes = notes if tree.errors else [""] * len(notes)
    for number, rule in enumerate(decisions.rules, 1):
        parts = tree.logic.texts(rule.conditions)
        parts += [f"({text} or missing)" for text in tree.logic.texts(rule.or_missing)]
        parts += [f"{spelled(names[index])} is missing" for index in rule.missing]
        yield f"{number}. if {' and '.join(parts)} → {spelled(rule.label)}{notes[number - 1]}"
    yield f"otherwise → {spelled(decisions.default)}{notes[-1]}"


def _rule_json(tree: Tree, rule: Decision) -> dict[str, Any]:
    names = tree.language.names

    def listed(conditions: Conditions) -> list[dict[str, Any]]:
        forms = zip(conditions, tree.logic.forms(conditions), strict=True)
        return [{names[index]: form_json(form)} for (index, _), form in forms]

    missing = [names[index] for index in rule.missing]
    found = {"label": rule.label, "when": listed(rule.conditions), "missing": missing}
    return found | ({"or_missing": listed(rule.or_missing)} if rule.or_missing else {})


def _node_json(tree: Tree, at: int) -> dict[str, Any]:
    node = tree.nodes[at]
    return {
        "attribute": node.attribute,
        "label": tree.labels[at],
        "counts": dict(zip(tree.classes, node.counts, strict=True)),
        "probabilities": dict(zip(tree.classes, tree.shares[at].tolist(), strict=True)),
        "entropy": node.entropy,
        "gains": dict(node.gains),
        "net_gains": dict(node.net_gains),
        "ratios": dict(node.ratios),
        "ties": list(node.ties),
        "branches": [_branch_json(tree, node, branch) for branch in node.branches],
    }


def _branch_json(tree: Tree, node: Node, branch: Branch) -> dict[str, Any]:
    conditions = [] if branch.constraint is None else [tree.condition(node, branch)]
    constraint = next(map(form_json, tree.logic.forms(conditions)), None)
    text = tree.steps[branch.child]
    return {"takes": branch.takes, "constraint": constraint, "text": text, "node": branch.child}
