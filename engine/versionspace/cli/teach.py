"""`versionspace teach`: the space asks, and you answer."""

import os
import shlex
from pathlib import Path
from typing import TYPE_CHECKING

import click

from versionspace import interrupts
from versionspace.cli.command import Command
from versionspace.cli.options import (
    budget_option,
    facts_option,
    sheet_option,
    tolerate_option,
)
from versionspace.cli.output import print_lines
from versionspace.cli.paths import check_output, is_language_file
from versionspace.errors import InputError

if TYPE_CHECKING:
    from versionspace.space import VersionSpace


@click.command(
    "teach",
    cls=Command,
    short_help="Teach a concept by answering questions.",
    prolog=[
        "space/status",
        "hypotheses/columns",
        "space/verdict",
        "counting/census",
        "counting/votes",
    ],
)
@click.argument("source", metavar="LANGUAGE|MODEL")
@click.argument("pool", required=False)
@click.option(
    "--save",
    metavar="MODEL",
    help="Where to save after each answer; by default MODEL, or NAME.json for NAME.vsl.",
)
@sheet_option
@facts_option
@tolerate_option
@budget_option
def command(
    source: str,
    pool: str | None,
    save: str | None,
    sheet: str | None,
    facts: tuple[str, ...],
    tolerate: tuple[int, int] | None,
    budget: int | None,
) -> None:
    """Teach a concept by saying whether instances are positive.

    Start from LANGUAGE, a .vsl file, or go on from the saved space MODEL. The questions are about
    rows of the table POOL, or without one about any instances of the language.
    """
    from versionspace.cli.dialogue import Dialogue
    from versionspace.limits import TEACH_STEPS
    from versionspace.reading.training import in_sheet
    from versionspace.space.teaching.lesson import Lesson

    space, path = _start(source, save, facts, tolerate)
    lesson = Lesson(space, in_sheet(pool, sheet), TEACH_STEPS if budget is None else budget)
    dialogue = Dialogue(lesson, path, budget, pool is not None)
    try:
        with interrupts.catching():
            dialogue.run()
    finally:
        if dialogue.has_saved:
            rest = [*([pool] if pool else []), *(["--sheet", sheet] if sheet else [])]
            again = shlex.join(["versionspace", "teach", path, *rest])
            print_lines([f"Saved as {path}." + f" To go on: {again}" * (space.status == "open")])


def _start(
    source: str, save: str | None, facts: tuple[str, ...], tolerate: tuple[int, int] | None
) -> "tuple[VersionSpace, str]":
    """The space to teach, and the file to keep it in."""
    from versionspace.language import Language
    from versionspace.loading import load
    from versionspace.space import VersionSpace

    if not is_language_file(source):
        check_output(save or source, may_replace=["source"])
        space: VersionSpace = load(source, "space", facts)
        return VersionSpace.of(space.examples, tolerate) if tolerate else space, save or source
    language = Language.from_file(source).with_facts(facts)
    path = save or f"{Path(source).stem}.json"
    check_output(path, language)
    if os.path.exists(path):
        raise InputError(
            f"{path} exists, and a new lesson would overwrite it. Go on from it with "
            f"`{shlex.join(['versionspace', 'teach', path])}`, or name another file with --save."
        )
    return VersionSpace(language, tolerate or (0, 0)), path
