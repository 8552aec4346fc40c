"""A decision tree as users hold it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from versionspace.columns import Rows
from versionspace.language import Language
from versionspace.learners.figures import frame
from versionspace.learners.trees import paths
from versionspace.learners.trees.as_rules import as_rules
from versionspace.learners.trees.nodes import Node
from versionspace.learners.trees.stored import tree_from_data, tree_to_data
from versionspace.learners.trees.structure import Structure
from versionspace.logic import Condition
from versionspace.logic.decisions import DecisionList
from versionspace.logic.extents import Extent
from versionspace.logic.matching import Matcher
from versionspace.models import Model
from versionspace.models.in_prolog import InProlog
from versionspace.phrases import counted
from versionspace.reading import Examples
from versionspace.reading.reader import Instance


class Explanation(NamedTuple):
    """A label, and the branches that led to it."""

    label: str
    path: list[str]


@dataclass(frozen=True, eq=False, repr=False)
class Tree(Structure, Model):
    """A decision tree."""

    type_name, noun = "tree", "a decision tree"

    @cached_property
    def steps(self) -> list[str]:
        """For each node, the branch that leads to it, in words."""
        return paths.branch_texts(self)

    def walk(self, instances: Examples) -> Iterator[tuple[int, Rows]]:
        """Each node that some instance reaches, before its children, with the rows that do."""
        matcher = Matcher(self.logic, self._tested, instances.columns, self._intervals)
        waiting = [(0, np.arange(len(instances)))]
        while waiting:
            at, rows = waiting.pop()
            yield at, rows
            if self.nodes[at].branches:
                waiting += sorted(
                    self._divided(self.nodes[at], rows, matcher, instances), reverse=True
                )

    def reached(self, instances: Examples) -> Rows:
        """For each row, the node at which it stops."""
        reached = np.zeros(len(instances), np.intp)
        for at, rows in self.walk(instances):
            reached[rows] = at
        return reached

    def predict(self, table: object) -> NDArray[np.object_]:
        """The label for each row of a table."""
        return np.array(self.labels, object)[self.reached(self.logic.instances(table))]

    def explain(self, table: object) -> list[Explanation]:
        """The label and path for each row of a table."""
        instances = self.logic.instances(table)
        reached = self.reached(instances)
        texts, chosen = paths.distinct_paths(self, self.steps, instances, reached)
        pairs = zip(reached.tolist(), chosen.tolist(), strict=True)
        return [Explanation(self.labels[at], texts[own].copy()) for at, own in pairs]

    def classify(self, instance: Instance) -> Explanation:
        """The label and path for one instance."""
        return self.explain(self.logic.reader.from_rows([instance], [False]))[0]

    @cached_property
    def decisions(self) -> DecisionList:
        """The tree as rules, of which the first that an instance meets gives the tree's label."""
        return as_rules(self)

    def frequencies(self, table: object) -> NDArray[np.float64]:
        """For each row and each of `classes`, its probability at the row's leaf."""
        return self.shares[self.reached(self.logic.instances(table))]

    def to_frame(self) -> Any:
        """A pandas frame with a row for each leaf, from left to right."""
        leaves = [at for at in paths.preorder(self) if not self.nodes[at].branches]
        when = [" and ".join(paths.path(self, self.steps, at)) or "anything" for at in leaves]
        columns = {"node": leaves, "when": when, "label": [self.labels[at] for at in leaves]}
        return frame(columns, self.classes, self.counts[leaves], self.shares[leaves])

    def __getstate__(self) -> dict[str, Any]:
        """A pickle holds what predictions need, and so no training row."""
        branches = [(node, branch) for node in self.nodes for branch in node.branches]
        conditions = [self.condition(*pair) for pair in branches if pair[1].constraint is not None]
        return vars(replace(self, logic=self.logic.only_for(conditions)))

    def in_prolog(self) -> InProlog:
        return InProlog.of_decisions(self.decisions)

    def to_data(self) -> dict[str, Any]:
        return tree_to_data(self)

    @classmethod
    def from_data(cls, data: object, language: Language) -> Self:
        return cls(**vars(tree_from_data(data, language)))

    def __str__(self) -> str:
        return "\n".join(paths.branch_lines(self, self.steps))

    def __repr__(self) -> str:
        return f"<Tree: {counted(self.tests, 'test')}, {counted(self.errors, 'error')}>"

    def _divided(
        self, node: Node, rows: Rows, matcher: Matcher, instances: Examples
    ) -> Iterator[tuple[int, Rows]]:
        """The rows that go to each child of a test. Those that no branch takes are left out."""
        column = instances.columns[self.logic.indices[node.attribute or ""]]
        for branch in node.in_turn:
            is_taken = np.full(len(rows), branch.takes == "rest")
            if branch.is_tested:
                is_taken |= matcher.meets(self.condition(node, branch), rows)
            if branch.takes.endswith("missing"):
                is_taken |= column.take(rows).missing
            if len(taken := rows[is_taken]):
                yield branch.child, taken
                if not len(rows := rows[~is_taken]):
                    return

    @cached_property
    def _tested(self) -> list[Condition]:
        return [
            self.condition(node, b) for node in self.nodes for b in node.branches if b.is_tested
        ]

    @cached_property
    def _intervals(self) -> dict[Condition, Extent]:
        """What `Matcher` has learned of the thresholds, kept so that one more row is quick."""
        return {}
