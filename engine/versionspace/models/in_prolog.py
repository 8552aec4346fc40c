"""A model as Prolog is asked about it, in a query or an export. See `model.pl`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, Self

from versionspace.bridge import Handle
from versionspace.logic import Logic
from versionspace.logic.decisions import Decision, DecisionList
from versionspace.models.statements import model_statements
from versionspace.terms import Term

_MISSING = Term("missing", ())


@dataclass(frozen=True)
class InProlog:
    """`goals` says which predicates the model has.

    `facts` states the model for an export. `built` gives it ready for a query with this text.
    """

    logic: Logic
    goals: Literal["space", "decision"]
    facts: Callable[[], list[Term]]
    built: Callable[[str], Handle]

    @classmethod
    def of_decisions(cls, decisions: DecisionList) -> Self:
        logic = decisions.logic
        rules = [*range(1, len(decisions.rules) + 1), "default"]
        facts = [
            Term("model_language", model_statements(logic.reader)),
            *(Term("model_rule", _conditions(logic, rule), rule.label) for rule in decisions.rules),
            Term("model_default", decisions.default),
            *(
                Term("model_probabilities", rule, [Term("-", *pair) for pair in own.items()])
                for rule, own in zip(rules, decisions.probabilities, strict=False)
            ),
        ]
        built = Handle("library/decisions", "stated_decisions", facts)
        return cls(logic, "decision", lambda: facts, lambda _: built)


def _conditions(logic: Logic, rule: Decision) -> list[Term]:
    names = logic.language.names
    conditions = [*rule.conditions, *((index, _MISSING) for index in rule.missing)]
    conditions += [(index, Term("or_missing", met)) for index, met in rule.or_missing]
    conditions.sort(key=lambda condition: condition[0])
    return [Term("=", names[index], term) for index, term in conditions]
