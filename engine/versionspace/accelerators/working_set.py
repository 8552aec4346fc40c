"""Answering from a few of very many negatives, by constraint generation.

One positive among a million real-valued negatives leaves few of them redundant, and Prolog's masks
would grow with the square of that. So answer from a few negatives, the *working set*. If the answer
covers another negative, add that one and ask again.

The space of a working set holds every hypothesis of the whole space. So a member of its S or G that
covers no other negative is a member of the true S or G. Once none does, they are all of it.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from versionspace.accelerators import portion, thresholds
from versionspace.columns import Flags, Rows
from versionspace.logic import Hypothesis


@dataclass
class WorkingSet:
    """`is_in` marks the rows that Prolog is shown. The rows that matter most should come first.

    `refuting(hypotheses, rows)` gives, for each hypothesis, those of the rows that it gets wrong.
    """

    is_in: Flags
    refuting: Callable[[Sequence[Hypothesis], Rows], Iterator[Rows]]

    @property
    def rows(self) -> Rows:
        return np.flatnonzero(self.is_in)

    def grows_for(self, witnesses: Sequence[Hypothesis]) -> bool:
        """Add rows that refute the witnesses, and tell whether there were any."""
        others, size = np.flatnonzero(~self.is_in), len(self.rows)
        refuting = list(self.refuting(witnesses, others))
        if not any(map(len, refuting)):
            return False
        # Witnesses may fall one at a time, so growth by half in any case bounds the rounds.
        for rows in (*refuting, others[: size // 2]):
            self.is_in[rows[:size]] = True
        return True

    def listed(self, search: Callable[[Rows], Iterator[list[Hypothesis]]]) -> Iterator[Hypothesis]:
        """The members that `search` would list, a page at a time, if it had all the rows."""
        given: set[Hypothesis] = set()
        while True:
            rows, others = self.rows, np.flatnonzero(~self.is_in)
            step = 1 + len(rows) // thresholds.WORKING_SET_STEPS
            # A new search costs as much as this one so far, so it waits for several refutations.
            patience = step + len(given) // thresholds.WORKING_SET_STEPS
            pages = ([h for h in page if h not in given] for page in search(rows))
            judged = (zip(page, self.refuting(page, others), strict=True) for page in pages)
            for member, refuting in chain.from_iterable(judged):
                if not len(refuting):
                    given.add(member)
                    yield member
                    continue
                if not self.is_in[refuting].any():
                    self.is_in[refuting[:step]] = True
                patience -= 1
                if not patience:
                    break
            if len(self.rows) == len(rows):
                return
            # When so many rows matter, the further searches would cost more than taking all.
            if len(self.rows) * portion(thresholds.WORKING_SET_STEPS) > len(self.is_in):
                self.is_in[:] = True


def by_attributes(
    attributes: Sequence[int], general: Callable[[Sequence[int]], Iterator[Hypothesis]]
) -> Iterator[Hypothesis]:
    """G, with the members that constrain only the first few attributes first.

    `general(some)` lists the members that constrain no other attributes. They come quickly where
    the attributes are few, since nearly all the negatives are then redundant.
    """
    yield from general(attributes[:1])
    count = 1
    while count < len(attributes):
        earlier, count = set(attributes[:count]), count + (count + 1) // 2
        for member in general(attributes[:count]):
            if not earlier.issuperset(index for index, _ in member.conditions or ()):
                yield member
