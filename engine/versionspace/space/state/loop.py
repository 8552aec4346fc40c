"""The incremental loop: examples go in one at a time, and reach Prolog when a result is read."""

from collections.abc import Sequence

import numpy as np

from versionspace.space.state.columns import column_of
from versionspace.space.state.evidence import Evidence, Status
from versionspace.space.state.watch import Watch
from versionspace.terms import MISSING, Value


class Loop:
    """Queues examples, and keeps the last status until a `Watch` says that one may change it."""

    def __init__(self, evidence: Evidence) -> None:
        self.logic = evidence.logic
        self._evidence = evidence
        # One flat list: an object for each row would keep the garbage collector busy.
        self._values: list[Value] = []
        self._signs: list[bool] = []
        self.known_status: Status | None = None
        self._watch: Watch | None = None
        self._accepted: dict[int, set[Value]] = {
            index: {MISSING} for index in self.logic.having("fallible")
        }

    def add(self, values: Sequence[Value], positive: bool) -> None:
        if self._accepted:
            self.accept(values)
        if self.known_status and self._watch and not self._watch.is_idle(values, positive):
            self.known_status = None
        self._values += values
        self._signs.append(positive)

    @property
    def evidence(self) -> Evidence:
        if self._signs:
            numeric, width = set(self.logic.having("numeric")), len(self._evidence.floors)
            columns = [
                column_of(self._values[index::width], numeric=index in numeric)
                for index in range(width)
            ]
            extended = self._evidence.extended(columns, np.array(self._signs, np.bool_))
            self._evidence, self._values, self._signs = extended, [], []
        return self._evidence

    @property
    def status(self) -> Status:
        if self.known_status is None:
            evidence = self.evidence
            status, witnesses = evidence.proof
            self._watch = Watch(
                evidence, witnesses, new_values=status == "converged", previous=self._watch
            )
            self.known_status = status
        return self.known_status

    def accept(self, values: Sequence[Value]) -> None:
        """Let a user's kind refuse a value now, before the example is part of the space."""
        for index, accepted in self._accepted.items():
            if values[index] not in accepted:
                self.logic.accept(index, [values[index]])
                accepted.add(values[index])
