"""Long columns of numbers in text, with one call of `parse_number` for many cells.

A cell's *shape* is its text with 9 for each digit but 0: `$9,990.00` for `$2,550.00`. Cells of one
shape are written in the same way, so one of them stands for all. polars parses the digits.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from versionspace.reading.cells import Cells, has_threads
from versionspace.reading.numbers import COMMA, POINT, parse_number


def condensed(cells: Cells) -> dict[str, int]:
    """`cells.counts()`, but numbers that are written alike are counted under one spelling."""
    counts = dict.fromkeys(cells.sample(), 0)
    # Once a column shows its decimal mark, a `1.234` or `1,234` in it has nothing to add.
    mark = next((n.mark for n in map(parse_number, counts) if n and n.mark), "")
    numbers = cells.floats(mark)
    is_plain = np.isfinite(numbers)
    if plain := int(np.count_nonzero(is_plain)):
        # A negative fraction, say, has a format of its own.
        sorts = [is_plain & (numbers != 0), (numbers < 0) & (np.floor(numbers) < numbers)]
        counts |= {cells[int(rows.argmax())]: 0 for rows in sorts if rows.any()}
        counts[cells[int(is_plain.argmax())]] = plain
    if plain + cells.series.null_count() < len(cells):
        rest = cells.take(np.flatnonzero(~is_plain))
        shapes, firsts = _shapes(rest)
        is_number = [parse_number(first) is not None for first in firsts]
        for first, rows, is_kept in zip(firsts, shapes.counts().values(), is_number, strict=True):
            counts[first] = counts.get(first, 0) + rows * is_kept
        is_word = ~np.array([*is_number, True])[shapes.indices()]
        counts |= rest.take(np.flatnonzero(is_word)).counts()
    return counts


def numbers_of(
    cells: Cells, decimal: str | None, read: Callable[[str], float]
) -> NDArray[np.float64]:
    """What `read` gives for each cell, under this decimal mark. It is NaN for a missing one."""
    numbers = cells.floats(decimal if decimal in (POINT, COMMA) else "")
    is_plain = np.isfinite(numbers)
    if np.count_nonzero(is_plain) + cells.series.null_count() == len(cells):
        return numbers
    numbers, rows = numbers.copy(), np.flatnonzero(~is_plain)
    numbers[rows] = _by_shape(cells.take(rows), COMMA if decimal == COMMA else POINT, read)
    return numbers


def _by_shape(cells: Cells, mark: str, read: Callable[[str], float]) -> NDArray[np.float64]:
    """A shape is left to polars if its digits alone give the value of its first cell."""
    shapes, firsts = _shapes(cells)
    values = np.array([*map(read, firsts), np.nan])
    if shapes is cells:
        return values[cells.indices()]
    digits = cells.as_text().str.replace_all(f"[^0-9{mark}]+", "")
    sizes = Cells(digits.str.replace(COMMA, POINT, literal=True)).floats()
    first_sizes = np.append(sizes[_first_rows(shapes)], np.nan)
    numbers: NDArray[np.float64] = np.copysign(sizes, values[shapes.indices()])
    others = np.flatnonzero((first_sizes != abs(values))[shapes.indices()])
    rest = cells.take(others)
    numbers[others] = np.array([*map(read, rest.spellings()), np.nan])[rest.indices()]
    return numbers


def _shapes(cells: Cells) -> tuple[Cells, list[str]]:
    """The column by shapes, and the first cell of each."""
    if not has_threads():
        return cells, cells.spellings()
    shapes = Cells(cells.as_text().str.replace_many(list("12345678"), ["9"] * 8))
    return shapes, cells.series[_first_rows(shapes)].to_list()


def _first_rows(shapes: Cells) -> NDArray[np.intp]:
    rows = shapes.first_rows()
    return rows[shapes.indices()[rows] >= 0]
