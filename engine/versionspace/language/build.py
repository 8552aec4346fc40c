"""Languages built from Python. `Language.of` takes the statements that these functions make.

Each function is named after the word of a language file that it stands for, and writes that text
with every name and value quoted as it needs. So a built language is checked, shown and saved like
any other.
"""

import datetime
import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

from versionspace.errors import InputError
from versionspace.language.constants import spell_name
from versionspace.language.words import quote, spell


@dataclass(frozen=True, eq=False)
class Piece:
    """Some text of a language file, and the statements that must stand above it."""

    text: str
    needs: tuple["Statement", ...] = ()

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.text}>"


class Kind(Piece):
    """A kind of attribute, such as `integer(1, 4)`."""


@dataclass(frozen=True, eq=False, repr=False)
class Statement(Piece):
    """A statement of a language. A choice has the texts of its `inner` statements."""

    inner: frozenset[str] = frozenset()


Statements: TypeAlias = "Statement | Declared | Iterable[Statements]"
Operand: TypeAlias = "Expression | str | bool | int | float | datetime.date"


def _operator(sign: str, *, reflected: bool = False) -> Any:
    def apply(self: "Expression", other: Operand) -> "Expression":
        left, right = (_operand(other), self) if reflected else (self, _operand(other))
        return _Compound(f"{_nested(left)} {sign} {_nested(right)}", left.needs + right.needs)

    return apply


class Expression(Piece):
    """A formula. It takes Python's operators, with `&`, `|` and `~` for and, or and not."""

    __add__, __radd__ = _operator("+"), _operator("+", reflected=True)
    __sub__, __rsub__ = _operator("-"), _operator("-", reflected=True)
    __mul__, __rmul__ = _operator("*"), _operator("*", reflected=True)
    __truediv__, __rtruediv__ = _operator("/"), _operator("/", reflected=True)
    __mod__, __rmod__ = _operator("mod"), _operator("mod", reflected=True)
    __eq__, __ne__ = _operator("="), _operator("!=")
    __lt__, __le__ = _operator("<"), _operator("<=")
    __gt__, __ge__ = _operator(">"), _operator(">=")
    __and__, __or__ = _operator("and"), _operator("or")
    __hash__ = object.__hash__

    def __neg__(self) -> "Expression":
        return _Compound(f"-({self.text})", self.needs)

    def __invert__(self) -> "Expression":
        return _Compound(f"not {_nested(self)}", self.needs)

    def __abs__(self) -> "Expression":
        return _call("abs", [self])

    def is_in(self, values: Iterable[Operand]) -> "Expression":
        listed = _braces(_operand(value).text for value in values)
        return _Compound(f"{_nested(self)} in {listed}", self.needs)

    def __bool__(self) -> bool:
        raise InputError(
            f"{self.text} has a value for each row, and none in Python. Join conditions with "
            "&, | and ~, as in (1 < x) & (x < 5)."
        )


class _Compound(Expression):
    """An expression that needs parentheses within another."""


@dataclass(frozen=True, eq=False, repr=False)
class Declared(Expression):
    """A column or an attribute: both a statement, and an operand for the formulas below it."""

    name: str = ""

    def __getitem__(self, field: str) -> "Declared":
        """A field of a record."""
        name = f"{self.name}.{field}"
        return Declared(spell_name(name), self.needs, name)


# Statements


def attribute(
    name: str,
    kind: Kind | Expression,
    formula: Expression | None = None,
    *,
    source: str | Iterable[str] | None = None,
) -> Declared:
    """An attribute of a kind, a formula, or both. `source` is what `from` names in a file."""
    return _declared("attribute", name, kind, formula, source)


def column(
    name: str,
    kind: Kind | Expression,
    formula: Expression | None = None,
    *,
    source: str | Iterable[str] | None = None,
) -> Declared:
    """As `attribute`, but only formulas see it."""
    return _declared("column", name, kind, formula, source)


def either(*alternatives: Statements) -> Statement:
    """A choice. What an alternative's formulas use, and it does not list, is declared above."""
    blocks = [list(_flattened(alternative)) for alternative in alternatives]
    every = [statement for block in blocks for statement in block]
    inner = frozenset(text for each in every for text in (each.text, *each.inner))
    needs = tuple(need for each in every for need in each.needs if need.text not in inner)
    bodies = ("\n".join(statement.text for statement in block) for block in blocks)
    indented = ("{\n  " + body.replace("\n", "\n  ") + "\n}" for body in bodies)
    return Statement("either " + " or ".join(indented), needs, inner)


def label(column: str | None = None, positive: object = None) -> Statement:
    named = "" if column is None else f" {_value(column)}"
    return Statement(f"label{named}" + ("" if positive is None else f": {_value(positive)}"))


def all_positive() -> Statement:
    return Statement("all positive")


def limit(what: str, number: int) -> Statement:
    """`limit("constraints", 3)` or `limit("rules", 2)`."""
    return Statement(f"limit {_value(what)} {_value(number)}")


def include(path: str | os.PathLike[str]) -> Statement:
    """The statements of a file, or of a library of grammars."""
    return Statement(f"include {_path(path)}")


def text_of(statements: Statements) -> str:
    """The language file. Each statement stands once, below those that it needs."""
    lines: list[str] = []
    written: set[str] = set()

    def write(statement: Statement) -> None:
        if statement.text not in written:
            for need in statement.needs:
                write(need)
            written.update([statement.text, *statement.inner])
            lines.append(statement.text)

    for statement in _flattened(statements):
        write(statement)
    return "".join(f"{line}\n" for line in lines)


# Kinds


def kind(name: str, *values: object) -> Kind:
    """A kind by its name: `kind("real")`, `kind("ordinal", "low", "high")`, or an included one."""
    return Kind(_value(name) + (f" {_braces(map(_value, values))}" if values else ""))


def integer(low: int, high: int) -> Kind:
    return Kind(f"integer {_value(low)}..{_value(high)}")


def taxonomy(*nodes: object) -> Kind:
    """Each node is a leaf, or a mapping from names to what stands under them."""
    return Kind(f"taxonomy {_nodes(nodes)}")


def record(fields: Mapping[str, Kind]) -> Kind:
    listed = _braces(f"{_value(name)}: {_kind(each).text}" for name, each in fields.items())
    return Kind(f"record {listed}", tuple(need for each in fields.values() for need in each.needs))


def group(member: Kind) -> Kind:
    return Kind(f"group of {_kind(member).text}", member.needs)


def prolog_kind(name: str, path: str | os.PathLike[str]) -> Kind:
    return Kind(_value(name), (Statement(f"kind {_value(name)} from {_path(path)}"),))


class Symbol(Piece):
    """A symbol of a grammar other than a rule's name."""


def text(characters: str, last: str | None = None) -> Symbol:
    """In a grammar, this very text, or with `last` any one character of the range."""
    return Symbol(quote(characters) + ("" if last is None else f"..{quote(last)}"))


def grammar(rules: Mapping[str, Iterable[str | Symbol | Iterable[str | Symbol]]]) -> Kind:
    """The alternatives for each name. Each is a rule's name, a `text`, or a list of those."""
    lines = (
        f"  {_value(name)} -> {' | '.join(map(_alternative, _items(alternatives)))}\n"
        for name, alternatives in rules.items()
    )
    return Kind(f"grammar {{\n{''.join(lines)}}}")


# Functions


def compare(left: Operand, right: Operand) -> Expression:
    return _call("compare", [left, right])


def count(*conditions: Expression) -> Expression:
    return _call("count", conditions)


def minimum(*numbers: Operand) -> Expression:
    return _call("min", numbers)


def maximum(*numbers: Operand) -> Expression:
    return _call("max", numbers)


def rank(ordinal: Expression) -> Expression:
    return _call("rank", [ordinal])


def _declared(
    word: str,
    name: str,
    stated: Kind | Expression,
    formula: Expression | None,
    source: str | Iterable[str] | None,
) -> Declared:
    line = f"{word} {_value(name)}"
    needs: tuple[Statement, ...] = ()
    if isinstance(stated, Expression) and formula is None:
        formula = stated
    else:
        line, needs = f"{line}: {_kind(stated).text}", stated.needs
    if source is not None:
        columns = _value(source) if isinstance(source, str) else _braces(map(_value, source))
        line += f" from {columns}"
    if formula is not None:
        formula = _operand(formula)
        line, needs = f"{line} = {formula.text}", needs + formula.needs
    return Declared(spell_name(name), (Statement(line, tuple(dict.fromkeys(needs))),), name)


def _flattened(statements: Statements) -> Iterator[Statement]:
    if isinstance(statements, Declared):
        yield statements.needs[0]
    elif isinstance(statements, Statement):
        yield statements
    elif isinstance(statements, Iterable) and not isinstance(statements, str):
        for each in statements:
            yield from _flattened(each)
    else:
        raise InputError(
            f"{statements!r:.80} is no statement. Make one with attribute, column or another "
            "function of versionspace.language.build. For the text of a file, use Language.parse."
        )


def _kind(stated: object) -> Kind:
    if not isinstance(stated, Kind):
        raise InputError(f'{stated!r:.80} is no kind. Write kind("real"), or integer(0, 9).')
    return stated


def _operand(operand: Operand) -> Expression:
    if isinstance(operand, Expression):
        return operand
    return Expression(quote(operand) if isinstance(operand, str) else _value(operand))


def _nested(operand: Expression) -> str:
    return f"({operand.text})" if isinstance(operand, _Compound) else operand.text


def _call(function: str, arguments: Iterable[Operand]) -> Expression:
    operands = list(map(_operand, arguments))
    needs = tuple(need for operand in operands for need in operand.needs)
    return Expression(f"{function}({', '.join(operand.text for operand in operands)})", needs)


def _value(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return spell(str(value).replace("e+", "e") if isinstance(value, float) else str(value))


def _path(path: str | os.PathLike[str]) -> str:
    return quote(os.fspath(path).replace("\\", "/"))


def _braces(items: Iterable[str]) -> str:
    return f"{{ {', '.join(items)} }}"


def _items(given: Any) -> list[Any]:
    """The items of a list, or else the one item that was given in its place."""
    is_list = isinstance(given, Iterable) and not isinstance(given, str | Mapping)
    return list(given) if is_list else [given]


def _nodes(nodes: object) -> str:
    items = []
    for node in _items(nodes):
        if isinstance(node, Mapping):
            items += [f"{_value(name)} {_nodes(below)}" for name, below in node.items()]
        else:
            items.append(_value(node))
    return _braces(items)


def _alternative(symbols: object) -> str:
    words = [each.text if isinstance(each, Symbol) else _value(each) for each in _items(symbols)]
    return " ".join(words) or '""'
