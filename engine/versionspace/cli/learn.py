"""`versionspace learn`: the version space of a table."""

from typing import Any

import click

from versionspace.cli.advice import collapse_advice
from versionspace.cli.noise import Noise, noise_options
from versionspace.cli.options import (
    check_against_inputs,
    json_option,
    limit_option,
    save_option,
    table_options,
)
from versionspace.cli.output import print_json, print_lines
from versionspace.cli.resuming import resume_option, resumed


@click.command("learn")
@click.argument("table", metavar="TABLE", required=False)
@table_options
@resume_option
@save_option
@click.option("--trace", is_flag=True, help="Show S and G after each example, and why they change.")
@noise_options
@limit_option
@json_option
def command(
    table: str | None,
    reading: dict[str, Any],
    resume: str | None,
    save: str | None,
    trace: bool,
    noise: Noise,
    limit: int | None,
    as_json: bool,
) -> None:
    """Find the hypotheses that fit the examples in TABLE, and print S and G."""
    if table is None and resume is None:
        raise click.UsageError("Missing argument 'TABLE'.")
    if noise and resume and save:
        check_against_inputs(save, None, resume)
    source = table if resume is None else resumed(resume, table, reading)[0]
    if noise:
        noise.run(source, reading, save, limit, as_json)
        return

    from versionspace import bridge

    bridge.start("status", "columns")

    from versionspace.reading import read_examples
    from versionspace.space import VersionSpace
    from versionspace.views.space import space_json, space_lines

    space = VersionSpace.of(read_examples(source, **reading))
    if save is not None:
        space.save(save)
    if as_json:
        print_json(space_json(space, limit, trace=trace))
    else:
        print_lines(space_lines(space, limit, trace=trace))
        print_lines(collapse_advice(space))
