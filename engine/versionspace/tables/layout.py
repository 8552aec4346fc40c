"""Find the table in a grid of cells: titles above it, its header, blank rows and columns."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from versionspace import limits
from versionspace.errors import InputError
from versionspace.phrases import counted, quote
from versionspace.tables.header import Expected, continues_header, is_header
from versionspace.tables.spelling import trim

# A layout is settled on so many records, or on fewer that hold so many cells.
_HEAD_RECORDS = 200
_HEAD_CELLS = 20_000
_FENCE = re.compile(r"(```|~~~)\w*")
_CONFLICT = re.compile(r"(<{7}|={7}|>{7})( |$)")


class EmptyTable(InputError):
    """A file or sheet has no cell at all."""


class Record(NamedTuple):
    """A row of cells, and the line on which it begins."""

    line: int
    cells: Sequence[str]


@dataclass(frozen=True)
class Layout:
    """Where a table's examples begin, and its columns' names (empty where there is none)."""

    prefix: str
    names: tuple[str, ...]
    first_line: int
    notes: tuple[str, ...] = ()

    @cached_property
    def needed(self) -> int:
        """How many cells a row must have. Unnamed columns at the end may be left off."""
        return max((n for n, name in enumerate(self.names, 1) if name), default=len(self.names))

    def fit(self, record: Record) -> Sequence[str] | None:
        """One cell for each column, or None for a filler. A ragged record is refused."""
        line, cells = record
        width = len(self.names)
        if is_filler(cells, self.prefix, line):
            return None
        if len(cells) == width:
            return cells
        if _extent(cells) > width or (len(cells) < width and _extent(cells) < self.needed):
            raise self._ragged(record)
        return _fit(cells, width)

    def _ragged(self, record: Record) -> InputError:
        count, width = len(record.cells), len(self.names)
        model = "the header has" if any(self.names) else "the other rows have"
        remedy = "Put quotes around a value that holds the separator."
        if count < width:
            remedy = "Add what is missing (? for an unknown value), or remove the line."
        return InputError(
            f"{self.prefix} {record.line} has {counted(count, 'cell')}, "
            f"and {model} {width}. {remedy}"
        )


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


def find_layout(name: str, prefix: str, records: Iterable[Record], expected: Expected) -> Layout:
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
        notes.append(
            f"Skipped the title {quote(_text(head[0]))}: the table begins at {prefix} {line}."
        )
    if not has_header:
        notes.append(f"{name} has no header: its first row looks like an example.")
        return Layout(prefix, ("",) * width, line, tuple(notes))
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
    return Layout(prefix, names, first_line, tuple(notes))


def _head(prefix: str, records: Iterable[Record]) -> list[Record]:
    head: list[Record] = []
    size = 0
    filled = (record for record in records if not is_filler(record.cells, prefix, record.line))
    for record in islice(filled, _HEAD_RECORDS):
        head.append(record)
        size += len(record.cells)
        if size > _HEAD_CELLS and len(head) > 20:
            break
    return head


def _skip_titles(head: Sequence[Record], width: int) -> int:
    """The first record that is more than a line of text."""
    for index, (_, cells) in enumerate(head):
        is_comment = cells[0].startswith(("#", "%", "//")) and len(cells) != width
        if not is_comment and len(_filled(cells)) > 1:
            return index
    return 0


def _find_header(
    head: Sequence[Record], start: int, width: int, expected: Expected, prefix: str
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


def _refuse_more_header(records: Sequence[Record], width: int, prefix: str) -> None:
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


def _has_row_numbers(records: Sequence[Record], width: int) -> bool:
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


def _text(record: Record) -> str:
    return " ".join(filter(None, map(trim, record.cells)))
