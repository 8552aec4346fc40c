"""Constraints as text and JSON, from the forms in which Prolog shows them."""

import json
import re
from typing import Any

from versionspace.terms import Term

_BARE = re.compile(r"[\w+./-]+")
_AFTER_NAME = {"ge": "≥", "gt": ">", "le": "≤", "lt": "<"}
_BEFORE_NAME = {"ge": "≤", "gt": "<"}


def form_json(form: Term) -> Any:
    match form:
        case Term("truth", (truth,)):
            return truth == "true"
        case Term("range"):
            return {end.name: end.args[0] for end in _ends(form)}
        case Term("one_of", (values,)):
            return list(values)
        case Term("none_of", (values,)):
            return {"not": list(values)}
        case _:
            return form.args[0]


def form_text(name: str, form: Term) -> str:
    """The condition that a form puts on the attribute `name`."""
    match form:
        case Term("range"):
            return _range_text(name, _ends(form))
        case Term("one_of", (values,)):
            return _set_text(name, values, "=", "∈")
        case Term("none_of", (values,)):
            return _set_text(name, values, "≠", "∉")
        case Term("text", (text,)):
            return f"{name}: {text if text.isprintable() else spelled(text)}"
        case _:
            return f"{name} = {spelled(form.args[0])}"


def form_conditions(form: Term) -> int:
    """How many conditions a form counts as; a range with two ends is two."""
    return len(_ends(form)) if form.name == "range" else 1


def spelled(value: object) -> str:
    """A name or value for people: quoted unless it is one plain word or a number."""
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    text = str(value)
    return text if _BARE.fullmatch(text) else json.dumps(text, ensure_ascii=not text.isprintable())


def _ends(form: Term) -> list[Term]:
    return [end for end in form.args if isinstance(end, Term)]


def _range_text(name: str, ends: list[Term]) -> str:
    last = ends[-1]
    text = f"{name} {_AFTER_NAME[last.name]} {spelled(last.args[0])}"
    if len(ends) == 1:
        return text
    low = ends[0]
    if low.args == last.args:
        return f"{name} = {spelled(low.args[0])}"
    return f"{spelled(low.args[0])} {_BEFORE_NAME[low.name]} {text}"


def _set_text(name: str, values: tuple[str, ...], for_one: str, for_many: str) -> str:
    if len(values) == 1:
        return f"{name} {for_one} {spelled(values[0])}"
    return f"{name} {for_many} {{{', '.join(map(spelled, values))}}}"
