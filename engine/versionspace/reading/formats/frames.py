"""Tables that are in memory already: polars and pandas frames, and lists of dicts."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from string import digits
from typing import Any, cast

import polars as pl

from versionspace.columns import Coded, Places
from versionspace.errors import InputError
from versionspace.phrases import quote
from versionspace.reading.cells import Cells, has_threads
from versionspace.reading.formats.layout import check_width
from versionspace.reading.table import IN_MEMORY, Declaration, Table, assemble, check_cells
from versionspace.spelling import BLANKS, name_key, nearest, spell, trim

# Up to this many rows, coding a column of pandas text at once is quicker than asking polars later.
_ROWS_CODED_AT_ONCE = 50_000
_NOMINAL = Declaration("text")
_FEW_KEYS = 30


def from_polars(frame: pl.DataFrame, name: str = IN_MEMORY, places: Places | None = None) -> Table:
    columns = [_polars_cells(series) for series in frame.get_columns()]
    table = assemble(name, frame.columns, columns, places or Places.rows(frame.height))
    categories = {
        trim(name): ordinal(dtype.categories) if isinstance(dtype, pl.Enum) else _NOMINAL
        for name, dtype in frame.schema.items()
        if isinstance(dtype, pl.Enum | pl.Categorical)
    }
    return replace(table, declarations=categories)


def ordinal(categories: Iterable[object]) -> Declaration:
    """The declaration of a column of ordered categories."""
    values = dict.fromkeys(trim(spell(category) or "") for category in categories)
    return Declaration("text", tuple(v for v in values if v not in BLANKS) or None, ordered=True)


def _polars_cells(series: pl.Series) -> Cells:
    dtype = series.dtype
    if dtype in (pl.String, pl.Boolean, pl.Categorical, pl.Enum) or dtype.is_integer():
        return Cells(series)
    if dtype.is_float() and dtype != pl.Float64:
        return Cells.from_floats(series.to_numpy())
    if dtype.is_numeric():
        numbers = series.cast(pl.Float64)
        return Cells.from_floats(numbers.to_numpy()) if numbers.is_nan().any() else Cells(numbers)
    if dtype in (pl.Date, pl.Null):
        return Cells(series.cast(pl.String))
    if dtype == pl.Datetime and has_threads():
        zone = "%:z" if getattr(dtype, "time_zone", None) else ""
        text = series.dt.to_string(f"%Y-%m-%d %H:%M:%S%.f{zone}")
        return Cells(text.str.strip_suffix(" 00:00:00"))
    return Cells.of(series.to_list())


def from_pandas(frame: Any) -> Table:
    names = [" ".join(map(str, n)) if isinstance(n, tuple) else str(n) for n in frame.columns]
    columns = [_pandas_cells(series) for _, series in frame.items()]
    categories = {
        trim(name): ordinal(dtype.categories) if dtype.ordered else _NOMINAL
        for name, dtype in zip(names, frame.dtypes, strict=True)
        if dtype.name == "category"
    }
    table = assemble(IN_MEMORY, names, columns, Places.rows(len(frame)))
    return replace(table, declarations=categories)


def _pandas_cells(series: Any) -> Cells:
    dtype = series.dtype
    if dtype.name == "category":
        categories = _pandas_cells(dtype.categories.to_series())
        return Cells.from_codes(categories.series, series.cat.codes.to_numpy())
    if dtype.name.startswith("Sparse"):
        return _pandas_cells(series.sparse.to_dense())
    if getattr(dtype, "storage", None) == "pyarrow":
        return _arrow_cells(series.array.__arrow_array__())
    if dtype.kind in "biufM" and type(dtype).__module__.startswith("numpy"):
        values = series.to_numpy()
        return _polars_cells(pl.Series(values.astype("M8[us]") if dtype.kind == "M" else values))
    if dtype.kind == "f":
        return Cells.from_floats(series.to_numpy(f"f{dtype.itemsize}", na_value=float("nan")))
    if dtype.kind in "iu" and not series.hasnans:
        return _polars_cells(pl.Series(series.to_numpy(dtype.kind + "8")))
    return Cells.of(series.to_numpy(object, na_value=None).tolist())


def _arrow_cells(chunks: Any) -> Cells:
    series = pl.Series(chunks)
    if str(chunks.type) not in ("string", "large_string") or len(series) > _ROWS_CODED_AT_ONCE:
        return _polars_cells(series)
    coded = chunks.combine_chunks().dictionary_encode()
    indices = coded.indices.fill_null(-1) if coded.null_count else coded.indices
    return Cells(series, Coded(coded.dictionary.to_pylist(), indices.to_numpy(), len(series)))


def from_dicts(
    rows: Sequence[object], name: str = IN_MEMORY, places: Places | None = None
) -> Table:
    """A key that a row lacks is a missing value, unless the row has it misspelt."""
    places = places or Places.rows(len(rows))
    if not all(issubclass(each, Mapping) for each in set(map(type, rows))):
        index = next(n for n, row in enumerate(rows) if not isinstance(row, Mapping))
        raise InputError(
            f"{places[index]} is {quote(str(rows[index]))}, not a mapping from columns to values."
        )
    aligned = list(cast(Sequence[Mapping[Any, Any]], rows))
    keys = set().union(*aligned)
    check_width(name, len(keys))
    check_cells(name, len(rows), len(keys), "Give the rows the same keys, or use Parquet.")
    names = _Names()
    for index, row in enumerate(aligned):
        if len(names.seen) == len(keys):
            break
        if not row.keys() <= names.seen.keys():
            aligned[index] = names.align(row, places[index])
    columns = [Cells.of([row.get(key) for row in aligned]) for key in names.seen]
    return assemble(name, list(map(str, names.seen)), columns, places)


class _Names:
    """The keys of the rows so far, in order of appearance."""

    def __init__(self) -> None:
        self.seen: dict[Any, None] = {}
        self._by_key: dict[str, Any] = {}

    def align(self, row: Mapping[Any, Any], place: str) -> dict[Any, Any]:
        """The row with its keys spelled as earlier rows spell them. The others are new."""
        aligned: dict[Any, Any] = {}
        for key, cell in row.items():
            name = key if key in self.seen else self._by_key.get(name_key(str(key)), key)
            aligned[key if name in row or name in aligned else name] = cell
        new = [key for key in aligned if key not in self.seen]
        # Rows that leave out most keys, as bags of words do, are bound to have some alike.
        if len(self.seen) <= max(2 * len(row), _FEW_KEYS):
            _refuse_misspelt(new, [str(name) for name in self.seen if name not in aligned], place)
        last = next(reversed(self.seen), None)
        self.seen |= dict.fromkeys(new)
        # The last column is taken for the label, so a key that the first row lacks goes before it.
        if last is not None and last == next(reversed(aligned)):
            self.seen[last] = self.seen.pop(last)
        self._by_key |= {name_key(str(key)): key for key in new}
        return aligned


def _refuse_misspelt(new: list[Any], lacking: list[str], place: str) -> None:
    for key in map(str, new if lacking else ()):
        near = nearest(key, lacking, 0.7)
        if near and key.rstrip(digits) != near.rstrip(digits):
            raise InputError(
                f"{place} has {quote(key)} where earlier rows have {quote(near)}. "
                f"Correct it, or give {quote(near)} as missing."
            )
