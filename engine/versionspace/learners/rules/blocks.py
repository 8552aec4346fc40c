"""The blocks of a dynamic space. Most examples change no block, and never reach Prolog."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import TypeAlias

from versionspace.accelerators import pays, thresholds
from versionspace.accelerators.certificate import Conjunction, Tester
from versionspace.logic import UNCONSTRAINED, Floor, Logic
from versionspace.space.state.evidence import Evidence
from versionspace.space.state.queue import ExampleQueue
from versionspace.terms import MISSING, Value

Row: TypeAlias = Sequence[Value]


class Block:
    """Some positives, by their rows, and their version space against all the negatives.

    One member of S is its *witness*. While an example leaves the witness consistent, the space
    survives, so the example is only queued.
    """

    def __init__(self, members: list[int], evidence: Evidence, negatives: "Negatives") -> None:
        self.members, self.floors = members, evidence.floors
        self._queue, self._negatives, self._queued = (
            ExampleQueue(evidence),
            negatives,
            len(negatives.rows),
        )
        (self._witness,) = negatives.tester.conjunctions(
            [next(evidence.specific()).conditions or ()]
        )
        self._constrained = [i for i, floor in enumerate(self.floors) if floor != UNCONSTRAINED]

    @property
    def evidence(self) -> Evidence:
        for row in self._negatives.rows[self._queued :]:
            self._queue.add(row, False)
        self._queued = len(self._negatives.rows)
        return self._queue.evidence

    def covers(self, row: Row) -> bool:
        return _meets(row, self._witness)

    def takes_unchanged(self, row: Row) -> bool:
        """Whether a positive, with its missing values, leaves the witness as it is."""
        return self.covers(row) and all(row[index] != MISSING for index in self._constrained)

    def add(self, number: int, row: Row) -> None:
        self._queue.add(row, True)
        self.members.append(number)

    def with_negative(self, row: Row) -> Evidence:
        return _extended(self.evidence, row, False)


class Negatives:
    """The negatives, which all blocks share. `queue` holds the space of these alone."""

    def __init__(self, logic: Logic) -> None:
        self.logic, self.tester, self.queue = (
            logic,
            Tester(logic),
            ExampleQueue(Evidence.empty(logic)),
        )
        self.rows: list[Row] = []
        # The tests of `hopeful` are for values that are not missing.
        self._complete: list[Row] = []
        self._are_plain = not logic.having("composed") and not logic.having("clause")

    def add(self, row: Row) -> None:
        self.queue.add(row, False)
        self.rows.append(row)
        if self._are_plain and MISSING not in row:
            self._complete.append(row)

    def hopeful(self, blocks: Sequence[Block], row: Row) -> Iterator[Block]:
        """The blocks, less some whose least generalization with a positive covers a negative."""
        if not self._complete or len(blocks) < 2 or not pays():
            yield from blocks
            return
        floors = [_known_floors(block.floors, row) for block in blocks]
        asked = list(dict.fromkeys(floor for own in floors for floor in own))
        answers = self.logic.widened((index, floor, [row[index]]) for index, floor in asked)
        conditions = {
            key: [(key[0], one) for one in floor if floor != UNCONSTRAINED]
            for key, floor in zip(asked, answers, strict=True)
        }
        joins = [[one for key in own for one in conditions[key]] for own in floors]
        for block, tests in zip(blocks, self.tester.conjunctions(joins), strict=True):
            recent = islice(reversed(self._complete), thresholds.NEGATIVES_TRIED_ON_A_BLOCK)
            if not any(_meets(negative, tests) for negative in recent):
                yield block


def with_positive(evidence: Evidence, row: Row) -> Evidence:
    """A block is a rule, so it must cover its positives as they are, and not once completed."""
    floors = zip(row, evidence.floors, strict=True)
    opened = tuple(UNCONSTRAINED if value == MISSING else floor for value, floor in floors)
    return _extended(replace(evidence, floors=opened), row, True)


def _extended(evidence: Evidence, row: Row, positive: bool) -> Evidence:
    queue = ExampleQueue(evidence)
    queue.add(row, positive)
    return queue.evidence


def _known_floors(floors: Sequence[Floor], row: Row) -> list[tuple[int, Floor]]:
    """The floors that may still constrain their attributes once the row has joined."""
    return [(i, f) for i, f in enumerate(floors) if f != UNCONSTRAINED and row[i] != MISSING]


def _meets(row: Row, tests: Conjunction) -> bool:
    for index, test in tests:  # noqa: SIM110  A generator is twice as slow.
        if not test(row[index]):
            return False
    return True
