"""Certificates for the status of a space, which outlast positives that widen its floors.

The status rests on one or two witnesses alone. They come from S, so in some streams nearly every
positive still refutes them: of sorted numbers, or of a `subset` with many values. But a space is
open while it has two members. There, the certificate watches one member with room to spare, and a
second that differs from the first in one condition.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from versionspace.accelerators.certificate import Certificate, Tester, Tests
from versionspace.bridge import call
from versionspace.logic import UNCONSTRAINED, Condition
from versionspace.space.state.evidence import Evidence
from versionspace.terms import MISSING, Value


def status_certificate(
    evidence: Evidence, tester: Tester, *, after_positive: bool
) -> Certificate | None:
    """`after_positive` says that a positive ended the last certificate."""
    status, witnesses = evidence.proof
    if not evidence.has_started or evidence.logic.language.most_rules > 1:
        return evidence.certificate(witnesses, tester)
    if status == "open" and (roomy := _with_room(evidence, tester, after_positive)):
        return roomy
    # A floor that is not firm may still gain hypotheses from a positive, so it is watched whole.
    pairs = zip(evidence.floors, evidence.firm_floors, strict=True)
    watched = [UNCONSTRAINED if firm else floor for floor, firm in pairs]
    return Certificate.of(watched, witnesses, tester, must_fit=True)


def _with_room(evidence: Evidence, tester: Tester, after_positive: bool) -> Certificate | None:
    """A certificate for an open space, or None where the plain witnesses will do.

    Rising positives leave a member of G alone, and rising negatives a member of S.
    """
    logic, relevant = evidence.logic, set(evidence.relevant)
    is_loose = after_positive and not relevant.isdisjoint(logic.having("ordered"))
    sets = set() if logic.language.bias else relevant.intersection(logic.having("subset"))
    if not (is_loose or sets) or any(evidence.tolerate) or not evidence.is_anchored:
        return None
    members = (evidence.G if is_loose else evidence.S).first(1).members
    if not members:
        return None
    (witness,) = members
    conditions = witness.conditions or ()
    if growing := _growing_sets(evidence, conditions, sets):
        (tests,) = tester.conjunctions([[each for each in conditions if each[0] not in growing]])
        # The sets come last, so that they leave out only the negatives that nothing else does.
        required = [*tests, *((i, each.covers_positive) for i, each in growing.items())]
        watched = [*tests, *((i, each.covers_negative) for i, each in growing.items())]
        return Certificate(required, [watched])
    asked = evidence.relaxed.space, witness.term
    if is_loose and (further := call("accelerators/certificate", "further_conditions", *asked)):
        tests, further_tests = tester.conjunctions([conditions, further])
        return _Loose(tests, [tests], further_tests)
    return None


@dataclass
class _Loose(Certificate):
    """The witness gives a second member with any `further` condition that the positives meet."""

    further: Tests

    def holds(self, values: Sequence[Value], positive: bool) -> bool:
        if positive:
            self.further = [(i, test) for i, test in self.further if test(values[i])]
        return bool(self.further) and Certificate.holds(self, values, positive)


class _GrowingSet:
    """A new value joins the set if its first example is positive, and stays out if it is negative.

    `is_in` has the values that are decided already, of the `count` that there are.
    """

    def __init__(self, is_in: dict[Value, bool], count: float) -> None:
        self._is_in, self._undecided = {MISSING: False, **is_in}, count - len(is_in)

    @property
    def has_room(self) -> bool:
        """Whether the set could take one more value and still not be `?`: a second member."""
        return self._undecided >= 2

    def covers_positive(self, value: Value) -> bool:
        return self._decide(value, True) and self.has_room

    def covers_negative(self, value: Value) -> bool:
        return self._decide(value, False) or not self.has_room

    def _decide(self, value: Value, positive: bool) -> bool:
        if value not in self._is_in:
            self._is_in[value] = positive
            self._undecided -= 1
        return self._is_in[value]


def _growing_sets(
    evidence: Evidence, conditions: Sequence[Condition], attributes: set[int]
) -> dict[int, _GrowingSet]:
    """Sets that could replace a member's `conditions` on these attributes, with room to grow."""
    logic, negatives, sets = evidence.logic, evidence.negatives, {}
    is_covered = np.ones(len(negatives), np.bool_)
    for index, constraint in conditions if attributes and len(negatives) else ():
        if index not in attributes:
            is_covered &= logic.covered(index, constraint, negatives.columns[index])
    rows = np.flatnonzero(is_covered)
    for index in attributes:
        floor = evidence.floors[index]
        inside, count = logic.ask("accelerators/certificate", "set_values", index, floor)
        left_out = negatives.columns[index].take(rows).distinct() if len(rows) else []
        is_in = dict.fromkeys(left_out, False) | dict.fromkeys(inside, True)
        sets[index] = _GrowingSet(is_in, count)
    return {index: each for index, each in sets.items() if each.has_room}
