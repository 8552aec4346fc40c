"""Coding a long column of few values by comparing it with each, which is quicker than hashing."""

from collections.abc import Mapping
from functools import reduce
from operator import or_
from typing import Any

import numpy as np
import polars as pl

from versionspace.accelerators import thresholds
from versionspace.columns import Codes, Rows

# polars keeps longer texts out of line, where comparing costs more than hashing.
_INLINE_BYTES = 12


def of_few_values(series: pl.Series, common: list[Any]) -> dict[Any, pl.Series]:
    """The rows of each distinct cell, in order of appearance. Empty unless the cells are few.

    `common` are the cells of a sample.
    """
    if not 0 < len(common) <= thresholds.MOST_COMPARED_VALUES:
        return {}
    if sum(isinstance(cell, str) and len(cell) > _INLINE_BYTES for cell in common) > 1:
        return {}
    masks = {cell: series == cell for cell in common}
    if sum(int(mask.sum()) for mask in masks.values()) + series.null_count() < len(series):
        # The sample missed something, often a rare label.
        rare = series[np.flatnonzero(_flags(~reduce(or_, masks.values())))].unique()
        if len(common) + len(rare) > thresholds.MOST_COMPARED_VALUES:
            return {}
        masks |= {cell: series == cell for cell in rare.to_list()}
    return {cell: masks[cell] for cell in sorted(masks, key=lambda c: masks[c].arg_max() or 0)}


def codes(series: pl.Series, masks: Mapping[Any, pl.Series], rows: Rows | None) -> Codes:
    """The index of the mask that holds each of these rows, or every row. A null has -1."""
    if rows is not None and len(rows) < thresholds.ROWS_WORTH_MASKS:
        index = dict(zip([None, *masks], range(-1, len(masks)), strict=True))
        return np.array([index[cell] for cell in series[rows].to_list()], np.int32)
    # Each bit of the index is the union of some masks, and a union is cheaper than unpacking.
    found = np.zeros(len(series), np.int8)
    for bit in range((len(masks) - 1).bit_length()):
        ones = [mask for index, mask in enumerate(masks.values()) if index >> bit & 1]
        found += _flags(reduce(or_, ones)) * np.int8(1 << bit)
    if series.null_count():
        found -= _flags(series.is_null())
    return (found if rows is None else found.take(rows)).astype(np.int32)


def _flags(mask: pl.Series) -> Codes:
    return (mask & mask.is_not_null() if mask.null_count() else mask).to_numpy().view(np.int8)
