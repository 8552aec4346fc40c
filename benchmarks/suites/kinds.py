"""A kind written in Prolog against the built-in taxonomy that means the same."""

from collections.abc import Iterable
from itertools import count

import numpy as np
import polars as pl

import versionspace
from benchmarks.harness import Options, Row, best_of

_CLAUSES = """\
most_specific(Code, Code).
parent(Code, Shorter) :- sub_atom(Code, 0, _, 1, Shorter), Shorter \\== c.
"""


def _taxonomy(stem: str) -> str:
    children = (f"{stem}{digit}" for digit in range(10))
    return ", ".join(
        name if len(name) == 4 else f"{name} {{ {_taxonomy(name)} }}" for name in children
    )


def _boundaries(table: pl.DataFrame, text: str) -> list[list[object]]:
    space = versionspace.learn(table, versionspace.Language.parse(text))
    return [[hypothesis.to_json() for hypothesis in boundary] for boundary in (space.S, space.G)]


def run(options: Options) -> Iterable[Row]:
    rows = 100_000 if options.quick else 1_000_000
    numbers = np.random.default_rng(0).integers(0, 1000, rows)
    codes = pl.Series([f"c{number:03}" for number in range(1000)]).gather(numbers)
    table = pl.DataFrame({"code": codes, "class": numbers // 100 == 4})
    runs = count()

    def custom() -> object:
        # A new text is a new kind, so no run profits from the answers of the one before.
        path = options.scratch / "code.pl"
        path.write_text(f"% Run {next(runs)}.\n{_CLAUSES}")
        return _boundaries(table, f'kind code from "{path}"\nattribute code: code')

    ours = best_of(custom)
    built_in = best_of(
        lambda: _boundaries(table, f"attribute code: taxonomy {{ {_taxonomy('c')} }}")
    )
    assert ours.result == built_in.result
    work = f"A kind in two clauses: {rows:,} rows, 1,000 distinct values"
    yield Row(work, ours, "the built-in taxonomy", built_in, within=3)
