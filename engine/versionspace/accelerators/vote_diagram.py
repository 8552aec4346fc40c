"""A space compiled for voting: its decision diagram, and how each attribute weighs the edges."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from versionspace.accelerators import portion, thresholds
from versionspace.accelerators.diagram_sums import Diagram
from versionspace.accelerators.diagram_weights import Ends, Pieces, Test
from versionspace.bridge import call
from versionspace.budgets import Budget
from versionspace.columns import Column, column_of, narrowed
from versionspace.space.state.evidence import Evidence
from versionspace.terms import MISSING, Term

Votes: TypeAlias = NDArray[Any]
"""Two rows, for and against, of integers or of None for uncounted."""


class Compiled:
    """Counts the votes of whole columns, for as many of the first rows as `budget` lasts."""

    def __init__(
        self, evidence: Evidence, seen: Mapping[int, Column], budget: Budget, answer: Term
    ) -> None:
        self._evidence, self._budget = evidence, budget
        layers, attributes = answer.args
        self._diagram = Diagram(layers)
        self._attributes: dict[int, Pieces | Ends] = {}
        self._divisible: list[int] = []
        for index, classes in (pair.args for pair in attributes):
            if classes.name == "ends":
                floor = evidence.floors[index]
                self._attributes[index] = Ends(
                    evidence.logic, index, floor, seen[index], classes.args
                )
            else:
                self._attributes[index] = Pieces(evidence.logic, index, *classes.args)
            if classes.name == "divisible":
                self._divisible.append(index)

    @classmethod
    def of(
        cls, evidence: Evidence, seen: Mapping[int, Column], budget: Budget, steps: int
    ) -> "Compiled | None":
        """None if these steps find no diagram. `seen` has the values of each endless attribute."""
        answer, unused = call("accelerators/diagram", "space_diagram", evidence.space, steps)
        budget.record(steps - unused)
        return cls(evidence, seen, budget, answer) if isinstance(answer, Term) else None

    @cached_property
    def total(self) -> int:
        """The hypotheses that vote on a row which brings no end of its own."""
        numeric = self._evidence.logic.having("numeric")
        weights = {
            index: attribute.weights(column_of([MISSING], numeric=index in numeric), "all")
            for index, attribute in self._attributes.items()
        }
        return int(self._diagram.sum_of(weights, 1).counts()[0])

    def votes(self, columns: Mapping[int, Column], count: int, *, may_be_covered: bool) -> Votes:
        """Rows that no hypothesis may cover need only their totals."""
        votes = np.full((2, count), None, object)
        start, size = 0, min(count, portion(thresholds.DIAGRAM_ROWS_AT_ONCE))
        while start < count and size:
            rows = np.arange(start, min(start + size, count))
            some = {index: narrowed(columns[index], rows) for index in self._attributes}
            found = self._batch(some, len(rows), may_be_covered=may_be_covered)
            if found is None:
                size //= 4
            else:
                votes[:, rows], start = found, start + len(rows)
        return votes

    def _batch(
        self, columns: Mapping[int, Column], count: int, *, may_be_covered: bool
    ) -> Votes | None:
        """None if the budget does not last for all these rows."""
        tests: list[Test] = ["all"]
        attributes: Mapping[int, Pieces | Ends] | None = self._attributes
        if may_be_covered:
            tests += ["covers", "fits"] if self._may_have_gaps(columns) else ["covers"]
            attributes = self._divided(columns)
        if attributes is None:
            return None
        steps = count + (len(tests) - 1) * sum(a.steps(columns[i]) for i, a in attributes.items())
        if steps > self._budget.left:
            return None
        sums = [
            self._diagram.sum_of(
                {i: a.weights(columns[i], test) for i, a in attributes.items()}, count
            )
            for test in tests
        ]
        if not self._budget.try_spend(steps + sum(each.steps for each in sums)):
            return None
        total, *passing = (each.counts() for each in sums)
        covering, fitting = (passing[0], passing[-1]) if passing else (total * 0, total * 0)
        return np.stack([covering, total - fitting])

    def _may_have_gaps(self, columns: Mapping[int, Column]) -> bool:
        composed = self._evidence.logic.having("composed")
        return any(i in composed or column.missing.any() for i, column in columns.items())

    def _divided(self, columns: Mapping[int, Column]) -> Mapping[int, Pieces | Ends] | None:
        """The attributes, with options so fine that each covers a value wholly or not at all."""
        attributes, evidence, budget = dict(self._attributes), self._evidence, self._budget
        for index in self._divisible:
            asked = evidence.space, index, columns[index].distinct(), (steps := budget.left // 2)
            pieces, unused = call("accelerators/diagram", "class_pieces", *asked)
            budget.record(steps - unused)
            if pieces == "uncounted":
                return None
            attributes[index] = Pieces(evidence.logic, index, pieces)
        return attributes
