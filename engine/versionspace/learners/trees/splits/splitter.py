"""What a splitter is given, and what it reports."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from versionspace.columns import Rows
from versionspace.learners.classes import LabelledRows
from versionspace.learners.description import Reals, entropy_bits
from versionspace.learners.search import Candidates
from versionspace.learners.trees.nodes import Takes
from versionspace.terms import Constraint


class Way(NamedTuple):
    """A branch of a test. It may have a constraint, or a `piece` from which Prolog makes one."""

    takes: Takes
    constraint: "Constraint | None" = None
    piece: "Constraint | None" = None
    position: int | None = None
    """For a branch of one nominal value, the place of that value in its column."""


@dataclass(eq=False, slots=True)
class Draft:
    """A node while the tree is learned. It keeps its `rows` only until it is divided."""

    rows: Rows
    counts: list[float]
    path: Mapping[int, Constraint]
    """The attributes tested above it. An unlisted one has the constraint that its rows meet."""
    test: tuple[int, int] = (0, 0)
    branches: list[tuple[Way, "Draft"]] = field(default_factory=list)
    price: float = 0
    """The bits that its test costs, where the criterion asks that."""
    gains: Sequence[float] = ()
    merits: Sequence[float] = ()
    """By attribute, what the test was chosen by."""


class NodeBatch:
    """Nodes that are scored in the same NumPy calls. `counts` is by class and node."""

    def __init__(self, labelled: LabelledRows, nodes: Sequence[Draft]) -> None:
        self.nodes, self.rows = nodes, np.concatenate([node.rows for node in nodes])
        self.node_of_row = np.arange(len(nodes)).repeat([len(node.rows) for node in nodes])
        self.classes, self.weights = (
            labelled.classes.take(self.rows),
            labelled.weights_of(self.rows),
        )
        self.counts: Reals = np.array([node.counts for node in nodes]).T
        self.sizes: Reals = self.counts.sum(axis=0)
        self.impurity = entropy_bits(self.counts)


class Scores(NamedTuple):
    """For each node and attribute, the best test."""

    impurity: Reals
    """The entropy of its branches, each times its size. It is infinite if no test divides rows."""
    choice: NDArray[Any]
    bits: Reals
    """What it takes to name that choice among those that divide the node's rows."""
    branches: NDArray[Any]
    """The number of branches that hold rows."""


class Settings(NamedTuple):
    """What all the splitters of a tree share. See `Splitters`."""

    candidates: Candidates
    labelled: LabelledRows
    is_pruned: bool
    may_fan_out: bool


class Splitter(ABC):
    """The tests of some attributes."""

    def __init__(self, settings: Settings, attributes: list[int]) -> None:
        self.candidates, self.labelled, self.is_pruned, self.may_fan_out = settings
        self.attributes = attributes

    @abstractmethod
    def score(self, batch: NodeBatch) -> Scores:
        """For each node and attribute, the first of the tests that gain most."""

    @abstractmethod
    def slots(self, attribute: int, choice: int, rows: Rows) -> NDArray[Any]:
        """The branch of each row. Branches are numbered in the order in which they are shown."""

    @abstractmethod
    def ways(self, attribute: int, choice: int, children: Sequence[Draft]) -> Sequence[Way]:
        """The branches of a test, by slot. `children` are those that hold rows."""

    def choices(self, attribute: int) -> Sequence[int]:
        """Every test of an attribute, if they can be listed."""
        return ()


def first_least(values: NDArray[Any], starts: Rows, lengths: Rows, tolerance: Any) -> Rows:
    """For each stretch of `values`, where its first minimum is."""
    bounds = np.minimum.reduceat(values, starts) + tolerance
    hits = (values <= bounds.repeat(lengths)).nonzero()[0]
    firsts: Rows = hits.take(hits.searchsorted(starts))
    return firsts


def naming_bits(alternatives: NDArray[Any]) -> Reals:
    bits: Reals = np.log2(np.maximum(alternatives, 1))
    return bits
