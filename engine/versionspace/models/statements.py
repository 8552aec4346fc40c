"""A language as the Prolog library states it. See `library/statements.pl`."""

from collections import Counter
from collections.abc import Mapping

from versionspace.language import Language
from versionspace.language.model import (
    Attribute,
    Bundle,
    Constant,
    Derived,
    Expression,
    Field,
    Lookup,
    Operation,
    Source,
    fields_of,
)
from versionspace.models.spellings import style_statements, table_names
from versionspace.reading import Reader
from versionspace.terms import MISSING, Term

_Reference = str | Term
_BLANK = (Term("-", "", MISSING),)
_OPERATORS = {"<=": "=<", "!=": "\\=", "negate": "-"}


def language_statements(language: Language) -> list[Term]:
    """The attributes, each after the columns that it is the first to read, and then the limits."""
    if language.relational:
        return [*language.term.args[0], *language.bias]
    references, statements = _references(language), []
    undeclared = dict.fromkeys(language.fields)
    readers = Counter(field for each in language.attributes for field in fields_of(each.source))
    for attribute in language.attributes:
        source = attribute.source
        is_plain = isinstance(source, Field) and references[source] == attribute.name
        for field in fields_of(source):
            # An attribute declares its own column, unless others need that column too.
            if undeclared.pop(field, False) is None and not (is_plain and readers[field] == 1):
                statements.append(Term("column", field.column, _kind(field)))
        stated = attribute.kind if is_plain else _derived(attribute, references)
        statements.append(Term("=", attribute.name, stated))
    return [*statements, *language.bias]


def model_statements(reader: Reader) -> list[Term]:
    """The language, and how the columns were named and written in the training table."""
    language = reader.language
    if language.relational:
        return language_statements(language)
    references = _references(language)
    styles = [
        Term("style", [references[field] for field in fields], style)
        for style, fields in style_statements(reader)
        if style != Term("text", "folded", fields[0].domain, _BLANK)
    ]
    headers = table_names(reader).items()
    return [
        *language_statements(language),
        *(Term("header", column, name) for column, name in headers if name != column),
        *styles,
    ]


def _references(language: Language) -> dict[Field, _Reference]:
    """A column's name stands for its first reading, and `column(Name, 2)` for its second."""
    counts: Counter[str] = Counter()
    references: dict[Field, _Reference] = {}
    for field in language.fields:
        counts[field.column] += 1
        number = counts[field.column]
        references[field] = field.column if number == 1 else Term("column", field.column, number)
    return references


def _kind(field: Field) -> Term | str:
    """The plainest kind whose values are those of the field."""
    name = "nominal" if field.cell == "text" else field.cell
    if field.bounds:
        return Term(name, *field.bounds)
    return Term(name, field.domain) if field.domain else name


def _derived(attribute: Attribute, references: Mapping[Field, _Reference]) -> Term:
    return Term("derived", attribute.kind, _expression(attribute.source, references))


def _expression(source: Source | Expression, references: Mapping[Field, _Reference]) -> object:
    match source:
        case Field():
            return references[source]
        case Derived(Field() as field, result):
            return Term("as", result.cell, references[field])
        case Derived(expression, _):
            return _expression(expression, references)
        case Bundle(parts):
            # Members trade places, so their spellings are folded alike.
            members = [
                Operation("fold", (part,))
                if isinstance(part, Field) and part.freely_spelled
                else part
                for part in parts
            ]
            return [_expression(member, references) for member in members]
        case Constant(value):
            return Term("text", value) if isinstance(value, str) else value
        case Lookup("in", operand, values):
            return Term("in", _expression(operand, references), values)
        case Lookup("rank", operand, values):
            return Term("rank", _expression(operand, references), values)
        case Lookup(_, operand, values):
            return Term("ranked", _expression(operand, references), values)
        case Operation(operator, operands):
            terms = [_expression(operand, references) for operand in operands]
            return Term(_OPERATORS.get(operator, operator), *terms)
