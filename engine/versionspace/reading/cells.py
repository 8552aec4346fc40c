"""One column of a table as it was spelled. All work on it is done per distinct spelling.

The spellings are found at once, in order of appearance. The index of each row's spelling is found
only when it is asked for, since most columns of a long table decide nothing.
"""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any, cast

import numpy as np
import polars as pl
from numpy.typing import NDArray

from versionspace import interrupts
from versionspace.accelerators import masks, pays, thresholds
from versionspace.columns import LARGEST_EXACT, Coded, Codes, Flags, Rows
from versionspace.errors import InputError
from versionspace.phrases import quote
from versionspace.spelling import spell, spell_among_text
from versionspace.terms import Value

_SAMPLE_ROWS = 64
_FEW_ROWS = 512
"""Up to this many rows, a Python list is quicker than calls into polars."""
_PROCESS = os.getpid()

# Importing polars has just installed its own handler of Ctrl-C.
interrupts.reclaim()


def has_threads() -> bool:
    """Whether polars' threads are there to be used.

    They do not survive a fork: in the child, its CSV parser and its expressions (`str`,
    `fill_null`, `replace`) wait for them for ever. So these serve only as shortcuts.
    """
    return os.getpid() == _PROCESS


class Cells:
    """A polars series of text, categories, booleans, or numbers.

    `encoded` is the series by its spellings, where the source has that already.
    """

    def __init__(self, series: pl.Series, encoded: Coded | None = None) -> None:
        self.series = series
        self._given = None if encoded is None else cast(list[str], encoded.values)
        # These are found on first use. cached_property would make the threads of all columns take
        # turns at one lock.
        self._encoded = encoded
        self._counts: list[int] | None = None
        self._sampled: list[Any] | None = None
        self._floats: dict[str, NDArray[np.float64]] = {}

    @classmethod
    def of(cls, cells: Sequence[object]) -> "Cells":
        """A column of any Python values. Unless all are numbers that fit a series, it is text."""
        types = set(map(type, cells)) - {type(None)}
        with suppress(OverflowError, TypeError):
            if types == {int}:
                return cls(pl.Series(cells, dtype=pl.Int64))
            if float in types and types <= {int, float}:
                numbers = np.array(cells, np.float64)
                if int not in types or not (abs(numbers) >= LARGEST_EXACT).any():
                    return cls.from_floats(numbers)
        texts = cells if types <= {str} else [spell_among_text(cell) for cell in cells]
        try:
            return cls(pl.Series(texts, dtype=pl.String))
        except UnicodeEncodeError as error:
            raise InputError(f"{quote(error.object)} is not valid Unicode. Correct it.") from None

    @classmethod
    def from_codes(cls, distinct: pl.Series | Sequence[str | None], codes: Codes) -> "Cells":
        """The cells at these indices, with null for -1."""
        is_series = isinstance(distinct, pl.Series)
        known = pl.Series(distinct, dtype=None if is_series else pl.String)
        cells = pl.Series([None], dtype=known.dtype).append(known).rechunk()
        return cls(cells[np.add(codes, 1, dtype=np.int32).view(np.uint32)])

    @classmethod
    def from_floats(cls, numbers: NDArray[np.floating[Any]]) -> "Cells":
        """A float32 is read as it prints: 0.1, and not 0.10000000149."""
        if numbers.dtype == np.float16:
            numbers = numbers.astype(str).astype(np.float64)
        if numbers.dtype == np.float32:
            return cls(pl.Series(numbers, nan_to_null=True).cast(pl.String).cast(pl.Float64))
        return cls(pl.Series(numbers.astype(np.float64, copy=False), nan_to_null=True))

    @classmethod
    def stacked(cls, parts: Sequence["Cells"]) -> "Cells":
        """The rows of each part in turn."""
        is_uniform = len({cells.series.dtype for cells in parts}) == 1
        series = [cells.series if is_uniform else cells.as_text() for cells in parts]
        return cls(pl.concat([part.alias("") for part in series], rechunk=len(parts) > 16))

    def __len__(self) -> int:
        return len(self.series)

    def __getitem__(self, row: int) -> str:
        return spell(self.series[int(row)]) or ""

    def __reduce__(self) -> tuple[type["Cells"], tuple[pl.Series]]:
        return Cells, (self.series,)

    @property
    def is_text(self) -> bool:
        return not self.series.dtype.is_numeric()

    def take(self, rows: Rows | pl.Series) -> "Cells":
        return Cells(self.series[rows])

    def filter(self, is_kept: Flags) -> "Cells":
        return self if is_kept.all() else Cells(self.series.filter(is_kept))

    def detached(self) -> "Cells":
        """A copy that does not keep alive the text of the column it was taken from."""
        return Cells.of(self.series.to_list()) if self.series.dtype == pl.String else self

    def as_text(self) -> pl.Series:
        if not self.series.dtype.is_float():
            return self.series.cast(pl.String)
        texts = [spell_among_text(float(number)) for number in self.spellings()]
        return Cells.from_codes(texts, self.indices()).series

    def floats(self, mark: str = ".") -> NDArray[np.float64]:
        """The cells that are numbers or plainly spell one, and NaN for the others.

        Text may have this decimal mark, and no other. With "", it must be a whole number.
        """
        if mark not in self._floats:
            series = self.as_text() if self.is_text else self.series
            if self.is_text and has_threads() and any(s.startswith(" ") for s in self.sample()):
                series = series.str.strip_chars(" ")
            if self.is_text and mark == ",":
                pointless = series.set(series.str.contains(".", literal=True), None)
                series = pointless.str.replace(",", ".", literal=True)
            elif self.is_text and mark != ".":
                series = series.cast(pl.Int64, strict=False)
            self._floats[mark] = series.cast(pl.Float64, strict=False).to_numpy()
        return self._floats[mark]

    def hashes(self) -> NDArray[np.uint64]:
        """A well-mixed number for each cell. Nulls and fractions identify nothing, and have 0."""
        numbers = self.floats()
        is_whole = np.floor(numbers) == numbers
        hashes = np.where(is_whole, numbers + 0.5, 0).view(np.uint64)
        hashes = (hashes ^ hashes >> np.uint64(31)) * np.uint64(0x9E3779B97F4A7C15)
        if self.is_text and len(rows := np.flatnonzero(~(abs(numbers) < LARGEST_EXACT))):
            words = self.take(rows).as_text()
            found = words.hash().to_numpy() if has_threads() else list(map(hash, words.to_list()))
            hashes[rows] = np.array(found).astype(np.uint64) * words.is_not_null().to_numpy()
        return hashes

    def sample(self) -> list[str]:
        """The spellings in a few evenly spaced rows, or all if they came encoded and are few."""
        if self._given is not None and len(self._given) <= _SAMPLE_ROWS // 8:
            return list(self._given)
        return self._spelled(list(self._sample()))

    def spellings(self) -> list[str]:
        """The distinct spellings in order of appearance. Null is none."""
        return cast(list[str], self._by_spelling().values)

    def first_spellings(self, count: int) -> list[str]:
        """`spellings()[:count]`, for which the first rows mostly suffice."""
        first = _distinct(self.series.head(8 * count).to_list())
        return (self._spelled(first) if len(first) >= count else self.spellings())[:count]

    def count_distinct(self) -> int:
        """`len(spellings())`, without spelling them."""
        return self.series.n_unique() - bool(self.series.null_count())

    def indices(self) -> Codes:
        """For each row, the index of its spelling, or -1 for null."""
        return self._by_spelling().codes

    def coded(self, values: Sequence[Value]) -> Coded:
        """The column, given the value of each spelling. Rows are coded when they are asked for."""
        return self._by_spelling().renamed(values)

    def mapped(self, number: Callable[[str], float]) -> NDArray[np.float64]:
        """The number of each row's spelling, and NaN for null."""
        return np.array([*map(number, self.spellings()), np.nan])[self.indices()]

    @property
    def is_varied(self) -> bool:
        """Whether this is long text with so many spellings that polars should parse them."""
        is_long = self.is_text and pays(len(self), thresholds.ROWS_WORTH_CASTING) and has_threads()
        return is_long and pays(len(self.sample()), _SAMPLE_ROWS // 6)

    def counts(self) -> dict[str, int]:
        """The rows of each spelling."""
        spellings = self.spellings()
        if self._counts is None:
            counts = np.bincount(self.indices() + 1, minlength=len(spellings) + 1)
            self._counts = counts[1:].tolist()
        return dict(zip(spellings, self._counts, strict=True))

    def where(self, test: Callable[[str], object]) -> Flags:
        """The rows whose spelling passes the test. Null is tested as the empty text."""
        passes = [bool(test(text)) for text in self.spellings()]
        passes.append(self.series.null_count() > 0 and bool(test("")))
        return np.array(passes)[self.indices()] if any(passes) else np.zeros(len(self), np.bool_)

    def first_row(self, spelling: str) -> int | None:
        rows = self.where(spelling.__eq__)
        return int(rows.argmax()) if rows.any() else None

    def first_rows(self) -> Rows:
        """The row in which each spelling first appears."""
        head = self.series.head(_FEW_ROWS)
        firsts = head.arg_unique()
        if len(firsts) - bool(head.null_count()) < len(self.spellings()):
            firsts = self.series.arg_unique()
        return firsts.to_numpy().astype(np.intp)

    def _sample(self) -> list[Any]:
        if self._sampled is None:
            self._sampled = _distinct(self.series[_spaced_rows(len(self))].to_list())
        return self._sampled

    def _by_spelling(self) -> Coded:
        if self._encoded is None:
            self._encoded = self._encode()
        return self._encoded

    def _encode(self) -> Coded:
        series = self.series
        is_long = pays(len(series), thresholds.ROWS_WORTH_MASKS)
        if is_long and (found := masks.of_few_values(series, self._sample())):
            self._counts = [int(mask.sum()) for mask in found.values()]
            codes = partial(masks.codes, series, found)
            return Coded(self._spelled(list(found)), codes, len(series))
        few = series if len(series) <= _FEW_ROWS else series.unique(maintain_order=True)
        distinct = _distinct(few.to_list())
        return Coded(self._spelled(distinct), partial(_codes, series, distinct), len(series))

    def _spelled(self, cells: list[Any]) -> list[str]:
        return cells if self.series.dtype == pl.String else [spell(cell) or "" for cell in cells]


def row_index(rows: Rows) -> pl.Series:
    """Row numbers from 0 in the form that polars gathers by without converting them."""
    return pl.Series(rows, dtype=pl.get_index_type())


@lru_cache(maxsize=4)
def _spaced_rows(length: int) -> pl.Series:
    """The columns of a table share these, which cost more to make than to gather."""
    # An odd stride does not fall in step with the periods of a generated table.
    return row_index(np.arange(0, length, length // _SAMPLE_ROWS | 1))


def _distinct(cells: list[Any]) -> list[Any]:
    distinct = dict.fromkeys(cells)
    distinct.pop(None, None)
    return list(distinct)


def _codes(series: pl.Series, distinct: list[Any], rows: Rows | None) -> Codes:
    """The index among `distinct` of the cell in each of these rows, or in every row."""
    chosen = series if rows is None else series[rows]
    if len(chosen) <= _FEW_ROWS:
        index = dict(zip([None, *distinct], range(-1, len(distinct)), strict=True))
        return np.fromiter(map(index.__getitem__, chosen.to_list()), np.int32, len(chosen))
    enum = pl.Enum(_as_keys(pl.Series(distinct, dtype=series.dtype)))
    codes = _as_keys(chosen).cast(enum).to_physical().to_numpy()
    return (np.nan_to_num(codes, nan=-1) if chosen.null_count() else codes).astype(np.int32)


def _as_keys(series: pl.Series) -> pl.Series:
    # Adding zero turns -0.0 into 0.0.
    return (series + 0.0 if series.dtype.is_float() else series).cast(pl.String)
