"""Sets of values as single steps, for a `setwise` attribute with many values.

Such an attribute's listed candidates leave out one value each, so a search would need a step for
every value of a set. But the best set for one class is a prefix of the values, once they are ranked
by that class's share (Breiman et al. 1984), and one running sum scores every prefix.

Some set fits any labels. So a learner that tolerates noise pays the bits that name its set.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from versionspace.columns import Coded, Codes, Flags, Rows
from versionspace.logic import Logic
from versionspace.terms import ANY, Constraint

MANY_VALUES = 256
"""Up to this many, leaving out values one by one is quick enough."""

_PRIOR_ROWS = 2


class ValueSet(NamedTuple):
    """Some bins, or all the bins of values but those. `packed` makes it hashable."""

    packed: bytes
    is_left_out: bool = False

    @classmethod
    def of(cls, bins: Rows, *, is_left_out: bool = False) -> "ValueSet":
        return cls(np.sort(bins.astype(np.int32)).tobytes(), is_left_out)

    @property
    def bins(self) -> Codes:
        return np.frombuffer(self.packed, np.int32)


class ValueSets:
    """The sets of one attribute. Bin 0 holds the missing value, and then come the `values`."""

    def __init__(self, logic: Logic, attribute: int, column: Coded, codes: Sequence[int]) -> None:
        """`codes` are those of the values that occur."""
        self._logic, self._attribute = logic, attribute
        ordered = sorted(codes, key=list(map(str, column.values)).__getitem__)
        self.values = [column.values[code] for code in ordered]
        self.bins = len(ordered) + 1
        bin_of = np.zeros(len(column.values) + 1, np.intp)
        bin_of[ordered] = np.arange(1, self.bins)
        self.codes: Rows = bin_of[column.codes]
        """The bin of each row."""
        self._log_factorials = np.log2(np.maximum(np.arange(self.bins), 1)).cumsum()

    def bits(self, sizes: Rows | int, among: Rows | int) -> Any:
        """The bits that say how many of some values a set has, and which."""
        logs = self._log_factorials
        return logs[among] - logs[sizes] - logs[among - sizes] + 2 * np.log2(sizes)

    def counts(self, rows: Rows, weights: NDArray[np.float64] | None) -> NDArray[Any]:
        """The weight of some rows in each bin. `weights` are those of all the rows."""
        own = None if weights is None else weights.take(rows)
        return np.bincount(self.codes.take(rows), own, self.bins)

    def covers(self, chosen: ValueSet) -> Flags:
        """For each row, whether the set covers it."""
        is_covered = np.full(self.bins, chosen.is_left_out)
        is_covered[chosen.bins], is_covered[0] = not chosen.is_left_out, False
        return is_covered.take(self.codes)

    def constraint(self, chosen: ValueSet) -> Constraint:
        """The set must not list every value: a constraint for them all may cover a missing one."""
        values = [self.values[at - 1] for at in chosen.bins.tolist()]
        if not chosen.is_left_out:
            return self._logic.widened([(self._attribute, (), values)])[0][0]
        found: Constraint = self._logic.ask(
            "hypotheses/columns", "without_values", self._attribute, ANY, values
        )
        return found


def shares(own: Any, sizes: Any, prior: Any, *, is_priced: bool) -> NDArray[np.float64]:
    """What to rank values by. Where each must be paid for, a rare one ranks in the middle."""
    rows = _PRIOR_ROWS if is_priced else 0
    found: NDArray[np.float64] = (own + rows * prior) / (sizes + rows)
    return found
