"""Telling, mostly without Prolog, that one more example leaves the status or a trace as it is."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain

from versionspace.logic import UNCONSTRAINED, Condition, Hypothesis, Logic
from versionspace.logic.extents import Extent, Interval
from versionspace.space.state.columns import column_of
from versionspace.space.state.evidence import Evidence
from versionspace.terms import MISSING, Value

_Test = Callable[[Value], bool]


class Watch:
    """Applies Prolog's remembered answers about the floors and some hypotheses to single rows.

    With `new_values`, a value that could add hypotheses to the language also counts as a change.
    """

    def __init__(
        self,
        evidence: Evidence,
        hypotheses: Iterable[Hypothesis],
        *,
        new_values: bool,
        previous: "Watch | None" = None,
    ) -> None:
        watched = [h.conditions for h in hypotheses if h.conditions is not None]
        floors = {i: floor for i, floor in enumerate(evidence.floors) if floor != UNCONSTRAINED}
        members = [(index, member) for index, floor in floors.items() for member in floor]
        earlier = previous._tests if previous else {}
        tests = _tests(evidence.logic, {*members, *chain.from_iterable(watched)}, earlier)
        self._tests: Mapping[Condition, _Test] = tests
        self._hypotheses = [[(c[0], tests[c]) for c in conditions] for conditions in watched]
        self._floors: list[tuple[int, _Test]] = [(i, _never) for i in floors if not floors[i]]
        self._floors += [(condition[0], tests[condition]) for condition in members]
        self._has_started = evidence.has_started
        self._known = _known_values(evidence) if new_values else {}

    def is_idle(self, values: Sequence[Value], positive: bool) -> bool:
        """Whether the floors cover this positive, or none of the hypotheses this negative."""
        if positive:
            for index, test in self._floors:
                if not test(values[index]) and values[index] != MISSING:
                    return False
            return self._has_started
        for tests in self._hypotheses:
            for index, test in tests:
                if not test(values[index]):
                    break
            else:
                return False
        return not self._known or all(values[i] in known for i, known in self._known.items())


class _Answers(dict[Value, bool]):
    def __init__(self, logic: Logic, condition: Condition) -> None:
        self._logic, self._condition = logic, condition

    def __missing__(self, value: Value) -> bool:
        covered = self._logic.covered(*self._condition, column_of([value], numeric=False))
        return self.setdefault(value, bool(covered[0]))


def _tests(
    logic: Logic, conditions: set[Condition], earlier: Mapping[Condition, _Test]
) -> dict[Condition, _Test]:
    """A test for each condition. The new ranges take one call to Prolog together."""
    numeric, no_rows = set(logic.having("numeric")), column_of([], numeric=True)
    tests = {condition: earlier[condition] for condition in conditions & earlier.keys()}
    ranges = [c for c in conditions if c[0] in numeric and c not in tests]
    extents = logic.extent_of(ranges, [no_rows] * len(logic.language.attributes))
    tests |= {condition: _within(extent) for condition, extent in extents.items()}
    return tests | {c: _Answers(logic, c).__getitem__ for c in conditions - tests.keys()}


def _within(interval: Extent) -> _Test:
    assert isinstance(interval, Interval)
    return lambda value: value != MISSING and interval.holds(value)


def _never(_: Value) -> bool:
    return False


def _known_values(evidence: Evidence) -> Mapping[int, frozenset[Value]]:
    columns = evidence.border.columns
    known = {index: values | {MISSING} for index, values in evidence.seen.items()}
    return known | {
        index: frozenset(columns[index].cells() if index in columns else ())
        for index in evidence.relevant
        if not evidence.floors[index]
    }
