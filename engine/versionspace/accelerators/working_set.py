"""Answering from a few of very many negatives, by constraint generation.

One positive among a million real-valued negatives leaves few of them redundant, and Prolog's masks
would grow with the square of that. So answer from a few negatives, the *working set*. If the answer
covers another negative, add that one and ask again.

The space of a working set holds every hypothesis of the whole space. So a member of its S or G that
covers no other negative is a member of the true S or G. Once none does, they are all of it.
"""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from versionspace.logic import Hypothesis, Logic
from versionspace.logic.negatives import Negatives
from versionspace.tables.columns import Rows, narrowed


class WorkingSet:
    """Starts with the first `size` of `every` negative, which are the nearest to the floors."""

    def __init__(self, logic: Logic, every: Negatives, size: int) -> None:
        self._logic, self._every = logic, every
        self._is_in = np.arange(len(every)) < size

    @property
    def negatives(self) -> Negatives:
        return self._every.take(np.flatnonzero(self._is_in))

    def grows_for(self, witnesses: Sequence[Hypothesis]) -> bool:
        """Add negatives that the witnesses cover, and tell whether there were any."""
        others, size = np.flatnonzero(~self._is_in), self._size
        covered = [self._covered(witness, others) for witness in witnesses]
        if not any(map(len, covered)):
            return False
        # Witnesses may fall one at a time, so growth by half in any case bounds the rounds.
        for rows in (*covered, others[: size // 2]):
            self._is_in[rows[:size]] = True
        return True

    def listed(
        self, search: Callable[[Negatives], Iterator[list[Hypothesis]]]
    ) -> Iterator[Hypothesis]:
        """The members that `search` would list, a page at a time, if it had all the negatives."""
        given: set[Hypothesis] = set()
        while True:
            others, size = np.flatnonzero(~self._is_in), self._size
            # A new search first lists again what was given, so it waits until it is worth that.
            patience = 1 + (size + len(given)) // 8
            for member in (h for page in search(self.negatives) for h in page if h not in given):
                covered = self._covered(member, others)
                if not len(covered):
                    given.add(member)
                    yield member
                    continue
                self._is_in[covered[: 1 + size // 2]] = True
                patience -= 1
                if not patience or self._size >= 2 * size:
                    break
            if self._size == size:
                return

    @property
    def _size(self) -> int:
        return int(np.count_nonzero(self._is_in))

    def _covered(self, hypothesis: Hypothesis, rows: Rows) -> Rows:
        """Those of the rows that a hypothesis covers."""
        if hypothesis.conditions is None:
            return rows[:0]
        for index, constraint in hypothesis.conditions:
            if len(rows):
                column = narrowed(self._every.columns[index], rows)
                rows = rows[self._logic.covered(index, constraint, column)]
        return rows
