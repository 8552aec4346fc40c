"""Constraints as text and JSON, from the forms in which Prolog shows them."""

import re
import unicodedata
from typing import Any

from versionspace.limits import SHOWN_VALUES
from versionspace.phrases import escape, printable
from versionspace.reading.fields import FieldReader
from versionspace.terms import ANY, Term

QUOTES = {'"': '"', "'": "'", "“": "”", "«": "»"}
"""Text goes between the first pair whose closing mark it lacks, so that it needs no escape."""

_BARE = re.compile(r"[\w+./\u200c\u200d-]+")
_LIKE_AN_ESCAPE = re.compile(r"\\(?=u[0-9a-f]{4})")
_BRACKETS = re.compile(r"\([^(){}]*\)|\{[^(){}]*\}")
_MISLEADING = re.compile(r"""^[\s"'“«]|\s(and|or)(\s|$)|,\s|[(){}]|\s$""")
_FIRST_VALUES = 10
_AFTER_NAME = {"ge": "≥", "gt": ">", "le": "≤", "lt": "<"}
_SIGNS = {"<=": "≤", ">=": "≥", "!=": "≠"}
_BEFORE_NAME = {"ge": "≤", "gt": "<"}
PATTERNS = {"prefix": "starts with", "suffix": "ends with", "contains": "contains"}


def form_json(form: Term) -> Any:
    match form:
        case Term("truth", (truth,)):
            return truth == "true"
        case Term("known", (truth,)):
            return {"known": truth == "true"}
        case Term("range"):
            return {end.name: end.args[0] for end in _ends(form)}
        case Term("one_of", (values,)):
            return list(values)
        case Term("none_of", (values,)):
            return {"not": list(values)}
        case Term("all_of", (tags,)):
            return {"all": list(tags)}
        case Term("pattern", (where, text)):
            return {where: text}
        case Term("form", (text,)):
            return {"form": text}
        case Term("fields", (fields,)):
            return {field.args[0]: form_json(field.args[1]) for field in fields}
        case Term("members", (members,)):
            return list(map(form_json, members))
        case Term("any"):
            return ANY
        case _:
            return form.args[0]


def form_text(name: str, form: Term, column: FieldReader | None = None) -> str:
    """The condition that a form puts on the attribute `name`, which may be a table's `column`."""
    match form:
        case Term("range"):
            return _range_text(name, _ends(form), column)
        case Term("known", (truth,)):
            return f"{name} is {'known' if truth == 'true' else 'missing'}"
        case Term("one_of", (values,)):
            return _set_text(name, values, "=", "∈")
        case Term("none_of", (values,)):
            return _set_text(name, values, "≠", "∉")
        case Term("all_of", (tags,)):
            return _set_text(name, tags, "has", "has all of")
        case Term("pattern", (where, text)):
            return f"{name} {PATTERNS[where]} {_quoted(text)}"
        case Term("fields", (fields,)):
            return " and ".join(form_text(f"{name}.{spelled(n)}", f) for n, f in _pairs(fields))
        case Term("members", (members,)):
            return f"{name} = {{{', '.join(map(_member_text, members))}}}"
        case Term("clause", (text, _)):
            return str(text)
        case Term("relation", (sign, left, right)):
            return f"{left} {_SIGNS.get(sign, sign)} {right}"
        case Term("text" | "form", (*_, text)):
            return f"{name}: {unquoted(text)}"
        case _:
            return f"{name} = {spelled(form.args[0])}"


def spelled(value: object) -> str:
    """A name or value for people: quoted unless it is one plain word or a number."""
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    text = str(value)
    # Vowel signs, as in Hindi, are no letters to `\w`.
    letters = text if text.isascii() else "".join(filter(_is_no_mark, text))
    return text if _BARE.fullmatch(letters) else _quoted(text)


def measured(value: object, column: FieldReader | None) -> str:
    """As `spelled`, but a number has its column's unit, and a timestamp needs no quotes."""
    if column and column.is_numeric:
        return printable(column.style.with_unit(spelled(value)))
    return str(value) if column and column.field.is_dated else spelled(value)


def unquoted(text: str) -> str:
    """A constraint in its kind's own notation: quoted only where it could not be read back."""
    outside, count = text, 1
    while count:
        outside, count = _BRACKETS.subn("_", outside)
    return text if text == printable(text) and not _MISLEADING.search(outside) else _quoted(text)


def _is_no_mark(character: str) -> bool:
    return not unicodedata.category(character).startswith("M")


def _quoted(text: str) -> str:
    text = printable(_LIKE_AN_ESCAPE.sub(escape, text))
    for opening, closing in QUOTES.items():
        if closing not in text:
            return opening + text + closing
    return '"' + re.sub('"', escape, text) + '"'


def _pairs(fields: tuple[Term, ...]) -> list[tuple[str, Term]]:
    return [(field.args[0], field.args[1]) for field in fields]


def _member_text(form: Term) -> str:
    """A member of a group has no name, so `_` stands for it."""
    match form:
        case Term("any"):
            return ANY
        case Term("value" | "truth", (value,)):
            return spelled(value)
        case Term("fields", (fields,)):
            return f"({' and '.join(form_text(spelled(n), f) for n, f in _pairs(fields))})"
        case _:
            return form_text("_", form).removeprefix("_ = ").removeprefix("_: ")


def _ends(form: Term) -> list[Term]:
    return [end for end in form.args if isinstance(end, Term)]


def _range_text(name: str, ends: list[Term], column: FieldReader | None) -> str:
    last = ends[-1]
    text = f"{name} {_AFTER_NAME[last.name]} {measured(last.args[0], column)}"
    if len(ends) == 1:
        return text
    low = ends[0]
    if low.args == last.args:
        return f"{name} = {measured(low.args[0], column)}"
    return f"{measured(low.args[0], column)} {_BEFORE_NAME[low.name]} {text}"


def _set_text(name: str, values: tuple[str, ...], for_one: str, for_many: str) -> str:
    if len(values) == 1:
        return f"{name} {for_one} {spelled(values[0])}"
    shown = values if len(values) <= SHOWN_VALUES else values[:_FIRST_VALUES]
    rest = f", ... and {len(values) - len(shown):,} more" * (len(shown) < len(values))
    return f"{name} {for_many} {{{', '.join(map(spelled, shown))}{rest}}}"
