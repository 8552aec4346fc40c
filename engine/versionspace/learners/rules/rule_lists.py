"""Lists of rules on the training rows, and the length by which such lists are compared.

The length is a two-part code, by the principle of minimum description length (Quinlan 1995): the
bits that state the rules, and the bits that say how many rows they get wrong, which, and what is
right instead. An error therefore costs many bits in a clean table and few in a noisy one, and
there is no level of noise for users to tune.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import NamedTuple

from versionspace.learners.rules.refinement import Score, Task, foil_gain
from versionspace.learners.rules.selectors import Body, Selectors
from versionspace.tables.row_sets import Bits

_THEORY_WEIGHT = 0.8
"""Many lists make the same predictions, so a plain code overstates the length of any one."""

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
        score: Score = foil_gain,
    ) -> None:
        self.selectors = selectors
        self.classes = classes
        self.max_rules = math.inf if max_rules is None else max_rules
        self.max_conditions = max_conditions
        self.score = score
        self.rows: Bits = sum(classes)
        self.count = self.rows.bit_count()
        self.by_size = sorted(self.present(self.rows), key=lambda k: (classes[k].bit_count(), -k))
        """The classes that occur, from the rarest to the commonest."""
        self.rule_length: Callable[[Body], float] = cache(self._rule_length)
        self.error_length: Callable[[int], float] = cache(self._error_length)
        self.pruned: set[RuleList] = set()
        """The lists in which pruning has found nothing to drop."""
        self._m = _M_FACTOR * math.sqrt(self.count / len(self.by_size))

    def present(self, rows: Bits) -> list[int]:
        return [label for label, members in enumerate(self.classes) if rows & members]

    def commonest(self, rows: Bits, *preferred: int) -> int:
        """The class of most of the rows. A tie goes to one preferred, or to the larger class."""
        return max(
            [*preferred, *self.by_size[::-1]], key=lambda k: (rows & self.classes[k]).bit_count()
        )

    def task(self, rows: Bits, label: int) -> Task:
        """To tell a class from the others among some rows."""
        pos = rows & self.classes[label]
        return self.task_of(pos, rows ^ pos)

    def task_of(self, pos: Bits, neg: Bits) -> Task:
        return Task(self.selectors, pos, neg, self.score, self.max_conditions, self._m)

    def _rule_length(self, body: Body) -> float:
        return _THEORY_WEIGHT * (self.selectors.cost(body) + math.log2(len(self.by_size)))

    def _error_length(self, errors: int) -> float:
        """The bits that say how many rows are wrong, which, and what their classes are instead."""
        count, classes = self.count, len(self.by_size)
        # Past the errors of a guess, the code would shrink again.
        coded = min(errors, count - count // classes)
        which = math.lgamma(count + 1) - math.lgamma(coded + 1) - math.lgamma(count - coded + 1)
        instead = coded * math.log2(max(classes - 1, 1))
        return 2 * math.log2(errors + 1) + which / math.log(2) + instead + errors - coded

    def length(self, rule_list: RuleList) -> float:
        rules = sum(self.rule_length(entry.body) for entry in rule_list.entries)
        return rules + self.error_length(self.errors(rule_list))

    def shortest(self, rule_lists: Iterable[RuleList]) -> RuleList:
        return min(rule_lists, key=lambda rule_list: round(self.length(rule_list), 6))

    def errors(self, rule_list: RuleList) -> int:
        return self.count - self.correct_from(rule_list)[0].bit_count()

    def correct_from(self, rule_list: RuleList) -> list[Bits]:
        """For each place in the list, the rows that it would get right if it began there."""
        correct_from = [self.classes[rule_list.default]]
        for entry in reversed(rule_list.entries):
            correct_from.append(self.correct_with(entry, correct_from[-1]))
        return correct_from[::-1]

    def correct_with(self, entry: Entry, right: Bits) -> Bits:
        """The rows that are right once an entry goes in front of a list."""
        return right ^ ((right ^ self.classes[entry.label]) & self.selectors.covered(entry.body))

    def uncovered(self, rule_list: RuleList) -> list[Bits]:
        """For each place in the list, the rows that no earlier rule takes."""
        uncovered = [self.rows]
        for entry in rule_list.entries:
            uncovered.append(uncovered[-1] ^ (uncovered[-1] & self.selectors.covered(entry.body)))
        return uncovered

    def at_stake(self, label: int, reach: Bits, right_later: Bits) -> tuple[Bits, Bits]:
        """The rows that a rule would put right by taking them, and those that it would spoil."""
        changed = reach & (self.classes[label] ^ right_later)
        spoilt = changed & right_later
        return changed ^ spoilt, spoilt
