"""What to try after a collapse, as commands that carry the user's own options."""

import os
from collections.abc import Iterator, Sequence
from itertools import chain, count, filterfalse

import click

from versionspace.cli.options import READING_OPTIONS
from versionspace.space import VersionSpace
from versionspace.views.advice import advice_for_a_table, advice_for_wrong_labels, command_line


def collapse_advice(space: VersionSpace) -> Iterator[str]:
    """Nothing, unless the space that the running command made has collapsed."""
    if space.status != "collapsed":
        return
    given = click.get_current_context().params
    yield ""
    yield "What to try next:"
    if given.get("table") is None or given.get("resume"):
        yield from _for_models(space)
        return
    source = [_as_argument(given["table"]), *_options(READING_OPTIONS)]
    yield from advice_for_a_table(space, source, given["language"])


def _for_models(space: VersionSpace) -> Iterator[str]:
    """The examples are in no one table, so the commands start from a model."""
    given = click.get_current_context().params
    if space.examples.extract:
        yield "  This space keeps too few examples to find errors. Give the tables to --best-fit."
    elif given["save"] is not None:
        yield from advice_for_wrong_labels(space, ["--resume", given["save"]])
    elif "models" in given:
        names = chain(["merged.json"], map("merged-{}.json".format, count(2)))
        unused = next(filterfalse(os.path.lexists, names))
        yield "  First save the examples together:"
        yield command_line("merge", *map(_as_argument, given["models"]), "--save", unused)
        yield from advice_for_wrong_labels(space, ["--resume", unused])
    else:
        table = [] if given["table"] is None else [_as_argument(given["table"])]
        yield from advice_for_wrong_labels(
            space, [*table, *_options([*READING_OPTIONS, "--resume"])]
        )
    yield "  If the concept is no single conjunction, give all the examples to `rules` or `tree`."


def _options(names: Sequence[str]) -> Iterator[str]:
    given = click.get_current_context().params
    for name in names:
        values = given.get(name.removeprefix("--"))
        for value in [values] if isinstance(values, str) else values or ():
            yield from (name, value)


def _as_argument(path: str) -> str:
    return f"./{path}" if path.startswith("-") and path != "-" else path
