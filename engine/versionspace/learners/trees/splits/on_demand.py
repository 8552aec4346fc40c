"""Tests of one constraint against the rest, for an attribute with too many constraints to list."""

import math
from abc import abstractmethod
from collections import deque
from collections.abc import Sequence
from typing import Any

import numpy as np

from versionspace.columns import Flags, Rows
from versionspace.learners.description import TREE_WEIGHT, Reals, entropy_bits
from versionspace.learners.search import Refinement, refinements
from versionspace.learners.search.refinements import ROWS_SAMPLED, VALUES_SAMPLED
from versionspace.learners.search.value_sets import ValueSet, prefix_impurities
from versionspace.learners.trees.nodes import TOLERANCE
from versionspace.learners.trees.splits.splitter import (
    Draft,
    NodeBatch,
    Scores,
    Settings,
    Splitter,
    Way,
)
from versionspace.logic.matching import Matcher
from versionspace.terms import ANY, Constraint

# The constraints that are refined at one node: few once some step divides its rows, else many.
_REFINED_AT_MOST, _REFINED_AS_LAST_RESORT = 8, 200
_SHORTLIST = 3


class _NodeByNode(Splitter):
    """A splitter of one attribute. A choice numbers the tests that were best at some node."""

    def __init__(self, settings: Settings, attributes: list[int]) -> None:
        super().__init__(settings, attributes)
        (self._attribute,), self._chosen = self.attributes, list[Any]()

    @abstractmethod
    def _best(self, node: Draft) -> tuple[float, float, Any]:
        """The impurity and the bits of the node's best test, and that test."""

    def score(self, batch: NodeBatch) -> Scores:
        impurity, bits, tests = zip(*map(self._best, batch.nodes), strict=True)
        choice = np.arange(len(tests)) + len(self._chosen)
        self._chosen += tests
        columns: Any = impurity, choice, bits, [2] * len(tests)
        return Scores(*(np.array(column)[:, None] for column in columns))


class SetSplitter(_NodeByNode):
    """Whether the value is in a set, as in CART. See search/value_sets.py."""

    def _best(self, node: Draft) -> tuple[float, float, Any]:
        sets, rows = self.candidates.value_sets[self._attribute], node.rows
        classes, weights = self.labelled.classes.take(rows), self.labelled.weights_of(rows)
        commonest = int(np.argmax(node.counts))
        bins, counts, totals = sets.ranked(
            rows, classes, weights, commonest, is_priced=self.is_pruned
        )
        # A set must leave out some row, and may not list every value of the column.
        most = min(len(bins) - (counts.sum() == totals.sum()), len(sets.values) - 1)
        if most < 1:
            return np.inf, 0, None
        sizes, ends = np.arange(1, most + 1), (slice(None, None, -1), slice(None))
        impurity = np.array([prefix_impurities(counts[:, end][:, :most], totals) for end in ends])
        bits = sets.bits(sizes, len(bins))
        # Where bits are free, of sets that gain as much take the one with fewer values.
        price = bits if self.is_pruned else sizes * (2 * TOLERANCE)
        end, at = divmod(int((impurity + price).argmin()), most)
        # Sets differ far more than thresholds do, so their bits count in full: see `prices`.
        return impurity[end, at], bits[at] / TREE_WEIGHT, bins[ends[end]][: at + 1]

    def slots(self, attribute: int, choice: int, rows: Rows) -> Flags:
        return ~self.candidates.value_sets[attribute].covers(
            ValueSet.of(self._chosen[choice]), rows
        )

    def ways(self, attribute: int, choice: int, children: Sequence[Draft]) -> Sequence[Way]:
        sets = self.candidates.value_sets[attribute]
        return Way("constraint", sets.constraint(ValueSet.of(self._chosen[choice]))), Way("rest")


class RefinementSplitter(_NodeByNode):
    """Narrows, by a step, the constraint that a node's rows have met, as in TILDE.

    A step that excludes nothing, such as a literal that only brings in a variable, is followed
    by the next.
    """

    def _best(self, node: Draft) -> tuple[float, float, Any]:
        general, rows = node.path.get(self._attribute, ANY), node.rows
        steps = self._steps(general, sample := self._sample(rows))
        if not steps and sample is not rows:
            steps = self._steps(general, sample := rows)
        if not steps:
            return np.inf, 0, None
        alternatives = len({step.rows.tobytes() for step in steps})
        if sample is not rows:
            best = self._impurities(sample, steps).argsort(kind="stable")[:_SHORTLIST].tolist()
            conditions = [(self._attribute, steps[at].constraint) for at in best]
            matcher = Matcher(self.candidates.logic, conditions, self.candidates.examples.columns)
            steps = [Refinement(one[1], matcher.meeting([one], rows)) for one in conditions]
        impurity = self._impurities(rows, steps)
        at = int(np.argmax(impurity <= impurity.min() + sum(node.counts) * TOLERANCE))
        return impurity[at], math.log2(alternatives), steps[at]

    def _steps(self, general: Constraint, rows: Rows) -> list[Refinement]:
        """The refinements that divide the rows, the shortest first."""
        waiting, seen, calls, steps = deque([general]), {general}, 0, list[Refinement]()
        while waiting and calls < (_REFINED_AT_MOST if steps else _REFINED_AS_LAST_RESORT):
            wider, calls = (self._attribute, waiting.popleft()), calls + 1
            for step in refinements(self.candidates, wider, rows, rows, VALUES_SAMPLED)[0]:
                if 0 < len(step.rows) < len(rows):
                    steps.append(step)
                elif len(step.rows) == len(rows) and step.constraint not in seen:
                    seen.add(step.constraint)
                    waiting.append(step.constraint)
        return steps

    def _sample(self, rows: Rows) -> Rows:
        """Some of a large node's rows: an equal share for each class, or all that a class has."""
        if len(rows) <= ROWS_SAMPLED:
            return rows
        members = np.bincount(classes := self.labelled.classes.take(rows))
        chances = ROWS_SAMPLED / np.count_nonzero(members) / members[classes]
        sample: Rows = rows[np.random.RandomState(0).random_sample(len(rows)) < chances]
        return sample

    def _impurities(self, rows: Rows, steps: list[Refinement]) -> Reals:
        counts = np.hstack([self.labelled.counts(step.rows) for step in steps])
        return entropy_bits(counts) + entropy_bits(self.labelled.counts(rows) - counts)

    def slots(self, attribute: int, choice: int, rows: Rows) -> Flags:
        return ~np.isin(rows, self._chosen[choice].rows)

    def ways(self, attribute: int, choice: int, children: Sequence[Draft]) -> Sequence[Way]:
        return Way("constraint", self._chosen[choice].constraint), Way("rest")
