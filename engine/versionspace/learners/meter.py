"""A search's budget. Steps are counted, not timed, so a result is the same on every machine."""

from versionspace.budgets import Progress

WORDS_PER_STEP = 1024
"""A step is about the work of testing one constraint on this many words of 64 rows."""

_REPORT_EVERY = 2000


class BudgetSpent(Exception):
    """Unwinds a search that may take no more steps."""


class Meter:
    def __init__(self, budget: int, progress: Progress | None) -> None:
        self.budget = budget
        self.spent = 0
        self._progress = progress

    @property
    def left(self) -> int:
        return self.budget - self.spent

    def spend(self, steps: int) -> None:
        """Account for some work. The last piece of work may overdraw the budget."""
        if self.left <= 0:
            raise BudgetSpent
        before, self.spent = self.spent, self.spent + steps
        if self._progress and self.spent // _REPORT_EVERY > before // _REPORT_EVERY:
            self._progress(min(self.spent, self.budget), self.budget)
