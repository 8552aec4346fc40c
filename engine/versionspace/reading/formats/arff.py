"""Weka's ARFF: a header that declares each column, then dense or sparse rows. KEEL's is alike.

Neither library for it will do. SciPy's refuses accents, text attributes and sparse rows.
liac-arff refuses dates, cuts 2.5 down to 2 in an integer column, and gives no row its line.
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace

import numpy as np

from versionspace.errors import InputError
from versionspace.phrases import quote
from versionspace.reading.cells import Cells
from versionspace.reading.dates import parse_formatted
from versionspace.reading.formats.delimited import Dialect, by_column, lines_of, read_rows
from versionspace.reading.formats.layout import TableLayout, TextRow
from versionspace.reading.table import Declaration, Roles, Table, assemble, check_cells
from versionspace.spelling import BLANKS, trim
from versionspace.terms import MISSING

QUESTION_MARK = "\\?"
_ON_QUESTION_MARK = (
    f"The declared value '?' is shown as {QUESTION_MARK}, since ? alone stands for a missing value "
    "in an example, and for any value in a hypothesis."
)

_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(\{{.*\}}|\w+)(.*)", re.IGNORECASE)
_ITEM = re.compile(rf"(?:^|,)\s*((?:\d+\s+)?(?:{_QUOTED})\s*(?=[,%]|$)|[^,]*)")
_TOKEN = re.compile(rf"{_QUOTED}|[^\s,]+")
_WEIGHT = re.compile(r"(?<=[^\s,])[\s,]*\{\s*(\d+\.?\d*(?:[eE][+-]?\d+)?|\.\d+)\s*\}$")
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}
_CODE = re.compile(rf"(?:{_QUOTED}|[^%])*")
_DATA = re.compile(rb"[\r\n][ \t]*@data[^\r\n]*", re.IGNORECASE)
_TYPES = {
    "numeric": Declaration("real"),
    "real": Declaration("real"),
    "integer": Declaration("integer"),
    "string": Declaration("text"),
}
_JAVA_FIELD = re.compile(r"'([^']*)'|([A-Za-z])\2*|%")
_DIRECTIVES = dict(zip("yMdDHkhKmsSaEZXz", "YmdjHHIIMSfpazzZ", strict=True))
_DIRECTIVES |= {"yy": "y", "MMM": "b", "MMMM": "B", "EEEE": "A"}


def read_arff(name: str, data: bytes) -> Table:
    prefix = f"{name}, line"
    lines = _lines(data)
    declared, roles, data_line = _header(lines, prefix)
    layout = TableLayout(prefix, tuple(column for column, _ in declared), data_line + 1)
    weights: list[float] = []
    body = None
    if rows := _plain_rows(data):
        with suppress(InputError):
            body = read_rows(rows, Dialect(",", prefix), layout, data_line)
    if body is None:
        records = _records(name, list(lines), [each for _, each in declared], weights)
        body = by_column(records, layout)
    table = replace(assemble(name, layout.names, *body), roles=roles)
    if len(weights) == len(table) and set(weights) - {1}:
        table = replace(table, weights=np.array(weights))
    if any(QUESTION_MARK in (each.values or ()) for _, each in declared):
        table = table.noting(_ON_QUESTION_MARK)
    return _typed(table, dict(declared))


def _header(
    lines: Iterator[tuple[int, str]], prefix: str
) -> tuple[list[tuple[str, Declaration]], Roles, int]:
    """The columns, the roles that KEEL gives them, and the number of the line that says @data."""
    declared, listed, number = [], {}, 0
    for number, line in lines:
        keyword = line.split()[0].lower()
        if keyword.startswith("@data"):
            break
        if keyword.startswith(("@input", "@output")):
            listed[keyword.rstrip("s")] = _cells(line[len(keyword) :])
        elif not keyword.startswith("@relation"):
            parts = [line]
            while "{" in line and "}" not in parts[-1]:
                parts.append(next(lines, (0, "}"))[1])
            declared.append(_declaration(" ".join(parts), f"{prefix} {number}"))
    names = [column for column, _ in declared]
    label = next((column for column in listed.get("@output", ()) if column in names), None)
    unused = [column for column in names if column not in (*listed.get("@input", names), label)]
    return declared, Roles(label, tuple(unused) if label else ()), number


def _declaration(line: str, place: str) -> tuple[str, Declaration]:
    if (match := _ATTRIBUTE.match(line)) and (column := trim(_unquote(match[1]))):
        if match[2].startswith("{"):
            listed = match[2][1:-1]
            cells = _cells(listed) if len(_items(listed)) > 1 else _tokens(listed)
            values = tuple(dict.fromkeys(v for v in map(trim, cells) if v not in BLANKS))
            return column, Declaration("text", values or None)
        if match[2].lower() == "date":
            return column, _date_declaration(_unquote(match[3].strip()))
        if match[2].lower() in _TYPES:
            return column, _TYPES[match[2].lower()]
    raise InputError(
        f"{place}: expected @data, or @attribute with a name and one of numeric, integer, "
        f"string, date and {{values}}; found {quote(line)}."
    )


def _date_declaration(pattern: str) -> Declaration:
    """The pattern is one of Java's SimpleDateFormat, such as `dd/MM/yyyy HH:mm`."""

    def directive(field: re.Match[str]) -> str:
        if found := field[2] and (_DIRECTIVES.get(field[0]) or _DIRECTIVES.get(field[2])):
            return f"%{found}"
        return (field[0] if field[1] is None else field[1] or "'").replace("%", "%%")

    format = _JAVA_FIELD.sub(directive, pattern)
    is_day = format and not re.search("%[HIMS]", format)
    return Declaration("date" if is_day else "timestamp", date_format=format or None)


def _typed(table: Table, declarations: Mapping[str, Declaration]) -> Table:
    """The table with its dates in ISO notation, and with the types that its cells allow."""
    columns, types = dict(table.columns), dict(declarations)
    for name, declared in declarations.items():
        cells = columns[name]
        if declared.date_format:
            dates = [_iso(table, name, text, declared.date_format) for text in cells.spellings()]
            columns[name] = Cells.from_codes(dates, cells.indices())
        elif declared.type == "timestamp" and not any(":" in text for text in cells.spellings()):
            types[name] = Declaration("date")
        elif declared.type == "integer" and (cells.floats() % 1 > 0).any():
            types[name] = Declaration("real")  # To Weka, integer is another word for numeric.
    return replace(table, columns=columns, declarations=types)


def _iso(table: Table, column: str, text: str, format: str) -> str:
    if found := MISSING if trim(text) in BLANKS else parse_formatted(text, format):
        return found
    raise InputError(
        f"{table.place_of(column, text)}, column {quote(column)}: {quote(text)} is not a date in "
        "the format that the header declares. Correct one of the two."
    )


def _plain_rows(data: bytes) -> bytes | None:
    """All that follows @data, if it has no quotes, comments or braces, and so may be CSV."""
    found = _DATA.search(data)
    rows = data[found.end() :] if found else None
    return None if rows is None or any(sign in rows for sign in b"'\"%{<") else rows


def _records(
    name: str, lines: list[tuple[int, str]], declared: list[Declaration], weights: list[float]
) -> Iterator[TextRow]:
    """The rows. The weight of each is added to `weights`."""
    check_cells(name, len(lines), len(declared), "Save it as Parquet.")
    # A sparse row leaves out zeros, and each nominal attribute's first value.
    zeros = [
        d.values[0] if d.values else "1970-01-01" if d.type in ("date", "timestamp") else "0"
        for d in declared
    ]
    for number, line in lines:
        weight = _WEIGHT.search(line) if line.endswith("}") else None
        weights.append(float(weight[1]) if weight else 1)
        line = line[: weight.start()] if weight else line
        if line.startswith("{"):
            cells = _sparse_cells(line, zeros, f"{name}, line {number}")
        elif len(cells := _cells(line)) != len(zeros) and len(_tokens(line)) == len(zeros):
            cells = _tokens(line)  # Spaces and tabs part values as commas do.
        yield TextRow(number, cells)


def _lines(data: bytes) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, with their numbers and without comments."""
    for number, line in enumerate(lines_of(data), 1):
        if "%" in line and (code := _CODE.match(line)):
            line = code[0]
        if line := line.strip():
            yield number, line


def _sparse_cells(line: str, zeros: list[str], place: str) -> list[str]:
    cells = zeros.copy()
    for item in filter(None, _items(line.strip("{}"))):
        index, *value = item.split(None, 1)
        if not (value and index.isdecimal() and int(index) < len(cells)):
            raise InputError(
                f"{place}: {quote(item)} is not an index below {len(cells)} and a value."
            )
        cells[int(index)] = _unquote(value[0])
    return cells


def _cells(line: str) -> list[str]:
    return list(map(_unquote, _items(line)))


def _tokens(line: str) -> list[str]:
    return list(map(_unquote, _TOKEN.findall(line)))


def _items(text: str) -> list[str]:
    has_quotes = "'" in text or '"' in text
    return [item.strip() for item in (_ITEM.findall(text) if has_quotes else text.split(","))]


def _unquote(item: str) -> str:
    if len(item) < 2 or item[0] not in "'\"" or item[-1] != item[0]:
        return MISSING if item == "<null>" else item  # So KEEL writes a missing value.
    text = item[1:-1]
    if text == MISSING:
        return QUESTION_MARK
    return re.sub(r"\\(.)", lambda m: _ESCAPES.get(m[1], m[1]), text) if "\\" in text else text
