"""The options that weigh rows and classes."""

import click

from versionspace.cli.options import combined


def _class_weight(
    context: click.Context, option: click.Parameter, given: tuple[str, ...]
) -> str | dict[str, float] | None:
    if given == ("balanced",):
        return "balanced"
    pairs = [text.rsplit("=", 1) for text in given]
    try:
        return {label: float(weight) for label, weight in pairs} or None
    except ValueError:
        raise click.BadParameter("give balanced, or LABEL=NUMBER for each class.") from None


weight_options = combined(
    [
        click.option(
            "--sample-weight",
            metavar="COLUMN",
            help="Weigh each row by this column. Whole weights count as repeated rows.",
        ),
        click.option(
            "--class-weight",
            metavar="LABEL=W",
            multiple=True,
            callback=_class_weight,
            help="Weigh the rows of one class; repeatable. With the word balanced, all classes "
            "weigh the same.",
        ),
    ]
)
