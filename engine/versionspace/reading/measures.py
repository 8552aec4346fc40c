"""The numbers of a column that is no attribute, such as one of certainties."""

from versionspace.columns import Numbers
from versionspace.language.model import Field
from versionspace.reading.inference import style_of
from versionspace.reading.problems import BadCell
from versionspace.reading.summary import summarize
from versionspace.reading.table import Table


def read_numbers(table: Table, column: str) -> Numbers:
    """A cell that is no number is missing."""
    cells = table.columns[column]
    if not cells.is_text:
        return Numbers(cells.floats(), whole=False)
    style = style_of(Field(column, "real"), summarize(cells), (), table.separator, inferred=False)

    def number(spelling: str) -> float:
        try:
            return style.number(spelling)
        except BadCell:
            return float("nan")

    numbers = Numbers.of([*map(number, cells.spellings()), float("nan")], whole=False)
    return Numbers(numbers.numbers[cells.indices()], whole=False)
