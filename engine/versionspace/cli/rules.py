"""`versionspace rules`: a list of rules for the classes of a table."""

from typing import Any

import click

from versionspace.cli.options import json_option, limit_option_for, save_option, table_options
from versionspace.cli.output import print_json, print_lines


@click.command("rules")
@click.argument("table")
@table_options
@save_option
@click.option("--exact", is_flag=True, help="Make no error that the language can avoid.")
@click.option("--max-rules", type=click.IntRange(min=0), metavar="N", help="The most rules.")
@click.option(
    "--max-conditions", type=click.IntRange(min=1), metavar="N", help="The most in one rule."
)
@click.option("--incremental", is_flag=True, help="Open and split blocks, example by example.")
@click.option("--spaces", is_flag=True, help="Show S and G of each rule's own space.")
@limit_option_for("members of each S and G to list", 5)
@json_option
def command(
    table: str,
    reading: dict[str, Any],
    save: str | None,
    incremental: bool,
    spaces: bool,
    limit: int | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Learn rules for the classes in TABLE. The first rule that matches gives the label."""
    if incremental and (options["max_rules"], options["max_conditions"]) != (None, None):
        raise click.UsageError("--incremental takes no limit on rules or conditions.")
    from versionspace import bridge

    bridge.start("hypotheses/candidates", "hypotheses/columns")

    from versionspace.learners.rules import learn_rules
    from versionspace.reading import read_examples
    from versionspace.views.rules import rules_json, rules_lines

    if incremental:
        from versionspace.learners.rules.dynamic import DynamicSpace

        rules = DynamicSpace.of(read_examples(table, **reading)).rule_set()
    else:
        rules = learn_rules(table, **reading, **options)
    if save is not None:
        rules.save(save)
    if as_json:
        print_json(rules_json(rules, spaces=spaces, limit=limit))
    else:
        is_tolerant = not (incremental or options["exact"])
        print_lines(rules_lines(rules, spaces=spaces, limit=limit, is_tolerant=is_tolerant))
