"""Weighted rows, and the candidates from which a hypothesis may be made."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from versionspace.columns import Coded, Codes, Flags, Rows
from versionspace.learners.search import Candidates, Listing
from versionspace.logic import Condition, Hypothesis
from versionspace.reading import Examples

Weights: TypeAlias = NDArray[np.int64]

Conjunction: TypeAlias = tuple[int, ...]
"""Candidates in ascending order, at most one from each axis."""

_SET_FORMS = ("one_of", "none_of")


class Discovered(NamedTuple):
    """A constraint on an unlisted attribute, its size, and the bins that it covers."""

    condition: Condition
    size: int
    bins: Flags


class Problem:
    """To cover the rows of positive weight, and exclude those of negative weight.

    The candidates are those `listed`, then those discovered for unlisted attributes. `attribute`,
    `axis`, `size` and `is_set_member` have an item for each. With `every_cut`, numbers are also cut
    between two rows of one sign, where no single best hypothesis would cut them.
    """

    def __init__(self, examples: Examples, weights: Weights, *, every_cut: bool) -> None:
        self.examples = examples
        self.weights = weights
        self.positive_total, self.negative_total = totals(weights)
        self.listed = Candidates(examples, runs=None if every_cut else np.sign(weights))
        self.attribute = self.listed.attribute
        self.axis = self.listed.axis
        self.size: Rows = np.ones(len(self.listed), np.intp)
        self.is_set_member: Flags = np.zeros(len(self.listed), np.bool_)
        """Those of one attribute each leave a value out of a set, and make one condition."""
        self.sets: list[slice] = []
        """The set members of each attribute."""
        self._discovered: list[Discovered] = []
        self._measure()

    def _measure(self) -> None:
        """An atom or a threshold is one condition. For the others, Prolog shows their forms.

        An attribute's first candidate speaks for all if it is shown as plain text, or if there are
        several axes, as for a set or the two ends of a range.
        """
        listings = {
            attribute: layout
            for attribute, layout in self.listed.layouts.items()
            if isinstance(layout, Listing) and not layout.is_flat and not _are_atoms(layout.pieces)
        }
        logic = self.listed.logic
        firsts = logic.forms(
            [(attribute, layout.pieces[0]) for attribute, layout in listings.items()]
        )
        for (attribute, layout), form in zip(listings.items(), firsts, strict=True):
            first = self.listed.first[attribute]
            own = slice(first, first + len(layout.table))
            if form.name in _SET_FORMS:
                self.sets.append(own)
                self.is_set_member[own] = True
            elif not layout.axis[-1] and not _are_atoms(form.args):
                self.size[own] = logic.sizes([(attribute, piece) for piece in layout.pieces])

    def add(self, discovered: Sequence[Discovered]) -> range:
        """Make candidates of some constraints, and return their numbers."""
        attributes = np.array([item.condition[0] for item in discovered], np.intp)
        self._discovered += discovered
        vars(self).pop("chains", None)
        self.attribute = np.append(self.attribute, attributes)
        self.axis = np.append(self.axis, -1 - attributes)
        self.size = np.append(self.size, np.array([item.size for item in discovered], np.intp))
        self.is_set_member = np.append(self.is_set_member, np.zeros(len(discovered), np.bool_))
        return range(len(self.size) - len(discovered), len(self.size))

    @cached_property
    def chains(self) -> Rows:
        """The chain of each candidate: a run of one size, each tighter than the one before."""
        parent = self.listed.parent
        follows = np.zeros(len(self.size), np.bool_)
        follows[1 : len(parent)] = parent[1:] == np.arange(len(parent) - 1)
        follows[1:] &= self.size[1:] == self.size[:-1]
        return (~follows).cumsum()

    def bins(self, attribute: int) -> tuple[Codes, int]:
        """The bin of each row, which decides the attribute's candidates, and the number of bins."""
        if layout := self.listed.layouts.get(attribute):
            return layout.codes, layout.bins
        column = self.examples.columns[attribute]
        assert isinstance(column, Coded)
        return column.codes.astype(np.intp) + 1, len(column.values) + 1

    def covered(self, conjunction: Conjunction) -> Flags:
        """For each row, whether the conjunction covers it."""
        listed, discovered = self._parted(conjunction)
        covered = self.listed.all_cover(listed)
        for item in discovered:
            covered &= item.bins.take(self.bins(item.condition[0])[0])
        return covered

    def covers(self, candidate: int, bins: Codes) -> Flags:
        """Which of some bins of its attribute a candidate covers."""
        if candidate >= len(self.listed):
            return self._discovered[candidate - len(self.listed)].bins.take(bins)
        layout, own = self.listed.locate(candidate)
        return layout.covers(own, bins)

    def discovered_totals(self) -> Weights:
        """The positive weight, then the negative, that each discovered candidate covers."""
        numbers = range(len(self.listed), len(self.size))
        found = [totals(self.weights[self.covered((number,))]) for number in numbers]
        return np.array(found, np.int64).reshape(-1, 2).T

    def conditions(self, conjunction: Conjunction) -> list[Conjunction]:
        """The candidates that make each condition."""
        parts: dict[int, list[int]] = {}
        for candidate in conjunction:
            key = -1 - self.attribute[candidate] if self.is_set_member[candidate] else candidate
            parts.setdefault(key, []).append(candidate)
        return [tuple(part) for part in parts.values()]

    def size_of(self, conjunction: Conjunction) -> int:
        return sum(int(self.size[part[0]]) for part in self.conditions(conjunction))

    def conjunction(self, candidates: Iterable[int]) -> Conjunction:
        """Without the candidates that others have tightened. None tightens a discovered one."""
        ordered = sorted(candidates)
        count = bisect_left(ordered, len(self.listed))
        return *self.listed.tightest(ordered[:count]), *ordered[count:]

    def hypotheses(self, conjunctions: Sequence[Conjunction]) -> list[Hypothesis]:
        """The conjunctions as constraints, from one call to Prolog."""
        parted = [self._parted(self._widest_sets(each)) for each in conjunctions]
        found = []
        for conditions, (_, discovered) in zip(
            self.listed.conditions(listed for listed, _ in parted), parted, strict=True
        ):
            if conditions is not None:
                together = [*conditions, *(item.condition for item in discovered)]
                conditions = tuple(sorted(together, key=lambda condition: condition[0]))
            found.append(Hypothesis(self.listed.logic, conditions))
        return found

    def _widest_sets(self, conjunction: Conjunction) -> Conjunction:
        """Leaving one more value out of a set costs nothing, so a search may do it for nothing."""
        for members in self.conditions(conjunction):
            if len(members) > 1:
                rest = without(conjunction, members)
                rows = self.covered(rest).nonzero()[0]
                known = np.count_nonzero(self.bins(self.attribute[members[0]])[0][rows])
                counts = self.listed.sums(rows)[0]
                needed = tuple(member for member in members if counts[member] < known)
                conjunction = rest + (needed or members[:1])
        return conjunction

    def _parted(self, candidates: Sequence[int]) -> tuple[list[int], list[Discovered]]:
        count = len(self.listed)
        return (
            [candidate for candidate in candidates if candidate < count],
            [self._discovered[candidate - count] for candidate in candidates if candidate >= count],
        )


def _are_atoms(terms: Iterable[object]) -> bool:
    return all(isinstance(term, str) for term in terms)


def totals(weights: Weights) -> tuple[int, int]:
    """The positive and the negative weight among some."""
    positive = int(np.maximum(weights, 0).sum())
    return positive, positive - int(weights.sum())


def without(conjunction: Conjunction, part: Conjunction) -> Conjunction:
    return tuple(sorted(set(conjunction) - set(part)))
