"""Whether some clause, or some set of clauses, fits.

A clause must cover its positives, so only the features that do are of use, and between them they
must exclude the negatives: a search for a hitting set. For several clauses, the positives are
parted into blocks, each with a clause of its own. Features are added size by size until something
fits, so it takes all of them only to prove that nothing does.

A few examples have far fewer distinct features than all. So the search sees only a *sample*. Prolog
runs what it finds on all the examples, and some of those that come out wrong join the sample.
"""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import compress
from typing import NamedTuple

import numpy as np

from versionspace.bridge import call
from versionspace.budgets import Budget, BudgetSpent
from versionspace.clauses.bindings import Bindings, Variable
from versionspace.clauses.conjunctions import Condition
from versionspace.clauses.enumeration import Clause, Clauses, Head, rows_covered
from versionspace.clauses.features import Features
from versionspace.clauses.relations import INFERENCES_PER_STEP, Relations, row_keys, share_of
from versionspace.clauses.spelling import reduced
from versionspace.columns import Flags, Rows
from versionspace.language import Language
from versionspace.language.language import prepared
from versionspace.row_sets import Bits, flags_of, mask_of, rows_of
from versionspace.terms import Constraint, Value

_POSITIVES_COMPARED = 8
"""So many are tried in every block, to find one that has few places."""


class Witness(NamedTuple):
    """Clauses that fit, and the atoms that they cover between them."""

    clauses: list[Constraint]
    covered: Flags


class ClauseFinder:
    """Finds the clauses of a space for any choice of `atoms` as examples.

    `positive` and `negative` mark the atoms that may be given each sign. An instance that is to be
    classified has both marks.
    """

    def __init__(
        self,
        language: Language,
        atoms: Sequence[Value],
        positive: Flags,
        negative: Flags,
        budget: Budget,
    ) -> None:
        self._language, self._atoms, self._budget = language, atoms, budget
        self._relations = Relations(language, atoms, budget)
        self.conflicting = np.zeros(len(atoms), np.bool_)
        """The examples that sufficed for the last proof that nothing fits."""
        self._positive, self._negative = positive, negative
        self._keys = row_keys(self._relations.examples, len(atoms))
        self._covered: dict[Constraint, Flags] = {}
        self._take(np.flatnonzero(positive)[:1])

    def _take(self, sample: Rows) -> None:
        relations, self._sample = self._relations, sample
        variables = list(map(Variable, relations.head_types))
        columns = [column[sample] for column in relations.examples]
        signs = self._positive[sample], self._negative[sample]
        examples = Bindings(variables, columns, *signs, relations.room.for_body)
        self._clauses = Clauses(Features(relations, math.inf), examples)
        self._hard: list[Bits] = []

    def allow(self, steps: int) -> None:
        """From now on, the searches raise `BudgetSpent` past so many steps."""
        self._budget.steps = self._budget.spent + steps

    def fitting(
        self, positives: Flags, negatives: Flags, most: int, errors: tuple[int, int] = (0, 0)
    ) -> Witness | None:
        """Up to `most` clauses that fit, or None if it is proved that there are none.

        One clause may make `errors`: miss so many positives, and cover so many negatives.
        """
        self.conflicting = positives | negatives
        both = np.intersect1d(self._keys[positives], self._keys[negatives])
        if len(both) and not any(errors):
            self.conflicting &= self._keys == both[0]
            return None
        if most > 1 or errors[0] or not self._relations.real_places:
            return self._searched(positives, negatives, most, errors)
        # The search tries each threshold, where a listing takes just the tightest ones. So a
        # listing may reach further, if the positives are many.
        with suppress(BudgetSpent), share_of(self._budget, self._budget.left // 8):
            return self._searched(positives, negatives, most, errors)
        return self._listed(positives, negatives, errors[1])

    def _searched(
        self, positives: Flags, negatives: Flags, most: int, errors: tuple[int, int]
    ) -> Witness | None:
        while (found := self._fitting_sample(positives, negatives, most, errors)) is not None:
            witness = self._run([reduced(self._relations, clause) for clause in found])
            wrong = positives & ~witness.covered, negatives & witness.covered
            if all(rows.sum() <= allowed for rows, allowed in zip(wrong, errors, strict=True)):
                return witness
            self._grow(*wrong)
        self.conflicting &= np.isin(np.arange(len(positives)), self._sample)
        return None

    def _listed(self, positives: Flags, negatives: Flags, may_cover: int) -> Witness | None:
        atoms = [list(compress(self._atoms, flags)) for flags in (positives, negatives)]
        asked = prepared(self._language), (), *atoms, self._budget.left * INFERENCES_PER_STEP
        if (answer := call("clauses/unlisted", "nearest_clause", *asked)) == "uncounted":
            self._budget.record(self._budget.left)
            raise BudgetSpent
        clause, wrong, inferences = answer
        self._budget.record(inferences // INFERENCES_PER_STEP)
        return self._run([clause]) if wrong <= may_cover else None

    def _fitting_sample(
        self, positives: Flags, negatives: Flags, most: int, errors: tuple[int, int]
    ) -> list[Clause] | None:
        clauses = self._clauses
        signs = mask_of(positives[self._sample]), mask_of(negatives[self._sample])
        while (found := _Trial(clauses, *signs, *errors, self._hard).program(most)) is None:
            if clauses.feature_size < clauses.largest - 1:
                clauses.add_features(clauses.feature_size + 1)
            elif clauses.features.is_complete and not self._relations.has_open_answers:
                return None
            else:
                raise BudgetSpent
        return found

    def _run(self, constraints: list[Constraint]) -> Witness:
        relations, count = self._relations, len(self._atoms)
        covered = np.zeros(count, np.bool_)
        for constraint in constraints:
            if constraint not in self._covered:
                self._budget.record(500 + 2 * count)
                rows = call("programs/spelling", "clause_coverage", relations.problem, constraint)
                self._covered[constraint] = flags_of([rows], count)[0]
            covered |= self._covered[constraint]
        return Witness(constraints, covered)

    def _grow(self, missed: Flags, covered: Flags) -> None:
        """Its features must be found anew, so the sample grows by a share of its size."""
        is_new = np.ones(len(missed), np.bool_)
        is_new[self._sample] = False
        if not (is_new & (missed | covered)).any():
            raise BudgetSpent  # Prolog proves the clause in a way that the search passed over.
        share = 1 + len(self._sample) // 8
        wrong = [np.flatnonzero(is_new & rows)[:share] for rows in (missed, covered)]
        instances = np.flatnonzero(is_new & self._positive & self._negative)[: 4 * share]
        self._take(np.unique(np.concatenate([self._sample, *wrong, instances])))


@dataclass
class _Trial:
    """One search among the features that are known. A block is a set of positives."""

    clauses: Clauses
    positives: Bits
    negatives: Bits
    may_miss: int
    may_cover: int
    hard: list[Bits]
    """Positives that once had no place. They tend to have none again, so they come first."""
    _of_block: dict[Bits, Clause | None] = field(default_factory=dict)

    def program(self, most: int) -> list[Clause] | None:
        if self.positives.bit_count() <= self.may_miss:
            return []
        if most == 1:
            clause = self._clause_for(self.positives)
            return [clause] if clause else None
        stack: list[tuple[Bits, ...]] = [()]
        while stack:
            blocks = stack.pop()
            program = [clause for block in blocks if (clause := self._clause_for(block))]
            if not (left := self.positives & ~rows_covered(program)):
                return program
            stack += reversed(self._fewest_places(blocks, left, most))
        return None

    def _fewest_places(
        self, blocks: tuple[Bits, ...], left: Bits, most: int
    ) -> list[tuple[Bits, ...]]:
        """The ways to put one of the positives `left` into a block, or into a new one."""
        rows = rows_of(left)
        spread = [1 << row for row in rows[:: len(rows) // _POSITIVES_COMPARED + 1].tolist()]
        choices = []
        for positive in [*(each for each in self.hard if each & left), *spread]:
            places = [
                (*blocks[:place], block | positive, *blocks[place + 1 :])
                for place, block in enumerate((*blocks, 0)[:most])
                if self._clause_for(block | positive)
            ]
            if not places and positive not in self.hard:
                self.hard.append(positive)
            if len(places) <= 1:
                return places
            choices.append(places)
        return min(choices, key=len)

    def _clause_for(self, block: Bits) -> Clause | None:
        self.clauses.relations.budget.spend(2)
        if block not in self._of_block:
            conditions = self.clauses.conditions
            found = (
                clause
                for head, rows in self.clauses.heads
                if (block & ~rows).bit_count() <= self.may_miss
                for clause in self._extended(block, head, rows, (), conditions)
            )
            self._of_block[block] = next(found, None)
        return self._of_block[block]

    def _extended(
        self,
        block: Bits,
        head: Head,
        rows: Bits,
        chosen: tuple[Condition, ...],
        conditions: list[Condition],
    ) -> Iterator[Clause]:
        """The clauses that fit the block, and add some of the conditions to those `chosen`."""
        relations, wrong = self.clauses.relations, rows & self.negatives
        if wrong.bit_count() <= self.may_cover:
            yield self.clauses.clause(rows, head, chosen)
            return
        relations.budget.spend(5 + len(conditions) * (2 + rows.bit_length() // 1500) // 10)
        left = relations.room.for_body - sum(condition.cost for condition in chosen)
        kept, may_miss = block & rows, self.may_miss - (block & ~rows).bit_count()
        # Even together, the `weak` conditions cover too many negatives. So another one is needed.
        weak, needed, covered = [], [], wrong
        for condition in conditions:
            if (kept & ~condition.rows).bit_count() > may_miss or not wrong & ~condition.rows:
                continue
            if relations.room.fits(condition.cost, left):
                if (covered & condition.rows).bit_count() > self.may_cover:
                    covered &= condition.rows
                    weak.append(condition)
                else:
                    needed.append(condition)
        needed.sort(key=lambda condition: (wrong & condition.rows).bit_count())
        for place, condition in enumerate(needed):
            others = weak + needed[place + 1 :]
            yield from self._extended(
                block, head, rows & condition.rows, (*chosen, condition), others
            )
