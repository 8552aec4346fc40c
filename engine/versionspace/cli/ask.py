"""`versionspace ask`: the instance whose label would teach a space the most."""

import click

from versionspace.cli.command import Command
from versionspace.cli.options import budget_option, facts_option, json_option, sheet_option
from versionspace.cli.output import print_json, print_lines
from versionspace.errors import Undecided


@click.command(
    "ask",
    cls=Command,
    short_help="Find the instance whose label would teach a space most.",
    prolog=["space/status", "hypotheses/columns", "space/verdict", "counting/votes"],
)
@click.argument("model")
@click.argument("pool", required=False)
@sheet_option
@facts_option
@budget_option
@json_option
def command(
    model: str,
    pool: str | None,
    sheet: str | None,
    facts: tuple[str, ...],
    budget: int | None,
    as_json: bool,
) -> None:
    """Find the instance to label next: the one that splits the space in MODEL most evenly.

    It is a row of the table POOL, or without one any instance of the language.
    """
    from versionspace.loading import load
    from versionspace.reading.training import in_sheet
    from versionspace.views.questions import question_json, question_lines, undecided_json
    from versionspace.views.words import paragraph

    space = load(model, "space", facts)
    try:
        question = space.ask(in_sheet(pool, sheet), budget)
    except Undecided as error:
        if as_json:
            print_json(undecided_json())
        else:
            print_lines([paragraph(str(error))])
        return
    if as_json:
        print_json(question_json(question))
    else:
        print_lines(question_lines(space, question, pool is not None))
