"""Examples that are added one at a time. They reach Prolog together, when a result is read."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from versionspace.accelerators import pays
from versionspace.accelerators.certificate import Certificate, Tester
from versionspace.accelerators.status_certificate import status_certificate
from versionspace.columns import column_of
from versionspace.space.state.evidence import Evidence, Status
from versionspace.terms import MISSING, Value


class ExampleQueue:
    """Evidence, and the examples that wait to join it.

    `known_status` stays for as long as a certificate vouches for it.
    """

    def __init__(self, evidence: Evidence) -> None:
        self.logic = evidence.logic
        self.known_status: Status | None = None
        self._evidence = evidence
        self._certificate: Certificate | None = None
        self._was_ended_by_positive = False
        # One flat list: an object for each row would keep the garbage collector busy.
        self._values: list[Value] = []
        self._signs: list[bool] = []
        self._accepted: dict[int, set[Value]] = {
            index: {MISSING} for index in self.logic.having("fallible")
        }

    def add(self, values: Sequence[Value], positive: bool) -> None:
        if self._accepted:
            self.accept(values)
        if self.known_status:
            certificate = self._certificate = self._certificate or self._new_certificate()
            if not (certificate and certificate.holds(values, positive)):
                self.known_status = self._certificate = None
                self._was_ended_by_positive = positive
        self._values += values
        self._signs.append(positive)

    def accept(self, values: Sequence[Value]) -> None:
        """Let a user's kind refuse a value now, before the example is part of the space."""
        for index, accepted in self._accepted.items():
            if values[index] not in accepted:
                self.logic.accept(index, [values[index]])
                accepted.add(values[index])

    @property
    def evidence(self) -> Evidence:
        """The space, once the examples in the queue have joined it as one batch."""
        if self._signs:
            numeric, width = set(self.logic.having("numeric")), len(self.logic.language.names)
            cells = (self._values[index::width] for index in range(width))
            columns = [column_of(each, numeric=i in numeric) for i, each in enumerate(cells)]
            self._evidence = self._evidence.extended(columns, np.array(self._signs, np.bool_))
            self._values, self._signs = [], []
        return self._evidence

    @property
    def status(self) -> Status:
        if self.known_status is None:
            self.known_status = self.evidence.status
        return self.known_status

    def _new_certificate(self) -> Certificate | None:
        """A certificate for the status, which was read just before this example."""
        if not pays():
            return None
        after_positive = self._was_ended_by_positive
        return status_certificate(self._evidence, self._tester, after_positive=after_positive)

    @cached_property
    def _tester(self) -> Tester:
        return Tester(self.logic)
