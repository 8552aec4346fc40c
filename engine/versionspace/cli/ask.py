"""`versionspace ask`: the instance whose label would teach a space the most."""

import click

from versionspace.cli.options import budget_option, json_option
from versionspace.cli.output import print_json, print_lines


@click.command("ask")
@click.argument("model")
@click.argument("pool", required=False)
@budget_option
@json_option
def command(model: str, pool: str | None, budget: int | None, as_json: bool) -> None:
    """Find the instance that splits the space in MODEL most evenly, in the table POOL if given."""
    from versionspace import bridge

    bridge.start("space/status", "hypotheses/columns", "space/verdict", "counting/votes")

    from versionspace.models import load
    from versionspace.views.questions import question_json, question_lines

    space = load(model, "space")
    question = space.ask(pool, budget)
    if as_json:
        print_json(question_json(question))
    else:
        print_lines(question_lines(space, question, pool is not None))
