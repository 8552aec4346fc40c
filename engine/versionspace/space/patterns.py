"""The patterns of `Boundary.where`, as the *demands* that `general/filter.pl` describes."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from versionspace.logic import Hypothesis, Logic
from versionspace.logic.written import attribute_index
from versionspace.terms import ANY, Term


def demands_of(
    logic: Logic, pattern: Mapping[str, Any], read: Callable[[object], Hypothesis]
) -> Iterator[Term]:
    """A demand for each attribute of the pattern. `read` makes a hypothesis from its JSON."""
    for name, data in pattern.items():
        index = attribute_index(logic, name)
        if data is ...:
            yield Term("constrained", index)
        elif data != ANY and (conditions := read({name: data}).conditions):
            yield Term("matching", *conditions[0])
        else:
            yield Term("free", index)


def demands_for(conjunction: Hypothesis) -> Iterator[Term]:
    """The demands that only this conjunction meets."""
    constraints = dict(conjunction.conditions or ())
    for index in range(len(conjunction.language.names)):
        is_free = index not in constraints
        yield Term("free", index) if is_free else Term("matching", index, constraints[index])


def meets(hypothesis: Hypothesis, demand: Term) -> bool:
    """∅ meets no demand. The conditions of a set of rules are those of all its rules."""
    if hypothesis.conditions is None:
        return False
    if demand.name == "matching":
        return demand.args in hypothesis.conditions
    is_constrained = any(index == demand.args[0] for index, _ in hypothesis.conditions)
    return is_constrained == (demand.name == "constrained")
