"""The figures that rule sets and trees report alike."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any, TypeAlias

import msgspec
import numpy as np
from numpy.typing import NDArray

from versionspace.errors import SetupError
from versionspace.learners.description import Reals
from versionspace.logic.forms import spelled
from versionspace.phrases import listing

SavedWeight: TypeAlias = Annotated[float, msgspec.Meta(ge=0, le=2.0**53)]

_CLASSES_SHOWN = 3


def whole_if_possible(counts: NDArray[Any]) -> NDArray[Any]:
    """Counts as integers, unless fractional weights went into them."""
    whole = counts.astype(np.int64)
    return whole if (whole == counts).all() else counts


def shares_text(classes: Sequence[str], counts: Any, totals: Any) -> str:
    """Such as `20% yes`: of two classes the one that is rarer in `totals`, and else the largest."""
    size = sum(counts)
    shown = _shown(counts, totals) if size else []
    return ", ".join(f"{percent(counts[at] / size)} {spelled(classes[at])}" for at in shown)


def compared(classes: Sequence[str], counts: Any, totals: Any) -> str:
    """Such as `20% yes, against 3% overall`."""
    overall = listing(percent(totals[at] / sum(totals)) for at in _shown(counts, totals))
    return f"{shares_text(classes, counts, totals)}, against {overall} overall"


def _shown(counts: Any, totals: Any) -> list[int]:
    if len(totals) == 2:
        return [int(totals[1] <= totals[0])]
    ranked = sorted(range(len(counts)), key=lambda at: -counts[at])
    return [at for at in ranked[:_CLASSES_SHOWN] if counts[at]]


def percent(share: float) -> str:
    """In two or three digits. Only none is 0%, and only all is 100%."""
    for decimals in range(1 if 0 < share < 0.095 else 0, 6):
        if 0 < round(100 * share, decimals) < 100:
            return f"{share:.{decimals}%}"
    return f"{share:.0%}"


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
