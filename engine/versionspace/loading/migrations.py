"""Bringing a file of an earlier format up to date, so that `from_data` knows only the newest.

A step changes the `language` or `model` of an `Envelope` in place. The data are not yet checked, so
a step may simply index them: the errors that damaged data then cause are reported as damage.
"""

from collections.abc import Callable

from versionspace.errors import damaged
from versionspace.language import Language
from versionspace.models.format import VERSION, Envelope
from versionspace.reading.format_one import migrate_examples, migrate_reader


def _best_fit_without_search(saved: Envelope) -> None:
    """Version 1 kept the hypothesis alone."""
    if saved.type == "best_fit":
        saved.model["search"] = None


def _schema_with_styles(saved: Envelope) -> None:
    """Version 1 knew less of how a column is written."""
    if "reader" in saved.model:
        migrate_reader(saved.model["reader"])
    if "examples" in saved.model:
        migrate_examples(saved.model["examples"], Language.from_data(saved.language).fields)


_STEPS: dict[int, list[Callable[[Envelope], None]]] = {
    1: [
        _best_fit_without_search,
        _schema_with_styles,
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
