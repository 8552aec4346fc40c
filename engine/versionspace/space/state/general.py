"""The members of G, taken from Prolog a page at a time as lists of option numbers."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from versionspace.bridge import Handle, call, pages
from versionspace.logic import Condition, Hypothesis, Logic

_CONDITIONS_KEPT = 100_000


class GeneralIndex:
    """What `general.pl` needs to list the G of a space that has not collapsed."""

    def __init__(self, logic: Logic, space: Handle) -> None:
        self._logic = logic
        self._index = Handle("space/general", "general_index", space)
        self._attribute_of: Sequence[int] = call("space/general", "option_attributes", self._index)
        self._conditions: dict[tuple[int, ...], Condition] = {}

    def members(self) -> Iterator[Hypothesis]:
        is_flat = len(set(self._attribute_of)) == len(self._attribute_of)
        convert = self._flat_members if is_flat else self._grouped_members
        is_empty = True
        for page in pages("space/general", "general_options", self._index, ints=True):
            is_empty = False
            yield from convert(page)
        if is_empty:
            yield Hypothesis(self._logic, None)

    def _flat_members(self, page: Sequence[list[int]]) -> list[Hypothesis]:
        """With one option to an attribute, each option is a whole condition."""
        singles = [(option,) for option in range(len(self._attribute_of))]
        condition_of = list(map(self._known(singles).__getitem__, singles)).__getitem__
        logic = self._logic
        return [Hypothesis(logic, tuple(map(condition_of, sorted(options)))) for options in page]

    def _grouped_members(self, page: Sequence[list[int]]) -> list[Hypothesis]:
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
