"""A language in its small core form: flat attributes, and a bias on which may be constrained."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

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
class OneOf:
    """The condition that the operand is one of the values."""

    operand: "Expression"
    values: tuple[str | int | float, ...]


@dataclass(frozen=True)
class Rank:
    """The position of the operand among the values, from 0."""

    operand: "Expression"
    values: tuple[str, ...]


@dataclass(frozen=True)
class Ranked:
    """The value at the position that the operand gives, from 0."""

    operand: "Expression"
    values: tuple[str, ...]


Expression: TypeAlias = Field | Constant | Operation | OneOf | Rank | Ranked
"""A number, text or condition. A boolean column is text, and a condition as `OneOf` "true"."""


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
    """What a language file is rewritten to."""

    attributes: tuple[Attribute, ...]
    bias: tuple[Term, ...] = ()
    label: str | None = None
    positive: str | None = None
    all_positive: bool = False

    @property
    def is_relational(self) -> bool:
        kind = self.attributes[0].kind
        return isinstance(kind, Term) and kind.name == "clause"


def fields_of(source: Source | Expression) -> Iterator[Field]:
    """The columns that a source or an expression reads, with repeats."""
    match source:
        case Field():
            yield source
        case Derived(inner) | OneOf(inner) | Rank(inner) | Ranked(inner):
            yield from fields_of(inner)
        case Bundle(parts) | Operation(_, parts):
            for part in parts:
                yield from fields_of(part)
