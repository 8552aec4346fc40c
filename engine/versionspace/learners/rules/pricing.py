"""The bodies of rules, with the bits that describe them and the weight of their rows."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from versionspace.accelerators import pays, thresholds
from versionspace.budgets import Budget
from versionspace.columns import Flags
from versionspace.learners.classes import LabelledRows
from versionspace.learners.description import Reals
from versionspace.learners.search import Bodies, Body, Candidates
from versionspace.learners.search.bodies import Made
from versionspace.limits import MAX_STEPS
from versionspace.row_sets import Bits, rows_of_each, weigher

_FEWEST_CUTS, _MOST_CUTS = 32, 128
"""Between these, a numeric column is cut at half the square root of the number of rows."""

_CUTS_FOR_A_CLASS = 3
"""Many classes need more cuts, since each may have a range of its own."""

_NAME_BITS = 64
"""A candidate that covers a single row, such as a name, costs more than it can ever save."""

_REMEMBERED_BYTES = 20_000_000


class RuleBodies(Bodies):
    """With `exact`, numbers are cut wherever the class changes, and a set need not pay its way.

    `budget` records about how many cells have been read, by which an exact search paces itself.
    """

    def __init__(self, labelled: LabelledRows, *, exact: bool) -> None:
        cuts = int(math.sqrt(labelled.total * labelled.discount) / 2)
        cuts = max(min(cuts, _MOST_CUTS), _FEWEST_CUTS, _CUTS_FOR_A_CLASS * len(labelled.labels))
        candidates = Candidates(
            labelled.examples,
            runs=labelled.classes,
            most_cuts=None if exact else cuts,
            midway=False,
            whole_sets=True,
        )
        super().__init__(candidates, presence=True)
        self.labelled, self.is_exact, self.weigh = labelled, exact, weigher(labelled.weights)
        self.on_demand = sorted([*candidates.unlisted, *candidates.value_sets])
        """The attributes that have no listed candidates."""
        self.budget = Budget(MAX_STEPS)
        room = _REMEMBERED_BYTES // (8 * len(self.listed) + self.count // 8 + 500)
        self._remembered = lru_cache(room)(self._counts)
        """Covering starts rule after rule from the same negatives, and with the same few steps."""
        choices = np.bincount(self.listed.attribute)
        self.attribute_bits = math.log2(np.count_nonzero(choices) + len(self.on_demand) or 1)
        self.listed_bits = self.attribute_bits + np.log2(choices[self.listed.attribute])
        self.listed_bits[self.first_presence :] = self.attribute_bits + 1
        if not exact:
            support = self.counts([self.covered(())])[0] * labelled.discount
            self.listed_bits[support <= 1] += _NAME_BITS
        self.candidate_bits: list[float] = self.listed_bits.tolist()

    def priced(self, attribute: int, made: Made, bits: float, axis: int | None = None) -> int:
        """As `add`, for a candidate that so many bits describe."""
        if (number := self.add(attribute, made, axis)) == len(self.candidate_bits):
            self.candidate_bits.append(bits)
        return number

    def bits(self, body: Body) -> float:
        """The bits that name the candidates, and say after each whether another follows."""
        return sum([self.candidate_bits[one] + 1 for one in body])

    def counts(self, sets: Sequence[Bits]) -> Reals:
        """For each set of rows and each listed candidate, the weight of the rows that it covers."""
        cells = sum(map(int.bit_count, sets)) * len(self.listed.layouts)
        self.budget.record(cells + len(sets) * (8 * len(self.listed) + 5000))
        if pays(cells, thresholds.CELLS_WORTH_REMEMBERING * len(sets)):
            return np.concatenate([self._remembered((rows,)) for rows in sets])
        return self._counts(sets)

    def _counts(self, sets: Sequence[Bits]) -> Reals:
        which, rows = rows_of_each(sets)
        groups = which if len(sets) > 1 else None
        return self.listed.sums(rows, self.labelled.weights_of(rows), groups, len(sets))

    def admitted(self, body: Body, most: float = math.inf) -> Flags:
        """For each attribute, whether the language, and a limit of conditions, might let it in."""
        used = [self.attribute[one] for one in body]
        attributes = self.candidates.admitted(used)
        if most < math.inf and self.size(body) >= most:
            return np.isin(np.arange(len(attributes)), used)
        return attributes
