"""Where and why a space collapsed. Each answer is found when it is first read."""

from contextlib import suppress
from functools import cached_property

from versionspace.budgets import Budget, BudgetSpent, steps_of
from versionspace.errors import UnlistedError
from versionspace.limits import COLLAPSE_STEPS, MAX_EXPLAINED_ERRORS, MORE_RULES_TRIED, PROOF_STEPS
from versionspace.reading import Examples
from versionspace.space.explaining.conflict import conflict_rows
from versionspace.space.explaining.diagnosis import collapsing_count, diagnosis, is_listable, trials
from versionspace.space.explaining.prefixes import holds_from
from versionspace.space.state.disjunctions import DisjunctiveEvidence
from versionspace.space.state.evidence import Evidence


class Collapse:
    """The explanation of collapsed evidence. Examples are counted from 1.

    A few positives may leave far more clauses than all of them do. So in a relational language,
    each of `at`, `conflict` and `diagnosis` takes up to `budget` steps, and the first two are None
    past them.
    """

    def __init__(self, evidence: Evidence, examples: Examples, budget: float | None = None) -> None:
        self.evidence, self.examples = evidence, examples
        self.budget = steps_of(budget, COLLAPSE_STEPS)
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
        if not self.is_budgeted:
            return True
        rows = [row for row in self._rows or () if self.examples.positive[row]]
        return is_listable(self.evidence.logic, self.examples.take(rows), self.budget // 8)

    @cached_property
    def rules_needed(self) -> int | None:
        """The lowest `limit rules K` that would fit, if a short search finds that a few do."""
        examples, language = self.examples, self.examples.language
        if any(self.evidence.tolerate) or examples.extract or language.recursive:
            return None
        empty = DisjunctiveEvidence.empty(self.evidence.logic)
        evidence = empty.extended(examples.columns, examples.positive)
        least, most = language.most_rules + 1, language.most_rules + MORE_RULES_TRIED
        with suppress(BudgetSpent, UnlistedError):
            return evidence.fewest_rules(least, most, Budget(PROOF_STEPS))
        return None

    @cached_property
    def diagnosis(self) -> tuple[str, ...]:
        """Why no clause fits, and what would help. It is empty for a table."""
        if not self.examples.language.relational:
            return ()
        return diagnosis(self.evidence, self.examples, self.budget)

    @cached_property
    def _count(self) -> int | None:
        with suppress(UnlistedError):
            if not self.is_budgeted:
                return holds_from(self._empty, self.examples, lambda state: state.is_collapsed)
            with trials(self.evidence, self.budget) as empty:
                return collapsing_count(empty, self.examples)
        return None

    @cached_property
    def _rows(self) -> list[int] | None:
        if not self.seeks_conflict or self._count is None:
            return None
        with suppress(UnlistedError):
            return conflict_rows(self._empty, self.examples, self._count, self.budget)
        return None
