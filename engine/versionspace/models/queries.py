"""Prolog goals about a model."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from versionspace.bridge import pages
from versionspace.errors import InputError
from versionspace.logic import Hypothesis
from versionspace.logic.forms import form_json
from versionspace.models.in_prolog import InProlog
from versionspace.terms import Term

Style: TypeAlias = Literal["data", "text"]
Solution: TypeAlias = dict[str, Any]


@dataclass(frozen=True)
class Query:
    """A user's goal, the most solutions wanted, and the style in which to give their values."""

    goal: str
    limit: int | None
    style: Style

    def __post_init__(self) -> None:
        goal, limit, style = self.goal, self.limit, self.style
        if not isinstance(goal, str):
            raise InputError("A goal is Prolog text, such as 'g(H)'.")
        if limit is not None and not (hasattr(limit, "__index__") and limit >= 0):
            raise InputError(f"A limit is a number of solutions, or None for all, not {limit!r}.")
        if style not in ("data", "text"):
            raise InputError(f"The style of solutions is 'data' or 'text', not {style!r}.")

    def solutions(self, model: InProlog) -> Iterator[Solution]:
        goal = self.goal
        request = goal, self.style, "infinite" if self.limit is None else self.limit
        # One at a time, since the search for a further solution may raise or never end.
        found = pages(
            "library/query", "solution", model.goals, model.built(goal), *request, largest=1
        )
        anything = Hypothesis(model.logic, ()).to_json()
        return ({name: _plain(value, anything) for name, value in each} for (each,) in found)


def _plain(value: object, anything: object) -> Any:
    """`anything` is the empty conjunction in JSON, which is text in a relational language."""
    match value:
        case Term("object", ((),)):
            return copy(anything)
        case Term("object", (((_, Term("form", (form,))),),)) if isinstance(anything, str):
            return form_json(form)
        case Term("object", (entries,)):
            return {name: _plain(item, anything) for name, item in entries}
        case Term("form", (form,)):
            return form_json(form)
        case Term("null"):
            return None
        case tuple():
            return [_plain(item, anything) for item in value]
    return value
