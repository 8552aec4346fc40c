"""Constraints as plain data, for model files. What is read back is checked, and never run."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

from versionspace.errors import damaged
from versionspace.limits import MAX_TERM_NESTING
from versionspace.logic.logic import Condition, Logic
from versionspace.terms import Constraint, Term

Conditions = tuple[Condition, ...]


def conditions_to_data(logic: Logic, conditions: Iterable[Condition]) -> list[Any]:
    return [[logic.language.names[index], _term_to_data(term)] for index, term in conditions]


def conditions_from_data(logic: Logic, conjunctions: Sequence[object]) -> list[Conditions]:
    """What `conditions_to_data` gave for each conjunction, checked in one call to Prolog."""
    read = [_conjunction(logic, data) for data in conjunctions]
    distinct = list({condition for conditions in read for condition in conditions})
    checked = logic.ask("hypotheses/wellformed", "checked_conditions", distinct)
    constraint_of = dict(zip(distinct, checked, strict=True))
    return [tuple((item[0], constraint_of[item]) for item in conditions) for conditions in read]


def _conjunction(logic: Logic, data: object) -> Conditions:
    if not isinstance(data, list):
        raise damaged("conditions")
    return tuple(_condition(logic, item) for item in data)


def _condition(logic: Logic, data: object) -> Condition:
    match data:
        case [str(name), term] if name in logic.indices:
            return logic.indices[name], _term_from_data(term, MAX_TERM_NESTING)
    raise damaged("conditions")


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
