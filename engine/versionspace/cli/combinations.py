"""Options that would have no effect as given, and are therefore refused."""

from collections.abc import Iterator

import click
from click.core import ParameterSource

# By command: an option, and the others of which it needs one.
_NEEDS = {
    "learn": dict.fromkeys(
        ("--label", "--positive", "--negative", "--ignore", "--stream"), ("TABLE",)
    ),
    "rules": {"--limit": ("--spaces",)},
}

# By command: an option, and the others that it excludes.
_EXCLUDES = {
    "learn": {"--budget": ("--rough",)},
    "rules": {"--exact": ("--incremental",)},
    "tree": {"--no-prune": ("--smallest",)},
}

# A second one would look as if it added to the first.
_ONCE = ("--language", "--label", "--positive", "--resume")


class CheckedCommand(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        typed = list(args)
        rest = super().parse_args(ctx, args)
        if not ctx.resilient_parsing:
            _, _, order = self.make_parser(ctx).parse_args(typed)
            given = [
                param.opts[0] if isinstance(param, click.Option) else param.opts[0].upper()
                for param in order
                if ctx.get_parameter_source(param.name or "") is ParameterSource.COMMANDLINE
            ]
            for problem in _problems(self.name or "", given):
                raise click.UsageError(problem, ctx)
        return rest


def is_given(name: str) -> bool:
    """Whether the user typed this parameter of the running command."""
    return click.get_current_context().get_parameter_source(name) is ParameterSource.COMMANDLINE


def _problems(command: str, given: list[str]) -> Iterator[str]:
    for option in _ONCE:
        if given.count(option) > 1:
            yield f"{option} takes one value, and is given more than once."
    for option, needed in _NEEDS.get(command, {}).items():
        if option in given and not set(needed) & set(given):
            yield f"{option} has no effect without {' or '.join(needed)}."
    for option, excluded in _EXCLUDES.get(command, {}).items():
        for other in excluded:
            if option in given and other in given:
                yield f"{option} and {other} do not go together. Choose one."
