"""A tree as a decision list, which is the form that exports and queries need.

Each leaf gives a rule with the conditions on its path. A `rest` branch needs no condition, since
its rules follow those of its siblings. A test without one ends in a *fallback* rule, which gives
the node's own label and shares to the values that no branch takes.
"""

from versionspace.learners.trees.nodes import Branch, Node
from versionspace.learners.trees.structure import Structure
from versionspace.logic import Condition, Hypothesis
from versionspace.logic.decisions import Decision, DecisionList
from versionspace.logic.stored import Conditions


def as_rules(tree: Structure) -> DecisionList:
    rules: list[Decision] = []
    nodes: list[int] = []
    waiting = [(0, Decision((), ""), False)]
    while waiting:
        at, path, is_fallback = waiting.pop()
        node = tree.nodes[at]
        if node.branches and not is_fallback:
            if all(branch.takes != "rest" for branch in node.branches):
                waiting.append((at, path, True))
            waiting += [(b.child, _along(tree, path, node, b), False) for b in node.in_turn][::-1]
        else:
            rules.append(path._replace(label=tree.labels[at]))
            nodes.append(at)
    decisions = DecisionList(tree.logic, tuple(rules[:-1]), rules[-1].label)
    return decisions.with_probabilities(tree.classes, tree.shares[nodes])


def _along(tree: Structure, path: Decision, node: Node, branch: Branch) -> Decision:
    match branch.takes:
        case "constraint":
            return path._replace(
                conditions=_with(tree, path.conditions, tree.condition(node, branch))
            )
        case "constraint or missing":
            return path._replace(
                or_missing=_with(tree, path.or_missing, tree.condition(node, branch))
            )
        case "missing":
            return path._replace(missing=(*path.missing, tree.logic.indices[node.attribute or ""]))
    return path


def _with(tree: Structure, conditions: Conditions, new: Condition) -> Conditions:
    """The conditions and a new one, less those that it implies: x ≤ 2 makes x ≤ 5 needless."""
    logic = tree.logic
    kept = (
        old
        for old in conditions
        if old[0] != new[0] or not Hypothesis(logic, (old,)) >= Hypothesis(logic, (new,))
    )
    return (*kept, new)
