"""One table in every form that an entry point takes: frame, file, model and Prolog terms."""

import subprocess
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import polars as pl

import versionspace as vs
from benchmarks.harness import VERSIONSPACE
from benchmarks.suites.sweep.shapes import Shape
from versionspace.bridge.wire import Encoder

T = TypeVar("T")

_CELLS_ONE_BY_ONE = 50_000
_CELLS_AS_TERMS = 200_000


class Subject:
    """Models are made on demand, and the time for that is kept in `seconds_preparing`."""

    def __init__(self, shape: Shape, folder: Path, clock: Callable[[], float]) -> None:
        self.folder, self._clock, self.seconds_preparing = folder, clock, 0.0
        self.frame, self.unseen = shape.make(shape.rows, 1), shape.make(shape.rows, 2)
        self.table, self.pool = folder / "table.csv", folder / "pool.csv"
        self.frame.write_csv(self.table)
        self.unseen.write_csv(self.pool)
        self.rows = self.frame.head(_CELLS_ONE_BY_ONE // self.frame.width).to_dicts()
        self.reading: dict[str, Any] = {"positive": "yes"}
        if shape.language:
            self.reading["language"] = folder / "language.vsl"
            self.reading["language"].write_text(shape.language)
        self.words = [self.table, *(f"--{key}={value}" for key, value in self.reading.items())]
        self.tolerate = shape.tolerate
        self.tolerating = ["--tolerate={},{}".format(*shape.tolerate)] * any(shape.tolerate)
        self.status = self.space.status

    def learn(self) -> vs.VersionSpace:
        return vs.learn(self.frame, tolerate=self.tolerate, **self.reading)

    @property
    def space(self) -> vs.VersionSpace:
        """Learned afresh, so that no entry gains from what another has cached."""
        return self.prepared(self.learn)

    @cached_property
    def rules(self) -> vs.RuleSet:
        return self.prepared(lambda: vs.learn_rules(self.frame, **self.reading))

    @cached_property
    def tree(self) -> vs.Tree:
        return self.prepared(lambda: vs.learn_tree(self.frame, **self.reading))

    def saved(self, model: str = "space") -> Path:
        """The file of the `space`, `rules` or `tree`."""
        path = self.folder / f"{model}.json"
        self.prepared(lambda: getattr(self, model).save(path))
        return path

    @cached_property
    def prolog_language(self) -> Path:
        """The language as the Prolog library reads it without Python."""
        path = self.folder / "language.pl"
        words = [VERSIONSPACE, "export", self.saved(), "--to=language", "--output", path]
        self.prepared(lambda: subprocess.run(words, capture_output=True, check=True))
        return path

    @cached_property
    def prolog_examples(self) -> Path:
        """A file of the first rows, as `pos(Instance)` and `neg(Instance)`."""
        return self.prepared(self._write_terms)

    def prepared(self, make: Callable[[], T]) -> T:
        before, start = self.seconds_preparing, self._clock()
        made = make()
        self.seconds_preparing = before + self._clock() - start
        return made

    def _write_terms(self) -> Path:
        write, path = Encoder().terms, self.folder / "examples.pl"
        columns = [field.column for field in self.space.language.fields]
        rows = self.frame.select(*columns, "class").head(_CELLS_AS_TERMS // self.frame.width)
        if "price" in columns:  # The library takes numbers, and not their spellings.
            rows = rows.with_columns(pl.col("price").str.replace_all("[$,]", "").cast(float))
        with path.open("w") as terms:
            for row in rows.cast({pl.Date: pl.String}).iter_rows(named=True):
                sign = "pos" if row.pop("class") == "yes" else "neg"
                known = {name: cell for name, cell in row.items() if cell is not None}
                pairs = ",".join(f"{name}=({write([cell])})" for name, cell in known.items())
                print(f"{sign}([{pairs}]).", file=terms)
        return path
