"""The limits on one clause, packed so that one subtraction checks them all.

An *amount* is an integer with a field of 10 bits for each thing that is limited: literals,
variables, the variables of some types, and the literals of some relations. The top bit of each
field is set in the room that is left. Taking a cost from it clears that bit if there is too little.
"""

from collections.abc import Sequence

from versionspace.terms import Term

_WIDTH = 10
_PLENTY = 255
"""More than any search reaches."""

_LITERALS, _VARIABLES, _CONSTANTS = ("literals",), ("variables",), ("constants",)


class Room:
    """`bias` is as in clauses/setting.pl, where the first statement of a limit holds."""

    def __init__(self, bias: Sequence[Term], head_types: Sequence[str]) -> None:
        limits: dict[tuple[str, ...], int] = dict.fromkeys(
            (_LITERALS, _CONSTANTS, _VARIABLES), _PLENTY
        )
        for statement in reversed(bias):
            if statement.name in ("literals", "variables"):
                *subject, most = statement.args
                limits[statement.name, *subject] = min(most, _PLENTY)
        self._units = {what: 1 << _WIDTH * field for field, what in enumerate(limits)}
        self.most_literals = limits[_LITERALS]
        self.guards = sum(self._units.values()) << _WIDTH - 1
        """`left & guards == guards` says that no limit is exceeded."""
        limits[_VARIABLES] = max(limits[_VARIABLES], len(head_types))
        stated = sum(most * self._units[what] for what, most in limits.items())
        self.for_body = self.guards + stated - self._variables(head_types)

    def _variables(self, types: Sequence[str]) -> int:
        of_types = sum(self._units.get(("variables", name), 0) for name in types)
        return len(types) * self._units[_VARIABLES] + of_types

    def cost(self, relation: str, new_types: Sequence[str], has_constants: bool) -> int:
        """What one literal takes."""
        literals = self._units[_LITERALS] + self._units.get(("literals", relation), 0)
        return literals + self._variables(new_types) + has_constants * self._units[_CONSTANTS]

    def fits(self, cost: int, left: int) -> bool:
        """Whether the cost is at most `left`, which may be room or another cost."""
        return ((left | self.guards) - cost) & self.guards == self.guards

    def literals_in(self, cost: int) -> tuple[int, int]:
        """All the literals, and those with constants."""
        return cost & _PLENTY, cost >> _WIDTH & _PLENTY

    def has_variables(self, left: int) -> bool:
        return self.fits(self._units[_VARIABLES], left)

    def of_names(self, cost: int) -> int:
        """The cost without its counts of all literals and of constants."""
        return cost >> 2 * _WIDTH << 2 * _WIDTH
