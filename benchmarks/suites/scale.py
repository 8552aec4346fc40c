"""Tables read in batches, and partitions on a local Dask cluster."""

import os
import pickle
import subprocess
import time
from collections.abc import Iterable
from pathlib import Path

import versionspace
from benchmarks.harness import VERSIONSPACE, Options, Row, Timing, best_of
from benchmarks.suites._tables import planted_text
from versionspace.reading.formats.frames import from_polars
from versionspace.reading.training import TrainingOptions
from versionspace.space.scale.excerpts import Plan

_FILES = 10


def run(options: Options) -> Iterable[Row]:
    rows = 5_000 if options.quick else 500_000
    folder = options.scratch / "parts"
    folder.mkdir()
    small, large = _write(options.scratch, folder, rows)
    model = options.scratch / "model.json"
    for few, many in zip(small, large, strict=True):
        for name, words in [("learn", ["--save", model]), ("classify", [model])]:
            (ours, peak), (theirs, base) = (_measured(name, *words, path) for path in (many, few))
            yield Row(
                f"`{name}`, {few.suffix[1:]}, {_FILES * rows:,} rows",
                ours,
                "a tenth of the rows",
                theirs,
                target="at most 11× the time and 2× the memory",
                met=ours <= 11 * theirs and peak <= 2 * base,
                note=f"{peak:,.0f} MB against {base:,.0f} MB",
            )
    if not options.quick:
        yield _on_two_workers(folder, rows)


def _write(scratch: Path, folder: Path, rows: int) -> tuple[list[Path], list[Path]]:
    import polars as pl

    small = [scratch / "small.csv", scratch / "small.parquet"]
    large = [scratch / "large.csv", scratch / "large.parquet"]
    for seed in range(_FILES):
        planted_text(rows, seed=seed).write_parquet(folder / f"{seed}.parquet")
    for paths, source in [(small, folder / "0.parquet"), (large, folder)]:
        pl.scan_parquet(source).sink_csv(paths[0])
        pl.scan_parquet(source).sink_parquet(paths[1])
    return small, large


def _measured(*words: str | Path) -> tuple[float, float]:
    """The seconds and the peak resident megabytes of a command."""
    start, peak = time.perf_counter(), 0
    with subprocess.Popen([VERSIONSPACE, *words], stdout=subprocess.DEVNULL) as process:
        status = Path(f"/proc/{process.pid}/status")
        while process.poll() is None:
            lines = status.read_text().splitlines() if status.exists() else []
            peak = max([peak, *(int(line.split()[1]) for line in lines if "VmHWM" in line)])
            time.sleep(0.01)
    assert process.returncode == 0
    return time.perf_counter() - start, peak / 1024


def _on_two_workers(folder: Path, rows: int) -> Row:
    import dask.dataframe as dd
    from distributed import Client

    def timed(workers: int) -> Timing:
        # One thread each, or a single worker would use both cores through polars.
        os.environ["POLARS_MAX_THREADS"] = "1"
        local = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
        try:
            with Client(n_workers=workers, **local):
                return best_of(lambda: versionspace.learn(dd.read_parquet(folder)).status)
        finally:
            del os.environ["POLARS_MAX_THREADS"]

    part = from_polars(planted_text(rows))
    plan = Plan.of(TrainingOptions(), TrainingOptions().read(part), keeps_negatives=True)
    sent = len(pickle.dumps(plan.excerpt(part)))
    note = f"a partition of {rows:,} rows sends {sent:,} bytes"
    return Row(
        f"Dask, {_FILES * rows:,} rows, two workers", timed(2), "one worker", timed(1), note=note
    )
