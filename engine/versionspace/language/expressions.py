"""Derived attributes: the names in their expressions, and the kinds of their values."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import TypeAlias

from versionspace.errors import InputError
from versionspace.language import constants, typed
from versionspace.language.kinds import Kind
from versionspace.language.model import (
    PLAIN,
    Constant,
    Derived,
    Field,
    Scalar,
    Source,
    bounded,
    fields_of,
    is_comparison,
)
from versionspace.language.typed import NUMBERS, Typed
from versionspace.language.words import (
    Phrase,
    Word,
    distinct,
    first_word,
    listed,
    quote,
    spell,
    suggest,
)
from versionspace.limits import MAX_EXPRESSION_TERMS, MAX_LANGUAGE_NESTING
from versionspace.spelling import fold

Syntax: TypeAlias = Phrase | Word

_SPELLINGS = {"==": "=", "≠": "!=", "≤": "<=", "≥": ">="}
_FUNCTIONS = {
    "abs": "abs(NUMBER)",
    "compare": "compare(LEFT, RIGHT)",
    "count": "count(CONDITION, ...)",
    "max": "max(NUMBER, NUMBER, ...)",
    "min": "min(NUMBER, NUMBER, ...)",
    "rank": "rank(ORDINAL)",
}


class Namespace:
    """The attributes and columns declared so far, out of all that a language `declares`."""

    def __init__(self, declares: Mapping[str, Word]) -> None:
        self._declares = declares
        self._known: dict[str, Typed] = {}
        self._terms = 0

    def add(self, name: str, kind: Scalar, field: Field, word: Word) -> None:
        self._known[name] = typed.column(field, kind, word)

    def derive(self, name: Word, stated: Kind | None, syntax: Syntax) -> tuple[Scalar, Source]:
        """Declare a derived name, and give its kind and the source of its values."""
        value = self._read(syntax, 0)
        self._terms += value.terms
        if self._terms > MAX_EXPRESSION_TERMS:
            raise typed.too_long(name)
        if not any(fields_of(value.expression)):
            raise value.word.mistake(
                f"{name} is the same for every example", "Compute it from attributes or columns."
            )
        self._known[name.text] = value
        if stated is None and value.kind and isinstance(value.expression, Field):
            return value.kind, value.expression
        if stated is not None and is_comparison(value.expression):
            raise name.mistake("a comparison has a kind of its own", "Leave the kind out.")
        kind = _inferred(value) if stated is None else _checked(stated, value, name)
        return kind, Derived(value.expression, kind.field(name.text))

    def _read(self, syntax: Syntax, depth: int) -> Typed:
        if isinstance(syntax, Word):
            return typed.as_operand(self._word(syntax)) if depth else self._word(syntax)
        if depth > MAX_LANGUAGE_NESTING:
            raise first_word(syntax).too_deep("operations")
        depth += 1
        match syntax.data, syntax.children:
            case "parenthesized", [inner]:
                return self._read(inner, depth - 1)
            case "prefixed", [sign, operand] if sign.text == "not":
                return typed.logical("not", [self._read(operand, depth)], sign)
            case "prefixed", [sign, operand]:
                return typed.arithmetic("negate", [self._read(operand, depth)], sign)
            case "comparison", [left, sign, right]:
                operator = _SPELLINGS.get(sign.text, sign.text)
                return typed.comparison(operator, *self._sides(left, right, depth), sign)
            case "membership", [operand, negation, _, names]:
                member = _membership(self._read(operand, depth), names.children)
                return typed.logical("not", [member], member.word) if negation else member
            case "call", [function, left, right] if function.text == "compare":
                sides = self._sides(left, right, depth)
                return typed.relation(*sides, function, [_written(left), _written(right)])
            case "call", [function, *arguments]:
                return _call(function, [self._read(argument, depth) for argument in arguments])
        operands = [self._read(operand, depth) for operand in syntax.children[::2]]
        return _chain(operands, syntax.children[1::2])

    def _word(self, word: Word) -> Typed:
        if constants.is_literal(word):
            return constants.literal(word)
        if word.text in self._known:
            return replace(self._known[word.text], word=word)
        if self._is_negated_name(word):
            return typed.arithmetic(
                "negate", [replace(self._known[word.text[1:]], word=word)], word
            )
        raise self._unknown(word)

    def _is_negated_name(self, word: Word) -> bool:
        return word.spelling.startswith("-") and word.text[1:] in self._known

    def _unknown(self, word: Word) -> InputError:
        if any(name.startswith(f"{word.text}.") for name in self._known):
            return word.mistake(f"{word} is a record", f"Name a field, as in {word.text}.FIELD.")
        if word.text in self._declares:
            return word.mistake(
                f"{word} cannot be used here",
                "An expression uses the attributes and columns above it, groups aside. "
                f"This one is declared in {self._declares[word.text].place}.",
            )
        parts = word.text.split("-")
        if len(parts) > 1 and any(part in self._known for part in parts):
            remedy = f"A name may hold a hyphen. To subtract, add spaces: {' - '.join(parts)}."
        else:
            remedy = suggest(
                word, self._known, f"Declare it above: column {spell(word.text)}: KIND."
            )
        return word.mistake(f"there is no attribute or column {word}", remedy)

    def _is_value(self, syntax: Syntax) -> bool:
        """Whether a side of a comparison can only be a constant."""
        if not isinstance(syntax, Word):
            return False
        is_name = syntax.text in self._known or self._is_negated_name(syntax)
        return constants.is_literal(syntax) or not is_name

    def _sides(self, left: Syntax, right: Syntax, depth: int) -> tuple[Typed, Typed]:
        """The two sides of a comparison, of which one may be a value of the other."""
        if isinstance(left, Word) and self._is_value(left) and not self._is_value(right):
            second = self._read(right, depth)
            return self._constant(left, second), second
        first = self._read(left, depth)
        if isinstance(right, Word) and (self._is_value(right) or self._names_a_value(right, first)):
            return first, self._constant(right, first)
        return first, self._read(right, depth)

    def _constant(self, word: Word, other: Typed) -> Typed:
        """A word as a value of the side that it is compared with."""
        is_declared = word.text in self._declares and not constants.is_literal(word)
        if is_declared and other.type != "text":
            raise self._unknown(word)
        if not constants.may_be_value(word, other):
            if other.type != "text" or is_declared:
                raise self._unknown(word)
            raise constants.neither_name_nor_value(word, other, self._known)
        return Typed(Constant(constants.value_for(other, word)), other.type, word, other.kind)

    def _names_a_value(self, word: Word, other: Typed) -> bool:
        """Whether an attribute's name, compared with `other`, stands for a value of that name."""
        if other.kind is None or other.type != "text":
            return False
        has_needless_quotes = word.quoted and spell(word.text) == word.text
        is_value = word.text in other.kind.values if other.kind.values else has_needless_quotes
        if is_value and self._word(word).type == "text":
            raise word.mistake(
                f"{word} is both an attribute and a value of {other.word}",
                f"Write in {{ {quote(word.text)} }} for the value, "
                f"or put ({word.spelling}) in parentheses for the attribute.",
            )
        return is_value


def _written(syntax: Syntax) -> str:
    """An expression as text, with regular spacing."""
    if isinstance(syntax, Word):
        return syntax.spelling
    parts = [_written(child) for child in syntax.children if child is not None]
    match syntax.data:
        case "parenthesized":
            return f"({parts[0]})"
        case "names":
            return f"{{{', '.join(parts)}}}"
        case "call":
            return f"{parts[0]}({', '.join(parts[1:])})"
        case "prefixed" if parts[0] == "-":
            return "".join(parts)
    return " ".join(parts)


def _chain(operands: Sequence[Typed], signs: Sequence[Word]) -> Typed:
    """Operands joined from the left, each run of one operator as a single operation."""
    result, rest = operands[0], iter(operands[1:])
    for operator, run in groupby(sign.text for sign in signs):
        combine = typed.logical if operator in ("and", "or") else typed.arithmetic
        result = combine(operator, [result, *(next(rest) for _ in run)], result.word)
    return result


def _membership(operand: Typed, words: Sequence[Word]) -> Typed:
    values = [constants.value_for(operand, word) for word in distinct(words, "value").values()]
    if typed.is_freely_spelled(operand):
        return typed.one_of(typed.folded(operand), [fold(str(value)) for value in values])
    return typed.one_of(operand, values)


def _call(function: Word, arguments: Sequence[Typed]) -> Typed:
    match function.text, arguments:
        case "count", _:
            return typed.logical("count", arguments, function)
        case "rank", [argument]:
            return typed.rank(argument)
        case ("abs", [_]) | ("min" | "max", [_, _, *_]):
            return typed.arithmetic(function.text, arguments, function)
        case name, _ if name in _FUNCTIONS:
            raise function.mistake(
                f"{name} has the wrong number of arguments", f"Write {_FUNCTIONS[name]}."
            )
    remedy = suggest(function, _FUNCTIONS, f"Use {listed(_FUNCTIONS)}.")
    raise function.mistake(f"there is no function {function}", remedy)


def _inferred(value: Typed) -> Scalar:
    if value.kind:
        return value.kind
    if value.bounds:
        return bounded(*value.bounds)
    return PLAIN["boolean" if value.type == "condition" else value.type]


def _checked(kind: Kind, value: Typed, name: Word) -> Scalar:
    """The stated kind, if it can hold the values. One for text takes whole numbers as digits."""
    if value.type not in (*NUMBERS, "condition"):
        raise value.word.mistake(
            f"{value.description} cannot be computed",
            f"To read a column as another kind, write {name.spelling}: KIND from COLUMN.",
        )
    cells = {"condition": ["boolean"], "integer": [*NUMBERS, "text"], "real": ["real"]}[value.type]
    if not isinstance(kind, Scalar) or kind.form.cell not in cells:
        raise name.mistake(
            f"the kind of {name} does not hold the values of its expression",
            f"State {cells[0]}, or leave the kind out.",
        )
    if kind.values:
        low, high = value.bounds or (0, len(kind.values))
        if not value.bounds or not all(str(n) in kind.values for n in range(low, high + 1)):
            results = f"each of {low}..{high}" if value.bounds else "any whole number"
            raise name.mistake(
                f"the kind of {name} lacks values: its expression may give {results}",
                "List them all, or leave the braces out.",
            )
    return kind
