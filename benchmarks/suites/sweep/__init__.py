"""Every entry point on each shape of table that users bring.

Commands run inside a worker, so their times leave out the start of Python.
`python -m benchmarks.suites.sweep` prints single cases.
"""

from collections.abc import Iterable
from statistics import median

from benchmarks.harness import Options, Row
from benchmarks.suites.sweep.entries import ENTRIES
from benchmarks.suites.sweep.shapes import SHAPES
from benchmarks.suites.sweep.worker import TIME_OUT, cases


def run(options: Options) -> Iterable[Row]:
    for shape in ["tiny"] if options.quick else SHAPES:
        found = list(cases(shape, list(ENTRIES), options.scratch))
        faults = [f"`{c.entry}` {c.failure.partition(':')[0]}" for c in found if c.failure]
        slowest = max(found, key=lambda case: case.seconds)
        facts = [
            f"slowest: `{slowest.entry}`, {slowest.seconds:.2g} s",
            f"peak {max(case.megabytes for case in found):,} MB",
        ]
        yield Row(
            f"Median of {len(found)} entry points, {shape}",
            median(case.seconds for case in found),
            target=f"each answers in {TIME_OUT} s",
            met=not faults,
            note="; ".join(facts + faults),
        )
