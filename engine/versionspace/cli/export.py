"""`versionspace export`: a model as Prolog or SQL, or its trace as a worked solution."""

import sys

import click

from versionspace.cli.options import check_against_inputs


@click.command("export")
@click.argument("model")
@click.option(
    "--to",
    type=click.Choice(["prolog", "clauses", "sql", "markdown", "latex"], False),
    required=True,
    help="The language to write.",
)
@click.option("--output", metavar="FILE", help="Write here, not to standard output.")
@click.option(
    "--table", "table_name", metavar="NAME", default="data", help="SQL: the table to query."
)
def command(model: str, to: str, output: str | None, table_name: str) -> None:
    """Write MODEL as Prolog for plain swipl, as an SQL query, or as a worked solution."""
    if output is not None:
        check_against_inputs(output, None, model)

    from versionspace.files import write_file
    from versionspace.models import export, load

    text = export(load(model), to, table_name)
    if output is None:
        sys.stdout.write(text)
    else:
        write_file(output, text)
