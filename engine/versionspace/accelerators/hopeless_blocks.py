"""Telling, without learning it, that a positive would collapse a block of a dynamic space.

It would if the block's least generalization with the positive covers a negative. One call to Prolog
gives those of all the blocks, and the latest negatives are tried on them in Python.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

from versionspace.accelerators import pays, thresholds
from versionspace.accelerators.certificate import Tester, passes
from versionspace.logic import UNCONSTRAINED, Floor, Logic
from versionspace.terms import MISSING, Value


class BlockFilter:
    """Keeps the negatives that lack no value, since its tests hold only for those."""

    def __init__(self, logic: Logic, tester: Tester) -> None:
        self._logic, self._tester = logic, tester
        self._negatives: list[Sequence[Value]] = []
        self._applies = not logic.having("composed") and not logic.having("clause")

    def add_negative(self, row: Sequence[Value]) -> None:
        if self._applies and MISSING not in row:
            self._negatives.append(row)

    def hopeful(self, blocks: Sequence[Sequence[Floor]], row: Sequence[Value]) -> Iterator[int]:
        """The places of the blocks, given by their floors, that may survive a positive."""
        if not self._negatives or len(blocks) < 2 or not pays():
            yield from range(len(blocks))
            return
        narrow = [
            [(i, floor) for i, floor in enumerate(floors) if floor != UNCONSTRAINED]
            for floors in blocks
        ]
        asked = [*{(i, floor): None for own in narrow for i, floor in own if row[i] != MISSING}]
        answers = self._logic.widened((index, floor, [row[index]]) for index, floor in asked)
        conditions = {
            key: [(key[0], constraint) for constraint in floor]
            for key, floor in zip(asked, answers, strict=True)
            if floor != UNCONSTRAINED
        }
        joins = [[one for key in own for one in conditions.get(key, ())] for own in narrow]
        for place, tests in enumerate(self._tester.conjunctions(joins)):
            recent = islice(reversed(self._negatives), thresholds.NEGATIVES_TRIED_ON_A_BLOCK)
            if not any(passes(negative, tests) for negative in recent):
                yield place
