"""What to try after a collapse, as commands that carry the user's own options."""

import os
import shlex
from collections.abc import Iterator, Sequence
from itertools import chain, count, filterfalse
from typing import TYPE_CHECKING

import click

from versionspace.cli.options import READING_OPTIONS

if TYPE_CHECKING:
    from versionspace.space import VersionSpace


def collapse_advice(space: "VersionSpace") -> Iterator[str]:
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
    yield from _for_wrong_labels(space, source)
    yield "  If the concept is no single conjunction, learn rules or a tree:"
    yield _command("rules", *source)
    if not space.language.relational:
        yield _command("tree", *source)
    if space.language.relational:
        helps = "".join(text for text in space.diagnosis if text.startswith("A higher limit helps"))
        limits = [name for name in ("literals", "variables") if f"limit {name}" in helps]
        yield (
            f"  Or add relations to {given['language'] or 'the language'}, "
            f"or raise its limit on {' and '.join(limits) or 'literals'}."
        )
    elif given["language"] is None:
        yield "  For a richer language, save this one as a file, edit it and pass it as --language:"
        yield _command("infer", *source)
    else:
        yield f"  Or enrich {given['language']}: subsets, taxonomies, ranges or derived attributes."


def _for_models(space: "VersionSpace") -> Iterator[str]:
    """The examples are in no one table, so the commands start from a model."""
    given = click.get_current_context().params
    if space.examples.extract:
        yield "  This space keeps too few examples to find errors. Give the tables to --best-fit."
    elif given["save"] is not None:
        yield from _for_wrong_labels(space, ["--resume", given["save"]])
    elif "models" in given:
        names = chain(["merged.json"], map("merged-{}.json".format, count(2)))
        unused = next(filterfalse(os.path.lexists, names))
        yield "  First save the examples together:"
        yield _command("merge", *map(_as_argument, given["models"]), "--save", unused)
        yield from _for_wrong_labels(space, ["--resume", unused])
    else:
        table = [] if given["table"] is None else [_as_argument(given["table"])]
        yield from _for_wrong_labels(space, [*table, *_options([*READING_OPTIONS, "--resume"])])
    yield "  If the concept is no single conjunction, give all the examples to `rules` or `tree`."


def _for_wrong_labels(space: "VersionSpace", source: Sequence[str]) -> Iterator[str]:
    missed, covered = space.tolerate
    yield "  If some labels may be wrong, find the fewest errors, or allow some:"
    yield _command("learn", *source, "--best-fit")
    yield _command("learn", *source, "--tolerate", f"{missed + 1},{covered + 1}")


def _options(names: Sequence[str]) -> Iterator[str]:
    given = click.get_current_context().params
    for name in names:
        values = given.get(name.removeprefix("--"))
        for value in [values] if isinstance(values, str) else values or ():
            yield from (name, value)


def _as_argument(path: str) -> str:
    return f"./{path}" if path.startswith("-") and path != "-" else path


def _command(*words: str) -> str:
    return f"    {shlex.join(['versionspace', *words])}"
