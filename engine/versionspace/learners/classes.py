"""Examples of two or more classes, for the learners that give labels."""

from dataclasses import replace
from typing import Any

import numpy as np

from versionspace.reading import Examples, read_examples
from versionspace.tables.columns import Codes


def read_classes(table: object, *, positive: object = None, **reading: Any) -> Examples:
    """As `read_examples`, with a class for each label.

    Where the caller or the language file names the positive label, the others make one class.
    """
    examples = read_examples(table, positive=positive, classes=True, **reading)
    language = examples.language
    is_stated = reading.get("language") and not language.inferred and language.positive is not None
    is_named = positive is not None or reading.get("negative") or is_stated
    if not is_named or examples.positive_label is None or len(examples.labels.values) <= 2:
        return examples
    return replace(examples, spelled_labels=None)


def classes_of(examples: Examples) -> tuple[list[str], Codes]:
    """The labels in sorted order, whatever the order of the rows, and each row's index in them."""
    given = [str(label) for label in examples.labels.values]
    labels = sorted(given)
    index = {label: code for code, label in enumerate(labels)}
    return labels, np.array([index[label] for label in given], np.int32)[examples.labels.codes]
