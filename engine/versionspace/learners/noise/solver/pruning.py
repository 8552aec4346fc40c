"""Scoring the intervals of a batch of nodes, and dropping those that no best conjunction needs."""

from typing import NamedTuple

import numpy as np

from versionspace.budgets import WORDS_PER_STEP, Budget
from versionspace.columns import Flags, Rows
from versionspace.learners.noise.solver.bitsets import ANY, Bitsets, Side, Words
from versionspace.learners.noise.solver.incumbents import Incumbents
from versionspace.learners.noise.solver.intervals import Intervals
from versionspace.learners.noise.solver.problem import Problem, Weights

_PASS_STEPS = 70
_INTERVAL_WORDS = 48
"""The bookkeeping for one interval takes about as long as this many words."""


class Nodes(NamedTuple):
    """Conjunctions, a line for each. A path may hold `ANY`, and candidates since tightened."""

    paths: Rows
    size: Rows
    positive: Words
    negative: Words
    lost: Weights
    wrong: Weights
    unavoidable: Weights
    """The part of `wrong` that none of the node's intervals can exclude."""


class Scored(NamedTuple):
    """Intervals, and the least `lost` and least `wrong` that a candidate from each would leave."""

    intervals: Intervals
    lost: Weights
    wrong: Weights


class Pruning:
    """Keeps what could lead to a conjunction that the incumbents admit and that is within `cap`."""

    def __init__(
        self,
        problem: Problem,
        sets: Bitsets,
        incumbents: Incumbents,
        budget: Budget,
        cap: int | None,
    ) -> None:
        self._problem, self._sets, self._incumbents, self._budget = (
            problem,
            sets,
            incumbents,
            budget,
        )
        self._cap = cap

    def admits(self, cost: Weights, size: Rows) -> Flags:
        admits: Flags = self._incumbents.admits(cost, size)
        return admits if self._cap is None else admits & (cost <= self._cap)

    def scored(self, nodes: Nodes, intervals: Intervals) -> Scored | None:
        """The intervals that are worth trying, cut shorter, or None if there is none."""
        intervals, lost = self._keeping_enough(nodes, self._allowed(nodes, intervals).cut())
        if not len(lost):
            return None
        scored = self._excluding_some(nodes, intervals, lost)
        return scored if len(scored.lost) else None

    def unavoidable(self, nodes: Nodes, intervals: Intervals, rank: Rows) -> Weights:
        """For each interval, the negative weight left by all those of its node up to its rank."""
        side, slots = self._sets.negative, self._sets.slots(intervals.tightest)
        self._budget.spend(1 + int(rank.max()) // 2)
        self._spend(intervals, side)
        return side.running_weights(nodes.negative, intervals.node, slots, rank)

    def _allowed(self, nodes: Nodes, intervals: Intervals) -> Intervals:
        """The intervals that the language's bias lets join their nodes."""
        listed = self._problem.listed
        if not listed.is_biased:
            return intervals
        attribute = np.append(self._problem.attribute[self._sets.candidates], ANY)
        used = (set(path) - {ANY} for path in attribute[nodes.paths].tolist())
        allowed = np.array(list(map(listed.admitted_attributes, used)))
        self._budget.spend(2 * len(allowed))
        return intervals.take(allowed[intervals.node, attribute[intervals.loosest]].nonzero()[0])

    def _keeping_enough(self, nodes: Nodes, intervals: Intervals) -> tuple[Intervals, Weights]:
        """Drops the intervals that lose too much.

        The single best conjunction also does without one that loses just what a tighter one does.
        """
        side, node = self._sets.positive, intervals.node
        self._spend(intervals, side)
        sets = side.narrowed(nodes.positive, node, self._sets.slots(intervals.loosest))
        lost = self._problem.positive_total - side.weigh(sets)
        is_kept = self.admits(lost + nodes.unavoidable[node], nodes.size[node] + intervals.size)
        if self._incumbents.top == 1:
            is_kept[:-1] &= ~intervals.repeats(lost)
        kept = is_kept.nonzero()[0]
        return intervals.take(kept), lost[kept]

    def _excluding_some(self, nodes: Nodes, intervals: Intervals, lost: Weights) -> Scored:
        """Drops the intervals that exclude no more than their node does, or a looser interval.

        For the single best conjunction only negatives count. Otherwise any row does.
        """
        (positive, negative), node = self._sets.sides, intervals.node
        self._spend(intervals, negative)
        slots = self._sets.slots(intervals.tightest)
        wrong = negative.weigh(negative.narrowed(nodes.negative, node, slots))
        before, after = nodes.wrong, wrong
        if self._incumbents.top > 1:
            self._spend(intervals, positive)
            before = before + _bits(nodes.positive)
            after = after + _bits(positive.narrowed(nodes.positive, node, slots))
        is_kept = after < before[node]
        is_kept[1:] &= ~intervals.repeats(after)
        kept = is_kept.nonzero()[0]
        return Scored(intervals.take(kept), lost[kept], wrong[kept])

    def _spend(self, intervals: Intervals, side: Side) -> None:
        work = len(intervals.node) * (side.words + _INTERVAL_WORDS)
        self._budget.spend(_PASS_STEPS + work // WORDS_PER_STEP)


def _bits(sets: Words) -> Weights:
    counts: Weights = np.bitwise_count(sets).sum(axis=1, dtype=np.int64)
    return counts
