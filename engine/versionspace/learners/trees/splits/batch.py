"""Nodes that are scored together, in the same NumPy calls, and their division into children."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import numpy as np

from versionspace.columns import Rows
from versionspace.learners.classes import LabelledRows
from versionspace.learners.description import Reals, entropy_bits
from versionspace.terms import Constraint

Path: TypeAlias = Mapping[int, Constraint]
"""The attributes tested above a node. An unlisted one has the constraint that its rows meet."""


@dataclass(frozen=True)
class NodeBatch:
    """Some of the `labelled` rows, with the node of each. `counts` is by class and node."""

    labelled: LabelledRows
    rows: Rows
    node: Rows
    counts: Reals
    paths: list[Path]
    """By node. Empty unless the language needs them."""

    def __len__(self) -> int:
        return int(self.counts.shape[1])

    @cached_property
    def classes(self) -> Rows:
        return self.labelled.classes.take(self.rows)

    @cached_property
    def sizes(self) -> Reals:
        sizes: Reals = self.counts.sum(axis=0)
        return sizes

    @cached_property
    def impurity(self) -> Reals:
        """The entropy of each node times its size."""
        return entropy_bits(self.counts)

    def part(self, start: int, stop: int) -> "NodeBatch":
        """The nodes of a range, numbered from 0 again."""
        if not start and stop >= len(self):
            return self
        kept = ((self.node >= start) & (self.node < stop)).nonzero()[0]
        rows, node = self.rows[kept], self.node[kept] - start
        counts, paths = self.counts[:, start:stop], self.paths[start:stop]
        return NodeBatch(self.labelled, rows, node, counts, paths)


def children(
    labelled: LabelledRows, rows: Rows, node: Rows, slots: Rows
) -> tuple[Rows, Reals, Rows, Rows]:
    """The child of each row, and each child's counts by class, parent and slot."""
    width = int(slots.max()) + 1
    keys, cells = node * width + slots, (int(node.max()) + 1) * width
    if cells > 8 * len(node):
        filled, child = np.unique(keys, return_inverse=True)
    else:
        is_filled = np.zeros(cells, np.bool_)
        is_filled[keys] = True
        filled, child = is_filled.nonzero()[0], (is_filled.cumsum() - 1).take(keys)
    return child, labelled.counts(rows, child, len(filled)), *np.divmod(filled, width)
