"""Telling, mostly without Prolog, that one more example leaves an answer as it is.

An answer about a space rests on its floors and on a few of its members, the *witnesses*. It stands
for as long as the floors cover each new positive, and no witness covers a new negative. As with the
watched literals of a SAT solver, nothing else is tested.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import Self, TypeAlias

from versionspace.accelerators import thresholds
from versionspace.bridge import holds
from versionspace.columns import column_of
from versionspace.logic import UNCONSTRAINED, Condition, Floor, Hypothesis, Logic
from versionspace.logic.extents import Interval
from versionspace.logic.logic import AnswerCache
from versionspace.terms import MISSING, Value

Test: TypeAlias = Callable[[Value], bool]
Tests: TypeAlias = list[tuple[int, Test]]
"""Tests of single values, each after the index of its attribute."""


@dataclass
class Certificate:
    """Vouches for an answer while each positive passes `required`, and no negative a witness.

    `required` is None while ∅ is in the space, since every positive then counts.
    """

    required: Tests | None
    witnesses: Sequence[Tests]

    @classmethod
    def of(
        cls,
        floors: Sequence[Floor] | None,
        witnesses: Iterable[Hypothesis],
        tester: "Tester",
        *,
        must_fit: bool = False,
    ) -> Self:
        """A positive must lie within the floors and, with `must_fit`, within the witnesses."""
        narrow = {i: floor for i, floor in enumerate(floors or ()) if floor != UNCONSTRAINED}
        least = [(index, constraint) for index, floor in narrow.items() for constraint in floor]
        watched = [h.conditions for h in witnesses if h.conditions is not None]
        least += chain.from_iterable(watched) if must_fit else ()
        required, *tests = tester.conjunctions(
            [list(dict.fromkeys(least)), *dict.fromkeys(watched)]
        )
        required += [(index, lambda _: False) for index, floor in narrow.items() if not floor]
        return cls(None if floors is None else required, tests)

    def holds(self, values: Sequence[Value], positive: bool) -> bool:
        """Whether the answer is sure to stand after this example."""
        # This runs for every example, and loops are twice as fast as generators.
        if positive:
            for index, test in self.required or ():
                if not test(values[index]) and values[index] != MISSING:
                    return False
            return self.required is not None
        for tests in self.witnesses:
            for index, test in tests:
                if not test(values[index]):
                    break
            else:
                return False
        return True


def passes(values: Sequence[Value], tests: Tests) -> bool:
    """Whether an example passes all the tests."""
    for index, test in tests:  # noqa: SIM110  A generator is twice as slow.
        if not test(values[index]):
            return False
    return True


class Tester:
    """Makes tests from Prolog's answers about conditions, and remembers the recent ones."""

    def __init__(self, logic: Logic) -> None:
        self._tests = AnswerCache(thresholds.TESTS_KEPT, partial(_tests, logic))

    def conjunctions(self, groups: Sequence[Sequence[Condition]]) -> list[Tests]:
        """The tests for each group of conditions."""
        tests = self._tests.about(chain.from_iterable(groups))
        return [[(condition[0], tests[condition]) for condition in group] for group in groups]


def _tests(logic: Logic, conditions: list[Condition]) -> list[Test]:
    ranges = (condition for condition in conditions if condition[0] in logic.with_intervals)
    no_rows = dict.fromkeys(logic.with_intervals, column_of([], numeric=True))
    extents = logic.extent_of(ranges, no_rows)
    nominal = set(logic.having("nominal"))
    return [
        extent.holds
        if isinstance(extent := extents.get(condition), Interval)
        else _Covered(logic, condition, is_nominal=condition[0] in nominal).__getitem__
        for condition in conditions
    ]


class _Covered(dict[Value, bool]):
    """Whether a condition covers each value. Prolog is asked when a value first comes."""

    def __init__(self, logic: Logic, condition: Condition, *, is_nominal: bool) -> None:
        self._question = (logic.handle, *condition)
        self._is_nominal, self._covers_no_more = is_nominal, False

    def __missing__(self, value: Value) -> bool:
        if self._covers_no_more:
            return False
        covers = self[value] = holds("accelerators/certificate", "meets", *self._question, value)
        self._covers_no_more = covers and self._is_nominal
        return covers
