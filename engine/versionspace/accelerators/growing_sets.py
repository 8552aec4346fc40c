"""Keeping a certificate alive while every positive brings a new value of a `subset` attribute.

Such a positive widens the floor, and would send each example of a long stream to Prolog. But the
space stays open if a witness can take the value into its set, and more besides.
"""

from collections.abc import Sequence

import numpy as np

from versionspace.logic import Hypothesis
from versionspace.logic.negatives import Negatives
from versionspace.terms import MISSING, Value


class GrowingSet:
    """A new value joins the set if its first example is positive, and stays out if it is negative.

    `is_in` has the values that are decided already, and there are `undecided` others.
    """

    def __init__(self, is_in: dict[Value, bool], undecided: float) -> None:
        self._is_in, self._undecided = {MISSING: False, **is_in}, undecided

    @property
    def has_room(self) -> bool:
        """Whether the set could take one more value and still not be `?`: a second member."""
        return self._undecided >= 2

    def covers_positive(self, value: Value) -> bool:
        return self._decide(value, True) and self.has_room

    def covers_negative(self, value: Value) -> bool:
        return self._decide(value, False) or not self.has_room

    def _decide(self, value: Value, positive: bool) -> bool:
        if value not in self._is_in:
            self._is_in[value] = positive
            self._undecided -= 1
        return self._is_in[value]


def growing_sets(
    witness: Hypothesis, attributes: Sequence[int], negatives: Negatives
) -> dict[int, GrowingSet]:
    """The sets that a member of S has for these attributes, where they have room to grow."""
    logic, conditions = witness.logic, dict(witness.conditions or ())
    # The sets need leave out only the negatives that no other condition excludes.
    is_left = np.ones(len(negatives), np.bool_)
    for index in conditions.keys() & negatives.columns.keys() - set(attributes):
        is_left &= logic.covered(index, conditions[index], negatives.columns[index])
    rows, sets = np.flatnonzero(is_left), {}
    for index in conditions.keys() & attributes:
        inside, count = logic.ask(
            "accelerators/growing_sets", "set_values", index, conditions[index]
        )
        left_out = negatives.columns[index].take(rows).distinct() if len(rows) else []
        is_in = dict.fromkeys(left_out, False) | dict.fromkeys(inside, True)
        sets[index] = GrowingSet(is_in, count - len(is_in))
    return {index: each for index, each in sets.items() if each.has_room}
