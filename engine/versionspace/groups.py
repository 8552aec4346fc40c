"""Rows that agree in several columns."""

from collections.abc import Iterable, Sequence

import numpy as np

from versionspace.columns import Codes, Rows


def grouped(columns: Iterable[tuple[Codes, int]], length: int) -> tuple[Rows, int]:
    """The group of each row and the number of groups, from codes that run from 0 below a count."""
    keys, span = np.zeros(length, np.int64), 1
    for codes, count in columns:
        if span * count >= 1 << 63:
            keys, span = _renumbered(keys, span)
        keys *= count
        keys += codes
        span *= count
    return _renumbered(keys, span)


def distinct_rows(keys: Sequence[Codes], length: int) -> tuple[Rows, Rows]:
    """The first row of each group, and the group of each row. Keys are small, and -1 or more."""
    groups, count = grouped(
        ((np.add(key, 1, dtype=np.intp), int(key.max(initial=0)) + 2) for key in keys), length
    )
    firsts = np.full(count, length, np.intp)
    np.minimum.at(firsts, groups, np.arange(length))
    return firsts, groups


def _renumbered(keys: Rows, span: int) -> tuple[Rows, int]:
    if span > 4 * len(keys):
        distinct, groups = np.unique(keys, return_inverse=True)
        return groups, len(distinct)
    occurs = np.zeros(span, np.bool_)
    occurs[keys] = True
    return (np.cumsum(occurs) - 1)[keys], int(np.count_nonzero(occurs))
