"""Parts of clauses as the selectors of a rule learner.

Prolog grows connected parts a literal at a time and tests each once (`clauses/pool.pl`). Where its
budget of proofs does not reach them all, it extends those that tell most about the labels or cover
most. A clause covers what all its parts cover, so from then on no clause need be run. Parts may be
joined as long as together they keep within the language's limits.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from versionspace.bridge import Handle, call
from versionspace.learners.classes import LabelledRows
from versionspace.learners.rules.selectors import Body, Selectors
from versionspace.learners.search import Candidates
from versionspace.learners.search.listing import Listing
from versionspace.logic import Hypothesis, Logic
from versionspace.reading import Examples
from versionspace.tables.columns import Coded, Codes, Flags
from versionspace.tables.row_sets import Bits, flags_of, mask_of

_PROOFS_PER_EXAMPLE = 1000
_FEWEST_PROOFS = 400_000
"""About a second's work."""


class _FeatureCandidates(Candidates):
    is_biased = True
    """Not every selector may join every body."""


class Features(Selectors):
    """Each selector is a part from `pool.pl`: the shortest that covers its rows."""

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
        super().__init__(
            _FeatureCandidates(examples, listed={0: _layout(column, covered)}),
            LabelledRows.of(examples),
        )
        self.listed_costs, self._costs = np.array(costs), costs
        selector_of = {rows: selector for selector, rows in enumerate(covered)}
        self._selector_rows: list[Bits] = covered
        self._parents = [selector_of.get(rows) for rows in parents]
        self._selector_sizes: list[int] = sizes
        self._uses = np.array(uses, np.intp).reshape(-1, len(self._room))
        self._inside = cache(self._selectors_inside)

    def covered(self, body: Body) -> Bits:
        rows = self.everything
        for selector in body:
            rows &= self._selector_rows[selector]
        return rows

    def _selectors_inside(self, selector: int) -> Flags:
        rows = self._selector_rows[selector]
        return np.array([other & rows == other for other in self._selector_rows])

    def fitting(self, body: Body) -> Flags:
        """A selector takes the place of those that cover all its rows."""
        uses = self._uses.copy()
        for selector in body:
            uses[~self._inside(selector)] += self._uses[selector]
        fits: Flags = (uses <= self._room).all(axis=1)
        return fits

    def joined(self, body: Body, selector: int) -> Body | None:
        rows = self._selector_rows[selector]
        others = (other for other in body if self._selector_rows[other] & rows != rows)
        joined = tuple(sorted((*others, selector)))
        return joined if (self._uses[list(joined)].sum(axis=0) <= self._room).all() else None

    def loosened(self, body: Body) -> Iterator[Body]:
        for place, selector in enumerate(body):
            rest = body[:place] + body[place + 1 :]
            yield rest
            while (parent := self._parents[selector]) not in (None, selector):
                assert parent is not None
                selector = parent
                yield from filter(None, [self.joined(rest, selector)])

    def size(self, body: Body) -> float:
        return sum(self._selector_sizes[selector] for selector in body)

    def hypotheses(self, bodies: Sequence[Body]) -> list[Hypothesis]:
        choices = [[self._origins[selector] for selector in body] for body in bodies]
        logic = self.candidates.logic
        return [
            Hypothesis(logic, ((0, constraint),) if body else ())
            for body, constraint in zip(
                bodies, call("clauses/pool", "pool_constraints", self._pool, choices), strict=True
            )
        ]


def _shortest(table: Sequence[Any], everything: Bits) -> list[int]:
    """For each set of rows but the whole, its cheapest selector. The cheapest come first."""
    first: dict[Bits, int] = {}
    for number in sorted(range(len(table)), key=lambda number: round(table[number][2], 6)):
        first.setdefault(table[number][0], number)
    first.pop(everything, None)
    return list(first.values())


def _layout(column: Coded, covered: Sequence[Bits]) -> Listing:
    """Every selector on an axis of its own."""
    flags = flags_of(covered, len(column))
    codes, firsts = np.unique(column.codes, return_index=True)
    selectors, positions = flags[:, firsts].nonzero()
    numbers = np.arange(len(covered))
    table: NDArray[np.intp] = np.ones((len(covered), 5), np.intp)
    table[:, 0], table[:, 1] = numbers, -1
    table[:, 3], table[:, 4] = (
        selectors.searchsorted(numbers),
        selectors.searchsorted(numbers, "right"),
    )
    return Listing(column, codes, (numbers, table, positions, ()))
