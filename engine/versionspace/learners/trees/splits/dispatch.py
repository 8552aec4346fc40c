"""All the tests that a language offers on some examples."""

from collections.abc import Iterator, Mapping

import numpy as np

from versionspace.accelerators import portion, thresholds
from versionspace.columns import Rows
from versionspace.learners.classes import LabelledRows
from versionspace.learners.search import Candidates
from versionspace.learners.search.layouts import ValueLayout
from versionspace.learners.trees.splits.columns import (
    EachValueSplitter,
    OneValueSplitter,
    ThresholdSplitter,
)
from versionspace.learners.trees.splits.grouped import GroupSplitter
from versionspace.learners.trees.splits.on_demand import RefinementSplitter, SetSplitter
from versionspace.learners.trees.splits.splitter import Draft, NodeBatch, Scores, Settings, Splitter
from versionspace.terms import Constraint

_FEW_BINS = 64
"""Attributes with few bins are counted and the others sorted, so they are scored apart."""


class Splitters:
    """Hands each attribute to the splitter that suits its candidates.

    With `is_pruned`, a nominal test takes out one value at a time, or with `may_fan_out` many, and
    a set of values pays for its bits. `midway` is as for `Cuts`.
    """

    def __init__(
        self,
        labelled: LabelledRows,
        *,
        is_pruned: bool = False,
        may_fan_out: bool = False,
        midway: bool = False,
    ) -> None:
        self.labelled, self.is_pruned = labelled, is_pruned
        self.candidates = Candidates(labelled.examples, whole_sets=True, midway=midway)
        self.width = len(labelled.examples.columns)
        settings = Settings(self.candidates, labelled, is_pruned, may_fan_out)
        self._splitters = [make(settings, attributes) for make, attributes in self._alike()]
        self.of = {at: splitter for splitter in self._splitters for at in splitter.attributes}
        """The splitter of each attribute that has any test."""

    def _alike(self) -> Iterator[tuple[type[Splitter], list[int]]]:
        candidates, alike = self.candidates, dict[tuple[type[Splitter], bool], list[int]]()
        for attribute, layout in candidates.layouts.items():
            make: type[Splitter] = ThresholdSplitter
            if isinstance(layout, ValueLayout):
                if not len(layout.table):
                    continue
                nominal = OneValueSplitter if self.is_pruned else EachValueSplitter
                make = nominal if layout.is_flat else GroupSplitter
            alike.setdefault((make, layout.bins <= _FEW_BINS), []).append(attribute)
        for (make, is_few), attributes in alike.items():
            cells = len(candidates.examples) * (1 if is_few else len(self.labelled.labels))
            step = portion(thresholds.TREE_CELLS_AT_ONCE) // cells + 1
            yield from (
                (make, attributes[at : at + step]) for at in range(0, len(attributes), step)
            )
        yield from ((SetSplitter, [attribute]) for attribute in candidates.value_sets)
        yield from ((RefinementSplitter, [attribute]) for attribute in candidates.unlisted)

    def score(self, batch: NodeBatch) -> Scores:
        """For each node and attribute, the best test that the language allows."""
        if len(self._splitters) == 1 and len(self.of) == self.width:
            scores = self._splitters[0].score(batch)
        else:
            scores = Scores(*np.zeros((4, len(batch.nodes), self.width)))
            scores.impurity[:] = np.inf
            for splitter in self._splitters:
                for whole, part in zip(scores, splitter.score(batch), strict=True):
                    whole[:, splitter.attributes] = part
        if self.candidates.is_biased:
            admitted = [self.candidates.admitted(node.path) for node in batch.nodes]
            scores.impurity[~np.array(admitted)] = np.inf
        return scores

    def draft(self, rows: Rows, path: Mapping[int, Constraint]) -> Draft:
        return Draft(rows, self.labelled.counts(rows).ravel().tolist(), path)

    def divided(self, rows: Rows, attribute: int, choice: int) -> dict[int, Rows]:
        """By slot, the rows that a test sends there, if any."""
        slots = self.of[attribute].slots(attribute, choice, rows)
        if slots.dtype == np.bool_:
            parts = {0: rows.compress(~slots), 1: rows.compress(slots)}
            return {slot: part for slot, part in parts.items() if len(part)}
        filled = (sizes := np.bincount(slots)).nonzero()[0]
        order = slots.astype(np.min_scalar_type(len(sizes))).argsort(kind="stable")
        rows, stops = rows.take(order), sizes[filled].cumsum().tolist()
        edges = zip(filled.tolist(), [0, *stops], stops, strict=False)
        return {slot: rows[start:stop] for slot, start, stop in edges}
