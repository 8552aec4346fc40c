"""A classifier made of version spaces: one for two classes, and one for each of more."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from versionspace.columns import Flags, Rows
from versionspace.learners.classes import classes_of, without_weightless
from versionspace.learners.noise import BestFit
from versionspace.limits import SEARCH_STEPS
from versionspace.reading import Examples
from versionspace.space import VersionSpace
from versionspace.space.answers.verdicts import POSITIVE, UNKNOWN, verdict_codes

_STEPS = SEARCH_STEPS // 20
"""The default budget of each best fit. A classifier needs no proof, and is fitted many times."""


@dataclass(frozen=True, eq=False)
class Concept:
    """One class against the rest. The best fit answers wherever the space cannot."""

    label: int
    examples: Examples
    budget: int | None

    @cached_property
    def space(self) -> VersionSpace:
        return VersionSpace.of(self.examples)

    @cached_property
    def fit(self) -> BestFit:
        return BestFit.of(self.examples, budget=_STEPS if self.budget is None else self.budget)

    @property
    def is_collapsed(self) -> bool:
        return self.space.evidence.is_collapsed

    def holds(self, instances: Examples) -> Flags:
        if self.is_collapsed:
            return self.fit.hypothesis.covered(instances)
        verdicts = verdict_codes(self.space.evidence, instances.columns)
        holds: Flags = verdicts == POSITIVE
        if (is_open := verdicts == UNKNOWN).any():
            holds |= is_open & self.fit.hypothesis.covered(instances)
        return holds


@dataclass(frozen=True, eq=False)
class Concepts:
    """Labels are indices in `classes`."""

    classes: list[str]
    concepts: list[Concept]
    codes: Rows

    @classmethod
    def of(cls, examples: Examples, budget: int | None = None) -> Self:
        """Of two classes with no positive label, the concept is the one that fits better."""
        examples = without_weightless(examples)
        classes, codes = classes_of(examples)
        concepts = [
            Concept(label, _named(examples.with_positive(codes == label), name), budget)
            for label, name in enumerate(classes)
        ]
        if len(classes) == 2 and examples.positive_label in classes:
            concepts = [concepts[classes.index(examples.positive_label)]]
        elif len(classes) == 2:
            concepts = [min(reversed(concepts), key=_errors)]
        return cls(classes, concepts, codes.astype(np.intp))

    @property
    def conditions(self) -> int:
        return sum(concept.fit.hypothesis.size for concept in self.concepts)

    def predict(self, instances: Examples) -> Rows:
        """Of the concepts that hold, the most precise. If none does, the class most left over."""
        if len(self.classes) == 2:
            (concept,) = self.concepts
            return np.where(concept.holds(instances), concept.label, 1 - concept.label)
        ranked, default = self._ranking
        labels = np.full(len(instances), default, np.intp)
        for concept in ranked:
            labels[concept.holds(instances)] = concept.label
        return labels

    @cached_property
    def _ranking(self) -> tuple[list[Concept], int]:
        """The concepts from the least precise, and the default."""
        covered = {concept: concept.holds(concept.examples) for concept in self.concepts}

        given = self.concepts[0].examples.weights
        weights = np.ones(len(self.codes)) if given is None else given

        def precision(concept: Concept) -> float:
            taken = weights * covered[concept]
            return float((taken[concept.examples.positive].sum() + 1) / (taken.sum() + 2))

        left = weights * ~np.any(list(covered.values()), axis=0)
        default = np.bincount(self.codes, left if left.any() else weights).argmax()
        return sorted(self.concepts, key=precision), int(default)


def _named(examples: Examples, positive: str) -> Examples:
    return replace(examples, labelling=replace(examples.labelling, positive=positive))


def _errors(concept: Concept) -> tuple[bool, float]:
    return concept.is_collapsed, -concept.fit.score if concept.is_collapsed else 0
