"""From the columns of a table to the values of attributes: derived ones, and groups.

In a formula, numbers and conditions (0 or 1) are arrays with NaN where there is no value. Texts
stay `Coded`, so that work on them is done once for each value.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from versionspace.columns import LARGEST_EXACT, Coded, Column, Numbers
from versionspace.errors import InputError
from versionspace.groups import distinct_rows
from versionspace.language import Language
from versionspace.language.model import (
    Bundle,
    Constant,
    Derived,
    Expression,
    Field,
    Lookup,
    Operation,
    Source,
)
from versionspace.language.words import cite
from versionspace.spelling import fold
from versionspace.terms import Value

Array = NDArray[np.float64]


def _remainder(dividend: Array, divisor: Array) -> Array:
    """A rounded dividend would give a remainder that is not even near the true one."""
    if (np.abs(dividend) >= LARGEST_EXACT).any():
        raise OverflowError
    return np.mod(dividend, divisor)


_BINARY: Mapping[str, Callable[[Array, Array], Array]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": lambda a, b: a / np.where(b == 0, np.nan, b),
    "mod": _remainder,
    "min": np.minimum,
    "max": np.maximum,
    "and": np.minimum,
    "or": np.maximum,
    "count": np.add,
}
_UNARY: Mapping[str, Callable[[Any], Any]] = {
    "negate": np.negative,
    "abs": np.abs,
    "not": lambda condition: 1 - condition,
    "days": lambda dates: _mapped(dates, lambda date: int(np.datetime64(date, "D").astype(int))),
    "fold": lambda texts: texts.renamed(list(map(fold, texts.values))),
}
_COMPARISONS: Mapping[str, np.ufunc] = {
    "=": np.equal,
    "!=": np.not_equal,
    "<": np.less,
    "<=": np.less_equal,
    ">": np.greater,
    ">=": np.greater_equal,
}


def attribute_columns(language: Language, read: Mapping[Field, Column]) -> tuple[Column, ...]:
    """One column for each attribute, from a column for each of the language's `fields`."""
    return tuple(source_column(attribute.source, read) for attribute in language.attributes)


def attribute_values(language: Language, read: Mapping[Field, Value]) -> tuple[Value, ...]:
    """One instance, from a value for each of the language's `fields`."""
    columns = {field: column_from(field, [value]) for field, value in read.items()}
    return tuple(
        read[source] if isinstance(source, Field) else source_column(source, columns).at(0)
        for source in (attribute.source for attribute in language.attributes)
    )


def source_column(source: Source, read: Mapping[Field, Column]) -> Column:
    match source:
        case Field():
            return read[source]
        case Bundle(parts):
            # A tuple may hold missing values, but is never missing itself.
            members = [_member(part, read) for part in parts]
            firsts, codes = distinct_rows([member.codes for member in members], len(members[0]))
            tuples = zip(*(member.take(firsts).cells() for member in members), strict=True)
            return Coded(list(tuples), codes, len(codes))
        case Derived(expression, result):
            try:
                with np.errstate(all="ignore"):
                    found = _evaluate(expression, read)
            except OverflowError:
                raise InputError(
                    f"The attribute {cite(result.column)} takes the remainder of a number too "
                    "large to be exact (2^53 or more). Apply mod to each factor first."
                ) from None
            return found if isinstance(found, Coded) else _conform(found, result)


def column_from(field: Field, values: Iterable[Value]) -> Column:
    """The field's values as a column of the form that it has when a table is read."""
    if field.is_numeric:
        return Numbers.of(values, whole=field.cell == "integer")
    return Coded.of(values)


def _coded(column: Column) -> Coded:
    if isinstance(column, Coded):
        return column
    numbers, codes = np.unique(column.numbers, return_inverse=True)
    return Coded(numbers.tolist(), codes, len(codes)).renamed(list(map(column.value, numbers)))


def _member(part: Field | Bundle, read: Mapping[Field, Column]) -> Coded:
    column = _coded(source_column(part, read))
    # Members trade places, so `Red` in one column must be the `red` of another.
    return _UNARY["fold"](column) if isinstance(part, Field) and part.freely_spelled else column


def _evaluate(expression: Expression, read: Mapping[Field, Column]) -> Any:
    """An array or a `Coded`, as the language has checked that each operator needs."""
    match expression:
        case Field():
            column = read[expression]
            return column.numbers if isinstance(column, Numbers) else column
        case Constant(value):
            return Coded.of([value]) if isinstance(value, str) else np.array([value], np.float64)
        case Lookup("in", operand, values):
            if isinstance(found := _evaluate(operand, read), Coded):
                return _mapped(found, set(values).__contains__)
            return np.where(np.isnan(found), np.nan, np.isin(found, values))
        case Lookup("rank", operand, values):
            ranks = {value: rank for rank, value in enumerate(values)}
            return _mapped(_evaluate(operand, read), ranks.__getitem__)
        case Lookup(_, operand, values):
            return _picked(values, _evaluate(operand, read))
        case Operation(operator, operands):
            operated = [_evaluate(operand, read) for operand in operands]
            if operator in _COMPARISONS:
                return _compare(operator, operated)
            if operator in _UNARY:
                return _UNARY[operator](*operated)
            return reduce(_BINARY[operator], operated)


def _mapped(texts: Coded, number: Callable[[Any], float]) -> Array:
    # The code -1 of a missing value picks the last entry.
    return np.array([*map(number, texts.values), np.nan], np.float64)[texts.codes]


def _picked(values: Iterable[Value], positions: Array) -> Coded:
    # `fmax` turns NaN into -1, the code of a missing value.
    return Coded(list(values), np.fmax(positions, -1).astype(np.int32), len(positions))


def _compare(operator: str, sides: list[Array | Coded]) -> Array:
    shared: dict[str, int] = {}
    left, right = (
        _mapped(side, lambda text: shared.setdefault(text, len(shared)))
        if isinstance(side, Coded)
        else side
        for side in sides
    )
    return np.where(np.isnan(left) | np.isnan(right), np.nan, _COMPARISONS[operator](left, right))


def _conform(numbers: Array, result: Field) -> Column:
    """Computed values as the column that `result` describes."""
    if result.cell == "boolean":
        return _picked(("false", "true"), numbers)
    largest = np.finfo(np.float64).max if result.cell == "real" else LARGEST_EXACT - 1
    low, high = result.bounds or (-largest, largest)
    if len(outside := np.flatnonzero((numbers < low) | (numbers > high))):
        where = f" in example {outside[0] + 1}" if len(numbers) > 1 else ""
        raise InputError(
            f"The attribute {cite(result.column)} comes to {numbers[outside[0]]:g}{where}, "
            f"outside {low:g}..{high:g}. Check the values, or give it a wider kind."
        )
    column = Numbers(numbers, whole=result.cell != "real")
    if result.cell != "text":
        return column
    coded = _coded(column)
    return coded.renamed(list(map(str, coded.values)))
