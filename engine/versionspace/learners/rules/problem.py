"""Labelled rows, lists of rules over them, and the length by which such lists are compared."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import NamedTuple

from versionspace.learners.rules.pieces import Bits, Body, Pieces
from versionspace.learners.rules.task import Score, Task, foil_gain

_THEORY_WEIGHT = 0.8
"""Many lists make the same predictions, so a plain code overstates the length of any one."""

_CAUTION = 0.7
"""The weight of the prior in a rule's precision, times the square root of a class's mean size."""


class Entry(NamedTuple):
    body: Body
    label: int


class Draft(NamedTuple):
    """The first entry that covers a row gives its class."""

    entries: tuple[Entry, ...]
    default: int


class Problem:
    """`classes` holds the rows of each class. A row that is in none does not count.

    A list's length is its description in bits: the rules, and which rows they get wrong.
    """

    def __init__(
        self,
        pieces: Pieces,
        classes: Sequence[Bits],
        max_rules: int | None = None,
        max_conditions: int | None = None,
        score: Score = foil_gain,
    ) -> None:
        self.pieces = pieces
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
        self.pruned: set[Draft] = set()
        """The lists in which pruning has found nothing to drop."""

    def present(self, rows: Bits) -> list[int]:
        return [label for label, members in enumerate(self.classes) if rows & members]

    def commonest(self, rows: Bits, *preferred: int) -> int:
        return max(
            [*preferred, *self.by_size[::-1]], key=lambda k: (rows & self.classes[k]).bit_count()
        )

    def task(self, rows: Bits, label: int) -> Task:
        """To tell a class from the others among some rows."""
        keep = rows & self.classes[label]
        return self.task_of(keep, rows ^ keep)

    def task_of(self, keep: Bits, drop: Bits) -> Task:
        caution = _CAUTION * math.sqrt(self.count / len(self.by_size))
        return Task(self.pieces, keep, drop, self.score, self.max_conditions, caution)

    def _rule_length(self, body: Body) -> float:
        return _THEORY_WEIGHT * (self.pieces.cost(body) + math.log2(len(self.by_size)))

    def _error_length(self, errors: int) -> float:
        """The bits that say how many rows are wrong, which, and what their classes are instead."""
        count, classes = self.count, len(self.by_size)
        # Past the errors of a guess, the code would shrink again.
        coded = min(errors, count - count // classes)
        which = math.lgamma(count + 1) - math.lgamma(coded + 1) - math.lgamma(count - coded + 1)
        instead = coded * math.log2(max(classes - 1, 1))
        return 2 * math.log2(errors + 1) + which / math.log(2) + instead + errors - coded

    def length(self, draft: Draft) -> float:
        rules = sum(self.rule_length(entry.body) for entry in draft.entries)
        return rules + self.error_length(self.errors(draft))

    def shortest(self, drafts: Iterable[Draft]) -> Draft:
        return min(drafts, key=lambda draft: round(self.length(draft), 6))

    def errors(self, draft: Draft) -> int:
        return self.count - self.rights(draft)[0].bit_count()

    def rights(self, draft: Draft) -> list[Bits]:
        """For each place in the list, the rows that it would get right if it began there."""
        rights = [self.classes[draft.default]]
        for entry in reversed(draft.entries):
            rights.append(self.right_with(entry, rights[-1]))
        return rights[::-1]

    def right_with(self, entry: Entry, right: Bits) -> Bits:
        """The rows that are right once an entry goes in front of a list."""
        return right ^ ((right ^ self.classes[entry.label]) & self.pieces.covered(entry.body))

    def reaches(self, draft: Draft) -> list[Bits]:
        """For each place in the list, the rows that no earlier rule takes."""
        reaches = [self.rows]
        for entry in draft.entries:
            reaches.append(reaches[-1] ^ (reaches[-1] & self.pieces.covered(entry.body)))
        return reaches

    def stakes(self, label: int, reach: Bits, right_later: Bits) -> tuple[Bits, Bits]:
        """The rows that a rule would put right by taking them, and those that it would spoil."""
        changed = reach & (self.classes[label] ^ right_later)
        spoilt = changed & right_later
        return changed ^ spoilt, spoilt
