"""The options of `versionspace learn` for examples that no hypothesis fits."""

import functools
import os
from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import Any

import click

from versionspace.cli.options import budget_option, check_against_inputs
from versionspace.cli.output import print_json, print_lines, print_note
from versionspace.cli.progress import progress_bar

_Command = Callable[..., None]

_OPTIONS = [
    click.option("--best-fit", is_flag=True, help="Find the hypothesis with the fewest errors."),
    click.option(
        "--certainty", metavar="COLUMN", help="Best fit: weigh each example by this column."
    ),
    click.option(
        "--balance",
        type=float,
        metavar="F",
        help="Best fit: 1 cares only to cover positives, 0 to exclude negatives.  [default: 0.5]",
    ),
    click.option("--top", type=click.IntRange(1), metavar="N", help="Best fit: list the best N."),
    click.option(
        "--remaining", is_flag=True, help="Best fit: go on to the space of the other examples."
    ),
    budget_option,
    click.option("--rough", is_flag=True, help="Find the certain and the possible space."),
]


@dataclass(frozen=True)
class Noise:
    """What was asked. Any option that only the best fit has asks for a best fit."""

    best_fit: bool
    certainty: str | None
    balance: float | None
    top: int | None
    remaining: bool
    budget: int | None
    rough: bool

    @property
    def _fit_option(self) -> str | None:
        given = {"--best-fit": self.best_fit or None, "--remaining": self.remaining or None}
        values = {"--certainty": self.certainty, "--balance": self.balance, "--top": self.top}
        return next((name for name, value in (given | values).items() if value is not None), None)

    @property
    def wants_fit(self) -> bool:
        return self._fit_option is not None

    def __bool__(self) -> bool:
        return self.wants_fit or self.rough

    def check(self, others: dict[str, Any]) -> None:
        methods = {self._fit_option or "": self.wants_fit, "--rough": self.rough}
        methods |= {f"--{name}": bool(others.get(name)) for name in ("tolerate", "trace")}
        asked = [name for name, is_asked in methods.items() if is_asked]
        if self and len(asked) > 1:
            raise click.UsageError(f"{asked[0]} and {asked[1]} do not go together. Choose one.")

    def run(
        self,
        table: object,
        reading: dict[str, Any],
        save: str | None,
        limit: int | None,
        as_json: bool,
    ) -> None:
        if self.rough:
            _rough(table, reading, save, limit, as_json)
            return
        from versionspace import bridge

        bridge.start("hypotheses/candidates")

        from versionspace.learners.noise import best_fit
        from versionspace.views.fit import fit_json, fit_lines

        given = {name: getattr(self, name) for name in ("certainty", "balance", "top", "budget")}
        options = {name: value for name, value in given.items() if value is not None}
        with progress_bar("Searching; Ctrl-C keeps the best so far") as progress:
            fit = best_fit(table, **reading, **options, progress=progress)
        space = fit.space() if self.remaining else None
        if save is not None:
            (fit if space is None else space).save(save)
        if as_json:
            print_json(fit_json(fit, space, limit))
        else:
            print_lines(fit_lines(fit, space, limit))


def noise_options(command: _Command) -> _Command:
    """Add these options. The command gets them as `noise`, which is true if a method is asked."""

    @functools.wraps(command)
    def with_noise(**given: Any) -> None:
        noise = Noise(**{field.name: given.pop(field.name) for field in fields(Noise)})
        noise.check(given)
        command(noise=noise, **given)

    decorated: _Command = with_noise
    for option in reversed(_OPTIONS):
        decorated = option(decorated)
    return decorated


def _rough(
    table: object, reading: dict[str, Any], save: str | None, limit: int | None, as_json: bool
) -> None:
    from versionspace.learners.noise import rough_spaces
    from versionspace.views.rough import rough_json, rough_lines

    paths = {}
    if save is not None:
        stem, suffix = os.path.splitext(save)
        paths = {name: f"{stem}.{name}{suffix}" for name in ("certain", "possible")}
    for path in paths.values():
        check_against_inputs(path, reading.get("language"))
    spaces = rough_spaces(table, **reading)
    for name, path in paths.items():
        getattr(spaces, name).save(path)
        print_note(f"Saved the {name} space as {path}.")
    if as_json:
        print_json(rough_json(spaces, limit))
    else:
        print_lines(rough_lines(spaces, limit))
