"""Run benchmark suites and print a Markdown table for each."""

import importlib
import pkgutil
import tempfile
import traceback
from pathlib import Path

import click

from benchmarks import report, suites
from benchmarks.harness import Options, Skip

SUITES = [module.name for module in pkgutil.iter_modules(suites.__path__) if module.name[0] != "_"]


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(SUITES))
@click.option(
    "--data",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The folder of public data sets.",
)
@click.option("--quick", is_flag=True, help="Use small inputs, to see that everything runs.")
def main(names: tuple[str, ...], data: Path | None, quick: bool) -> None:
    """Time versionspace and its peers, in the suites named or else in all."""
    click.echo(report.machine())
    if quick:
        click.echo("\nA quick run: its inputs are too small to judge the targets by.")
    broken = []
    for name in names or SUITES:
        click.echo(f"\n## {name}\n\n{report.HEADER}")
        try:
            with tempfile.TemporaryDirectory() as scratch:
                suite = importlib.import_module(f"{suites.__name__}.{name}")
                for row in suite.run(Options(data, quick, Path(scratch))):
                    click.echo(report.table_line(row))
        except Skip as reason:
            click.echo(f"\nThe rest is skipped: {reason}.")
        except Exception:
            traceback.print_exc()
            broken.append(name)
    if broken:
        raise click.ClickException(f"These suites broke: {', '.join(broken)}.")


if __name__ == "__main__":
    main()
