"""`versionspace tree`: a decision tree for a table."""

from typing import Any

import click

from versionspace.cli.command import Command
from versionspace.cli.options import (
    READING_SECTION,
    budget_option,
    json_option,
    reading_options,
    save_option,
)
from versionspace.cli.output import print_json, print_lines
from versionspace.cli.paths import check_output
from versionspace.cli.progress import progress_bar
from versionspace.cli.values import Whole
from versionspace.cli.weights import weight_options


@click.command(
    "tree",
    cls=Command,
    short_help="Grow a decision tree from a table.",
    prolog=["hypotheses/candidates", "hypotheses/columns"],
    needs={"--budget": ("--smallest",)},
    excludes={"--no-prune": ("--smallest",)},
    sections=READING_SECTION,
)
@click.argument("table")
@reading_options
@weight_options
@save_option
@click.option(
    "--no-prune",
    is_flag=True,
    help="Grow the textbook's ID3 tree: by plain information gain, and unpruned.",
)
@click.option(
    "--smallest",
    is_flag=True,
    help="Search for the tree with the fewest errors, and then the fewest tests.",
)
@click.option("--max-depth", type=Whole(), help="The most tests from the root to a leaf.")
@click.option("--max-leaves", type=Whole(1), help="The most leaves.")
@budget_option
@click.option("--trace", is_flag=True, help="Show each node's examples, entropy, gains and ties.")
@click.option("--rules", is_flag=True, help="Print the tree as a list of rules.")
@json_option
def command(
    table: str,
    reading: dict[str, Any],
    save: str | None,
    no_prune: bool,
    trace: bool,
    rules: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Grow a decision tree for the examples in TABLE. By default it is pruned."""
    if save is not None:
        check_output(save, reading["language"])

    from versionspace.learners.classes import read_classes
    from versionspace.learners.trees import learn_tree
    from versionspace.views.tree import tree_json, tree_lines

    weights = {name: options.pop(name) for name in ("sample_weight", "class_weight")}
    examples = read_classes(table, **reading, **weights)
    with progress_bar("Searching") as progress:
        tree = learn_tree(examples, prune=not no_prune, progress=progress, **options)
    if save is not None:
        tree.save(save)
    if as_json:
        print_json(tree_json(tree, examples, trace=trace, rules=rules))
    else:
        print_lines(tree_lines(tree, examples, trace=trace, rules=rules))
