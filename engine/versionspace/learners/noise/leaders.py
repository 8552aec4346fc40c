"""The best hypotheses found so far."""

from typing import Any, NamedTuple

import numpy as np

from versionspace.learners.noise.problem import Choice, Problem


class Entry(NamedTuple):
    """A hypothesis, as its pieces or None for ∅."""

    cost: int
    size: int
    choice: Choice | None


class Leaders:
    """At most `top` hypotheses, by cost and then size. No two of them cover the same rows.

    Among equals the one offered first stays. Searches offer in an order that depends on sums over
    rows and on the numbers of pieces, so that the order of the rows decides nothing.
    """

    def __init__(self, problem: Problem, top: int) -> None:
        self.top = top
        self._problem = problem
        self._held: list[tuple[Entry, bytes]] = []
        self.offer(problem.negative_total, ())
        self.offer(problem.positive_total, None)

    @property
    def entries(self) -> list[Entry]:
        return [entry for entry, _ in self._held]

    def ceiling(self, size: Any) -> Any:
        """The most that a hypothesis of some size may cost to get in."""
        if len(self._held) < self.top:
            return self._problem.positive_total + self._problem.negative_total
        last = self._held[-1][0]
        return last.cost - (size >= last.size)

    def admits(self, cost: Any, size: Any) -> Any:
        """Whether a hypothesis would get in. It takes numbers, or arrays of them."""
        return cost <= self.ceiling(size)

    def offer(self, cost: int, choice: Choice | None) -> None:
        entry = Entry(cost, self._problem.size_of(choice or ()), choice)
        if not self.admits(cost, entry.size):
            return
        key = self._key(choice)
        if any(other == key and held[:2] <= entry[:2] for held, other in self._held):
            return
        others = [item for item in self._held if item[1] != key]
        # One assignment, so that an interrupt leaves either the old leaders or the new.
        self._held = sorted([*others, (entry, key)], key=lambda item: item[0][:2])[: self.top]

    def _key(self, choice: Choice | None) -> bytes:
        if self.top == 1 or choice is None:
            return b""
        return self._problem.rows(choice).astype(np.uint32).tobytes()
