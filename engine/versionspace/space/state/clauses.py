"""Relational evidence, which still answers where the clauses are too many to list.

Prolog lists clauses for S, G, the size and votes. Where `obstacle` says why it cannot, the status,
the verdicts and the first members of G come from the search of `clauses/fitting.py`. With several
rules, that search gives the status and the verdicts in any case.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress
from typing import TYPE_CHECKING, Self

import numpy as np

from versionspace.bridge import Handle, call
from versionspace.budgets import Budget, BudgetSpent
from versionspace.columns import Coded, Column, Flags
from versionspace.errors import UnlistedError
from versionspace.limits import CLAUSE_SEARCH_STEPS
from versionspace.logic import Hypothesis
from versionspace.space.state.disjunctions import DisjunctiveEvidence
from versionspace.space.state.evidence import Evidence, Status
from versionspace.terms import Value

if TYPE_CHECKING:  # A space of a table should not import the search.
    from versionspace.clauses.fitting import ClauseFinder, Witness


@dataclass(frozen=True, eq=False)
class RelationalEvidence(Evidence):
    """The atoms to be `covered` and `excluded`."""

    covered: tuple[Value, ...] = ()
    excluded: tuple[Value, ...] = ()

    def _with_atoms(self, column: Column, positive: Flags) -> Self:
        covered, excluded = sides(column, positive)
        return replace(self, covered=self.covered + covered, excluded=self.excluded + excluded)

    @property
    def is_searched(self) -> bool:
        """Whether the search is asked before any listing is.

        Without positives, a verdict would list all the clauses that cover its one atom.
        """
        return bool(self.obstacle) or not self.positives

    @cached_property
    def left_out(self) -> list[int]:
        return []

    def is_affordable(self, steps: int) -> bool:
        return not self.obstacle

    @cached_property
    def proof(self) -> tuple[Status, list[Hypothesis]]:
        if self.positives and self.is_searched:
            with suppress(BudgetSpent):
                if self._witness is None:
                    return "collapsed", []
                if members := self._near(self._witness, "two_members"):
                    return "open", members
        return super().proof

    @cached_property
    def is_collapsed(self) -> bool:
        if self.positives and self.is_searched:
            with suppress(BudgetSpent):
                return self._witness is None
        return super().is_collapsed

    def specific(self) -> Iterator[Hypothesis]:
        if self.is_collapsed:
            return
        if self.obstacle:
            raise UnlistedError(self.obstacle)
        yield from super().specific()

    def general(self) -> Iterator[Hypothesis]:
        if self.is_collapsed:
            return
        if not self.obstacle:
            yield from super().general()
        elif self._witness:
            yield from (members := self._near(self._witness, "some_general"))
            if not members:
                fitting = self._hypothesis(self._witness)
                raise UnlistedError(f"{self.obstacle} One hypothesis that fits is: {fitting}")
            # Without negatives, G is just the empty body.
            if self.excluded:
                raise UnlistedError(self.obstacle)

    def searched_sides(self, column: Column) -> tuple[Flags, Flags] | None:
        """For each atom, whether some hypothesis covers it, and whether some excludes it.

        None if a listing is to tell.
        """
        if not self.is_searched:
            return None
        atoms, most = column.cells(), self.logic.language.most_rules
        finder, signs = self._finder(atoms)
        found = np.zeros((2, len(atoms)), np.bool_)
        for sign, row in np.ndindex(2, len(atoms)):
            if found[sign, row]:
                continue
            trial = signs.copy()
            trial[sign, row] = True
            finder.allow(CLAUSE_SEARCH_STEPS)
            try:
                witness = finder.fitting(trial[0], trial[1], most)
            except BudgetSpent:
                if not self.obstacle:
                    return None
                raise UnlistedError(
                    f"The search could not tell whether all hypotheses agree on {atoms[row]}. "
                    f"{self.obstacle}"
                ) from None
            if witness:
                covered = witness.covered[: len(atoms)]
                found |= [covered, ~covered]
        return found[0], found[1]

    def searched_member(self, atom: Value, *, covers: bool) -> Hypothesis | None:
        """A member that covers the atom, or one that excludes it, if the search finds one."""
        finder, signs = self._finder([atom])
        signs[int(not covers), 0] = True
        with suppress(BudgetSpent):
            if witness := finder.fitting(signs[0], signs[1], self.logic.language.most_rules):
                return self._hypothesis(witness)
        return None

    def _finder(self, instances: Sequence[Value]) -> tuple["ClauseFinder", Flags]:
        """A search on these instances and then the examples, and the positives and negatives."""
        from versionspace.clauses.fitting import ClauseFinder

        parts = instances, self.covered, self.excluded
        is_instance, *signs = np.repeat(np.eye(3, dtype=np.bool_), list(map(len, parts)), axis=1)
        atoms = [atom for part in parts for atom in part]
        possible = signs[0] | is_instance, signs[1] | is_instance
        finder = ClauseFinder(self.logic.language, atoms, *possible, Budget(CLAUSE_SEARCH_STEPS))
        return finder, np.array(signs)

    @cached_property
    def _witness(self) -> "Witness | None":
        finder, (positives, negatives) = self._finder(())
        return finder.fitting(positives, negatives, self.logic.language.most_rules)

    def _hypothesis(self, witness: "Witness") -> Hypothesis:
        if not witness.clauses:
            return Hypothesis(self.logic, None)
        term = self.logic.ask("clauses/unlisted", "clauses_hypothesis", witness.clauses)
        return Hypothesis.from_term(self.logic, term)

    def _near(self, witness: "Witness", predicate: str) -> list[Hypothesis]:
        atoms = self.covered, self.excluded
        terms = self.logic.ask("clauses/unlisted", predicate, witness.clauses, *atoms)
        return [Hypothesis.from_term(self.logic, term) for term in terms]


@dataclass(frozen=True, eq=False)
class ClauseEvidence(RelationalEvidence):
    """A space of single clauses. While its floor is out of reach, that is left empty."""

    why_no_floor: str | None = None

    @property
    def obstacle(self) -> str | None:
        return self.why_no_floor

    def extended(self, columns: Sequence[Column], positive: Flags) -> Evidence:
        atoms, obstacle = self._with_atoms(columns[0], positive), self.obstacle
        try:
            if obstacle is None:
                return Evidence.extended(atoms, columns, positive)
            if positive.any():
                return atoms._listed_afresh()
        except UnlistedError as error:
            obstacle = str(error)
        count, positives = self.count + len(positive), len(atoms.covered)
        return replace(atoms, count=count, positives=positives, floors=((),), why_no_floor=obstacle)

    def _listed_afresh(self) -> Evidence:
        """More positives leave fewer clauses."""
        start = replace(self.empty(self.logic), covered=self.covered, excluded=self.excluded)
        atoms = self.covered + self.excluded
        return Evidence.extended(
            start, [Coded.of(atoms)], np.arange(len(atoms)) < len(self.covered)
        )

    @cached_property
    def space(self) -> Handle:
        if self.obstacle:
            raise UnlistedError(self.obstacle)
        return super().space


@dataclass(frozen=True, eq=False)
class ProgramEvidence(RelationalEvidence, DisjunctiveEvidence):
    """A space of sets of clauses. Any listing takes far longer than the search does."""

    def extended(self, columns: Sequence[Column], positive: Flags) -> Self:
        return DisjunctiveEvidence.extended(
            self._with_atoms(columns[0], positive), columns, positive
        )

    @property
    def is_searched(self) -> bool:
        return True

    @cached_property
    def obstacle(self) -> str | None:
        try:
            call("disjunctions", "first_member", self.space)
        except UnlistedError as error:
            return str(error)
        return None


def sides(column: Column, positive: Flags) -> tuple[tuple[Value, ...], tuple[Value, ...]]:
    """The positive atoms, and the negative ones."""
    atoms = column.cells()
    return tuple(compress(atoms, positive)), tuple(compress(atoms, ~positive))
