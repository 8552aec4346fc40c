"""Whether a table's first row names its columns or is an example.

Names that the caller expects decide at once. Otherwise each cell of the row is compared with the
column below it, and votes. The label's vote weighs most, and a close vote is refused, not guessed.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise

from versionspace.errors import InputError
from versionspace.phrases import listing, quote
from versionspace.tables.dates import parse_moment
from versionspace.tables.numbers import parse_number
from versionspace.tables.spelling import (
    BLANKS,
    LABEL_PAIRS,
    NOT_AVAILABLE,
    fold,
    fold_all,
    name_key,
)

Row = Sequence[str]

LABEL_NAMES = frozenset({"label", "class", "target", "result", "outcome", "decision", "classe"})
# No one names a column so, whereas `y` and `positive` are names as well as labels.
_ONLY_LABELS = frozenset(
    word for pair in LABEL_PAIRS for word in pair if not word.startswith(("pos", "neg", "nég"))
) - set("ytpnof")
# Below fewer rows than this, it means little that a cell does not recur.
_ENOUGH_ROWS = 6


class Vote(Enum):
    """What a cell of the first row is in its column. The first two speak for an example."""

    RECURS = auto()
    """A value that the column also holds, or that the language or the usual labels have."""
    NUMBER = auto()
    """A number or date above others."""
    NAME = auto()
    """A word above numbers or dates."""
    NEW = auto()
    """A word that is not among the column's words, though those recur."""
    NONE = auto()
    """A cell that says nothing."""


_ALIKE = (Vote.RECURS, Vote.NUMBER)


@dataclass(frozen=True)
class Expected:
    """What the caller knows beforehand of a table's names, values and label.

    `values` gives folded values, and is called only if the names leave the header in doubt.
    """

    names: Collection[str] = ()
    values: Callable[[], Collection[str]] = frozenset
    label_position: int | None = None


def is_header(first: Row, below: Sequence[Row], expected: Expected, place: str) -> bool:
    """Decide by what the first row's cells have in common with their columns, or refuse to."""
    cells = [fold(cell) for cell in first]
    names = {name_key(name) for name in expected.names}
    named = {cell for cell in cells if name_key(cell) in names} if names else set()
    if 2 * len(named) > len(names):
        return True
    known = expected.values()
    if any(cell not in known for cell in named):
        return True
    # A second copy of a header, left by joining two files, does not make it an example.
    others = [row for row in below if list(row) != list(first)] or below
    columns = _columns(others) or [set()] * len(cells)
    votes = [_vote(*pair, known, len(others)) for pair in zip(cells, columns, strict=True)]
    last = max((index for index, cell in enumerate(cells) if cell), default=0)
    label = min((expected.label_position or last + 1) - 1, len(cells) - 1)
    verdict = _verdict(cells, votes, label, columns[label], len(others))
    if verdict is None and expected.label_position is None:
        alike = [c for c, vote in zip(first, votes, strict=True) if vote in _ALIKE]
        raise InputError(
            f"{place} may be a header or an example: {listing(map(quote, alike), 3)} could be "
            "data. Say which with --label: the label column's name for a header, or its position, "
            f"such as {label + 1}, for an example."
        )
    return bool(verdict)


def continues_header(row: Row, below: Sequence[Row]) -> bool:
    """Whether the row below a header holds more of it, such as the rest of its names or units.

    No cell of such a row is like its column. It also has gaps where an example would have values,
    or words above columns of numbers, or a word above labels of yes and no.
    """
    if len(below) < 3:
        return False
    columns = _columns(below)
    votes = [_vote(fold(cell), c, (), len(below)) for cell, c in zip(row, columns, strict=True)]
    if any(vote in _ALIKE for vote in votes):
        return False
    gaps = sum(not fold(cell) and bool(c) for cell, c in zip(row, columns, strict=True))
    words = votes.count(Vote.NAME)
    has_third_label = votes[-1] is Vote.NEW and columns[-1] in map(set, LABEL_PAIRS)
    if has_third_label and words + votes.count(Vote.NEW) > 2:
        return True
    return words + gaps > 1 and (words > 0 or 2 * gaps >= len(row))


def _columns(rows: Sequence[Row]) -> list[set[str]]:
    return [set(fold_all(list(set(column)))) - BLANKS for column in zip(*rows, strict=True)]


def _vote(cell: str, column: set[str], known: Collection[str], rows: int) -> Vote:
    if cell in BLANKS:
        return Vote.RECURS if cell else Vote.NONE
    is_measure = _is_measure(cell)
    if cell in column or cell in known:
        return Vote.NUMBER if is_measure else Vote.RECURS
    measures = column - NOT_AVAILABLE
    if all(map(_is_measure, measures)):
        if is_measure or (measures and cell in ("na", "n/a", "nan")):
            return Vote.NUMBER
        if measures:
            # A column may be called `missing`, and a row of units may have a dash.
            return Vote.NONE if cell in NOT_AVAILABLE else Vote.NAME
    if len(column) <= 2 and any({cell, *column} == set(pair) for pair in LABEL_PAIRS):
        return Vote.RECURS
    # Where nothing recurs, as among people's names, a new value says nothing.
    return Vote.NONE if len(column) == rows > 1 else Vote.NEW


def _is_measure(cell: str) -> bool:
    is_plain = cell.removeprefix("-").replace(".", "", 1).isdecimal()
    has_digit = any(map(str.isdecimal, cell))
    return is_plain or (has_digit and bool(parse_number(cell) or parse_moment(cell)))


def _verdict(
    cells: Row, votes: Sequence[Vote], label: int, labels: set[str], rows: int
) -> bool | None:
    """True for a header, False for an example, None for a row that may be either."""
    names, new = votes.count(Vote.NAME), votes.count(Vote.NEW)
    alike = sum(vote in _ALIKE for vote in votes)
    is_label = votes[label] in _ALIKE
    if not alike or (cells[label] in LABEL_NAMES and not is_label):
        return True
    if Vote.RECURS not in votes and _is_series(cells, votes.count(Vote.NUMBER), is_label):
        return None if cells[label] in labels else True
    if names:
        if names >= alike or (not is_label and names + new >= 2 * alike):
            return True
        return False if is_label and alike > 3 * (names + new) else None
    if is_label and (alike > 1 or cells[label] in _ONLY_LABELS or len(cells) == 1):
        return False
    if not is_label and alike > new:
        return False
    # A column may be named after one of its values, as `spam` above spam and ham.
    if not is_label and labels and labels <= _ONLY_LABELS:
        return True
    is_clear = rows >= _ENOUGH_ROWS and new >= 2 * alike and Vote.NUMBER not in votes
    return is_clear or None


def _is_series(cells: Row, count: int, is_label: bool) -> bool:
    """Whether the row's numbers are 0, 1, 2, as pandas names columns, or regular years."""
    counted = [int(cell) for cell in cells if cell.isdecimal() and len(cell) <= 4]
    steps = {after - before for before, after in pairwise(counted)}
    if len(steps) != 1 or len(counted) < count:
        return False
    if is_label:
        return steps == {1} and counted[0] == 0 and len(counted) > 2
    return min(steps) > 0 and (counted[0] > 1000 or (steps == {1} and counted[0] <= 1))
