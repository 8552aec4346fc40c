"""The two candidates that ask only whether an attribute has a value. Rules alone use them."""

from collections.abc import Sequence

import numpy as np

from versionspace.columns import Flags, Rows
from versionspace.learners.search.layout import Layout
from versionspace.terms import Constraint, Term


class Presence(Layout):
    """Candidate 0 is `known`, and 1 is `missing`. Bin 1 holds every value."""

    shape = "tree"
    bins, values = 2, ()
    order = np.zeros(0, np.intp)
    table = np.array([[0, -1, 1, 2, 0, 0], [0, -1, 0, 1, 0, 0]], np.intp)

    def __init__(self, missing: Flags) -> None:
        self.codes = (~missing).astype(np.int32)

    def below(self, candidate: int) -> Rows:
        return self.order

    def asked(self, candidates: Sequence[int]) -> list[Constraint]:
        return [Term("known", "false" if candidate else "true") for candidate in candidates]
