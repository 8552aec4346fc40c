"""Lists of rules on the training rows, and the length by which such lists are compared.

The length is a two-part code: the bits that state the rules, and the bits that give the label of
each row by the shares of the classes under its rule. See learners/description.py.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import NamedTuple, TypeAlias

import numpy as np

from versionspace.budgets import Progress
from versionspace.columns import Flags
from versionspace.learners import description
from versionspace.learners.description import Reals
from versionspace.learners.rules.pricing import RuleBodies
from versionspace.learners.rules.task import Score, Task, foil_gain
from versionspace.learners.search import Body
from versionspace.row_sets import Bits

RuleList: TypeAlias = tuple[Body, ...]
"""The first rule that covers a row takes it. A rule's label is the commonest class of its rows."""

_M_FACTOR = 0.7
"""The m of the m-estimate is this times the square root of the mean size of a class."""


class Limits(NamedTuple):
    """The most rules, conditions in one rule, and conditions in all."""

    rules: float = math.inf
    conditions: float = math.inf
    size: float = math.inf


class TrainingSet:
    """`classes` holds the rows of each class. A row that is in none does not count."""

    def __init__(
        self,
        bodies: RuleBodies,
        classes: Sequence[Bits],
        limits: Limits,
        score: Score = foil_gain,
        progress: Progress | None = None,
    ) -> None:
        self.bodies, self.weigh = bodies, bodies.weigh
        self.classes, self.limits, self.score, self.progress = classes, limits, score, progress
        self.rows: Bits = sum(classes)
        self.by_size = sorted(self.present(self.rows), key=lambda k: (self.weigh(classes[k]), -k))
        """The classes that occur, from the rarest to the commonest."""
        self.rule_length: Callable[[Body], float] = cache(self._rule_length)
        self._m = _M_FACTOR * math.sqrt(self.weigh(self.rows) / len(self.by_size))

    def present(self, rows: Bits) -> list[int]:
        return [label for label, members in enumerate(self.classes) if rows & members]

    def task(self, left: Bits, label: int, m_factor: float = 1) -> Task:
        """To tell a class from the others, among the rows that no rule has taken yet."""
        self.report(left)
        pos, m = left & self.classes[label], m_factor * self._m
        return Task(self.bodies, pos, left ^ pos, self.score, self.limits.conditions, m)

    def report(self, left: Bits) -> None:
        if self.progress:
            self.progress((self.rows ^ left).bit_count(), self.rows.bit_count())

    # The description length

    def _rule_length(self, body: Body) -> float:
        return description.RULE_WEIGHT * (self.bodies.bits(body) + 1)

    def label_length(self, counts: Reals) -> Reals:
        """The bits for the labels of the rows under each rule, from their counts by class."""
        return description.label_bits(counts)

    def row_length(self, counts: Reals) -> Reals:
        """By class and rule, about what one more row would add to `label_length`."""
        shares = description.smoothed(counts, 1 / len(counts))
        bits: Reals = description.ERROR_BITS * _is_wrong(counts) - np.log2(shares)
        return bits

    def length(self, rules: RuleList) -> float:
        labels = float(self.label_length(self.counts(self.taken(rules))).sum())
        return sum(map(self.rule_length, rules)) + labels

    def shortest(self, lists: Iterable[RuleList]) -> RuleList:
        return min(lists, key=lambda rules: round(self.length(rules), 6))

    def size(self, rules: RuleList) -> int:
        return sum(map(self.bodies.size, rules))

    # The rows under each rule

    def taken(self, rules: RuleList) -> list[Bits]:
        """The rows of each rule, and last those of the default."""
        left, taken = self.rows, []
        for body in rules:
            taken.append(left & self.bodies.covered(body))
            left ^= taken[-1]
        return [*taken, left]

    def counts(self, sets: Sequence[Bits]) -> Reals:
        """By class and set, the weight of the rows."""
        return np.array([[self.weigh(rows & own) for rows in sets] for own in self.classes], float)

    def labels(self, rules: RuleList) -> list[int]:
        """The class of each rule, and last of the default. A tie goes to the larger class."""
        order = self.by_size[::-1]
        return [order[at] for at in self.counts(self.taken(rules))[order].argmax(axis=0).tolist()]

    def errors(self, rules: RuleList) -> float:
        return float(description.errors(self.counts(self.taken(rules))).sum())


class FewestErrors(TrainingSet):
    """For exact rules: an error outweighs any conditions, and a condition any candidates."""

    def _rule_length(self, body: Body) -> float:
        return self.bodies.size(body) * 2**14 + len(body) + 1

    def label_length(self, counts: Reals) -> Reals:
        return description.errors(counts) * 2**32

    def row_length(self, counts: Reals) -> Reals:
        return _is_wrong(counts).astype(np.float64) * 2**16


def _is_wrong(counts: Reals) -> Flags:
    """By class and rule, whether the rule has another label."""
    is_wrong: Flags = np.arange(len(counts))[:, None] != counts.argmax(axis=0)
    return is_wrong
