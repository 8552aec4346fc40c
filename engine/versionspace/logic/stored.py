"""Constraints as plain data, for model files. What is read back is checked, and never run."""

import math
from collections.abc import Iterable, Sequence
from typing import Annotated, Any

import msgspec

from versionspace.errors import checked, damaged
from versionspace.limits import MAX_TERM_NESTING
from versionspace.logic.logic import Condition, Logic
from versionspace.terms import Constraint, Term

Conditions = tuple[Condition, ...]
SavedCount = Annotated[int, msgspec.Meta(ge=0, lt=1 << 53)]


def conditions_to_data(logic: Logic, conditions: Iterable[Condition]) -> list[Any]:
    return [[logic.language.names[index], _term_to_data(term)] for index, term in conditions]


def conditions_from_data(logic: Logic, conjunctions: Sequence[object]) -> list[Conditions]:
    """What `conditions_to_data` gave for each conjunction, checked in one call to Prolog."""
    read = [_conjunction(logic, data) for data in conjunctions]
    distinct = list({condition for conditions in read for condition in conditions})
    constraints = logic.ask("hypotheses/wellformed", "checked_conditions", distinct)
    constraint_of = dict(zip(distinct, constraints, strict=True))
    return [tuple((item[0], constraint_of[item]) for item in conditions) for conditions in read]


def _conjunction(logic: Logic, data: object) -> Conditions:
    saved = checked(data, list[tuple[str, object]], "conditions")
    if any(name not in logic.indices for name, _ in saved):
        raise damaged("conditions")
    return tuple((logic.indices[name], _term_from_data(t, MAX_TERM_NESTING)) for name, t in saved)


def _term_to_data(term: Constraint) -> Any:
    if isinstance(term, Term):
        return {term.name: list(map(_term_to_data, term.args))}
    return list(map(_term_to_data, term)) if isinstance(term, tuple) else term


def _term_from_data(data: object, depth: int) -> Constraint:
    match data:
        case str() | int() if not isinstance(data, bool):
            return data
        case float() if math.isfinite(data):
            return data
        case list() if depth:
            return tuple(_term_from_data(item, depth - 1) for item in data)
        case dict() if depth and len(data) == 1:
            ((name, arguments),) = data.items()
            if isinstance(arguments, list) and arguments:
                return Term(name, *(_term_from_data(item, depth - 1) for item in arguments))
    raise damaged("conditions")
