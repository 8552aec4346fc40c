"""A tree as it is saved: a flat list of nodes, so that depth costs no nesting."""

from collections.abc import Iterator
from typing import Any

import msgspec

from versionspace.errors import checked, damaged
from versionspace.language import Language
from versionspace.learners.figures import SavedWeight
from versionspace.learners.trees.nodes import Branch, Node, Takes
from versionspace.learners.trees.structure import Method, Structure
from versionspace.logic import Logic
from versionspace.logic.stored import (
    Conditions,
    conditions_from_data,
    conditions_to_data,
)
from versionspace.reading.stored import reader_from_data, reader_to_data


class _SavedNode(msgspec.Struct):
    counts: tuple[SavedWeight, ...]
    attribute: str | None = None
    branches: list[tuple[Takes, int, object]] = []
    gains: dict[str, float] = {}
    ratios: dict[str, float] = {}
    ties: tuple[str, ...] = ()
    net_gains: dict[str, float] = {}


class _SavedTree(msgspec.Struct):
    classes: tuple[str, ...]
    nodes: list[_SavedNode]
    method: Method
    incomplete: frozenset[str]
    optimal: bool | None
    reader: object


def tree_to_data(tree: Structure) -> dict[str, Any]:
    return {
        "classes": list(tree.classes),
        "nodes": [_node_to_data(tree, node) for node in tree.nodes],
        "method": tree.method,
        "incomplete": sorted(tree.incomplete),
        "optimal": tree.optimal,
        "reader": reader_to_data(tree.logic.reader),
    }


def _node_to_data(tree: Structure, node: Node) -> dict[str, Any]:
    branches = [
        [branch.takes, branch.child, conditions_to_data(tree.logic, conditions)]
        for branch in node.branches
        for conditions in [[] if branch.constraint is None else [tree.condition(node, branch)]]
    ]
    data: dict[str, Any] = {
        "counts": list(node.counts),
        "attribute": node.attribute,
        "branches": branches,
    }
    data |= {"gains": dict(node.gains), "ratios": dict(node.ratios), "ties": list(node.ties)}
    data["net_gains"] = dict(node.net_gains)
    return {key: value for key, value in data.items() if value}


def tree_from_data(data: object, language: Language) -> Structure:
    """The data are not trusted."""
    saved = checked(data, _SavedTree, "nodes")
    logic = Logic(reader_from_data(saved.reader, language))
    links = [(child, at) for at, node in enumerate(saved.nodes) for _, child, _ in node.branches]
    _require(sorted(child for child, _ in links) == list(range(1, len(saved.nodes))))
    _require(all(parent < child for child, parent in links))
    _require(all(len(node.counts) == len(saved.classes) for node in saved.nodes))
    conjunctions = [when for node in saved.nodes for _, _, when in node.branches]
    conditions, parents = iter(conditions_from_data(logic, conjunctions)), dict(links)
    nodes = tuple(
        _node(logic, node, parents.get(at), conditions) for at, node in enumerate(saved.nodes)
    )
    _require(bool(nodes) and nodes[0].size > 0)
    return Structure(logic, saved.classes, nodes, saved.method, saved.incomplete, saved.optimal)


def _node(
    logic: Logic, saved: _SavedNode, parent: int | None, conditions: Iterator[Conditions]
) -> Node:
    """Each of its branches takes the next of the `conditions`."""
    attribute, branches = saved.attribute, []
    for (takes, child, _), when in zip(saved.branches, conditions, strict=False):
        _require(takes == "rest" or len(when) == (takes != "missing"))
        _require([logic.language.names[index] for index, _ in when] in ([], [attribute]))
        branches.append(Branch(takes, when[0][1] if when else None, child))
    _require(len(branches) > 1 and attribute in logic.indices if branches else attribute is None)
    _require(sum(branch.takes == "rest" for branch in branches) <= 1)
    _require({*saved.ties, *saved.gains, *saved.ratios, *saved.net_gains} <= logic.indices.keys())
    counts = tuple(int(count) if count.is_integer() else count for count in saved.counts)
    figures = saved.gains, saved.ratios, saved.ties, saved.net_gains
    return Node(counts, parent, attribute, tuple(branches), *figures)


def _require(holds: bool) -> None:
    if not holds:
        raise damaged("nodes")
