"""`versionspace learn`: the version space of a table."""

from typing import Any

import click

from versionspace.cli.advice import collapse_advice
from versionspace.cli.combinations import is_given
from versionspace.cli.noise import Noise, noise_options
from versionspace.cli.options import (
    check_against_inputs,
    json_option,
    limit_option,
    save_option,
    stream_option,
    table_options,
    tolerate_option,
)
from versionspace.cli.output import print_json, print_lines
from versionspace.cli.progress import progress_bar
from versionspace.cli.resuming import resume_option, resumed


@click.command("learn")
@click.argument("table", metavar="TABLE", required=False)
@table_options
@resume_option
@save_option
@click.option("--trace", is_flag=True, help="Show S and G after each example, and why they change.")
@stream_option
@tolerate_option
@noise_options
@limit_option
@json_option
def command(
    table: str | None,
    reading: dict[str, Any],
    resume: str | None,
    save: str | None,
    trace: bool,
    stream: bool | None,
    tolerate: tuple[int, int] | None,
    noise: Noise,
    limit: int | None,
    as_json: bool,
) -> None:
    """Find the hypotheses that fit the examples in TABLE, and print S and G."""
    if table is None and resume is None:
        raise click.UsageError("Missing argument 'TABLE'.")
    if noise.wants_fit and not noise.remaining and is_given("limit"):
        raise click.UsageError("--limit has no effect on a best fit without --remaining.")
    if noise and resume and save:
        check_against_inputs(save, None, resume)
    if noise or trace or any(tolerate or ()):
        if stream:
            raise click.UsageError("--stream keeps too few examples for a trace or for errors.")
        stream = False
    source: object = table
    if resume is not None:
        source, saved = resumed(resume, table, reading, stream)
        reading, tolerate = {}, tolerate or saved.tolerate
    if noise:
        noise.run(source, reading, save, limit, as_json)
        return

    from versionspace import bridge

    bridge.start("space/status", "hypotheses/columns", "counting/census")

    from versionspace.space import VersionSpace
    from versionspace.space.scale.streaming import examples_for_space
    from versionspace.views.space import space_json, space_lines

    with progress_bar("Reading") as progress:
        examples = examples_for_space(source, stream, progress, **reading)
    space = VersionSpace.of(examples, tolerate or (0, 0))
    if save is not None:
        space.save(save)
    if as_json:
        print_json(space_json(space, limit, trace=trace, budget=noise.budget))
    else:
        print_lines(space_lines(space, limit, trace=trace, budget=noise.budget))
        print_lines(collapse_advice(space))
