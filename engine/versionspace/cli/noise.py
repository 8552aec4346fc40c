"""What `versionspace learn` offers for examples that no hypothesis fits."""

import os
from typing import TYPE_CHECKING, Any

import click

from versionspace.cli.options import combined
from versionspace.cli.output import print_json, print_lines, print_note
from versionspace.cli.paths import check_output
from versionspace.cli.progress import progress_bar
from versionspace.cli.values import Whole
from versionspace.cli.weights import weight_options

if TYPE_CHECKING:
    from versionspace.language import Language

FIT_OPTIONS = [
    "--best-fit",
    "--top",
    "--remaining",
    "--certainty",
    "--balance",
    "--sample-weight",
    "--class-weight",
]
"""Any of these asks for a best fit."""

noise_options = combined(
    [
        click.option(
            "--best-fit", is_flag=True, help="Find the one hypothesis with the fewest errors."
        ),
        click.option("--top", type=Whole(1), help="Best fit: list the best N hypotheses."),
        click.option(
            "--remaining",
            is_flag=True,
            help="Best fit: drop the examples that it gets wrong, and find the space of the rest.",
        ),
        click.option(
            "--certainty",
            metavar="COLUMN",
            help="Best fit: weigh each example by this column, from 1 (surely positive) to -1.",
        ),
        click.option(
            "--balance",
            type=float,
            metavar="F",
            help="Best fit: from 0, where only excluding negatives counts, to 1, where only "
            "covering positives does.  [default: 0.5]",
        ),
        weight_options,
        click.option(
            "--rough",
            is_flag=True,
            help="Where equal instances have both labels, find two spaces: the certain one takes "
            "them as negative, and the possible one as positive.",
        ),
    ]
)


def run_best_fit(
    table: object,
    options: dict[str, Any],
    remaining: bool,
    save: str | None,
    limit: int | None,
    as_json: bool,
) -> None:
    from versionspace.learners.noise import best_fit
    from versionspace.views.fit import fit_json, fit_lines

    with progress_bar("Searching; Ctrl-C keeps the best so far") as progress:
        fit = best_fit(table, **options, progress=progress)
    space = fit.space() if remaining else None
    if save is not None:
        (fit if space is None else space).save(save)
    if as_json:
        print_json(fit_json(fit, space, limit))
    else:
        print_lines(fit_lines(fit, space, limit))


def run_rough(
    table: object,
    reading: dict[str, Any],
    language: "Language | None",
    save: str | None,
    limit: int | None,
    as_json: bool,
) -> None:
    """The two spaces are saved beside each other, under names made from `save`."""
    from versionspace.learners.noise import rough_spaces
    from versionspace.views.rough import rough_json, rough_lines

    paths = {}
    if save is not None:
        stem, suffix = os.path.splitext(save)
        paths = {name: f"{stem}.{name}{suffix}" for name in ("certain", "possible")}
    for path in paths.values():
        check_output(path, language)
    spaces = rough_spaces(table, **reading)
    for name, path in paths.items():
        getattr(spaces, name).save(path)
        print_note(f"Saved the {name} space as {path}.")
    if as_json:
        print_json(rough_json(spaces, limit))
    else:
        print_lines(rough_lines(spaces, limit))
