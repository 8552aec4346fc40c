"""A model in another language."""

from typing import Any

from versionspace.errors import InputError
from versionspace.language import Language
from versionspace.models import checked_model
from versionspace.space import VersionSpace


def export(model: Any, to: str, table: str = "data", *, short: bool = False) -> str:
    """The model as a Prolog file, for `prolog`, or as a query on `table`, for `sql`.

    A `short` Prolog file has only the model's facts, and needs the versionspace pack.
    For `language`, it is the language of a model, or a `Language`, as a Prolog term.
    For `clauses`, it is the definition of a relational target.
    For `markdown` and `latex`, it is the trace of a version space as a worked solution.
    """
    if short and to != "prolog":
        raise InputError(f"Only an export to prolog can be short, not one to {to!r}.")
    if to == "language" or (to == "prolog" and isinstance(model, Language)):
        from versionspace.exports.prolog import language_to_prolog

        is_language = isinstance(model, Language)
        return language_to_prolog(model if is_language else checked_model(model).language)
    model = checked_model(model)
    match to:
        case "prolog":
            from versionspace.exports.prolog import to_prolog

            return to_prolog(model, short=short)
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
    raise InputError(
        f"The formats are prolog, language, clauses, sql, markdown and latex, not {to!r}."
    )
