"""Votes for many rows at once, on a space that Prolog has compiled to a decision diagram.

A count is the sum over the diagram's paths of the product of their edges' weights (see
`accelerators/diagram.pl`). The diagram is the same for all rows and only the weights differ, so
it is summed once, from its last layer up, with a vector of rows at each node.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from versionspace.columns import Rows
from versionspace.groups import distinct_rows

_CELLS_AT_ONCE = 1 << 18
_SHORT_PRODUCTS_A_STEP = 50
"""NumPy multiplies and adds this many 64-bit integers in the time of one Prolog inference."""


@dataclass(frozen=True, eq=False)
class Weights:
    """For one attribute, `table[c, keys[row]]` is a row's weight for the options of class c."""

    table: NDArray[Any]
    keys: Rows


@dataclass(frozen=True, eq=False)
class _Layer:
    """`targets[node, place]` is where `classes[place]` leads. Node 0 is always a dead end."""

    index: int
    classes: list[int]
    targets: Rows


class Diagram:
    """Equivalent nodes are merged, as in a reduced ordered decision diagram."""

    def __init__(self, layers: Sequence[tuple[int, int, Sequence[int]]]) -> None:
        self._layers: list[_Layer] = []
        merged: Rows | None = None
        for index, nodes, edges in reversed(layers):
            sources, labels, targets = np.array(edges, np.intp).reshape(-1, 3).T
            classes, places = np.unique(labels, return_inverse=True)
            table = np.zeros((nodes + 1, len(classes)), np.intp)
            table[sources + 1, places] = 1 if merged is None else merged[targets + 1]
            firsts, merged = distinct_rows(list(table.T), nodes + 1)
            self._layers.append(_Layer(index, classes.tolist(), table[firsts]))
        self._edges = sum(layer.targets.size for layer in self._layers)
        self._width = max((len(layer.targets) for layer in self._layers), default=1)

    def sum_of(self, weights: Mapping[int, Weights], count: int) -> "Sum":
        """The count for each of some rows, not yet carried out."""
        firsts, groups = distinct_rows([each.keys for each in weights.values()], count)
        is_short = math.prod(self._bounds(weights)) < 1 << 63
        steps = len(firsts) * self._edges // (_SHORT_PRODUCTS_A_STEP if is_short else 1)
        return Sum(self, weights, firsts, groups, np.int64 if is_short else object, steps)

    def _bounds(self, weights: Mapping[int, Weights]) -> Iterable[int]:
        """For each layer, no less than its weight for any row."""
        most = {index: each.table.max(axis=1).tolist() for index, each in weights.items()}
        return (sum(most[layer.index][c] for c in layer.classes) for layer in self._layers)

    def counts(self, weights: Mapping[int, Weights], rows: Rows, dtype: Any) -> NDArray[Any]:
        step = max(1, _CELLS_AT_ONCE // self._width)
        tables = {index: each.table.astype(dtype) for index, each in weights.items()}
        counts = np.empty(len(rows), object)
        for start in range(0, len(rows), step):
            some = rows[start : start + step]
            below = np.stack([np.zeros(len(some), dtype), np.ones(len(some), dtype)])
            for layer in self._layers:
                table, keys = tables[layer.index], weights[layer.index].keys[some]
                sums = np.zeros((len(layer.targets), len(some)), dtype)
                for place, label in enumerate(layer.classes):
                    sums += below.take(layer.targets[:, place], axis=0) * table[label].take(keys)
                below = sums
            counts[start : start + step] = below[-1]
        return counts


@dataclass(frozen=True, eq=False)
class Sum:
    """Rows with equal weights are counted once: the `firsts` of their `groups`, in some `steps`."""

    diagram: Diagram
    weights: Mapping[int, Weights]
    firsts: Rows
    groups: Rows
    dtype: Any
    steps: int

    def counts(self) -> NDArray[Any]:
        return self.diagram.counts(self.weights, self.firsts, self.dtype)[self.groups]
