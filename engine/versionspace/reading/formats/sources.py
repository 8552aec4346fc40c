"""Open any source of examples as a `Table`. A file's format is told by its content."""

import io
import os
import re
import sys
from codecs import BOM_UTF8
from collections.abc import Iterable, Mapping
from contextlib import suppress

import polars as pl

from versionspace import limits
from versionspace.errors import InputError
from versionspace.reading.formats.arff import read_arff
from versionspace.reading.formats.delimited import read_delimited
from versionspace.reading.formats.frames import from_dicts, from_pandas, from_polars
from versionspace.reading.formats.json_rows import read_json
from versionspace.reading.formats.layout import Expected
from versionspace.reading.formats.orange import ORANGE_HEADER, read_orange
from versionspace.reading.formats.parquet import read_parquet
from versionspace.reading.formats.workbook import read_workbook
from versionspace.reading.table import Table
from versionspace.text import Sheet, read_input, to_utf8

_BEGINNINGS = {
    # A header of delimited text may begin with Parquet's four letters too.
    "parquet": re.compile(rb"PAR1(?:\x15|.*PAR1\Z)", re.DOTALL),
    "workbook": re.compile(rb"PK\x03\x04|\xd0\xcf\x11\xe0"),
    "packed": re.compile(rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf"),
    "binary": re.compile(rb"ARROW1\0|SQLite format 3\0|\x80[\x04\x05]\x95|\x93NUMPY"),
    "arff": re.compile(rb"(?:\s|%[^\r\n]*+)*+@relation\b", re.IGNORECASE),
    "json": re.compile(rb'(?:\s|(?:```|#|//)[^\r\n]*+)*+(?:\[\s*)?\{\s*"'),
    "list": re.compile(rb"""\s*+(?:\w+ ?= ?)?(?:\[\s*+[\[({]\s*+['"\d-]|\{\s*+')"""),
    "orange": ORANGE_HEADER,
}


def open_table(source: object, expected: Expected | None = None) -> Table:
    """The table in a file, in standard input (`-`), in a frame or in a list of dicts."""
    if isinstance(source, Table):
        return source
    if isinstance(source, str | os.PathLike | Sheet):
        return _open_file(source, expected or Expected())
    if isinstance(source, pl.DataFrame | pl.LazyFrame):
        return from_polars(source.collect() if isinstance(source, pl.LazyFrame) else source)
    if "pandas" in sys.modules and isinstance(source, sys.modules["pandas"].DataFrame):
        return from_pandas(source)
    if isinstance(source, Iterable) and not isinstance(source, Mapping | bytes | io.IOBase):
        return from_dicts(list(source))
    raise InputError(
        "A table is a path, a pandas or polars frame, or a list of dicts; "
        f"this is of type {type(source).__name__}."
    )


def may_be_long(source: object) -> bool:
    """Whether the source is a file that may have too many cells to be read whole."""
    with suppress(OSError, ValueError):
        if isinstance(source, str | os.PathLike) and os.path.isfile(source):
            # A cell of text takes a byte at least, whereas Parquet is compressed.
            most = min(limits.WHOLE_TABLE_CELLS, limits.WHOLE_TABLE_BYTES)
            with open(source, "rb") as file:
                return os.path.getsize(source) > most or file.read(4) == b"PAR1"
    return False


def format_of(data: bytes) -> str:
    """The format of a file that begins so."""
    text = data.removeprefix(BOM_UTF8)
    return next((name for name, start in _BEGINNINGS.items() if start.match(text)), "delimited")


def _open_file(source: str | os.PathLike[str] | Sheet, expected: Expected) -> Table:
    path, sheet = (source.path, source.name) if isinstance(source, Sheet) else (source, None)
    name, data = read_input(path)
    format = format_of(data)
    if format == "workbook":
        return read_workbook(name, data, expected, sheet)
    if sheet is not None:
        raise InputError(f"{name} is no workbook, so it has no sheets. Leave out --sheet.")
    if format == "parquet":
        return read_parquet(name, data)
    if format == "packed":
        raise InputError(f"{name} is compressed. Unpack it first.")
    if format == "binary":
        raise InputError(f"{name} is in a binary format that is not read. Save it as Parquet.")
    data = table_text(data, name)
    match format_of(data):
        case "arff":
            return read_arff(name, data)
        case "json":
            return read_json(name, data)
        case "orange":
            return read_orange(name, data)
        case "list" if data.rstrip().endswith((b"]", b"}")):
            raise InputError(
                f"{name} is a Python list, not a table. Remove the brackets, so that each line "
                "has only the values of one example, with commas between them."
            )
    return read_delimited(name, data, expected)


def table_text(data: bytes, name: str) -> bytes:
    """A file of text in UTF-8, without NULs or the Ctrl-Z with which DOS programs end it."""
    return to_utf8(data, name).replace(b"\0", b"").removesuffix(b"\x1a")
