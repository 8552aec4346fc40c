"""The blocks of a dynamic space. Most examples change no block, and never reach Prolog."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeAlias

from versionspace.accelerators.certificate import Tester, passes
from versionspace.accelerators.hopeless_blocks import BlockFilter
from versionspace.logic import UNCONSTRAINED, Logic
from versionspace.space.state.evidence import Evidence
from versionspace.space.state.queue import ExampleQueue
from versionspace.terms import MISSING, Value

Row: TypeAlias = Sequence[Value]


class Block:
    """Some positives, by their rows, and their version space against all the negatives.

    One member of S is its *witness*. While an example leaves the witness consistent, the space
    survives, so the example is only queued.
    """

    def __init__(
        self, members: list[int], evidence: Evidence, negatives: "SharedNegatives"
    ) -> None:
        self.members, self.floors = members, evidence.floors
        self._queue, self._negatives = ExampleQueue(evidence), negatives
        self._queued = len(negatives.rows)
        witness = next(evidence.specific()).conditions or ()
        (self._witness,) = negatives.tester.conjunctions([witness])
        self._constrained = [i for i, floor in enumerate(self.floors) if floor != UNCONSTRAINED]

    @property
    def evidence(self) -> Evidence:
        for row in self._negatives.rows[self._queued :]:
            self._queue.add(row, False)
        self._queued = len(self._negatives.rows)
        return self._queue.evidence

    def covers(self, row: Row) -> bool:
        return passes(row, self._witness)

    def takes_unchanged(self, row: Row) -> bool:
        """Whether a positive, with its missing values, leaves the witness as it is."""
        return self.covers(row) and all(row[index] != MISSING for index in self._constrained)

    def add(self, number: int, row: Row) -> None:
        self._queue.add(row, True)
        self.members.append(number)

    def with_negative(self, row: Row) -> Evidence:
        return _extended(self.evidence, row, False)


class SharedNegatives:
    """The negatives, which all blocks share. `queue` holds the space of these alone."""

    def __init__(self, logic: Logic) -> None:
        self.tester, self.queue = Tester(logic), ExampleQueue(Evidence.empty(logic))
        self.filter = BlockFilter(logic, self.tester)
        self.rows: list[Row] = []

    def add(self, row: Row) -> None:
        self.queue.add(row, False)
        self.filter.add_negative(row)
        self.rows.append(row)


def with_positive(evidence: Evidence, row: Row) -> Evidence:
    """A block is a rule, so it must cover its positives as they are, and not once completed."""
    floors = zip(row, evidence.floors, strict=True)
    opened = tuple(UNCONSTRAINED if value == MISSING else floor for value, floor in floors)
    return _extended(replace(evidence, floors=opened), row, True)


def _extended(evidence: Evidence, row: Row, positive: bool) -> Evidence:
    queue = ExampleQueue(evidence)
    queue.add(row, positive)
    return queue.evidence
