"""Derived attributes in SQL. Conditions are 0 or 1, and NULL in gives NULL out."""

from functools import partial, reduce

from versionspace.exports.sql.cells import Operand, RowCells
from versionspace.exports.sql.measures import days_sql
from versionspace.exports.sql.syntax import DOUBLE, Steps, among, case, literal
from versionspace.language.model import (
    Constant,
    Derived,
    Expression,
    Field,
    Lookup,
    Operation,
    is_comparison,
)
from versionspace.spelling import fold

_COMPARISONS = ("=", "!=", "<", "<=", ">", ">=")
_UNARY = {"negate": "- {}", "abs": "ABS({})", "not": "1 - {}"}
_BINARY = {
    "and": "{0} * {1}",
    "or": "{0} + {1} - {0} * {1}",
    "min": "CASE WHEN {0} <= {1} THEN {0} WHEN {0} > {1} THEN {1} END",
    "max": "CASE WHEN {0} >= {1} THEN {0} WHEN {0} < {1} THEN {1} END",
    "/": f"CAST({{0}} AS {DOUBLE}) / NULLIF({{1}}, 0)",
}


class Formulas:
    """Each operation becomes a value of the `steps`, so that no expression is written twice."""

    def __init__(self, cells: RowCells, steps: Steps) -> None:
        self._cells, self._steps = cells, steps

    def value(self, name: str, derived: Derived) -> Operand:
        value = self._operand(derived.expression).sql
        if derived.result.cell == "boolean":
            value = f"CASE {value} WHEN 1 THEN 'true' WHEN 0 THEN 'false' END"
        elif derived.result.cell == "text" and not is_comparison(derived.expression):
            value = f"CAST(CAST({value} AS BIGINT) AS TEXT)"
        return Operand(self._steps.let(name, value))

    def _operand(self, expression: Expression) -> Operand:
        match expression:
            case Field():
                return self._cells.value(expression)
            case Constant(str(text)):
                return Operand(literal(text))
            case Constant(number):
                return Operand(f"CAST({literal(number)} AS {DOUBLE})")
            case Lookup("in", inner, values):
                sql, held = self._operand(inner)
                return self._condition(among(sql, map(held, values)))
            case Lookup("rank", inner, values):
                sql, held = self._operand(inner)
                ranks = ((among(sql, [held(value)]), str(n)) for n, value in enumerate(values))
                return Operand(self._let(case(ranks)))
            case Lookup(_, inner, values):
                sql = self._operand(inner).sql
                texts = ((f"{sql} = {n}", literal(value)) for n, value in enumerate(values))
                return Operand(self._let(case(texts)))
            case Operation("fold", (inner,)):
                found = self._operand(inner)
                return found if found.held is fold else Operand(f"LOWER({found.sql})", fold)
            case Operation(operator, (left, right)) if operator in _COMPARISONS:
                one, other = self._operand(left), self._operand(right)
                sides = _beside(left, one, other), _beside(right, other, one)
                return self._condition(f" {operator} ".join(sides))
            case Operation(operator, operands):
                return Operand(self._operation(operator, [self._operand(o).sql for o in operands]))

    def _condition(self, test: str) -> Operand:
        return Operand(self._let(case([(test, "1"), (f"NOT ({test})", "0")])))

    def _operation(self, operator: str, operands: list[str]) -> str:
        if operator == "days":
            return self._let(days_sql(self._steps, operands[0]))
        if operator in _UNARY:
            return self._let(_UNARY[operator].format(*operands))
        if operator in ("+", "-", "*", "count"):
            return self._let(f" {operator.replace('count', '+')} ".join(operands))
        return reduce(partial(self._binary, operator), operands)

    def _binary(self, operator: str, left: str, right: str) -> str:
        if operator != "mod":
            return self._let(_BINARY[operator].format(left, right))
        # PostgreSQL has no MOD for floats. The divisor is split in two halves whose multiples are
        # exact, as in Dekker's product, so that 9 mod 0.3 is what Python makes of it.
        times = self._let(f"FLOOR({_BINARY['/'].format(left, right)})")
        high = self._let(f"134217729.0 * {right} - (134217729.0 * {right} - {right})")
        rest = self._let(f"{left} - {high} * {times} - ({right} - {high}) * {times}")
        return self._let(case([(f"{rest} * {right} < 0", f"{rest} + {right}")], rest))

    def _let(self, expression: str) -> str:
        return self._steps.let("part", expression)


def _beside(expression: Expression, own: Operand, other: Operand) -> str:
    """One side of a comparison, held as the other side is."""
    if isinstance(expression, Constant) and isinstance(expression.value, str):
        return literal(other.held(expression.value))
    return f"LOWER({own.sql})" if other.held is fold and own.held is not fold else own.sql
