"""What to try after a collapse, as commands that carry the user's own options."""

import os
from collections.abc import Iterator
from itertools import chain, count, filterfalse

from versionspace.cli.arguments import Arguments
from versionspace.cli.options import READING
from versionspace.space import VersionSpace
from versionspace.views.advice import advice_for_a_table, advice_for_wrong_labels, command_line


def collapse_advice(space: VersionSpace, args: Arguments) -> Iterator[str]:
    """Nothing, unless the space that `learn` or `merge` made has collapsed."""
    if space.status != "collapsed":
        return
    yield ""
    yield "What to try next:"
    if "TABLE" in args.typed and not args.resume:
        yield from advice_for_a_table(space, [*_words(args, READING)], args.language)
        return
    # The examples are in no one table, so the commands start from a model.
    if space.examples.extract:
        yield "  This space keeps too few examples to find errors. Give the tables to --best-fit."
    elif args.save is not None:
        yield from advice_for_wrong_labels(space, ["--resume", args.save])
    elif "--resume" in args.typed:
        yield from advice_for_wrong_labels(space, [*_words(args, f"{READING} --resume")])
    else:
        names = chain(["merged.json"], map("merged-{}.json".format, count(2)))
        unused = next(filterfalse(os.path.lexists, names))
        yield "  First save the examples together:"
        yield command_line("merge", *map(_as_argument, args.models), "--save", unused)
        yield from advice_for_wrong_labels(space, ["--resume", unused])
    yield "  If the concept is no single conjunction, give all the examples to `rules` or `tree`."


def _words(args: Arguments, options: str) -> Iterator[str]:
    """The table and these options, as the user gave them."""
    if args.table is not None:
        yield _as_argument(args.table)
    for name, values in args.values(options).items():
        for value in [values] if isinstance(values, str) else values or ():
            yield from (f"--{name}", value)


def _as_argument(path: str) -> str:
    return f"./{path}" if path.startswith("-") and path != "-" else path
