"""Synthetic tables with a planted concept."""

import numpy as np
import polars as pl

WORDS = ["amber", "beige", "coral", "denim"]


def planted_text(rows: int, columns: int = 20, conditions: int = 3, seed: int = 0) -> pl.DataFrame:
    """Four words to a column. A row is positive if its first few columns hold the first word."""
    codes = np.random.default_rng(seed).integers(len(WORDS), size=(columns, rows))
    words = pl.Series(WORDS)
    cells = {f"a{index}": words.gather(column) for index, column in enumerate(codes)}
    return _labelled(cells, (codes[:conditions] == 0).all(axis=0))


def planted_box(rows: int, columns: int = 20, conditions: int = 3, seed: int = 0) -> pl.DataFrame:
    """Uniform numbers. A row is positive if its first few columns lie in the middle half."""
    numbers = np.random.default_rng(seed).random((columns, rows)).round(6)
    cells = {f"x{index}": column for index, column in enumerate(numbers)}
    return _labelled(cells, (abs(numbers[:conditions] - 0.5) < 0.25).all(axis=0))


def differing(attributes: int, negatives: list[list[int]]) -> pl.DataFrame:
    """One positive, and negatives that differ from it in the attributes listed for each."""
    cells = {
        f"a{index}": ["same", *("other" if index in edge else "same" for edge in negatives)]
        for index in range(attributes)
    }
    return _labelled(cells, np.arange(len(negatives) + 1) == 0)


def pairs(count: int) -> list[list[int]]:
    return [[2 * index, 2 * index + 1] for index in range(count)]


def _labelled(cells: dict[str, object], positive: np.ndarray) -> pl.DataFrame:
    return pl.DataFrame({**cells, "class": pl.Series(["no", "yes"]).gather(positive.astype(int))})
