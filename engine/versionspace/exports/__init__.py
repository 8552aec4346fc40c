"""A model in another language."""

from typing import Any

from versionspace.errors import InputError
from versionspace.models import checked_model
from versionspace.space import VersionSpace


def export(model: Any, to: str, table: str = "data") -> str:
    """The model as a Prolog file, for `prolog`, or as a query on `table`, for `sql`.

    For `clauses`, it is the definition of a relational target.
    For `markdown` and `latex`, it is the trace of a version space as a worked solution.
    """
    model = checked_model(model)
    match to:
        case "prolog":
            from versionspace.exports.prolog import to_prolog

            return to_prolog(model)
        case "clauses":
            from versionspace.exports.clauses import to_clauses

            return to_clauses(model)
        case "sql":
            from versionspace.exports.sql import decisions_sql, space_sql

            if isinstance(model, VersionSpace):
                return space_sql(model, table)
            return decisions_sql(model.decisions, table)
        case "markdown" | "latex" if isinstance(model, VersionSpace):
            from versionspace.views.worked import worked_solution

            return worked_solution(model, to)
        case "markdown" | "latex":
            raise InputError(
                "A worked solution is the trace of a version space, and this is "
                f"{model.noun}. For a page about it, use `versionspace report`."
            )
    raise InputError(f"The formats are prolog, clauses, sql, markdown and latex, not {to!r}.")
