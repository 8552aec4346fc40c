"""`versionspace rules`: a list of rules for the classes of a table."""

from typing import Any

import click

from versionspace.cli.command import Command
from versionspace.cli.options import (
    READING_SECTION,
    budget_option,
    json_option,
    limit_option_for,
    reading_options,
    save_option,
)
from versionspace.cli.output import print_json, print_lines
from versionspace.cli.paths import check_output
from versionspace.cli.progress import progress_bar
from versionspace.cli.values import Whole
from versionspace.cli.weights import weight_options


@click.command(
    "rules",
    cls=Command,
    short_help="Learn a list of rules from a table.",
    prolog=["hypotheses/candidates", "hypotheses/columns"],
    relational=["kinds/clause", "clauses/warnings", "programs/spelling", "hypotheses/columns"],
    needs={"--limit": ("--spaces",)},
    excludes={
        "--incremental": (
            "--exact",
            "--max-rules",
            "--max-conditions",
            "--max-size",
            "--budget",
            "--sample-weight",
            "--class-weight",
        )
    },
    sections=READING_SECTION,
)
@click.argument("table")
@reading_options
@weight_options
@save_option
@click.option(
    "--exact",
    is_flag=True,
    help="Fit every example that the language can. By default, rare cases count as noise.",
)
@click.option("--max-rules", type=Whole(), help="The most rules in the list.")
@click.option("--max-conditions", type=Whole(1), help="The most conditions in one rule.")
@click.option("--max-size", type=Whole(), help="The most conditions in all the rules together.")
@budget_option
@click.option(
    "--incremental",
    is_flag=True,
    help="Learn example by example: keep groups of positives that each have a version space, "
    "and give one rule for each.",
)
@click.option(
    "--spaces",
    is_flag=True,
    help="For each rule, show S and G of the hypotheses that could take its place.",
)
@limit_option_for("members of each S and G to list with --spaces", 5)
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
    """Learn rules for the classes in TABLE. The first rule that matches gives the label.

    For relational examples, or a folder with a problem of Popper, the rules are a Prolog program.
    With --exact it is the smallest that fits; --budget and Ctrl-C give the best so far.
    """
    if save is not None:
        check_output(save, reading["language"])

    from versionspace.learners.rules import learn_rules
    from versionspace.reading import read_examples
    from versionspace.views.rules import rules_json, rules_lines

    if incremental:
        from versionspace.learners.rules.dynamic import DynamicSpace

        rules = DynamicSpace.of(read_examples(table, **reading)).rule_set()
    else:
        with progress_bar("Searching") as progress:
            rules = learn_rules(table, **reading, **options, progress=progress)
    if save is not None:
        rules.save(save)
    if as_json:
        print_json(rules_json(rules, spaces=spaces, limit=limit))
    else:
        is_tolerant = not (incremental or options["exact"])
        print_lines(rules_lines(rules, spaces=spaces, limit=limit, is_tolerant=is_tolerant))
