"""`versionspace learn`: the version space of a table."""

from typing import TYPE_CHECKING, Any

import click

from versionspace.cli.command import SPACE_MODULES, Command, is_given
from versionspace.cli.noise import FIT_OPTIONS, noise_options, run_best_fit, run_rough
from versionspace.cli.options import (
    LABEL_OPTIONS,
    READING_SECTION,
    budget_option,
    json_option,
    limit_option,
    reading_options,
    save_option,
    stream_option,
    tolerate_option,
)
from versionspace.cli.output import print_json, print_lines
from versionspace.cli.paths import check_output
from versionspace.cli.progress import progress_bar
from versionspace.cli.resuming import resumed

if TYPE_CHECKING:
    from versionspace.space import VersionSpace


@click.command(
    "learn",
    cls=Command,
    short_help="Find the hypotheses that fit a table's examples.",
    prolog=SPACE_MODULES[:1],
    needs=dict.fromkeys([*LABEL_OPTIONS, "--stream"], ("TABLE",)),
    excludes=dict.fromkeys(FIT_OPTIONS, ("--rough", "--tolerate", "--trace"))
    | {"--rough": ("--tolerate", "--trace", "--budget")},
    sections=READING_SECTION
    | {"If some labels are wrong": ["--tolerate", *FIT_OPTIONS, "--rough"]},
)
@click.argument("table", required=False)
@reading_options
@save_option
@click.option(
    "--resume", metavar="MODEL", help="Go on from a saved space. TABLE may then be left out."
)
@click.option("--trace", is_flag=True, help="Show S and G after each example, and why they change.")
@limit_option
@budget_option
@stream_option
@json_option
@tolerate_option
@noise_options
def command(
    table: str | None,
    reading: dict[str, Any],
    save: str | None,
    resume: str | None,
    trace: bool,
    limit: int | None,
    budget: int | None,
    stream: bool | None,
    as_json: bool,
    tolerate: tuple[int, int] | None,
    rough: bool,
    best_fit: bool,
    remaining: bool,
    **search: Any,
) -> None:
    """Find the hypotheses that cover every positive example in TABLE and no negative one.

    They are the version space. It is printed as its boundaries: S, the most specific hypotheses,
    and G, the most general. TABLE is a CSV, Parquet, Excel, JSON or ARFF file, or - for standard
    input.
    """
    search = {name: value for name, value in search.items() if value is not None}
    wants_fit = best_fit or remaining or bool(search)
    if table is None and resume is None:
        raise click.UsageError("Missing argument 'TABLE'.")
    if wants_fit and not remaining and is_given("limit"):
        raise click.UsageError("--limit has no effect on a best fit without --remaining.")
    if wants_fit or rough or trace or any(tolerate or ()):
        if stream:
            raise click.UsageError("--stream keeps too few examples for a trace or for errors.")
        stream = False
    if save is not None:
        # Only a space with all the examples of the resumed one may take its place.
        check_output(save, reading["language"], [] if wants_fit or rough else ["resume"])

    from versionspace import bridge

    bridge.start(*["hypotheses/candidates"] if wants_fit else SPACE_MODULES)
    language = reading["language"]
    source: object = table
    if resume is not None:
        source, saved_tolerance = resumed(resume, table, reading, stream)
        reading, tolerate = {}, tolerate or saved_tolerance
    if wants_fit:
        run_best_fit(source, reading | search | {"budget": budget}, remaining, save, limit, as_json)
    elif rough:
        run_rough(source, reading, language, save, limit, as_json)
    else:
        space = _learned(source, reading, stream, tolerate or (0, 0))
        show_space(space, save, limit, budget, as_json, trace=trace)


def _learned(
    source: object, reading: dict[str, Any], stream: bool | None, tolerate: tuple[int, int]
) -> "VersionSpace":
    from versionspace.space import VersionSpace
    from versionspace.space.sources import examples_for_space

    with progress_bar("Reading") as progress:
        examples = examples_for_space(source, stream, progress, **reading)
    return VersionSpace.of(examples, tolerate)


def show_space(
    space: "VersionSpace",
    save: str | None,
    limit: int | None,
    budget: int | None,
    as_json: bool,
    *,
    trace: bool = False,
) -> None:
    """Save the space if asked to, and print it."""
    from versionspace.cli.advice import collapse_advice
    from versionspace.views.space import space_json, space_lines

    if save is not None:
        space.save(save)
    if as_json:
        print_json(space_json(space, limit, trace=trace, budget=budget))
    else:
        print_lines(space_lines(space, limit, trace=trace, budget=budget))
        print_lines(collapse_advice(space))
