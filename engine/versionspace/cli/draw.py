"""`versionspace draw`: a picture of a model or a language."""

import sys

import click

from versionspace.cli.command import SPACE_MODULES, Command
from versionspace.cli.options import output_option
from versionspace.cli.paths import check_output, is_language_file
from versionspace.cli.values import Whole
from versionspace.limits import MAX_DRAWN


@click.command("draw", cls=Command, short_help="Draw a model, or a language's taxonomies.")
@click.argument("source", metavar="MODEL|LANGUAGE")
@output_option
@click.option(
    "--picture",
    type=click.Choice(
        ["lattice", "rectangles", "sizes", "tree", "coverage", "hypothesis", "taxonomies"], False
    ),
    metavar="NAME",
    help="For a space: lattice, rectangles or sizes. For other models: tree, coverage (rules) or "
    "hypothesis (a best fit). For any: taxonomies. By default, the one that suits the model.",
)
@click.option(
    "--attribute",
    metavar="NAME",
    multiple=True,
    help="An axis of the rectangles (give two), or an attribute whose taxonomy to draw.",
)
@click.option("--after", type=Whole(), help="Draw the space after its first N examples.")
@click.option(
    "--limit",
    type=Whole(1, MAX_DRAWN),
    metavar="N",
    help="The most hypotheses, nodes or rules to draw.",
)
def command(
    source: str,
    output: str | None,
    picture: str | None,
    attribute: tuple[str, ...],
    after: int | None,
    limit: int | None,
) -> None:
    """Draw MODEL, or the taxonomies of LANGUAGE, a .vsl file.

    The picture is SVG, or PNG or PDF if the name in --output ends so.
    """
    if output is None and sys.stdout.isatty():
        raise click.UsageError("Name the picture's file, as in: --output picture.svg")

    from versionspace import bridge

    if not is_language_file(source):  # A language is drawn without Prolog.
        bridge.start(*SPACE_MODULES)

    from versionspace.language import Language
    from versionspace.loading import load
    from versionspace.pictures import draw
    from versionspace.pictures.picture import format_of

    language = Language.from_file(source) if is_language_file(source) else None
    if output is not None:
        check_output(output, language)
        format_of(output)
    drawn = draw(language or load(source), picture, attribute=attribute, after=after, limit=limit)
    if output is None:
        sys.stdout.write(drawn.svg())
    else:
        drawn.save(output)
