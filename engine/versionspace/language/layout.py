"""Laying kinds over a table's columns: records become flat attributes, and groups bundles."""

from collections.abc import Iterator
from dataclasses import dataclass

from versionspace.language.kinds import Group, Kind, Record, Use
from versionspace.language.model import Bundle, Field, Scalar
from versionspace.terms import Term


@dataclass(frozen=True)
class _Pattern:
    """What the records around a field put before and after its name to make a column's."""

    before: str = ""
    after: str = ""

    def column(self, name: str) -> str:
        return self.before + name + self.after

    def within(self, record: str) -> "_Pattern":
        before, star, after = record.partition("*")
        return _Pattern(self.before + (before if star else f"{record}."), after + self.after)


@dataclass(frozen=True)
class Placed:
    """A scalar or a group, under its dotted name and with its columns."""

    name: str
    kind: Kind
    term: Term | str
    source: Field | Bundle


def lay_out(use: Use) -> Iterator[Placed]:
    return _flatten(use, "", _Pattern())


def _flatten(use: Use, path: str, pattern: _Pattern) -> Iterator[Placed]:
    name = path + use.name.text
    if isinstance(use.kind, Record):
        for field in use.kind.fields:
            yield from _flatten(field, f"{name}.", pattern.within(_columns(use)[0]))
    else:
        yield Placed(name, use.kind, *_place(use.kind, _columns(use), pattern))


def _columns(use: Use) -> tuple[str, ...]:
    return use.columns or (use.name.text,)


def _place(
    kind: Kind, columns: tuple[str, ...], pattern: _Pattern
) -> tuple[Term | str, Field | Bundle]:
    match kind:
        case Scalar():
            return kind.term, kind.field(pattern.column(columns[0]))
        case Group(member):
            terms, parts = zip(*(_place(member, (c,), pattern) for c in columns), strict=True)
            return Term("group", len(parts), terms[0]), Bundle(parts)
        case Record(fields):
            inner = pattern.within(columns[0])
            terms, parts = zip(*(_place(f.kind, _columns(f), inner) for f in fields), strict=True)
            named = (Term("=", f.name.text, term) for f, term in zip(fields, terms, strict=True))
            return Term("record", tuple(named)), Bundle(parts)
