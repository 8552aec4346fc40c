"""Cross-validation of the learners, on the same folds."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean, median, stdev
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from versionspace.budgets import Progress
from versionspace.errors import InputError
from versionspace.learners.classes import classes_of
from versionspace.reading import Examples
from versionspace.tables.columns import Codes, Rows


class Trained(NamedTuple):
    """A model's size, and a function that gives its label for each row."""

    size: int
    predict: Callable[[Examples], ArrayLike]


def _majority(examples: Examples) -> Trained:
    classes, codes = classes_of(examples)
    return Trained(0, lambda instances: [classes[np.bincount(codes).argmax()]] * len(instances))


def _spaces(examples: Examples) -> Trained:
    from versionspace.learners.concepts import Concepts

    model = Concepts.of(examples)
    return Trained(model.conditions, lambda rows: [model.classes[n] for n in model.predict(rows)])


def _rules(examples: Examples) -> Trained:
    from versionspace.learners.rules import learn_rules

    model = learn_rules(examples)
    return Trained(model.conditions, model.predict)


def _tree(examples: Examples) -> Trained:
    from versionspace.learners.trees import learn_tree

    model = learn_tree(examples)
    return Trained(model.leaves, model.predict)


LEARNERS = {
    "majority": (_majority, "conditions"),
    "space": (_spaces, "conditions"),
    "rules": (_rules, "conditions"),
    "tree": (_tree, "leaves"),
}
"""By name: how to train with the default settings, and what the size counts."""


@dataclass(frozen=True)
class Result:
    """What a learner did on each fold. `times` are those of training."""

    learner: str
    unit: str
    accuracies: list[float]
    sizes: list[int]
    times: list[float]

    @property
    def accuracy(self) -> float:
        return fmean(self.accuracies)

    @property
    def deviation(self) -> float:
        return stdev(self.accuracies)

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
) -> Iterator[Result]:
    """Test each learner on each fold after training on the others. No fold is left empty."""
    count = min(folds, len(examples))
    if count < 2:
        raise InputError("Cross-validation needs at least two examples and two folds.")
    fold_of = stratified_folds(classes_of(examples)[1], count, seed)
    labels = np.array(examples.labels.cells(), object)
    for done, name in enumerate(learners):
        train, unit = LEARNERS[name]
        result = Result(name, unit, [], [], [])
        for fold in range(count):
            is_test = fold_of == fold
            training, start = examples.take(~is_test), time.perf_counter()
            model = train(training)
            result.times.append(time.perf_counter() - start)
            predicted = np.array(model.predict(examples.take(is_test)), object)
            result.accuracies.append(float(np.mean(predicted == labels[is_test])))
            result.sizes.append(model.size)
            if progress:
                progress(done * count + fold + 1, len(learners) * count)
        yield result


def stratified_folds(classes: Codes, count: int, seed: int = 0) -> Rows:
    """A fold for each row. Folds differ by at most one row, in all and in each class."""
    shuffled = np.random.RandomState(seed).permutation(len(classes))
    dealt = shuffled[np.argsort(classes[shuffled], kind="stable")]
    folds = np.empty(len(classes), np.intp)
    folds[dealt] = np.arange(len(classes)) % count
    return folds
