"""Cross-validation of the learners, on the same folds."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from statistics import fmean, median, stdev
from typing import NamedTuple

import numpy as np

from versionspace.budgets import Progress
from versionspace.columns import Codes, Flags, Rows
from versionspace.errors import InputError
from versionspace.learners.classes import LabelledRows, classes_of, without_weightless
from versionspace.learners.concepts import Concepts
from versionspace.learners.description import Reals
from versionspace.learners.rules import learn_rules
from versionspace.learners.trees import learn_tree
from versionspace.learners.weights import ClassWeight, weighted
from versionspace.reading import Examples


class Trained(NamedTuple):
    """A model's size, and a function that rates each class, in sorted order, for each row."""

    size: int
    rate: Callable[[Examples], Reals]


def _majority(examples: Examples) -> Trained:
    counts = LabelledRows.of(examples).counts(np.arange(len(examples))).T
    return Trained(0, lambda instances: counts.repeat(len(instances), axis=0))


def _spaces(examples: Examples) -> Trained:
    model = Concepts.of(examples)
    return Trained(model.conditions, lambda rows: np.eye(len(model.classes))[model.predict(rows)])


def _rules(examples: Examples) -> Trained:
    model = learn_rules(examples)
    return Trained(model.conditions, model.frequencies)


def _tree(examples: Examples) -> Trained:
    model = learn_tree(examples)
    return Trained(model.leaves, model.frequencies)


LEARNERS = {
    "majority": (_majority, "conditions"),
    "space": (_spaces, "conditions"),
    "rules": (_rules, "conditions"),
    "tree": (_tree, "leaves"),
}
"""By name: how to train with the default settings, and what the size counts."""


@dataclass
class Result:
    """What a learner did on each fold. `times` are those of training."""

    learner: str
    unit: str
    accuracies: list[float] = field(default_factory=list)
    aucs: list[float] = field(default_factory=list)
    """Of the folds that have at least two classes."""
    sizes: list[int] = field(default_factory=list)
    times: list[float] = field(default_factory=list)
    balanced_accuracy: float = 0
    """The mean over the classes of the share that was predicted right, in all folds together."""

    @property
    def accuracy(self) -> float:
        return fmean(self.accuracies)

    @property
    def deviation(self) -> float:
        return stdev(self.accuracies)

    @property
    def auc(self) -> float | None:
        return fmean(self.aucs) if self.aucs else None

    @property
    def size(self) -> float:
        return fmean(self.sizes)

    @property
    def seconds(self) -> float:
        """The median, since the first fold also loads the learner."""
        return median(self.times)


def cross_validate(
    examples: Examples,
    learners: Sequence[str] = tuple(LEARNERS),
    folds: int = 10,
    seed: int = 0,
    progress: Progress | None = None,
    class_weight: ClassWeight = None,
) -> Iterator[Result]:
    """Test each learner on each fold after training on the others. No fold is left empty.

    The examples' own weights count in training and in testing, and `class_weight` in training.
    """
    examples = without_weightless(examples)
    count = min(folds, len(examples))
    if count < 2:
        raise InputError("Cross-validation needs at least two examples and two folds.")
    classes = classes_of(examples)[1]
    weights = np.ones(len(examples)) if examples.weights is None else examples.weights
    fold_of, totals = stratified_folds(classes, count, seed), np.bincount(classes, weights)
    for done, name in enumerate(learners):
        train, unit = LEARNERS[name]
        result, is_right = Result(name, unit), np.zeros(len(examples), np.bool_)
        for fold in range(count):
            held = fold_of == fold
            training, start = (
                weighted(examples.take(~held), None, class_weight),
                time.perf_counter(),
            )
            model = train(training)
            result.times.append(time.perf_counter() - start)
            result.sizes.append(model.size)
            ratings = model.rate(examples.take(held))
            is_right[held] = ratings.argmax(axis=1) == classes[held]
            result.accuracies.append(float(np.average(is_right[held], weights=weights[held])))
            if len(np.unique(classes[held])) > 1:
                result.aucs.append(auc(classes[held], ratings, weights[held]))
            if progress:
                progress(done * count + fold + 1, len(learners) * count)
        right = np.bincount(classes, weights * is_right)
        result.balanced_accuracy = float(np.mean(right[totals > 0] / totals[totals > 0]))
        yield result


def auc(classes: Rows, ratings: Reals, weights: Reals) -> float:
    """The area under the ROC curve: the mean over the classes, each against the others."""
    return fmean(_area(classes == k, ratings[:, k], weights) for k in np.unique(classes).tolist())


def _area(is_positive: Flags, ratings: Reals, weights: Reals) -> float:
    """The chance that a positive is rated above a negative. A tie counts half."""
    _, rank = np.unique(ratings, return_inverse=True)
    positives, negatives = (np.bincount(rank, weights * s) for s in (is_positive, ~is_positive))
    pairs = positives @ (negatives.cumsum() - negatives / 2)
    return float(pairs / (positives.sum() * negatives.sum()))


def stratified_folds(classes: Codes, count: int, seed: int = 0) -> Rows:
    """A fold for each row. Folds differ by at most one row, in all and in each class."""
    shuffled = np.random.RandomState(seed).permutation(len(classes))
    dealt = shuffled[np.argsort(classes[shuffled], kind="stable")]
    folds = np.empty(len(classes), np.intp)
    folds[dealt] = np.arange(len(classes)) % count
    return folds
