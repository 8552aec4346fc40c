"""Branch and bound over conjunctions of pieces, a few thousand of them at a time.

A node is a conjunction, with the pieces that may still join it. It ranks them by the positive
weight that they lose. Its child for a piece may add only the pieces of lower rank, so each
conjunction is met once. Nothing below that child can cost less than the positives lost so far, plus
the negatives that it covers together with *all* pieces of lower rank.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from versionspace.learners.meter import WORDS_PER_STEP, Meter
from versionspace.learners.noise.board import Board, Words
from versionspace.learners.noise.leaders import Leaders
from versionspace.learners.noise.problem import Problem, Weights
from versionspace.tables.columns import Flags, Rows

_BATCH_WORDS = 1 << 17
_BATCH_STEPS = 25
_PAIR_WORDS = 12
"""The bookkeeping for one node and one piece takes about as long as this many words."""


class _Nodes(NamedTuple):
    """Conjunctions of one length, a line for each.

    They cover the negative weight `wrong`, of which `stuck` must stay. Most nodes have no child, so
    their negatives are left as those of their parents, in `inherited`, until they are needed.
    """

    paths: Rows
    sizes: Rows
    positive: Words
    inherited: Words
    parent: Rows
    wrong: Weights
    stuck: Weights


class _Pairs(NamedTuple):
    """Nodes with one more piece, in order of node and piece. `lost` includes the board's floor."""

    node: Rows
    piece: Rows
    size: Rows
    lost: Weights
    wrong: Weights

    def where(self, flags: Flags) -> "_Pairs":
        chosen = flags.nonzero()[0]
        return _Pairs(*[field.take(chosen) for field in self])


@dataclass
class _Brood:
    """The children of some nodes. `waiting` indexes those of `pairs` still to be opened."""

    parents: _Nodes
    negative: Words
    pairs: _Pairs
    rank: Rows
    starts: Rows
    counts: Rows
    bound: Weights
    waiting: Rows


class Branching:
    def __init__(self, problem: Problem, board: Board, leaders: Leaders, meter: Meter) -> None:
        self._problem, self._board, self._leaders, self._meter = problem, board, leaders, meter
        self._attribute = problem.attribute[board.pieces]
        self._axis = problem.axis[board.pieces]
        self._size = problem.size[board.pieces]
        self._chain = problem.chains[board.pieces]
        self._has_chains = leaders.top == 1 and bool((np.diff(self._chain) == 0).any())
        self._is_shared = problem.is_shared[board.pieces]
        self._least_size = 0 if self._is_shared.any() else 1
        self._offer_steps = 0 if leaders.top == 1 else 50 + len(problem.weights) // WORDS_PER_STEP
        self._offered: dict[bytes, int] = {}
        self._batch_pairs = _BATCH_WORDS // (board.positive.words + board.negative.words // 16 + 8)
        self._stack: list[_Brood] = []
        zero, pieces = np.zeros(1, np.intp), np.arange(len(board.pieces))
        sides = board.positive.everything, board.negative.everything
        root = _Nodes(zero[:0][None], zero, *sides, zero, zero + board.negative.total, zero)
        self._expand(root, np.zeros_like(pieces), pieces)

    def run(self, reserve: int) -> None:
        """Go on until nothing is open, or only `reserve` steps are left."""
        while self._stack and self._meter.left > reserve:
            brood = self._stack[-1]
            waiting = self._promising(brood)
            if not len(waiting):
                self._stack.pop()
                continue
            count = 1 + int(brood.rank[waiting].cumsum().searchsorted(self._batch_pairs))
            self._expand(*self._opened(brood, waiting[:count]))
            brood.waiting = waiting[count:]

    def bounds(self) -> list[int]:
        """The least that the conjunctions not yet seen could cost, in groups."""
        remaining = (brood.bound[self._promising(brood)] for brood in self._stack)
        return [int(bounds.min()) for bounds in remaining if len(bounds)]

    def _promising(self, brood: _Brood) -> Rows:
        sizes = brood.pairs.size[brood.waiting] + self._least_size
        promising: Rows = brood.waiting[self._leaders.admits(brood.bound[brood.waiting], sizes)]
        return promising

    def _opened(self, brood: _Brood, children: Rows) -> tuple[_Nodes, Rows, Rows]:
        """The children as nodes, and each pair of such a node and a piece that may join it."""
        parents, pairs, board = brood.parents, brood.pairs, self._board
        parent, last = pairs.node[children], pairs.piece[children]
        nodes = _Nodes(
            np.column_stack([parents.paths[parent], last]),
            pairs.size[children],
            board.positive.narrowed(parents.positive, parent, last),
            brood.negative,
            parent,
            pairs.wrong[children],
            brood.bound[children] - pairs.lost[children],
        )
        counts = brood.counts[parent]
        node = np.arange(len(children)).repeat(counts)
        sibling = np.arange(len(node)) + (brood.starts[parent] - counts.cumsum() + counts)[node]
        piece = pairs.piece[sibling]
        is_open = brood.rank[sibling] < brood.rank[children][node]
        is_open &= self._axis[piece] != self._axis[last][node]
        return nodes, node[is_open], piece[is_open]

    def _expand(self, nodes: _Nodes, node: Rows, piece: Rows) -> None:
        """Most pairs fail on the positives, so those come first."""
        board = self._board
        work = len(node) * (board.positive.words + _PAIR_WORDS)
        self._meter.spend(_BATCH_STEPS + work // WORDS_PER_STEP)
        if self._problem.candidates.is_biased:
            is_admitted = self._admitted(nodes.paths)[node, self._attribute[piece]]
            node, piece = node[is_admitted], piece[is_admitted]
        pairs = self._keeping_enough(nodes, node, piece)
        if not len(pairs.node):
            return
        work = len(pairs.node) * 2 * (board.negative.words + 2 * _PAIR_WORDS)
        self._meter.spend(_BATCH_STEPS + work // WORDS_PER_STEP)
        negative = self._negatives(nodes, pairs)
        pairs = self._excluding_some(nodes, negative, pairs)
        self._offer(nodes, negative, pairs)
        if len(pairs.node):
            self._stack.append(self._brood(nodes, negative, pairs))

    def _admitted(self, paths: Rows) -> Flags:
        admitted = self._problem.candidates.admitted_attributes
        return np.array([admitted(used) for used in self._attribute[paths].tolist()])

    def _keeping_enough(self, nodes: _Nodes, node: Rows, piece: Rows) -> _Pairs:
        side = self._board.positive
        lost = self._problem.positive_total - side.weigh(side.narrowed(nodes.positive, node, piece))
        pairs = _Pairs(node, piece, self._sizes(nodes, node, piece), lost, lost)
        is_kept = self._leaders.admits(lost + nodes.stuck[node], pairs.size)
        if self._has_chains:
            is_kept[:-1] &= ~self._level(pairs, lost)
        return pairs.where(is_kept)

    def _negatives(self, nodes: _Nodes, pairs: _Pairs) -> Words:
        """The negatives of each node that has pairs. The other lines are never read."""
        if not nodes.paths.size:
            return nodes.inherited
        side, wanted = self._board.negative, np.bincount(pairs.node).nonzero()[0]
        negative = np.empty((len(nodes.sizes), side.words), np.uint64)
        last = nodes.paths[wanted, -1]
        negative[wanted] = side.narrowed(nodes.inherited, nodes.parent[wanted], last)
        return negative

    def _excluding_some(self, nodes: _Nodes, negative: Words, pairs: _Pairs) -> _Pairs:
        side = self._board.negative
        wrong = side.weigh(side.narrowed(negative, pairs.node, pairs.piece))
        pairs = _Pairs(*pairs[:-1], wrong)
        is_kept = wrong < nodes.wrong[pairs.node]
        if self._leaders.top > 1:
            kept = self._board.positive.narrowed(nodes.positive, pairs.node, pairs.piece)
            is_kept |= (kept != nodes.positive[pairs.node]).any(axis=1)
        if self._has_chains:
            is_kept[1:] &= ~self._level(pairs, wrong)
        return pairs.where(is_kept)

    def _level(self, pairs: _Pairs, weights: Weights) -> Flags:
        """Whether each pair and the next, which is tighter on its chain, have the same weight.

        Of two that keep the same positives the tighter is as good, and of two that keep the same
        negatives the looser.
        """
        chain = self._chain[pairs.piece]
        is_level: Flags = (chain[1:] == chain[:-1]) & (pairs.node[1:] == pairs.node[:-1])
        is_level &= weights[1:] == weights[:-1]
        return is_level

    def _sizes(self, nodes: _Nodes, node: Rows, piece: Rows) -> Rows:
        added = self._size[piece]
        if not self._least_size:
            used = np.zeros((len(nodes.paths), self._attribute.max() + 1), np.bool_)
            np.put_along_axis(used, self._attribute[nodes.paths], True, axis=1)
            added[self._is_shared[piece] & used[node, self._attribute[piece]]] = 0
        return nodes.sizes[node] + added

    def _offer(self, nodes: _Nodes, negative: Words, pairs: _Pairs) -> None:
        costs = pairs.lost + pairs.wrong
        better = self._leaders.admits(costs, pairs.size).nonzero()[0]
        for at in better[np.lexsort((pairs.size[better], costs[better]))].tolist():
            cost, size = int(costs[at]), int(pairs.size[at])
            if not self._leaders.admits(cost, size):
                break
            node, piece = pairs.node[at], pairs.piece[at]
            sets = nodes.positive[node], negative[node]
            self._meter.spend(2)
            if self._leaders.top == 1 or self._is_news(*sets, piece, size):
                self._meter.spend(self._offer_steps)
                path = self._board.pieces[[*nodes.paths[node], piece]]
                self._leaders.offer(cost, tuple(sorted(path.tolist())))

    def _is_news(self, positive: Words, negative: Words, piece: int, size: int) -> bool:
        """Many conjunctions cover the same rows, and here that is quick to see."""
        positive = positive & self._board.positive.covered[piece]
        negative = negative & self._board.negative.covered[piece]
        key = positive.tobytes() + negative.tobytes()
        is_news = size < self._offered.get(key, size + 1)
        if is_news:
            self._offered[key] = size
        return is_news

    def _brood(self, nodes: _Nodes, negative: Words, pairs: _Pairs) -> _Brood:
        counts = np.bincount(pairs.node, minlength=len(nodes.sizes))
        starts = counts.cumsum() - counts
        rank = np.empty_like(pairs.node)
        is_free = self._are_free(nodes, pairs)
        order = self._ranked(pairs, is_free)
        rank[order] = np.arange(len(rank)) - starts[pairs.node]
        stuck = self._stuck(negative, pairs, rank, counts)
        bound = pairs.lost + stuck
        is_open = (stuck < pairs.wrong) if self._leaders.top == 1 else (rank > 0)
        is_open &= self._leaders.admits(bound, pairs.size + self._least_size)
        if is_free.any():
            last = order[(starts + counts - 1)[pairs.node]]
            is_open &= ~is_free[last] | (last == np.arange(len(last)))
        waiting = is_open.nonzero()[0]
        promise = (bound + pairs.lost + pairs.wrong)[waiting]
        waiting = waiting[promise.argsort(kind="stable")]
        return _Brood(nodes, negative, pairs, rank, starts, counts, bound, waiting)

    def _ranked(self, pairs: _Pairs, is_free: Flags) -> Rows:
        """By node, with free pieces last. The rest of the order is a guess, so it may round."""
        problem = self._problem
        loss = pairs.lost + 1 - pairs.wrong / (problem.negative_total + 1)
        key = 2 * pairs.node + is_free + loss / (2 * problem.positive_total + 2)
        order: Rows = key.argsort(kind="stable")
        return order

    def _are_free(self, nodes: _Nodes, pairs: _Pairs) -> Flags:
        """A piece that costs no condition and no positive never harms, so it is taken at once."""
        if self._least_size or self._leaders.top > 1:
            return np.zeros(len(pairs.node), np.bool_)
        lost = self._problem.positive_total - self._board.positive.weigh(nodes.positive)
        is_free: Flags = (pairs.size == nodes.sizes[pairs.node]) & (pairs.lost == lost[pairs.node])
        return is_free

    def _stuck(self, negative: Words, pairs: _Pairs, rank: Rows, counts: Rows) -> Weights:
        """For each pair, the negative weight left by all its node's pieces up to its rank.

        The sets are laid out rank by rank, with the nodes that have the most pieces first, so that
        each rank is one contiguous operation on the start of the rank before.
        """
        side = self._board.negative
        by_count = (-counts).argsort(kind="stable")
        widths = np.bincount(rank)
        self._meter.spend(len(widths) // 2)
        starts = widths.cumsum() - widths
        place = starts[rank] + by_count.argsort()[pairs.node]
        laid = np.empty_like(place)
        laid[place] = pairs.piece
        sets = side.covered.take(laid, axis=0)
        before = negative.take(by_count[: widths[0]], axis=0)
        for start, width in zip(starts.tolist(), widths.tolist(), strict=True):
            layer = sets[start : start + width]
            layer &= before[:width]
            before = layer
        stuck: Weights = side.weigh(sets)[place]
        return stuck
