"""What is known of a table of which only some examples were kept."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from versionspace.tables.columns import Rows


@dataclass(frozen=True, eq=False)
class Extract:
    """The ascending indices of the kept rows, and the totals of the whole table.

    `set_aside` counts the negatives that could not be used, among those not kept.
    """

    rows: Rows
    total: int
    positives: int
    set_aside: int = 0

    @classmethod
    def joined(cls, parts: Sequence["Extract"]) -> "Extract":
        """The extract of the tables one after another."""
        starts = accumulate((part.total for part in parts), initial=0)
        return cls(
            np.concatenate([part.rows + start for part, start in zip(parts, starts, strict=False)]),
            sum(part.total for part in parts),
            sum(part.positives for part in parts),
            sum(part.set_aside for part in parts),
        )
