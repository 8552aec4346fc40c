"""What every subcommand does before its own work: check its options, and start Prolog."""

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import click

from versionspace.cli.arguments import Arguments
from versionspace.cli.options import OPTIONS
from versionspace.cli.progress import status_line

SPACE_MODULES = ("hypotheses/columns", "space/status", "counting/census")
LEARNER_MODULES = ("hypotheses/columns", "hypotheses/candidates")

_ONCE = ("--language", "--label", "--positive", "--resume")
"""A second one of these would look as if it added to the first."""


class Command(click.Command):
    """A subcommand, named after the function that does its work and described by its docstring.

    `usage` has the arguments and then the options, as in `MODEL [POOL] --json`, and `sections`
    has further options under their headings in the help. `own` are options whose help or default
    differs from that in `OPTIONS`. An option is refused without the one that it `needs`, or with
    any that it `excludes`. The `prolog` modules load on another thread while Python imports.
    """

    def __init__(
        self,
        work: Callable[[Arguments], None],
        summary: str,
        usage: str,
        sections: Mapping[str, str] = {},
        own: Sequence[click.Option] = (),
        needs: Mapping[str, str] = {},
        excludes: Mapping[str, str] = {},
        prolog: Sequence[str] = (),
    ) -> None:
        options = {**OPTIONS, **{each.opts[0]: each for each in own}}
        words = " ".join([usage, *sections.values()]).split()
        params = [options[word] if word[0] == "-" else _argument(word) for word in words]
        super().__init__(work.__name__, params=[*params], help=work.__doc__, short_help=summary)
        self.work, self.sections, self.prolog = work, sections, prolog
        self.needs, self.excludes = needs, excludes

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if ctx.resilient_parsing:
            return super().parse_args(ctx, args)
        # Only the parser knows how often an option was typed, and which words are left over.
        given, extra, order = self.make_parser(ctx).parse_args(list(args))
        if OPTIONS["--language"] in self.params:
            _refuse_language([given.get("table"), *extra], ctx)
        rest = super().parse_args(ctx, args)
        ctx.meta["typed"] = [param.opts[0] for param in order if param.opts[0] in OPTIONS]
        ctx.meta["typed"] += ["TABLE"] if ctx.params.get("table") else []
        for problem in self._problems(ctx.meta["typed"]):
            raise click.UsageError(problem, ctx)
        return rest

    def invoke(self, ctx: click.Context) -> None:
        if self.prolog:
            from versionspace import bridge

            bridge.start(*self.prolog)
        # The status line would write over a table that is being typed.
        is_typed = "-" in ctx.params.values() and sys.stdin.isatty()
        with status_line.running(sys.stderr.isatty() and not is_typed):
            ctx.invoke(self.work, Arguments(typed=ctx.meta["typed"], **ctx.params))

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        options = (param for param in self.get_params(ctx) if isinstance(param, click.Option))
        records = {each.opts[0]: each.get_help_record(ctx) or ("", "") for each in options}
        grouped = {
            title: [*map(records.pop, names.split())] for title, names in self.sections.items()
        }
        for title, rows in {"Options": [*records.values()], **grouped}.items():
            with formatter.section(title):
                formatter.write_dl(rows)

    def _problems(self, typed: Sequence[str]) -> Iterator[str]:
        for option in typed:
            if option in _ONCE and typed.count(option) > 1:
                yield f"{option} takes one value, and is given more than once."
            if (needed := self.needs.get(option, option)) not in typed:
                yield f"{option} has no effect without {_spelled(needed)}."
            for other in self.excludes.get(option, "").split():
                if other in typed:
                    yield f"{option} and {_spelled(other)} do not go together. Choose one."


def subcommand(*details: Any, **settings: Any) -> Callable[[Callable[[Arguments], None]], Command]:
    """A decorator that makes a `Command`."""
    return lambda work: Command(work, *details, **settings)


def _refuse_language(words: Sequence[object], ctx: click.Context) -> None:
    for word in words:
        if isinstance(word, str) and word.lower().endswith(".vsl"):
            remedy = f"Give the examples first, as in: TABLE --language {word}"
            raise click.UsageError(f"{word} is a language, not a table. {remedy}", ctx)


def _argument(usage: str) -> click.Argument:
    """`[POOL]` may be left out, `MODEL...` gives `models`, and `MODEL|LANGUAGE` gives `model`."""
    name = usage.strip("[]").partition("|")[0].replace("...", "s").lower()
    count = -1 if usage.endswith("...") else 1
    return click.Argument([name], metavar=usage, required=usage[0] != "[", nargs=count)


def _spelled(option: str) -> str:
    """With all its names, since the user may have typed any."""
    return " or ".join(OPTIONS[option].opts) if option in OPTIONS else option
