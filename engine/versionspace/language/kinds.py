"""Kinds in their checked form, and how they lie over a table's columns.

A record becomes one attribute for each field. A group stays one attribute, whose values are tuples.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from versionspace.language.model import Attribute, Bundle, Field, Scalar, Size
from versionspace.language.words import Word
from versionspace.terms import Term

_Naming = Callable[[str], str]
"""Gives a field's column, with what the records around the field add to its name."""


@dataclass(frozen=True)
class Use:
    """A kind under the name of an attribute or field, with the columns that it reads."""

    name: Word
    kind: "Kind"
    columns: tuple[str, ...]

    @property
    def size(self) -> Size:
        size = self.kind.size
        names = (len(self.name.text) + len(column) for column in self.columns)
        copies = (replace(size, characters=size.characters + size.attributes * n) for n in names)
        return sum(copies, Size(0))

    def attributes(
        self, path: str = "", naming: _Naming = str
    ) -> Iterator[tuple[Attribute, "Kind"]]:
        """The attributes that this stands for, each with its kind."""
        name = path + self.name.text
        if isinstance(self.kind, RecordKind):
            for field in self.kind.fields:
                yield from field.attributes(f"{name}.", _within(self.columns[0], naming))
        else:
            yield Attribute(name, *_placed(self.kind, self.columns, naming)), self.kind


@dataclass(frozen=True)
class RecordKind:
    fields: tuple[Use, ...]
    size: Size


@dataclass(frozen=True)
class GroupKind:
    member: "Kind"
    size: Size


Kind = Scalar | RecordKind | GroupKind


def _within(record: str, outer: _Naming) -> _Naming:
    """The field `x` of the record `start` reads `start.x`, and that of `end_*` reads `end_x`."""
    pattern = record if "*" in record else f"{record}.*"
    return lambda field: outer(pattern.replace("*", field, 1))


def _placed(
    kind: Kind, columns: tuple[str, ...], naming: _Naming
) -> tuple[Term | str, Field | Bundle]:
    """The kind as Prolog states it, and where its values come from."""
    match kind:
        case Scalar():
            return kind.term, kind.field(naming(columns[0]))
        case GroupKind(member):
            terms, parts = zip(*(_placed(member, (c,), naming) for c in columns), strict=True)
            return Term("group", len(parts), terms[0]), Bundle(parts)
        case RecordKind(fields):
            inner = _within(columns[0], naming)
            terms, parts = zip(*(_placed(f.kind, f.columns, inner) for f in fields), strict=True)
            named = (Term("=", f.name.text, term) for f, term in zip(fields, terms, strict=True))
            return Term("record", tuple(named)), Bundle(parts)
