"""The values that some variables of a clause take, in all the proofs of all the examples."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from versionspace.clauses.relations import Codes, Literal, row_keys
from versionspace.columns import Flags, Rows
from versionspace.row_sets import Bits, flags_of, mask_of

_FLAGS_AT_ONCE = 1 << 23


class Variable(NamedTuple):
    type: str
    argument: int = 0
    """The bit of the head's argument that it is, while the clause has yet to use that."""
    is_awaited: bool = False
    """Whether it is an output of the head that no literal has given yet. Its column has what the
    examples expect, but no literal may take it as an input."""


class Bindings:
    """Rows of values for some variables, and whether examples of each sign lead to each row.

    `left` is the room that the clause has for tests of these variables.
    """

    def __init__(
        self,
        variables: Sequence[Variable],
        columns: Sequence[Codes],
        positive: Flags,
        negative: Flags,
        left: int,
    ) -> None:
        self.variables, self.columns, self.left = tuple(variables), columns, left
        self.positive, self.negative = positive, negative
        self.types = tuple(variable.type for variable in variables)
        self.every = (1 << len(variables)) - 1
        self.awaited = sum(v.is_awaited << place for place, v in enumerate(variables))
        self.unused_places = sum(bool(v.argument) << place for place, v in enumerate(variables))
        self.unused = sum(variable.argument for variable in variables)

    def __len__(self) -> int:
        return len(self.positive)

    def uses(self, literal: Literal) -> int:
        """The head's arguments that a literal is the first to use, as bits."""
        return sum(self.variables[place].argument for place in members(literal.touches))

    def joined(
        self, literal: Literal, rows: Rows, values: list[Codes], cost: int, twin_types: set[str]
    ) -> "Bindings | None":
        """These rows with the values of the literal's new variables.

        None if no positive is left, or a new variable always equals an old one, which can then
        take its place unless their type is among `twin_types`.
        """
        if not (positive := self.positive[rows]).any():
            return None
        columns = [column[rows] for column in self.columns]
        for new, new_type in zip(values, literal.new_types, strict=True):
            if new_type in twin_types:
                continue
            for old, old_type in zip(columns, self.types, strict=True):
                if old_type == new_type and new[0] == old[0] and (new == old).all():
                    return None
        variables = [
            Variable(variable.type) if literal.touches >> place & 1 else variable
            for place, variable in enumerate(self.variables)
        ]
        variables += map(Variable, literal.new_types)
        return Bindings(
            variables, columns + values, positive, self.negative[rows], self.left - cost
        )

    def in_order(self, variables: int) -> tuple[int, ...]:
        """The places of these variables, in an order that depends only on their values, mostly.

        So `p(A, X), q(A, Y)` and `q(A, X), p(A, Y)` lead to one projection.
        """
        return tuple([place for place in self._order if variables >> place & 1])

    @cached_property
    def _order(self) -> list[int]:
        values = np.array(self.columns)
        ranks = [*zip(self.variables, values.max(1).tolist(), values.min(1).tolist(), strict=True)]
        return sorted(range(len(ranks)), key=ranks.__getitem__)

    def projection(self, places: Sequence[int]) -> "Projection":
        keys = row_keys([self.columns[place] for place in places], len(self))
        if len(places) == 1:
            is_there = np.zeros(keys.max() + 1, np.bool_)
            is_there[keys] = True
            distinct = np.flatnonzero(is_there)
            row_of = (is_there.cumsum() - 1)[keys]
        else:
            order = keys.argsort()
            is_first = np.ones(len(keys), np.bool_)
            keys = keys[order]
            np.not_equal(keys[1:], keys[:-1], out=is_first[1:])
            distinct, row_of = keys[is_first], np.empty(len(keys), np.intp)
            row_of[order] = is_first.cumsum() - 1
        signs = np.zeros((2, len(distinct)), np.bool_)
        signs[0, row_of[self.positive]] = signs[1, row_of[self.negative]] = True
        variables = tuple([self.variables[place] for place in places])
        name = variables, self.left, hash(distinct.tobytes()), hash(signs.tobytes())
        return Projection(name, row_of, signs)

    def projected(self, places: Sequence[int], projection: "Projection") -> "Bindings":
        positive, negative = projection.signs
        some_row = np.empty(len(positive), np.intp)
        some_row[projection.row_of] = np.arange(len(self))
        columns = [self.columns[place][some_row] for place in places]
        return Bindings([self.variables[p] for p in places], columns, positive, negative, self.left)


class Projection(NamedTuple):
    """The distinct values of some variables."""

    name: object
    """The same for the same variables, values, signs and room."""
    row_of: Rows
    """Where each row of the whole table is among them."""
    signs: Flags


class Groups:
    """The rows of a join as bits, so that one addition finds the rows that they came from.

    The rows that come from one row lie together, and are followed by a clear *end* bit. Adding
    `ones` to a set of them carries into the end bit of each group that has a member in the set.
    """

    def __init__(self, rows: Rows, count: int) -> None:
        numbers = np.arange(len(rows))
        self.end_places = np.bincount(rows, minlength=count).cumsum() + np.arange(count)
        self.rows = np.full(len(rows) + count, len(rows))
        """The row of the join at each bit. An end bit has the number of rows."""
        self.rows[numbers + rows] = numbers
        self.ones = mask_of(self.rows < len(rows))
        self.ends = (1 << len(self.rows)) - 1 - self.ones

    def spread(self, values: NDArray[Any], at_ends: int) -> NDArray[Any]:
        """A value for each bit, from one for each row of the join."""
        return np.concatenate([values, np.array([at_ends], values.dtype)]).take(self.rows)


def picked(sets: Sequence[Bits], count: int, rows: Rows) -> Iterator[Bits]:
    """For each set of `count` rows, its bits at `rows`. The bit at `count` is clear."""
    step = max(1, _FLAGS_AT_ONCE // max(count, len(rows)))
    for start in range(0, len(sets), step):
        flags = flags_of(sets[start : start + step], count + 1).take(rows, axis=1)
        packed = np.packbits(flags, axis=1, bitorder="little")
        data, width = packed.tobytes(), packed.shape[1]
        for at in range(0, len(data), width):
            yield int.from_bytes(data[at : at + width], "little")


@cache
def members(bits: int) -> tuple[int, ...]:
    return tuple(place for place in range(bits.bit_length()) if bits >> place & 1)
