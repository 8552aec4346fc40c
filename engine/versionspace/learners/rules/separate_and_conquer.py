"""Separate and conquer: find a rule, set aside the rows that it covers, and repeat.

The rules form an ordered list, so a later rule need not exclude the rows that are set aside.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from versionspace.learners.rules.rule_lists import Entry, RuleList, TrainingSet
from versionspace.learners.rules.selectors import Body
from versionspace.row_sets import Bits


class Proposal(NamedTuple):
    """A rule for a class, the rows left that it covers, and its worth beside other classes'."""

    body: Body
    rows: Bits
    worth: float


Finder: TypeAlias = Callable[[Bits, int], Proposal | None]
"""Looks for a rule for a class among the rows that are left."""

GiveUp: TypeAlias = Callable[[Sequence[Entry]], bool]
"""Whether a list that starts with these rules has no hope of beating the best so far."""

_FEW_CLASSES = 3


def class_by_class(
    training: TrainingSet, find: Finder, order: Sequence[int], give_up: GiveUp = lambda _: False
) -> RuleList:
    """All the rules of one class, then those of the next. The last class gets none."""
    left, entries = training.rows, list[Entry]()
    for label in order[:-1]:
        members, start = training.classes[label], len(entries)
        while left & members and left & ~members and len(entries) - start < training.max_rules:
            if give_up(entries) or (proposal := find(left, label)) is None:
                break
            entries.append(Entry(proposal.body, label))
            left ^= proposal.rows
    return RuleList(tuple(entries), training.commonest(left))


def best_first(training: TrainingSet, find: Finder, give_up: GiveUp) -> RuleList:
    """At each step the best rule of any class, so that one class can clear another's way."""
    left, entries = training.rows, list[Entry]()
    proposals: dict[int, Proposal | None] = {}
    while len(labels := training.present(left)) > 1 and len(entries) < training.max_rules:
        if give_up(entries):
            break
        # Among many classes, the last rule leaves most proposals untouched, and those stand.
        standing = proposals if len(labels) > _FEW_CLASSES else {}
        proposals = {label: standing.get(label) or find(left, label) for label in labels}
        best = max(filter(None, proposals.values()), key=lambda one: one.worth, default=None)
        if best is None:
            break
        entries.append(Entry(best.body, training.commonest(best.rows)))
        left ^= best.rows
        proposals = {k: one for k, one in proposals.items() if one and not one.rows & best.rows}
    return RuleList(tuple(entries), training.commonest(left))
