"""`versionspace classify`: what a saved model says of each row of a table."""

import shutil
import sys
from functools import partial
from tempfile import SpooledTemporaryFile

import click

from versionspace.cli.command import Command
from versionspace.cli.options import (
    budget_option,
    facts_option,
    json_option,
    limit_option_for,
    sheet_option,
    stream_option,
)
from versionspace.cli.output import print_note
from versionspace.cli.progress import progress_bar
from versionspace.phrases import harmless

_BYTES_IN_MEMORY = 1 << 22


@click.command(
    "classify",
    cls=Command,
    short_help="Give each row of a table a model's verdict or label.",
    prolog=["hypotheses/columns", "space/status", "counting/votes"],
)
@click.argument("model")
@click.argument("table")
@sheet_option
@facts_option
@limit_option_for("rows to show with their values and reasons", 100)
@budget_option
@stream_option
@json_option
def command(
    model: str,
    table: str,
    sheet: str | None,
    facts: tuple[str, ...],
    limit: int | None,
    budget: int | None,
    stream: bool | None,
    as_json: bool,
) -> None:
    """Give each row of TABLE the verdict or label of MODEL.

    A space says positive or negative where all its hypotheses agree, and otherwise unknown, with
    their votes for and against. Rules and trees give a label, and the reason for it.
    """
    from versionspace.loading import load
    from versionspace.reading.training import in_sheet
    from versionspace.views.answers import answers_json, answers_text
    from versionspace.views.classified import answers

    loaded = load(model, facts=facts)
    if budget is not None and loaded.type_name != "space":
        raise click.UsageError(f"--budget is for the votes of a space, and this is {loaded.noun}.")
    # Nothing is printed until every row has been read, so a bad one leaves no half answer.
    with SpooledTemporaryFile(_BYTES_IN_MEMORY, "w+", encoding="utf-8", errors="replace") as held:
        with progress_bar("Classifying") as progress:
            batches = answers(loaded, in_sheet(table, sheet), budget, limit, stream, progress)
            written = answers_json if as_json else partial(answers_text, detailed=limit)
            for piece in written(batches, print_note):
                held.write(harmless(piece))
        held.seek(0)
        shutil.copyfileobj(held, sys.stdout)
    sys.stdout.flush()
