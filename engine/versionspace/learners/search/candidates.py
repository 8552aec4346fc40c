"""Every attribute's candidates in one numbering, scored together."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import cached_property, partial, reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from versionspace.columns import Codes, Flags, Rows
from versionspace.learners.description import Reals
from versionspace.learners.search.attributes import AttributeCandidates, layouts_of, value_sets_of
from versionspace.learners.search.cuts import Cuts
from versionspace.learners.search.histograms import Histogram, sorted_counts
from versionspace.learners.search.layout import AXIS, HOLE_START, HOLE_STOP, PARENT, START, STOP
from versionspace.learners.search.listing import Listing
from versionspace.learners.search.presence import Presence
from versionspace.logic import Condition, Logic
from versionspace.reading import Examples
from versionspace.terms import Constraint

_CELLS_AT_ONCE = 1 << 16

_Part = tuple[int, tuple[int, ...]]
"""An attribute, and some of its candidates in its own numbering."""


class Candidates:
    """The constraints from which hypotheses about some examples are made, numbered from 0.

    A conjunction takes at most one candidate from each *axis*, and covers the rows that all of them
    cover. Only `missing` covers a missing value. Candidates come in the order of their attributes,
    each after those that are looser on its axis, whatever the order of the rows.

    `runs`, `most_cuts`, `weights` and `midway` are as for `Cuts`. With `listed`, the candidates are
    just those. With `whole_sets`, an attribute that has `value_sets` has no candidates here. With
    `presence`, last come `known` and `missing` for each attribute that some row lacks.
    """

    def __init__(
        self,
        examples: Examples,
        *,
        weights: Reals | None = None,
        runs: Codes | None = None,
        most_cuts: int | None = None,
        listed: dict[int, AttributeCandidates] | None = None,
        whole_sets: bool = False,
        presence: bool = False,
        midway: bool = True,
    ) -> None:
        self.examples, self.weights = examples, weights
        self.logic = Logic(examples.reader)
        self.value_sets = value_sets_of(examples, self.logic) if whole_sets else {}
        if listed is None:
            self.logic.accept_all(examples)
            cut = partial(Cuts, runs=runs, most_cuts=most_cuts, weights=weights, midway=midway)
            listed = layouts_of(examples, self.logic, cut, self.value_sets, spanning=not presence)
        self.layouts = listed
        """Each attribute numbers its own candidates from 0, which is `first[attribute]` here."""
        self.unlisted = sorted({*range(len(examples.columns))}.difference(listed, self.value_sets))
        """The attributes that have no candidates here, but only `refinements`."""
        self._admitted: dict[tuple[int, ...], Flags] = {}
        gaps = enumerate(column.missing for column in examples.columns) if presence else ()
        presences = {attribute: Presence(missing) for attribute, missing in gaps if missing.any()}
        self._all: list[AttributeCandidates | Presence] = [*listed.values(), *presences.values()]
        self._number([*listed, *presences])
        self.first_presence = len(self) - 2 * len(presences)

    def _number(self, attributes: list[int]) -> None:
        """Joins the tables of the attributes, and their sequences of bins; see layout.py."""
        layouts = self._all
        lengths = [
            (len(layout.table), layout.bins, layout.bins + len(layout.order)) for layout in layouts
        ]
        counts, _, places = sizes = np.array(lengths, np.intp).reshape(-1, 3).T
        first, first_bin, first_place = sizes.cumsum(axis=1) - sizes
        self._firsts: list[int] = first.tolist()
        self.first = dict(zip(self.layouts, self._firsts, strict=False))
        self.first_bins: Rows = first_bin
        """Where each attribute's bins start, among those of all."""
        self.bins = sum(layout.bins for layout in layouts)
        self.attribute: Rows = np.array(attributes, np.intp).repeat(counts)
        table = np.concatenate(
            [np.zeros((6, 0), np.intp), *[layout.table.T for layout in layouts]], 1
        )
        axis, parent = table[AXIS], table[PARENT]
        starts_axis = np.zeros(len(axis), np.bool_)
        starts_axis[1:] = axis[1:] != axis[:-1]
        starts_axis[first[(counts > 0) & (first > 0)]] = True
        self.axis: Rows = starts_axis.cumsum()
        self.parent: Rows = np.where(parent < 0, -1, parent + first.repeat(counts))
        """For each candidate, one that is a step looser on its axis, or -1."""
        self._own_table = table
        self._stretch = np.add(table[START : STOP + 1], first_place.repeat(counts))
        self._holed = (table[HOLE_START] != table[HOLE_STOP]).nonzero()[0]
        shifts = self._stretch[0, self._holed] - table[START, self._holed]
        self._hole = table[HOLE_START:, self._holed] + shifts
        parts = [part for layout in layouts for part in (np.arange(layout.bins), layout.order)]
        self._own_sequence = np.concatenate([counts[:0], *parts])
        self._sequence = self._own_sequence + first_bin.repeat(places)

    def __len__(self) -> int:
        return len(self.attribute)

    def restricted(self, attributes: Sequence[int]) -> "Candidates":
        """The candidates of some listed attributes, in ascending order, numbered from 0 again."""
        if len(attributes) == len(self.layouts):
            return self
        return Candidates(
            self.examples,
            weights=self.weights,
            listed={index: self.layouts[index] for index in attributes},
        )

    def locate(self, candidate: int) -> tuple[AttributeCandidates | Presence, int]:
        """The candidates of a candidate's attribute, and its number among them."""
        at = bisect_right(self._firsts, candidate) - 1
        return self._all[at], candidate - self._firsts[at]

    # Scoring

    @cached_property
    def codes(self) -> NDArray[np.unsignedinteger[Any]]:
        """For each row and listed attribute, the row's bin among those of all."""
        codes = np.empty((len(self._all), len(self.examples)), np.min_scalar_type(self.bins))
        for line, layout in zip(codes, self._all, strict=True):
            line[:] = layout.codes
        codes += self.first_bins.astype(codes.dtype)[:, None]
        return np.ascontiguousarray(codes.T)

    def sums(
        self,
        rows: Rows,
        groups: Codes | Flags | None = None,
        count: int = 1,
        weights: NDArray[Any] | None = None,
    ) -> NDArray[Any]:
        """For each of `count` groups and each candidate, the weight of the `rows` that it covers.

        `groups` has an item for each of `rows`. So has `weights`, in place of the rows' own.
        """
        if weights is None and self.weights is not None:
            weights = self.weights.take(rows)
        # Slices that fit the processor's cache are about twice as quick.
        step = max(_CELLS_AT_ONCE, 8 * count * self.bins) // max(len(self._all), 1) + 1
        parts = (slice(at, at + step) for at in range(0, len(rows) or 1, step))
        histograms = (self._counted(part, rows, groups, count, weights) for part in parts)
        running = np.zeros(
            (count, len(self._sequence) + 1), int if weights is None else weights.dtype
        )
        histogram = reduce(np.add, histograms).astype(running.dtype, copy=False)
        histogram.take(self._sequence, axis=1).cumsum(axis=1, out=running[:, 1:])
        sums: NDArray[Any] = running.take(self._stretch[1], axis=1)
        sums -= running.take(self._stretch[0], axis=1)
        if len(self._holed):
            ends = running.take(self._hole, axis=1)
            sums[:, self._holed] -= ends[:, 1] - ends[:, 0]
        return sums

    def histogram(
        self, rows: Rows, groups: Rows, count: int, classes: Rows, class_count: int
    ) -> Histogram:
        """By class, the weight of the `rows` in each bin, for each of `count` groups."""
        weights = None if self.weights is None else self.weights.take(rows)
        if class_count * count * self.bins <= 2 * len(rows) * len(self._all) + 2048:
            both = classes * count + groups
            counts = self._counted(slice(None), rows, both, class_count * count, weights)
            counts = counts.reshape(class_count, -1)
            cells = np.flatnonzero(counts.any(axis=0))
            counts = counts.take(cells, axis=1).astype(np.float64, copy=False)
        else:
            keys = self.codes.take(rows, axis=0) + (groups * self.bins)[:, None]
            cells, counts = sorted_counts(keys, classes, class_count, weights)
        return Histogram(cells, counts, count, self.first_bins, self.bins)

    def _counted(
        self,
        part: slice,
        rows: Rows,
        groups: Codes | Flags | None,
        count: int,
        weights: NDArray[Any] | None,
    ) -> NDArray[Any]:
        keys: NDArray[Any] = self.codes.take(rows[part], axis=0)
        if groups is not None:
            keys = keys + np.multiply(groups[part], self.bins, dtype=np.intp)[:, None]
        repeated = None if weights is None else weights[part].repeat(len(self._all))
        return np.bincount(keys.ravel(), repeated, count * self.bins).reshape(count, self.bins)

    # Coverage

    def covers(self, candidate: int, rows: Rows | None = None) -> Flags:
        """For each of `rows`, or of all rows, whether the candidate covers it."""
        layout, own = self.locate(candidate)
        return layout.covers(own, layout.codes if rows is None else layout.codes.take(rows))

    def all_cover(self, chosen: Iterable[int]) -> Flags:
        """For each row, whether a conjunction covers it."""
        covered = np.ones(len(self.examples), np.bool_)
        for attribute, own in self._parts(chosen):
            layout = self.layouts[attribute]
            covered &= layout.all_cover(own, layout.codes)
        return covered

    # Conjunctions

    @cached_property
    def is_biased(self) -> bool:
        """Whether the language limits which attributes may be constrained together."""
        return bool(self.logic.language.bias)

    def admitted_attributes(self, used: Iterable[int]) -> Flags:
        """For each attribute, whether the language lets it be constrained beside those `used`."""
        key = tuple(sorted(set(used))) if self.is_biased else ()
        if key not in self._admitted:
            flags = self._admitted[key] = np.full(len(self.examples.columns), not self.is_biased)
            if self.is_biased:
                flags[list(self.logic.ask("hypotheses/candidates", "admitted", key))] = True
        return self._admitted[key]

    def admitted(self, chosen: Sequence[int]) -> Flags:
        """For each candidate, whether it may join a conjunction, or tighten one of its members."""
        members = np.array(self.tightest(chosen), np.intp)
        admitted = self.admitted_attributes(self.attribute[members].tolist())[self.attribute]
        axes = self.axis[members]
        ends = self.axis.searchsorted([axes, axes + 1]).tolist()
        for member, start, stop in zip(members.tolist(), *ends, strict=True):
            admitted[start:stop] = False
            if stop - start > 1:
                layout, own = self.locate(member)
                admitted[member - own :][layout.below(own)] = True
        return admitted

    def tightest(self, chosen: Iterable[int]) -> list[int]:
        """A conjunction in ascending order, without the candidates that others have tightened."""
        return list({self.axis[candidate]: candidate for candidate in sorted(chosen)}.values())

    def conditions(
        self, conjunctions: Iterable[Iterable[int]]
    ) -> list[tuple[Condition, ...] | None]:
        """Each conjunction of candidates as constraints, or None if nothing could meet it."""
        parted = [self._parts(chosen) for chosen in conjunctions]
        met = self._constraints({part: None for parts in parted for part in parts})
        return [
            tuple((part[0], met[part]) for part in parts)
            if all(part in met for part in parts)
            else None
            for parts in parted
        ]

    def _constraints(self, parts: Iterable[_Part]) -> dict[_Part, Constraint]:
        """The constraint for each part that something could meet, from at most one call."""
        met: dict[_Part, Constraint] = {}
        asked: dict[_Part, tuple[int, list[Constraint]]] = {}
        for attribute, own in parts:
            if isinstance(layout := self.layouts[attribute], Listing) and layout.is_flat:
                (met[attribute, own],) = layout.asked(own)
            else:
                asked[attribute, own] = attribute, layout.asked(own)
        found = zip(asked, self.meets(list(asked.values())), strict=True)
        return met | {part: one[0] for part, one in found if one}

    def meets(self, asked: Sequence[tuple[int, list[Constraint]]]) -> list[Sequence[Constraint]]:
        """For each attribute and pieces, the one constraint that asks them all, or else none."""
        grouped: dict[int, list[list[Constraint]]] = {}
        for attribute, pieces in asked:
            grouped.setdefault(attribute, []).append(pieces)
        settled = self.logic.having("counts_values")
        questions = [
            (attribute, self.layouts[attribute].values if attribute in settled else (), each)
            for attribute, each in grouped.items()
        ]
        found = self.logic.ask("hypotheses/candidates", "conjunctions", questions) if asked else ()
        answers = dict(zip(grouped, map(iter, found), strict=True))
        return [next(answers[attribute]) for attribute, _ in asked]

    def _parts(self, chosen: Iterable[int]) -> list[_Part]:
        parts: dict[int, list[int]] = {}
        for candidate in self.tightest(chosen):
            attribute = int(self.attribute[candidate])
            parts.setdefault(attribute, []).append(int(candidate) - self.first[attribute])
        return [(attribute, tuple(own)) for attribute, own in parts.items()]
