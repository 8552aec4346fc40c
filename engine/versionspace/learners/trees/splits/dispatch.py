"""All the tests that a language offers on some examples."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TypeAlias

import numpy as np

from versionspace.accelerators import portion, thresholds
from versionspace.columns import Rows
from versionspace.learners.classes import LabelledRows
from versionspace.learners.search import Candidates, Cuts
from versionspace.learners.trees.splits.batch import NodeBatch
from versionspace.learners.trees.splits.grouped import GroupSplitter
from versionspace.learners.trees.splits.nominal import EachValueSplitter, OneValueSplitter, is_flat
from versionspace.learners.trees.splits.numeric import NumericSplitter
from versionspace.learners.trees.splits.refined import RefinementSplitter
from versionspace.learners.trees.splits.sets import SetSplitter
from versionspace.learners.trees.splits.splitter import Outcome, Scores, Splitter

_Maker: TypeAlias = Callable[[Candidates, list[int]], Splitter]

# Attributes with few bins are counted and the others sorted, so they are scored apart.
_FEW_BINS = 64


class Splitters:
    """Hands each attribute to the splitter that suits the shape of its candidates.

    With `is_pruned`, a nominal test takes out one value at a time, or with `may_fan_out` many, and
    a set of values pays for its bits. `midway` is as for `Cuts`.
    """

    def __init__(
        self,
        rows: LabelledRows,
        *,
        is_pruned: bool = False,
        may_fan_out: bool = False,
        midway: bool = False,
    ) -> None:
        self.rows, self.is_pruned = rows, is_pruned
        self.candidates = Candidates(
            rows.examples, weights=rows.weights, whole_sets=True, midway=midway
        )
        self.width = len(rows.examples.columns)
        one_value = partial(OneValueSplitter, may_fan_out=may_fan_out)
        nominal: _Maker = one_value if is_pruned else EachValueSplitter
        self._splitters = list(self._made(nominal))
        self._owner = np.full(self.width, -1, np.intp)
        self._place = np.zeros(self.width, np.intp)
        for number, splitter in enumerate(self._splitters):
            self._owner[splitter.attributes] = number
            self._place[splitter.attributes] = np.arange(len(splitter.attributes))
        self._outcomes: dict[tuple[int, int], list[Outcome]] = {}

    @property
    def need_paths(self) -> bool:
        """Whether the tests at a node depend on those above it."""
        return self.candidates.is_biased or bool(self.candidates.unlisted)

    def score(self, batch: NodeBatch) -> Scores:
        """For each node and attribute, the best test."""
        reals, wholes = (np.zeros((2, len(batch), self.width), kind) for kind in (float, np.intp))
        scores = Scores(reals[0] + np.inf, wholes[0], reals[1], wholes[1])
        for splitter in self._splitters:
            found = splitter.score(batch)
            if len(splitter.attributes) == self.width:
                scores = found
                break
            for whole, part in zip(scores, found, strict=True):
                whole[:, splitter.attributes] = part
        if self.candidates.is_biased:
            admitted = [self.candidates.admitted_attributes(path) for path in batch.paths]
            scores.impurity[~np.array(admitted)] = np.inf
        return scores

    def slots(self, rows: Rows, node: Rows, attribute: Rows, choice: Rows) -> Rows:
        """The branch of each row at its node. `attribute` and `choice` are by node."""
        owner, place = self._owner.take(attribute), self._place.take(attribute)
        if (owner == owner[0]).all():
            return self._splitters[int(owner[0])].slots(rows, node, place, choice)
        slots, owner_of_row = np.empty(len(rows), np.intp), owner.take(node)
        for number, splitter in enumerate(self._splitters):
            if len(own := (owner_of_row == number).nonzero()[0]):
                places = np.where(owner == number, place, 0)
                slots[own] = splitter.slots(rows.take(own), node.take(own), places, choice)
        return slots

    def outcomes(self, attribute: int, choice: int) -> list[Outcome]:
        if (key := (attribute, choice)) not in self._outcomes:
            splitter, place = self.located(attribute)
            self._outcomes[key] = splitter.outcomes(place, choice)
        return self._outcomes[key]

    def centred(self, attribute: int, choice: int, rows: Rows) -> int:
        splitter, place = self.located(attribute)
        return splitter.centred(place, choice, rows)

    def choices(self) -> dict[int, Sequence[int]]:
        """Every test, by attribute."""
        located = {a: self.located(a) for a in (self._owner >= 0).nonzero()[0].tolist()}
        return {a: splitter.choices(place) for a, (splitter, place) in located.items()}

    def located(self, attribute: int) -> tuple[Splitter, int]:
        """The splitter of an attribute, and the attribute's place there."""
        return self._splitters[self._owner[attribute]], int(self._place[attribute])

    def _made(self, nominal: _Maker) -> Iterator[Splitter]:
        candidates, classes = self.candidates, len(self.rows.labels)
        alike: dict[tuple[_Maker, bool], list[int]] = {}
        for attribute, layout in candidates.layouts.items():
            is_few = layout.bins <= _FEW_BINS
            if isinstance(layout, Cuts):
                alike.setdefault((NumericSplitter, is_few), []).append(attribute)
            elif len(layout.axis):
                kind = nominal if is_flat(layout) else GroupSplitter
                alike.setdefault((kind, is_few), []).append(attribute)
        for (make, is_few), attributes in alike.items():
            step = (
                portion(thresholds.TREE_CELLS_AT_ONCE)
                // (len(candidates.examples) * (1 if is_few else classes))
                + 1
            )
            for at in range(0, len(attributes), step):
                yield make(candidates, attributes[at : at + step])
        for attribute, sets in candidates.value_sets.items():
            yield SetSplitter(attribute, sets, is_priced=self.is_pruned)
        for attribute in candidates.unlisted:
            yield RefinementSplitter(candidates, attribute)
