"""A language in its small core form: flat attributes, and a bias on which may be constrained."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, TypeAlias

from versionspace.terms import Term

CellType: TypeAlias = Literal["text", "boolean", "integer", "real", "date", "timestamp", "tags"]


@dataclass(frozen=True)
class Field:
    """One column of a table, and how its cells are read.

    The spellings of a `verbatim` column are never merged, since its kind looks inside the text.
    `groups` are the inner names of a taxonomy, which only a message needs. `ordered` asks
    `Language.from_fields` to make the domain ordinal.
    """

    column: str
    cell: CellType = "text"
    domain: tuple[str, ...] | None = None
    bounds: tuple[int, int] | None = None
    verbatim: bool = False
    groups: tuple[str, ...] = field(default=(), compare=False)
    ordered: bool = field(default=False, compare=False)
    is_clock: bool = False
    """Whether a verbatim column holds times of day, among which `N/A` is missing."""

    @property
    def is_numeric(self) -> bool:
        return self.cell in ("integer", "real")

    @property
    def is_dated(self) -> bool:
        return self.cell in ("date", "timestamp")

    @property
    def freely_spelled(self) -> bool:
        """Whether values are spelled as the table happens to, so that two columns may differ."""
        return self.cell == "text" and self.domain is None and not self.verbatim

    def __hash__(self) -> int:
        # Fields key every row that is read, and a domain may be long.
        return hash((self.column, self.cell))


@dataclass(frozen=True)
class Constant:
    """A number, or a text that is compared with cells as they are read ("true", an ISO date)."""

    value: str | int | float


@dataclass(frozen=True)
class Operation:
    """An operator applied to its operands. It has no value where an operand has none.

    | Operators | Operands |
    |---|---|
    | `+ - * / mod min max`, `and or` | two or more, combined from the left |
    | `= != < <= > >=` | two numbers or, for the first two, two texts |
    | `negate abs`, `not` | one |
    | `count` | conditions; gives how many hold |
    | `fold` | a text; gives it in lower case and with single spaces |
    | `days` | an ISO date; gives the days since 1970-01-01 |

    `mod` takes the sign of the divisor. Division by zero has no value.
    """

    operator: str
    operands: tuple["Expression", ...]


@dataclass(frozen=True)
class Lookup:
    """An operator that looks its operand up in a list of values. Positions count from 0.

    `in` gives whether the operand is one of the values, and `rank` its position among them.
    `at` gives the value whose position is the operand.
    """

    operator: Literal["in", "rank", "at"]
    operand: "Expression"
    values: tuple[Any, ...]


Expression: TypeAlias = Field | Constant | Operation | Lookup
"""A number, text or condition. A boolean column is text, and `in ("true",)` its condition."""


@dataclass(frozen=True)
class Derived:
    """Values that are computed, and then have the form of a column read as `result`."""

    expression: Expression
    result: Field


@dataclass(frozen=True)
class Bundle:
    """Values that are tuples: the members of a group, or the fields of a record within one."""

    parts: tuple["Field | Bundle", ...]


Source: TypeAlias = Field | Derived | Bundle


@dataclass(frozen=True)
class Attribute:
    """A place for one constraint: its kind as Prolog states it, and where its values come from."""

    name: str
    kind: Term | str
    source: Source

    @property
    def form(self) -> Field | None:
        """The type and domain of the values, read or derived. A group's tuples have none."""
        if isinstance(self.source, Derived):
            return self.source.result
        return self.source if isinstance(self.source, Field) else None


@dataclass(frozen=True)
class Core:
    """What a language file is rewritten to.

    `bias` has the statements that limit the rules of a hypothesis, and the attributes of a rule.
    With `all_positive`, tables have no label column, since every row is a positive example.
    `columns` are those that the file declares, in its order.
    """

    attributes: tuple[Attribute, ...]
    bias: tuple[Term, ...] = ()
    label: str | None = None
    positive: str | None = None
    all_positive: bool = False
    columns: tuple[str, ...] = ()

    @property
    def relational(self) -> bool:
        kind = self.attributes[0].kind
        return isinstance(kind, Term) and kind.name == "clause"


def is_comparison(expression: Expression) -> bool:
    """Whether this is a `compare`, whose values are signs such as `<`, and not numbers."""
    return isinstance(expression, Lookup) and expression.operator == "at"


def fields_of(source: Source | Expression) -> Iterator[Field]:
    """The columns that a source or an expression reads, with repeats."""
    match source:
        case Field():
            yield source
        case Derived(inner) | Lookup(_, inner):
            yield from fields_of(inner)
        case Bundle(parts) | Operation(_, parts):
            for part in parts:
                yield from fields_of(part)


@dataclass(frozen=True)
class Size:
    """What a kind will expand to, known before it is expanded."""

    attributes: int = 1
    values: int = 0
    characters: int = 0
    depth: int = 0

    def __add__(self, other: "Size") -> "Size":
        return Size(
            self.attributes + other.attributes,
            self.values + other.values,
            self.characters + other.characters,
            max(self.depth, other.depth),
        )

    def deeper(self) -> "Size":
        return replace(self, depth=self.depth + 1)


@dataclass(frozen=True)
class Scalar:
    """A kind whose values come from one column."""

    term: Term | str
    form: Field
    size: Size = Size()

    @property
    def name(self) -> str:
        """The built-in kind that this is, such as `integer` for `integer 0..9`."""
        return self.term.name if isinstance(self.term, Term) else self.term

    @cached_property
    def values(self) -> frozenset[str]:
        """The declared values that data may hold. An open kind has none."""
        return frozenset(self.form.domain or ())

    def field(self, column: str) -> Field:
        return replace(self.form, column=column)


_READ_BY_PROLOG = ("prefix", "suffix", "contains", "ipv4", "ipv6")

PLAIN: Mapping[str, Scalar] = {
    "nominal": Scalar("nominal", Field("")),
    "boolean": Scalar("boolean", Field("", "boolean")),
    "integer": Scalar("integer", Field("", "integer")),
    "real": Scalar("real", Field("", "real")),
    "date": Scalar("date", Field("", "date")),
    "timestamp": Scalar("timestamp", Field("", "timestamp")),
    "time": Scalar("time", Field("", verbatim=True, is_clock=True)),
    "subset": Scalar("subset", Field("")),
    "tags": Scalar("tags", Field("", "tags")),
    **{name: Scalar(name, Field("", verbatim=True)) for name in _READ_BY_PROLOG},
}


def enumerated(name: str, values: tuple[str, ...]) -> Scalar:
    cell: CellType = "tags" if name == "tags" else "text"
    size = Size(1, len(values), sum(map(len, values)))
    return Scalar(Term(name, values), Field("", cell, values, ordered=name == "ordinal"), size)


def bounded(low: int, high: int) -> Scalar:
    return Scalar(Term("integer", low, high), Field("", "integer", bounds=(low, high)))
