"""Conjunctions of conditions on the rows of one table, of one size at a time.

This is the depth-first search of Eclat: a conjunction is extended only by the conditions that were
still of use to the conjunction before it.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from versionspace.budgets import Budget
from versionspace.clauses.room import Room
from versionspace.row_sets import Bits


@dataclass(slots=True, eq=False)
class Condition:
    """Literals that hold for some rows, with the other ways to say the same in as many."""

    rows: Bits
    size: int
    """Its literals and thresholds."""
    cost: int
    """What it takes of a clause's `Room`."""
    uses: int
    """The arguments of the clause's head that it uses, as bits."""
    touches: int
    """The table's variables that it mentions, as bits."""
    spellings: list[Any]
    """See `features.bodies`."""


class Conditions:
    """Conditions on one table, added from the smallest up, without those that others outdo."""

    MOST_SPELLINGS = 24

    def __init__(self, room: Room) -> None:
        self.kept: list[Condition] = []
        self._by_rows: dict[Bits, list[Condition]] = {}
        self._room = room

    def add(self, rows: Bits, size: int, cost: int, uses: int, touches: int, spelling: Any) -> None:
        alike = self._by_rows.setdefault(rows, [])
        for old in alike:
            if not uses & ~old.uses and self._room.fits(old.cost, cost):
                if old.size < size:
                    return
                if old.touches == touches:
                    if len(old.spellings) < self.MOST_SPELLINGS:
                        old.spellings.append(spelling)
                    return
        alike.append(Condition(rows, size, cost, uses, touches, [spelling]))
        self.kept.append(alike[-1])


class Start(NamedTuple):
    """A conjunction so far, and what it still needs."""

    rows: Bits
    size: int
    """The size still to add."""
    left: int
    """The room that is left."""
    unused: int
    """The arguments of the head that it does not yet use, as bits."""
    untouched: int
    """The variables that it must still mention, as bits."""
    chosen: tuple[Condition, ...] = ()


@dataclass
class Conjunctions:
    """`positive` and `negative` are the rows that come from examples of each sign."""

    positive: Bits
    negative: Bits
    reach: int
    """The most untouched variables that one literal can mention."""
    room: Room
    budget: Budget
    is_promising: Callable[[Bits], bool] | None = None
    """Whether a conjunction with these positive rows, or fewer, can be of use."""

    def of(
        self, conditions: Iterable[Condition], start: Start
    ) -> Iterator[tuple[Bits, int, int, tuple[Condition, ...]]]:
        """The rows, room left, unused arguments and conditions of each useful conjunction.

        In a useful one, each condition excludes a negative row or uses a new argument of the head.
        """
        positive, negative, guards = self.positive, self.negative, self.room.guards
        reach, is_promising = self.reach, self.is_promising
        weight = 3 + (positive | negative).bit_length() // 1500
        stack: list[tuple[Any, ...]] = [(*start, sorted(conditions, key=lambda c: -c.size), 0)]
        while stack:
            rows, size, left, unused, untouched, chosen, others, first = stack.pop()
            self.budget.spend(3 + (len(others) - first) * weight // 6)
            negatives, useful, joins = rows & negative, [], []
            for condition in others[first:]:
                rest = size - condition.size
                if (untouched & ~condition.touches).bit_count() > rest * reach:
                    continue
                if (smaller := left - condition.cost) & guards != guards:
                    continue
                joined = rows & condition.rows
                if not (positives := joined & positive):
                    continue
                excluding = joined & negative
                if excluding == negatives and not condition.uses & unused:
                    continue
                if not rest:
                    yield joined, smaller, unused & ~condition.uses, (*chosen, condition)
                elif (excluding or unused & ~condition.uses) and (
                    is_promising is None or is_promising(positives)
                ):
                    useful.append(condition)
                    joins.append(joined)
            # The conditions are sorted by size, so those that fit in the rest begin at one place.
            small = len(useful)
            for place, condition in enumerate(useful[:-1]):
                rest = size - condition.size
                while small and useful[small - 1].size <= rest:
                    small -= 1
                if small < len(useful):
                    needs = unused & ~condition.uses, untouched & ~condition.touches
                    state = joins[place], rest, left - condition.cost, *needs, (*chosen, condition)
                    stack.append((*state, useful, max(small, place + 1)))
