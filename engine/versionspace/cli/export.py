"""`versionspace export`: a model as Prolog or SQL, or its trace as a worked solution."""

import click

from versionspace.cli.command import Command, is_given
from versionspace.cli.options import output_option
from versionspace.cli.output import print_document
from versionspace.cli.paths import check_ending, check_output


@click.command(
    "export",
    cls=Command,
    short_help="Write a model as Prolog, SQL or a worked solution.",
    prolog=["hypotheses/columns"],
)
@click.argument("model")
@click.option(
    "--to",
    type=click.Choice(["prolog", "language", "clauses", "sql", "markdown", "latex"], False),
    required=True,
    metavar="FORMAT",
    help="prolog: a file for plain swipl. language: the language as a Prolog term. sql: a query "
    "that classifies a table's rows. clauses: the definition of a relational target. markdown, "
    "latex: the steps of a space as a worked solution.",
)
@output_option
@click.option(
    "--table",
    "table_name",
    metavar="NAME",
    default="data",
    show_default=True,
    help="SQL: the table to query.",
)
@click.option(
    "--short", is_flag=True, help="Prolog: write only the model's facts, for the installed pack."
)
def command(model: str, to: str, output: str | None, table_name: str, short: bool) -> None:
    """Write MODEL in a form that needs no Python. For Prolog, MODEL may be a language file."""
    if short and to != "prolog":
        raise click.UsageError("--short has no effect without --to prolog.")
    if to != "sql" and is_given("table_name"):
        raise click.UsageError("--table has no effect without --to sql.")
    if output is not None:
        check_output(output)
        check_ending(
            output, "", f"--to {to} writes text. For a picture or page, use draw or report."
        )

    from versionspace.exports import export
    from versionspace.files import write_file
    from versionspace.language import Language
    from versionspace.loading import load

    is_language = to in ("prolog", "language") and model.lower().endswith((".vsl", ".pl", ".b"))
    subject = Language.from_file(model) if is_language else load(model)
    text = export(subject, to, table_name, short=short)
    if output is None:
        print_document(text)
    else:
        write_file(output, text)
