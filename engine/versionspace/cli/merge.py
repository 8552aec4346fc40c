"""`versionspace merge`: the hypotheses that several saved spaces share."""

import click

from versionspace.cli.advice import collapse_advice
from versionspace.cli.options import budget_option, json_option, limit_option, save_option
from versionspace.cli.output import print_json, print_lines


@click.command("merge")
@click.argument("models", metavar="MODEL...", nargs=-1, required=True)
@save_option
@limit_option
@budget_option
@json_option
def command(
    models: tuple[str, ...], save: str | None, limit: int | None, budget: int | None, as_json: bool
) -> None:
    """Intersect saved spaces, which equals learning from all their examples."""
    from versionspace import bridge

    bridge.start("space/status", "hypotheses/columns")

    from versionspace.models import load
    from versionspace.views.space import space_json, space_lines

    first, *others = (load(path, "space") for path in models)
    space = first.merge(*others, names=models)
    if save is not None:
        space.save(save)
    if as_json:
        print_json(space_json(space, limit, budget=budget))
    else:
        print_lines(space_lines(space, limit, budget=budget))
        print_lines(collapse_advice(space))
