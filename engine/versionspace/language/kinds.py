"""Kinds in their checked form, before they are laid over a table's columns."""

from dataclasses import dataclass, replace

from versionspace.language.model import Field, Scalar, Size
from versionspace.language.words import File, Word
from versionspace.terms import Term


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


def comparison(left: str, right: str, signs: tuple[str, ...]) -> Scalar:
    """The kind of `compare(left, right)`, whose values are the signs that may stand between."""
    size = Size(1, len(signs), len(left) + len(right))
    return Scalar(Term("comparison", left, right, signs), Field("", domain=signs), size)


def custom(name: str, file: File) -> Scalar:
    term = Term("custom", name, Term("source", file.name, file.text))
    return Scalar(term, Field("", verbatim=True), Size(characters=len(file.text)))
