"""The members of G, taken from Prolog a page at a time as sets of option numbers."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, groupby, repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from versionspace.bridge import Handle, call, pages
from versionspace.logic import Condition, Hypothesis, Logic
from versionspace.terms import Term

_CONDITIONS_KEPT = 100_000
_LARGEST_PAGE = 1024

_MOST_BITS = 4096
"""With more options, a member is shorter as a list of them than as a mask."""


class GeneralIndex:
    """What `general.pl` needs to list the members of G that meet some demands, but for ∅."""

    def __init__(self, logic: Logic, space: Handle, demands: Sequence[Term] = ()) -> None:
        self._logic = logic
        self._index = Handle("space/general", "general_index", space, demands)
        self._attribute_of, self._option_at = call("space/general", "option_table", self._index)
        self._conditions: dict[tuple[int, ...], Condition] = {}

    def pages(self) -> Iterator[list[Hypothesis]]:
        count = len(self._attribute_of)
        if 1 < count == len(set(self._attribute_of)) <= _MOST_BITS:
            predicate, convert = "general_masks", self._flat_members
        else:
            predicate, convert = "general_options", self._grouped_members
        found = pages("space/general", predicate, self._index, ints=True, largest=_LARGEST_PAGE)
        return map(convert, found)

    def _flat_members(self, page: Sequence[Any]) -> list[Hypothesis]:
        """With one option to an attribute, each bit of a member's mask is a whole condition.

        An entry of the page is two masks. It stands for the first with any one bit of the second.
        """
        count = len(self._option_at)
        flags = _bit_matrix(chain.from_iterable(page), count)
        chosen, last = flags[::2], flags[1::2]
        is_whole = ~last.any(axis=1, keepdims=True)
        entries, bits = np.divmod(np.flatnonzero(np.hstack([last, is_whole])), count + 1)
        members = np.hstack([chosen, is_whole])[entries]
        members[np.arange(len(entries)), bits] = True
        members = members[:, np.argsort(self._option_at)]
        conditions = tuple(self._single_conditions[np.flatnonzero(members) % count].tolist())
        ends = np.cumsum(members.sum(axis=1)).tolist()
        parts = map(conditions.__getitem__, map(slice, [0, *ends], ends))
        return list(map(Hypothesis, repeat(self._logic), parts))

    @cached_property
    def _single_conditions(self) -> NDArray[np.object_]:
        singles = [(option,) for option in range(len(self._attribute_of))]
        return np.fromiter(map(self._known(singles).__getitem__, singles), object, len(singles))

    def _grouped_members(self, page: Sequence[Any]) -> list[Hypothesis]:
        attribute_of = self._attribute_of.__getitem__
        members = [
            [tuple(group) for _, group in groupby(sorted(options), attribute_of)]
            for options in page
        ]
        condition_of = self._known([group for groups in members for group in groups]).__getitem__
        return [Hypothesis(self._logic, tuple(map(condition_of, groups))) for groups in members]

    def _known(self, groups: Sequence[tuple[int, ...]]) -> dict[tuple[int, ...], Condition]:
        """A table that has the condition for each group of one attribute's options."""
        if len(self._conditions) > _CONDITIONS_KEPT:
            self._conditions = {}
        known = self._conditions
        if new := list(set(groups).difference(known)):
            constraints = call("space/general", "option_constraints", self._index, new)
            for group, constraint in zip(new, constraints, strict=True):
                known[group] = (self._attribute_of[group[0]], constraint)
        return known


def _bit_matrix(masks: Iterable[int], count: int) -> NDArray[np.bool_]:
    """A row of `count` flags for each mask."""
    width = (count + 7) // 8
    data = b"".join([mask.to_bytes(width, "little") for mask in masks])
    rows = np.frombuffer(data, np.uint8).reshape(-1, width)
    return np.unpackbits(rows, axis=1, count=count, bitorder="little").view(np.bool_)
