"""The form in which the candidates of one attribute are held.

The rows fall into *bins*, which no candidate tells apart. Bin 0 holds the missing values. The bins
are written out in an `order`, with repeats if need be, in which each candidate has one *stretch*.
It covers the bins inside its stretch, or else all the values outside. A running sum along the order
therefore counts the rows of every candidate in constant time.

    x > 5           inside the stretch from the bin above 5 to the last bin
    sport = ball    inside the stretch that holds the ball games
    size ≠ small    outside the stretch that holds small
"""

from collections.abc import Sequence
from copy import copy
from functools import cached_property
from typing import Any, Self

import numpy as np

from versionspace.columns import Coded, Codes, Flags, Rows
from versionspace.terms import Constraint, Term, Value

AXIS, PARENT, IS_INSIDE, START, STOP = range(5)
"""The columns of a `table`. A parent is a candidate that is one step looser, or else -1."""


class Layout:
    """The candidates of one attribute, numbered from 0, each after the looser ones on its axis."""

    codes: Codes
    """The bin of each row."""
    bins: int
    order: Rows
    table: Rows
    """A line for each candidate."""
    pieces: Sequence[Constraint]
    """What each candidate asks, in the form that `conjunctions/3` makes a constraint of."""
    needs_prolog = True
    """If not, each piece is a constraint as it stands."""
    values: Sequence[Value] = ()
    """The values of which Prolog was told. The first is in bin 1."""

    def piece(self, candidate: int) -> Constraint:
        return self.pieces[candidate]

    def covered_bins(self, *candidates: int) -> Flags:
        """For each bin, whether all the candidates cover it."""
        covered = np.ones(self.bins, np.bool_)
        for is_inside, start, stop in self.table[candidates, IS_INSIDE:].tolist():
            if is_inside:
                covered &= np.bincount(self.order[start:stop], minlength=self.bins) > 0
            else:
                covered[0] = covered[self.order[start:stop]] = False
        return covered

    def covers(self, candidate: int, codes: Codes) -> Flags:
        """Which of some bins the candidate covers. A comparison is quicker than a look-up."""
        is_inside, start, stop = self.table[candidate, IS_INSIDE:].tolist()
        if is_inside and stop == start + 1:
            return np.equal(codes, int(self.order[start]))
        return self.covered_bins(candidate).take(codes)


class Presence(Layout):
    """The two candidates `known` and `missing`, which rules alone use. Bin 1 holds every value."""

    bins, order, needs_prolog = 2, np.array([1, 0]), False
    table = np.array([[0, -1, True, 0, 1], [0, -1, True, 1, 2]])
    pieces = (Term("known", "true"), Term("known", "false"))

    def __init__(self, missing: Flags) -> None:
        self.codes = (~missing).astype(np.int8)


class ValueLayout(Layout):
    """A bin for each of the values that have the codes `sent` in a column.

    `answer` is that of `listings/3` in candidates.pl. Without it, the candidates are the values.
    """

    def __init__(self, column: Coded, sent: Rows, answer: Sequence[Any] | None) -> None:
        self.values = [column.values[code] for code in sent.tolist()]
        self.bins, self.needs_prolog = len(sent) + 1, answer is not None
        if answer is None:
            positions = np.arange(len(sent))
            lines = positions[:, None] * (0, 0, 0, 1, 1) + (0, -1, True, 0, 1)
            answer = self.values, lines, positions
        self.pieces = answer[0]
        self.table = np.asarray(answer[1], np.intp).reshape(-1, 5)
        self.order = np.asarray(answer[2], np.intp) + 1
        self.sent, self.codes = sent, bins_of(column, sent)

    def for_column(self, column: Coded, sent: Rows) -> Self:
        """The same for another column of the same kind, whose codes `sent` give the same values."""
        other = copy(self)
        other.sent, other.codes = sent, bins_of(column, sent)
        return other

    @cached_property
    def is_hierarchy(self) -> bool:
        """Whether the candidates divide the values into groups, and those into subgroups."""
        if not self.needs_prolog:
            return True
        axis, parent, is_inside, start, stop = self.table.T
        if axis.any() or not is_inside.all():
            return False
        in_children = np.bincount(parent + 1, stop - start, len(parent) + 1)[1:]
        in_leaves = self.order[(in_children == 0).repeat(stop - start)]
        is_divided = ((in_children == 0) | (in_children == stop - start)).all()
        return bool(is_divided and len(in_leaves) == len(np.unique(in_leaves)) == len(self.values))

    @cached_property
    def candidate_of(self) -> Rows:
        """Where the layout `is_flat`, the candidate for each of `values`."""
        return self.order.argsort()

    @property
    def is_flat(self) -> bool:
        """Whether there is one candidate for each value, and no other."""
        return len(self.table) == len(self.order) == len(self.values) and self.is_hierarchy


def bins_of(column: Coded, codes: Rows) -> Codes:
    """The bin of each row, if the values with these codes get the bins 1, 2, 3 and so on."""
    bin_of = np.zeros(len(column.values) + 1, np.int32)
    bin_of[codes] = np.arange(1, len(codes) + 1)
    return bin_of.take(column.codes)
