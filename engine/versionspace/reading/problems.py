"""A fault in one cell, found where its place is not known."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from versionspace.errors import InputError
from versionspace.phrases import quote
from versionspace.spelling import TYPED

if TYPE_CHECKING:
    from versionspace.reading.table import Table


class BadCell(Exception):
    """Reads as `SPELLING problem [OTHER]. remedy`, where `other` is a spelling it clashes with."""

    def __init__(self, spelling: str, problem: str, remedy: str, other: str | None = None) -> None:
        self.spelling = spelling
        self.problem = problem
        self.remedy = remedy
        self.other = other
        self._cell_of: Mapping[str, str] = {}

    def within(self, cell_of: Mapping[str, str]) -> BadCell:
        """The same fault, where the spellings are only parts of these cells."""
        self._cell_of = cell_of
        return self

    def at(self, place: str, other_place: str | None = None) -> InputError:
        text = f"{place}: {quote(self.spelling.removesuffix(TYPED).strip())} {self.problem}"
        if self.other is not None:
            text += f" {quote(self.other.strip())} ({other_place or 'seen earlier'})"
        return InputError(f"{text}. {self.remedy}")

    def rows(self, table: Table, column: str) -> list[int | None]:
        """The first rows that hold the spelling and the other one."""
        texts = (text and self._cell_of.get(text, text) for text in (self.spelling, self.other))
        return [None if text is None else table.columns[column].first_row(text) for text in texts]

    def in_table(self, table: Table, column: str) -> InputError:
        place, other = (
            None if row is None else table.places[row] for row in self.rows(table, column)
        )
        return self.at(f"{place or table.name}, column {quote(column)}", other)
