"""The best fit on noisy tables, beside learning from the same tables with clean labels."""

import math
from collections.abc import Iterable

import numpy as np
import polars as pl

import versionspace
from benchmarks.harness import VERSIONSPACE, Options, Row, best_of, time_command
from benchmarks.suites._tables import planted_box


def _planted(rows: int, values: int) -> tuple[pl.DataFrame, pl.DataFrame, dict[str, str]]:
    """The clean table, the noisy table, and the five conditions."""
    rng = np.random.default_rng(values)
    codes = rng.integers(values, size=(20, rows))
    attributes, wanted = rng.permutation(20)[:5], rng.integers(values, size=5)
    positive = (codes[attributes] == wanted[:, None]).all(axis=0)
    names = np.array([f"v{value}" for value in range(values)])
    table = pl.DataFrame({f"x{index}": names[column] for index, column in enumerate(codes)})
    clean, noisy = (
        table.with_columns(label=pl.Series(np.where(signs, "yes", "no")))
        for signs in (positive, positive ^ (rng.random(rows) < 0.1))
    )
    return clean, noisy, {f"x{a}": f"v{v}" for a, v in zip(attributes, wanted, strict=True)}


def _against_learn(rows: int, values: int, options: Options) -> Iterable[Row]:
    clean, noisy, concept = _planted(rows, values)
    ours = best_of(lambda: versionspace.best_fit(noisy))
    learned = best_of(lambda: versionspace.learn(clean).status)
    assert ours.result.optimal and ours.result.hypothesis.to_json() == concept
    positives = (clean["label"] == "yes").sum() / rows
    work = f"Best fit, {rows:,} rows of {values} values, {positives:.2%} positive, 10% flipped"
    yield Row(work, ours, "learn, none flipped", learned)
    paths = options.scratch / "clean.csv", options.scratch / "noisy.csv"
    clean.write_csv(paths[0])
    noisy.write_csv(paths[1])
    learned = time_command(VERSIONSPACE, "learn", paths[0])
    ours = time_command(VERSIONSPACE, "learn", paths[1], "--best-fit")
    yield Row(f"{work}, as a command", ours, "learn, none flipped", learned, within=3)


def _noisy_box(rows: int) -> Row:
    """Six ends among eight columns of real numbers, with no limit on the steps."""
    table = planted_box(rows, 8)
    is_flipped = np.random.default_rng(1).random(rows) < 0.1
    positive = (table["class"] == "yes").to_numpy() ^ is_flipped
    table = table.with_columns(pl.Series("class", np.where(positive, "yes", "no")))
    ours = best_of(lambda: versionspace.best_fit(table, budget=math.inf), 1)
    assert ours.result.optimal and ours.result.errors <= is_flipped.sum()
    work = f"Best fit, proved, a box in {rows:,} rows of 8 real columns, 10% flipped"
    return Row(work, ours, note=f"{ours.result.steps:,} steps")


def run(options: Options) -> Iterable[Row]:
    for values in (2, 3) if options.quick else (2, 3, 4):
        yield from _against_learn(20_000 if options.quick else 100_000, values, options)
    for rows in (1000,) if options.quick else (1000, 10_000):
        yield _noisy_box(rows)
