"""Bringing a file of an earlier format up to date, so that `from_data` knows only the newest.

A step changes the `language` or `model` of an `Envelope` in place. The data are not yet checked, so
a step may simply index them: the errors that damaged data then cause are reported as damage.
"""

from collections.abc import Callable

from versionspace.errors import damaged
from versionspace.models.format import VERSION, Envelope


def _best_fit_without_search(saved: Envelope) -> None:
    """Version 1 kept the hypothesis alone."""
    if saved.type == "best_fit":
        saved.model["search"] = None


_STEPS: dict[int, list[Callable[[Envelope], None]]] = {
    1: [
        _best_fit_without_search,
    ],
}
"""For each version, the steps that lead to the next, in order."""


def migrate(saved: Envelope) -> None:
    try:
        for version in range(saved.version, VERSION):
            for step in _STEPS[version]:
                step(saved)
    except (AttributeError, LookupError, TypeError):
        raise damaged("data") from None
    saved.version = VERSION
