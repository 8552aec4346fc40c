"""Separate and conquer: find a rule, set aside the rows that it covers, and repeat."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from versionspace.learners.rules.pieces import Bits, Body
from versionspace.learners.rules.problem import Draft, Entry, Problem


class Offer(NamedTuple):
    """A rule for a class, the rows left that it covers, and its worth beside other classes'."""

    body: Body
    rows: Bits
    worth: float


Finder: TypeAlias = Callable[[Bits, int], Offer | None]
"""Looks for a rule for a class among the rows that are left."""

_FEW_CLASSES = 3


def class_by_class(problem: Problem, find: Finder, order: Sequence[int]) -> Draft:
    """All the rules of one class, then those of the next. The last class gets none."""
    left, entries = problem.rows, list[Entry]()
    for label in order[:-1]:
        members, start = problem.classes[label], len(entries)
        while left & members and left & ~members and len(entries) - start < problem.max_rules:
            offer = find(left, label)
            if offer is None:
                break
            entries.append(Entry(offer.body, label))
            left ^= offer.rows
    return Draft(tuple(entries), problem.commonest(left))


def best_first(problem: Problem, find: Finder) -> Draft:
    """At each step the best rule of any class, so that one class can clear another's way."""
    left, entries = problem.rows, list[Entry]()
    offers: dict[int, Offer | None] = {}
    while len(labels := problem.present(left)) > 1 and len(entries) < problem.max_rules:
        # Among many classes, most offers are untouched by the last rule, and are not sought again.
        standing = offers if len(labels) > _FEW_CLASSES else {}
        offers = {label: standing.get(label) or find(left, label) for label in labels}
        best = max(filter(None, offers.values()), key=lambda offer: offer.worth, default=None)
        if best is None:
            break
        entries.append(Entry(best.body, problem.commonest(best.rows)))
        left ^= best.rows
        offers = {k: offer for k, offer in offers.items() if offer and not offer.rows & best.rows}
    return Draft(tuple(entries), problem.commonest(left))
