"""`versionspace report`: one HTML page about a model."""

import os

import click

from versionspace.cli.options import check_against_inputs


@click.command("report")
@click.argument("model")
@click.option("--output", metavar="FILE.html", required=True, help="The page to write.")
def command(model: str, output: str) -> None:
    """Write a page that steps through MODEL, and works offline."""
    check_against_inputs(output, None, model)

    from versionspace.files import write_file
    from versionspace.models import load
    from versionspace.pictures import report

    write_file(output, report(load(model), os.path.basename(model)))
