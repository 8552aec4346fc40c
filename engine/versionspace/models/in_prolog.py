"""A model as Prolog is asked about it, in a query or an export. See `model.pl`."""

from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import dataclass
from typing import Any, Literal, Self, TypeAlias

from versionspace.bridge import Handle, pages
from versionspace.errors import InputError
from versionspace.logic import Hypothesis, Logic
from versionspace.logic.decisions import Decision, DecisionList
from versionspace.logic.forms import form_json
from versionspace.models.statements import model_statements
from versionspace.terms import Term

ValueStyle: TypeAlias = Literal["data", "text"]
Solution: TypeAlias = dict[str, Any]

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

    def solutions(self, goal: str, limit: int | None, style: ValueStyle) -> Iterator[Solution]:
        """See `Model.query`."""
        if not isinstance(goal, str):
            raise InputError("A goal is Prolog text, such as 'g(H)'.")
        if limit is not None and not (hasattr(limit, "__index__") and limit >= 0):
            raise InputError(f"A limit is a number of solutions, or None for all, not {limit!r}.")
        if style not in ("data", "text"):
            raise InputError(f"The style of solutions is 'data' or 'text', not {style!r}.")
        request = self.goals, self.built(goal), goal, style, "infinite" if limit is None else limit
        # One at a time, since the search for a further solution may raise or never end.
        found = pages("library/query", "solution", *request, largest=1)
        anything = Hypothesis(self.logic, ()).to_json()
        return ({name: _plain(value, anything) for name, value in each} for (each,) in found)


def _conditions(logic: Logic, rule: Decision) -> list[Term]:
    names = logic.language.names
    conditions = [*rule.conditions, *((index, _MISSING) for index in rule.missing)]
    conditions += [(index, Term("or_missing", met)) for index, met in rule.or_missing]
    conditions.sort(key=lambda condition: condition[0])
    return [Term("=", names[index], term) for index, term in conditions]


def _plain(value: object, anything: object) -> Any:
    """`anything` is the empty conjunction in JSON, which is text in a relational language."""
    match value:
        case Term("object", ((),)):
            return copy(anything)
        case Term("object", (((_, Term("form", (form,))),),)) if isinstance(anything, str):
            return form_json(form)
        case Term("object", (entries,)):
            return {name: _plain(item, anything) for name, item in entries}
        case Term("form", (form,)):
            return form_json(form)
        case Term("null"):
            return None
        case tuple():
            return [_plain(item, anything) for item in value]
    return value
