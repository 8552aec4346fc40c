"""`versionspace tree`: a decision tree for a table."""

from typing import Any

import click

from versionspace.cli.options import budget_option, json_option, save_option, table_options
from versionspace.cli.output import print_json, print_lines
from versionspace.cli.progress import progress_bar


@click.command("tree")
@click.argument("table")
@table_options
@save_option
@click.option("--no-prune", is_flag=True, help="The textbook's ID3: plain gain, and no pruning.")
@click.option("--smallest", is_flag=True, help="The fewest errors, and then the fewest tests.")
@click.option("--max-depth", type=click.IntRange(0), metavar="N", help="The most tests on a path.")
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
    """Grow a decision tree for the examples in TABLE. By default it is pruned, as in C4.5."""
    if options["budget"] is not None and not options["smallest"]:
        raise click.UsageError("--budget limits the search for the smallest tree: add --smallest.")

    from versionspace import bridge

    bridge.start("hypotheses/candidates", "hypotheses/columns")

    from versionspace.learners.classes import read_classes
    from versionspace.learners.trees import learn_tree
    from versionspace.views.tree import tree_json, tree_lines

    examples = read_classes(table, **reading)
    with progress_bar("Searching") as progress:
        tree = learn_tree(examples, prune=not no_prune, progress=progress, **options)
    if save is not None:
        tree.save(save)
    if as_json:
        print_json(tree_json(tree, examples, trace=trace, rules=rules))
    else:
        print_lines(tree_lines(tree, examples, trace=trace, rules=rules))
