"""Where and why a space collapsed. Each answer is found when it is first read."""

from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from versionspace.budgets import Budget, BudgetSpent, steps_of
from versionspace.errors import UnlistedError
from versionspace.limits import (
    CLAUSE_SEARCH_STEPS,
    MAX_EXPLAINED_ERRORS,
    MORE_RULES_TRIED,
    PROOF_STEPS,
)
from versionspace.reading import Examples
from versionspace.space.explaining.conflict import conflict_rows
from versionspace.space.explaining.prefixes import holds_from
from versionspace.space.state.disjunctions import DisjunctiveEvidence
from versionspace.space.state.evidence import Evidence

if TYPE_CHECKING:  # A space of a table should not import the search among clauses.
    from versionspace.space.explaining.diagnosis import Diagnosis


class Collapse:
    """The explanation of collapsed evidence. Examples are counted from 1.

    A few positives may leave far more clauses than all of them do. So in a relational language,
    each of `at`, `conflict` and `diagnosis` takes up to `budget` steps, and the first two are None
    past them.
    """

    def __init__(self, evidence: Evidence, examples: Examples, budget: float | None = None) -> None:
        self.evidence, self.examples = evidence, examples
        self.budget = steps_of(budget, CLAUSE_SEARCH_STEPS)
        self._empty = evidence.empty(evidence.logic, evidence.tolerate)
        self.is_budgeted = examples.language.relational

    @property
    def at(self) -> int | None:
        """The example from which the space has been empty."""
        return None if self._count is None else self.examples.number(self._count - 1)

    @property
    def conflict(self) -> list[int] | None:
        """Examples that no hypothesis fits together. None can be left out."""
        return None if self._rows is None else list(map(self.examples.number, self._rows))

    @property
    def seeks_conflict(self) -> bool:
        """False where so many errors are tolerated that a conflict would be too long to read."""
        return sum(self.evidence.tolerate) <= MAX_EXPLAINED_ERRORS

    @property
    def can_list_positives(self) -> bool:
        """Whether the S of the conflict's positives is cheap enough to show as an aside."""
        return self._relational is None or self._relational.is_listable(self._rows or [])

    @cached_property
    def rules_needed(self) -> int | None:
        """The lowest `limit rules K` that would fit, if a short search finds that a few do."""
        examples, language = self.examples, self.examples.language
        if any(self.evidence.tolerate) or examples.extract or language.recursive:
            return None
        least, most = language.most_rules + 1, language.most_rules + MORE_RULES_TRIED
        if self._relational:
            return self._relational.fewest_rules(least, most)
        empty = DisjunctiveEvidence.empty(self.evidence.logic)
        evidence = empty.extended(examples.columns, examples.positive)
        with suppress(BudgetSpent, UnlistedError):
            return evidence.fewest_rules(least, most, Budget(PROOF_STEPS))
        return None

    @cached_property
    def diagnosis(self) -> tuple[str, ...]:
        """Why no clause fits, and what would help. It is empty for a table."""
        return tuple(self._relational.texts()) if self._relational else ()

    @cached_property
    def _relational(self) -> "Diagnosis | None":
        if not self.examples.language.relational:
            return None
        from versionspace.space.explaining.diagnosis import Diagnosis

        return Diagnosis(self.evidence, self.examples, self.budget)

    @cached_property
    def _count(self) -> int | None:
        if self._relational:
            return self._relational.count()
        with suppress(UnlistedError):
            return holds_from(self._empty, self.examples, lambda state: state.is_collapsed)
        return None

    @cached_property
    def _rows(self) -> list[int] | None:
        if not self.seeks_conflict or self._count is None:
            return None
        if self._relational:
            return self._relational.conflict(self._count)
        with suppress(UnlistedError):
            return conflict_rows(self._empty, self.examples, self._count)
        return None
