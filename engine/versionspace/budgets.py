"""Budgets of work, and reports of progress.

Work is counted in *steps* and not in seconds, so that a result is the same on every machine.
limits.py has the default budgets, and budgets.pl is the same for work in Prolog.
"""

from collections.abc import Callable
from typing import TypeAlias

from versionspace.errors import InputError
from versionspace.limits import MAX_STEPS

Progress: TypeAlias = Callable[[int, int], None]
"""Called now and then with how much is done, and how much there is in all."""

WORDS_PER_STEP = 1024
"""In NumPy, a step is about the work of testing one constraint on this many words of 64 rows."""

_STEPS_PER_REPORT = 2000


class BudgetSpent(Exception):
    """Unwinds a search that may take no more steps."""


class Budget:
    """The `steps` that some work may take, and how many it has `spent`."""

    def __init__(self, steps: int, progress: Progress | None = None) -> None:
        self.steps, self.spent = steps, 0
        self._progress = progress

    @property
    def left(self) -> int:
        return max(self.steps - self.spent, 0)

    def record(self, steps: int) -> None:
        """Count work that is done already, such as the steps that a Prolog call reports."""
        before, self.spent = self.spent, self.spent + steps
        if self._progress and self.spent // _STEPS_PER_REPORT > before // _STEPS_PER_REPORT:
            self._progress(min(self.spent, self.steps), self.steps)

    def spend(self, steps: int) -> None:
        """As `record`, but raise `BudgetSpent` if no step is left. The last work may overdraw."""
        if not self.left:
            raise BudgetSpent
        self.record(steps)

    def charge(self, steps: int) -> None:
        """Pay for work in advance, or raise `BudgetSpent` and pay nothing if too few are left."""
        if steps > self.left:
            raise BudgetSpent
        self.record(steps)


def steps_of(budget: float | None, default: int) -> int:
    """A caller's budget, which is None for the default and `math.inf` for no limit."""
    if budget is None:
        return default
    if isinstance(budget, bool | str) or not hasattr(budget, "__float__") or not budget >= 0:
        raise InputError(f"A budget is a number of steps, or math.inf, not {budget!r}.")
    return int(min(budget, MAX_STEPS))
