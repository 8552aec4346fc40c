"""A language in its small core form: flat attributes, and a bias on which may be constrained."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from versionspace.terms import Term

CellType: TypeAlias = Literal["text", "boolean", "integer", "real", "date", "tags"]


@dataclass(frozen=True)
class Field:
    """One column of a table, and how its cells are read."""

    column: str
    cell: CellType = "text"
    domain: tuple[str, ...] | None = None
    bounds: tuple[int, int] | None = None


@dataclass(frozen=True)
class Attribute:
    """A place for one constraint: its kind as Prolog states it, and where its values come from."""

    name: str
    kind: Term | str
    source: Field
