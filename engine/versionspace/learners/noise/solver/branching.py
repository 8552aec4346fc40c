"""Depth-first branch and bound over conjunctions, a batch of nodes at a time.

A node is a conjunction and the intervals of candidates that may still join it. It stands for all
the conjunctions that can be made so. Its own has been offered to the incumbents.

Branching. A node ranks its intervals by how much they would change it. The child for an interval
takes a candidate from that one, and may add only from those of lower rank, so that no two children
share a conjunction. It gets the interval's loosest candidate at once, and the rest as an interval.

A long interval that starts its chain is *deferred*: its loosest candidate changes too little to
branch on. Its child gets nothing at once, and every interval up to that rank, to cut shorter. So it
stands in for all the children of lower rank.

Bounding. Whatever a child adds, it loses what it has lost, and it covers the negatives that it
would cover with the tightest candidate of *every* interval that it has. Those are *unavoidable*.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from versionspace.accelerators import portion, thresholds
from versionspace.budgets import Budget
from versionspace.columns import Flags, Rows
from versionspace.learners.noise.solver.bitsets import ANY, Bitsets
from versionspace.learners.noise.solver.incumbents import Incumbents
from versionspace.learners.noise.solver.intervals import Intervals, expanded
from versionspace.learners.noise.solver.problem import Problem, Weights
from versionspace.learners.noise.solver.pruning import Nodes, Pruning, Scored

# Small batches reach good incumbents sooner, and large ones have less overhead, so they grow.
_FIRST_INTERVALS = 1 << 12
_BATCH_WORDS = 1 << 21
_SIBLINGS_PER_STEP = 64


@dataclass
class _Children:
    """A child for each interval of some parents. Those `waiting` are still to be expanded."""

    parents: Nodes
    intervals: Intervals
    edges: Rows
    """Where the intervals of each parent start, and last their number."""
    rank: Rows
    is_deferred: Flags
    lost: Weights
    unavoidable: Weights
    least_size: Rows
    """That of the conjunctions below each child that have not been offered."""
    waiting: Rows


class Branching:
    """Offers every conjunction that the incumbents admit and that costs at most `cap`."""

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
        self._pruning = Pruning(problem, sets, incumbents, budget, cap)
        self._axis = problem.axis[sets.candidates]
        self._stack: list[_Children] | None = None

    def batches(self) -> Iterator[None]:
        """Searches, and pauses before each batch."""
        words = sum(side.words for side in self._sets.sides)
        room, most = (
            _FIRST_INTERVALS,
            min(portion(thresholds.INTERVALS_AT_ONCE), _BATCH_WORDS // (words + 1)),
        )
        self._stack = stack = self._expanded(*self._root())
        while stack:
            children = stack[-1]
            if not len(waiting := self._promising(children)):
                stack.pop()
                continue
            yield
            room = min(room + room // 4, most) + 1
            siblings = np.diff(children.edges)[children.intervals.node[waiting[:room]]]
            count = 1 + int(siblings.cumsum().searchsorted(room))
            stack += self._expanded(*self._opened(children, waiting[:count]))
            children.waiting = waiting[count:]

    def bound(self) -> int | None:
        """The least that a conjunction not yet seen could cost; None if none could get in."""
        if self._stack is None:
            return 0
        each = ((c.lost + c.unavoidable)[self._promising(c)] for c in self._stack)
        return min((int(bounds.min()) for bounds in each if len(bounds)), default=None)

    def _promising(self, children: _Children) -> Rows:
        waiting = children.waiting
        if len(waiting):
            bounds = children.lost[waiting] + children.unavoidable[waiting]
            waiting = waiting[self._pruning.admits(bounds, children.least_size[waiting])]
        return waiting

    # From intervals to children

    def _expanded(self, nodes: Nodes, intervals: Intervals) -> list[_Children]:
        """Offers each node with each single candidate, and returns its children, if any."""
        scored = self._pruning.scored(nodes, intervals)
        if scored is None:
            return []
        node, _, loosest, tightest, added = scored.intervals
        sizes, costs = nodes.size[node] + added, scored.lost + scored.wrong
        if len(some := ((loosest == tightest) & self._pruning.admits(costs, sizes)).nonzero()[0]):
            paths = np.column_stack([nodes.paths[node[some]], loosest[some]])
            self._offer(paths, costs[some], sizes[some])
        return [self._children(nodes, scored)]

    def _children(self, nodes: Nodes, scored: Scored) -> _Children:
        intervals, lost, wrong = scored
        node, is_long = intervals.node, intervals.is_long
        is_deferred = is_long & intervals.is_first
        edges = node.searchsorted(np.arange(len(nodes.size) + 1))
        rank, is_needed = self._ranked(nodes, scored, edges, is_deferred)
        unavoidable = self._pruning.unavoidable(nodes, intervals, rank)
        can_improve = unavoidable < wrong if self._incumbents.top == 1 else rank > 0
        lost = np.where(is_deferred, nodes.lost[node], lost)
        sizes = self._least_sizes(nodes, intervals, is_deferred)
        is_needed &= (is_long | can_improve) & self._pruning.admits(lost + unavoidable, sizes)
        waiting = is_needed.nonzero()[0]
        # The bound and the cost together guess best where a better incumbent lies.
        waiting = waiting[(2 * lost + unavoidable + wrong)[waiting].argsort(kind="stable")]
        return _Children(
            nodes, intervals, edges, rank, is_deferred, lost, unavoidable, sizes, waiting
        )

    def _ranked(
        self, nodes: Nodes, scored: Scored, edges: Rows, is_deferred: Flags
    ) -> tuple[Rows, Flags]:
        """The rank of each interval in its node, and whether no other child stands in for its own.

        An interval ranks high if it both loses and excludes much, since then the bound rises in its
        own child and in all the lower ones. Along a chain the ranks rise.
        """
        problem, (intervals, lost, wrong) = self._problem, scored
        node, stands_in = intervals.node, is_deferred
        loses, excludes = lost - nodes.lost[node], nodes.wrong[node] - wrong
        change = (loses + 1.0) * (excludes + 1)
        if problem.sets and self._incumbents.top == 1:
            # Leaving one more value out of a set, at no loss, does no harm: nothing else is tried.
            is_member = problem.is_set_member[self._sets.candidates[intervals.loosest]]
            is_harmless = is_member & (intervals.size == 0) & (loses == 0)
            change[is_harmless], stands_in = 2 * change.max(), is_deferred | is_harmless
        rank = np.empty_like(node)
        order = (node + change / (2 * change.max())).argsort(kind="stable")
        rank[order] = np.arange(len(node)) - edges[node]
        lowest = np.zeros_like(nodes.size)
        if len(some := stands_in.nonzero()[0]):
            np.maximum.at(lowest, node[some], rank[some])
        return rank, rank >= lowest[node]

    def _least_sizes(self, nodes: Nodes, intervals: Intervals, is_deferred: Flags) -> Rows:
        """Once offered, a child must add a candidate to be new. Only some add no condition."""
        node = intervals.node
        must_grow = np.full(len(nodes.size), not self._problem.sets)
        must_grow[node[intervals.size == 0]] = False
        was_offered = is_deferred | ~intervals.is_long
        given = intervals.size * ~is_deferred
        sizes: Rows = nodes.size[node] + given + (was_offered & must_grow[node])
        return sizes

    # From children to nodes

    def _root(self) -> tuple[Nodes, Intervals]:
        problem, (positive, negative) = self._problem, self._sets.sides
        zero, candidates = np.zeros(1, np.intp), self._sets.candidates
        lost = problem.positive_total - positive.weigh(positive.everything)
        wrong = negative.weigh(negative.everything)
        sets = positive.everything, negative.everything
        root = Nodes(zero[:0][None], zero, *sets, lost, wrong, zero)
        return root, Intervals.whole(problem.chains[candidates], problem.size[candidates])

    def _opened(self, children: _Children, chosen: Rows) -> tuple[Nodes, Intervals]:
        """Some children as nodes, and their intervals. Those of long intervals are now offered."""
        sets, parents, own = self._sets, children.parents, children.intervals.take(chosen)
        gives = ~children.is_deferred[chosen]
        given = np.where(gives, own.loosest, ANY)
        slots = sets.slots(given)
        negative = sets.negative.narrowed(parents.negative, own.node, slots)
        nodes = Nodes(
            np.concatenate([parents.paths[own.node], given[:, None]], axis=1),
            parents.size[own.node] + own.size * gives,
            sets.positive.narrowed(parents.positive, own.node, slots),
            negative,
            children.lost[chosen],
            sets.negative.weigh(negative),
            children.unavoidable[chosen],
        )
        if len(some := (gives & own.is_long).nonzero()[0]):
            self._offer(nodes.paths[some], (nodes.lost + nodes.wrong)[some], nodes.size[some])
        return nodes, self._inherited(children, chosen, given)

    def _inherited(self, children: _Children, chosen: Rows, given: Rows) -> Intervals:
        """The intervals up to each child's own, less what its `given` candidate rules out."""
        problem, siblings, rank = self._problem, children.intervals, children.rank
        parent, edges = siblings.node[chosen], children.edges
        node, sibling = expanded(edges[parent], edges[parent + 1] - edges[parent])
        self._budget.spend(1 + len(node) // _SIBLINGS_PER_STEP)
        lower = (rank[sibling] <= rank[chosen][node]).nonzero()[0]
        node, (_, chain, loosest, tightest, size) = node[lower], siblings.take(sibling[lower])
        given = given[node]
        is_own = loosest == given
        is_kept = (given == ANY) | (self._axis[loosest] != self._axis[given])
        is_kept |= is_own & (loosest < tightest)
        size[is_own] = 0
        if problem.sets:
            ours, theirs = self._sets.candidates[loosest], self._sets.candidates[given]
            is_alike = (given != ANY) & (problem.attribute[ours] == problem.attribute[theirs])
            size[is_alike & problem.is_set_member[ours]] = 0
        return Intervals(node, chain, loosest + is_own, tightest, size).take(is_kept.nonzero()[0])

    def _offer(self, paths: Rows, costs: Weights, sizes: Rows) -> None:
        self._incumbents.offer_each(costs, sizes, lambda at: self._sets.conjunction(paths[at]))
