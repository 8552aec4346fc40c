"""Uncertain labels as weights, after Hong and Tseng."""

from dataclasses import dataclass, replace
from fractions import Fraction
from numbers import Real
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from versionspace.columns import Coded
from versionspace.errors import InputError
from versionspace.language import Language
from versionspace.learners.noise.solver import WholeWeights
from versionspace.learners.weights import (
    are_whole,
    ignored_columns,
    ignoring,
    number_text,
    numbers_by_row,
)
from versionspace.logic.forms import spelled
from versionspace.reading import Examples, Reader, read_examples
from versionspace.reading.labels import Labelling

Certainties: TypeAlias = NDArray[np.float64]

# Whole weights make sums exact, and so independent of the order of the rows.
_CERTAINTY_GRID = 1_000_000
_WEIGHT_GRID = 1024
_BALANCE_GRID = 1_000_000
_BALANCE_GRID_WITH_CERTAINTIES = 1000


@dataclass(frozen=True)
class Weighting:
    """Whole weights, whose cost is a loss of score from that of getting every row right."""

    weights: WholeWeights
    perfect: Fraction
    unit: Fraction

    @classmethod
    def of(cls, examples: Examples, certainties: Certainties | None, balance: float) -> "Weighting":
        if not isinstance(balance, Real) or not 0 <= balance <= 1:
            raise InputError(f"The balance must be a number from 0 to 1, not {balance!r}.")
        grid = _BALANCE_GRID if certainties is None else _BALANCE_GRID_WITH_CERTAINTIES
        share = Fraction(float(balance)).limit_denominator(grid)
        if share in (0, 1) and share != balance:
            raise InputError(f"The balance must be 0, 1, or at least {1 / grid:f} from both.")
        if certainties is None:
            whole, as_positive = 1, examples.positive.astype(np.int64)
        else:
            whole = 2 * _CERTAINTY_GRID
            as_positive = np.rint((1 + certainties) * _CERTAINTY_GRID).astype(np.int64)
        covered = as_positive * share.numerator
        excluded = (whole - as_positive) * (share.denominator - share.numerator)
        if examples.weights is not None:
            parts = 1 if are_whole(examples.weights) else _WEIGHT_GRID
            repeats = np.rint(examples.weights * parts)
            if np.maximum(covered, excluded) @ repeats >= 2**53:
                raise InputError(
                    "These weights, certainties and balance have too many digits to add up "
                    "exactly. Round the balance or the weights."
                )
            covered, excluded = (side * repeats.astype(np.int64) for side in (covered, excluded))
            whole *= parts
        weights = covered - excluded
        divisor = int(np.gcd.reduce(weights)) or 1
        scale = whole * share.denominator
        perfect = Fraction(int(np.maximum(covered, excluded).sum()), scale)
        return cls(weights // divisor, perfect, Fraction(divisor, scale))

    def score(self, cost: int) -> float:
        return float(self.perfect - cost * self.unit)


def read_uncertain(table: object, column: str, reading: dict[str, Any]) -> Examples:
    """The examples beside a column of certainties, which stands for the label if none is named."""
    language, label = reading["language"], reading["label"]
    if language is not None and not isinstance(language, Language):
        language = Language.from_file(language)
    if label is None and language is not None:
        label = language.label
    ignored = ignored_columns(reading)
    if label != column and (label is not None or reading["positive"] is not None):
        return read_examples(table, **ignoring(column, table, reading | {"language": language}))
    if language is None or language.relational:
        examples = read_examples(table, language, label=column, ignore=ignored, classes=True)
        if language is None and label is None:
            _refuse_a_label_as_attribute(examples, column)
        return examples
    # The positive label that a language names is not among certainties.
    reader = Reader(language)
    reader.labelling = Labelling(classes=True)
    return reader.examples(table, column, None, (), ignored)


def signed(examples: Examples, certainty: str | ArrayLike) -> tuple[Examples, Certainties]:
    """Each row's certainty from -1 to 1, and the examples with the signs of those.

    Certainties of which none is negative say how sure each row's label is.
    """
    name = spelled(certainty) if isinstance(certainty, str) else "certainty"
    numbers = _numbers(examples, certainty, name)
    if (numbers < 0).any():
        note = f"Took {name} as running from -1, surely negative, to 1, surely positive."
        labelling = Labelling(positive="positive")
        examples = replace(examples, positive=numbers > 0, labelling=labelling, spelled_labels=None)
    elif isinstance(certainty, str) and examples.labelling.classes:
        raise InputError(
            f"No value of {name} is below 0, so no example is negative. If it says how sure each "
            "label is, name the label column with --label. If it is the probability p of being "
            "positive, give 2p - 1 instead."
        )
    else:
        note = f"Took {name} as how sure each label is, from 0, a guess, to 1."
        numbers = np.where(examples.positive, numbers, -numbers)
    return replace(examples, notes=(*examples.notes, note)), numbers


def _refuse_a_label_as_attribute(examples: Examples, column: str) -> None:
    """A last column that only repeats the signs would be the perfect and useless best fit."""
    if len(examples.columns) < 2 or not isinstance(last := examples.columns[-1], Coded):
        return
    numbers, name = numbers_by_row(examples, column, "certainty"), spelled(column)
    ours, theirs = (set(np.unique(last.codes[rows])) for rows in (numbers > 0, numbers < 0))
    if len(ours) == len(theirs) == 1 and ours != theirs:
        label = spelled(examples.language.names[-1])
        raise InputError(
            f"The column {label} repeats the sign of {name}, as a label would. If it is the label, "
            f"add --label {label}. If it is an attribute, add --label {name}."
        )


def _numbers(examples: Examples, certainty: str | ArrayLike, name: str) -> Certainties:
    numbers = numbers_by_row(examples, certainty, "certainty")
    for row in np.flatnonzero(~(np.abs(numbers) <= 1))[:1].tolist():
        found = number_text(numbers[row])
        raise InputError(
            f"{examples.place(row)}: {name} is {found}. Give a number from -1 to 1, such as 0.8, "
            "or a percentage, such as 80%. A sure label is 1, and a guess 0."
        )
    return numbers
