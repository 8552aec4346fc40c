"""Tests as partitions of the rows. A set of rows is an integer with one bit for each."""

from typing import NamedTuple

import numpy as np

from versionspace.columns import Rows
from versionspace.learners.trees.splits.dispatch import Splitters
from versionspace.limits import SEARCH_BITS
from versionspace.row_sets import mask_of

_FEW_TESTS = 1000
"""So many tests are listed whatever the budget."""

_SAMPLED_TESTS = 256
"""So many tests are searched where there are too many to try them all, and so to prove anything."""


class Split(NamedTuple):
    """A test, and the non-empty parts into which it divides all the rows."""

    attribute: int
    choice: int
    parts: tuple[int, ...]


class Partitions:
    """Makes the `Split` of each test once. `room` is the number of parts that fit in memory."""

    def __init__(self, splitters: Splitters) -> None:
        self._splitters = splitters
        self._rows = np.arange(len(splitters.rows.classes))
        self._splits: dict[tuple[int, int], Split] = {}
        self.room = SEARCH_BITS // len(self._rows)

    def split(self, attribute: int, choice: int) -> Split:
        return self._splits.get((attribute, choice)) or self._made(
            attribute, choice, self._slots(attribute, choice)
        )

    def listed(self, budget: int) -> tuple[list[Split], bool]:
        """The tests to search, in the order of the columns, and whether they are all there are."""
        choices = self._splitters.choices()
        steps_per_test = 25 + len(self._rows) // 200
        affordable = min(max(budget // steps_per_test, _FEW_TESTS), self.room // 2)
        is_complete = sum(map(len, choices.values())) <= affordable
        if not is_complete:
            share = min(affordable, _SAMPLED_TESTS) // len(choices) + 1
            choices = {a: own[:: len(own) // share + 1] for a, own in choices.items()}
        splits, room = [], self.room
        for attribute, own in choices.items():
            for choice in own:
                slots = self._slots(attribute, choice)
                if (parts := np.count_nonzero(np.bincount(slots))) > room:
                    is_complete = False
                elif parts > 1:
                    splits.append(self._made(attribute, choice, slots))
                    room -= int(parts)
        return splits, is_complete and not self._splitters.candidates.value_sets

    def _slots(self, attribute: int, choice: int) -> Rows:
        test = np.array([attribute]), np.array([choice])
        return self._splitters.slots(self._rows, np.zeros_like(self._rows), *test)

    def _made(self, attribute: int, choice: int, slots: Rows) -> Split:
        filled = np.bincount(slots).nonzero()[0].tolist()
        narrow = slots.astype(np.min_scalar_type(filled[-1]))
        split = Split(attribute, choice, tuple(mask_of(narrow == slot) for slot in filled))
        self._splits[attribute, choice] = split
        return split
