"""Find the table in a grid of cells: titles above it, its header, blank rows and columns.

Whether the first row is a header is decided at once by names that the caller expects. Otherwise
each cell of the row is compared with the column below it, and votes. The label's vote weighs most,
and a close vote is refused, not guessed.
"""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from itertools import islice, pairwise
from typing import NamedTuple

from versionspace import limits
from versionspace.errors import InputError
from versionspace.phrases import counted, listing, quote
from versionspace.reading.dates import parse_moment
from versionspace.reading.numbers import parse_number
from versionspace.spelling import BLANKS, LABEL_PAIRS, NOT_AVAILABLE, fold, fold_all, name_key, trim

Row = Sequence[str]

LABEL_NAMES = frozenset({"label", "class", "target", "result", "outcome", "decision", "classe"})
# Labels such as `yes` that never name a column. `y` and `positive` may be names as well as labels.
_ONLY_LABELS = frozenset(
    word for pair in LABEL_PAIRS for word in pair if not word.startswith(("pos", "neg", "nég"))
) - set("ytpnof")
# With fewer rows than this, a first cell that does not recur below may well be a rare value.
_ENOUGH_ROWS = 6
# A layout is settled on so many records, or on fewer that hold so many cells.
_HEAD_RECORDS = 200
_HEAD_CELLS = 20_000
_FENCE = re.compile(r"(```|~~~)\w*")
_CONFLICT = re.compile(r"(<{7}|={7}|>{7})( |$)")


@dataclass(frozen=True)
class Expected:
    """What the caller knows beforehand of a table's names, values and label.

    `values` gives folded values, and is called only if the names leave the header in doubt.
    """

    names: Collection[str] = ()
    values: Callable[[], Collection[str]] = frozenset
    label_position: int | None = None


class EmptyTable(InputError):
    """A file or sheet has no cell at all."""


class TextRow(NamedTuple):
    """A row of cells, and the line on which it begins."""

    line: int
    cells: Sequence[str]


@dataclass(frozen=True)
class TableLayout:
    """Where a table's examples begin, and its columns' names (empty where there is none)."""

    prefix: str
    names: tuple[str, ...]
    first_line: int
    notes: tuple[str, ...] = ()

    @cached_property
    def needed(self) -> int:
        """How many cells a row must have. Unnamed columns at the end may be left off."""
        return max((n for n, name in enumerate(self.names, 1) if name), default=len(self.names))

    def fit(self, record: TextRow) -> Sequence[str] | None:
        """One cell for each column, or None for a filler. A ragged record is refused."""
        line, cells = record
        width = len(self.names)
        if is_filler(cells, self.prefix, line):
            return None
        if len(cells) == width:
            return cells
        if _extent(cells) <= width and (len(cells) > width or _extent(cells) >= self.needed):
            return _fit(cells, width)
        model = "the header has" if any(self.names) else "the other rows have"
        remedy = "Put quotes around a value that holds the separator."
        if len(cells) < width:
            remedy = "Add what is missing (? for an unknown value), or remove the line."
        count = counted(len(cells), "cell")
        raise InputError(f"{self.prefix} {line} has {count}, and {model} {width}. {remedy}")


def is_filler(cells: Sequence[str], prefix: str, line: int) -> bool:
    """Whether a row is blank, or a rule or code fence around a table."""
    lead = cells[0][:1] if cells else ""
    if lead.isalnum():
        return False
    if lead in "<=>" and cells and _CONFLICT.match(cells[0]):
        raise InputError(
            f"{prefix} {line} is not part of a table: {quote(cells[0][:7])} marks a merge "
            "conflict. Resolve the conflict first."
        )
    filled = [cell.strip() for cell in cells if trim(cell)]
    if len(filled) == 1 and _FENCE.fullmatch(filled[0]):
        return True
    return all(map(is_blank_or_rule, filled))


def is_blank_or_rule(cell: str) -> bool:
    """Whether a cell may be part of a blank row, or of a rule such as Markdown's `|---|:--|`."""
    if cell[:1].isalnum():
        return False
    text = trim(cell)
    return not text or (len(text) > 2 and "-" in text and not text.strip("-=:+| "))


def check_width(name: str, width: int) -> None:
    if width > limits.MAX_TABLE_COLUMNS:
        raise InputError(
            f"{name} has {width:,} columns; at most {limits.MAX_TABLE_COLUMNS:,} are read."
        )


def find_layout(
    name: str, prefix: str, records: Iterable[TextRow], expected: Expected
) -> TableLayout:
    head = _head(prefix, records)
    if not head:
        raise EmptyTable(f"{name} is empty: it holds no table.")
    width = Counter(len(r.cells) for r in reversed(head[len(head) // 3 :])).most_common(1)[0][0]
    check_width(name, width)
    start = _skip_titles(head, width)
    start, has_header = _find_header(head, start, width, expected, prefix)
    line, cells = head[start]
    notes = []
    if start:
        title = " ".join(filter(None, map(trim, head[0].cells)))
        notes.append(f"Skipped the title {quote(title)}: the table begins at {prefix} {line}.")
    if not has_header:
        notes.append(f"{name} has no header: its first row looks like an example.")
        return TableLayout(prefix, ("",) * width, line, tuple(notes))
    _refuse_more_header(head[start:], width, prefix)
    names = tuple(map(trim, cells))
    if len(names) == width - 1 and _has_row_numbers(head[start + 1 :], width):
        names = ("", *names)
    elif _extent(names) <= width < len(names) or (
        len(names) < width and all(_extent(r.cells) <= len(names) for r in head[start:])
    ):
        # Only the header, or only the rows, end in a separator.
        names = tuple(_fit(names, width))
    # A name in quotes may hold a line break, so that the header takes several lines.
    first_line = head[start + 1].line if start + 1 < len(head) else line + 1
    return TableLayout(prefix, names, first_line, tuple(notes))


def _head(prefix: str, records: Iterable[TextRow]) -> list[TextRow]:
    head: list[TextRow] = []
    size = 0
    filled = (record for record in records if not is_filler(record.cells, prefix, record.line))
    for record in islice(filled, _HEAD_RECORDS):
        head.append(record)
        size += len(record.cells)
        if size > _HEAD_CELLS and len(head) > 20:
            break
    return head


def _skip_titles(head: Sequence[TextRow], width: int) -> int:
    """The first record that is more than a line of text."""
    for index, (_, cells) in enumerate(head):
        is_comment = cells[0].startswith(("#", "%", "//")) and len(cells) != width
        if not is_comment and len(_filled(cells)) > 1:
            return index
    return 0


def _find_header(
    head: Sequence[TextRow], start: int, width: int, expected: Expected, prefix: str
) -> tuple[int, bool]:
    """Look past rows that are not full, such as details of an export or names of groups."""

    def heads(index: int) -> bool:
        line, cells = head[index]
        below = [r.cells for r in head[index + 1 :] if len(r.cells) == width]
        return is_header(_fit(cells, width), below, expected, f"{prefix} {line}")

    def is_apart(index: int) -> bool:
        return head[index + 1].line > head[index].line + 1

    used = set().union(*(_filled(r.cells) for r in head[len(head) // 2 :][:20])) - {0}
    full = next((i for i in range(start, len(head)) if used <= _filled(head[i].cells)), start)
    if full > start:
        is_short = all(2 * len(_filled(r.cells)) <= len(used) + 2 for r in head[start:full])
        if (is_short or is_apart(full - 1)) and heads(full):
            return full, True
    # A title may have as many commas as a row. Then only the gap below it gives it away.
    is_title = len(head) > full + 4 and is_apart(full) and not is_apart(full + 1)
    if is_title and used <= _filled(head[full + 1].cells) and heads(full + 1):
        return full + 1, True
    first = head[start].cells
    return start, heads(start) or (len(first) == width - 1 and _has_row_numbers(head[1:], width))


def _refuse_more_header(records: Sequence[TextRow], width: int, prefix: str) -> None:
    """`records` begin with the header. A header of up to four lines is told from examples."""
    rows = [record for record in records[1:] if len(record.cells) == width]
    for count in (3, 2, 1):
        below = [record.cells for record in rows[count:]]
        if rows and all(continues_header(record.cells, below) for record in rows[:count]):
            raise InputError(
                f"{prefix}s {records[0].line} to {rows[count - 1].line} look like a header that "
                "runs over several lines. Put each column's whole name on one line, and remove "
                "the others. If they are examples, write ? in their empty cells."
            )


def _has_row_numbers(records: Sequence[TextRow], width: int) -> bool:
    """R leaves out the header's cell above the row numbers."""
    firsts = [trim(r.cells[0]) for r in records if len(r.cells) == width]
    return len(firsts) > 1 and any(
        firsts == [str(n) for n in range(start, start + len(records))] for start in (0, 1)
    )


def _filled(cells: Sequence[str]) -> set[int]:
    return {index for index, cell in enumerate(cells) if cell.strip()}


def _extent(cells: Sequence[str]) -> int:
    return max(_filled(cells), default=-1) + 1


def _fit(cells: Sequence[str], width: int) -> list[str]:
    return [*cells[:width], *[""] * (width - len(cells))]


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
    columns = list(_columns(others)) or [set()] * len(cells)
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
    votes, columns = [], []
    for cell, column in zip(row, _columns(below), strict=True):
        if (vote := _vote(fold(cell), column, (), len(below))) in _ALIKE:
            return False
        votes.append(vote)
        columns.append(column)
    gaps = sum(not fold(cell) and bool(c) for cell, c in zip(row, columns, strict=True))
    words = votes.count(Vote.NAME)
    has_third_label = votes[-1] is Vote.NEW and columns[-1] in map(set, LABEL_PAIRS)
    if has_third_label and words + votes.count(Vote.NEW) > 2:
        return True
    return words + gaps > 1 and (words > 0 or 2 * gaps >= len(row))


def _columns(rows: Sequence[Row]) -> Iterator[set[str]]:
    return (set(fold_all(list(set(column)))) - BLANKS for column in zip(*rows, strict=True))


def _vote(cell: str, column: set[str], known: Collection[str], rows: int) -> Vote:
    if cell in BLANKS:
        return Vote.RECURS if cell else Vote.NONE
    measure = _measure(cell)
    if cell in column or cell in known:
        return Vote.NUMBER if measure else Vote.RECURS
    values = column - NOT_AVAILABLE
    if all(map(_measure, values)):
        is_alike = measure and (not values or measure in map(_measure, values))
        if is_alike or (values and cell in ("na", "n/a", "nan")):
            return Vote.NUMBER
        if values:
            # A column may be called `missing`, and a row of units may have a dash.
            return Vote.NONE if cell in NOT_AVAILABLE else Vote.NAME
    if len(column) <= 2 and any({cell, *column} == set(pair) for pair in LABEL_PAIRS):
        return Vote.RECURS
    # Where nothing recurs, as among people's names, a new value says nothing.
    return Vote.NONE if len(column) == rows > 1 else Vote.NEW


def _measure(cell: str) -> str | None:
    """Whether a cell is a number or a date. A date above numbers, such as 2024-03, is a name."""
    if not any(map(str.isdecimal, cell)):
        return None
    if cell.removeprefix("-").replace(".", "", 1).isdecimal():
        return "number"
    return "date" if parse_moment(cell) else "number" if parse_number(cell) else None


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
