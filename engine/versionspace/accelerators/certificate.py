"""Telling, mostly without Prolog, that one more example leaves an answer as it is.

An answer about a space rests on its floors and on a few of its members, the *witnesses*. It stands
for as long as the floors cover each new positive, and no witness covers a new negative. As with the
watched literals of a SAT solver, nothing else is tested.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import TypeAlias

from cachetools import LRUCache

from versionspace.accelerators import thresholds
from versionspace.accelerators.growing_sets import GrowingSet
from versionspace.bridge import holds
from versionspace.columns import column_of
from versionspace.logic import UNCONSTRAINED, Condition, Floor, Hypothesis, Logic
from versionspace.logic.extents import Extent, Interval
from versionspace.terms import MISSING, Term, Value

Test: TypeAlias = Callable[[Value], bool]
Conjunction: TypeAlias = list[tuple[int, Test]]
"""Tests of single values, each after the index of its attribute."""


class Certificate:
    """Vouches for an answer that rests on `witnesses`.

    While ∅ is in the space every positive counts, and there are no `floors`.
    """

    def __init__(
        self, floors: Sequence[Floor] | None, witnesses: Iterable[Hypothesis], tester: "Tester"
    ) -> None:
        narrow = {i: floor for i, floor in enumerate(floors or ()) if floor != UNCONSTRAINED}
        least = [(index, constraint) for index, floor in narrow.items() for constraint in floor]
        watched = [h.conditions for h in witnesses if h.conditions is not None]
        self._floors, *self._witnesses = tester.conjunctions([least, *watched])
        self._floors += [(index, _never) for index, floor in narrow.items() if not floor]
        self._has_floors = floors is not None

    def holds(self, values: Sequence[Value], positive: bool) -> bool:
        """Whether the answer is sure to stand after this example."""
        # This runs for every example, and loops are twice as fast as generators.
        if positive:
            for index, test in self._floors:
                if not test(values[index]) and values[index] != MISSING:
                    return False
            return self._has_floors
        for tests in self._witnesses:
            for index, test in tests:
                if not test(values[index]):
                    break
            else:
                return False
        return True

    def let_grow(self, index: int, values: GrowingSet) -> None:
        """Test an attribute against a set that grows, in place of its floor and witness."""
        for tests in (self._floors, *self._witnesses):
            tests[:] = [pair for pair in tests if pair[0] != index]
        self._floors.append((index, values.covers_positive))
        # It comes last, so that it leaves out only the values that nothing else excludes.
        self._witnesses[0].append((index, values.covers_negative))


def _never(_: Value) -> bool:
    return False


class Tester:
    """Makes tests from Prolog's answers about conditions, and remembers the recent ones."""

    def __init__(self, logic: Logic) -> None:
        self._logic = logic
        self._numeric, self._flat = set(logic.having("numeric")), set(logic.having("nominal"))
        self._dated = {*logic.having("ordered")} & {*logic.having("endless")} - self._numeric
        self._tests: LRUCache[Condition, Test] = LRUCache(thresholds.TESTS_KEPT)

    def conjunctions(self, groups: Sequence[Sequence[Condition]]) -> list[Conjunction]:
        """The tests for each group of conditions. All new ranges take one call to Prolog."""
        wanted = set(chain.from_iterable(groups))
        tests = {c: self._tests[c] for c in wanted if c in self._tests}
        new = self._new_tests(wanted.difference(tests))
        self._tests.update(new)
        tests |= new
        return [[(condition[0], tests[condition]) for condition in group] for group in groups]

    def _new_tests(self, conditions: set[Condition]) -> dict[Condition, Test]:
        ranges = [c for c in conditions if c[0] in self._numeric]
        no_rows = dict.fromkeys(self._numeric, column_of([], numeric=True))
        tests = {c: _within(e) for c, e in self._logic.extent_of(ranges, no_rows).items()}
        if texts := [c for c in conditions if c[0] in self._dated]:
            ends = self._logic.ask("accelerators/certificate", "condition_ends", texts)
            tests |= zip(texts, map(_spelled_within, ends), strict=True)
        for condition in conditions.difference(tests):
            answers = _Answers(self._logic, condition, is_flat=condition[0] in self._flat)
            tests[condition] = answers.__getitem__
        return tests


class _Answers(dict[Value, bool]):
    """Whether a condition covers each value. One of a flat kind covers no second value."""

    def __init__(self, logic: Logic, condition: Condition, *, is_flat: bool) -> None:
        self._question = (logic.handle, *condition)
        self._is_flat, self._has_its_value = is_flat, False

    def __missing__(self, value: Value) -> bool:
        if self._has_its_value:
            return False
        covers = self[value] = holds("accelerators/certificate", "meets", *self._question, value)
        self._has_its_value = covers and self._is_flat
        return covers


def _within(interval: Extent) -> Test:
    assert isinstance(interval, Interval)
    return lambda value: value != MISSING and interval.holds(value)


def _spelled_within(ends: Sequence[Term | str]) -> Test:
    """Dates and timestamps are in the order of their spellings."""
    return _within(Interval(tuple(end for end in ends if isinstance(end, Term))))
