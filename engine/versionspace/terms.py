"""Prolog terms as hashable Python values.

An atom is a ``str``, a number an ``int`` or ``float``, a list a ``tuple``, and a compound a `Term`.
"""

from typing import Any, Final, TypeAlias

ANY: Final = "?"
"""The constraint that every value meets."""

MISSING: Final = "?"
"""The value of an empty cell."""


class Term:
    """A compound term, which is never changed."""

    __slots__ = ("_hash", "args", "name")
    __match_args__ = ("name", "args")

    def __init__(self, name: str, *args: Any) -> None:
        self.name = name
        self.args = args
        self._hash: int | None = None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Term) and self.name == other.name and self.args == other.args

    def __hash__(self) -> int:
        if self._hash is None:
            self._hash = hash((self.name, self.args))
        return self._hash

    def __reduce__(self) -> tuple[type["Term"], tuple[Any, ...]]:
        return Term, (self.name, *self.args)

    def __repr__(self) -> str:
        return f"{self.name}({', '.join(map(repr, self.args))})"


Value: TypeAlias = "str | int | float | Term | tuple[Value, ...]"
"""What an instance holds for one attribute."""

Constraint: TypeAlias = "str | int | float | Term | tuple[Constraint, ...]"
"""What a hypothesis holds for one attribute. Only Prolog knows what it means."""


class Values(tuple["Value", ...]):
    """An instance that has been read already: one value for each attribute."""


def has_gap(value: Value) -> bool:
    """Whether a value, or any part of it, is missing."""
    return any(map(has_gap, value)) if isinstance(value, tuple) else value == MISSING
