"""Counting the votes of many rows at once, on a decision diagram of the space.

`counting/votes.pl` walks the space once for each row. The walk is the same for all rows, and only
the weights of its moves differ. So `accelerators/diagram.pl` writes the walk down once, and NumPy
adds it up from the last layer to the first, with a vector of rows at each node.
"""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from versionspace.accelerators import pays, thresholds
from versionspace.accelerators.diagram_weights import Ends, Pieces, Test, Weights
from versionspace.bridge import call
from versionspace.budgets import Budget, BudgetSpent
from versionspace.columns import Column, Rows, column_of, has_gaps, narrowed
from versionspace.groups import distinct_rows
from versionspace.space.state.evidence import Evidence
from versionspace.terms import MISSING, Term

Votes: TypeAlias = NDArray[Any]
"""The votes for some rows and, below them, the votes against. None is uncounted."""

_CELLS_AT_ONCE = 1 << 18
_PRODUCTS_A_STEP = 50
"""NumPy multiplies and adds this many 64-bit integers in the time of one Prolog inference."""


@dataclass(frozen=True, eq=False)
class _Layer:
    """`targets[node, place]` is where `classes[place]` leads. Node 0 is always a dead end."""

    attribute: int
    classes: list[int]
    targets: Rows


class VoteDiagram:
    """The diagram of one space. `seen` has the values of its unbounded ranges."""

    def __init__(self, evidence: Evidence, seen: Mapping[int, Column], budget: Budget) -> None:
        self._evidence, self._seen, self._budget = evidence, seen, budget
        self._layers: list[_Layer] | None = None
        self._attributes: dict[int, Pieces | Ends] = {}
        self._steps_tried = 0

    def pays(self, rows: int) -> bool:
        """Whether there is a diagram, or one that takes fewer steps than these rows would."""
        least = thresholds.ROWS_WORTH_A_DIAGRAM
        steps = min(max(rows, least) * thresholds.DIAGRAM_STEPS_A_ROW, self._budget.left // 3)
        is_wanted = pays(rows, least) and self._evidence.logic.language.most_rules == 1
        # After a failure, only a far larger allowance is worth another try.
        if self._layers is None and is_wanted and steps > 4 * self._steps_tried:
            self._steps_tried = steps
            answer, unused = call("accelerators/diagram", "diagram", self._evidence.space, steps)
            self._budget.record(steps - unused)
            if isinstance(answer, Term):
                self._read(*answer.args)
        return self._layers is not None

    def total(self) -> int | None:
        """The hypotheses that vote on a row which brings no end of its own."""
        numeric = self._evidence.logic.having("numeric")
        blank = {i: column_of([MISSING], numeric=i in numeric) for i in self._attributes}
        total: int | None = self.votes(blank, 1, may_be_covered=False)[1, 0]
        return total

    def votes(self, columns: Mapping[int, Column], count: int, *, may_be_covered: bool) -> Votes:
        """The votes of as many of the first rows as the budget lasts for."""
        votes = np.full((2, count), None, object)
        while count:
            some = {i: narrowed(columns[i], np.arange(count)) for i in self._attributes}
            with suppress(BudgetSpent):
                covering = fitting = self._counts(some, count, "covers") if may_be_covered else 0
                if may_be_covered and any(map(has_gaps, some.values())):
                    fitting = self._counts(some, count, "fits")
                against = self._counts(some, count, "all") - fitting
                votes[0, :count], votes[1, :count] = covering, against
                break
            count //= 4
        return votes

    def _read(
        self, layers: Sequence[tuple[int, int, Sequence[int]]], attributes: Sequence[Term]
    ) -> None:
        """Nodes with the same edges are merged, as in a reduced ordered decision diagram."""
        for index, classes in (pair.args for pair in attributes):
            self._attributes[index] = (
                Ends(self._evidence, index, self._seen[index], classes.args)
                if classes.name == "ends"
                else Pieces(self._evidence, index, *classes.args)
            )
        reduced, merged = [], None
        for index, nodes, edges in reversed(layers):
            sources, labels, targets = np.array(edges, np.intp).reshape(-1, 3).T
            used, places = np.unique(labels, return_inverse=True)
            table = np.zeros((nodes + 1, len(used)), np.intp)
            table[sources + 1, places] = 1 if merged is None else merged[targets + 1]
            firsts, merged = distinct_rows(list(table.T), nodes + 1)
            reduced.append(_Layer(index, used.tolist(), table[firsts]))
        self._layers = reduced

    def _counts(self, columns: Mapping[int, Column], count: int, test: Test) -> NDArray[Any]:
        """For each row, how many hypotheses pass the test. Rows with equal weights count once."""
        layers, budget = self._layers or [], self._budget
        weights = {i: a.weights(columns[i], test, budget) for i, a in self._attributes.items()}
        firsts, groups = distinct_rows([each.keys for each in weights.values()], count)
        most = {index: each.table.max(axis=1).tolist() for index, each in weights.items()}
        bound = math.prod(sum(most[layer.attribute][c] for c in layer.classes) for layer in layers)
        dtype, speed = (np.int64, _PRODUCTS_A_STEP) if bound < 1 << 63 else (object, 1)
        budget.charge(count + len(firsts) * sum(layer.targets.size for layer in layers) // speed)
        weights = {i: Weights(each.table.astype(dtype), each.keys) for i, each in weights.items()}
        size = _CELLS_AT_ONCE // max((len(layer.targets) for layer in layers), default=1) + 1
        parts = np.split(firsts, range(size, len(firsts), size))
        sums = [_path_sums(layers, weights, rows, dtype) for rows in parts]
        return np.concatenate(sums).astype(object)[groups]


def _path_sums(
    layers: Sequence[_Layer], weights: Mapping[int, Weights], rows: Rows, dtype: Any
) -> NDArray[Any]:
    """For each row, the sum over the diagram's paths of the product of their edges' weights."""
    below = np.stack([np.zeros(len(rows), dtype), np.ones(len(rows), dtype)])
    for layer in layers:
        table, keys = weights[layer.attribute].table, weights[layer.attribute].keys[rows]
        sums = np.zeros((len(layer.targets), len(rows)), dtype)
        for place, label in enumerate(layer.classes):
            sums += below.take(layer.targets[:, place], axis=0) * table[label].take(keys)
        below = sums
    root: NDArray[Any] = below[-1]
    return root
