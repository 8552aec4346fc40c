"""A set of consistent rules with few conditions that covers a class.

This is weighted set cover over a pool of rules that grows as the search goes on. A first cover is
built greedily. Large neighbourhood search then takes a few rules out at random, covers their rows
again, and keeps the result if it is no worse. The pool is fed by a beam search, and by the
shortest member of G for the rows that only one rule covers.
"""

import math
import random
from collections.abc import Iterable
from dataclasses import replace
from itertools import accumulate
from operator import or_

from versionspace.learners.rules.exact.consistent_rules import (
    by_beam_search,
    reduced,
    shortest,
    widened,
)
from versionspace.learners.rules.refinement import Task
from versionspace.learners.rules.selectors import Body
from versionspace.row_sets import Bits, rows_of

_WIDTH = 8
_PATIENCE = 40
"""The rounds in a row that may bring no gain, beside a few for each rule."""


class TooManyRules(Exception):
    """Even the first cover is longer than the caller has any use for."""


class SetCover:
    """Searches with care until `Selectors.work` reaches `budget`, and greedily from then on."""

    def __init__(self, task: Task, budget: float) -> None:
        self.task, self.selectors, self.budget = task, task.selectors, budget
        self._weigh = task.selectors.weigh
        self._pool: dict[Body, Bits] = {}
        """Consistent rules, with the positives that they cover."""
        self._uncoverable: Bits = 0
        """The positives for which no consistent rule was found."""
        self._random = random.Random(0)
        self._proposed: dict[Bits, Body | None] = {}
        self._shortest: dict[Bits, Body | None] = {}

    @property
    def _is_careful(self) -> bool:
        return self.selectors.budget.spent < self.budget

    def best(self, most_rules: float) -> list[Body]:
        """The cheapest cover found, with the rules that cover most first."""
        cover, idle = self._irredundant(self._completed([], most_rules)), 0
        while self._is_careful and idle < _PATIENCE + 2 * len(cover) and self._cost(cover) > 1:
            gone = self._random.sample(cover, min(len(cover), self._random.randint(1, 3)))
            rest = [body for body in cover if body not in gone]
            rebuilt = [self._completed(rest), self._from_pool(rest, gone)]
            other = min((self._irredundant(bodies, rest) for bodies in rebuilt), key=self._cost)
            idle = 0 if self._cost(other) < self._cost(cover) else idle + 1
            cover = min(other, cover, key=self._cost)
        return sorted(cover, key=lambda body: (-self._weigh(self._pool[body]), body))

    def propose(self, rows: Bits) -> Body | None:
        """The consistent rule found to cover most of some positives for its size."""
        if rows not in self._proposed:
            task = replace(self.task, pos=rows)
            found = by_beam_search(task, _WIDTH if self._is_careful else 1)
            bodies = [self._pooled(reduced(task, rule.body), rows) for rule in found]
            if self._is_careful and bodies:
                best = self._most_per_condition(bodies, rows)
                bodies += self._shorter(self._pool[best] & rows, best) + self._shorter(rows, None)
            self._proposed[rows] = (
                self._most_per_condition(bodies, rows) if bodies else self._seeded(rows)
            )
        return self._proposed[rows]

    def _seeded(self, rows: Bits) -> Body | None:
        """A beam can lose its way where a search from one row cannot."""
        while rows := rows & ~self._uncoverable:
            seed = rows & -rows
            found = self._shorter(seed, None)
            if not found and self.selectors.on_demand:
                rules = by_beam_search(replace(self.task, pos=seed), _WIDTH)
                found = [self._pooled(reduced(self.task, rule.body), rows) for rule in rules]
            if found:
                return self._most_per_condition(found, rows)
            self._uncoverable |= seed
        return None

    def _shorter(self, block: Bits, than: Body | None) -> list[Body]:
        """A rule for the whole block, if there is one with fewer conditions."""
        if block not in self._shortest:
            body = shortest(self.task, block)
            self._shortest[block] = body and self._pooled(body, self.task.pos)
        body, size = self._shortest[block], self.selectors.size
        return [body] if body and (than is None or size(body) < size(than)) else []

    def _pooled(self, body: Body, wanted: Bits) -> Body:
        if body not in self._pool and self._is_careful:
            body = widened(replace(self.task, pos=wanted), body)
        self._pool[body] = self.selectors.covered(body) & self.task.pos
        return body

    def _most_per_condition(self, bodies: Iterable[Body], rows: Bits) -> Body:
        size = self.selectors.size
        return max(bodies, key=lambda body: self._weigh(self._pool[body] & rows) / size(body))

    def _cost(self, cover: list[Body]) -> float:
        return sum(map(self.selectors.size, cover))

    def _uncovered(self, cover: Iterable[Body]) -> Bits:
        left = self.task.pos & ~self._uncoverable
        for body in cover:
            left &= ~self._pool[body]
        return left

    def _completed(self, cover: list[Body], most_rules: float = math.inf) -> list[Body]:
        cover, left = list(cover), self._uncovered(cover)
        while left and (body := self.propose(left)):
            if len(cover) >= most_rules:
                raise TooManyRules
            cover.append(body)
            left &= ~(self._pool[body] | self._uncoverable)
        return cover

    def _from_pool(self, cover: list[Body], gone: list[Body]) -> list[Body]:
        """Greedy set cover, which starts from another rule than those gone, if it can."""
        cover, left = list(cover), self._uncovered(cover)
        self.selectors.budget.record(len(self._pool) * (300 + self.selectors.count // 20))
        if rows := rows_of(left).tolist():
            weights = self.selectors.labelled.weights
            own = None if weights is None else weights[rows].tolist()
            self._shorter(1 << self._random.choices(rows, own)[0], None)
        useful = [body for body, covered in self._pool.items() if covered & left]
        choices = [body for body in useful if body not in gone] or useful
        choices = self._random.sample(choices, min(len(choices), 3))
        while left:
            cover.append(self._most_per_condition(choices, left))
            left &= ~self._pool[cover[-1]]
            choices = useful
        return cover

    def _irredundant(self, cover: list[Body], relabelled: Iterable[Body] = ()) -> list[Body]:
        """Each rule need only cover the rows that no other does, so it may shrink or go."""
        size, fresh = self.selectors.size, 0
        for body in set(cover).difference(relabelled):
            fresh |= self._pool[body]
        ordered = sorted(cover, key=lambda body: (self._weigh(self._pool[body]) / size(body), body))
        later = [*accumulate((self._pool[body] for body in ordered[:0:-1]), or_, initial=0)][::-1]
        self.selectors.budget.record(len(cover) * (2000 + self.selectors.count // 10))
        kept, earlier = [], 0
        for body, after in zip(ordered, later, strict=False):
            if own := self._pool[body] & ~(earlier | after):
                may_shrink = self._is_careful and size(body) > 1 and self._pool[body] & fresh
                kept += (self._shorter(own, body) if may_shrink else []) or [body]
                earlier |= self._pool[kept[-1]]
        return kept
