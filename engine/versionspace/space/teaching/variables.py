"""An instance that is yet unknown, as the variables and formulas of the solver Z3.

Numbers are exact here, while a table's are floats. So whatever the solver finds is classified
again before it is asked.
"""

import math
import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from fractions import Fraction
from functools import cache, cached_property, reduce
from itertools import product
from typing import Any, TypeAlias

import z3

from versionspace.columns import LARGEST_EXACT
from versionspace.errors import InputError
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
    is_comparison,
)
from versionspace.reading.derived import column_from, source_column
from versionspace.reading.reader import displayed
from versionspace.space.teaching.cells import unseen_value
from versionspace.space.teaching.choices import Choices
from versionspace.spelling import fold
from versionspace.terms import MISSING, Term

Formula: TypeAlias = Any
"""A term of Z3."""

_COMPARISONS: Mapping[str, Callable[[Any, Any], Any]] = {
    **dict.fromkeys(["<", "lt"], operator.lt),
    **dict.fromkeys(["<=", "le"], operator.le),
    **dict.fromkeys([">", "gt"], operator.gt),
    **dict.fromkeys([">=", "ge"], operator.ge),
    "=": operator.eq,
    "!=": operator.ne,
}
_MOST_LISTED_NUMBERS = 16
_MOST_TABULATED = 1024
_EPOCH = datetime(1970, 1, 1)
_TICKS = {"date": timedelta(days=1), "timestamp": timedelta(microseconds=1)}


@dataclass(frozen=True)
class Quantity:
    """A number. Dates and timestamps count their `tick` from 1970.

    `is_float` marks a real column that no formula reads, so that only its ends matter.
    """

    term: Formula
    tick: timedelta | None = None
    is_float: bool = False

    def position(self, value: Any) -> Fraction:
        if self.tick:
            return Fraction((datetime.fromisoformat(value) - _EPOCH) // self.tick)
        return Fraction(value) if self.is_float else _simplest(value)


@dataclass(frozen=True)
class Choice:
    """One of some values. `is_at(position)` is the formula that says which."""

    values: Sequence[Any]
    is_at: Callable[[int], Formula]

    @cached_property
    def positions(self) -> dict[Any, list[int]]:
        """Where each value stands. Folding may have made two of them equal."""
        found: dict[Any, list[int]] = {}
        for position, value in enumerate(self.values):
            found.setdefault(value, []).append(position)
        return found


@dataclass(frozen=True)
class OpenText:
    """Any text, by a code that all open columns share."""

    term: Formula


@dataclass(frozen=True)
class TagSet:
    """A set of tags: a truth value for each that has been asked about."""

    held: dict[str, Formula]


Unknown: TypeAlias = "Quantity | Choice | OpenText | TagSet | tuple[Unknown, ...]"


class Variables:
    """The cells of an instance. The columns in `listed` take one of their choices.

    `facts` holds what is true of every complete instance, and grows as formulas are built.
    """

    def __init__(
        self, fields: Iterable[Field], listed: Mapping[str, Choices], computed: set[Field]
    ) -> None:
        self.context = z3.Context()
        self.facts: list[Formula] = []
        self._listed = listed
        self._choices: dict[str, Formula] = {}
        self._words: dict[str, tuple[int, str]] = {}
        self._known: dict[Source | Expression, Unknown] = {}
        self._numbers: dict[Expression, Formula] = {}
        self._fields = {field: self._column(field, field in computed) for field in fields}

    @property
    def has_arithmetic(self) -> bool:
        """Without it, the formulas are for a SAT solver, which is far quicker."""
        kinds = (Quantity, OpenText)
        return bool(self._numbers) or any(isinstance(c, kinds) for c in self._fields.values())

    def all(self, formulas: Iterable[Formula]) -> Formula:
        return self._joined(z3.Z3_mk_and, formulas)

    def any(self, formulas: Iterable[Formula]) -> Formula:
        return self._joined(z3.Z3_mk_or, formulas)

    def _joined(self, join: Callable[..., Any], formulas: Iterable[Formula]) -> Formula:
        """`z3.And` and `z3.Or` check each operand in Python, which takes most of a question."""
        parts = list(formulas)
        array = (z3.Ast * len(parts))(*(part.as_ast() for part in parts))
        return z3.BoolRef(join(self.context.ref(), len(parts), array), self.context)

    def constant(self, number: Fraction) -> Formula:
        make = z3.IntVal if number.denominator == 1 else z3.RealVal
        return make(str(number), self.context)

    # Cells

    def _integer(self, low: int, high: int) -> Formula:
        term = z3.FreshInt(ctx=self.context)
        self.facts += [term >= low, term <= high]
        return term

    def _choice(self, column: str, values: Sequence[Any]) -> Choice:
        if column not in self._choices:
            term = self._choices[column] = z3.FreshConst(
                z3.BitVecSort(max(1, (len(values) - 1).bit_length()), self.context)
            )
            self.facts.append(z3.ULE(term, len(values) - 1))
        return Choice(values, cache(lambda position: self._choices[column] == position))

    def _column(self, field: Field, is_computed: bool) -> Unknown:
        if field.column in self._listed:
            return self._choice(field.column, self._listed[field.column].values[field].cells())
        if field.bounds and field.bounds[1] - field.bounds[0] < _MOST_LISTED_NUMBERS:
            return self._choice(field.column, range(field.bounds[0], field.bounds[1] + 1))
        if tick := _TICKS.get(field.cell):
            ends = ((moment - _EPOCH) // tick for moment in (datetime.min, datetime.max))
            return Quantity(self._integer(*ends), tick)
        if field.cell == "real":
            return Quantity(z3.FreshReal(ctx=self.context), is_float=not is_computed)
        if field.cell == "integer":
            largest = int(LARGEST_EXACT) - 1
            return Quantity(self._integer(*(field.bounds or (-largest, largest))))
        if field.cell == "tags":
            return TagSet({})
        if values := ("false", "true") if field.cell == "boolean" else field.domain:
            return self._choice(field.column, values)
        return OpenText(z3.FreshInt(ctx=self.context))

    def terms(self) -> list[Formula]:
        """The variables, whose values make up an instance."""
        terms = list(self._choices.values())
        for cell in self._fields.values():
            if isinstance(cell, Quantity | OpenText):
                terms.append(cell.term)
            elif isinstance(cell, TagSet):
                terms += cell.held.values()
        return terms

    def instance(self, model: Any, seen: Sequence[str]) -> dict[str, Any]:
        """The cells in a solution. A text that no condition names is none of those `seen`."""
        texts = dict(self._words.values())
        cells: dict[str, Any] = {}
        for field, unknown in self._fields.items():
            match unknown:
                case Choice(values):
                    position = model.eval(self._choices[field.column], True).as_long()
                    listed = self._listed.get(field.column)
                    cell = listed.cells[position] if listed else values[position]
                    cell = cell == "true" if field.cell == "boolean" and not listed else cell
                case OpenText(term):
                    code = model.eval(term, True).as_long()
                    cell = texts.setdefault(code, unseen_value([*seen, *texts.values()]))
                case TagSet(held):
                    cell = displayed(
                        tuple(t for t in held if z3.is_true(model.eval(held[t], True)))
                    )
                case Quantity(term, tick):
                    cell = _cell(field, model.eval(term, True), tick)
            cells[field.column] = cell
        return cells

    # Attributes

    def value(self, source: Source | Expression) -> Unknown:
        if source not in self._known:
            self._known[source] = self._built(source)
        return self._known[source]

    def _built(self, source: Source | Expression) -> Unknown:
        match source:
            case Field():
                return self._fields[source]
            case Bundle(parts):
                return tuple(self.value(_spelled_alike(part)) for part in parts)
            case Derived(expression, result):
                return self._tabulated(source) or self._result(expression, result)
            case Constant(str(text)):
                return Choice([text], lambda _: self.all([]))
            case Constant(number):
                return Quantity(self.constant(_simplest(number)))
            case Lookup("in", operand, values):
                return Quantity(self.among(self.value(operand), values))
            case Lookup("rank", operand, values):
                ranks = {value: rank for rank, value in enumerate(values)}
                return self._mapped(self.value(operand), lambda value: Fraction(ranks[value]))
            case Lookup(_, operand, values):
                return _by_position(values, self._number(operand))
            case Operation():
                return self._operation(source.operator, source.operands)

    def _tabulated(self, source: Derived) -> Choice | None:
        """A formula over a few small columns, as the table of all its results."""
        fields = list(dict.fromkeys(fields_of(source)))
        inputs = [cell for field in fields if isinstance(cell := self._fields[field], Choice)]
        if len(inputs) < len(fields) or math.prod(len(c.values) for c in inputs) > _MOST_TABULATED:
            return None
        rows = list(product(*(range(len(cell.values)) for cell in inputs)))
        read = {
            field: column_from(field, [cell.values[position] for position in positions])
            for field, cell, positions in zip(fields, inputs, zip(*rows, strict=True), strict=True)
        }
        try:
            results = source_column(source, read).cells()
        except InputError:
            return None
        ways: dict[Any, list[Formula]] = {}
        for row, result in zip(rows, results, strict=True):
            way = self.all(cell.is_at(at) for cell, at in zip(inputs, row, strict=True))
            ways.setdefault(result, []).append(way)
        self.facts += map(z3.Not, ways.pop(MISSING, []))
        return Choice(list(ways), list(map(self.any, ways.values())).__getitem__)

    def _result(self, expression: Expression, result: Field) -> Unknown:
        if is_comparison(expression):
            return self.value(expression)
        term = self._number(expression)
        if result.bounds:
            self.facts += [term >= result.bounds[0], term <= result.bounds[1]]
        return _by_position(("false", "true"), term) if result.cell == "boolean" else Quantity(term)

    def _operation(self, name: str, operands: Sequence[Expression]) -> Unknown:
        first = self.value(operands[0])
        if name == "fold":
            if isinstance(first, Choice):
                return Choice(list(map(fold, first.values)), first.is_at)
            return first
        if name == "days":
            return self._mapped(first, Quantity(None, _TICKS["date"]).position)
        if name in ("=", "!=") and _is_text(first):
            is_same = self._same_text(first, self.value(operands[1]))
            return Quantity(is_same if name == "=" else z3.Not(is_same))
        if name in ("and", "or", "not"):
            truths = [self._truth(operand) for operand in operands]
            return Quantity({"and": self.all, "or": self.any}.get(name, _negation)(truths))
        numbers = [self._number(operand) for operand in operands]
        if name in _COMPARISONS:
            return Quantity(_COMPARISONS[name](*numbers))
        if name in ("negate", "abs"):
            [number] = numbers
            return Quantity(-number if name == "negate" else z3.If(number < 0, -number, number))
        if name in ("/", "mod"):
            self.facts += [divisor != 0 for divisor in numbers[1:]]
        return Quantity(reduce(_FOLDS[name], numbers))

    def _number(self, expression: Expression) -> Formula:
        """A condition counts as 0 or 1."""
        if expression not in self._numbers:
            term = self._mapped(self.value(expression), _simplest).term
            self._numbers[expression] = (
                z3.If(term, 1, 0, self.context) if z3.is_bool(term) else term
            )
        return self._numbers[expression]

    def _truth(self, expression: Expression) -> Formula:
        unknown = self.value(expression)
        if isinstance(unknown, Quantity) and z3.is_bool(unknown.term):
            return unknown.term
        return self.among(unknown, [1])

    def _mapped(self, unknown: Unknown, number: Callable[[Any], Fraction]) -> Quantity:
        """The number that stands for a listed value."""
        if isinstance(unknown, Quantity):
            return unknown
        assert isinstance(unknown, Choice)
        numbers = list(map(number, unknown.values))
        is_whole = all(each.denominator == 1 for each in numbers)
        term = (z3.FreshInt if is_whole else z3.FreshReal)(ctx=self.context)
        self.facts += [term >= self.constant(min(numbers)), term <= self.constant(max(numbers))]
        self.facts += [
            z3.Implies(unknown.is_at(position), term == self.constant(each))
            for position, each in enumerate(numbers)
        ]
        return Quantity(term)

    def _same_text(self, left: Unknown, right: Unknown) -> Formula:
        if isinstance(right, Choice) and not isinstance(left, Choice):
            left, right = right, left
        if not isinstance(left, Choice):
            assert isinstance(left, OpenText) and isinstance(right, OpenText)
            return left.term == right.term
        return self.any(
            self.all([left.is_at(position), self.among(right, [value])])
            for position, value in enumerate(left.values)
        )

    # Tests

    def passes(self, unknown: Unknown, test: Term) -> Formula:
        """The formula for a test of `questions/tests.pl`."""
        match test, unknown:
            case Term("all", (tests,)), _:
                return self.all(self.passes(unknown, each) for each in tests)
            case Term("any", (tests,)), _:
                return self.any(self.passes(unknown, each) for each in tests)
            case Term("part", (position, inner)), tuple(parts):
                return self.passes(parts[position], inner)
            case Term("among", (values,)), _:
                return self.among(unknown, values)
            case Term("apart_from", (values,)), _:
                return z3.Not(self.among(unknown, values))
            case Term("has", (tags,)), TagSet(held):
                return self.all(held.setdefault(t, z3.FreshBool(ctx=self.context)) for t in tags)
            case Term("has", (tags,)), Choice(values):
                return self.among(unknown, [v for v in values if set(tags).issubset(v)])
        ends = [end for end in test.args if isinstance(end, Term)]
        return self.all(self._inside(unknown, end.name, end.args[0]) for end in ends)

    def _inside(self, unknown: Unknown, sign: str, end: Any) -> Formula:
        if isinstance(unknown, Choice):
            return self.among(unknown, [v for v in unknown.values if _COMPARISONS[sign](v, end)])
        assert isinstance(unknown, Quantity)
        if unknown.is_float and sign in ("gt", "lt"):
            # No float lies between two neighbours.
            closed = math.nextafter(end, math.inf if sign == "gt" else -math.inf)
            sign, end = (sign[0] + "e", closed) if math.isfinite(closed) else (sign, end)
        return _COMPARISONS[sign](unknown.term, self.constant(unknown.position(end)))

    def among(self, unknown: Unknown, values: Iterable[Any]) -> Formula:
        match unknown:
            case Choice(listed, is_at):
                inside = {at for value in values for at in unknown.positions.get(value, ())}
                if 2 * len(inside) <= len(listed):
                    return self.any(map(is_at, sorted(inside)))
                return z3.Not(self.any(is_at(at) for at in range(len(listed)) if at not in inside))
            case OpenText(term):
                codes = (self._words.setdefault(fold(v), (len(self._words), v)) for v in values)
                return self.any(term == code for code, _ in codes)
        assert isinstance(unknown, Quantity)
        term = z3.If(unknown.term, 1, 0, self.context) if z3.is_bool(unknown.term) else unknown.term
        # A kind of text takes a computed whole number by its digits.
        numbers = values if unknown.tick else filter(_is_number, values)
        return self.any(term == self.constant(unknown.position(value)) for value in numbers)


def _remainder(dividend: Formula, divisor: Formula) -> Formula:
    """It has the sign of the divisor, where Z3's is never negative."""
    if not (dividend.is_int() and divisor.is_int()):
        return dividend - divisor * z3.ToInt(_real(dividend) / _real(divisor))
    rest = dividend % divisor
    return z3.If(z3.And(divisor < 0, rest != 0), rest + divisor, rest)


def _real(term: Formula) -> Formula:
    return z3.ToReal(term) if term.is_int() else term


_FOLDS: Mapping[str, Callable[[Formula, Formula], Formula]] = {
    "+": operator.add,
    "count": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda a, b: _real(a) / _real(b),
    "mod": _remainder,
    "min": lambda a, b: z3.If(a < b, a, b),
    "max": lambda a, b: z3.If(a > b, a, b),
}


def _negation(truths: Sequence[Formula]) -> Formula:
    return z3.Not(truths[0])


def _simplest(number: Any) -> Fraction:
    """The fraction that a float most likely stands for, such as 1/3 or 1/10."""
    exact = Fraction(number)
    simple = (exact.limit_denominator(10**digits) for digits in (3, 6, 9, 12))
    return next((each for each in simple if float(each) == float(exact)), exact)


def _is_number(value: Any) -> bool:
    return not isinstance(value, str) or value.removeprefix("-").isdecimal()


def _is_text(unknown: Unknown) -> bool:
    return isinstance(unknown, OpenText) or (
        isinstance(unknown, Choice) and isinstance(unknown.values[0], str)
    )


def _by_position(values: Sequence[str], term: Formula) -> Choice:
    return Choice(values, lambda position: term == position)


def _spelled_alike(part: Field | Bundle) -> Source | Expression:
    """The members of a group are compared without regard to case."""
    return Operation("fold", (part,)) if isinstance(part, Field) and part.freely_spelled else part


def _cell(field: Field, value: Formula, tick: timedelta | None) -> Any:
    if tick:
        moment = _EPOCH + value.as_long() * tick
        return str(date(moment.year, moment.month, moment.day) if field.cell == "date" else moment)
    if field.cell == "integer":
        return value.as_long()
    return float((value.approx(20) if z3.is_algebraic_value(value) else value).as_fraction())
