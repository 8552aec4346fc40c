"""One column of a table as it was spelled. All work on it is done per distinct spelling."""

from collections.abc import Iterable, Sequence
from functools import cached_property, partial, reduce
from operator import or_

import numpy as np
import polars as pl
from numpy.typing import NDArray

from versionspace.errors import InputError
from versionspace.tables.columns import Coded, Codes, Rows
from versionspace.tables.spelling import quote, spell
from versionspace.tables.threads import has_threads
from versionspace.terms import MISSING, Value

# Up to this many rows, a Python list is quicker than calls into polars.
_FEW_ROWS = 512
# Up to this many spellings, comparing a column with each is quicker than hashing its cells.
_FEW_SPELLINGS = 5
_SAMPLE_ROWS = 64
_INLINE_BYTES = 12
"""polars keeps longer texts out of line, where comparing with each costs more than hashing."""


class Cells:
    """A polars series of text, categories, booleans, or numbers.

    `mark` is the decimal mark of numbers that were parsed, or spelled here, before they came in.
    """

    def __init__(self, series: pl.Series, mark: str | None = None) -> None:
        self.series = series
        self.mark = mark
        self._spellings: list[str] | None = None
        self._distinct: pl.Series | None = None
        self._masks: list[pl.Series] = []
        self._index: dict[object, int] | None = None
        self._indices: Codes | None = None

    @classmethod
    def of(cls, cells: Sequence[object]) -> "Cells":
        types = set(map(type, cells)) - {type(None)}
        if types == {float}:
            return cls.from_floats(np.array(cells, np.float64))
        texts = cells if types <= {str} else [spell(cell) for cell in cells]
        try:
            return cls(
                pl.Series(texts, dtype=pl.String), mark_of(cells) if float in types else None
            )
        except UnicodeEncodeError as error:
            raise InputError(f"{quote(error.object)} is not valid Unicode. Correct it.") from None

    @classmethod
    def from_codes(cls, distinct: pl.Series, codes: Codes) -> "Cells":
        """The cells at these indices, with null for -1."""
        cells = pl.Series([None], dtype=distinct.dtype).append(distinct).rechunk()
        return cls(cells.gather(pl.Series((codes.astype(np.int32) + 1).view(np.uint32))))

    @classmethod
    def indexed(cls, series: pl.Series, spellings: list[str], indices: Codes) -> "Cells":
        """Text whose `spellings` and `indices` are known already."""
        cells = cls(series)
        cells._spellings, cells._indices = spellings, indices
        return cells

    @classmethod
    def from_floats(cls, numbers: NDArray[np.float64]) -> "Cells":
        return cls(pl.Series(numbers, nan_to_null=True))

    def __len__(self) -> int:
        return len(self.series)

    def __getitem__(self, row: int) -> str:
        return spell(self.series[int(row)]) or ""

    def __reduce__(self) -> tuple[type["Cells"], tuple[pl.Series]]:
        return Cells, (self.series,)

    @property
    def is_text(self) -> bool:
        return not self.series.dtype.is_numeric()

    def take(self, rows: Rows) -> "Cells":
        return Cells(self.series.gather(rows))

    def as_text(self) -> pl.Series:
        if self.is_text or self.series.dtype.is_integer():
            return self.series.cast(pl.String)
        return Cells.from_codes(pl.Series(self.spellings(), dtype=pl.String), self.indices()).series

    def sample(self) -> list[str]:
        """The spellings in a few evenly spaced rows."""
        if self._indices is None:
            return _spell_all(self._sample)
        sampled = dict.fromkeys(self._indices[:: self._stride].tolist())
        return [self.spellings()[index] for index in sampled if index >= 0]

    def spellings(self) -> list[str]:
        """The distinct spellings in order of appearance. Null is none."""
        if self._spellings is None:
            self._distinct = self._find_distinct()
            self._spellings = _spell_all(self._distinct)
        return self._spellings

    def indices(self) -> Codes:
        """For each row, the index of its spelling, or -1 for null."""
        return self.codes(np.arange(len(self.spellings()), dtype=np.int32))

    def counts(self) -> dict[str, int]:
        spellings = self.spellings()
        counts = np.bincount(self.indices() + 1, minlength=len(spellings) + 1)[1:]
        return dict(zip(spellings, counts.tolist(), strict=True))

    def first_row(self, spelling: str) -> int | None:
        rows = (self.as_text() == spelling).arg_true()
        return int(rows[0]) if len(rows) else None

    def first_rows(self, most: int) -> Rows:
        """The row in which each of the first few spellings appears."""
        head = self.series.head(_FEW_ROWS)
        found = len(_distinct(head))
        is_enough = found >= most or found == len(self.spellings())
        return (head if is_enough else self.series).arg_unique()[:most].to_numpy().astype(np.intp)

    def coded(self, values: Sequence[Value]) -> Coded:
        """The column, given the value of each spelling. Rows are coded when they are asked for."""
        distinct = dict.fromkeys(values)
        if len(distinct) == len(values) and MISSING not in distinct:
            lookup = np.arange(len(values), dtype=np.int32)
            return Coded(list(values), partial(self.codes, lookup), len(self))
        merged = Coded.of(values)
        return Coded(merged.values, partial(self.codes, merged.codes), len(self))

    def codes(self, lookup: Codes, rows: Rows | None = None) -> Codes:
        """For each row, the entry of `lookup` for its spelling, and -1 for null."""
        if self._indices is not None:
            indices = self._indices if rows is None else self._indices[rows]
            return np.append(lookup, np.int32(-1)).take(indices)
        if rows is None and self._masks:
            return self._codes_from_masks(lookup)
        self.spellings()
        assert self._distinct is not None
        series = self.series if rows is None else self.series[rows]
        if len(series) <= _FEW_ROWS:
            if self._index is None:
                self._index = {cell: n for n, cell in enumerate(self._distinct.to_list())}
            found = np.array([self._index.get(cell, -1) for cell in series.to_list()], np.intp)
            return np.append(lookup, np.int32(-1))[found]
        enum = pl.Enum(_as_keys(self._distinct))
        found = _as_keys(series).cast(enum).to_physical().to_numpy()
        if series.null_count():
            found = np.nan_to_num(found, nan=-1).astype(np.intp)
        return np.append(lookup, np.int32(-1)).take(found)

    @property
    def _stride(self) -> int:
        # An odd stride does not fall in step with the periods of a generated table.
        return len(self) // _SAMPLE_ROWS | 1

    @cached_property
    def _sample(self) -> pl.Series:
        stride = self._stride
        return _distinct(self.series.gather_every(stride) if stride > 1 else self.series)

    def _find_distinct(self) -> pl.Series:
        if len(self) <= 32 * _FEW_ROWS or len(guess := self._sample) > _FEW_SPELLINGS:
            return _distinct(self.series)
        if guess.dtype == pl.String and (guess.str.len_bytes() > _INLINE_BYTES).sum() > 1:
            return _distinct(self.series)
        masks = [self.series == cell for cell in guess]
        if sum(int(mask.sum()) for mask in masks) + self.series.null_count() < len(self):
            # The sample missed something, often a rare label.
            if not masks or not has_threads():
                return _distinct(self.series)
            rare = _distinct(self.series.filter(~reduce(or_, masks)))
            if len(guess) + len(rare) > _FEW_SPELLINGS:
                return _distinct(self.series)
            masks += [self.series == cell for cell in rare]
            guess = pl.concat([guess, rare])
        order = sorted(range(len(masks)), key=lambda index: _first_true(masks[index]))
        self._masks = [masks[index] for index in order]
        return guess.gather(order)

    def _codes_from_masks(self, lookup: Codes) -> Codes:
        codes = np.full(len(self), -1, np.int8)
        for mask, code in zip(self._masks, lookup.tolist(), strict=True):
            flags = mask.cast(pl.Int8).to_numpy() == 1 if mask.null_count() else mask.to_numpy()
            codes += flags.view(np.int8) * np.int8(code + 1)
        return codes.astype(np.int32)


def mark_of(cells: Iterable[object]) -> str | None:
    """The decimal mark that `spell` writes among these cells, if it writes one."""
    return "." if any(isinstance(cell, float) and cell % 1 > 0 for cell in cells) else None


def _distinct(series: pl.Series) -> pl.Series:
    if len(series) > _FEW_ROWS:
        distinct = series.unique(maintain_order=True)
        return distinct.drop_nulls() if distinct.null_count() else distinct
    cells = dict.fromkeys(series.to_list())
    cells.pop(None, None)
    return pl.Series(list(cells), dtype=series.dtype)


def _as_keys(series: pl.Series) -> pl.Series:
    # Adding zero turns -0.0 into 0.0.
    return (series + 0.0 if series.dtype.is_float() else series).cast(pl.String)


def _spell_all(series: pl.Series) -> list[str]:
    cells = series.to_list()
    return cells if series.dtype == pl.String else [spell(cell) or "" for cell in cells]


def _first_true(mask: pl.Series) -> int:
    head = mask.head(_FEW_ROWS)
    return int((head if head.any() else mask).arg_true()[0])
