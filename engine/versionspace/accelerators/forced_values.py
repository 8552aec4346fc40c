"""Taking out of very many negatives the values that every hypothesis must leave out of a set.

A negative that only one attribute can exclude *forces* its value out, if that attribute's
constraints are sets. This is unit propagation, and it often settles nearly all negatives.

Of an attribute's forced values, one keeps its negative and stands for them all. The others lose
their negatives and are added to the floor. Each hypothesis of the result is then one of the space
with those values put in, so the two have the same order, size and votes.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Generic, TypeAlias, TypeVar

import numpy as np

from versionspace.bridge import Handle
from versionspace.columns import Coded, Column
from versionspace.logic import Floor, Hypothesis, Logic
from versionspace.logic.negatives import Negatives
from versionspace.terms import Constraint, Value

Space = TypeVar("Space")
StandIns: TypeAlias = Mapping[int, Mapping[Value, Value]]
"""By attribute, each value that was put in the floor, and the one that stands for it."""


def without_forced_values(
    logic: Logic, floors: Sequence[Floor], negatives: Negatives
) -> tuple[tuple[Floor, ...], Negatives, StandIns]:
    """The floors and negatives of the simpler space. No errors are tolerated."""
    wider, stand_ins = list(floors), {}
    for index in logic.having("subset"):
        if floors[index] and (found := _without_forced(negatives, index)):
            negatives, (kept, *others) = found
            stand_ins[index] = dict.fromkeys(others, kept)
            (wider[index],) = logic.widened([(index, floors[index], others)])
    return tuple(wider), negatives, stand_ins


@dataclass(frozen=True, eq=False)
class Simplified(Generic[Space]):
    """The simpler space, and the ways to translate to it and back."""

    evidence: Space
    logic: Logic
    stand_ins: StandIns = field(default_factory=dict)

    def values(self, instance: Sequence[Value]) -> list[Value]:
        """An instance, as it is to be put to `evidence`."""
        values = list(instance)
        for index, stand_ins in self.stand_ins.items():
            values[index] = stand_ins.get(values[index], values[index])
        return values

    def columns(self, table: Sequence[Column]) -> list[Column]:
        """As `values`, for every row of a table."""
        columns = list(table)
        for index, stand_ins in self.stand_ins.items():
            column = columns[index]
            assert isinstance(column, Coded)
            columns[index] = column.renamed(list(map(stand_ins.get, column.values, column.values)))
        return columns

    def restored(self, member: Hypothesis) -> Hypothesis:
        """A hypothesis of `evidence`, as one of the space that was simplified."""
        if not self.stand_ins or member.conditions is None:
            return member
        return Hypothesis(
            member.logic, tuple((i, self._restored(i, c)) for i, c in member.conditions)
        )

    def _restored(self, index: int, constraint: Constraint) -> Constraint:
        if index not in self.stand_ins:
            return constraint
        asked = index, constraint, self._sorted_values[index]
        restored: Constraint = self.logic.ask("hypotheses/columns", "without_values", *asked)
        return restored

    @cached_property
    def _sorted_values(self) -> dict[int, Handle]:
        return {i: Handle("bridge", "sort", list(each)) for i, each in self.stand_ins.items()}


def _without_forced(negatives: Negatives, index: int) -> tuple[Negatives, list[Value]] | None:
    """The forced values of an attribute, and the negatives with one for the first of them."""
    column = negatives.columns.get(index)
    if not isinstance(column, Coded):
        return None
    forcing = np.flatnonzero(
        negatives.outside[index] & (negatives.distances() == 1) & ~column.missing
    )
    codes, firsts = np.unique(column.codes[forcing], return_index=True)
    if len(codes) < 2:
        return None
    is_kept = ~np.isin(column.codes, codes)
    is_kept[forcing[firsts[0]]] = True
    return negatives.take(np.flatnonzero(is_kept)), [column.values[code] for code in codes.tolist()]
