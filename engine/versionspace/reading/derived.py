"""From the columns of a table to the values of attributes: derived ones, and groups."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from versionspace.columns import LARGEST_EXACT, Coded, Codes, Column, Numbers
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
    fields_of,
)
from versionspace.language.words import cite
from versionspace.spelling import fold
from versionspace.terms import Value

Array = NDArray[np.float64]
"""Numbers, or conditions as 0 and 1, with NaN where there is no value."""


def _remainder(dividend: Array, divisor: Array) -> Array:
    """A rounded dividend would give a remainder that is not even near the true one."""
    if (np.abs(dividend) >= LARGEST_EXACT).any():
        raise OverflowError
    return np.mod(dividend, divisor)


_FOLDS: Mapping[str, Callable[[Array, Array], Array]] = {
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
_UNARY: Mapping[str, Callable[[Array], Array]] = {
    "negate": np.negative,
    "abs": np.abs,
    "not": lambda condition: 1 - condition,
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
    return tuple(column_of(attribute.source, read) for attribute in language.attributes)


def attribute_values(language: Language, read: Mapping[Field, Value]) -> tuple[Value, ...]:
    """One instance, from a value for each of the language's `fields`."""
    sources = [attribute.source for attribute in language.attributes]
    computed = {f for source in sources if not isinstance(source, Field) for f in fields_of(source)}
    columns = {field: column_from(field, [read[field]]) for field in computed}
    return tuple(
        read[source] if isinstance(source, Field) else column_of(source, columns).cells()[0]
        for source in sources
    )


def column_of(source: Source, read: Mapping[Field, Column]) -> Column:
    match source:
        case Field():
            return read[source]
        case Bundle(parts):
            return _bundle([_member(part, read) for part in parts])
        case Derived(expression, result):
            try:
                with np.errstate(all="ignore"):
                    return _conform(_evaluate(expression, read), result)
            except OverflowError:
                raise InputError(
                    f"The attribute {cite(result.column)} takes the remainder of a number too "
                    "large to be exact (2^53 or more). Apply mod to each factor first."
                ) from None


def days(iso_date: Any) -> int:
    return int(np.datetime64(iso_date, "D").astype(np.int64))


def column_from(field: Field, values: Iterable[Value]) -> Column:
    """The field's values as a column of the form that it has when a table is read."""
    if field.is_numeric:
        return Numbers.of(values, whole=field.cell == "integer")
    return Coded.of(values)


def _coded(column: Column) -> Coded:
    if isinstance(column, Coded):
        return column
    numbers, codes = np.unique(column.numbers, return_inverse=True)
    values = [column.value(number) for number in numbers[~np.isnan(numbers)].tolist()]
    return Coded(values, np.where(column.missing, -1, codes), len(column))


def _member(part: Field | Bundle, read: Mapping[Field, Column]) -> Coded:
    column = _coded(column_of(part, read))
    if not (isinstance(part, Field) and part.freely_spelled):
        return column
    # Members trade places, so `Red` in one column must be the `red` of another.
    return column.renamed([fold(str(value)) for value in column.values])


def _bundle(parts: list[Coded]) -> Coded:
    """The column of tuples. A tuple may hold missing values, but is never missing itself."""
    firsts, codes = distinct_rows([part.codes for part in parts], len(parts[0]))
    tuples = zip(*(part.take(firsts).cells() for part in parts), strict=True)
    return Coded(list(tuples), codes, len(codes))


@dataclass(frozen=True)
class _Texts:
    """Texts as their distinct values and an index into them, so that work is done once a value."""

    values: list[Any]
    codes: Codes

    def numbers(self, number: Callable[[Any], float]) -> Array:
        # The code -1 of a missing value picks the last entry.
        return np.array([*map(number, self.values), np.nan], np.float64)[self.codes]


def _evaluate(expression: Expression, read: Mapping[Field, Column]) -> Array | _Texts:
    match expression:
        case Field():
            column = read[expression]
            if isinstance(column, Numbers):
                return column.numbers
            return _Texts(list(column.values), column.codes)
        case Constant(str(text)):
            return _Texts([text], np.zeros(1, np.intp))
        case Constant(number):
            return np.array([number], np.float64)
        case Lookup("in", operand, values):
            operated = _evaluate(operand, read)
            if isinstance(operated, _Texts):
                return operated.numbers(set(values).__contains__)
            return np.where(np.isnan(operated), np.nan, np.isin(operated, values))
        case Lookup("rank", operand, values):
            ranks = {value: rank for rank, value in enumerate(values)}
            return _texts(operand, read).numbers(ranks.__getitem__)
        case Lookup(_, operand, values):
            positions = np.nan_to_num(_numbers(operand, read), nan=-1)
            return _Texts(list(values), positions.astype(np.int32))
        case Operation():
            return _operate(expression, read)


def _operate(operation: Operation, read: Mapping[Field, Column]) -> Array | _Texts:
    operator, operands = operation.operator, operation.operands
    if operator in _FOLDS:
        return reduce(_FOLDS[operator], (_numbers(operand, read) for operand in operands))
    if operator in _UNARY:
        return _UNARY[operator](_numbers(operands[0], read))
    if operator in _COMPARISONS:
        return _compare(operator, *(_evaluate(operand, read) for operand in operands))
    texts = _texts(operands[0], read)
    if operator == "days":
        return texts.numbers(days)
    return _Texts([fold(value) for value in texts.values], texts.codes)


def _compare(operator: str, *sides: Array | _Texts) -> Array:
    shared: dict[str, int] = {}
    left, right = (
        side.numbers(lambda text: shared.setdefault(text, len(shared)))
        if isinstance(side, _Texts)
        else side
        for side in sides
    )
    return np.where(np.isnan(left) | np.isnan(right), np.nan, _COMPARISONS[operator](left, right))


def _numbers(expression: Expression, read: Mapping[Field, Column]) -> Array:
    numbers = _evaluate(expression, read)
    assert not isinstance(numbers, _Texts)
    return numbers


def _texts(expression: Expression, read: Mapping[Field, Column]) -> _Texts:
    texts = _evaluate(expression, read)
    assert isinstance(texts, _Texts)
    return texts


def _conform(numbers: Array | _Texts, result: Field) -> Column:
    """Computed values as the column that `result` describes."""
    if isinstance(numbers, _Texts):
        return Coded(numbers.values, numbers.codes, len(numbers.codes))
    if result.cell == "boolean":
        return Coded(
            ("false", "true"), np.nan_to_num(numbers, nan=-1).astype(np.int32), len(numbers)
        )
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
    return Coded([str(value) for value in coded.values], coded.codes, len(coded))
