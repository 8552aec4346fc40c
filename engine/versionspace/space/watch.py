"""Telling, mostly without Prolog, that one more example changes nothing of interest."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from versionspace.logic import UNCONSTRAINED, Condition, Hypothesis, Logic
from versionspace.logic.extents import Interval
from versionspace.space.columns import column_of
from versionspace.space.evidence import Evidence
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
        self._logic = evidence.logic
        self._earlier = previous._tests if previous else {}
        self._tests: dict[Condition, _Test] = {}
        self._hypotheses = [
            [(condition[0], self._test(condition)) for condition in hypothesis.conditions]
            for hypothesis in hypotheses
            if hypothesis.conditions is not None
        ]
        self._floors = [
            (index, test)
            for index, floor in enumerate(evidence.floors)
            if floor != UNCONSTRAINED
            for test in [self._test((index, member)) for member in floor] or [_never]
        ]
        self._earlier = {}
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

    def _test(self, condition: Condition) -> _Test:
        if condition not in self._tests:
            self._tests[condition] = self._earlier.get(condition) or _test(self._logic, condition)
        return self._tests[condition]


class _Answers(dict[Value, bool]):
    def __init__(self, logic: Logic, condition: Condition) -> None:
        self._logic, self._condition = logic, condition

    def __missing__(self, value: Value) -> bool:
        covered = self._logic.covered(*self._condition, column_of([value], numeric=False))
        return self.setdefault(value, bool(covered[0]))


def _test(logic: Logic, condition: Condition) -> _Test:
    index, constraint = condition
    if index not in logic.having("numeric"):
        return _Answers(logic, condition).__getitem__
    ((interval,),) = logic.extents([(index, [constraint], column_of([], numeric=True))])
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
