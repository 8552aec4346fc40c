"""Cross-validation of the learners, on the same folds."""

import numpy as np

from versionspace.tables.columns import Codes, Rows


def stratified_folds(classes: Codes, count: int, seed: int = 0) -> Rows:
    """A fold for each row. Folds differ by at most one row, in all and in each class."""
    shuffled = np.random.RandomState(seed).permutation(len(classes))
    dealt = shuffled[np.argsort(classes[shuffled], kind="stable")]
    folds = np.empty(len(classes), np.intp)
    folds[dealt] = np.arange(len(classes)) % count
    return folds
