"""What a splitter does, and what it reports."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from versionspace.columns import Rows
from versionspace.learners.description import Reals
from versionspace.learners.search import Candidates
from versionspace.learners.search.histograms import Histogram
from versionspace.learners.trees.nodes import Takes
from versionspace.learners.trees.splits.batch import NodeBatch
from versionspace.terms import Constraint


class Scores(NamedTuple):
    """For each node and attribute, the best test."""

    impurity: Reals
    """The entropy of its branches, each times its size. It is infinite if no test divides rows."""
    choice: Rows
    """Which of the attribute's tests it is."""
    bits: Reals
    """What it takes to name that choice among those that divide the node's rows."""
    branches: Rows
    """The number of branches that hold rows."""


class Outcome(NamedTuple):
    """A branch of a test. It may have a constraint, or a `piece` from which Prolog makes one."""

    slot: int
    takes: Takes
    constraint: "Constraint | None" = None
    piece: "Constraint | None" = None


class Splitter(ABC):
    """The tests of some attributes, each of which it knows by its `place` in `attributes`."""

    attributes: Rows

    @abstractmethod
    def score(self, batch: NodeBatch) -> Scores:
        """For each node and attribute, the first of the tests that gain most."""

    @abstractmethod
    def slots(self, rows: Rows, node: Rows, place: Rows, choice: Rows) -> Rows:
        """The branch of each row. `place` and `choice` are by node."""

    @abstractmethod
    def outcomes(self, place: int, choice: int) -> list[Outcome]:
        """The branches of a test, in the order in which they are shown."""

    def choices(self, place: int) -> Sequence[int]:
        """Every test of an attribute, if they can be listed."""
        return ()

    def centred(self, place: int, choice: int, rows: Rows) -> int:
        """Of the tests that divide `rows` as this one does, the one with its threshold midway."""
        return choice


class ListedSplitter(Splitter):
    """A splitter of attributes that have listed candidates."""

    def __init__(self, candidates: Candidates, attributes: list[int]) -> None:
        self.attributes = np.array(attributes, np.intp)
        self._candidates = candidates.restricted(attributes)
        self._layouts = list(self._candidates.layouts.values())

    def _histogram(self, batch: NodeBatch) -> Histogram:
        classes = len(batch.counts)
        return self._candidates.histogram(
            batch.rows, batch.node, len(batch), batch.classes, classes
        )

    def _bins(self, rows: Rows, node: Rows, place: Rows) -> Rows:
        """The bin of each row among those of its node's attribute. Bin 0 is the missing value."""
        own = self._candidates
        codes = own.codes.ravel().take(rows * len(self.attributes) + place.take(node))
        return codes - own.first_bins.take(place).take(node)

    def _by_node(self, *columns: NDArray[Any]) -> Scores:
        """Scores from arrays that have an item for each stretch of a histogram."""
        return Scores(*(column.reshape(-1, len(self.attributes)) for column in columns))


def first_least(values: NDArray[Any], starts: Rows, lengths: Rows, tolerance: Any) -> Rows:
    """For each stretch of `values`, where its first minimum is."""
    bounds = np.minimum.reduceat(values, starts) + tolerance
    hits = (values <= bounds.repeat(lengths)).nonzero()[0]
    firsts: Rows = hits.take(hits.searchsorted(starts))
    return firsts


def naming_bits(alternatives: NDArray[Any]) -> Reals:
    bits: Reals = np.log2(np.maximum(alternatives, 1))
    return bits
