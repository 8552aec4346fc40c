"""Expressions with their types: which operators apply to what, and what they give."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import product
from operator import add, mul, sub
from typing import Literal, TypeAlias

from versionspace.errors import InputError
from versionspace.language.model import (
    Expression,
    Field,
    Lookup,
    Operation,
    Scalar,
    Size,
)
from versionspace.language.words import INTEGER_END, Word
from versionspace.limits import MAX_EXPRESSION_TERMS, MAX_LANGUAGE_NESTING
from versionspace.terms import Term

Type: TypeAlias = Literal["condition", "integer", "real", "date", "timestamp", "text", "tags"]
Bounds: TypeAlias = tuple[int, int]

NUMBERS = ("integer", "real")
_MONOTONE: Mapping[str, Callable[[int, int], int]] = {
    "+": add,
    "-": sub,
    "*": mul,
    "min": min,
    "max": max,
}
_DESCRIPTIONS: Mapping[Type, str] = {
    "condition": "a condition",
    "integer": "a number",
    "real": "a number",
    "date": "a date",
    "timestamp": "a timestamp",
    "text": "text",
    "tags": "a set of tags",
}
_AS_TEXT = "To compare how it is written, read its column again: column NAME: nominal from COLUMN."
_NO_OPERANDS = {
    "tags": "An attribute of kind tags constrains it.",
    "timestamp": "For its day, read its column again: column day: date from COLUMN.",
    # Only Prolog knows that 9:30 is 09:30, and that ::1 is 0::1.
    "time": _AS_TEXT,
    "ipv6": _AS_TEXT,
}


@dataclass(frozen=True)
class Typed:
    """An expression, the word at which it starts, and what is known of its values.

    A column keeps its `kind`. `terms` and `depth` measure the expression without walking it.
    """

    expression: Expression
    type: Type
    word: Word
    kind: Scalar | None = None
    bounds: Bounds | None = None
    terms: int = 1
    depth: int = 0

    @property
    def description(self) -> str:
        return _DESCRIPTIONS[self.type]

    @property
    def ordered(self) -> bool:
        return self.kind is not None and self.kind.form.ordered


def column(field: Field, kind: Scalar, word: Word) -> Typed:
    if field.cell == "boolean":
        return Typed(Lookup("in", field, ("true",)), "condition", word)
    return Typed(field, field.cell, word, kind, field.bounds)


def as_operand(value: Typed) -> Typed:
    if value.kind and (remedy := _NO_OPERANDS.get(value.kind.name)):
        raise value.word.mistake(
            f"{value.word} cannot be compared or computed with, since its kind is "
            f"{value.kind.name}",
            remedy,
        )
    return value


def logical(operator: str, operands: Sequence[Typed], word: Word) -> Typed:
    for operand in operands:
        if operand.type != "condition":
            raise operand.word.mistake(
                f"{operator} takes conditions, and this is {operand.description}",
                "Compare it with something, as in size > 3 or color = red.",
            )
    if operator == "count":
        return operation(operator, operands, "integer", word, (0, len(operands)))
    return operation(operator, operands, "condition", word)


def arithmetic(operator: str, operands: Sequence[Typed], word: Word) -> Typed:
    if operator == "-" and [operand.type for operand in operands[:2]] == ["date", "date"]:
        operands = [*map(_days, operands[:2]), *operands[2:]]
    for operand in operands:
        if operand.type not in NUMBERS:
            raise _no_number(operand)
    if operator == "/" or any(operand.type == "real" for operand in operands):
        return operation(operator, operands, "real", word)
    bounds = _bounds(operator, [operand.bounds for operand in operands])
    return operation(operator, operands, "integer", word, bounds)


def rank(operand: Typed) -> Typed:
    if operand.kind is None or not operand.ordered:
        raise operand.word.mistake(
            f"this is {operand.description} without ranks",
            "Only the values of an ordinal have them: ordinal { small, medium, large }.",
        )
    values = operand.kind.form.domain or ()
    expression = Lookup("rank", operand.expression, values)
    bounds = (0, len(values) - 1)
    return _sized(Typed(expression, "integer", operand.word, None, bounds, len(values), 1))


def one_of(operand: Typed, values: Sequence[str | int | float]) -> Typed:
    expression = Lookup("in", operand.expression, tuple(values))
    terms, depth = operand.terms + len(values), operand.depth + 1
    return _sized(Typed(expression, "condition", operand.word, terms=terms, depth=depth))


def comparison(operator: str, left: Typed, right: Typed, sign: Word) -> Typed:
    is_equality = operator in ("=", "!=")
    if left.description != right.description:
        raise sign.mistake(
            f"{left.description} cannot be compared with {right.description}",
            "Compare two numbers, dates, texts or conditions. Check the kinds of both sides.",
        )
    if left.type == "date":
        left, right = _days(left), _days(right)
    elif left.type == "text" and is_equality:
        _check_shared_values(left, right, sign)
        if is_freely_spelled(left) or is_freely_spelled(right):
            left, right = folded(left), folded(right)
    elif left.type not in NUMBERS and not is_equality:
        _check_shared_order(left, right, sign)
        left, right = rank(left), rank(right)
    return operation(operator, [left, right], "condition", left.word)


def relation(left: Typed, right: Typed, word: Word, texts: Sequence[str]) -> Typed:
    """`compare(left, right)`: the sign that stands between the two, which print as `texts`."""
    signs: tuple[str, ...]
    if left.type in (*NUMBERS, "date") or (left.ordered and right.ordered):
        signs, tests = ("<", "=", ">"), [">=", ">"]
    else:
        signs, tests = ("=", "!="), ["!="]
    rank = logical("count", [comparison(test, left, right, word) for test in tests], word)
    size = Size(1, len(signs), sum(map(len, texts)))
    kind = Scalar(Term("comparison", *texts, signs), Field("", domain=signs), size)
    expression = Lookup("at", rank.expression, signs)
    return _sized(Typed(expression, "text", word, kind, terms=rank.terms, depth=rank.depth + 1))


def is_freely_spelled(text: Typed) -> bool:
    return text.kind is not None and text.kind.form.freely_spelled


def folded(text: Typed) -> Typed:
    return operation("fold", [text], "text", text.word)


def operation(
    operator: str, operands: Sequence[Typed], type: Type, word: Word, bounds: Bounds | None = None
) -> Typed:
    expression = Operation(operator, tuple(operand.expression for operand in operands))
    terms = sum(operand.terms for operand in operands) + 1
    depth = max(operand.depth for operand in operands) + 1
    return _sized(Typed(expression, type, word, None, bounds, terms, depth))


def too_long(word: Word) -> InputError:
    return word.mistake(
        f"the expressions have more than {MAX_EXPRESSION_TERMS:,} terms",
        "Use fewer. A derived name counts as all the terms of its definition.",
    )


def _sized(typed: Typed) -> Typed:
    if typed.depth > MAX_LANGUAGE_NESTING:
        raise typed.word.too_deep("operations, with those of the derived names,")
    if typed.terms > MAX_EXPRESSION_TERMS:
        raise too_long(typed.word)
    return typed


def _days(date: Typed) -> Typed:
    return operation("days", [date], "integer", date.word)


def _no_number(operand: Typed) -> InputError:
    if operand.ordered:
        remedy = "rank(NAME) gives the position of an ordinal's value."
    elif operand.type == "condition":
        remedy = "count(CONDITION, ...) gives the number of conditions that hold."
    elif operand.type == "date":
        remedy = "One date less another gives the days between them."
    else:
        remedy = "Declare the column as integer or real."
    return operand.word.mistake(
        f"arithmetic takes numbers, and this is {operand.description}", remedy
    )


def _check_shared_values(left: Typed, right: Typed, sign: Word) -> None:
    ours, theirs = (side.kind.values if side.kind else frozenset() for side in (left, right))
    if ours and theirs and ours.isdisjoint(theirs):
        raise sign.mistake(
            "the two sides have no value in common", "Declare their values with the same spellings."
        )


def _check_shared_order(left: Typed, right: Typed, sign: Word) -> None:
    if not (left.ordered and left.kind and right.kind and left.kind.term == right.kind.term):
        raise sign.mistake(
            "the two sides are not in one order",
            "Use = or !=, or give them the same kind of the form ordinal { small, large }.",
        )


def _bounds(operator: str, operands: Sequence[Bounds | None]) -> Bounds | None:
    """A range that holds every result, by interval arithmetic."""
    match operator, operands:
        case "negate", [(low, high)]:
            return -high, -low
        case "abs", [(low, high)]:
            return max(low, -high, 0), max(-low, high)
        case "mod", [*_, (low, high)]:
            return min(low + 1, 0), max(high - 1, 0)
        case _ if operator in _MONOTONE:
            return reduce(lambda a, b: _corners(_MONOTONE[operator], a, b), operands)
    return None


def _corners(
    combine: Callable[[int, int], int], left: Bounds | None, right: Bounds | None
) -> Bounds | None:
    if left is None or right is None:
        return None
    corners = [combine(a, b) for a, b in product(left, right)]
    return (min(corners), max(corners)) if max(map(abs, corners)) < INTEGER_END else None
