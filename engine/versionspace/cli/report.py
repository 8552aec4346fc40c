"""`versionspace report`: one HTML page about a model."""

import os

import click

from versionspace.cli.command import SPACE_MODULES, Command
from versionspace.cli.options import sheet_option
from versionspace.cli.paths import check_ending, check_output


@click.command(
    "report",
    cls=Command,
    short_help="Write an HTML page that steps through a model.",
    prolog=SPACE_MODULES,
)
@click.argument("model")
@click.argument("table", required=False)
@click.option("--output", metavar="FILE.html", required=True, help="The page to write.")
@click.option("--title", metavar="TEXT", help="For the heading; by default the name of MODEL.")
@sheet_option
def command(
    model: str, table: str | None, sheet: str | None, output: str, title: str | None
) -> None:
    """Write one HTML page that explains MODEL, a space example by example. It works offline.

    With TABLE, the reader can pick a row and see its verdict, rule or path marked in the model.
    """
    check_output(output)
    check_ending(output, "html", "Write FILE.html; a browser prints that to PDF as a handout.")

    from versionspace.files import write_file
    from versionspace.loading import load
    from versionspace.pages import report
    from versionspace.reading.training import in_sheet

    write_file(
        output, report(load(model), title or os.path.basename(model), in_sheet(table, sheet))
    )
