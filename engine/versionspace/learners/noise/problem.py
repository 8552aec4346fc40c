"""Weighted rows, and the pieces from which a hypothesis may be made."""

from collections.abc import Iterator
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from versionspace.learners.search import Candidates, Listing
from versionspace.logic import Condition, Hypothesis
from versionspace.logic.forms import form_conditions
from versionspace.reading import Examples
from versionspace.tables.columns import Coded, Codes, Flags, Rows

Weights: TypeAlias = NDArray[np.int64]

Choice: TypeAlias = tuple[int, ...]
"""A conjunction of pieces."""

_SETS = ("one_of", "none_of")
_CELLS_AT_ONCE = 1 << 22


class Problem:
    """To cover the rows of positive weight and exclude those of negative weight.

    The *cost* of a hypothesis is the weight that it gets wrong, and its *size* the number of its
    conditions. Pieces are the candidates, then the constraints found for unlisted attributes. With
    `every_cut`, numbers are also cut where no best hypothesis would cut them.
    """

    def __init__(self, examples: Examples, weights: Weights, *, every_cut: bool) -> None:
        self.examples = examples
        self.weights = weights
        self.positive_total = int(weights[weights > 0].sum())
        self.negative_total = self.positive_total - int(weights.sum())
        self.candidates = Candidates(examples, runs=None if every_cut else np.sign(weights))
        self.attribute = self.candidates.attribute
        self.axis = self.candidates.axis
        self.size: Rows = np.ones(len(self.candidates), np.intp)
        self.is_shared: Flags = np.zeros(len(self.candidates), np.bool_)
        """Whether a piece counts as one condition together with the others of its attribute."""
        self.sets: list[slice] = []
        """The shared pieces, by attribute. Each leaves at most one value out of a set."""
        self._found: list[tuple[Condition, Rows]] = []
        self._magnitudes = None if (np.abs(weights) == 1).all() else np.abs(weights)
        self._measure()

    def _measure(self) -> None:
        """An atomic constraint is one condition. For the others, Prolog shows their forms."""
        asked: dict[int, Condition] = {}
        for attribute, menu in self.candidates.menus.items():
            if isinstance(menu, Listing):
                pieces = menu.pieces[:1] if len(menu.axis) and menu.axis[-1] else menu.pieces
                numbered = enumerate(pieces, self.candidates.first[attribute])
                asked |= {i: (attribute, p) for i, p in numbered if not isinstance(p, str)}
        forms = self.candidates.logic.forms(list(asked.values()))
        for (piece, (attribute, _)), form in zip(asked.items(), forms, strict=True):
            self.size[piece] = form_conditions(form)
            if form.name in _SETS:
                self.sets.append(slice(piece, piece + len(self.candidates.menus[attribute].axis)))
                self.is_shared[self.sets[-1]] = True

    def add(self, found: list[tuple[Condition, Rows, int]]) -> range:
        """Number some constraints of unlisted attributes, given with their rows and sizes."""
        attributes = np.array([condition[0] for condition, _, _ in found], np.intp)
        self._found += [(condition, rows) for condition, rows, _ in found]
        self.attribute = np.append(self.attribute, attributes)
        self.axis = np.append(self.axis, -1 - attributes)
        self.size = np.append(self.size, np.array([size for _, _, size in found], np.intp))
        self.is_shared = np.append(self.is_shared, np.zeros(len(found), np.bool_))
        return range(len(self.size) - len(found), len(self.size))

    @property
    def chains(self) -> Rows:
        """A number for each piece. Of two with the same number, the later is tighter, no larger."""
        parent = self.candidates.parent
        follows = np.zeros(len(self.size), np.bool_)
        follows[1 : len(parent)] = parent[1:] == np.arange(len(parent) - 1)
        follows[1:] &= self.size[1:] == self.size[:-1]
        return (~follows).cumsum()

    def tally(self, rows: Rows) -> Weights:
        """The positive weight, then the negative, that each candidate covers of `rows`."""
        magnitudes = None if self._magnitudes is None else self._magnitudes[rows]
        histogram = self.candidates.histogram(rows, self.weights[rows] < 0, 2, magnitudes)
        return self.candidates.spread(histogram.astype(np.int64, copy=False))

    def totals(self, rows: Rows) -> tuple[int, int]:
        """The positive and the negative weight of some rows."""
        weights = self.weights[rows]
        positive = int(np.maximum(weights, 0).sum())
        return positive, positive - int(weights.sum())

    def found_totals(self) -> Weights:
        """`totals` for each piece that is not a candidate, laid out as by `tally`."""
        return np.array([self.totals(rows) for _, rows in self._found], np.int64).reshape(-1, 2).T

    def rows(self, choice: Choice) -> Rows:
        count = len(self.candidates)
        covered = self.candidates.all_cover(piece for piece in choice if piece < count)
        for piece in choice:
            if piece >= count:
                covered &= self._found_flags(piece)
        return covered.nonzero()[0]

    def parts(self, choice: Choice) -> list[Choice]:
        """The pieces of each condition."""
        parts: dict[int, list[int]] = {}
        for piece in choice:
            key = -1 - self.attribute[piece] if self.is_shared[piece] else piece
            parts.setdefault(key, []).append(piece)
        return [tuple(part) for part in parts.values()]

    def trimmed(self, choice: Choice) -> Choice:
        """The choice with its sets as large as can be, since one more value left out is free."""
        for part in self.parts(choice):
            if len(part) > 1:
                rest = without(choice, part)
                rows = self.rows(rest)
                known = np.count_nonzero(self.codes(self.attribute[part[0]])[0][rows])
                counts = self.candidates.sums(rows)[0]
                choice = rest + (
                    tuple(piece for piece in part if counts[piece] < known) or part[:1]
                )
        return choice

    def covering(self, pieces: Rows, rows: Rows) -> Iterator[Flags]:
        """Which of `rows` the ascending `pieces` cover, a line for each and a few at a time."""
        listed = pieces[pieces < len(self.candidates)]
        attributes, starts = np.unique(self.attribute[listed], return_index=True)
        ends, lines = [*starts[1:].tolist(), len(listed)], 1 + _CELLS_AT_ONCE // (len(rows) + 1)
        for attribute, start, end in zip(attributes.tolist(), starts.tolist(), ends, strict=False):
            menu = self.candidates.menus[attribute]
            own, codes = listed[start:end] - self.candidates.first[attribute], menu.codes.take(rows)
            for at in range(0, len(own), lines):
                yield menu.covering(own[at : at + lines], codes)
        for piece in pieces[len(listed) :].tolist():
            yield self._found_flags(piece)[None, rows]

    def codes(self, attribute: int) -> tuple[Codes, int]:
        """A code from 0 for each row, on which the attribute's pieces depend, and their number."""
        if menu := self.candidates.menus.get(attribute):
            return menu.codes, menu.bins
        column = self.examples.columns[attribute]
        assert isinstance(column, Coded)
        return column.codes.astype(np.intp) + 1, len(column.values) + 1

    def size_of(self, choice: Choice) -> int:
        shared = {self.attribute[piece] for piece in choice if self.is_shared[piece]}
        return len(shared) + sum(int(self.size[p]) for p in choice if not self.is_shared[p])

    def hypothesis(self, choice: Choice | None) -> Hypothesis:
        if choice is None:
            return Hypothesis(self.candidates.logic, None)
        count = len(self.candidates)
        found = [self._found[piece - count][0] for piece in choice if piece >= count]
        return self.candidates.hypothesis([piece for piece in choice if piece < count], found)

    def _found_flags(self, piece: int) -> Flags:
        flags = np.zeros(len(self.weights), np.bool_)
        flags[self._found[piece - len(self.candidates)][1]] = True
        return flags


def without(choice: Choice, part: Choice) -> Choice:
    return tuple(sorted(set(choice) - set(part)))
