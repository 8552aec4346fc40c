"""Find the table in a grid of cells: titles above it, its header, blank rows and columns."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from versionspace import limits
from versionspace.errors import InputError
from versionspace.tables.cells import Cells
from versionspace.tables.columns import Rows
from versionspace.tables.header import Expected, is_header
from versionspace.tables.places import Places
from versionspace.tables.spelling import fold, quote, trim
from versionspace.tables.table import Table

HEAD_RECORDS = 200
"""How many records are looked at to settle a layout."""

_HEAD_CELLS = 20_000
_RULE = re.compile(r"(```|~~~)\w*|(?=.*[|+])[-=:+| ]*--[-=:+| ]*")
_CONFLICT = re.compile(r"(<{7}|={7}|>{7})( |$)")
_NO_NAME = re.compile(r"Unnamed: \d+")
_TOTALS = frozenset({"total", "totals", "grand total", "sum", "totaux", "summe", "gesamt"})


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

    def rows(self, records: Iterable[Record]) -> tuple[list[Cells], Places]:
        """The examples among the records, by column."""
        width = len(self.names)
        needed = max((n for n, name in enumerate(self.names, 1) if name), default=width)
        lines, rows = [], []
        for record in records:
            line, cells = record
            if line < self.first_line or is_filler(cells, self.prefix, line):
                continue
            if len(cells) != width:
                if len(cells) < needed or _extent(cells) > width:
                    raise self._ragged(record)
                cells = _fit(cells, width)
            lines.append(line)
            rows.append(cells)
        columns = zip(*rows, strict=True) if rows else [()] * width
        return [Cells.of(column) for column in columns], Places.of(self.prefix, lines)

    def _ragged(self, record: Record) -> InputError:
        count, width = len(record.cells), len(self.names)
        model = "the header has" if any(self.names) else "the other rows have"
        remedy = "Put quotes around a value that holds the separator."
        if count < width:
            remedy = "Add what is missing (? for an unknown value), or remove the line."
        return InputError(
            f"{self.prefix} {record.line} has {count} cell{'s' * (count != 1)}, "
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
    if len(filled) == 1 and _RULE.fullmatch(filled[0]):
        return True
    return all(re.fullmatch(r":?-{3,}:?|:-+:?|-+:", cell) for cell in filled)


def find_layout(name: str, prefix: str, records: Iterable[Record], expected: Expected) -> Layout:
    head = _head(prefix, records)
    if not head:
        raise InputError(f"{name} is empty: it holds no table.")
    width = Counter(len(r.cells) for r in reversed(head[len(head) // 3 :])).most_common(1)[0][0]
    check_width(name, width)
    start = _skip_titles(head, width)
    start, has_header = _find_header(head, start, width, expected, prefix)
    line, cells = head[start]
    notes = []
    if start:
        notes.append(f"Skipped the title above {prefix} {line}: {quote(_text(head[0]))}.")
    if not has_header:
        notes.append(f"{name} has no header: its first row looks like an example.")
        return Layout(prefix, ("",) * width, line, tuple(notes))
    names = tuple(map(trim, cells))
    if len(names) == width - 1 and _has_row_numbers(head[start + 1 :], width):
        names = ("", *names)
    elif len(names) < width and all(len(r.cells) == width for r in head[start + 1 :]):
        names += ("",) * (width - max(len(names), *(_extent(r.cells) for r in head[start:])))
    return Layout(prefix, names, line + 1, tuple(notes))


def _head(prefix: str, records: Iterable[Record]) -> list[Record]:
    head: list[Record] = []
    size = 0
    for record in islice((r for r in records if not is_filler(r[1], prefix, r[0])), HEAD_RECORDS):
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

    used = set().union(*(_filled(r.cells) for r in head[len(head) // 2 :][:20])) - {0}
    full = next((i for i in range(start, len(head)) if used <= _filled(head[i].cells)), start)
    if full > start:
        is_apart = head[full].line > head[full - 1].line + 1
        is_short = all(2 * len(_filled(r.cells)) <= len(used) + 2 for r in head[start:full])
        if (is_apart or is_short) and heads(full):
            return full, True
    first = head[start].cells
    return start, heads(start) or (len(first) == width - 1 and _has_row_numbers(head[1:], width))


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


def check_width(name: str, width: int) -> None:
    if width > limits.TABLE_COLUMNS:
        raise InputError(
            f"{name} has {width:,} columns; at most {limits.TABLE_COLUMNS:,} are read."
        )


def assemble(name: str, names: Sequence[str], columns: Sequence[Cells], places: Places) -> Table:
    """A table without its blank columns, in which each column has a name of its own."""
    check_width(name, len(names))
    titles = ["" if _NO_NAME.fullmatch(title) else trim(title) for title in names]
    kept = [
        (t, cells) for t, cells in zip(titles, columns, strict=True) if t or not _is_blank(cells)
    ]
    named: dict[str, Cells] = {}
    unnamed = set()
    for position, (title, cells) in enumerate(kept, 1):
        if not title:
            unnamed.add(title := generated_name(position))
        if title in named:
            raise InputError(
                f"{name}: two columns are named {quote(title)} (columns "
                f"{list(named).index(title) + 1} and {position} of the header). Rename one."
            )
        named[title] = cells
    return Table(name, named, places, frozenset(unnamed))


def generated_name(position: int) -> str:
    return f"column{position}"


def grid_table(name: str, layout: Layout, columns: Sequence[Cells], places: Places) -> Table:
    table = replace(assemble(name, layout.names, columns, places), notes=layout.notes)
    first = next(iter(table.columns.values()), None)
    if first is not None and len(table) > 2 and fold(first[-1]).rstrip(":") in _TOTALS:
        if first.first_row(first[-1]) == len(table) - 1:
            raise InputError(f"{places[-1]} looks like a row of totals, not an example. Remove it.")
    return table


def _is_blank(cells: Cells) -> bool:
    return not any(map(trim, cells.sample())) and not any(map(trim, cells.spellings()))


def without_blank_rows(table: Table, suspects: Cells) -> Table:
    """Drop the rows that have no cell at all. Only those blank in `suspects` are looked at."""
    rows = _blank_rows(suspects)
    for cells in table.columns.values():
        if not len(rows):
            break
        rows = rows[_blank_rows(cells.take(rows))]
    return table.take(np.delete(np.arange(len(table)), rows)) if len(rows) else table


def _blank_rows(cells: Cells) -> Rows:
    lookup = np.array([0 if trim(text) else -1 for text in cells.spellings()], np.int32)
    if not cells.series.null_count() and not lookup.any():
        return np.zeros(0, np.intp)
    return np.flatnonzero(cells.codes(lookup) < 0)
