"""Relational evidence, which still answers where the clauses are too many to list."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress

import numpy as np

from versionspace.bridge import Handle
from versionspace.columns import Column, Flags, column_of
from versionspace.errors import UnlistedError
from versionspace.logic import Hypothesis
from versionspace.space.state.evidence import Evidence, Status
from versionspace.terms import ANY, Value


@dataclass(frozen=True, eq=False)
class ClauseEvidence(Evidence):
    """The atoms to be `covered` and `excluded`, beside the floor and the negatives.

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
        count, positives = self.count + len(positive), self.positives + len(covered)
        return replace(atoms, count=count, positives=positives, floors=((),), obstacle=obstacle)

    def _listed_afresh(self) -> Evidence:
        """More positives leave fewer clauses."""
        start = replace(self.empty(self.logic), covered=self.covered, excluded=self.excluded)
        atoms = self.covered + self.excluded
        positive = np.arange(len(atoms)) < len(self.covered)
        return Evidence.extended(start, [column_of(atoms, numeric=False)], positive)

    @cached_property
    def left_out(self) -> list[int]:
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
        return self._shortest[:2] if self.obstacle else super().proof

    @cached_property
    def is_collapsed(self) -> bool:
        return self.status == "collapsed" if self.obstacle else super().is_collapsed

    def specific(self) -> Iterator[Hypothesis]:
        return self._known([]) if self.obstacle else super().specific()

    def general(self) -> Iterator[Hypothesis]:
        return self._known(self._shortest[2]) if self.obstacle else super().general()

    def _known(self, first: list[Hypothesis]) -> Iterator[Hypothesis]:
        """A boundary, of which an open space knows only the `first` members."""
        status, witnesses = self.proof
        yield from first if status == "open" else witnesses
        if status == "open" and first != [Hypothesis(self.logic, ())]:
            raise UnlistedError(str(self.obstacle))

    @cached_property
    def _shortest(self) -> tuple[Status, list[Hypothesis], list[Hypothesis]]:
        logic, atoms = self.logic, (self.covered, self.excluded)
        status, *found = logic.ask("clauses/fitting", "shortest_general", *atoms)
        witnesses, general = (
            [Hypothesis(logic, () if clause == ANY else ((0, clause),)) for clause in clauses]
            for clauses in found
        )
        return status, witnesses, general


def sides(column: Column, positive: Flags) -> tuple[tuple[Value, ...], tuple[Value, ...]]:
    """The positive atoms, and the negative ones."""
    atoms = column.cells()
    return tuple(compress(atoms, positive)), tuple(compress(atoms, ~positive))
