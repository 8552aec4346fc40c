"""Answering from a few of very many negatives, by constraint generation.

One positive among a million real-valued negatives leaves few of them redundant, and Prolog's masks
would grow with the square of that. So answer from a few negatives, the *working set*. If the answer
covers another negative, add that one and ask again.

The space of a working set holds every hypothesis of the whole space. So a member of its S or G that
covers no other negative is a member of the true S or G. Once none does, they are all of it.
"""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from versionspace.accelerators import portion, thresholds
from versionspace.columns import Flags, Rows
from versionspace.logic import Hypothesis, Logic
from versionspace.logic.matching import Matcher
from versionspace.logic.negatives import Negatives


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
        is_outside, size = ~self._is_in, self._size
        covered = [self._covered(witness, is_outside) for witness in witnesses]
        if not any(map(len, covered)):
            return False
        # Witnesses may fall one at a time, so growth by half in any case bounds the rounds.
        for rows in (*covered, np.flatnonzero(is_outside)[: size // 2]):
            self._is_in[rows[:size]] = True
        return True

    def listed(
        self, search: Callable[[Negatives], Iterator[list[Hypothesis]]]
    ) -> Iterator[Hypothesis]:
        """The members that `search` would list, a page at a time, if it had all the negatives."""
        given: set[Hypothesis] = set()
        while True:
            is_outside, size = ~self._is_in, self._size
            step = 1 + size // thresholds.WORKING_SET_STEPS
            # A new search costs as much as this one so far, so it waits for several refutations.
            patience = step + len(given) // thresholds.WORKING_SET_STEPS
            for member in (h for page in search(self.negatives) for h in page if h not in given):
                covered = self._covered(member, is_outside)
                if not len(covered):
                    given.add(member)
                    yield member
                    continue
                if not self._is_in[covered].any():
                    self._is_in[covered[:step]] = True
                patience -= 1
                if not patience:
                    break
            if self._size == size:
                return
            # When so many negatives matter, the further searches would cost more than taking all.
            if self._size * portion(thresholds.WORKING_SET_STEPS) > len(self._every):
                self._is_in[:] = True

    @property
    def _size(self) -> int:
        return int(np.count_nonzero(self._is_in))

    def _covered(self, hypothesis: Hypothesis, among: Flags) -> Rows:
        """The negatives that a hypothesis covers, of those marked."""
        conditions, rows = hypothesis.conditions, np.flatnonzero(among)
        if conditions is None or not len(rows):
            return rows[:0]
        return Matcher(self._logic, conditions, self._every.columns).meeting(conditions, rows)
