"""The numbers of a column that is no attribute, such as one of weights or certainties."""

import math

import numpy as np
from numpy.typing import NDArray

from versionspace.language.model import Field
from versionspace.reading.inference import style_of
from versionspace.reading.problems import BadCell
from versionspace.reading.summary import summarize
from versionspace.reading.table import Table


def read_numbers(table: Table, column: str) -> NDArray[np.float64]:
    """`80%` is 0.8, and a cell that is no number is NaN."""
    cells = table.columns[column]
    style = style_of(Field(column, "real"), summarize(cells), (), table.separator)

    def number(spelling: str) -> float:
        try:
            return style.number(spelling.replace("%", "")) / (100 if "%" in spelling else 1)
        except BadCell:
            return math.nan

    return cells.mapped(number) if cells.is_text else cells.floats()
