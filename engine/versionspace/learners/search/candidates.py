"""Every attribute's candidates in one numbering, scored together."""

from collections.abc import Iterable, Sequence
from copy import copy
from functools import cached_property, reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from versionspace.learners.search.cuts import Cuts
from versionspace.learners.search.menus import Menu, menus_of
from versionspace.logic import Condition, Hypothesis, Logic
from versionspace.reading import Examples
from versionspace.tables.columns import Codes, Flags, Rows

Sums = NDArray[Any]

_CELLS_AT_ONCE = 1 << 16


class Candidates:
    """The pieces from which the constraints on some examples are made, numbered from 0.

    A conjunction takes at most one candidate from each *axis*, and covers the rows that all of them
    cover. No candidate covers a missing value. Candidates come in the order of their attributes,
    each after those that are looser on its axis, whatever the order of the rows.

    With `runs`, a class for each row, numbers are cut only where the class changes. `most_cuts`
    keeps that many cuts of a numeric column, at its quantiles.
    """

    def __init__(
        self, examples: Examples, *, runs: Codes | None = None, most_cuts: int | None = None
    ) -> None:
        self.examples = examples
        self.logic = Logic(examples.reader)
        self.logic.accept_all(examples)
        self.menus = menus_of(examples, self.logic, runs, most_cuts)
        """By attribute. A menu numbers its own candidates from 0, which is `first[attribute]`."""
        self.unlisted = [i for i in range(len(examples.columns)) if i not in self.menus]
        """The attributes that have no candidates here, but only `refinements`."""
        self._admitted: dict[tuple[int, ...], Flags] = {}
        self._number(list(self.menus.values()))

    def _number(self, menus: list[Menu]) -> None:
        counts = np.array([len(menu.axis) for menu in menus], np.intp)
        bins = np.array([menu.bins for menu in menus], np.intp)
        extra = np.array([len(menu.order) for menu in menus], np.intp)
        self.first = dict(zip(self.menus, _starts(counts).tolist(), strict=True))
        self.first_bin = dict(zip(self.menus, _starts(bins).tolist(), strict=True))
        """By attribute, where its bins start in a histogram: with that of the missing value."""
        self.bins = int(bins.sum())
        self.attribute: Rows = np.repeat(np.array(list(self.menus), np.intp), counts)
        own_axis = _joined([menu.axis for menu in menus])
        is_new = np.ones(len(own_axis), np.bool_)
        is_new[1:] = (own_axis[1:] != own_axis[:-1]) | (self.attribute[1:] != self.attribute[:-1])
        self.axis: Rows = np.cumsum(is_new) - 1
        parent = _joined([menu.parent for menu in menus])
        self.parent: Rows = np.where(parent < 0, -1, parent + _starts(counts).repeat(counts))
        """For each candidate, one that is a step looser on its axis, or -1."""
        shifts = np.repeat(_starts(bins + extra), counts)
        self._stretch = _joined([menu.stretch.ravel() for menu in menus]).reshape(-1, 2).T + shifts
        holes = _joined([menu.hole.ravel() for menu in menus]).reshape(-1, 2).T + shifts
        self._holed = np.flatnonzero(holes[0] != holes[1])
        self._hole = holes[:, self._holed]
        parts = [part for menu in menus for part in (np.arange(menu.bins), menu.order)]
        self._sequence = _joined(parts) + np.repeat(_starts(bins), bins + extra)

    def __len__(self) -> int:
        return len(self.attribute)

    def restricted(self, attributes: Sequence[int]) -> "Candidates":
        """The candidates of some listed attributes, in ascending order, numbered from 0 again."""
        if len(attributes) == len(self.menus):
            return self
        other = copy(self)
        vars(other).pop("codes", None)
        other.menus = {attribute: self.menus[attribute] for attribute in attributes}
        other._number(list(other.menus.values()))
        return other

    @cached_property
    def codes(self) -> NDArray[np.unsignedinteger[Any]]:
        """For each row and menu, the row's bin in a histogram."""
        shape = len(self.menus), len(self.examples)
        codes = np.empty(shape, np.min_scalar_type(self.bins))
        for place, (attribute, menu) in enumerate(self.menus.items()):
            np.add(menu.codes, self.first_bin[attribute], out=codes[place], casting="unsafe")
        return np.ascontiguousarray(codes.T)

    def histogram(
        self,
        rows: Rows,
        classes: Codes | Flags | None = None,
        count: int = 1,
        weights: NDArray[Any] | None = None,
    ) -> Sums:
        """The number or weight of `rows` in each of `count` classes and each bin.

        `classes` and `weights` have an item for each of `rows`. Histograms add and subtract.
        """
        # Slices that fit the processor's cache are about twice as quick.
        step = max(_CELLS_AT_ONCE, 8 * count * self.bins) // max(len(self.menus), 1) + 1
        if len(rows) > step:
            parts = (slice(at, at + step) for at in range(0, len(rows), step))
            histograms = (
                self.histogram(rows[part], _part(classes, part), count, _part(weights, part))
                for part in parts
            )
            return reduce(np.add, histograms)
        keys: NDArray[Any] = self.codes.take(rows, axis=0)
        if classes is not None:
            keys = keys + (classes.astype(np.intp) * self.bins)[:, None]
        repeated = None if weights is None else np.repeat(weights, len(self.menus))
        return np.bincount(keys.ravel(), repeated, count * self.bins).reshape(count, self.bins)

    def spread(self, histogram: Sums) -> Sums:
        """For each row of a histogram, the total that each candidate covers."""
        running = np.zeros((len(histogram), len(self._sequence) + 1), histogram.dtype)
        histogram.take(self._sequence, axis=1).cumsum(axis=1, out=running[:, 1:])
        sums: Sums = running.take(self._stretch[1], axis=1)
        sums -= running.take(self._stretch[0], axis=1)
        if len(self._holed):
            ends = running.take(self._hole, axis=1)
            sums[:, self._holed] -= ends[:, 1] - ends[:, 0]
        return sums

    def sums(
        self,
        rows: Rows,
        classes: Codes | Flags | None = None,
        count: int = 1,
        weights: NDArray[Any] | None = None,
    ) -> Sums:
        """For each class and candidate, the number or weight of `rows` that it covers.

        Sums of fractional weights carry rounding errors, so compare them with a tolerance.
        """
        return self.spread(self.histogram(rows, classes, count, weights))

    def locate(self, candidate: int) -> tuple[Menu, int]:
        """The menu of a candidate, and its number there."""
        attribute = int(self.attribute[candidate])
        return self.menus[attribute], candidate - self.first[attribute]

    def covers(self, candidate: int, rows: Rows | None = None) -> Flags:
        """For each of `rows`, or of all rows, whether the candidate covers it."""
        menu, own = self.locate(candidate)
        return menu.covers(own, menu.codes if rows is None else menu.codes.take(rows))

    def all_cover(self, chosen: Iterable[int]) -> Flags:
        """For each row, whether a conjunction covers it."""
        covered = np.ones(len(self.examples), np.bool_)
        for attribute, own in self._by_attribute(chosen):
            menu = self.menus[attribute]
            covered &= menu.all_cover(own, menu.codes)
        return covered

    def centred(self, candidate: int, rows: Rows) -> int:
        """The candidate that treats `rows` alike, with any threshold midway between them."""
        menu, own = self.locate(candidate)
        return candidate - own + menu.centred(own, rows) if isinstance(menu, Cuts) else candidate

    def admitted_attributes(self, used: Iterable[int]) -> Flags:
        """For each attribute, whether the language lets it be constrained beside those `used`."""
        key = tuple(sorted(set(used))) if self.is_biased else ()
        if key not in self._admitted:
            flags = self._admitted[key] = np.full(len(self.examples.columns), not self.is_biased)
            if self.is_biased:
                flags[list(self.logic.ask("hypotheses/candidates", "admitted", key))] = True
        return self._admitted[key]

    @cached_property
    def is_biased(self) -> bool:
        return bool(self.logic.language.bias)

    def admitted(self, chosen: Sequence[int], also_used: Iterable[int] = ()) -> Flags:
        """For each candidate, whether it may join a conjunction, or tighten one of its pieces."""
        used = [*self.attribute[list(chosen)].tolist(), *also_used]
        admitted = self.admitted_attributes(used)[self.attribute]
        tightest = self.tightest(chosen)
        is_taken = np.zeros(len(self) + 1, np.bool_)
        is_taken[self.axis[tightest]] = True
        admitted &= ~is_taken[self.axis]
        for candidate in tightest:
            menu, own = self.locate(candidate)
            admitted[menu.below(own) + (candidate - own)] = True
        return admitted

    def tightest(self, chosen: Iterable[int]) -> list[int]:
        """A conjunction in ascending order, without the candidates that others have tightened."""
        return list({self.axis[candidate]: candidate for candidate in sorted(chosen)}.values())

    def conditions(
        self, conjunctions: Iterable[Iterable[int]]
    ) -> list[tuple[Condition, ...] | None]:
        """Each conjunction of candidates as constraints, or None if nothing could meet it."""
        grouped = [self._by_attribute(chosen) for chosen in conjunctions]
        eldest = self._eldest(index for pieces in grouped for index, _ in pieces)
        asked: dict[int, list[tuple[int, ...]]] = {}
        for index, own in dict.fromkeys(
            (eldest[i], own) for pieces in grouped for i, own in pieces
        ):
            asked.setdefault(index, []).append(own)
        questions = [
            (i, self.menus[i].values, list(map(self.menus[i].asked, each)))
            for i, each in asked.items()
        ]
        answers = (
            self.logic.ask("hypotheses/candidates", "conjunctions", questions) if asked else ()
        )
        met = {
            (index, own): answer
            for (index, each), found in zip(asked.items(), answers, strict=True)
            for own, answer in zip(each, found, strict=True)
        }
        return [
            tuple((index, met[eldest[index], own][0]) for index, own in pieces)
            if all(met[eldest[index], own] for index, own in pieces)
            else None
            for pieces in grouped
        ]

    def _eldest(self, attributes: Iterable[int]) -> dict[int, int]:
        """For each attribute, the first that is its twin, and so gets the same answers."""
        firsts: dict[Menu, int] = {}
        return {
            i: firsts.setdefault(self.menus[i].original or self.menus[i], i) for i in attributes
        }

    def hypothesis(self, chosen: Iterable[int], also: Iterable[Condition] = ()) -> Hypothesis:
        """The conjunction of candidates and of constraints on `unlisted` attributes."""
        (conditions,) = self.conditions([chosen])
        if conditions is not None:
            conditions = tuple(sorted((*conditions, *also), key=lambda condition: condition[0]))
        return Hypothesis(self.logic, conditions)

    def _by_attribute(self, chosen: Iterable[int]) -> list[tuple[int, tuple[int, ...]]]:
        grouped: dict[int, list[int]] = {}
        for candidate in self.tightest(chosen):
            attribute = int(self.attribute[candidate])
            grouped.setdefault(attribute, []).append(int(candidate) - self.first[attribute])
        return [(attribute, tuple(own)) for attribute, own in grouped.items()]


def _part(array: NDArray[Any] | None, part: slice) -> NDArray[Any] | None:
    return None if array is None else array[part]


def _starts(lengths: Rows) -> Rows:
    starts: Rows = lengths.cumsum() - lengths
    return starts


def _joined(parts: Sequence[Rows]) -> Rows:
    return np.concatenate([np.zeros(0, np.intp), *parts])
