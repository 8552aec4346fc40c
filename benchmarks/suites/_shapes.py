"""Tables of awkward shapes for the sweep."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

from benchmarks.suites._tables import planted_box, planted_text

_GALLERY = Path(__file__).parents[2] / "examples" / "gallery"


@dataclass(frozen=True)
class Shape:
    """`make(rows)` gives the table. With no `language`, one is inferred.

    Where most rows stay on the border, a verdict costs a pass over them, so only the first `asked`
    rows are classified.
    """

    rows: int
    make: Callable[[int], pl.DataFrame]
    language: str | None = None
    tolerate: tuple[int, int] = (0, 0)
    asked: int | None = None


def _chances(rows: int, seed: int = 1) -> np.ndarray:
    return np.random.default_rng(seed).random(rows)


def _relabelled(table: pl.DataFrame, positive: np.ndarray) -> pl.DataFrame:
    return table.with_columns(pl.Series("class", ["no", "yes"]).gather(positive.astype(int)))


def _few(table: pl.DataFrame, count: int) -> pl.DataFrame:
    """Only the first rows are positive."""
    return _relabelled(table, np.arange(len(table)) < count)


def _noisy(table: pl.DataFrame, share: float) -> pl.DataFrame:
    return _relabelled(table, (table["class"] == "yes").to_numpy() ^ (_chances(len(table)) < share))


def _names(column: str, numbers: np.ndarray) -> pl.Series:
    return (column + pl.Series(numbers).cast(pl.String)).alias(column)


def _with_ids(rows: int) -> pl.DataFrame:
    return planted_text(rows, 6, 2).insert_column(0, _names("id", np.arange(rows)))


def _towns(rows: int, share: float) -> pl.DataFrame:
    """Half as many towns as rows. The first town has a tenth of the rows, and a share are good."""
    towns = (_chances(rows) * rows / 2).astype(int) * (_chances(rows, 2) > 0.1)
    table = planted_text(rows, 4).insert_column(0, _names("town", towns))
    return _relabelled(table, towns <= share * rows / 2)


def _dated(rows: int) -> pl.DataFrame:
    days = (_chances(rows) * 20_000).astype(np.int32)
    table = planted_text(rows, 4, 1).insert_column(0, pl.Series("day", days).cast(pl.Date))
    return _relabelled(table, (abs(days - 9_000) < 4_000) & (table["a0"] == "amber").to_numpy())


def _addresses(rows: int) -> pl.DataFrame:
    octets = np.random.default_rng(1).integers([8, 0, 0, 0], [12, 256, 4, 4], (rows, 4))
    sources = pl.Series("source", [".".join(map(str, row)) for row in octets.tolist()])
    table = planted_text(rows, 4).insert_column(0, sources)
    return _relabelled(table, (octets[:, 0] == 10) & (octets[:, 1] < 128))


def _nominal(start: int, stop: int) -> str:
    return "".join(f"attribute a{index}: nominal\n" for index in range(start, stop))


_SUBSET = "attribute town: subset\n" + _nominal(0, 4)
_EITHER = f"either {{\n{_nominal(0, 10)}}} or {{\n{_nominal(10, 20)}}}"
_SUBNET = f'kind subnet from "{_GALLERY / "subnet.pl"}"\nattribute source: subnet\n'

SHAPES = {
    "tiny": Shape(30, lambda rows: planted_text(rows, 5, 1)),
    "wide": Shape(100, lambda rows: planted_text(rows, 2_000, 1)),
    "towns": Shape(120_000, lambda rows: _towns(rows, 0)),
    "towns, subset": Shape(10_000, lambda rows: _towns(rows, 0.5), _SUBSET),
    "towns, no positive": Shape(50_000, lambda rows: _few(_towns(rows, 0), 0), asked=100),
    "ids": Shape(100_000, _with_ids),
    "real": Shape(100_000, lambda rows: planted_box(rows, 8)),
    "real, one positive": Shape(200_000, lambda rows: _few(planted_box(rows, 6), 1), asked=100),
    "real, no positive": Shape(50_000, lambda rows: _few(planted_box(rows, 8), 0), asked=100),
    "text, one positive": Shape(20_000, lambda rows: _few(planted_text(rows, 30), 1), asked=100),
    "sorted": Shape(200_000, lambda rows: planted_text(rows, 12).sort(pl.all(), descending=True)),
    "noisy": Shape(100_000, lambda rows: _noisy(planted_text(rows, 12), 0.05)),
    "dates": Shape(50_000, _dated, "attribute day: date\n" + _nominal(0, 4)),
    "limit": Shape(50_000, planted_text, _nominal(0, 20) + "limit constraints 4"),
    "either": Shape(50_000, planted_text, _EITHER),
    "tolerant": Shape(100_000, lambda rows: _noisy(planted_text(rows), 1e-5), tolerate=(3, 3)),
    "tolerant, real": Shape(20_000, lambda rows: planted_box(rows, 4, 2), tolerate=(1, 1)),
    "custom kind": Shape(5_000, _addresses, _SUBNET + _nominal(0, 4)),
}
