"""Parquet files, whole or in batches. pyarrow reads the footer, and polars the rows."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

import numpy as np
import polars as pl

from versionspace import limits
from versionspace.columns import Places
from versionspace.errors import InputError
from versionspace.reading.cells import has_threads
from versionspace.reading.formats.frames import from_dicts, from_polars, ordinal
from versionspace.reading.table import Declaration, Table, check_cells

_IN_BATCHES = "`learn` and `classify` read it in batches."


class Footer:
    """What a file says of itself. A few kilobytes can unpack to gigabytes, so this is read first.

    `groups` has a row for each row group: its rows, its bytes once unpacked, its values, and how
    many of those are the items of lists beyond one for each cell.
    """

    def __init__(self, name: str, source: BinaryIO) -> None:
        from pyarrow import parquet, types

        self.name, self.groups = name, list[tuple[int, int, int, int]]()
        self.ordinals: dict[str, Declaration] = {}
        with source, _refusing_damage(name):
            file = parquet.ParquetFile(source)
            for group in map(file.metadata.row_group, range(file.num_row_groups)):
                chunks, rows = list(map(group.column, range(group.num_columns))), group.num_rows
                size = sum(chunk.total_uncompressed_size for chunk in chunks)
                values = sum(chunk.num_values for chunk in chunks)
                self.groups.append((rows, size, values, values - rows * len(chunks)))
            schema, self.rows = file.schema_arrow, int(file.metadata.num_rows)
            # A pandas index is not data.
            index = (schema.pandas_metadata or {"index_columns": []})["index_columns"]
            self.columns = [n for n in schema.names if n not in index and "__index_level_" not in n]
            for field in schema:
                if self.rows and types.is_dictionary(field.type) and field.type.ordered:
                    # The categories are stored with the rows, so one row is read for them.
                    first = next(file.iter_batches(1, columns=[field.name], use_threads=False))
                    self.ordinals[field.name] = ordinal(first.column(0).dictionary.to_pylist())
        self.size, self.values, self.items = (sum(g[n] for g in self.groups) for n in (1, 2, 3))

    def table(self, rows: pl.DataFrame | list[object], rows_before: int = 0) -> Table:
        places = Places.of(f"{self.name}, row", np.arange(len(rows)) + rows_before + 1)
        if isinstance(rows, list):
            return replace(from_dicts(rows, self.name, places), declarations=self.ordinals)
        table = from_polars(rows[self.columns], self.name, places)
        return replace(table, declarations={**table.declarations, **self.ordinals})


def read_parquet(name: str, data: bytes) -> Table:
    from pyarrow import parquet

    footer = Footer(name, io.BytesIO(data))
    remedy = _IN_BATCHES if has_threads() else "Start workers with spawn, not fork."
    _check_unpacked(name, footer.size, footer.items, remedy)
    check_cells(name, footer.rows, len(footer.columns), remedy, limits.MAX_PARQUET_CELLS)
    with _refusing_damage(name):
        if has_threads():
            return footer.table(pl.read_parquet(data))
        file = parquet.ParquetFile(io.BytesIO(data))
        return footer.table(file.read(footer.columns, use_threads=False).to_pylist())


def parquet_batches(path: Path, count: int) -> Iterator[Table]:
    footer, remedy = Footer(path.name, path.open("rb")), "Save the table without its longest cells."
    for rows, size, _, items in footer.groups:
        _check_unpacked(f"A row of {path.name}", size // (rows or 1), items // (rows or 1), remedy)
    frame = pl.scan_parquet(path.resolve(), glob=False, hive_partitioning=False, low_memory=True)
    step = footer.rows // count + 1
    with _refusing_damage(path.name):
        for start in range(0, max(footer.rows, 1), step):
            yield footer.table(frame.slice(start, step).collect(), start)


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
def _refusing_damage(name: str) -> Iterator[None]:
    from pyarrow import ArrowException

    in_libraries = ArrowException, pl.exceptions.PolarsError, pl.exceptions.PanicException
    try:
        yield
    except InputError:
        raise
    except (*in_libraries, OSError, ValueError, LookupError, TypeError, StopIteration) as error:
        raise InputError(f"{name} is a damaged Parquet file: {error}") from None
