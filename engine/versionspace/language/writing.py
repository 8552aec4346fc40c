"""The language that gives each of a table's columns its plainest kind, and its text."""

from collections import Counter
from collections.abc import Iterable, Sequence

from versionspace.errors import InputError
from versionspace.language.model import PLAIN, Attribute, Field, Scalar, bounded, enumerated
from versionspace.language.words import (
    INTEGER_END,
    File,
    check_size,
    cite,
    language_file,
    size_of,
    spell,
)
from versionspace.limits import MAX_ATTRIBUTES, MAX_DECLARED_VALUES
from versionspace.terms import MISSING

_LINE = 100


def plain_language(
    fields: Sequence[Field], label: str | None, positive: str | None
) -> tuple[tuple[Attribute, ...], str]:
    _check(fields, label, positive)
    kinds = [(field.column, _kind(field)) for field in fields]
    attributes = tuple(Attribute(name, kind.term, kind.field(name)) for name, kind in kinds)
    lines = [_declaration(name, kind) for name, kind in kinds]
    if label is not None or positive is not None:
        column = "" if label is None else f" {spell(label)}"
        lines.append(f"label{column}" + ("" if positive is None else f": {spell(positive)}"))
    text = "\n".join(lines) + "\n"
    check_size(size_of(text, "The language"))
    return attributes, language_file(File("", "", text)).text


def _kind(field: Field) -> Scalar:
    name = "time" if field.is_clock else "nominal" if field.cell == "text" else field.cell
    if field.domain and name in ("nominal", "tags"):
        return enumerated("ordinal" if field.ordered else name, tuple(field.domain))
    return bounded(*field.bounds) if field.bounds and name == "integer" else PLAIN[name]


def _declaration(name: str, kind: Scalar) -> str:
    start = f"attribute {spell(name)}: {kind.name}"
    if kind.form.bounds:
        return "{} {}..{}".format(start, *kind.form.bounds)
    if not kind.form.domain:
        return start
    values = [spell(value) for value in kind.form.domain]
    line = f"{start} {{ {', '.join(values)} }}"
    return line if len(line) <= _LINE else "\n  ".join([f"{start} {{", *values]) + "\n}"


def _check(fields: Sequence[Field], label: str | None, positive: str | None) -> None:
    if not fields:
        raise InputError("A language needs an attribute: give a column beside the label.")
    if len(fields) > MAX_ATTRIBUTES:
        raise InputError(f"A language has at most {MAX_ATTRIBUTES:,} attributes. Use fewer.")
    if sum(len(field.domain or ()) for field in fields) > MAX_DECLARED_VALUES:
        raise InputError(f"A language declares at most {MAX_DECLARED_VALUES:,} values. Use fewer.")
    if positive in (MISSING, ""):
        raise InputError(f"{cite(positive or '')} stands for a missing label. Name another value.")
    columns = [field.column for field in fields]
    if (column := _doubled([*columns, label] if label is not None else columns)) is not None:
        raise InputError(f"The column {cite(column)} is used twice. Rename or remove one.")
    for field in fields:
        if (value := _doubled([MISSING, "", *(field.domain or ())])) is not None:
            raise InputError(
                f"The column {cite(field.column)} declares {cite(value)}, which is doubled or "
                "stands for a missing value. Remove it."
            )
        if field.bounds and not -INTEGER_END < field.bounds[0] <= field.bounds[1] < INTEGER_END:
            raise InputError(
                f"The range of {cite(field.column)} needs its lower end first, and ends of at "
                "most 15 digits."
            )


def _doubled(names: Iterable[str]) -> str | None:
    return next((name for name, count in Counter(names).items() if count > 1), None)
