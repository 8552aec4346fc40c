"""The shapes of table that users bring. Each can be made again with other rows."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

from benchmarks.suites._tables import planted_box, planted_text

_GALLERY = Path(__file__).parents[3] / "examples" / "gallery"

Maker = Callable[[int, int], pl.DataFrame]
"""From a number of rows and a seed to a table."""


@dataclass(frozen=True)
class Shape:
    """With no `language`, one is inferred."""

    rows: int
    make: Maker
    language: str | None = None
    tolerate: tuple[int, int] = (0, 0)


def _chances(rows: int, *seed: int) -> np.ndarray:
    return np.random.default_rng([99, *seed]).random(rows)


def _relabelled(table: pl.DataFrame, positive: np.ndarray) -> pl.DataFrame:
    return table.with_columns(pl.Series("class", ["no", "yes"]).gather(positive.astype(int)))


def _text(columns: int, conditions: int = 3) -> Maker:
    return lambda rows, seed: planted_text(rows, columns, conditions, seed)


def _box(columns: int, conditions: int = 3) -> Maker:
    return lambda rows, seed: planted_box(rows, columns, conditions, seed)


def _first_positive(make: Maker, count: int) -> Maker:
    return lambda rows, seed: _relabelled(make(rows, seed), np.arange(rows) < count)


def _flipped(make: Maker, share: float) -> Maker:
    def noisy(rows: int, seed: int) -> pl.DataFrame:
        table = make(rows, seed)
        positive = (table["class"] == "yes").to_numpy()
        return _relabelled(table, positive ^ (_chances(rows, seed) < share))

    return noisy


def _with_gaps(rows: int, seed: int) -> pl.DataFrame:
    """A tenth of the cells are missing."""
    table = planted_text(rows, 12, 3, seed)
    kept = {name: _chances(rows, seed, at) > 0.1 for at, name in enumerate(table.columns[:-1])}
    return table.with_columns(pl.when(pl.Series(keep)).then(name) for name, keep in kept.items())


def _names(column: str, numbers: np.ndarray) -> pl.Series:
    return (column + pl.Series(numbers).cast(pl.String)).alias(column)


def _with_ids(rows: int, seed: int) -> pl.DataFrame:
    ids = _names("id", np.arange(rows) + seed * rows)
    return planted_text(rows, 6, 2, seed).insert_column(0, ids)


def _with_towns(rows: int, seed: int) -> pl.DataFrame:
    """Of 2,000 towns, half are positive."""
    towns = (_chances(rows, seed) * 2_000).astype(int)
    table = planted_text(rows, 4, 3, seed).insert_column(0, _names("town", towns))
    return _relabelled(table, towns < 1_000)


def _dated(rows: int, seed: int) -> pl.DataFrame:
    days = (_chances(rows, seed) * 20_000).astype(np.int32)
    table = planted_text(rows, 4, 1, seed).insert_column(0, pl.Series("day", days).cast(pl.Date))
    return _relabelled(table, (abs(days - 9_000) < 4_000) & (table["a0"] == "amber").to_numpy())


def _addresses(rows: int, seed: int) -> pl.DataFrame:
    octets = np.random.default_rng(seed).integers([8, 0, 0, 0], [12, 256, 2, 2], (rows, 4))
    sources = pl.Series("source", [".".join(map(str, row)) for row in octets.tolist()])
    table = planted_text(rows, 4, 3, seed).insert_column(0, sources)
    return _relabelled(table, (octets[:, 0] == 10) & (octets[:, 1] < 128))


def _part_numbers(rows: int, seed: int) -> pl.DataFrame:
    """Texts such as BD-407. A positive starts with A, and its number with 1."""
    chance = random.Random(seed)
    parts = [
        "".join(
            [*chance.choices("ABCD", k=chance.randint(1, 4)), "-", str(chance.randrange(5_000))]
        )
        for _ in range(rows)
    ]
    table = planted_text(rows, 2, 1, seed).insert_column(0, pl.Series("part", parts))
    return _relabelled(table, table["part"].str.contains("^A.*-1").to_numpy())


def _logins(rows: int, seed: int) -> pl.DataFrame:
    """Logins from one network are positive if they come at night."""
    table, minutes = _addresses(rows, seed), (_chances(rows, seed) * 1_440).astype(int)
    at = pl.Series("at", [f"{minute // 60}:{minute % 60:02}" for minute in minutes.tolist()])
    at_night = (minutes >= 22 * 60) | (minutes < 6 * 60)
    return _relabelled(table.insert_column(1, at), at_night & (table["class"] == "yes").to_numpy())


def _orders(rows: int, seed: int) -> pl.DataFrame:
    """Prices and moments, as a shop's spreadsheet writes them."""
    cents = (_chances(rows, seed) * 500_000).astype(int)
    seconds = (_chances(rows, seed, 1) * 3e7).astype(int) + 1_700_000_000
    table = planted_text(rows, 4, 1, seed).select(
        pl.Series("price", [f"${amount / 100:,.2f}" for amount in cents.tolist()]),
        pl.from_epoch(pl.lit(pl.Series("placed", seconds))).dt.strftime("%Y-%m-%d %H:%M:%S"),
        pl.all(),
    )
    return _relabelled(table, (cents > 200_000) & (table["a0"] == "amber").to_numpy())


def _variables(rows: int, seed: int) -> pl.DataFrame:
    """Ten whole numbers, of which the first three rise in a positive."""
    numbers = np.random.default_rng(seed).integers(100, size=(10, rows))
    table = pl.DataFrame({f"v{at}": column for at, column in enumerate(numbers)})
    return _relabelled(table, (numbers[0] < numbers[1]) & (numbers[1] <= numbers[2]))


def _three_rules(rows: int, seed: int) -> pl.DataFrame:
    table = planted_text(rows, 12, 1, seed)
    amber = (table.drop("class") == "amber").to_numpy()
    return _relabelled(table, amber[:, :6].reshape(rows, 3, 2).all(axis=2).any(axis=1))


def _nominal(count: int) -> str:
    return "".join(f"attribute a{index}: nominal\n" for index in range(count))


_SUBNET = f'kind subnet from "{_GALLERY / "subnet.pl"}"\nattribute source: subnet\n'
_CODES = "include identifiers\nattribute part: code\n"
_LOGINS = "attribute source: ipv4\nattribute at: time\n"
_COMPARISONS = """
for n in 0..9 { column v$n: integer }
for a, b in pairs of columns { attribute $a_$b = compare($a, $b) }
"""

SHAPES = {
    "tiny": Shape(30, _text(5, 1)),
    "wide": Shape(100, _text(2_000, 1)),
    "ids": Shape(100_000, _with_ids),
    "towns, subset": Shape(50_000, _with_towns, "attribute town: subset\n" + _nominal(4)),
    "real": Shape(100_000, _box(8)),
    "real, noisy": Shape(100_000, _flipped(_box(8), 0.05)),
    "real, one positive": Shape(20_000, _first_positive(_box(6), 1)),
    "sorted": Shape(200_000, lambda *made: _text(12)(*made).sort(pl.all(), descending=True)),
    "noisy": Shape(100_000, _flipped(_text(12), 0.05)),
    "missing values": Shape(100_000, _with_gaps),
    "dates": Shape(50_000, _dated, "attribute day: date\n" + _nominal(4)),
    "limit": Shape(50_000, _text(20), _nominal(20) + "limit constraints 4"),
    "tolerant": Shape(100_000, _flipped(_text(20), 1e-5), tolerate=(3, 3)),
    "custom kind": Shape(20_000, _addresses, _SUBNET + _nominal(4)),
    "grammar": Shape(10_000, _part_numbers, _CODES + _nominal(2)),
    "addresses, times": Shape(50_000, _logins, _LOGINS + _nominal(4)),
    "prices, moments": Shape(50_000, _orders),
    "comparisons": Shape(20_000, _variables, _COMPARISONS),
    "several rules": Shape(20_000, _three_rules, _nominal(12) + "limit rules 3"),
}
