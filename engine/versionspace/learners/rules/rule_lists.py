"""Lists of rules on the training rows, and the length by which such lists are compared.

The length is a two-part code: the bits that state the rules, and the bits that give the label of
each row by the shares of the classes under its rule. See learners/description.py.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from versionspace.budgets import Progress
from versionspace.columns import Flags
from versionspace.learners.description import (
    ERROR_BITS,
    RULE_WEIGHT,
    Reals,
    errors,
    label_bits,
    smoothed,
)
from versionspace.learners.rules.refinement import Score, Task, foil_gain
from versionspace.learners.rules.selectors import Body, Selectors
from versionspace.row_sets import Bits

_M_FACTOR = 0.7
"""The m of the m-estimate is this times the square root of the mean size of a class."""


class Entry(NamedTuple):
    """A rule of a list. `label` is the number of a class."""

    body: Body
    label: int


class RuleList(NamedTuple):
    """The first entry that covers a row gives its class."""

    entries: tuple[Entry, ...]
    default: int


class TrainingSet:
    """`classes` holds the rows of each class. A row that is in none does not count."""

    def __init__(
        self,
        selectors: Selectors,
        classes: Sequence[Bits],
        max_rules: int | None = None,
        max_conditions: int | None = None,
        max_size: int | None = None,
        score: Score = foil_gain,
        progress: Progress | None = None,
    ) -> None:
        self.selectors, self.weigh = selectors, selectors.weigh
        self.classes = classes
        self.max_rules = math.inf if max_rules is None else max_rules
        self.max_conditions = max_conditions
        self.max_size = math.inf if max_size is None else max_size
        self.score, self._progress = score, progress
        self.rows: Bits = sum(classes)
        self.count = self.weigh(self.rows)
        self.by_size = sorted(self.present(self.rows), key=lambda k: (self.weigh(classes[k]), -k))
        """The classes that occur, from the rarest to the commonest."""
        self.rule_length: Callable[[Body], float] = cache(self._rule_length)
        self._m = _M_FACTOR * math.sqrt(self.count / len(self.by_size))

    def present(self, rows: Bits) -> list[int]:
        return [label for label, members in enumerate(self.classes) if rows & members]

    def commonest(self, rows: Bits, *preferred: int) -> int:
        """The class of most of the rows. A tie goes to one preferred, or to the larger class."""
        labels = [*preferred, *self.by_size[::-1]]
        return max(labels, key=lambda label: self.weigh(rows & self.classes[label]))

    def task(self, rows: Bits, label: int) -> Task:
        """To tell a class from the others among some rows. Those that are not left are done."""
        if self._progress:
            self._progress((self.rows ^ rows).bit_count(), self.rows.bit_count())
        pos = rows & self.classes[label]
        return self.task_of(pos, rows ^ pos)

    def task_of(self, pos: Bits, neg: Bits) -> Task:
        return Task(self.selectors, pos, neg, self.score, self.max_conditions, self._m)

    # The description length

    def _rule_length(self, body: Body) -> float:
        return RULE_WEIGHT * (self.selectors.cost(body) + 1)

    def label_length(self, counts: Reals) -> Reals:
        """The bits for the labels of the rows under each rule, from their counts by class."""
        return label_bits(counts)

    def row_length(self, counts: Reals) -> Reals:
        """By class and rule, about what one more row would add to `label_length`."""
        bits: Reals = ERROR_BITS * _is_wrong(counts) - np.log2(smoothed(counts, 1 / len(counts)))
        return bits

    def length(self, rule_list: RuleList) -> float:
        rules = sum(self.rule_length(entry.body) for entry in rule_list.entries)
        return rules + float(self.label_length(self.counts(self.taken(rule_list))).sum())

    def shortest(self, rule_lists: Iterable[RuleList]) -> RuleList:
        return min(rule_lists, key=lambda rule_list: round(self.length(rule_list), 6))

    # The rows under each rule

    def uncovered(self, rule_list: RuleList) -> list[Bits]:
        """For each place in the list, the rows that no earlier rule takes."""
        uncovered = [self.rows]
        for entry in rule_list.entries:
            uncovered.append(uncovered[-1] & ~self.selectors.covered(entry.body))
        return uncovered

    def taken(self, rule_list: RuleList) -> list[Bits]:
        """The rows of each rule, and last those of the default."""
        return [here ^ later for here, later in pairwise([*self.uncovered(rule_list), 0])]

    def counts(self, sets: Sequence[Bits]) -> Reals:
        """By class and set, the weight of the rows."""
        return np.array([[self.weigh(rows & own) for rows in sets] for own in self.classes], float)

    def errors(self, rule_list: RuleList) -> float:
        labels = [*(entry.label for entry in rule_list.entries), rule_list.default]
        places = zip(self.taken(rule_list), labels, strict=True)
        return self.weigh(sum(rows & ~self.classes[label] for rows, label in places))

    def room(self, rule_list: RuleList) -> float:
        """How many more conditions `max_size` allows. It is negative if there are too many."""
        if self.max_size == math.inf:
            return math.inf
        return self.max_size - sum(self.selectors.size(body) for body, _ in rule_list.entries)

    def relabelled(self, rule_list: RuleList) -> RuleList:
        """The same rules, each with the commonest class of the rows that it takes."""
        labels = [*(entry.label for entry in rule_list.entries), rule_list.default]
        *own, default = map(self.commonest, self.taken(rule_list), labels)
        bodies = (entry.body for entry in rule_list.entries)
        return RuleList(tuple(map(Entry, bodies, own)), default)


class FewestErrors(TrainingSet):
    """For exact rules: an error outweighs any conditions, and a condition any selectors."""

    def _rule_length(self, body: Body) -> float:
        return self.selectors.size(body) * 2**14 + len(body) + 1

    def label_length(self, counts: Reals) -> Reals:
        return errors(counts) * 2**32

    def row_length(self, counts: Reals) -> Reals:
        return _is_wrong(counts).astype(np.float64) * 2**16


def _is_wrong(counts: Reals) -> Flags:
    """By class and rule, whether the rule has another label."""
    is_wrong: Flags = np.arange(len(counts))[:, None] != counts.argmax(axis=0)
    return is_wrong
