"""Depth-first branch and bound over bodies, a batch of nodes at a time.

A node is a body and the intervals of candidates that may still join it. It stands for all the
bodies that can be made so. Its own has been offered to the incumbents.

Branching. A node ranks its intervals by how much they would change it. The child for an interval
takes a candidate from that one, and may add only from those of lower rank, so that no two children
share a body. It gets the interval's loosest candidate at once, and the rest as an interval.

A long interval that starts its chain is *deferred*: its loosest candidate changes too little to
branch on. Its child gets nothing at once, and every interval up to that rank, to cut shorter. So it
stands in for all the children of lower rank.

Bounding. Whatever a child adds, it loses what it has lost, and it covers the negatives that it
would cover with the tightest candidate of *every* interval that it has. Those are *unavoidable*.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from versionspace.accelerators import portion, thresholds
from versionspace.budgets import WORDS_PER_STEP
from versionspace.columns import Flags, Rows
from versionspace.learners.noise.solver.bitsets import NO_CANDIDATE, Bitsets, RowWords, Side
from versionspace.learners.noise.solver.incumbents import Incumbents, WholeWeights
from versionspace.learners.noise.solver.intervals import Intervals, expanded

# Small batches reach good incumbents sooner, and large ones have less overhead, so they grow.
_FIRST_INTERVALS = 1 << 12
_BATCH_WORDS = 1 << 21

_SIBLINGS_PER_STEP = 64
_PASS_STEPS = 70
_INTERVAL_WORDS = 48
"""The bookkeeping for one interval takes about as long as this many words."""


class _Nodes(NamedTuple):
    """Bodies, a line for each. A path may hold `NO_CANDIDATE`, and candidates since tightened."""

    paths: Rows
    size: Rows
    positive: RowWords
    negative: RowWords
    lost: WholeWeights
    wrong: WholeWeights
    unavoidable: WholeWeights


@dataclass
class _Children:
    """A child for each interval of some parents. Those `waiting` are still to be expanded."""

    parents: _Nodes
    intervals: Intervals
    edges: Rows
    """Where the intervals of each parent start, and last their number."""
    rank: Rows
    is_deferred: Flags
    lost: WholeWeights
    unavoidable: WholeWeights
    least_size: Rows
    """That of the bodies below each child that have not been offered."""
    waiting: Rows


class Branching:
    """Offers every body that the incumbents admit and that costs at most `cap`.

    `start` has all the candidates of `sets`, as the intervals of one node.
    """

    def __init__(
        self, incumbents: Incumbents, sets: Bitsets, start: Intervals, cap: float = np.inf
    ) -> None:
        self._incumbents, self._sets, self._start, self._cap = incumbents, sets, start, cap
        self._bodies, self._budget = incumbents.bodies, incumbents.budget
        self._axis = np.array(self._bodies.axis)[sets.candidates]
        self._is_set_member = np.isin(sets.attribute, list(self._bodies.sets))
        self._stack: list[_Children] | None = None

    def batches(self) -> Iterator[None]:
        """Searches, and pauses before each batch."""
        positive, negative, zero = self._sets.positive, self._sets.negative, np.zeros(1, np.intp)
        lost = self._incumbents.positive_total - positive.weigh(positive.everything)
        sets, wrong = (
            (positive.everything, negative.everything),
            negative.weigh(negative.everything),
        )
        root = _Nodes(zero[None, :0], zero, *sets, lost, wrong, zero)
        self._stack = stack = self._expanded(root, *self._keeping_enough(root, self._start))
        room, words = _FIRST_INTERVALS, positive.words + negative.words + 1
        most = min(portion(thresholds.INTERVALS_AT_ONCE), _BATCH_WORDS // words)
        while stack:
            if not len(waiting := self._promising(children := stack[-1])):
                stack.pop()
                continue
            yield
            room = min(room + room // 4, most) + 1
            siblings = np.diff(children.edges)[children.intervals.node[waiting[:room]]]
            count = 1 + int(siblings.cumsum().searchsorted(room))
            stack += self._expanded(*self._opened(children, waiting[:count]))
            children.waiting = waiting[count:]

    def bound(self) -> int:
        """The least that a body not yet seen could cost, if one could still get in."""
        each = ((c.lost + c.unavoidable)[self._promising(c)] for c in self._stack or ())
        return min((int(bounds.min()) for bounds in each if len(bounds)), default=0)

    def _promising(self, children: _Children) -> Rows:
        waiting = children.waiting
        bounds = children.lost[waiting] + children.unavoidable[waiting]
        return waiting[self._admits(bounds, children.least_size[waiting])]

    def _admits(self, cost: WholeWeights, size: Rows) -> Flags:
        admits: Flags = self._incumbents.admits(cost, size)
        return admits if self._cap == np.inf else admits & (cost <= self._cap)

    # Dropping the intervals that no best body needs

    def _allowed(self, nodes: _Nodes, intervals: Intervals) -> Intervals:
        """The intervals that the language's bias lets join their nodes."""
        if not self._bodies.candidates.is_biased:
            return intervals
        attribute = self._sets.attribute
        used = (attribute[path[path != NO_CANDIDATE]].tolist() for path in nodes.paths)
        allowed = np.array(list(map(self._bodies.candidates.admitted, used)))
        self._budget.spend(4 * len(allowed))
        return intervals.take(allowed[intervals.node, attribute[intervals.loosest]].nonzero()[0])

    def _keeping_enough(
        self, nodes: _Nodes, intervals: Intervals
    ) -> tuple[Intervals, WholeWeights]:
        """The allowed intervals, cut shorter, that do not lose too much, and the least each loses.

        The single best body also does without one that loses just what a tighter one does.
        """
        intervals = self._allowed(nodes, intervals).cut()
        side, node = self._sets.positive, intervals.node
        sets = side.narrowed(nodes.positive, node, self._slots(intervals.loosest, side))
        lost = self._incumbents.positive_total - side.weigh(sets)
        is_kept = self._admits(lost + nodes.unavoidable[node], nodes.size[node] + intervals.size)
        if self._incumbents.top == 1:
            is_kept[:-1] &= ~intervals.repeats(lost)
        kept = is_kept.nonzero()[0]
        return intervals.take(kept), lost[kept]

    def _excluding_some(self, nodes: _Nodes, intervals: Intervals) -> tuple[Rows, WholeWeights]:
        """Which intervals exclude more than their node or a looser one, and their least `wrong`.

        For the single best body only negatives count. Otherwise any row does.
        """
        positive, negative, node = self._sets.positive, self._sets.negative, intervals.node
        slots = self._slots(intervals.tightest, negative)
        before = nodes.wrong
        after = wrong = negative.weigh(negative.narrowed(nodes.negative, node, slots))
        if self._incumbents.top > 1:
            slots = self._slots(intervals.tightest, positive)
            before = before + _bit_counts(nodes.positive)
            after = after + _bit_counts(positive.narrowed(nodes.positive, node, slots))
        is_kept = after < before[node]
        is_kept[1:] &= ~intervals.repeats(after)
        return is_kept.nonzero()[0], wrong[is_kept]

    def _slots(self, candidates: Rows, side: Side) -> Rows:
        """Also spends the steps for one pass over the candidates' sets on one side."""
        words = len(candidates) * (side.words + _INTERVAL_WORDS)
        self._budget.spend(_PASS_STEPS + words // WORDS_PER_STEP)
        return self._sets.slots(candidates)

    # From intervals to children

    def _expanded(self, nodes: _Nodes, intervals: Intervals, lost: WholeWeights) -> list[_Children]:
        """Offers each node with each single candidate, and returns its children, if any."""
        kept, wrong = self._excluding_some(nodes, intervals) if len(lost) else (lost, lost)
        if not len(kept):
            return []
        intervals, lost = intervals.take(kept), lost[kept]
        node, is_long = intervals.node, intervals.is_long
        costs, sizes = lost + wrong, nodes.size[node] + intervals.size
        if len(some := (~is_long & self._admits(costs, sizes)).nonzero()[0]):
            paths = np.column_stack([nodes.paths[node[some]], intervals.loosest[some]])
            self._offer(paths, costs[some], sizes[some])
        is_deferred = is_long & intervals.is_first
        edges = node.searchsorted(np.arange(len(nodes.size) + 1))
        changes = lost - nodes.lost[node], nodes.wrong[node] - wrong
        rank, is_needed = self._ranked(intervals, *changes, edges, is_deferred)
        side = self._sets.negative
        self._budget.spend(1 + int(rank.max()) // 2)
        slots = self._slots(intervals.tightest, side)
        unavoidable = side.running_weights(nodes.negative, node, slots, rank)
        can_improve = unavoidable < wrong if self._incumbents.top == 1 else rank > 0
        lost = np.where(is_deferred, nodes.lost[node], lost)
        sizes = self._least_sizes(nodes, intervals, is_deferred)
        is_needed &= (is_long | can_improve) & self._admits(lost + unavoidable, sizes)
        waiting = is_needed.nonzero()[0]
        # The bound and the cost together guess best where a better incumbent lies.
        waiting = waiting[(2 * lost + unavoidable + wrong)[waiting].argsort(kind="stable")]
        return [
            _Children(nodes, intervals, edges, rank, is_deferred, lost, unavoidable, sizes, waiting)
        ]

    def _ranked(
        self,
        intervals: Intervals,
        loses: WholeWeights,
        excludes: WholeWeights,
        edges: Rows,
        deferred: Flags,
    ) -> tuple[Rows, Flags]:
        """The rank of each interval in its node, and whether no other child stands in for its own.

        An interval ranks high if it both loses and excludes much, since then the bound rises in its
        own child and in all the lower ones. Along a chain the ranks rise.
        """
        node, stands_in, change = intervals.node, deferred, (loses + 1.0) * (excludes + 1)
        if self._bodies.sets and self._incumbents.top == 1:
            # Leaving one more value out of a set, at no loss, does no harm: nothing else is tried.
            is_free = self._is_set_member[intervals.loosest] & (intervals.size == 0) & (loses == 0)
            change[is_free], stands_in = 2 * change.max(), deferred | is_free
        rank, lowest = np.empty_like(node), np.zeros_like(edges)
        order = (node + change / (2 * change.max())).argsort(kind="stable")
        rank[order] = np.arange(len(node)) - edges[node]
        np.maximum.at(lowest, node[stands_in], rank[stands_in])
        return rank, rank >= lowest[node]

    def _least_sizes(self, nodes: _Nodes, intervals: Intervals, is_deferred: Flags) -> Rows:
        """Once offered, a child must add a candidate to be new. Only some add no condition."""
        node, was_offered = intervals.node, is_deferred | ~intervals.is_long
        must_grow = np.full(len(nodes.size), not self._bodies.sets)
        must_grow[node[intervals.size == 0]] = False
        sizes: Rows = nodes.size[node] + intervals.size * ~is_deferred
        sizes += was_offered & must_grow[node]
        return sizes

    # From children to nodes

    def _opened(self, children: _Children, chosen: Rows) -> tuple[_Nodes, Intervals, WholeWeights]:
        """Some children as nodes, and `_keeping_enough` of their intervals.

        The children of long intervals are now offered. Most others have no interval left, and
        their negatives are never looked at.
        """
        sets, parents, own = self._sets, children.parents, children.intervals.take(chosen)
        gives = ~children.is_deferred[chosen]
        slots = sets.slots(given := np.where(gives, own.loosest, NO_CANDIDATE))
        nodes = _Nodes(
            np.concatenate([parents.paths[own.node], given[:, None]], axis=1),
            parents.size[own.node] + own.size * gives,
            sets.positive.narrowed(parents.positive, own.node, slots),
            np.empty((len(chosen), sets.negative.words), np.uint64),
            children.lost[chosen],
            np.zeros(len(chosen), np.int64),
            children.unavoidable[chosen],
        )
        intervals, lost = self._keeping_enough(nodes, self._inherited(children, chosen, given))
        is_new = gives & own.is_long
        needed = (is_new | (np.bincount(intervals.node, minlength=len(chosen)) > 0)).nonzero()[0]
        negative = sets.negative.narrowed(parents.negative, own.node[needed], slots[needed])
        nodes.negative[needed], nodes.wrong[needed] = negative, sets.negative.weigh(negative)
        if is_new.any():
            self._offer(nodes.paths[is_new], (nodes.lost + nodes.wrong)[is_new], nodes.size[is_new])
        return nodes, intervals, lost

    def _inherited(self, children: _Children, chosen: Rows, given: Rows) -> Intervals:
        """The intervals up to each child's own, less what its `given` candidate rules out."""
        siblings, rank, edges = children.intervals, children.rank, children.edges
        parent = siblings.node[chosen]
        node, sibling = expanded(edges[parent], edges[parent + 1] - edges[parent])
        self._budget.spend(1 + len(node) // _SIBLINGS_PER_STEP)
        lower = (rank[sibling] <= rank[chosen][node]).nonzero()[0]
        node, (_, chain, loosest, tightest, size) = node[lower], siblings.take(sibling[lower])
        given = given[node]
        is_own, is_given = loosest == given, given != NO_CANDIDATE
        is_kept = ~is_given | (self._axis[loosest] != self._axis[given])
        is_kept |= is_own & (loosest < tightest)
        size[is_own] = 0
        if self._bodies.sets:
            is_alike = is_given & (self._sets.attribute[loosest] == self._sets.attribute[given])
            size[is_alike & self._is_set_member[loosest]] = 0
        return Intervals(node, chain, loosest + is_own, tightest, size).take(is_kept.nonzero()[0])

    def _offer(self, paths: Rows, costs: WholeWeights, sizes: Rows) -> None:
        def body_at(at: int) -> tuple[int, ...]:
            path = paths[at][paths[at] != NO_CANDIDATE]
            return self._bodies.tightest(self._sets.candidates[path].tolist())

        self._incumbents.offer_each(costs, sizes, body_at)


def _bit_counts(sets: RowWords) -> WholeWeights:
    counts: WholeWeights = np.bitwise_count(sets).sum(axis=1, dtype=np.int64)
    return counts
