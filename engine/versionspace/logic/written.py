"""Hypotheses from their JSON. This only undoes the notation: Prolog checks each constraint."""

from collections.abc import Mapping
from typing import Any, TypeAlias

from versionspace.bridge import Handle
from versionspace.errors import InputError
from versionspace.logic.logic import Logic
from versionspace.phrases import listing, quote
from versionspace.spelling import nearest
from versionspace.terms import ANY, Constraint, Term

_LOW, _HIGH = ("ge", "gt"), ("le", "lt")
_PATTERNS = ("prefix", "suffix", "contains", "form")
_HAVE_RANGES = ("integer", "real", "ordinal", "date", "timestamp")
"""In these kinds, a value is short for the range that holds only that value."""

Kind: TypeAlias = Term | str
"""A kind as a language states it, such as `real` or `integer(0, 9)`."""


def term_of(logic: Logic, data: object, space: Handle | None) -> Any:
    """The Prolog term of a conjunction."""
    language = logic.language
    if language.relational and isinstance(data, str):
        data = {language.names[0]: data}
    if not isinstance(data, Mapping):
        raise InputError(
            f"A hypothesis maps attributes to constraints, as in {{{language.names[0]!r}: ...}}, "
            f"or is None for ∅. This is of type {type(data).__name__}."
        )
    stated = []
    for name, constraint in data.items():
        index = attribute_index(logic, name)
        stated.append((index, _term(name, language.attributes[index].kind, constraint)))
    stated.sort(key=lambda condition: condition[0])
    return logic.ask("hypotheses/written", "written_hypothesis", space or "none", stated)


def attribute_index(logic: Logic, name: str) -> int:
    if name not in logic.indices:
        names = logic.language.names
        near = nearest(str(name), names)
        hint = f"Did you mean {quote(near)}?" if near else f"It has {listing(names)}."
        raise InputError(f"The language has no attribute {quote(str(name))}. {hint}")
    return logic.indices[name]


def _term(name: str, kind: Kind, data: Any) -> Constraint:
    match kind, data:
        case _, "?":
            return ANY
        case _, {"known": bool(is_known)} if len(data) == 1 and "known" not in record_fields(kind):
            return Term("known", _atomic(name, is_known))
        case Term("grammar") | "ipv4" | "ipv6" | "time", str():
            return Term("form", data)
        case _, str() | int() | float() if name_of(kind) in _HAVE_RANGES:
            return _keyed(name, {"ge": data, "le": data})
        case Term("record"), Mapping():
            kinds = record_fields(kind)
            return tuple(
                Term("=", str(key), _term(name, kinds.get(key, ""), item))
                for key, item in data.items()
            )
        case Term("group", (_, member)), list() | tuple():
            return tuple(_term(name, member, item) for item in data)
        case _, list() | tuple() | set() | frozenset():
            return Term("one_of", tuple(_atomic(name, item) for item in data))
        case _, {"not": list() | tuple() as values} if len(data) == 1:
            return Term("none_of", tuple(_atomic(name, item) for item in values))
        case _, {"all": list() | tuple() as tags} if len(data) == 1:
            return Term("all_of", tuple(_atomic(name, item) for item in tags))
        case _, Mapping():
            return _keyed(name, data)
    return _atomic(name, data)


def name_of(kind: Kind) -> str:
    return kind.name if isinstance(kind, Term) else kind


def record_fields(kind: Kind) -> dict[str, Kind]:
    """The kind of each field of a record. Other kinds have no fields."""
    match kind:
        case Term("record", (fields,)):
            return {field.args[0]: field.args[1] for field in fields}
    return {}


def _keyed(name: str, data: Mapping[str, Any]) -> Constraint:
    terms = {key: Term(str(key), _atomic(name, item)) for key, item in data.items()}
    if len(terms) == 1 and set(terms).issubset(_PATTERNS):
        return next(iter(terms.values()))
    low, high = ([terms[key] for key in side if key in terms] for side in (_LOW, _HIGH))
    if len(low) > 1 or len(high) > 1 or len(low) + len(high) < len(terms):
        raise _unreadable(name, data)
    return Term("range", low[0] if low else ANY, high[0] if high else ANY)


def _atomic(name: str, data: Any) -> str | int | float:
    if isinstance(data, bool):
        return "true" if data else "false"
    if isinstance(data, str | int) or (isinstance(data, float) and data - data == 0):
        return data
    raise _unreadable(name, data)


def _unreadable(name: str, data: object) -> InputError:
    return InputError(
        f"{data!r:.80} is no constraint for {quote(name)}. Write a value, a list of values, or a "
        "range such as {'ge': 1, 'lt': 5}, as `to_json` does."
    )
