"""A set of consistent rules with few conditions that covers a class.

A first cover is built greedily. Then, round by round, a few of its rules at a time are taken out
and their rows are covered afresh. All the rules that this turns up go into a pool, from which a
weighted set cover picks the next cover.
"""

import random
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from versionspace.budgets import Budget
from versionspace.learners.programs.covers import SetCover
from versionspace.learners.rules.exact.consistent_rules import by_beam_search, shortest, widened
from versionspace.learners.rules.task import Task
from versionspace.learners.search import Body
from versionspace.row_sets import Bits

_WIDTH = 8
_PATIENCE = 3
"""The rounds in a row that may bring no gain."""

_COVER_STEPS, _CELLS_A_STEP = 30_000, 200
"""The budget of one set cover, and the cells that could be read in one of its steps."""


class _Pooled(NamedTuple):
    body: Body
    size: int
    rows: Bits


class Pool:
    """Searches with care until the task's budget has spent `allowance`, and then greedily."""

    def __init__(self, task: Task, allowance: float) -> None:
        self._task, self._bodies, self._allowance = task, task.bodies, allowance
        self._positives: dict[Body, Bits] = {}
        """Consistent rules, with the positives that they cover."""
        self._uncoverable: Bits = 0
        """The positives for which no consistent rule was found."""
        self._proposed: dict[Bits, Body | None] = {}
        self._shortest: dict[Bits, list[Body]] = {}

    @property
    def _is_careful(self) -> bool:
        return self._bodies.budget.spent < self._allowance

    def greedy_cover(self, rows: Bits) -> Iterator[Body]:
        while rows and (body := self.propose(rows)):
            yield body
            rows &= ~(self._positives[body] | self._uncoverable)

    def improved(self, cover: list[Body], distinct: Bits) -> list[Body]:
        """A cover that is no dearer, widest rule first. Rows outside `distinct` are copies."""
        chance, idle, size = random.Random(0), 0, self._bodies.size
        while self._is_careful and idle < _PATIENCE and (cost := sum(map(size, cover))) > 1:
            for body in cover:
                others = chance.sample(cover, min(len(cover), chance.randint(1, 2)))
                for gone in [body], [body, *others]:
                    self._cover_afresh(one for one in cover if one not in gone)
            pool = [
                _Pooled(one, size(one), rows & distinct) for one, rows in self._positives.items()
            ]
            search = SetCover(pool, len(pool), budget := Budget(_COVER_STEPS))
            self._bodies.budget.record(_CELLS_A_STEP * budget.spent)
            if search.size <= cost:
                cover = [one.body for one in search.covers[0]]
            idle = 0 if search.size < cost else idle + 1
        return sorted(cover, key=lambda body: (-self._bodies.weigh(self._positives[body]), body))

    def _cover_afresh(self, rest: Iterable[Body]) -> None:
        """Pool some rules for the positives that the rest of a cover leaves."""
        rows = self._task.pos & ~self._uncoverable
        for body in rest:
            rows &= ~self._positives[body]
        if rows and self._is_careful:
            list(self.greedy_cover(rows))

    def propose(self, rows: Bits) -> Body | None:
        """The consistent rule found to cover most of some positives for its size."""
        if rows not in self._proposed:
            task = replace(self._task, pos=rows)
            beam = by_beam_search(task, _WIDTH if self._is_careful else 1)
            found = [self._pooled(body, task) for body in beam]
            if self._is_careful and found:
                block = self._positives[self._best(found, rows)] & rows
                found += self._shortest_for(block) + self._shortest_for(rows)
            self._proposed[rows] = self._best(found, rows) if found else self._seeded(rows)
        return self._proposed[rows]

    def _seeded(self, rows: Bits) -> Body | None:
        """A beam can lose its way where a search from one row cannot."""
        while rows := rows & ~self._uncoverable:
            found = self._shortest_for(seed := rows & -rows)
            if not found and self._bodies.on_demand:
                task = replace(self._task, pos=seed)
                found = [self._pooled(body, self._task) for body in by_beam_search(task, _WIDTH)]
            if found:
                return self._best(found, rows)
            self._uncoverable |= seed
        return None

    def _shortest_for(self, block: Bits) -> list[Body]:
        if block not in self._shortest:
            body = shortest(self._task, block)
            self._shortest[block] = [self._pooled(body, self._task)] if body else []
        return self._shortest[block]

    def _pooled(self, body: Body, task: Task) -> Body:
        if body not in self._positives and self._is_careful:
            body = widened(task, body)
        self._positives[body] = self._bodies.covered(body) & self._task.pos
        return body

    def _best(self, found: Iterable[Body], rows: Bits) -> Body:
        weigh, size = self._bodies.weigh, self._bodies.size
        return max(found, key=lambda body: weigh(self._positives[body] & rows) / size(body))
