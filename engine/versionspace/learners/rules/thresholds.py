"""The last word on each threshold, which the search chose from a few cuts of the whole column."""

import numpy as np
from numpy.typing import NDArray

from versionspace.learners.rules.pieces import Bits, Body, Pieces
from versionspace.learners.rules.problem import Draft, Entry, Problem
from versionspace.learners.search import Cuts
from versionspace.tables.columns import Numbers


def sharpened(problem: Problem, draft: Draft) -> Draft:
    """Each threshold where it makes the fewest errors, midway between the rows at stake."""
    pieces, reach, entries = problem.pieces, problem.rows, []
    for (body, label), right in zip(draft.entries, problem.rights(draft)[1:], strict=True):
        keep, drop = problem.stakes(label, reach, right)
        moved: Body = ()
        for place, piece in enumerate(body):
            rows = pieces.covered(moved + body[place + 1 :])
            moved += (_placed(pieces, piece, rows & keep, rows & drop),)
        entries.append(Entry(tuple(sorted(moved)), label))
        reach &= ~pieces.covered(moved)
    return Draft(tuple(entries), draft.default)


def _placed(pieces: Pieces, piece: int, keep: Bits, drop: Bits) -> int:
    candidates = pieces.candidates
    if piece >= len(candidates):
        return piece
    menu, own = candidates.locate(piece)
    column = candidates.examples.columns[pieces.attribute[piece]]
    if not isinstance(menu, Cuts) or not isinstance(column, Numbers) or own >= 2 * menu.count:
        return piece
    kept, dropped = (_known(column.numbers[pieces.rows(side)]) for side in (keep, drop))
    numbers = np.union1d(kept, dropped)
    if len(numbers) < 2:
        return piece
    gains = kept.searchsorted(numbers[:-1], "right") - dropped.searchsorted(numbers[:-1], "right")
    if own < menu.count:
        gains = len(kept) - len(dropped) - gains
    covered = pieces.covered((piece,))
    if gains.max() < (covered & keep).bit_count() - (covered & drop).bit_count():
        return piece
    best = np.flatnonzero(gains == gains.max())
    gap = best[np.abs(best + 1 - numbers.searchsorted(menu.threshold(own), "right")).argmin()]
    return pieces.moved(piece, *menu.moved(own, *numbers[gap : gap + 2].tolist()))


def _known(numbers: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.sort(numbers[~np.isnan(numbers)])
