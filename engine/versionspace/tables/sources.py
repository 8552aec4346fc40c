"""Open any source of examples as a `Table`. A file's format is told by its content."""

import io
import json
import os
import re
import sys
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from versionspace import limits
from versionspace.errors import InputError, SetupError
from versionspace.tables.arff import is_arff, read_arff
from versionspace.tables.bounds import check_cells, is_too_deep
from versionspace.tables.delimited import read_delimited
from versionspace.tables.frames import from_dicts, from_pandas, from_polars
from versionspace.tables.header import Expected
from versionspace.tables.places import Places
from versionspace.tables.table import Table
from versionspace.tables.text import read_bytes, to_utf8
from versionspace.tables.threads import has_threads
from versionspace.tables.workbook import read_workbook

_PANDAS_INDEX = "__index_level_0__"
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_JSON = re.compile(rb'(?:\s|(?:```|#|//)[^\r\n]*+)*+(\[\s*)?\{\s*"')
_NOT_JSON = re.compile(rb"\s*(```|#|//|$)")


def open_table(source: object, expected: Expected | None = None) -> Table:
    """The table in a file, in standard input (`-`), in a frame or in a list of dicts."""
    if isinstance(source, Table):
        return source
    if isinstance(source, str | os.PathLike):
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


def _open_file(path: "str | os.PathLike[str]", expected: Expected) -> Table:
    if path == "-":
        name, data = "standard input", sys.stdin.buffer.read()
    else:
        name, data = Path(path).name, read_bytes(path)
    if is_parquet(data):
        if not has_threads():
            return _read_parquet_after_fork(name, data)
        with parquet_errors(name):
            shape = parquet_shape(pl.scan_parquet(data))
            remedy = "`learn` and `classify` read it in batches."
            check_cells(name, *shape, limits.MAX_PARQUET_CELLS, remedy)
            return parquet_table(name, pl.read_parquet(data))
    if data.startswith(_WORKBOOKS):
        return read_workbook(name, data, expected)
    # DOS programs end a text file with Ctrl-Z.
    data = to_utf8(data, name).removesuffix(b"\x1a")
    if is_arff(data):
        return read_arff(name, data.decode())
    if match := _JSON.match(data):
        return _read_json(name, data, is_array=bool(match[1]))
    return read_delimited(name, data, expected)


def is_parquet(data: bytes) -> bool:
    return data.startswith(b"PAR1") and (data[4:5] == b"\x15" or data.endswith(b"PAR1"))


def is_delimited(head: bytes) -> bool:
    """Whether a text that begins so is in none of the other formats."""
    text = head.removeprefix(BOM_UTF8)
    return not (head.startswith(_WORKBOOKS) or is_arff(text) or _JSON.match(text))


@contextmanager
def parquet_errors(name: str, *others: type[Exception]) -> Iterator[None]:
    damage: tuple[type[BaseException], ...]
    damage = (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError, *others)
    try:
        yield
    except damage as error:
        raise InputError(f"{name} is a damaged Parquet file: {error}") from None


def parquet_shape(frame: pl.LazyFrame) -> tuple[int, int]:
    """The rows and columns, from the file's own description of itself."""
    return frame.select(pl.len()).collect().item(), len(frame.collect_schema())


def parquet_table(name: str, frame: pl.DataFrame, first_row: int = 1) -> Table:
    places = Places.of(f"{name}, row", np.arange(frame.height) + first_row)
    return from_polars(frame.drop(_PANDAS_INDEX, strict=False), name, places)


def _read_parquet_after_fork(name: str, data: bytes) -> Table:
    try:
        import pyarrow as pa
        from pyarrow import parquet
    except ImportError:
        raise SetupError(
            f"A forked process needs pyarrow to read {name}. Install it, or start workers with "
            'multiprocessing.get_context("spawn").'
        ) from None
    with parquet_errors(name, pa.ArrowException):
        file = parquet.ParquetFile(io.BytesIO(data))
        shape = file.metadata.num_rows, file.metadata.num_columns
        check_cells(name, *shape, limits.MAX_PARQUET_CELLS, "Start workers with spawn, not fork.")
        table = file.read(use_threads=False)
    rows = table.select([n for n in table.column_names if n != _PANDAS_INDEX]).to_pylist()
    return from_dicts(rows, name, Places.of(f"{name}, row", range(1, len(rows) + 1)))


def _read_json(name: str, data: bytes, *, is_array: bool) -> Table:
    if is_array:
        rows = _parse_json(name, data, 1)
        return from_dicts(rows, name, Places.of(f"{name}, item", range(1, len(rows) + 1)))
    lines = {
        number: line
        for number, line in enumerate(data.splitlines(), 1)
        if not _NOT_JSON.match(line)
    }
    rows = [_parse_json(name, line, number) for number, line in lines.items()]
    return from_dicts(rows, name, Places.of(f"{name}, line", list(lines)))


def _parse_json(name: str, data: bytes, line: int) -> Any:
    try:
        value = json.loads(data.decode())
        may_be_deep = data.count(b"[") + data.count(b"{") > limits.MAX_JSON_NESTING
        if not (may_be_deep and is_too_deep(value)):
            return value
        raise RecursionError
    except json.JSONDecodeError as error:
        problem, line = error.msg, line + error.lineno - 1
    except RecursionError:
        problem = f"too deep: at most {limits.MAX_JSON_NESTING} levels are read"
    except ValueError:
        problem = "too long a number"
    raise InputError(
        f"{name}, line {line} is not valid JSON ({problem}). "
        "A table is one object on each line, or one list of objects."
    )
