"""Columns that only identify their rows. Nothing can be learned from them, so they are left out."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Final

import numpy as np

from versionspace.reading.summary import HASHES, Summary
from versionspace.spelling import fold

if TYPE_CHECKING:
    from versionspace.reading.cells import Cells
    from versionspace.reading.table import Table

# These are matched against a name's words in lower case: `plant id` for PlantId and PLANT_ID.
_ID_NAME: Final = re.compile(
    r"(.* )?(id|uuid|guid|uid|identifier|identifiant)( no| num| number| code)?|id .*|"
    r"index|idx|row ?(id|names?|num|number|no)"
)
_KEY_NAME: Final = re.compile(
    r".+ (no|nr|num|number|key|code|index|ref|#)|key|pk|"
    r"(?!.*(paid|bid|valid|humid|acid|grid|fluid|liquid|lipid|solid|oid)$)\w{3,}id"
)
_COUNTER_NAME: Final = re.compile(
    r"no|nr|n|nº|#|num|number|num[eé]ro|row|instance|sample|case|obs|observation|record|"
    r"ex|exemple|example ?(s|no|number)?|s ?[lr]? ?no?|serial"
)
_NAME_WORD: Final = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W_A-Z]+|#")
_COUNTER: Final = re.compile(r"(\D*)(\d{1,12})(?:[.,]0*)?")
_ROWS_OF_A_KEY: Final = 20
"""Among fewer rows, `room number` may well have no value twice and yet be an attribute."""


def id_summary(table: Table, column: str) -> Summary:
    """The part of a column's summary that tells whether it is an id."""
    words, is_first = _words(column), column == next(iter(table.columns))
    is_key = _ID_NAME.fullmatch(words) or _KEY_NAME.fullmatch(words)
    if not len(table) or not (is_first or is_key or _COUNTER_NAME.fullmatch(words)):
        return Summary(len(table))
    cells, hashes = table.columns[column], {}
    if is_key or (is_first and column in table.unnamed):
        distinct, counts = np.unique(cells.hashes(), return_counts=True)
        hashes = dict(zip(distinct[:HASHES].tolist(), counts[:HASHES].tolist(), strict=True))
    return Summary(len(table), counter=_counter(cells), hashes=hashes)


def is_id(table: Table, column: str, summary: Summary) -> bool | None:
    """None for a first column that counts the rows under a name that an attribute could have."""
    words, is_first = _words(column), column == next(iter(table.columns))
    is_distinct = len(summary.hashes) >= 0.9 * sum(summary.hashes.values()) > 0
    is_nameless = is_first and column in table.unnamed
    if _ID_NAME.fullmatch(words) or (is_nameless and table.has_header):
        return is_distinct and (summary.rows > 3 or summary.counter is not None)
    if _KEY_NAME.fullmatch(words) and is_distinct and summary.rows >= _ROWS_OF_A_KEY:
        return True
    if summary.counter is None:
        return False
    prefix, start = summary.counter
    is_named = _KEY_NAME.fullmatch(words) or _COUNTER_NAME.fullmatch(words)
    if summary.rows < 3:
        return bool(is_named) and is_first and start <= 1
    if is_named or (is_first and prefix) or (is_nameless and start <= 1):
        return True
    return None if is_first and start <= 1 else False


def _words(name: str) -> str:
    return " ".join(_NAME_WORD.findall(name)).lower()


def _counter(cells: Cells) -> tuple[str, int] | None:
    """What stands before the number, and the first number, in a column that counts up by one."""
    prefix, start = _split(cells[0])
    if start < 0 or not re.fullmatch(r"|#|[^\W\d].*", prefix) or prefix.endswith((".", ",")):
        return None
    spaced = range(0, len(cells), len(cells) // 64 + 1)
    if any(_split(cells[row]) != (prefix, start + row) for row in spaced):
        return None
    counted = np.arange(len(cells)) + start
    rows = np.flatnonzero(cells.after(cells[0].rstrip("0123456789")).floats() != counted)
    found = cells.series[rows].to_list()
    is_counter = all(
        _split(str(c)) == (prefix, n) for c, n in zip(found, counted[rows], strict=True)
    )
    return (prefix, start) if is_counter else None


def _split(cell: str) -> tuple[str, int]:
    match = _COUNTER.fullmatch(fold(cell))
    return (match[1], int(match[2])) if match else ("", -1)
