"""Parquet files, whole or in batches."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import compress
from pathlib import Path
from typing import BinaryIO, NamedTuple

import numpy as np
import polars as pl

from versionspace import limits
from versionspace.columns import Places
from versionspace.errors import InputError
from versionspace.reading.cells import has_threads
from versionspace.reading.formats.frames import from_dicts, from_polars, ordinal
from versionspace.reading.table import Declaration, Table, check_cells

_IN_BATCHES = "`learn` and `classify` read it in batches."


class _RowGroup(NamedTuple):
    """Its size once unpacked. `items` are those of its lists beyond one for each of its `cells`."""

    rows: int
    size: int
    cells: int
    items: int


class _Schema(NamedTuple):
    """The columns that are data, which a pandas index is not, and the ordered categories."""

    columns: list[str]
    ordinals: dict[str, Declaration]


def read_parquet(name: str, data: bytes) -> Table:
    groups = _row_groups(name, io.BytesIO(data))
    _check_unpacked(name, sum(g.size for g in groups), sum(g.items for g in groups), _IN_BATCHES)
    schema = _schema(name, io.BytesIO(data))
    if not has_threads():
        return replace(_read_after_fork(name, data, schema.columns), declarations=schema.ordinals)
    with _refusing_damage(name):
        check_cells(name, *_shape(pl.scan_parquet(data)), limits.MAX_PARQUET_CELLS, _IN_BATCHES)
        return _table(name, pl.read_parquet(data), schema, 0)


def parquet_extent(path: Path) -> tuple[int, int]:
    """The bytes and the values of a file once unpacked."""
    groups = _row_groups(path.name, path.open("rb"))
    return sum(group.size for group in groups), sum(group.cells + group.items for group in groups)


def parquet_batches(path: Path, count: int) -> Iterator[Table]:
    for rows, size, _, items in _row_groups(path.name, path.open("rb")):
        mean = size // max(rows, 1), items // max(rows, 1)
        _check_unpacked(f"A row of {path.name}", *mean, "Save the table without its longest cells.")
    frame, schema = _scan(path), _schema(path.name, path.open("rb"))
    with _refusing_damage(path.name):
        height, _ = _shape(frame)
        step = height // count + 1
        for start in range(0, max(height, 1), step):
            yield _table(path.name, frame.slice(start, step).collect(), schema, start)


def _row_groups(name: str, file: BinaryIO) -> list[_RowGroup]:
    """A few kilobytes can unpack to gigabytes, and polars tells only the rows and columns."""
    import pyarrow as pa
    from pyarrow import parquet

    with file, _refusing_damage(name, pa.ArrowException, UnicodeDecodeError):
        footer, found = parquet.read_metadata(file), []
        for group in map(footer.row_group, range(footer.num_row_groups)):
            chunks = list(map(group.column, range(group.num_columns)))
            size = sum(chunk.total_uncompressed_size for chunk in chunks)
            values, cells = sum(chunk.num_values for chunk in chunks), group.num_rows * len(chunks)
            found.append(_RowGroup(group.num_rows, size, cells, values - cells))
        return found


def _schema(name: str, source: BinaryIO) -> _Schema:
    import pyarrow as pa
    from pyarrow import parquet

    with source, _refusing_damage(name, pa.ArrowException, ValueError, LookupError, TypeError):
        file = parquet.ParquetFile(source)
        schema, ordinals = file.schema_arrow, {}
        index = (schema.pandas_metadata or {"index_columns": []})["index_columns"]
        for field in schema:
            if pa.types.is_dictionary(field.type) and field.type.ordered:
                # The categories are stored with the rows, so one row is read for them.
                first = next(file.iter_batches(1, columns=[field.name], use_threads=False), None)
                if first is not None:
                    ordinals[field.name] = ordinal(first.column(0).dictionary.to_pylist())
        is_data = [n not in index and not n.startswith("__index_level_") for n in schema.names]
        return _Schema(list(compress(schema.names, is_data)), ordinals)


def _check_unpacked(name: str, size: int, items: int, remedy: str) -> None:
    for count, most, what in [
        (size, limits.MAX_FILE_BYTES, "bytes"),
        (items, limits.MAX_SPARSE_CELLS, "items of lists"),
    ]:
        if count > most:
            raise InputError(
                f"{name} unpacks to {count:,} {what}; at most {most:,} are read at once. {remedy}"
            )


@contextmanager
def _refusing_damage(name: str, *others: type[Exception]) -> Iterator[None]:
    damage: tuple[type[BaseException], ...]
    damage = (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError, *others)
    try:
        yield
    except damage as error:
        raise InputError(f"{name} is a damaged Parquet file: {error}") from None


def _scan(path: Path) -> pl.LazyFrame:
    return pl.scan_parquet(path.resolve(), glob=False, hive_partitioning=False, low_memory=True)


def _shape(frame: pl.LazyFrame) -> tuple[int, int]:
    """The rows and columns, from the file's own description of itself."""
    return frame.select(pl.len()).collect().item(), len(frame.collect_schema())


def _table(name: str, frame: pl.DataFrame, schema: _Schema, rows_before: int) -> Table:
    places = Places.of(f"{name}, row", np.arange(frame.height) + rows_before + 1)
    table = from_polars(frame[schema.columns], name, places)
    return replace(table, declarations={**table.declarations, **schema.ordinals})


def _read_after_fork(name: str, data: bytes, columns: list[str]) -> Table:
    import pyarrow as pa
    from pyarrow import parquet

    with _refusing_damage(name, pa.ArrowException):
        file = parquet.ParquetFile(io.BytesIO(data))
        shape = file.metadata.num_rows, file.metadata.num_columns
        check_cells(name, *shape, limits.MAX_PARQUET_CELLS, "Start workers with spawn, not fork.")
        table = file.read(use_threads=False)
    rows = table.select(columns).to_pylist()
    return from_dicts(rows, name, Places.of(f"{name}, row", range(1, len(rows) + 1)))
