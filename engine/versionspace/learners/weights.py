"""The weights of rows and classes, as users give them.

Whole weights count as repeated rows. Others are scaled to a mean of 1, since a learner judges by
the number of rows how much a pattern can be trusted, and a booster's weights add up to just 1.
"""

from collections.abc import Mapping
from dataclasses import replace
from numbers import Real
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from versionspace.errors import InputError
from versionspace.learners.description import Reals
from versionspace.limits import MAX_TOTAL_WEIGHT
from versionspace.logic.forms import spelled
from versionspace.phrases import listing
from versionspace.reading import Examples
from versionspace.spelling import fold, spell

SampleWeight: TypeAlias = str | ArrayLike | None
"""The name of a column, or a number for each row."""

ClassWeight: TypeAlias = Literal["balanced"] | Mapping[Any, float] | None
"""A weight for some labels. `balanced` gives every class the same total weight."""

PARTS_OF_A_ROW = 1 << 16
"""Weights are rounded to so many parts, so that sums are exact and the rows' order is moot."""


def ignoring(column: object, table: object, reading: dict[str, Any]) -> dict[str, Any]:
    """Reading options that leave a column out of the attributes, if `column` names one."""
    if not isinstance(column, str) or isinstance(table, Examples):
        return reading
    return reading | {"ignore": [*ignored_columns(reading), column]}


def ignored_columns(reading: dict[str, Any]) -> list[str | int]:
    ignore = reading.get("ignore", ())
    return [ignore] if isinstance(ignore, str | int) else list(ignore)


def weighted(
    examples: Examples, sample_weight: SampleWeight, class_weight: ClassWeight
) -> Examples:
    """The examples with their `weights` times these, and with none if all are then 1."""
    if not len(examples) or all(
        one is None for one in (sample_weight, class_weight, examples.weights)
    ):
        return examples
    weights = own = _own_weights(examples, sample_weight)
    if class_weight is not None:
        weights = own * _class_weights(examples, class_weight, own)[examples.labels.codes]
    if not weights.any():
        raise InputError("All the weights are zero. Give some example a weight above 0.")
    if not are_whole(weights) or isinstance(class_weight, str):
        weights = _scaled(weights, own if are_whole(own) else np.sign(own))
    if weights.sum() > MAX_TOTAL_WEIGHT:
        raise InputError(
            f"Whole weights count as repeated rows, and these add up to more than "
            f"{MAX_TOTAL_WEIGHT:,}. Divide them by their mean."
        )
    return replace(examples, weights=None if (weights == 1).all() else weights)


def are_whole(weights: Reals) -> bool:
    return bool((weights == np.rint(weights)).all())


def _scaled(weights: Reals, repeats: Reals) -> Reals:
    """To a mean of 1, where each row stands for so many `repeats`."""
    each = weights / weights.max() / np.maximum(repeats, 1)
    each *= repeats[each > 0].sum() / (each * repeats).sum()
    parts: Reals = np.maximum(np.rint(each * PARTS_OF_A_ROW), each > 0)
    return parts / PARTS_OF_A_ROW * repeats


def _own_weights(examples: Examples, given: SampleWeight) -> Reals:
    weights = numbers_by_row(examples, 1 if given is None else given, "sample_weight")
    weights = weights * (1 if examples.weights is None else examples.weights)
    for row in np.flatnonzero(~((weights >= 0) & (weights < np.inf)))[:1].tolist():
        raise InputError(
            f"{examples.place(row)}: the weight is {number_text(weights[row])}. "
            "Give a number from 0."
        )
    return weights


def _class_weights(examples: Examples, given: object, weights: Reals) -> Reals:
    """A weight for each of the labels' values."""
    labels = [str(label) for label in examples.labels.values]
    if isinstance(given, str) and given == "balanced":
        totals = np.bincount(examples.labels.codes, weights, len(labels))
        return np.divide(1, totals, out=np.zeros(len(labels)), where=totals > 0)
    if not isinstance(given, Mapping):
        raise InputError(f'class_weight is "balanced" or a weight by label, not {given!r}.')
    found, folded = np.ones(len(labels)), [fold(label) for label in labels]
    for label, weight in given.items():
        text = str(spell(label))
        if fold(text) not in folded:
            raise InputError(
                f"A class weight is given for {spelled(text)}, but the classes are "
                f"{listing(map(spelled, sorted(labels)))}."
            )
        if not isinstance(weight, Real) or not 0 <= float(weight) < np.inf:
            raise InputError(f"The weight of {spelled(text)} is {weight!r}. Give a number from 0.")
        found[labels.index(text) if text in labels else folded.index(fold(text))] = weight
    return found


def numbers_by_row(examples: Examples, given: str | ArrayLike, option: str) -> Reals:
    """The numbers in a column of the examples' table, or else those given."""
    if isinstance(given, str):
        return _column(examples, given)
    try:
        numbers = np.asarray(given, np.float64)
        if numbers.shape in ((), (len(examples),)):
            return np.broadcast_to(numbers, len(examples))
    except (TypeError, ValueError):
        pass
    raise InputError(f"{option} takes the name of a column, or {len(examples):,} numbers.")


def number_text(number: float) -> str:
    return "missing or not a number" if np.isnan(number) else spelled(float(number))


def _column(examples: Examples, column: str) -> Reals:
    """Numbers or percentages, with NaN for what is neither."""
    # This loads polars, which a relational learner must start without.
    from versionspace.reading.measures import read_numbers

    if examples.origin is None:
        raise InputError(f"These examples come from no table, so they have no column {column}.")
    table = examples.origin.compact().table
    return read_numbers(table, table.find(column))
