"""`versionspace export`: a model as Prolog or SQL, or its trace as a worked solution."""

import click

from versionspace.cli.combinations import is_given
from versionspace.cli.options import check_against_inputs, output_option
from versionspace.cli.output import print_document


@click.command("export")
@click.argument("model")
@click.option(
    "--to",
    type=click.Choice(["prolog", "clauses", "sql", "markdown", "latex"], False),
    required=True,
    help="The language to write.",
)
@output_option
@click.option(
    "--table", "table_name", metavar="NAME", default="data", help="SQL: the table to query."
)
def command(model: str, to: str, output: str | None, table_name: str) -> None:
    """Write MODEL as Prolog for plain swipl, as an SQL query, or as a worked solution."""
    if to != "sql" and is_given("table_name"):
        raise click.UsageError("--table has no effect without --to sql.")
    if output is not None:
        check_against_inputs(output, None, model)

    from versionspace.files import write_file
    from versionspace.models import export, load

    text = export(load(model), to, table_name)
    if output is None:
        print_document(text)
    else:
        write_file(output, text)
