"""Tests on an attribute whose constraints are too many to list, such as a clause, as in TILDE."""

import math
from collections import deque

import numpy as np

from versionspace.columns import Rows
from versionspace.learners.description import Reals, entropy_bits
from versionspace.learners.search import ROWS_SAMPLED, Candidates, Refinement, refinements
from versionspace.learners.trees.nodes import TOLERANCE
from versionspace.learners.trees.splits.batch import NodeBatch
from versionspace.learners.trees.splits.splitter import Outcome, Scores, Splitter
from versionspace.logic.matching import Matcher
from versionspace.terms import ANY, Constraint

# The constraints that are refined at one node: few once some step divides its rows, else many.
_REFINED_AT_MOST, _REFINED_AS_LAST_RESORT = 8, 200
_VALUES_SAMPLED = 16
_SHORTLIST = 3


class RefinementSplitter(Splitter):
    """Narrows, by a step, the constraint that a node's rows have met. Slot 1 meets the new one.

    A step that excludes nothing, such as a literal that only brings in a variable, is followed
    by the next. A choice numbers the refinements that were best somewhere.
    """

    def __init__(self, candidates: Candidates, attribute: int) -> None:
        self.attributes = np.array([attribute], np.intp)
        self._attribute = attribute
        self._logic = candidates.logic
        self._columns = candidates.examples.columns
        self._column = self._columns[attribute]
        self._chosen: list[Refinement] = []

    def score(self, batch: NodeBatch) -> Scores:
        found = [self._best(batch.part(node, node + 1)) for node in range(len(batch.sizes))]
        return Scores(*(np.array(column)[:, None] for column in zip(*found, strict=True)))

    def _best(self, node: NodeBatch) -> tuple[float, int, float, int]:
        general, sample = node.paths[0].get(self._attribute, ANY), _sample(node)
        steps = self._steps(general, sample.rows)
        if not steps and sample is not node:
            sample, steps = node, self._steps(general, node.rows)
        if not steps:
            return np.inf, 0, 0.0, 2
        alternatives = len({step.rows.tobytes() for step in steps})
        if sample is not node:
            best = _impurities(sample, steps).argsort(kind="stable")[:_SHORTLIST].tolist()
            steps = self._tried([steps[at].constraint for at in best], node.rows)
        impurity = _impurities(node, steps)
        at = int(np.argmax(impurity <= impurity.min() + node.sizes * TOLERANCE))
        self._chosen.append(steps[at])
        return impurity[at], len(self._chosen) - 1, math.log2(alternatives), 2

    def _tried(self, constraints: list[Constraint], rows: Rows) -> list[Refinement]:
        conditions = [(self._attribute, constraint) for constraint in constraints]
        matcher = Matcher(self._logic, conditions, self._columns)
        return [Refinement(one[1], matcher.meeting([one], rows)) for one in conditions]

    def _steps(self, general: Constraint, rows: Rows) -> list[Refinement]:
        """The refinements that divide the rows, the shortest first."""
        waiting, seen, calls = deque([general]), {general}, 0
        steps: list[Refinement] = []
        while waiting and calls < (_REFINED_AT_MOST if steps else _REFINED_AS_LAST_RESORT):
            calls += 1
            wider = waiting.popleft()
            asked = self._logic, self._attribute, self._column, wider, rows, rows
            for step in refinements(*asked, most=_VALUES_SAMPLED):
                if 0 < len(step.rows) < len(rows):
                    steps.append(step)
                elif len(step.rows) == len(rows) and step.constraint not in seen:
                    seen.add(step.constraint)
                    waiting.append(step.constraint)
        return steps

    def slots(self, rows: Rows, node: Rows, place: Rows, choice: Rows) -> Rows:
        met = [self._chosen[one].rows for one in choice[np.unique(node)].tolist()]
        return np.isin(rows, np.concatenate(met)).astype(np.intp)

    def outcomes(self, place: int, choice: int) -> list[Outcome]:
        return [Outcome(1, "constraint", self._chosen[choice].constraint), Outcome(0, "rest")]


def _sample(node: NodeBatch) -> NodeBatch:
    """Some of a large node's rows, as many of each class as there are, up to an equal share."""
    if len(node.rows) <= ROWS_SAMPLED:
        return node
    members = np.bincount(node.classes)
    chances = ROWS_SAMPLED / np.count_nonzero(members) / members[node.classes]
    kept = np.random.RandomState(0).random_sample(len(chances)) < chances
    rows = node.rows[kept]
    return NodeBatch(node.labelled, rows, node.node[kept], node.labelled.counts(rows), node.paths)


def _impurities(node: NodeBatch, steps: list[Refinement]) -> Reals:
    counts = np.hstack([node.labelled.counts(step.rows) for step in steps])
    return entropy_bits(counts) + entropy_bits(node.counts - counts)
