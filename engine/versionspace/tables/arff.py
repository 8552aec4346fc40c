"""Weka's ARFF: a header that declares each column, then dense or sparse rows."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from versionspace.errors import InputError
from versionspace.tables.assembly import assemble
from versionspace.tables.bounds import check_sparse
from versionspace.tables.shape import Layout, Record
from versionspace.tables.spelling import quote, trim
from versionspace.tables.table import Declaration, Table

_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(\{{.*\}}|\w+)", re.IGNORECASE)
_ITEM = re.compile(rf"(?:^|,)\s*((?:\d+\s+)?(?:{_QUOTED})\s*(?=[,%]|$)|[^,]*)")
_CODE = re.compile(rf"(?:{_QUOTED}|[^%])*")
_TYPES: dict[str, Literal["real", "integer", "date", "text"]] = {
    "numeric": "real",
    "real": "real",
    "integer": "integer",
    "string": "text",
    "date": "date",
}


def is_arff(data: bytes) -> bool:
    return bool(re.match(rb"(?:\s|%[^\r\n]*+)*+@relation\b", data, re.IGNORECASE))


def read_arff(name: str, text: str) -> Table:
    prefix = f"{name}, line"
    lines = _lines(text)
    declarations = []
    for number, line in lines:
        if line.lower().startswith("@data"):
            break
        if not line.lower().startswith("@relation"):
            while "{" in line and "}" not in line:
                line += next(lines, (0, "}"))[1]
            declarations.append(_declaration(line, f"{prefix} {number}"))
    layout = Layout(prefix, tuple(d.column for d in declarations), 1)
    rows = list(lines)
    check_sparse(name, len(rows), len(declarations))
    records = (Record(n, _cells(line, declarations, f"{prefix} {n}")) for n, line in rows)
    table = assemble(name, layout.names, *layout.rows(records))
    return replace(table, declarations=tuple(declarations))


def _lines(text: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(re.split(r"\r\n|\r|\n", text), 1):
        if "%" in line and (code := _CODE.match(line)):
            line = code[0]
        if line := line.strip():
            yield number, line


def _declaration(line: str, place: str) -> Declaration:
    match = _ATTRIBUTE.match(line)
    match = match if match and trim(match[1]) else None
    if match and match[2].startswith("{"):
        values = dict.fromkeys(trim(_unquote(item)) for item in _items(match[2][1:-1]))
        return Declaration(trim(_unquote(match[1])), tuple(v for v in values if v not in ("", "?")))
    if match and match[2].lower() in _TYPES:
        return Declaration(trim(_unquote(match[1])), _TYPES[match[2].lower()])
    raise InputError(
        f"{place}: expected @data, or @attribute with a name and one of numeric, integer, "
        f"string, date and {{values}}; found {quote(line)}."
    )


def _cells(line: str, declarations: list[Declaration], place: str) -> list[str]:
    if not line.startswith("{"):
        return [_unquote(item) for item in _items(line)]
    # A sparse row leaves out zeros, and each nominal attribute's first value.
    cells = [d.type[0] if isinstance(d.type, tuple) and d.type else "0" for d in declarations]
    for item in filter(None, _items(line.strip("{}"))):
        index, *value = item.split(None, 1)
        if not (value and index.isdecimal() and int(index) < len(cells)):
            raise InputError(
                f"{place}: {quote(item)} is not an index below {len(cells)} and a value."
            )
        cells[int(index)] = _unquote(value[0])
    return cells


def _items(text: str) -> list[str]:
    has_quotes = "'" in text or '"' in text
    return [item.strip() for item in (_ITEM.findall(text) if has_quotes else text.split(","))]


def _unquote(item: str) -> str:
    if len(item) < 2 or item[0] not in "'\"" or item[-1] != item[0]:
        return item
    escapes = {"n": "\n", "t": "\t", "r": "\r"}
    return re.sub(r"\\(.)", lambda match: escapes.get(match[1], match[1]), item[1:-1])
