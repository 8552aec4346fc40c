"""What Prolog says a constraint covers, in a form that applies to a whole column."""

import operator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np

from versionspace.columns import Coded, Column, Flags, Numbers
from versionspace.terms import MISSING, Term


@dataclass(frozen=True)
class ValueFlags:
    """A flag for each distinct value of a column, and last for the missing value."""

    flags: Flags

    def rows(self, column: Column) -> Flags:
        assert isinstance(column, Coded)
        return self.flags.take(column.codes)


@dataclass(frozen=True)
class Interval:
    """A range of numbers, dates or timestamps. `missing` is the answer for the missing value.

    Each end is named after the comparison that it asks for, as in `ge(3)` and `lt(5)`.
    """

    ends: tuple[Term, ...]
    missing: bool = False

    def rows(self, column: Column) -> Flags:
        values = column.numbers if isinstance(column, Numbers) else np.array(column.values, object)
        # NaN, the missing number, fails every comparison.
        inside: Flags = values == values
        for compare, bound in self._comparisons:
            inside &= compare(values, bound)
        if isinstance(column, Coded):
            return ValueFlags(np.append(inside, self.missing)).rows(column)
        return inside | column.missing if self.missing else inside

    def holds(self, value: Any) -> bool:
        if value == MISSING:
            return self.missing
        for compare, bound in self._comparisons:  # noqa: SIM110  A generator is twice as slow.
            if not compare(value, bound):
                return False
        return True

    @cached_property
    def _comparisons(self) -> list[tuple[Any, Any]]:
        return [(getattr(operator, end.name), _comparable(end.args[0])) for end in self.ends]


Extent: TypeAlias = ValueFlags | Interval


def stated_extent(answer: str | tuple[Term | str | int, ...]) -> Extent:
    """An extent as `hypotheses/columns.pl` states it."""
    if isinstance(answer, str):
        return ValueFlags(digit_flags(answer))
    *ends, missing = answer
    return Interval(tuple(end for end in ends if isinstance(end, Term)), bool(missing))


def digit_flags(digits: str) -> Flags:
    flags: Flags = np.frombuffer(digits.encode(), np.uint8) == ord("1")
    return flags


def _comparable(bound: object) -> object:
    """Dates are in the order of their spellings, except for the end just past the last date."""
    return "9999-13" if bound == "10000-01-01" else bound
