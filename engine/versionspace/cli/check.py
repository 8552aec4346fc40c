"""`versionspace check`: the size of a language, and what is wrong with it."""

import click

from versionspace.cli.command import Command
from versionspace.cli.options import budget_option, facts_option, json_option, sheet_option
from versionspace.cli.output import print_json, print_lines


@click.command(
    "check",
    cls=Command,
    short_help="Count a language's hypotheses, and test its kinds.",
    prolog=["protocol/trials", "counting/census"],
)
@click.argument("language")
@click.argument("table", required=False)
@sheet_option
@facts_option
@budget_option
@json_option
def command(
    language: str,
    table: str | None,
    sheet: str | None,
    facts: tuple[str, ...],
    budget: int | None,
    as_json: bool,
) -> None:
    """Count the instances and hypotheses of LANGUAGE, a .vsl file, and look for mistakes in it.

    Each kind of attribute is tested for the laws that learning relies on, such as that a more
    general constraint covers more. TABLE gives values to test and to count with.
    """
    from versionspace.logic.laws import check
    from versionspace.reading.training import in_sheet
    from versionspace.space.answers.census import Census, language_census
    from versionspace.views.check import check_json, check_lines
    from versionspace.views.counts import census_json, census_lines

    source = in_sheet(table, sheet)
    found = check(language, source, facts=facts)
    # A kind that breaks a law has no order to count in.
    is_lawful = not any(problem.law for problem in found.problems)
    census = language_census(found.language, source, budget) if is_lawful else Census(None, None)
    if as_json:
        print_json(census_json(census) | check_json(found))
    else:
        print_lines(census_lines(census))
        print_lines(check_lines(found))
