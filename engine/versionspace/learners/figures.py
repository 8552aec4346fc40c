"""The figures that rule sets and trees report alike."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any, TypeAlias

import msgspec
import numpy as np
from numpy.typing import NDArray

from versionspace.errors import SetupError
from versionspace.learners.description import Reals

SavedWeight: TypeAlias = Annotated[float, msgspec.Meta(ge=0, le=2.0**53)]


def whole_if_possible(counts: NDArray[Any]) -> NDArray[Any]:
    """Counts as integers, unless fractional weights went into them."""
    whole = counts.astype(np.int64)
    return whole if (whole == counts).all() else counts


def importances(names: Sequence[str], gains: Iterable[tuple[int, float]]) -> dict[str, float]:
    """Each attribute's share of some gains, which are given after the index of an attribute."""
    totals = np.zeros(len(names))
    for attribute, gain in gains:
        totals[attribute] += max(gain, 0)
    return dict(zip(names, (totals / (totals.sum() or 1)).tolist(), strict=True))


def frame(
    columns: dict[str, Any], classes: Sequence[str], counts: NDArray[Any], probabilities: Reals
) -> Any:
    """Some columns about rules or leaves, among them `label`, followed by their figures."""
    try:
        import pandas as pd
    except ImportError:
        raise SetupError("to_frame needs pandas: pip install pandas") from None
    own = np.arange(len(counts)), list(map(classes.index, columns["label"]))
    support = counts.sum(axis=1)
    figures = {
        "support": support,
        "precision": counts[own] / np.where(support, support, 1),
        "probability": probabilities[own],
    }
    by_class = {
        f"p({label})": column for label, column in zip(classes, probabilities.T, strict=True)
    }
    return pd.DataFrame(columns | figures | by_class)
