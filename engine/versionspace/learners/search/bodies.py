"""Conjunctions of candidates, as best fits and rules build them.

A candidate is a number. The first ones are `listed`, and those that follow are made on demand. A
*body* is an ascending tuple of candidates, each from its own axis, and covers the rows that they
all cover. Sets of rows are bit masks, so that a body is tried on a whole table in microseconds.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, reduce
from operator import and_
from typing import NamedTuple, TypeAlias

import numpy as np

from versionspace.columns import Rows
from versionspace.learners.search.candidates import Candidates
from versionspace.learners.search.catalog import Catalog
from versionspace.learners.search.layouts import Presence, ValueLayout
from versionspace.learners.search.value_sets import ValueSet
from versionspace.logic import Hypothesis
from versionspace.row_sets import Bits, mask_of
from versionspace.terms import Constraint

Body: TypeAlias = tuple[int, ...]

_CACHED_BYTES = 200_000_000


class Made(NamedTuple):
    """A candidate made on demand: what it asks, what it refines, and its rows if known."""

    test: "Constraint | ValueSet"
    parent: int | None = None
    rows: Bits | None = None


class Bodies:
    """`attribute` and `axis` have an item for each candidate.

    Only `missing` covers a missing value. With `presence`, that and `known` are listed last, from
    `first_presence` on, for each attribute that some row lacks.
    """

    def __init__(self, candidates: Candidates, *, presence: bool) -> None:
        self.candidates, self.count = candidates, len(candidates.examples)
        gaps = enumerate(column.missing for column in candidates.examples.columns)
        presences = [(at, Presence(flags)) for at, flags in gaps if flags.any()] if presence else []
        if not presence:
            candidates.add_spanning()
        self.listed = Catalog([*candidates.layouts.items(), *presences], self.count)
        self.first_presence = len(self.listed) - 2 * len(presences)
        self.attribute: list[int] = self.listed.attribute.tolist()
        self.axis: list[int] = self.listed.axis.tolist()
        self._sizes: dict[int, int] = {}
        """Where a listed candidate may be several conditions, how many it is."""
        self.sets: dict[int, range] = {}
        """By attribute, candidates that each leave a value out of a set. Any of them together are
        one condition."""
        self.made: dict[int, Made] = {}
        self._numbers: dict[object, int] = {}
        self._measure()
        self.covered = lru_cache(_CACHED_BYTES // (self.count // 4 + 500))(self._covered)

    def _measure(self) -> None:
        """An atom or an end of a range is one condition. Prolog shows what the others are."""
        logic, layouts = self.candidates.logic, self.candidates.layouts
        for (index, layout), first in zip(layouts.items(), self.listed.firsts, strict=False):
            if not isinstance(layout, ValueLayout) or _are_atoms(layout.pieces):
                continue
            (form,), stop = logic.forms([(index, layout.pieces[0])]), first + len(layout.table)
            if form.name in ("one_of", "none_of"):
                self.sets[index] = range(first, stop)
            elif self.axis[first] == self.axis[stop - 1] and not _are_atoms(form.args):
                sizes = logic.sizes([(index, piece) for piece in layout.pieces])
                self._sizes.update(enumerate(sizes, first))

    def add(self, attribute: int, made: Made, axis: int | None = None) -> int:
        """The number of a candidate made on demand.

        Its test is all that a body asks of the attribute, unless it is a piece on a listed `axis`.
        """
        number = self._numbers.setdefault((attribute, made.test), len(self.axis))
        if number == len(self.axis):
            self.made[number] = made
            self.attribute.append(attribute)
            self.axis.append(-1 - attribute if axis is None else axis)
        return number

    # The parts of a body

    def conditions(self, body: Body) -> list[Body]:
        """Each candidate on its own, but the members of a set together."""
        parts: dict[int, list[int]] = {}
        for one in body:
            members = self.sets.get(self.attribute[one], range(0))
            parts.setdefault(members[0] if one in members else one, []).append(one)
        return list(map(tuple, parts.values()))

    def size(self, body: Body) -> int:
        """The number of conditions, as they are printed."""
        counted = [part[0] for part in self.conditions(body)] if self.sets else body
        return sum(map(self._size, counted)) if self._sizes or self.made else len(counted)

    def sizes(self) -> Rows:
        """The size of each candidate alone."""
        sizes, others = np.ones(len(self.axis), np.intp), [*self._sizes, *self.made]
        sizes[others] = list(map(self._size, others))
        return sizes

    def _size(self, candidate: int) -> int:
        if self.axis[candidate] >= 0 or isinstance(test := self.made[candidate].test, ValueSet):
            return self._sizes.get(candidate, 1)
        return self.candidates.logic.sizes([(self.attribute[candidate], test)])[0]

    def _covered(self, body: Body) -> Bits:
        parts = self.conditions(body) if self.sets else [(one,) for one in body]
        if len(parts) != 1:
            return reduce(and_, map(self.covered, parts), (1 << self.count) - 1)
        index = self.attribute[body[0]]
        if made := self.made.get(body[0]):
            if made.rows is not None:
                return made.rows
            if isinstance(made.test, ValueSet):
                return mask_of(self.candidates.value_sets[index].covers(made.test))
            column = self.candidates.examples.columns[index]
            return mask_of(self.candidates.logic.covered(index, made.test, column))
        layout, own = self.listed.locate(body[0])
        if len(body) == 1:
            return mask_of(layout.covers(own, layout.codes))
        bins = layout.covered_bins(*(one - body[0] + own for one in body))
        return mask_of(bins.take(layout.codes))

    # Changing a body

    def joined(self, body: Body, new: int) -> Body | None:
        """The body with one more candidate, or a tighter one. None if the two do not combine."""
        for old in body:
            if self.attribute[old] != self.attribute[new]:
                continue
            if self.axis[old] == self.axis[new]:
                is_tighter = new in self.made or not self.covered((new,)) & ~self.covered((old,))
                return tuple(sorted({*body, new} - {old})) if is_tighter and new != old else None
            if self._is_presence(old):
                return tuple(sorted({*body, new} - {old}))
            if self.axis[old] < 0 or self._is_presence(new):
                return None
        return tuple(sorted((*body, new)))

    def tightest(self, candidates: Iterable[int]) -> Body:
        """The body of some candidates, of which those on one axis lie on one chain."""
        return tuple(sorted({self.axis[one]: one for one in sorted(candidates)}.values()))

    def loosened(self, body: Body) -> Iterator[Body]:
        """The body without each candidate in turn, or with one that the candidate refines."""
        for place, one in enumerate(body):
            yield (rest := body[:place] + body[place + 1 :])
            made = self.made.get(one)
            while made and made.parent is not None:
                yield tuple(sorted((*rest, made.parent)))
                made = self.made[made.parent]

    def _is_presence(self, candidate: int) -> bool:
        """Whether it is `known` or `missing`, which any other test of its attribute makes moot."""
        return self.first_presence <= candidate < len(self.listed)

    # Bodies as constraints

    def hypotheses(self, bodies: Sequence[Body]) -> list[Hypothesis]:
        """Asks Prolog once for the constraints that the pieces of each attribute make together."""
        divided = list(map(self._by_attribute, bodies))
        met = {part: self._as_it_stands(part[0]) for parts in divided for part in parts}
        asked = [part for part in met if not met[part]]
        pieces = [(self.attribute[part[0]], list(map(self._piece, part))) for part in asked]
        met.update(zip(asked, self.candidates.meets(pieces), strict=True))
        logic = self.candidates.logic
        return [
            Hypothesis(logic, tuple((self.attribute[part[0]], met[part][0]) for part in parts))
            if all(met[part] for part in parts)
            else Hypothesis(logic, None)
            for parts in divided
        ]

    def _by_attribute(self, body: Body) -> list[Body]:
        parts: dict[int, list[int]] = {}
        for one in sorted(body, key=lambda one: (self.attribute[one], self.axis[one])):
            parts.setdefault(self.attribute[one], []).append(one)
        return list(map(tuple, parts.values()))

    def _as_it_stands(self, candidate: int) -> Sequence[Constraint]:
        """The candidate's constraint, or nothing if Prolog has to make that of pieces."""
        if candidate in self.made:
            needs_prolog = self.axis[candidate] >= 0
        else:
            needs_prolog = self.listed.locate(candidate)[0].needs_prolog
        return [] if needs_prolog else [self._piece(candidate)]

    def _piece(self, candidate: int) -> Constraint:
        if candidate not in self.made:
            layout, own = self.listed.locate(candidate)
            return layout.piece(own)
        if isinstance(test := self.made[candidate].test, ValueSet):
            return self.candidates.value_sets[self.attribute[candidate]].constraint(test)
        return test


def _are_atoms(terms: Sequence[object]) -> bool:
    return all(isinstance(term, str) for term in terms)
