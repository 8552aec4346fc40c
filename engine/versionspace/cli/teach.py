"""The command `teach`: the space asks, and you answer."""

import os
import shlex
from pathlib import Path

from versionspace import interrupts
from versionspace.cli.arguments import Arguments, is_language_file
from versionspace.cli.command import SPACE_MODULES, subcommand
from versionspace.cli.options import option
from versionspace.cli.output import print_lines
from versionspace.errors import InputError
from versionspace.limits import TEACH_STEPS

_SAVE = "Where to save after each answer; by default MODEL, or NAME.json for NAME.vsl."


@subcommand(
    "Teach a concept by answering questions.",
    "MODEL|LANGUAGE [POOL] --save --tolerate --budget --sheet --facts",
    own=[option("--save MODEL", _SAVE)],
    prolog=SPACE_MODULES,
)
def teach(args: Arguments) -> None:
    """Teach a concept by saying whether instances are positive.

    Start from LANGUAGE, a .vsl file, or go on from the saved space MODEL. The questions are about
    rows of the table POOL, or without one about any instances of the language.
    """
    from versionspace.cli.dialogue import Dialogue
    from versionspace.language import Language
    from versionspace.loading import load
    from versionspace.space import VersionSpace
    from versionspace.space.teaching.lesson import Lesson

    if is_language_file(args.model):
        language = Language.from_file(args.model).with_facts(args.facts)
        args.check_output(path := args.save or f"{Path(args.model).stem}.json", language)
        if os.path.exists(path):
            raise InputError(
                f"{path} exists, and a new lesson would overwrite it. Go on from it with "
                f"`{_going_on(path)}`, or name another file with --save."
            )
        space = VersionSpace(language, args.tolerate or (0, 0))
    else:
        args.check_output(path := args.save or args.model, may_replace=["model"])
        space = load(args.model, "space", args.facts)
        space = VersionSpace.of(space.examples, args.tolerate) if args.tolerate else space
    steps = TEACH_STEPS if args.budget is None else args.budget
    lesson = Lesson(space, args.instances(args.pool, space.evidence.logic.reader), steps)
    dialogue = Dialogue(lesson, path, args.budget, args.pool is not None)
    try:
        with interrupts.catching():
            dialogue.run()
    finally:
        if dialogue.has_saved:
            again = _going_on(path, args.pool, args.sheet and "--sheet", args.sheet)
            print_lines([f"Saved as {path}." + f" To go on: {again}" * (space.status == "open")])


def _going_on(*words: str | None) -> str:
    return shlex.join(["versionspace", "teach", *filter(None, words)])
