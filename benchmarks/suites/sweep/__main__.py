"""Print single cases of the sweep."""

import re
import tempfile
from pathlib import Path

import click

from benchmarks.suites.sweep.entries import ENTRIES
from benchmarks.suites.sweep.shapes import SHAPES
from benchmarks.suites.sweep.worker import cases


@click.command()
@click.argument("shapes", default="")
@click.argument("entries", default="")
@click.option("--scale", default=1.0, help="Multiply the rows by this, to see how time grows.")
def main(shapes: str, entries: str, scale: float) -> None:
    """Time the ENTRIES on the SHAPES. Both are regular expressions."""
    chosen = list(filter(re.compile(entries).search, ENTRIES))
    with tempfile.TemporaryDirectory() as folder:
        for shape in filter(re.compile(shapes).search, SHAPES):
            for entry, seconds, megabytes, failure in cases(shape, chosen, Path(folder), scale):
                click.echo(f"{shape:22}{entry:28}{seconds:6.2f} s{megabytes:6} MB {failure}")


if __name__ == "__main__":
    main()
