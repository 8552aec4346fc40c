"""What every subcommand does before its own work: check its options, and start Prolog."""

import os
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, TypeAlias

import click
from click.core import ParameterSource

Relation: TypeAlias = Mapping[str, Sequence[str]]
"""For some options, some others, each named as in the help: `--limit`, or `TABLE`."""

SPACE_MODULES = ("hypotheses/columns", "space/status", "counting/census")
"""The Prolog modules that learn and count a space."""

# A second one would look as if it added to the first.
_ONCE = ("--language", "--label", "--positive", "--resume")


class Command(click.Command):
    """A subcommand that refuses an option which would have no effect as given.

    An option `needs` one of some others, or `excludes` them all. `sections` are headings in the
    help, with their options. The `prolog` modules load on another thread while Python imports,
    or the `relational` ones if the arguments look like a relational problem.
    """

    def __init__(
        self,
        *args: Any,
        needs: Relation | None = None,
        excludes: Relation | None = None,
        sections: Relation | None = None,
        prolog: Sequence[str] = (),
        relational: Sequence[str] = (),
        **settings: Any,
    ) -> None:
        super().__init__(*args, **settings)
        self.needs, self.excludes, self.sections = needs or {}, excludes or {}, sections or {}
        self.prolog, self.relational = prolog, relational

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        typed = list(args)
        rest = super().parse_args(ctx, args)
        if not ctx.resilient_parsing:
            # Only the parser knows how often an option was typed.
            _, _, order = self.make_parser(ctx).parse_args(typed)
            given = [_shown_name(param) for param in order if _is_given(ctx, param.name or "")]
            for problem in self._problems(given):
                raise click.UsageError(problem, ctx)
        return rest

    def invoke(self, ctx: click.Context) -> Any:
        if self.prolog:
            from versionspace import bridge

            table = ctx.params.get("table") or ""
            is_relational = ctx.params.get("facts") or table.endswith((".pl", ".b", ".f"))
            is_relational = self.relational and (is_relational or os.path.isdir(table))
            bridge.start(*(self.relational if is_relational else self.prolog))
        return super().invoke(ctx)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        options = {p.opts[0]: p for p in self.get_params(ctx) if isinstance(p, click.Option)}
        grouped = {title: list(map(options.pop, names)) for title, names in self.sections.items()}
        for title, members in {"Options": list(options.values()), **grouped}.items():
            with formatter.section(title):
                formatter.write_dl(list(filter(None, (p.get_help_record(ctx) for p in members))))

    def _problems(self, given: Sequence[str]) -> Iterator[str]:
        for option in _ONCE:
            if given.count(option) > 1:
                yield f"{option} takes one value, and is given more than once."
        for option in given:
            if option in self.needs and not _among(self.needs[option], given):
                yield f"{option} has no effect without {' or '.join(self.needs[option])}."
            for other in _among(self.excludes.get(option, ()), given):
                yield f"{option} and {other} do not go together. Choose one."


def is_given(name: str) -> bool:
    """Whether the user typed this parameter of the running command."""
    return _is_given(click.get_current_context(), name)


def _is_given(ctx: click.Context, name: str) -> bool:
    return ctx.get_parameter_source(name) is ParameterSource.COMMANDLINE


def _shown_name(param: click.Parameter) -> str:
    return param.opts[0] if isinstance(param, click.Option) else param.opts[0].upper()


def _among(options: Sequence[str], given: Collection[str]) -> list[str]:
    return [option for option in options if option in given]
