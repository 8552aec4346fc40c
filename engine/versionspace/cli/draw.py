"""`versionspace draw`: a picture of a model or a language."""

import sys

import click

from versionspace.cli.options import check_against_inputs, output_option


@click.command("draw")
@click.argument("model", metavar="MODEL|LANGUAGE")
@output_option
@click.option(
    "--picture",
    type=click.Choice(
        ["lattice", "rectangles", "sizes", "tree", "coverage", "hypothesis", "taxonomies"], False
    ),
    help="By default, the one that suits the model.",
)
@click.option(
    "--attribute",
    metavar="NAME",
    multiple=True,
    help="Twice for the axes of the rectangles, or to choose taxonomies.",
)
@click.option("--after", type=int, metavar="N", help="Draw the space after its first N examples.")
@click.option("--limit", type=int, metavar="N", help="The most hypotheses, nodes or rules to draw.")
def command(
    model: str,
    output: str | None,
    picture: str | None,
    attribute: tuple[str, ...],
    after: int | None,
    limit: int | None,
) -> None:
    """Draw MODEL, or the taxonomies of LANGUAGE: as SVG, or as the .png or .pdf in --output."""
    if output is None and sys.stdout.isatty():
        raise click.UsageError("Name the picture's file, as in: --output picture.svg")

    from versionspace.language import Language
    from versionspace.models import load
    from versionspace.pictures import draw
    from versionspace.pictures.picture import format_of

    language = Language.from_file(model) if model.lower().endswith(".vsl") else None
    if output is not None:
        check_against_inputs(output, language, model)
        format_of(output)
    drawn = draw(language or load(model), picture, attribute=attribute, after=after, limit=limit)
    if output is None:
        sys.stdout.write(drawn.svg())
    else:
        drawn.save(output)
