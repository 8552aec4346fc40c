"""A model in another language."""

from typing import Any

from versionspace.errors import InputError
from versionspace.models.registry import type_of


def export(model: Any, to: str, table: str = "data") -> str:
    """The model as a Prolog file, for `prolog`, or as a query on `table`, for `sql`.

    For `clauses`, it is the definition of a relational target.
    For `markdown` and `latex`, it is the trace of a version space as a worked solution.
    """
    if to in ("markdown", "latex"):
        if type_of(model).name != "space":
            raise InputError(
                f"A worked solution is the trace of a version space, and this is "
                f"{type_of(model).noun}. For a page about it, use `versionspace report`."
            )
        from versionspace.views.worked import worked_solution

        return worked_solution(model, to)
    if to == "prolog":
        from versionspace.models.prolog import to_prolog

        return to_prolog(model)
    if to == "clauses":
        from versionspace.models.clauses import to_clauses

        return to_clauses(model)
    if to != "sql":
        raise InputError(f"The formats are prolog, clauses, sql, markdown and latex, not {to!r}.")
    if type_of(model).name == "space":
        raise InputError(
            "A version space holds many hypotheses, and exports only --to prolog. For SQL, save "
            "one from `learn --best-fit`, or the model of `rules` or `tree`."
        )
    from versionspace.models.sql import to_sql

    return to_sql(model.decisions, table)
