"""`versionspace learn`: the version space of a table."""

from typing import Any

import click

from versionspace.cli.options import json_option, limit_option, save_option, table_options
from versionspace.cli.output import print_json, print_lines


@click.command("learn")
@click.argument("table")
@table_options
@save_option
@click.option("--trace", is_flag=True, help="Show S and G after each example, and why they change.")
@limit_option
@json_option
def command(
    table: str,
    reading: dict[str, Any],
    save: str | None,
    trace: bool,
    limit: int | None,
    as_json: bool,
) -> None:
    """Find the hypotheses that fit the examples in TABLE, and print S and G."""
    from versionspace import bridge

    bridge.start("status", "columns")

    from versionspace.reading import read_examples
    from versionspace.space import VersionSpace
    from versionspace.views.space import space_json, space_lines

    space = VersionSpace.of(read_examples(table, **reading))
    if save is not None:
        space.save(save)
    if as_json:
        print_json(space_json(space, limit, trace=trace))
    else:
        print_lines(space_lines(space, limit, trace=trace))
