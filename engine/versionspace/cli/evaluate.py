"""`versionspace evaluate`: the learners side by side."""

from typing import Any

import click

from versionspace.cli.command import Command
from versionspace.cli.options import READING_SECTION, json_option, reading_options
from versionspace.cli.output import print_json, print_lines
from versionspace.cli.progress import progress_bar
from versionspace.cli.values import Whole
from versionspace.cli.weights import weight_options


@click.command(
    "evaluate",
    cls=Command,
    short_help="Compare the learners by cross-validation.",
    prolog=["hypotheses/candidates", "hypotheses/columns"],
    sections=READING_SECTION,
)
@click.argument("table")
@reading_options
@weight_options
@click.option(
    "--learner",
    "learners",
    type=click.Choice(["majority", "space", "rules", "tree"]),
    metavar="NAME",
    multiple=True,
    help="majority (always the commonest label), space, rules or tree; by default all. Repeatable.",
)
@click.option("--folds", type=Whole(2), default=10, show_default=True, help="The number of folds.")
@click.option(
    "--seed",
    type=Whole(0, 2**32 - 1),
    default=0,
    show_default=True,
    help="Decides which rows share a fold.",
)
@json_option
def command(
    table: str,
    reading: dict[str, Any],
    learners: tuple[str, ...],
    folds: int,
    seed: int,
    as_json: bool,
    sample_weight: str | None,
    class_weight: Any,
) -> None:
    """Compare the learners on TABLE by cross-validation: accuracy, AUC, size and time."""
    from versionspace.learners.classes import read_classes
    from versionspace.learners.evaluation import LEARNERS, cross_validate
    from versionspace.views.evaluation import evaluation_json, evaluation_lines

    examples = read_classes(table, sample_weight=sample_weight, **reading)
    chosen = list(dict.fromkeys(learners or LEARNERS))
    with progress_bar("Cross-validating") as progress:
        results = list(cross_validate(examples, chosen, folds, seed, progress, class_weight))
    if as_json:
        print_json(evaluation_json(results, examples, seed))
    else:
        print_lines(evaluation_lines(results, examples, seed))
