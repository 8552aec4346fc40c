"""`versionspace merge`: the hypotheses that several saved spaces share."""

import click

from versionspace.cli.command import SPACE_MODULES, Command
from versionspace.cli.learn import show_space
from versionspace.cli.options import budget_option, json_option, limit_option, save_option
from versionspace.cli.paths import check_output


@click.command("merge", cls=Command, short_help="Intersect saved spaces.", prolog=SPACE_MODULES)
@click.argument("models", metavar="MODEL...", nargs=-1, required=True)
@save_option
@limit_option
@budget_option
@json_option
def command(
    models: tuple[str, ...], save: str | None, limit: int | None, budget: int | None, as_json: bool
) -> None:
    """Find the hypotheses that saved spaces share, as if learning from all their examples."""
    from versionspace.loading import load

    if save is not None:
        check_output(save)  # It may be one of the models, since it holds all their examples.
    first, *others = (load(path, "space") for path in models)
    show_space(first.merge(*others, names=models), save, limit, budget, as_json)
