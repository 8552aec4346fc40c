"""Budgets, which count steps and not seconds, and reports of progress."""

from collections.abc import Callable
from typing import TypeAlias

from versionspace.errors import InputError
from versionspace.limits import MAX_STEPS

Progress: TypeAlias = Callable[[int, int], None]
"""Called now and then with how much is done, and how much there is in all."""


def steps_of(budget: float | None, default: int) -> int:
    """A caller's budget, which is None for the default and `math.inf` for no limit."""
    if budget is None:
        return default
    if isinstance(budget, bool | str) or not hasattr(budget, "__float__") or not budget >= 0:
        raise InputError(f"A budget is a number of steps, or math.inf, not {budget!r}.")
    return int(min(budget, MAX_STEPS))
