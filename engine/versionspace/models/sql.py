"""A decision list as one SQL query, in SQLite's dialect.

Cells are read as a table's are: trimmed, in any case, with `?` and the empty text for NULL. So the
columns may have their proper types, or all be text, as after importing a CSV file.
"""

from collections.abc import Iterable
from typing import Any

from versionspace.errors import InputError
from versionspace.language.model import Constant, Derived, Expression, Field, OneOf, Operation, Rank
from versionspace.logic import Condition, Logic
from versionspace.logic.decisions import Decision, DecisionList
from versionspace.reading.fields import BITS
from versionspace.tables.columns import Coded
from versionspace.tables.numbers import NOT_AVAILABLE
from versionspace.tables.spelling import BLANKS, TRUTHS, fold, quote
from versionspace.terms import Term

_COMPARISONS = {"ge": ">=", "gt": ">", "le": "<=", "lt": "<"}
_FUNCTIONS = {"min": "MIN", "max": "MAX", "and": "MIN", "or": "MAX"}
_UNARY = {
    "negate": "(- {})",
    "abs": "ABS({})",
    "not": "(1 - {})",
    "fold": "LOWER({})",
    "days": "(JULIANDAY({}) - 2440587.5)",
}
_REMAINDER = (
    "(SELECT MOD(a, b) + (CASE WHEN MOD(a, b) * b < 0 THEN b ELSE 0 END) "
    "FROM (SELECT {} AS a, NULLIF({}, 0) AS b))"
)


def to_sql(decisions: DecisionList, table: str = "data") -> str:
    """A query for the rows of `table`, with one more column, `prediction`."""
    logic = decisions.logic
    used = {index for rule in decisions.rules for index, _ in rule.conditions}
    used.update(index for rule in decisions.rules for index in rule.missing)
    aliases = _aliases(logic, sorted(used))
    values = ",\n".join(f"    {_attribute(logic, i)} AS {alias}" for i, alias in aliases.items())
    cases = "".join(
        f"    WHEN {_test(logic, rule, aliases)} THEN {_literal(rule.label)}\n"
        for rule in decisions.rules
    )
    prediction = _literal(decisions.default)
    if cases:
        source = f"  FROM (SELECT\n{values})\n" if values else ""
        prediction = f"(\n  SELECT CASE\n{cases}    ELSE {prediction}\n  END\n{source})"
    return f"SELECT t.*, {prediction} AS prediction\nFROM {_name(table)} AS t;\n"


def _aliases(logic: Logic, indices: Iterable[int]) -> dict[int, str]:
    """The attributes' names, made to differ by more than case."""
    aliases, taken = {}, set()
    for index in indices:
        name = logic.language.names[index]
        while name.lower() in taken:
            name += "_"
        taken.add(name.lower())
        aliases[index] = _name(name)
    return aliases


def _test(logic: Logic, rule: Decision, aliases: dict[int, str]) -> str:
    tests = [_condition(logic, condition, aliases[condition[0]]) for condition in rule.conditions]
    tests += [f"{aliases[index]} IS NULL" for index in rule.missing]
    return " AND ".join(tests) or "1"


def _condition(logic: Logic, condition: Condition, alias: str) -> str:
    index, constraint = condition
    field = logic.language.attributes[index].form
    assert field is not None
    if field.cell == "text" and field.domain:
        covered = logic.covered(index, constraint, Coded.of(field.domain))
        values = [value for value, flag in zip(field.domain, covered, strict=True) if flag]
        return _among(alias, values, field)
    match logic.forms([condition])[0]:
        case Term("value", (value,)):
            return _among(alias, [value], field)
        case Term("truth", (truth,)):
            return f"{alias} = {_literal(truth)}"
        case Term("one_of", (values,)):
            return _among(alias, values, field)
        case Term("none_of", (values,)):
            return f"NOT ({_among(alias, values, field)})"
        case Term("range", ends):
            bounds = [end for end in ends if isinstance(end, Term)]
            return " AND ".join(
                f"{alias} {_COMPARISONS[end.name]} {_literal(end.args[0])}" for end in bounds
            )
        case Term("pattern", ("suffix", text)):
            return f"SUBSTR({alias}, -{len(text)}) = {_literal(text)}"
        case Term("pattern", (where, text)):
            return f"INSTR({alias}, {_literal(text)}) {'= 1' if where == 'prefix' else '> 0'}"
    raise _inexpressible(logic, index)


def _among(value: str, choices: Iterable[Any], field: Field | None) -> str:
    is_folded = field is not None and _is_folded(field)
    listed = [_literal(_lower(choice) if is_folded else choice) for choice in choices]
    return f"{value} = {listed[0]}" if len(listed) == 1 else f"{value} IN ({', '.join(listed)})"


def _is_folded(field: Field) -> bool:
    """Whether case makes no difference among the field's values."""
    if field.cell != "text" or not field.domain:
        return field.freely_spelled
    return len(set(map(fold, field.domain))) == len(field.domain)


def _lower(text: str) -> str:
    """As SQLite's LOWER, which knows only ASCII."""
    return text.encode().lower().decode()


def _attribute(logic: Logic, index: int) -> str:
    match logic.language.attributes[index].source:
        case Field(cell=cell) as field if cell != "tags":
            return _cell(logic, field)
        case Derived(expression, result):
            number = _expression(logic, expression)
            if result.cell == "boolean":
                return f"(CASE {number} WHEN 1 THEN 'true' WHEN 0 THEN 'false' END)"
            return f"CAST(CAST({number} AS INTEGER) AS TEXT)" if result.cell == "text" else number
    raise _inexpressible(logic, index)


def _cell(logic: Logic, field: Field) -> str:
    column = f"t.{_name(field.column)}"
    text = f"TRIM({column})"
    absent = _among(f"LOWER({text})", sorted(BLANKS | NOT_AVAILABLE), None)
    if field.cell in ("integer", "real"):
        return f"(CASE WHEN {absent} THEN NULL ELSE CAST({column} AS REAL) END)"
    if field.cell == "boolean":
        yes, no = (
            [word for word, truth in TRUTHS.items() if truth is side] for side in (True, False)
        )
        return (
            f"(CASE WHEN {_among(f'LOWER({text})', [*yes, '1.0'], None)} THEN 'true' "
            f"WHEN {_among(f'LOWER({text})', [*no, '0.0'], None)} THEN 'false' END)"
        )
    if any(each.field == field and each.style == BITS for each in logic.reader.fields):
        bits = "WHEN '1.0' THEN '1' WHEN '0.0' THEN '0'"
        return f"(CASE WHEN {absent} THEN NULL ELSE CASE {text} {bits} ELSE {text} END END)"
    return f"NULLIF(NULLIF({f'LOWER({text})' if _is_folded(field) else text}, ''), '?')"


def _expression(logic: Logic, expression: Expression) -> str:
    """Numbers are reals and conditions 0 or 1. As in a formula, NULL in gives NULL out."""
    match expression:
        case Field():
            return _cell(logic, expression)
        case Constant(value):
            return _literal(value if isinstance(value, str) else float(value))
        case OneOf(operand, values):
            return f"({_among(_expression(logic, operand), values, _spelling(operand))})"
        case Rank(operand, values):
            field = _spelling(operand)
            spelled = map(_lower, values) if field and _is_folded(field) else values
            ranks = (f"WHEN {_literal(value)} THEN {n}.0" for n, value in enumerate(spelled))
            return f"(CASE {_expression(logic, operand)} {' '.join(ranks)} END)"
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


def _inexpressible(logic: Logic, index: int) -> InputError:
    attribute = logic.language.attributes[index]
    kind = attribute.kind.name if isinstance(attribute.kind, Term) else attribute.kind
    return InputError(
        f"SQL cannot express the attribute {quote(attribute.name)}, of the kind {kind}. "
        "Export with --to prolog, or learn without that attribute."
    )


def _name(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _literal(value: str | float) -> str:
    if isinstance(value, str):
        return "'" + value.replace("'", "''") + "'"
    return repr(value)
