"""Separate and conquer: find a rule, set aside the rows that it covers, and repeat.

The rules form an ordered list, so a later rule need not exclude the rows that are set aside. They
are found as they are read, so that a caller can give up on a list.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from versionspace.learners.rules.rule_lists import TrainingSet
from versionspace.learners.search import Body
from versionspace.row_sets import Bits


class Proposal(NamedTuple):
    """A rule for a class, the rows left that it covers, and its worth beside other classes'."""

    body: Body
    label: int
    rows: Bits
    worth: float


Finder: TypeAlias = Callable[[Bits, int], Proposal | None]
"""Looks for a rule for a class among the rows that are left."""

_FEW_CLASSES = 3


def class_by_class(training: TrainingSet, find: Finder, order: Sequence[int]) -> Iterator[Proposal]:
    """All the rules of one class, then those of the next. The last class gets none."""
    left = training.rows
    for label in order[:-1]:
        members, count = training.classes[label], 0
        while left & members and left & ~members and count < training.limits.rules:
            if (proposal := find(left, label)) is None:
                break
            yield proposal
            left, count = left ^ proposal.rows, count + 1


def best_first(training: TrainingSet, find: Finder) -> Iterator[Proposal]:
    """At each step the best rule of any class, so that one class can clear another's way."""
    left, count, proposals = training.rows, 0, dict[int, Proposal | None]()
    while len(labels := training.present(left)) > 1 and count < training.limits.rules:
        # Among many classes, the last rule leaves most proposals untouched, and those stand.
        standing = proposals if len(labels) > _FEW_CLASSES else {}
        proposals = {label: standing.get(label) or find(left, label) for label in labels}
        best = max(filter(None, proposals.values()), key=lambda one: one.worth, default=None)
        if best is None:
            return
        yield best
        left, count = left ^ best.rows, count + 1
        proposals = {k: one for k, one in proposals.items() if one and not one.rows & best.rows}
