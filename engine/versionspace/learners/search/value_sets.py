"""Sets of values as single steps, for a `subset` attribute with many values.

Such an attribute's listed candidates leave out one value each, so a search would need a step for
every value of a set. But once the values are ranked by the share of one class, the best set for
that class is at one end of the ranking (Breiman et al. 1984), and running sums score all those.

Some set fits any labels. So a learner that tolerates noise pays the bits that name its set.
"""

from typing import Any, NamedTuple

import numpy as np

from versionspace.columns import Coded, Flags, Rows
from versionspace.learners.description import Reals, entropy_bits
from versionspace.learners.search.layouts import bins_of
from versionspace.logic import Logic
from versionspace.terms import ANY, Constraint

MANY_VALUES = 256
"""Up to this many, leaving out values one by one is quick enough."""

_PRIOR_ROWS = 2
"""Where values must be paid for, so many imagined rows rank a rare value in the middle."""


class ValueSet(NamedTuple):
    """The values in some bins, or all the values but those."""

    bins: frozenset[int]
    is_left_out: bool = False

    @classmethod
    def of(cls, bins: Rows) -> "ValueSet":
        return cls(frozenset(bins.tolist()))


class ValueSets:
    """The sets of one attribute. Bin 0 holds the missing value, and then come the `values`."""

    def __init__(self, logic: Logic, attribute: int, column: Coded, codes: Rows) -> None:
        self._logic, self._attribute = logic, attribute
        self.values = [column.values[code] for code in codes.tolist()]
        self.codes = bins_of(column, codes)
        self._log_factorials = np.log2(np.maximum(np.arange(len(codes) + 1), 1)).cumsum()

    def bits(self, sizes: Rows | int, among: int) -> Any:
        """The bits that say how many of some values a set has, and which."""
        logs = self._log_factorials
        return logs[among] - logs[sizes] - logs[among - sizes] + 2 * np.log2(sizes)

    def ranked(
        self, rows: Rows, classes: Rows, weights: Reals | None, label: int, *, is_priced: bool
    ) -> tuple[Rows, Reals, Reals]:
        """The bins of the rows' values, by falling share of the class `label`.

        Then come the weights by class of each bin, and of all the rows. `classes` and `weights` go
        with `rows`.
        """
        bins, place = np.unique(self.codes.take(rows), return_inverse=True)
        count = max(int(classes.max()), label, 1) + 1
        cells = np.bincount(classes * len(bins) + place, weights, count * len(bins))
        counts = cells.reshape(count, -1).astype(np.float64)
        totals, prior = counts.sum(axis=1, keepdims=True), _PRIOR_ROWS * is_priced
        share = (counts[label] + prior * totals[label] / totals.sum()) / (
            counts.sum(axis=0) + prior
        )
        order = np.argsort(-share, kind="stable")
        order = order[bins[order] > 0]
        return bins[order], counts[:, order], totals

    def covers(self, chosen: ValueSet, rows: Rows | slice = slice(None)) -> Flags:
        """For each row, whether the set covers it."""
        is_covered = np.full(len(self.values) + 1, chosen.is_left_out)
        is_covered[list(chosen.bins)], is_covered[0] = not chosen.is_left_out, False
        return is_covered.take(self.codes[rows])

    def constraint(self, chosen: ValueSet) -> Constraint:
        """The set must not list every value: a constraint for them all may cover a missing one."""
        values = [self.values[at - 1] for at in sorted(chosen.bins)]
        if chosen.is_left_out:
            question = "hypotheses/columns", "without_values", self._attribute, ANY, values
            rest: Constraint = self._logic.ask(*question)
            return rest
        return self._logic.widened([(self._attribute, (), values)])[0][0]


def prefix_impurities(counts: Reals, totals: Reals) -> Reals:
    """The entropy, in bits, that is left by parting the first 1, 2, 3 ... bins from the rest."""
    inside = counts.cumsum(axis=1)
    return entropy_bits(inside) + entropy_bits(totals - inside)
