"""The `versionspace` command.

Each subcommand is the `command` of a module here. Those modules import the engine only when they
run, so that `--help` starts neither Prolog nor polars.
"""

import shlex
import sys
from importlib import import_module
from typing import Any, NoReturn

import click

from versionspace.cli.output import abandon, print_note
from versionspace.cli.process import prepare_streams, tune_runtime
from versionspace.errors import ColumnsError, VersionSpaceError

NAMES = (
    "learn",
    "rules",
    "tree",
    "evaluate",
    "classify",
    "ask",
    "teach",
    "merge",
    "draw",
    "report",
    "query",
    "prolog",
    "export",
    "check",
    "infer",
)
_REFUSED = 2
_INTERRUPTED = 130


class _Commands(click.Group):
    """Imports only the subcommand that runs."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(NAMES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in NAMES:
            # click suggests the nearest of the commands that it has.
            self.commands = {name: _subcommand(name) for name in NAMES}
            return None
        return _subcommand(cmd_name)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.meta["words"] = list(args)
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        # A space's size may have more digits than Python prints by default.
        sys.set_int_max_str_digits(0)
        try:
            return super().invoke(ctx)
        except ColumnsError as error:
            again = shlex.join(["versionspace", *ctx.meta["words"], *error.options])
            _fail(f"{error}\n    {again}" if error.options else str(error))
        except VersionSpaceError as error:
            _fail(str(error))
        except MemoryError:
            _fail(
                "Out of memory. Use fewer rows or columns, or a lower --limit. "
                "`learn` and `classify` need little with --stream."
            )
        except KeyboardInterrupt:
            print_note("Interrupted.")
            ctx.exit(_INTERRUPTED)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="versionspace")
def command() -> None:
    """Learn concepts from examples by candidate elimination.

    Start with `versionspace learn TABLE`, for a CSV file whose last column is the label. A MODEL is
    a file that `learn`, `rules` or `tree` wrote with --save.
    """


def main() -> None:
    tune_runtime()
    prepare_streams()
    if sys.stdout is None:
        _fail("Standard output is closed.")
    try:
        try:
            command(prog_name="versionspace")
        finally:
            sys.stdout.flush()
    except OSError as error:
        abandon(sys.stdout)
        _fail(f"{error.filename or 'Cannot write the output'}: {error.strerror or error}.")


def _subcommand(name: str) -> click.Command:
    found: click.Command = import_module(f"versionspace.cli.{name}").command
    return found


def _fail(message: str) -> NoReturn:
    print_note(f"Error: {message}")
    sys.exit(_REFUSED)
