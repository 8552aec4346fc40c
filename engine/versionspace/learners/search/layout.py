"""The form in which the candidates of any one attribute are held.

The rows fall into *bins*, which no candidate tells apart. Bin 0 holds the missing values. The bins
are written out in a *sequence*: once in their own order, and then in whatever `order` the attribute
needs. Each candidate covers one stretch of that sequence, less another, its *hole*. A running sum
along the sequence therefore scores every candidate in constant time.

    x > 5                 the stretch from the bin above 5 to the last bin
    colour = red          the stretch of `order` that holds just red
    sport = ball          the stretch of `order` that holds the ball games
    size ≥ medium         all bins but 0, less the stretch of `order` that holds small
"""

from collections.abc import Sequence
from functools import reduce
from typing import Literal, TypeAlias

import numpy as np

from versionspace.columns import Codes, Flags, Rows
from versionspace.terms import Value

Shape: TypeAlias = Literal["thresholds", "tree", "other"]
"""How candidates divide the values: at points of an order, into nested disjoint groups, or else."""

AXIS, PARENT, START, STOP, HOLE_START, HOLE_STOP = range(6)
"""The columns of a `table`."""


class Layout:
    """The candidates of one attribute, numbered from 0, each after those looser on its axis."""

    codes: Codes
    """The bin of each row."""
    bins: int
    order: Rows
    table: Rows
    """A line for each candidate."""
    values: Sequence[Value]
    """The values of which Prolog was told."""

    @property
    def axis(self) -> Rows:
        """A conjunction takes at most one candidate from each axis."""
        return self.table[:, AXIS]

    @property
    def parent(self) -> Rows:
        """For each candidate, one that is a step looser on its axis, or -1."""
        return self.table[:, PARENT]

    @property
    def stretch(self) -> Rows:
        return self.table[:, START : STOP + 1]

    @property
    def hole(self) -> Rows:
        return self.table[:, HOLE_START:]

    def covered_bins(self, candidate: int) -> Flags:
        start, stop, hole_start, hole_stop = self.table[candidate, START:].tolist()
        covered = np.zeros(self.bins, np.bool_)
        covered[self._bins_of(start, stop)] = True
        covered[self._bins_of(hole_start, hole_stop)] = False
        return covered

    def covers(self, candidate: int, codes: Codes) -> Flags:
        """Which of some bins the candidate covers. A comparison is quicker than a look-up."""
        start, stop, hole_start, hole_stop = self.table[candidate, START:].tolist()
        covered: Flags
        if hole_start == hole_stop and stop <= self.bins:
            covered = codes >= start
            if stop < self.bins:
                covered &= codes < stop
        elif hole_start == hole_stop and stop == start + 1:
            covered = codes == int(self.order[start - self.bins])
        else:
            covered = self.covered_bins(candidate).take(codes)
        return covered

    def all_cover(self, candidates: Sequence[int], codes: Codes) -> Flags:
        """As `covers`, for a conjunction. That of a set has a candidate for each value left out."""
        if len(candidates) > 2:
            return reduce(np.logical_and, map(self.covered_bins, candidates)).take(codes)
        return reduce(np.logical_and, [self.covers(candidate, codes) for candidate in candidates])

    def _bins_of(self, start: int, stop: int) -> slice | Rows:
        if stop <= self.bins:
            return slice(start, stop)
        return self.order[start - self.bins : stop - self.bins]
