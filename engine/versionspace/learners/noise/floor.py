"""A lower bound for a search that did not finish."""

import numpy as np

from versionspace.learners.noise.problem import Problem, Weights

_LEVELS = 64
_MOST_PIECES = 2500


def floor(problem: Problem, lost: Weights, best: int) -> int:
    """No conjunction of candidates costs less. `lost` is the positive weight that each one loses.

    A conjunction loses at least what its costliest piece does, and keeps the negatives that no
    piece as cheap excludes.
    """
    rows, chains = np.flatnonzero(problem.weights < 0), problem.chains
    is_last = np.append(chains[1:] != chains[:-1], True)
    least, below, tried = best, -1, 0
    for level in np.unique(np.linspace(0, best, _LEVELS).astype(np.int64)).tolist():
        is_cheap = lost <= level
        is_tightest = is_cheap & (is_last | ~np.roll(is_cheap, -1))
        for piece in np.flatnonzero(is_tightest & (lost > below)).tolist():
            rows = rows[problem.candidates.covers(piece, rows)]
            tried += 1
            if not len(rows) or tried > _MOST_PIECES:
                return min(least, below + 1)
        least, below = min(least, below + 1 - int(problem.weights[rows].sum())), level
    return least
