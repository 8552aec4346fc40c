"""`versionspace query`: the solutions of a Prolog goal about a model."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click

from versionspace.cli.command import Command
from versionspace.cli.options import json_option, limit_option_for
from versionspace.cli.output import print_json, print_note
from versionspace.phrases import harmless

_DEFAULT_LIMIT = 10_000


@click.command(
    "query",
    cls=Command,
    short_help="Solve a Prolog goal about a model.",
    prolog=["library/query", "library/space_goals"],
)
@click.argument("model")
@click.argument("goal")
@limit_option_for("solutions to give", _DEFAULT_LIMIT)
@json_option
def command(model: str, goal: str, limit: int | None, as_json: bool) -> None:
    """Solve a Prolog GOAL about MODEL, such as 'g(H), member(sky=V, H)'.

    A space knows s(H), g(H), hypothesis(H), more_general(H1, H2) and covers(H, Instance). Other
    models know decision(N, H, Label), and all know classify(Instance, Answer). A hypothesis or an
    instance is a list of Attribute=Value.
    """
    from versionspace.loading import load

    most = None if limit is None else limit + 1
    found = load(model).query(goal, most, "data" if as_json else "text")
    kept, count = [], 0
    with _output_diverted(as_json):
        for count, solution in enumerate(found, 1):
            if count == most:
                continue
            if as_json:
                kept.append(solution)
            else:
                bindings = ", ".join(f"{name} = {text}" for name, text in solution.items())
                print(harmless(bindings) or "true", flush=True)
    if as_json:
        print_json(kept)
    elif not count:
        print("false")
    if count == most:
        sys.stdout.flush()
        print_note(f"Cut off after {limit:,} solutions: --limit N or all gives more.")


@contextmanager
def _output_diverted(is_wanted: bool) -> Iterator[None]:
    """Send to standard error even what the programs that a goal starts print."""
    saved = os.dup(1)
    try:
        if is_wanted:
            os.dup2(2, 1)
        yield
    finally:
        os.dup2(saved, 1)
        os.close(saved)
