"""A model in another language."""

from typing import Any

from versionspace.errors import InputError
from versionspace.models.registry import type_of


def export(model: Any, to: str, table: str = "data") -> str:
    """The model as a Prolog file, for `prolog`, or as a query on `table`, for `sql`."""
    if to == "prolog":
        from versionspace.models.prolog import to_prolog

        return to_prolog(model)
    if to != "sql":
        raise InputError(f"A model exports to 'prolog' or 'sql', not to {to!r}.")
    if type_of(model).name == "space":
        raise InputError(
            "A version space holds many hypotheses, and exports only --to prolog. For SQL, save "
            "one from `learn --best-fit`, or the model of `rules` or `tree`."
        )
    from versionspace.models.sql import to_sql

    return to_sql(model.decisions, table)
