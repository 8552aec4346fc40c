"""Relational evidence, which still answers where the clauses are too many to list."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress

import numpy as np

from versionspace.bridge import Handle
from versionspace.errors import UnlistedError
from versionspace.logic import Hypothesis
from versionspace.space.columns import column_of
from versionspace.space.evidence import Evidence, Status
from versionspace.tables.columns import Column, Flags
from versionspace.terms import ANY, Value


@dataclass(frozen=True, eq=False)
class ClauseEvidence(Evidence):
    """The atoms to be `covered` and `excluded`, beside the floor and the border.

    Where `obstacle` says why the floor is out of reach, it is left empty. The status and the first
    members of G then come from the shortest clauses that fit.
    """

    covered: tuple[Value, ...] = ()
    excluded: tuple[Value, ...] = ()

    def extended(self, columns: Sequence[Column], positive: Flags) -> Evidence:
        covered, excluded = sides(columns[0], positive)
        atoms = replace(self, covered=self.covered + covered, excluded=self.excluded + excluded)
        obstacle = self.obstacle
        try:
            if obstacle is None:
                return Evidence.extended(atoms, columns, positive)
            if covered:
                return atoms._listed_afresh()
        except UnlistedError as error:
            obstacle = str(error)
        counted = atoms._counting(columns, positive, len(excluded))
        return replace(counted, floors=((),), obstacle=obstacle)

    def _listed_afresh(self) -> Evidence:
        """More positives leave fewer clauses."""
        empty = Evidence.empty(self.logic)
        start = ClauseEvidence(
            self.logic, empty.floors, covered=self.covered, excluded=self.excluded
        )
        atoms = self.covered + self.excluded
        positive = np.arange(len(atoms)) < len(self.covered)
        return Evidence.extended(start, [column_of(atoms, numeric=False)], positive)

    @property
    def unseen(self) -> list[int]:
        return []

    @cached_property
    def space(self) -> Handle:
        if self.obstacle:
            raise UnlistedError(self.obstacle)
        return super().space

    def is_affordable(self, steps: int) -> bool:
        return not self.obstacle

    @cached_property
    def proof(self) -> tuple[Status, list[Hypothesis]]:
        if not self.obstacle:
            return super().proof
        status, members = self.logic.ask(
            "clauses/fitting", "shortest_general", self.covered, self.excluded
        )
        conditions = [() if member == ANY else ((0, member),) for member in members]
        return status, [Hypothesis(self.logic, each) for each in conditions]

    @cached_property
    def is_collapsed(self) -> bool:
        return self.status == "collapsed" if self.obstacle else super().is_collapsed

    def specific(self) -> Iterator[Hypothesis]:
        return self._if_complete(self.status != "open") if self.obstacle else super().specific()

    def general(self) -> Iterator[Hypothesis]:
        return self._first_general() if self.obstacle else super().general()

    def _if_complete(self, is_complete: bool) -> Iterator[Hypothesis]:
        if not is_complete:
            raise UnlistedError(str(self.obstacle))
        yield from self.proof[1]

    def _first_general(self) -> Iterator[Hypothesis]:
        status, members = self.proof
        yield from members
        if status == "open" and self.excluded:
            raise UnlistedError(str(self.obstacle))


def sides(column: Column, positive: Flags) -> tuple[tuple[Value, ...], tuple[Value, ...]]:
    """The positive atoms, and the negative ones."""
    atoms = column.cells()
    return tuple(compress(atoms, positive)), tuple(compress(atoms, ~positive))
