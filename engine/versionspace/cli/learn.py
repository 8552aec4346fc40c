"""The commands that make version spaces and best fits: `learn` and `merge`."""

import os
from itertools import chain
from typing import TYPE_CHECKING, Any

import click

from versionspace.cli.arguments import Arguments
from versionspace.cli.command import SPACE_MODULES, subcommand
from versionspace.cli.options import LABELLING, READING, WEIGHTS
from versionspace.cli.output import print_note
from versionspace.cli.progress import status_line

if TYPE_CHECKING:
    from versionspace.reading import Examples
    from versionspace.space import VersionSpace

_SEARCH = f"--top --certainty --balance {WEIGHTS}"
_FIT = f"--best-fit --remaining {_SEARCH}"


@subcommand(
    "Find the hypotheses that fit a table's examples.",
    "[TABLE] --save --resume --trace --limit --budget --json",
    {
        "Reading the table": f"{READING} --stream",
        "If some labels are wrong": "--tolerate --rough",
        "A best fit (each of these asks for one)": _FIT,
    },
    needs=dict.fromkeys(f"{LABELLING} --stream".split(), "TABLE"),
    excludes=dict.fromkeys(_FIT.split(), "--rough --tolerate --trace")
    | {"--rough": "--tolerate --trace --budget"},
    prolog=SPACE_MODULES,
)
def learn(args: Arguments) -> None:
    """Find the hypotheses that cover every positive example in TABLE and no negative one.

    They are the version space. It is printed as its boundaries: S, the most specific hypotheses,
    and G, the most general. TABLE is a CSV, Parquet, Excel, JSON or ARFF file, or - for standard
    input.
    """
    wants_fit = any(option in args.typed for option in _FIT.split())
    if args.table is None and args.resume is None:
        raise click.UsageError("Missing argument 'TABLE'.")
    if wants_fit and not args.remaining and "--limit" in args.typed:
        raise click.UsageError("--limit has no effect on a best fit without --remaining.")
    if wants_fit or args.rough or args.trace or any(args.tolerate or ()):
        if args.stream:
            raise click.UsageError("--stream keeps too few examples for a trace or for errors.")
        args.stream = False
    source, reading, tolerate = args.table, args.reading(), (0, 0)
    # Only a space with all the examples of the resumed one may take its place.
    args.check_output(args.save, reading["language"], [] if wants_fit or args.rough else ["resume"])
    rough_paths = _rough_paths(args.save) if args.rough and args.save else {}
    for path in rough_paths.values():
        args.check_output(path, reading["language"])
    if args.resume is not None:
        (source, tolerate), reading = _resumed(args, **reading), {}
    if wants_fit:
        _best_fit(args, source, reading)
    elif args.rough:
        _rough(args, source, reading, rough_paths)
    else:
        from versionspace.space import VersionSpace
        from versionspace.space.sources import examples_for_space

        with status_line.task("Reading") as progress:
            examples = examples_for_space(source, args.stream, progress, **reading)
        _show_space(args, VersionSpace.of(examples, args.tolerate or tolerate))


@subcommand(
    "Intersect saved spaces.", "MODEL... --save --limit --budget --json", prolog=SPACE_MODULES
)
def merge(args: Arguments) -> None:
    """Find the hypotheses that saved spaces share, as if learning from all their examples."""
    from versionspace.loading import load

    args.check_output(args.save)  # It may be one of the models, since it holds all their examples.
    first, *others = (load(path, "space") for path in args.models)
    _show_space(args, first.merge(*others, names=args.models))


def _show_space(args: Arguments, space: "VersionSpace") -> None:
    from versionspace.cli.advice import collapse_advice
    from versionspace.views.space import space_json, space_lines

    shown = args.values("--limit --budget") | {"trace": "--trace" in args.typed}
    lines = chain(space_lines(space, **shown), collapse_advice(space, args))
    args.show(lines, lambda: space_json(space, **shown), space)


def _best_fit(args: Arguments, source: object, reading: dict[str, Any]) -> None:
    from versionspace.learners.noise import best_fit
    from versionspace.views.noise import fit_json, fit_lines

    search = {name: value for name, value in args.values(_SEARCH).items() if value is not None}
    with status_line.task("Searching (Ctrl-C keeps the best so far)") as progress:
        fit = best_fit(source, **reading, **search, budget=args.budget, progress=progress)
    space = fit.space() if args.remaining else None
    lines = fit_lines(fit, space, args.limit)
    args.show(lines, lambda: fit_json(fit, space, args.limit), fit if space is None else space)


def _rough_paths(save: str) -> dict[str, str]:
    stem, ending = os.path.splitext(save)
    return {name: f"{stem}.{name}{ending}" for name in ("certain", "possible")}


def _rough(args: Arguments, source: object, reading: dict[str, Any], paths: dict[str, str]) -> None:
    from versionspace.learners.noise import rough_spaces
    from versionspace.views.noise import rough_json, rough_lines

    spaces = rough_spaces(source, **reading)
    for name, path in paths.items():
        getattr(spaces, name).save(path)
        print_note(f"Saved the {name} space as {path}.")
    args.show(rough_lines(spaces, args.limit), lambda: rough_json(spaces, args.limit))


def _resumed(
    args: Arguments, language: Any, **labelling: Any
) -> "tuple[Examples, tuple[int, int]]":
    """The saved space's examples followed by the table's, and the errors that it tolerates."""
    from versionspace.loading import load
    from versionspace.space.revising import check_language, pooled
    from versionspace.space.sources import further_examples

    saved = load(args.resume, "space", args.facts)
    if language is not None:
        # Further examples may bring further facts, so those are no difference.
        check_language(
            saved.language.without_facts(), language.without_facts(), args.resume, "--language"
        )
    if args.table is None:
        return saved.examples, saved.tolerate
    stream = False if any(saved.tolerate) else args.stream
    more = further_examples(saved.examples, args.table, stream, **labelling)
    return pooled([saved.examples, more], [args.resume, args.table]), saved.tolerate
