"""Weighted examples of two or more classes, for the learners that give labels."""

import math
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from versionspace.columns import Rows
from versionspace.errors import InputError
from versionspace.learners.description import Reals
from versionspace.learners.weights import ClassWeight, SampleWeight, are_whole, ignoring, weighted
from versionspace.reading import Examples, read_examples
from versionspace.row_sets import Bits, mask_of

FEW_EXAMPLES = 20
"""Fewer examples cannot tell noise from signal, so they are fitted exactly."""


def check_limit(name: str, limit: object, least: int) -> None:
    if limit is not None and not (isinstance(limit, int | np.integer) and limit >= least):
        raise InputError(f"{name} must be a whole number from {least}, not {limit!r}.")


def read_classes(
    table: object,
    *,
    sample_weight: SampleWeight = None,
    class_weight: ClassWeight = None,
    **reading: Any,
) -> Examples:
    """As `read_examples`, with a class for each label, and with weights.

    Where the caller or the language file names the positive label, the others make one class.
    """
    examples = read_examples(table, classes=True, **ignoring(sample_weight, table, reading))
    language = examples.language
    is_stated = reading.get("language") and not language.inferred and language.positive is not None
    is_named = reading.get("positive") is not None or reading.get("negative") or is_stated
    if is_named and examples.positive_label is not None and len(examples.labels.values) > 2:
        examples = replace(examples, spelled_labels=None)
    return weighted(examples, sample_weight, class_weight)


def classes_of(examples: Examples) -> tuple[list[str], Rows]:
    """The labels in sorted order, whatever the order of the rows, and each row's index in them."""
    given = [str(label) for label in examples.labels.values]
    labels = sorted(given)
    index = {label: code for code, label in enumerate(labels)}
    return labels, np.array([index[label] for label in given], np.intp)[examples.labels.codes]


def without_weightless(examples: Examples) -> Examples:
    """A row of weight 0 must not even decide where a threshold lies."""
    weights = examples.weights
    return examples if weights is None or weights.all() else examples.take(weights > 0)


@dataclass(frozen=True, eq=False)
class LabelledRows:
    """`classes` has each row's index in `labels`."""

    examples: Examples
    labels: list[str]
    classes: Rows
    discount: float = 1
    """What the weights have been divided by."""

    @classmethod
    def of(cls, examples: Examples) -> Self:
        if not len(examples):
            raise InputError("There are no examples to learn from.")
        examples = without_weightless(examples)
        return cls(examples, *classes_of(examples))

    @property
    def weights(self) -> Reals | None:
        """None if every row weighs 1."""
        return self.examples.weights

    @property
    def members(self) -> list[Bits]:
        """The rows of each class."""
        return [mask_of(np.equal(self.classes, label)) for label in range(len(self.labels))]

    def weights_of(self, rows: Rows) -> Reals | None:
        return None if self.weights is None else self.weights.take(rows)

    @property
    def total(self) -> float:
        """The weight of all the rows."""
        return len(self.classes) if self.weights is None else float(self.weights.sum())

    def discounted(self) -> "LabelledRows":
        """The rows with weights that say how much evidence they are, for judging what is noise.

        Balancing may make a rare row weigh 15, but it is still one row. So fractional weights are
        divided by Kish's design effect of the classes' mean weights. That is rounded to a power of
        two, which keeps sums exact. Whole weights are repeated rows, and stay as they are.
        """
        if self.weights is None or are_whole(self.weights):
            return self
        rows, weights = np.bincount(self.classes), np.bincount(self.classes, self.weights)
        effect = (weights**2 / np.maximum(rows, 1)).sum() * rows.sum() / weights.sum() ** 2
        discount = 2.0 ** round(math.log2(effect))
        examples = replace(self.examples, weights=self.weights / discount)
        return replace(self, examples=examples, discount=discount)

    def counts(self, rows: Rows, group: Rows | None = None, groups: int = 1) -> Reals:
        """By class and group, the weight of some rows. `group` has a number for each of them."""
        classes = self.classes.take(rows)
        cells = classes if group is None else classes * groups + group
        counts = np.bincount(cells, self.weights_of(rows), len(self.labels) * groups)
        return counts.astype(np.float64, copy=False).reshape(-1, groups)
