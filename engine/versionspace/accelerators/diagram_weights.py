"""The weights that the rows of a table give to the classes of options in a decision diagram."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from versionspace.accelerators.diagram_sums import Weights
from versionspace.columns import Coded, Column, Flags, Rows, narrowed
from versionspace.groups import distinct_rows
from versionspace.logic import Floor, Logic
from versionspace.terms import Constraint, Value

Test: TypeAlias = Literal["all", "covers", "fits"]
"""Which options count: all that there are with the row's value, or those that cover or fit it."""

_COMPARISONS_A_STEP = 50


@dataclass(frozen=True, eq=False)
class Pieces:
    """An attribute's options, each as its class, its piece and its weight."""

    logic: Logic
    index: int
    options: Sequence[tuple[int, Constraint, int]]

    def steps(self, column: Column) -> int:
        """What it takes to test every option on every value."""
        if isinstance(column, Coded):
            return len(self.options) * len(column.values)
        return len(self.options) * len(column) // _COMPARISONS_A_STEP

    def weights(self, column: Column, test: Test) -> Weights:
        if test == "all":
            passing, keys = (
                np.ones((len(self.options), 1), np.bool_),
                np.zeros(len(column), np.intp),
            )
        else:
            passing, keys = self._passing(column, test)
        classes = max((label for label, _, _ in self.options), default=0)
        is_short = sum(weight for _, _, weight in self.options) < 1 << 62
        table = np.zeros((classes + 1, passing.shape[1]), np.int64 if is_short else object)
        table[0] = 1
        for (label, _, weight), flags in zip(self.options, passing, strict=True):
            table[label, flags] += weight
        return Weights(table, keys)

    def _passing(self, column: Column, test: Test) -> tuple[Flags, Rows]:
        """For each option, the groups of rows that it passes; and the group of each row."""
        _, firsts, groups = np.unique(column.keys, return_index=True, return_inverse=True)
        values = narrowed(column, firsts)
        pieces = [piece for _, piece, _ in self.options]
        (extents,) = self.logic.extents([(self.index, pieces, values)], fitting=test == "fits")
        passing = np.array([e.rows(values) for e in extents], np.bool_).reshape(-1, len(values))
        alike, keys = distinct_rows(list(passing.view(np.int8)), len(values))
        return passing[:, alike], keys[groups]


class Ends:
    """An endless range, whose ends are counted at the values `seen` and at each row's own.

    Its values are in the order of their numbers or spellings. On either side of the floor, option t
    excludes the t outermost of the values seen there, and a class has the options from one of the
    `cuts` up to the next.
    """

    def __init__(
        self, logic: Logic, index: int, floor: Floor, seen: Column, cuts: Sequence[Sequence[Value]]
    ) -> None:
        self._logic, self._index, self._floor = logic, index, floor
        order = np.argsort(_sortable(seen))
        self._seen = _sortable(seen)[order]
        inside = np.flatnonzero(self._passes_floor(seen, "covers")[order])
        low, high = (np.searchsorted(self._seen, np.array(side, self._seen.dtype)) for side in cuts)
        count = len(self._seen)
        # For each side, the option at which each class starts, and one past the last.
        self._starts = (
            np.array([1, *(low + 1), inside[0] + 1]),
            np.array([1, *(count - high), count - inside[-1]]),
        )

    def steps(self, column: Column) -> int:
        return sum(map(len, self._starts)) * len(column) // _COMPARISONS_A_STEP

    def weights(self, column: Column, test: Test) -> Weights:
        values, missing = _sortable(column), column.missing
        before, through = (np.searchsorted(self._seen, values, side) for side in ("left", "right"))
        is_inside = self._passes_floor(column, test)
        sides = []
        for starts, outer in zip(self._starts, (before, len(self._seen) - through), strict=True):
            ends = starts[-1] - 1
            if test == "all":
                is_new = (before == through) & ~missing & ~is_inside & (outer <= ends)
                sides.append(np.where(is_new, np.searchsorted(starts[1:-1], outer, "right"), -1))
            else:
                sides.append(np.where(is_inside, ends, np.where(missing, 0, outer.clip(max=ends))))
        is_known = ~missing if test == "covers" else np.ones(len(column), np.bool_)
        firsts, keys = distinct_rows([*sides, is_known.view(np.int8)], len(column))
        weigh = _with_own_end if test == "all" else _up_to
        tables = [weigh(s, side[firsts]) for s, side in zip(self._starts, sides, strict=True)]
        anything, known = np.ones((1, len(firsts)), np.int64), is_known[None, firsts]
        return Weights(np.concatenate([anything, *tables, known]), keys)

    def _passes_floor(self, column: Column, test: Test) -> Flags:
        asked = [(self._index, self._floor, column)]
        return self._logic.extents(asked, fitting=test == "fits")[0][0].rows(column)


def _with_own_end(starts: Rows, own_classes: Rows) -> NDArray[np.int64]:
    table: NDArray[np.int64] = np.diff(starts)[:, None] + (
        np.arange(len(starts) - 1)[:, None] == own_classes
    )
    return table


def _up_to(starts: Rows, last_options: Rows) -> NDArray[np.int64]:
    table: NDArray[np.int64] = np.diff(np.minimum(starts[:, None], last_options + 1), axis=0)
    return table


def _sortable(column: Column) -> NDArray[Any]:
    if isinstance(column, Coded):
        return np.array([*column.values, ""], np.str_)[column.codes]
    return column.numbers
