"""Version spaces for scikit-learn."""

import warnings
from dataclasses import replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.utils.validation import check_is_fitted

from versionspace.columns import Rows
from versionspace.errors import InputError
from versionspace.estimators import inputs
from versionspace.estimators.base import GivenLanguage, TableClassifier
from versionspace.estimators.batches import BatchWatch
from versionspace.learners.concepts import Concept, Concepts
from versionspace.learners.noise import BestFit
from versionspace.learners.weights import ClassWeight, weighted
from versionspace.phrases import listing
from versionspace.reading.table import Table
from versionspace.space import VersionSpace
from versionspace.spelling import LABEL_PAIRS, fold, spell


class CollapseWarning(UserWarning):
    """No hypothesis fits all the examples, so the best fit predicts instead."""


class VersionSpaceClassifier(TableClassifier):
    """The version space of the `positive` class, or of each of more than two classes.

    Where a space's hypotheses disagree, the simplest hypothesis with the fewest errors decides.
    It also takes over from a space that has collapsed: `collapsed_` and a `CollapseWarning` say
    so. `budget` limits the search for it, and weights count in it.
    """

    def __init__(
        self,
        language: GivenLanguage = None,
        *,
        positive: Any = None,
        budget: int | None = None,
        class_weight: ClassWeight = None,
    ) -> None:
        self.language = language
        self.positive = positive
        self.budget = budget
        self.class_weight = class_weight

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_reader")

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        table = self._weighted(self._table(X, reset=True), sample_weight)
        self.classes_, codes = inputs.factorized(y, len(table))
        self._is_closed = False
        return self._learn(table, codes, was_collapsed=False)

    def partial_fit(self, X: Any, y: Any, classes: Any = None, sample_weight: Any = None) -> Self:
        """Learn from more rows, as `fit` would from all so far.

        Once `classes` have been given, any other label is refused. Until then, new labels join
        `classes_`. A call costs what its own rows do. The model is made when it is next used.
        """
        is_first = not hasattr(self, "collapsed_")
        table = self._weighted(self._table(X, reset=is_first), sample_weight)
        labels, codes = inputs.factorized(y, len(table))
        earlier = labels[:0] if is_first else self.classes_
        is_closed = classes is not None or (not is_first and self._is_closed)
        if classes is None:
            classes = earlier if is_closed else np.concatenate([earlier, labels])
        classes, _ = inputs.factorized(classes, len(classes))
        codes = inputs.positions(labels, classes).take(codes)
        if is_first:
            self.classes_ = classes
            self._learn(table, codes, was_collapsed=False)
        elif classes.tolist() != earlier.tolist() or not self._deferred(table, codes):
            self._relearn(table, codes, classes)
        self._is_closed = is_closed
        return self

    def predict(self, X: Any) -> NDArray[Any]:
        check_is_fitted(self)
        model = self._model
        instances = self._reader.instances(self._table(X, reset=False))
        return self.classes_[self._places(model.classes)][model.predict(instances)]

    @property
    def model_(self) -> VersionSpace | BestFit:
        """What `export` takes: the one space, or if that has collapsed its best fit."""
        check_is_fitted(self)
        if len(concepts := self._model.concepts) > 1:
            raise AttributeError("Each class has a model: use spaces_ or best_fits_.")
        return concepts[0].fit if concepts[0].is_collapsed else concepts[0].space

    @property
    def spaces_(self) -> dict[Any, VersionSpace]:
        """The space of each class that has one, against the other classes."""
        return {self._label(concept): concept.space for concept in self._model.concepts}

    @property
    def best_fits_(self) -> dict[Any, BestFit]:
        """For each of `spaces_`, the hypothesis that decides where the space cannot."""
        return {self._label(concept): concept.fit for concept in self._model.concepts}

    @property
    def space_(self) -> VersionSpace:
        """The one space of a problem with two classes."""
        if len(self._model.concepts) > 1:
            raise AttributeError("With more than two classes, each has a space: use spaces_.")
        return self._model.concepts[0].space

    @property
    def _model(self) -> Concepts:
        """The model of all the rows so far."""
        if len(self._batches) > 1:
            self._learn(*_stacked(self._batches), was_collapsed=self.collapsed_)
        return self._concepts

    def _deferred(self, table: Table, codes: Rows) -> bool:
        """Set a batch aside until the model is used, if it can bring no refusal and no warning."""
        if not self._batches[0][0].columns.keys() <= table.columns.keys():
            return False
        if not self._watch.passes(table, codes, self._concepts):
            return False
        self._batches.append((table, codes))
        return True

    def _relearn(self, table: Table, codes: Rows, classes: NDArray[Any]) -> None:
        earlier, (seen, seen_codes) = self.classes_, _stacked(self._batches)
        whole = _stacked([(seen, inputs.positions(earlier, classes)[seen_codes]), (table, codes)])
        self.classes_ = classes
        try:
            self._learn(*whole, was_collapsed=self.collapsed_, depth=4)
        except InputError:
            self.classes_ = earlier
            raise

    def _learn(self, table: Table, codes: Rows, *, was_collapsed: bool, depth: int = 3) -> Self:
        examples = weighted(
            self._examples(table, codes, self._positive()), None, self._class_weight
        )
        self._reader, self._concepts = examples.reader, Concepts.of(examples, self.budget)
        self._batches = [(table, codes)]
        self._watch = BatchWatch(table, self._reader, self._class_names)
        collapsed = [concept for concept in self._model.concepts if concept.is_collapsed]
        self.collapsed_ = bool(collapsed)
        if collapsed and not was_collapsed:
            names = listing(self._model.classes[concept.label] for concept in collapsed)
            errors = sum(concept.fit.errors for concept in collapsed)
            proof = "" if all(concept.fit.optimal for concept in collapsed) else " found"
            warnings.warn(
                f"The version space collapsed for {names}: no hypothesis fits every example. "
                f"Predicting with the best fit{proof} instead (errors: {errors:,}).",
                CollapseWarning,
                stacklevel=depth,
            )
        return self

    def _positive(self) -> str | None:
        """The class that is named, by the caller or the language, or else that of a usual pair."""
        names = self._class_names
        if self.positive is not None:
            if len(names) > 2:
                raise InputError(f"positive needs two classes, and there are {len(names)}.")
            if len(names) == 2:
                return names[int(inputs.positions([self.positive], self.classes_)[0])]
        name_of = {fold(name): name for name in names}
        stated = spell(self._language.positive) if self._language else None
        usual = [yes for yes, no in LABEL_PAIRS if name_of.keys() == {yes, no}]
        keys = [fold(stated), *usual] if stated else usual
        return next((name_of[key] for key in keys if key in name_of), None)

    def _label(self, concept: Concept) -> Any:
        return self.classes_.tolist()[self._places(self._model.classes)[concept.label]]


def _stacked(batches: list[tuple[Table, Rows]]) -> tuple[Table, Rows]:
    tables, codes = zip(*batches, strict=True)
    whole = tables[0].followed_by(*tables[1:])
    if lost := tables[0].columns.keys() - whole.columns.keys():
        raise InputError(f"X has no column {listing(sorted(lost))}, which earlier rows had.")
    weights = [np.ones(len(one)) if one.weights is None else one.weights for one in tables]
    return replace(whole, weights=np.concatenate(weights)), np.concatenate(codes)
