"""What Prolog says a constraint covers, in a form that applies to a whole column."""

import operator
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from versionspace.columns import Coded, Column, Flags, Numbers
from versionspace.terms import Term

_LONG = 4096


@dataclass(frozen=True)
class Listed:
    """An answer for each distinct value of a column, and last for the missing value."""

    answers: Flags

    def rows(self, column: Column) -> Flags:
        assert isinstance(column, Coded)
        if len(column) >= _LONG:
            # Comparing with one code is several times as fast as looking each row up.
            for answer, compare in ((True, np.equal), (False, np.not_equal)):
                if len(places := np.flatnonzero(self.answers == answer)) == 1:
                    code = int(places[0])
                    return compare(column.codes, code if code < len(self.answers) - 1 else -1)
        return self.answers.take(column.codes)


@dataclass(frozen=True)
class Interval:
    """The ends of a range, each named after the comparison that it asks for.

    `missing` is the answer for the missing value.
    """

    ends: tuple[Term, ...]
    missing: bool = False

    def rows(self, column: Column) -> Flags:
        assert isinstance(column, Numbers)
        if not self.ends:
            return ~column.missing | self.missing
        # NaN, the missing number, fails every comparison.
        covered: Flags = reduce(
            operator.iand, (compare(column.numbers, bound) for compare, bound in self._comparisons)
        )
        return covered | column.missing if self.missing else covered

    def holds(self, number: Any) -> bool:
        for compare, bound in self._comparisons:  # noqa: SIM110  A generator is twice as slow.
            if not compare(number, bound):
                return False
        return True

    @cached_property
    def _comparisons(self) -> list[tuple[Any, Any]]:
        return [(getattr(operator, end.name), end.args[0]) for end in self.ends]

    def remoteness(self, numbers: NDArray[np.float64]) -> NDArray[np.float64]:
        """From 0 to 1, how far from the nearest end each number lies. A missing one is farthest."""
        gaps = np.full(len(numbers), np.inf)
        for end in self.ends:
            gaps = np.fmin(gaps, abs(numbers / 2 - end.args[0] / 2))
        gaps /= gaps.max(initial=0, where=gaps < np.inf) or 1
        return gaps.clip(max=1)


Extent: TypeAlias = Listed | Interval


def extent_of(answer: str | tuple[Term | str | int, ...]) -> Extent:
    """An extent as `columns.pl` states it."""
    if isinstance(answer, str):
        return Listed(flags_of(answer))
    *ends, missing = answer
    return Interval(tuple(end for end in ends if isinstance(end, Term)), bool(missing))


def flags_of(digits: str) -> Flags:
    flags: Flags = np.frombuffer(digits.encode(), np.uint8) == ord("1")
    return flags
