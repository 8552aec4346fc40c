"""A model as Prolog is asked about it, in a query or an export. See `asking/world.pl`."""

from collections.abc import Mapping
from typing import NamedTuple, Self

from versionspace.bridge import Handle
from versionspace.language.model import (
    Bundle,
    Constant,
    Derived,
    Expression,
    Field,
    OneOf,
    Operation,
    Rank,
    Ranked,
    Source,
)
from versionspace.logic import Logic
from versionspace.logic.decisions import Decision, DecisionList
from versionspace.models.spellings import (
    style_statement,
    table_names,
)
from versionspace.terms import Term

_MISSING = Term("missing", ())


class InProlog(NamedTuple):
    """`goals` is the module of `asking/` that has the model's predicates, which ask `handle`."""

    logic: Logic
    goals: str
    handle: Handle

    @classmethod
    def of(cls, logic: Logic, goals: str, content: Term) -> Self:
        handle = Handle("asking/world", "prepared_world", logic.handle, *_reading(logic), content)
        return cls(logic, goals, handle)

    @classmethod
    def of_decisions(cls, decisions: DecisionList) -> Self:
        logic = decisions.logic
        rules = [_rule(logic, rule) for rule in decisions.rules]
        shares = [[Term("-", *pair) for pair in own.items()] for own in decisions.probabilities]
        return cls.of(logic, "decision_goals", Term("decisions", rules, decisions.default, shares))


def _rule(logic: Logic, rule: Decision) -> Term:
    names = logic.language.names
    conditions = [*rule.conditions, *((index, _MISSING) for index in rule.missing)]
    conditions += [(index, Term("or_missing", met)) for index, met in rule.or_missing]
    conditions.sort(key=lambda condition: condition[0])
    return Term("-", [Term("=", names[index], term) for index, term in conditions], rule.label)


def _reading(logic: Logic) -> tuple[list[Term], list[Term]]:
    """The cells of an instance, and a formula over them for each attribute."""
    language = logic.language
    if language.relational:
        (name,), (attribute,) = language.names, language.attributes
        return [Term("cell", [name, name], attribute.kind, "none")], [Term("cell", 1)]
    names = table_names(logic.reader)
    users: dict[Source, list[str]] = {
        f: [names[f.column]] * (names[f.column] != f.column) for f in language.fields
    }
    for attribute in language.attributes:
        if isinstance(attribute.source, Field):
            users[attribute.source].append(attribute.name)
    cells = [
        Term(
            "cell",
            [each.field.column, *users[each.field]],
            _kind(each.field),
            style_statement(each),
        )
        for each in logic.reader.fields
    ]
    positions = {field: position for position, field in enumerate(language.fields, 1)}
    return cells, [_formula(attribute.source, positions) for attribute in language.attributes]


def _kind(field: Field) -> Term | str:
    """The plainest kind whose values are those of the field."""
    name = "nominal" if field.cell == "text" else field.cell
    if field.bounds:
        return Term(name, *field.bounds)
    return Term(name, field.domain) if field.domain else name


def _formula(source: Source | Expression, positions: Mapping[Field, int]) -> Term:
    match source:
        case Field():
            return Term("cell", positions[source])
        case Derived(expression, result):
            return Term("as", result.cell, _formula(expression, positions))
        case Bundle(parts):
            # Members trade places, so their spellings are folded alike.
            members = [
                Operation("fold", (part,))
                if isinstance(part, Field) and part.freely_spelled
                else part
                for part in parts
            ]
            return Term("bundle", [_formula(member, positions) for member in members])
        case Constant(value):
            return Term("constant", value)
        case OneOf(operand, values):
            return Term("one_of", _formula(operand, positions), values)
        case Rank(operand, values):
            return Term("rank", _formula(operand, positions), values)
        case Ranked(operand, values):
            return Term("ranked", _formula(operand, positions), values)
        case Operation(operator, operands):
            return Term("op", operator, [_formula(operand, positions) for operand in operands])
