"""Rules for a relational language, made of parts of clauses that Prolog has tested once."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from versionspace.bridge import Handle, call
from versionspace.learners.rules.pieces import Bits, Body, Pieces
from versionspace.learners.search import Candidates
from versionspace.learners.search.listing import Listing
from versionspace.logic import Hypothesis, Logic
from versionspace.reading import Examples
from versionspace.tables.columns import Coded, Codes, Flags, mask_of

_PROOFS_PER_EXAMPLE = 1000
_FEWEST_PROOFS = 400_000
"""About a second's work."""


class _PartCandidates(Candidates):
    is_biased = True
    """Not every piece may join every body."""

    def __init__(self, examples: Examples, logic: Logic, menu: Listing) -> None:
        self.examples, self.logic, self.menus, self.unlisted = examples, logic, {0: menu}, []
        self._admitted = {}
        self._number([menu])


class Parts(Pieces):
    """Each piece is a part from `pool.pl`: the shortest that covers its rows."""

    def __init__(self, examples: Examples, classes: Codes, most_cuts: int, *, exact: bool) -> None:
        column = examples.columns[0]
        assert isinstance(column, Coded)
        proofs = max(_FEWEST_PROOFS, _PROOFS_PER_EXAMPLE * len(examples))
        effort = (4 * proofs, 4 * most_cuts, 1) if exact else (proofs, most_cuts, 2)
        masks = [mask_of(np.equal(classes, code)) for code in np.unique(classes)]
        logic = Logic(examples.reader)
        self._pool = Handle("clauses/pool", "pool", logic.handle, column.cells(), masks, effort)
        self._room, table, self.is_whole = call("clauses/pool", "pool_table", self._pool)
        self._origins = _shortest(table, (1 << len(examples)) - 1)
        covered, parents, costs, sizes, uses = (
            [table[origin][field] for origin in self._origins] for field in range(5)
        )
        super().__init__(_PartCandidates(examples, logic, _menu(column, covered)))
        self.listed_costs, self._costs = np.array(costs), costs
        piece_of = {rows: piece for piece, rows in enumerate(covered)}
        self._piece_rows: list[Bits] = covered
        self._parents = [piece_of.get(rows) for rows in parents]
        self._piece_sizes: list[int] = sizes
        self._uses = np.array(uses, np.intp).reshape(-1, len(self._room))
        self._inside = cache(self._pieces_inside)

    def covered(self, body: Body) -> Bits:
        rows = self.everything
        for piece in body:
            rows &= self._piece_rows[piece]
        return rows

    def _pieces_inside(self, piece: int) -> Flags:
        rows = self._piece_rows[piece]
        return np.array([other & rows == other for other in self._piece_rows])

    def fitting(self, body: Body) -> Flags:
        """A piece takes the place of those that cover all its rows."""
        uses = self._uses.copy()
        for piece in body:
            uses[~self._inside(piece)] += self._uses[piece]
        fits: Flags = (uses <= self._room).all(axis=1)
        return fits

    def joined(self, body: Body, piece: int) -> Body | None:
        rows = self._piece_rows[piece]
        others = (other for other in body if self._piece_rows[other] & rows != rows)
        joined = tuple(sorted((*others, piece)))
        return joined if (self._uses[list(joined)].sum(axis=0) <= self._room).all() else None

    def loosened(self, body: Body) -> Iterator[Body]:
        for place, piece in enumerate(body):
            rest = body[:place] + body[place + 1 :]
            yield rest
            while (parent := self._parents[piece]) not in (None, piece):
                assert parent is not None
                piece = parent
                yield from filter(None, [self.joined(rest, piece)])

    def size(self, body: Body) -> float:
        return sum(self._piece_sizes[piece] for piece in body)

    def hypotheses(self, bodies: Sequence[Body]) -> list[Hypothesis]:
        choices = [[self._origins[piece] for piece in body] for body in bodies]
        logic = self.candidates.logic
        return [
            Hypothesis(logic, ((0, constraint),) if body else ())
            for body, constraint in zip(
                bodies, call("clauses/pool", "pool_constraints", self._pool, choices), strict=True
            )
        ]


def _shortest(table: Sequence[Any], everything: Bits) -> list[int]:
    """For each set of rows but the whole, its cheapest piece. The cheapest come first."""
    first: dict[Bits, int] = {}
    for number in sorted(range(len(table)), key=lambda number: round(table[number][2], 6)):
        first.setdefault(table[number][0], number)
    first.pop(everything, None)
    return list(first.values())


def _menu(column: Coded, covered: Sequence[Bits]) -> Listing:
    """Every piece on an axis of its own."""
    width = len(column) // 8 + 1
    packed = np.frombuffer(b"".join(rows.to_bytes(width, "little") for rows in covered), np.uint8)
    flags = np.unpackbits(packed.reshape(-1, width), axis=1, bitorder="little")
    codes, firsts = np.unique(column.codes, return_index=True)
    pieces, positions = flags[:, firsts].nonzero()
    numbers = np.arange(len(covered))
    table: NDArray[np.intp] = np.ones((len(covered), 5), np.intp)
    table[:, 0], table[:, 1] = numbers, -1
    table[:, 3], table[:, 4] = pieces.searchsorted(numbers), pieces.searchsorted(numbers, "right")
    return Listing(column, codes, (numbers, table, positions, ()))
