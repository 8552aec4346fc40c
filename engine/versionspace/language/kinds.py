"""Kinds in their checked form, before they are laid over a table's columns."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from versionspace.language.model import CellType, Field
from versionspace.language.words import File, Word
from versionspace.terms import Term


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


@dataclass(frozen=True)
class Use:
    """A kind under a name, with the columns that its `from` gives."""

    name: Word
    kind: "Kind"
    columns: tuple[str, ...]

    @property
    def size(self) -> Size:
        size = self.kind.size
        names = (len(self.name.text) + len(column) for column in self.columns or [""])
        copies = (replace(size, characters=size.characters + size.attributes * n) for n in names)
        return sum(copies, Size(0))


@dataclass(frozen=True)
class Record:
    fields: tuple[Use, ...]
    size: Size


@dataclass(frozen=True)
class Group:
    member: "Kind"
    size: Size


Kind = Scalar | Record | Group

_READ_BY_PROLOG = ("prefix", "suffix", "contains", "ipv4", "ipv6", "time")

PLAIN: Mapping[str, Scalar] = {
    "nominal": Scalar("nominal", Field("")),
    "boolean": Scalar("boolean", Field("", "boolean")),
    "integer": Scalar("integer", Field("", "integer")),
    "real": Scalar("real", Field("", "real")),
    "date": Scalar("date", Field("", "date")),
    "timestamp": Scalar("timestamp", Field("", "timestamp")),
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


def comparison(left: str, right: str, signs: tuple[str, ...]) -> Scalar:
    """The kind of `compare(left, right)`, whose values are the signs that may stand between."""
    size = Size(1, len(signs), len(left) + len(right))
    return Scalar(Term("comparison", left, right, signs), Field("", domain=signs), size)


def custom(name: str, file: File) -> Scalar:
    term = Term("custom", name, Term("source", file.name, file.text))
    return Scalar(term, Field("", verbatim=True), Size(characters=len(file.text)))
