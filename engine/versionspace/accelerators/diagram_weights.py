"""The weights that the rows of a table give to the edges of `vote_diagram.py`.

An edge stands for a *class* of options that exclude the same examples, such as `x < 7` and `x < 8`
where the only negative is 9. A row's weight for the class is how many of them pass a test.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from versionspace.bridge import call
from versionspace.budgets import Budget, BudgetSpent
from versionspace.columns import Coded, Column, Flags, Rows, narrowed
from versionspace.groups import distinct_rows
from versionspace.space.state.evidence import Evidence
from versionspace.terms import Constraint, Value

Test: TypeAlias = Literal["all", "covers", "fits"]
"""Which options count: all, those that cover the row, or those that cover some completion of it."""

_COMPARISONS_A_STEP = 50


class Weights(NamedTuple):
    """For one attribute, `table[c, keys[row]]` is a row's weight for class c. Class 0 is `?`."""

    table: NDArray[Any]
    keys: Rows


@dataclass(frozen=True, eq=False)
class Pieces:
    """An attribute with finitely many options, each as its class, its piece and its weight."""

    evidence: Evidence
    index: int
    options: Sequence[tuple[int, Constraint, int]]

    def weights(self, column: Column, test: Test, budget: Budget) -> Weights:
        options, keys = self.options, np.zeros(len(column), np.intp)
        passing = np.ones((len(options), 1), np.bool_)
        if test != "all":
            _, firsts, keys = np.unique(column.keys, return_index=True, return_inverse=True)
            values = narrowed(column, firsts)
            options = self._divided(values, budget)
            speed = 1 if isinstance(values, Coded) else _COMPARISONS_A_STEP
            budget.charge(len(options) * len(values) // speed)
            asked = self.index, [piece for _, piece, _ in options], values
            (extents,) = self.evidence.logic.extents([asked], fitting=test == "fits")
            passing = np.array([e.rows(values) for e in extents], np.bool_).reshape(-1, len(values))
            alike, groups = distinct_rows(list(passing.view(np.int8)), len(values))
            passing, keys = passing[:, alike], groups[keys]
        classes = max((label for label, _, _ in options), default=0)
        is_short = sum(weight for _, _, weight in options) < 1 << 62
        table = np.zeros((classes + 1, passing.shape[1]), np.int64 if is_short else object)
        table[0] = 1
        for (label, _, weight), flags in zip(options, passing, strict=True):
            table[label, flags] += weight
        return Weights(table, keys)

    def _divided(self, values: Column, budget: Budget) -> Sequence[tuple[int, Constraint, int]]:
        """Options so fine that all the pieces of each agree on the values."""
        if all(weight == 1 for _, _, weight in self.options):
            return self.options
        asked = self.evidence.space, self.index, values.distinct(), (steps := budget.left // 2)
        options, unused = call("accelerators/diagram", "class_pieces", *asked)
        budget.record(steps - unused)
        if not isinstance(options, tuple):
            raise BudgetSpent
        return options


class Ends:
    """An unbounded range, whose ends are counted at the values `seen` and at each row's own.

    Those may be millions, so they are counted by rank and never listed. On either side of the
    floor, option t excludes the t outermost values seen, and each of the `cuts` starts a class.
    """

    def __init__(
        self, evidence: Evidence, index: int, seen: Column, cuts: Sequence[Sequence[Value]]
    ) -> None:
        self._evidence, self._index = evidence, index
        order = np.argsort(_sortable(seen))
        self._seen = _sortable(seen)[order]
        inside = np.flatnonzero(self._passes_floor(seen, "covers")[order])
        low, high = (np.searchsorted(self._seen, np.array(side, self._seen.dtype)) for side in cuts)
        count = len(self._seen)
        self._starts = (
            np.array([1, *(low + 1), inside[0] + 1]),
            np.array([1, *(count - high), count - inside[-1]]),
        )
        """For each side, the option at which each class starts, and one past the last."""

    def weights(self, column: Column, test: Test, budget: Budget) -> Weights:
        budget.charge(sum(map(len, self._starts)) * len(column) // _COMPARISONS_A_STEP)
        values, missing = _sortable(column), column.missing
        before, through = (np.searchsorted(self._seen, values, side) for side in ("left", "right"))
        is_inside = self._passes_floor(column, test)
        # For each side: the class of the row's own end or -1, or the last option that passes it.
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
        tables = [
            np.diff(starts)[:, None] + (np.arange(len(starts) - 1)[:, None] == side[firsts])
            if test == "all"
            else np.diff(np.minimum(starts[:, None], side[firsts] + 1), axis=0)
            for starts, side in zip(self._starts, sides, strict=True)
        ]
        anything, known = np.ones((1, len(firsts)), np.int64), is_known[None, firsts]
        return Weights(np.concatenate([anything, *tables, known]), keys)

    def _passes_floor(self, column: Column, test: Test) -> Flags:
        asked = [(self._index, self._evidence.floors[self._index], column)]
        return self._evidence.logic.extents(asked, fitting=test == "fits")[0][0].rows(column)


def _sortable(column: Column) -> NDArray[Any]:
    """Dates and timestamps are in the order of their spellings."""
    if isinstance(column, Coded):
        return np.array([*column.values, ""], np.str_)[column.codes]
    return column.numbers
