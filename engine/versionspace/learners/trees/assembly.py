"""From drafts to a tree whose tests are constraints."""

from math import inf

from versionspace.learners.search.layouts import ValueLayout
from versionspace.learners.trees.nodes import TOLERANCE, Branch, Node
from versionspace.learners.trees.splits.columns import value_ways
from versionspace.learners.trees.splits.dispatch import Splitters
from versionspace.learners.trees.splits.splitter import Draft, Way
from versionspace.learners.trees.structure import Method
from versionspace.learners.trees.tree import Tree
from versionspace.learners.weights import are_whole
from versionspace.terms import Constraint


def assemble(splitters: Splitters, root: Draft, method: Method, *, is_priced: bool = False) -> Tree:
    """The tree of some drafts. With `is_priced`, their merits are net gains."""
    logic, labelled = splitters.candidates.logic, splitters.labelled
    nodes = _nodes(splitters, root, is_priced)
    if method == "smallest":
        nodes = tuple(node._replace(ties=()) for node in nodes)
    tested = {node.attribute for node in nodes if node.attribute is not None}
    columns = labelled.examples.columns
    incomplete = frozenset(name for name in tested if columns[logic.indices[name]].missing.any())
    return Tree(logic, tuple(labelled.labels), nodes, method, incomplete)


def _nodes(splitters: Splitters, root: Draft, is_priced: bool) -> tuple[Node, ...]:
    """Breadth first."""
    names, labelled = splitters.candidates.logic.language.names, splitters.labelled
    # Each draft, its parent, and the attributes of which the tests above it leave a single value.
    drafts: list[tuple[Draft, int | None, tuple[str, ...]]] = [(root, None, ())]
    for number, (draft, _, used_up) in enumerate(drafts):
        if splitters.is_pruned and draft.branches:
            draft.branches = _joined_values(splitters, draft)
        for way, child in draft.branches:
            is_one_value = way.position is not None and way.takes != "constraint or missing"
            drafts.append((child, number, used_up + (names[draft.test[0]],) * is_one_value))
    ways = ((draft.test[0], way) for draft, _, _ in drafts for way, _ in draft.branches)
    pieces = {(attribute, way.piece): None for attribute, way in ways if way.piece is not None}
    made = splitters.candidates.meets([(attribute, [piece]) for attribute, piece in pieces])
    constraints: dict[object, Constraint]
    constraints = {key: found[0] for key, found in zip(pieces, made, strict=True) if found}
    is_whole = labelled.weights is None or are_whole(labelled.weights * labelled.discount)
    nodes, first_child = [], 1
    for draft, parent, used_up in drafts:
        counts = (count * labelled.discount for count in draft.counts)
        attribute = draft.test[0]
        branches = tuple(
            Branch(way.takes, constraints.get((attribute, way.piece), way.constraint), child)
            for child, (way, _) in enumerate(draft.branches, first_child)
        )
        first_child += len(branches)
        name = names[attribute] if branches else None
        node = Node(tuple(map(int, counts) if is_whole else counts), parent, name, branches)
        is_explained = branches or parent is None
        nodes.append(
            _with_workings(node, draft, names, used_up, is_priced) if is_explained else node
        )
    return tuple(nodes)


def _joined_values(splitters: Splitters, draft: Draft) -> list[tuple[Way, Draft]]:
    """Tests of one value after another of the same attribute become one with several branches."""
    branches, attribute = draft.branches, draft.test[0]
    layout = splitters.candidates.layouts.get(attribute)
    if branches[0][0].position is None or not isinstance(layout, ValueLayout):
        return branches
    last, rest = branches[-1]
    while last.takes == "rest" and rest.branches and rest.test[0] == attribute:
        branches[-1:] = rest.branches
        last, rest = branches[-1]
    # If no row lacks a value and one value is left, the rest can go by its name.
    if last.takes == "rest" and len(branches) == len(layout.values) and layout.codes.all():
        taken = {way.position for way, _ in branches}
        ways = value_ways(layout, range(1, layout.bins))
        branches[-1] = next(way for way in ways if way.position not in taken), rest
    return sorted(branches, key=lambda branch: (branch[0].takes, branch[0].position or 0))


def _with_workings(
    node: Node, draft: Draft, names: tuple[str, ...], used_up: tuple[str, ...], is_priced: bool
) -> Node:
    """The node with the gains of the attributes, and with those that tied for its test."""
    gains, merits = (zip(names, own, strict=True) for own in (draft.gains, draft.merits))
    eligible = {name: merit for name, merit in merits if merit > -inf}
    least = max(eligible.values(), default=0) - TOLERANCE
    best = tuple(name for name, merit in eligible.items() if merit >= least)
    return node._replace(
        gains={name: gain for name, gain in gains if name not in used_up},
        ties=best[1:] if best[:1] == (node.attribute,) else (),
        net_gains=eligible if is_priced else {},
    )
