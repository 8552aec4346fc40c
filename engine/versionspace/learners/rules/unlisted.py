"""Refinements from Prolog, for the attributes whose constraints are too many to list.

Prolog specializes each positive against each negative, which is quadratic. So among many rows only
a sample of each side suggests steps, and those steps serve again while most of the rows are left.
"""

from typing import NamedTuple, TypeAlias

import numpy as np

from versionspace.learners.search import Candidates, refinements
from versionspace.logic import Condition
from versionspace.row_sets import Bits, mask_of, rows_of
from versionspace.terms import Constraint

Steps: TypeAlias = list[tuple[Constraint, Bits]]

_MOST_PAIRS, _VALUES_SAMPLED = 500, 16
_MOST_PAIRS_SEARCHED = 10_000
"""A `searched` kind finds its steps for all the pairs at once."""

_REMEMBERED = 32

_STEP_WORK, _ROW_WORK = 20_000, 150
"""The cells that could be read while Prolog makes one refinement, or tests it on one row."""


class _Sampled(NamedTuple):
    condition: Condition
    pos: Bits
    neg: Bits
    steps: Steps

    def serves(self, condition: Condition, pos: Bits, neg: Bits) -> bool:
        is_within = condition == self.condition and not (pos & ~self.pos or neg & ~self.neg)
        return is_within and all(
            2 * now.bit_count() > then.bit_count()
            for now, then in ((pos, self.pos), (neg, self.neg))
        )


class Refiner:
    def __init__(self, candidates: Candidates) -> None:
        self._logic, self._examples = candidates.logic, candidates.examples
        self._recent: list[_Sampled] = []

    def steps(self, condition: Condition, pos: Bits, neg: Bits) -> tuple[Steps, int]:
        """The steps down from a condition, with the rows that each covers, and the work done."""
        is_searched = condition[0] in self._logic.having("clause")
        most = _MOST_PAIRS_SEARCHED if is_searched else _MOST_PAIRS
        if pos.bit_count() * neg.bit_count() <= most:
            return self._asked(condition, pos, neg, None)
        known = next((one for one in self._recent if one.serves(condition, pos, neg)), None)
        if known:
            self._recent.remove(known)
            work = _STEP_WORK
        else:
            steps, work = self._asked(condition, pos, neg, _VALUES_SAMPLED)
            known = _Sampled(condition, pos, neg, steps)
        self._recent = [known, *self._recent[:_REMEMBERED]]
        return [(constraint, rows & (pos | neg)) for constraint, rows in known.steps], work

    def _asked(
        self, condition: Condition, pos: Bits, neg: Bits, most: int | None
    ) -> tuple[Steps, int]:
        (attribute, general), sides = condition, (rows_of(pos), rows_of(neg))
        column, steps = self._examples.columns[attribute], []
        for constraint, rows in refinements(self._logic, attribute, column, general, *sides, most):
            flags = np.zeros(len(self._examples), np.bool_)
            flags[rows] = True
            steps.append((constraint, mask_of(flags)))
        return steps, max(_STEP_WORK, _ROW_WORK * (pos | neg).bit_count()) * (len(steps) + 1)
