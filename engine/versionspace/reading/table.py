"""A table whose shape is settled and whose cells are still as they were spelled."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import compress
from typing import Literal, TypeVar

import numpy as np
import polars as pl
from numpy.typing import NDArray

from versionspace import limits
from versionspace.accelerators import pays, thresholds
from versionspace.columns import Places, Rows
from versionspace.errors import InputError
from versionspace.phrases import listing, quote
from versionspace.reading.cells import Cells, row_index
from versionspace.reading.formats.layout import check_width
from versionspace.spelling import fold, match_names, nearest, trim

Item = TypeVar("Item")
Result = TypeVar("Result")

IN_MEMORY = "The table"

_NO_NAME = re.compile(r"Unnamed: \d+")
_TOTALS = frozenset({"total", "totals", "grand total", "sum", "totaux", "summe", "gesamt"})


@dataclass(frozen=True)
class Declaration:
    """What the source itself says of a column. `date_format` is a format of strptime."""

    type: Literal["real", "integer", "date", "timestamp", "text"]
    values: tuple[str, ...] | None = None
    ordered: bool = False
    date_format: str | None = None


@dataclass(frozen=True)
class Roles:
    """What a header that declares every column says of their use: the label, and those to skip."""

    label: str | None = None
    unused: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Table:
    """Named columns. Those in `unnamed` had no name, and got one from their position.

    `headers` has the names as they were typed, for the columns that now have others.
    `separator` is that of delimited text, which hints at how its numbers are written. `roles` is
    None unless the declarations make up a language, as those of an ARFF file do. `other_sheets`
    lists those of a workbook in which none was chosen.
    """

    name: str
    columns: dict[str, Cells]
    places: Places
    unnamed: frozenset[str] = frozenset()
    separator: str | None = None
    headers: Mapping[str, str] = field(default_factory=dict)
    declarations: Mapping[str, Declaration] = field(default_factory=dict)
    roles: Roles | None = None
    weights: NDArray[np.float64] | None = None
    other_sheets: str = ""
    notes: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.places)

    @property
    def has_header(self) -> bool:
        return len(self.unnamed) < len(self.columns)

    def take(self, rows: Rows) -> "Table":
        index = row_index(np.where(rows < 0, rows + len(self), rows))
        columns = {name: cells.take(index) for name, cells in self.columns.items()}
        weights = None if self.weights is None else self.weights[rows]
        return replace(self, columns=columns, places=self.places.take(rows), weights=weights)

    def followed_by(self, *others: "Table") -> "Table":
        """The rows of the tables in turn, in the columns that all of them have."""
        tables = [self, *others]
        matches = [match_names(self.columns, table.columns) for table in tables]
        columns = {
            name: Cells.stacked([t.columns[m[name]] for t, m in zip(tables, matches, strict=True)])
            for name in self.columns
            if all(name in match for match in matches)
        }
        places = Places.concatenate([table.places for table in tables])
        separator = next(filter(None, (table.separator for table in tables)), None)
        return replace(self, columns=columns, places=places, separator=separator, weights=None)

    def without_blank_rows(self, suspects: str) -> "Table":
        """Drop the rows that have no cell at all. Only those blank in `suspects` are looked at."""
        rows = np.flatnonzero(self.columns[suspects].where(_is_empty))
        for cells in self.columns.values():
            if not len(rows):
                break
            rows = rows[cells.take(rows).where(_is_empty)]
        return self.take(np.delete(np.arange(len(self)), rows)) if len(rows) else self

    def renamed(self, names: Mapping[str, str]) -> "Table":
        """The table with these new names for some of its columns."""
        columns = {names.get(name, name): cells for name, cells in self.columns.items()}
        declarations = {names.get(name, name): d for name, d in self.declarations.items()}
        typed = {new: old for old, new in names.items() if new != old and old not in self.unnamed}
        headers = {**self.headers, **{n: self.headers.get(o, o) for n, o in typed.items()}}
        return replace(self, columns=columns, declarations=declarations, headers=headers)

    @classmethod
    def of_lists(cls, columns: Mapping[str, Sequence[object]], places: Places) -> "Table":
        """Lists of Python values, under names that are settled already."""
        return cls(IN_MEMORY, {name: Cells.of(cells) for name, cells in columns.items()}, places)

    def noting(self, *notes: str) -> "Table":
        return replace(self, notes=(*self.notes, *notes))

    def find(self, column: str | int) -> str:
        """The name of the column that has this name, or this position, counted from 1."""
        names, text = list(self.columns), str(column)
        if found := text if text in self.columns else match_names([text], names).get(text):
            return found
        if not text.isdecimal():
            raise InputError(f"{self.name} has no column {quote(text)}. {self.offer(text)}")
        if not 1 <= int(text) <= len(names):
            raise InputError(
                f"{self.name} has no column {text}: positions run from 1 to {len(names)}."
            )
        return names[int(text) - 1]

    def offer(self, missing: str) -> str:
        """A sentence on the columns that there are, for someone who asked for another."""
        if not self.has_header:
            return f"It has no header, so give a position from 1 to {len(self.columns)}."
        if near := nearest(missing, self.columns, 0.6):
            return f"Did you mean {quote(near)}?"
        sheets = f" With --sheet, choose from {self.other_sheets}." if self.other_sheets else ""
        return f"Its columns are {listing(map(quote, self.columns), 12)}.{sheets}"

    def place_of(self, column: str, spelling: str) -> str | None:
        row = self.columns[column].first_row(spelling)
        return None if row is None else self.places[row]

    def map(self, work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
        """Do a job for each column. polars releases the GIL, so long columns share the cores."""
        if not pays(len(self), thresholds.ROWS_WORTH_THREADS):
            return list(map(work, items))
        from concurrent.futures import ThreadPoolExecutor

        pool = ThreadPoolExecutor(pl.thread_pool_size())
        try:
            return list(pool.map(work, items))
        finally:
            pool.shutdown(cancel_futures=True)


def assemble(
    name: str,
    names: Sequence[str],
    columns: Sequence[Cells],
    places: Places,
    is_kept: Sequence[bool] | None = None,
) -> Table:
    """A table in which each column has a name of its own. By default, those `in_use` are kept."""
    check_width(name, len(names))
    titles = list(map(_title, names))
    kept = compress(zip(titles, columns, strict=True), is_kept or in_use(names, columns))
    named: dict[str, Cells] = {}
    unnamed = set()
    for position, (title, cells) in enumerate(kept, 1):
        if not title:
            unnamed.add(title := f"column{position}")
        if title in named:
            raise InputError(
                f"{name}: two columns are named {quote(title)} (columns "
                f"{list(named).index(title) + 1} and {position} of the header). Rename one."
            )
        named[title] = cells
    typed = {title: raw for title, raw in zip(titles, names, strict=True) if title not in (raw, "")}
    return Table(name, named, places, frozenset(unnamed), headers=typed)


def in_use(names: Sequence[str], columns: Sequence[Cells]) -> list[bool]:
    """For each column, whether it has a name or any cell that is not blank."""
    return [
        bool(_title(name)) or any(map(trim, cells.sample())) or any(map(trim, cells.spellings()))
        for name, cells in zip(names, columns, strict=True)
    ]


def _title(name: str) -> str:
    return "" if _NO_NAME.fullmatch(name) else trim(name)


def refuse_stray_rows(table: Table) -> None:
    """Refuse a last row of totals, and the second header of two files that were joined."""
    if len(table) < 3:
        return
    first = next(iter(table.columns.values()))
    if fold(first[-1]).rstrip(":") in _TOTALS and first.first_row(first[-1]) == len(table) - 1:
        raise InputError(f"{table.places[-1]} looks like a row of totals. Remove it.")
    named = {name: cells for name, cells in table.columns.items() if name not in table.unnamed}
    if len(named) < 2 or not all(cells.is_text for cells in named.values()):
        return
    is_header = pl.Series([True])
    for name, cells in reversed(named.items()):
        is_header &= cells.series == name
        if not is_header.any():
            return
    raise InputError(f"{table.places[is_header.arg_max() or 0]} repeats the header. Remove it.")


def _is_empty(spelling: str) -> bool:
    return not trim(spelling)


def check_cells(name: str, rows: int, columns: int, remedy: str, most: int | None = None) -> None:
    """By default, the limit is that of formats whose empty cells take no room in the file."""
    most = most or limits.MAX_SPARSE_CELLS
    if rows * columns > most:
        raise InputError(
            f"{name} has {rows:,} rows and {columns:,} columns; at most {most:,} cells are read. "
            + remedy
        )
