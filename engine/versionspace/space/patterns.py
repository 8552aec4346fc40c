"""A partial description of a hypothesis, by which a boundary set is filtered."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from versionspace.logic import Hypothesis, Logic
from versionspace.logic.written import attribute_index
from versionspace.terms import ANY, Constraint, Term


class Filtering(NamedTuple):
    """What a boundary set needs to be filtered.

    `read` makes a hypothesis from its JSON. `search` lists the set, and may leave out the members
    that fail some demands.
    """

    logic: Logic
    read: Callable[[Mapping[str, Any]], Hypothesis]
    search: Callable[[Sequence[Term]], Iterator[Hypothesis]]

    def narrowed(self, given: Mapping[str, Any]) -> "Filtering":
        pattern = Pattern.of(given, self)

        def search(demands: Sequence[Term]) -> Iterator[Hypothesis]:
            return filter(pattern.matches, self.search([*pattern.demands, *demands]))

        return self._replace(search=search)


@dataclass(frozen=True)
class Pattern:
    """By attribute: the constraint that is wanted, `?` for none, or None for any but `?`."""

    wanted: "Mapping[int, Constraint | None]"

    @classmethod
    def of(cls, given: Mapping[str, Any], filtering: Filtering) -> Self:
        wanted: dict[int, Constraint | None] = {}
        for name, data in given.items():
            index = attribute_index(filtering.logic, name)
            if data is ... or data == ANY:
                wanted[index] = None if data is ... else ANY
            else:
                wanted[index] = dict(filtering.read({name: data}).conditions or ()).get(index, ANY)
        return cls(wanted)

    @property
    def demands(self) -> list[Term]:
        """The same, as `general/filter.pl` pushes it into the search for G."""
        return [
            Term("constrained", index)
            if constraint is None
            else Term("free", index)
            if constraint == ANY
            else Term("matching", index, constraint)
            for index, constraint in self.wanted.items()
        ]

    def matches(self, hypothesis: Hypothesis) -> bool:
        if hypothesis.conditions is None:
            return not self.wanted
        # The conditions of a set of rules are those of all its rules.
        constrained = {index for index, _ in hypothesis.conditions}
        return all(
            (index in constrained) == (constraint is None)
            if constraint in (None, ANY)
            else (index, constraint) in hypothesis.conditions
            for index, constraint in self.wanted.items()
        )
