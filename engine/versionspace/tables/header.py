"""Whether a table's first row names its columns or is an example."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from itertools import pairwise

from versionspace.errors import InputError
from versionspace.tables import dates, numbers
from versionspace.tables.spelling import BLANKS, LABEL_PAIRS, fold, listing, name_key, quote

Row = Sequence[str]


@dataclass(frozen=True)
class Expected:
    """What the caller knows beforehand: names of columns, values, and the label's position."""

    names: Collection[str] = ()
    values: Callable[[], Collection[str]] = frozenset
    label_position: int | None = None


def is_header(first: Row, below: Sequence[Row], expected: Expected, place: str) -> bool:
    """Decide by what the first row's cells have in common with their columns, or refuse to."""
    cells = [fold(cell) for cell in first]
    if _has_expected_names(cells, expected):
        return True
    # A second copy of a header, left by joining two files, does not make it an example.
    others = [row for row in below if list(row) != list(first)] or below
    columns = [set(map(fold, set(column))) - BLANKS for column in zip(*others, strict=True)]
    known = expected.values()
    votes = [
        _vote(cell, column, known, len(others))
        for cell, column in zip(cells, columns or [set()] * len(cells), strict=True)
    ]
    position = expected.label_position or max(n for n, cell in enumerate(cells, 1) if cell)
    label_vote = votes[position - 1] if position <= len(votes) else ""
    if _numbers_the_columns(cells, votes, label_vote):
        return True
    verdict = _count(votes, label_vote)
    if verdict is None:
        alike = [c for c, vote in zip(first, votes, strict=True) if vote in ("recurs", "number")]
        raise InputError(
            f"{place} may be a header or an example: {listing(map(quote, alike), 3)} could be "
            "data, and its other cells could be names. If it is the header, name the label column "
            "with --label; if not, add a header above it."
        )
    return verdict


def _has_expected_names(cells: Row, expected: Expected) -> bool:
    names = {name_key(name) for name in expected.names}
    found = {cell for cell in cells if name_key(cell) in names}
    if not found:
        return False
    return 2 * len(found) > len(names) or any(cell not in expected.values() for cell in found)


def _vote(cell: str, column: set[str], known: Collection[str], rows: int) -> str:
    """`recurs` and `number` speak for an example, `name` and, less, `new` for a header."""
    if cell in BLANKS:
        return "recurs" if cell else ""
    is_measure = _is_measure(cell)
    if cell in column or cell in known:
        return "number" if is_measure else "recurs"
    measures = column - numbers.NOT_AVAILABLE
    if all(map(_is_measure, measures)):
        if is_measure:
            return "number"
        if measures and cell not in numbers.NOT_AVAILABLE:
            return "name"
    if any({cell, *column} == set(pair) for pair in LABEL_PAIRS):
        return "recurs"
    # Where nothing recurs, as among people's names, a new value says nothing.
    return "" if len(column) == rows > 1 else "new"


def _is_measure(cell: str) -> bool:
    return bool(numbers.readings(cell)) or dates.is_date(cell)


def _numbers_the_columns(cells: Row, votes: Sequence[str], label_vote: str) -> bool:
    """Whether the names are 0, 1, 2, as pandas writes them, or years in a regular series."""
    counted = [int(cell) for cell in cells if cell.isdecimal() and len(cell) <= 4]
    steps = {after - before for before, after in pairwise(counted)}
    if len(steps) != 1 or "recurs" in votes or len(counted) < votes.count("number"):
        return False
    if label_vote != "number":
        return min(steps) > 0 and (counted[0] > 1000 or (steps == {1} and counted[0] <= 1))
    return steps == {1} and counted[0] == 0 and len(counted) > 2


def _count(votes: Sequence[str], label_vote: str) -> bool | None:
    names, new = votes.count("name"), votes.count("new")
    alike = votes.count("recurs") + votes.count("number")
    if not alike:
        return True
    if not names and (label_vote == "recurs" or alike > new):
        return False
    if names >= alike or (label_vote != "recurs" and names + new >= 2 * alike):
        return True
    return False if alike > 3 * (names + new) and label_vote != "name" else None
