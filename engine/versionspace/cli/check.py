"""`versionspace check`: the size of a language, and what is wrong with it."""

import click

from versionspace.cli.options import facts_option, json_option
from versionspace.cli.output import print_json, print_lines


@click.command("check")
@click.argument("language")
@click.argument("table", required=False)
@facts_option
@json_option
def command(language: str, table: str | None, facts: tuple[str, ...], as_json: bool) -> None:
    """Count the hypotheses of LANGUAGE, and test the laws of its kinds, on TABLE if given."""
    from versionspace import bridge

    bridge.start("trials")

    from versionspace.language import Language
    from versionspace.logic.laws import check
    from versionspace.views.check import check_json, check_lines

    found = check(Language.from_file(language).with_facts(facts), table)
    if as_json:
        print_json(check_json(found))
    else:
        print_lines(check_lines(found))
