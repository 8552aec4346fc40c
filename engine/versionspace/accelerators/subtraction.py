"""Counting a set of rows from the counts of a larger one.

Covering counts nearly the same rows again and again, so it is enough to count those that went.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from versionspace.accelerators import pays, thresholds
from versionspace.row_sets import Bits

_SETS_KEPT = 24


def counts_by_subtraction(
    count: Callable[[Sequence[Bits]], NDArray[Any]],
    sets: Sequence[Bits],
    cells: int,
    recent: list[tuple[Bits, NDArray[Any]]],
) -> NDArray[Any]:
    """What `count(sets)` gives, which would read so many `cells`. `recent` is kept up to date."""
    if not pays(cells, thresholds.CELLS_WORTH_SUBTRACTING):
        return count(sets)
    for rows in sets:
        wholes = (known for known in reversed(recent) if known[0] & rows == rows)
        whole, counts = min(wholes, key=lambda known: known[0].bit_count(), default=(0, None))
        if counts is None or whole.bit_count() > 2 * rows.bit_count():
            counts = count([rows])[0]
        elif whole != rows:
            counts = counts - count([whole ^ rows])[0]
        recent.append((rows, counts))
    found = np.array([counts for _, counts in recent[-len(sets) :]])
    del recent[:-_SETS_KEPT]
    return found
