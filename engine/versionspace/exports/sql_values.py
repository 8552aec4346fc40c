"""The value of an attribute as an SQL expression over a row `t`, in SQLite's dialect.

Cells are read as a table's are: trimmed, in any case, with `?` and the empty text for NULL. So the
columns may have their proper types, or all be text, as after importing a CSV file. A number
that is not in plain digits, or a date that does not begin YYYY-MM-DD, is NULL rather than misread.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from versionspace.errors import InputError
from versionspace.language.model import (
    Constant,
    Derived,
    Expression,
    Field,
    OneOf,
    Operation,
    Rank,
    Ranked,
)
from versionspace.logic import Logic
from versionspace.phrases import quote
from versionspace.reading.fields import BOOLEANS
from versionspace.tables.spelling import BLANKS, NOT_AVAILABLE, fold
from versionspace.terms import Term

_FUNCTIONS = {"min": "MIN", "max": "MAX", "and": "MIN", "or": "MAX"}
_UNARY = {
    "negate": "(- {})",
    "abs": "ABS({})",
    "not": "(1 - {})",
    "fold": "LOWER({})",
    "days": "(JULIANDAY({}) - 2440587.5)",
}
_ISO_DAY = "[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]*"
_REMAINDER = (
    "(SELECT MOD(a, b) + (CASE WHEN MOD(a, b) * b < 0 THEN b ELSE 0 END) "
    "FROM (SELECT {} AS a, NULLIF({}, 0) AS b))"
)


def attribute_sql(logic: Logic, index: int) -> str:
    """The attribute's value, which is NULL where it is missing."""
    match logic.language.attributes[index].source:
        case Field(cell=cell) as field if cell != "tags":
            return _cell(logic, field)
        case Derived(Ranked() as expression):
            return _expression(logic, expression)
        case Derived(expression, result):
            number = _expression(logic, expression)
            if result.cell == "boolean":
                return f"(CASE {number} WHEN 1 THEN 'true' WHEN 0 THEN 'false' END)"
            return f"CAST(CAST({number} AS INTEGER) AS TEXT)" if result.cell == "text" else number
    raise inexpressible(logic, index)


def among(value: str, choices: Iterable[Any], field: Field | None = None) -> str:
    """The test that an expression is one of the choices, which are spelled as `field` is."""
    if field is not None and field.cell == "text":
        choices = _spellings(choices, field)
    listed = list(map(literal, choices))
    return f"{value} = {listed[0]}" if len(listed) == 1 else f"{value} IN ({', '.join(listed)})"


def _spellings(values: Iterable[str], field: Field) -> list[str]:
    """What `_cell` gives for the usual ways to write these values."""
    spellings, declared = list(values), declared_values(field)
    # A frame with a missing value stores 1 as 1.0.
    wholes = [f"{text}.0" for text in spellings if declared and text.isdecimal()]
    spellings += [text for text in wholes if text not in declared]
    if not _is_folded(field):
        return spellings
    cases = (
        _lower(case)
        for text in spellings
        for case in (text, text.lower(), text.upper(), text.title(), text.capitalize())
        if fold(case) == fold(text)
    )
    return list(dict.fromkeys(cases))


# A tree may test each of many thousand declared values.
@lru_cache(maxsize=16)
def declared_values(field: Field) -> frozenset[str]:
    return frozenset(field.domain or ())


@lru_cache(maxsize=16)
def _is_folded(field: Field) -> bool:
    """Whether case makes no difference among the field's values."""
    if field.cell != "text" or not field.domain:
        return field.freely_spelled
    return len(set(map(fold, field.domain))) == len(field.domain)


def _lower(text: str) -> str:
    """As SQLite's LOWER, which knows only ASCII."""
    return text.encode().lower().decode()


def _cell(logic: Logic, field: Field) -> str:
    column = f"t.{identifier(field.column)}"
    text = f"TRIM({column})"
    if field.cell in ("integer", "real"):
        is_plain = f"{text} GLOB '*[0-9]*' AND {text} NOT GLOB '*[^0-9.eE+-]*'"
        return f"(CASE WHEN {is_plain} THEN CAST({column} AS REAL) END)"
    if field.cell == "date":
        return f"(CASE WHEN {text} GLOB '{_ISO_DAY}' THEN SUBSTR({text}, 1, 10) END)"
    if field.cell == "boolean":
        yes, no = (
            [word for word, truth in BOOLEANS.items() if truth is side] for side in (True, False)
        )
        return (
            f"(CASE WHEN {among(f'LOWER({text})', [*yes, '1.0'])} THEN 'true' "
            f"WHEN {among(f'LOWER({text})', [*no, '0.0'])} THEN 'false' END)"
        )
    if any(each.field == field and each.style.bits == ("0", "1") for each in logic.reader.fields):
        absent = among(f"LOWER({text})", sorted(BLANKS | NOT_AVAILABLE))
        bits = "WHEN '1.0' THEN '1' WHEN '0.0' THEN '0'"
        return f"(CASE WHEN {absent} THEN NULL ELSE CASE {text} {bits} ELSE {text} END END)"
    return f"NULLIF(NULLIF({f'LOWER({text})' if _is_folded(field) else text}, ''), '?')"


def _expression(logic: Logic, expression: Expression) -> str:
    """Numbers are reals and conditions 0 or 1. As in a formula, NULL in gives NULL out."""
    match expression:
        case Field():
            return _cell(logic, expression)
        case Constant(value):
            return literal(value if isinstance(value, str) else float(value))
        case OneOf(operand, values):
            return f"({among(_expression(logic, operand), values, _spelling(operand))})"
        case Rank(operand, values):
            field = _spelling(operand)
            spelled = map(_lower, values) if field and _is_folded(field) else values
            ranks = (f"WHEN {literal(value)} THEN {n}.0" for n, value in enumerate(spelled))
            return f"(CASE {_expression(logic, operand)} {' '.join(ranks)} END)"
        case Ranked(operand, values):
            texts = [f"WHEN {n} THEN {literal(value)}" for n, value in enumerate(values)]
            return f"(CASE {_expression(logic, operand)} {' '.join(texts)} END)"
        case Operation(operator, operands):
            texts = [_expression(logic, operand) for operand in operands]
            if operator in ("=", "!=") and any(map(_is_lowered, operands)):
                texts = [f"LOWER({text})" for text in texts]
            return _operation(operator, texts)


def _spelling(expression: Expression) -> Field | None:
    """A field whose values are spelled as those of the expression."""
    if isinstance(expression, Operation) and expression.operator == "fold":
        return Field("")
    return expression if isinstance(expression, Field) else None


def _is_lowered(expression: Expression) -> bool:
    return (field := _spelling(expression)) is not None and _is_folded(field)


def _operation(operator: str, operands: list[str]) -> str:
    first, *rest = operands
    if operator in _UNARY:
        return _UNARY[operator].format(first)
    if operator in _FUNCTIONS:
        return f"{_FUNCTIONS[operator]}({', '.join(operands)})" if rest else first
    if operator == "mod":
        for divisor in rest:
            first = _REMAINDER.format(first, divisor)
        return first
    if operator == "/":
        return f"(1.0 * {' / '.join([first, *(f'NULLIF({divisor}, 0)' for divisor in rest)])})"
    return "(" + f" {'+' if operator == 'count' else operator} ".join(operands) + ")"


def inexpressible(logic: Logic, index: int) -> InputError:
    attribute = logic.language.attributes[index]
    kind = attribute.kind.name if isinstance(attribute.kind, Term) else attribute.kind
    return InputError(
        f"SQL cannot express the attribute {quote(attribute.name)}, of the kind {kind}. "
        "Export with --to prolog, or learn without that attribute."
    )


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def literal(value: str | float) -> str:
    if isinstance(value, str):
        return "'" + value.replace("'", "''") + "'"
    return repr(value)
