"""The `versionspace` command.

Each subcommand is the `command` of a module here. Those modules import the engine only when they
run, so that `--help` starts neither Prolog nor polars.
"""

import io
import sys
from importlib import import_module
from typing import Any

import click

from versionspace.errors import VersionSpaceError

_COMMANDS = [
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
]
_BAD_INPUT = 2
_INTERRUPTED = 130


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return _COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        found: click.Command = import_module(f"versionspace.cli.{cmd_name}").command
        return found

    def invoke(self, ctx: click.Context) -> Any:
        # A space's size may have more digits than Python prints by default.
        sys.set_int_max_str_digits(0)
        try:
            return super().invoke(ctx)
        except VersionSpaceError as error:
            click.echo(f"Error: {error}", err=True)
            ctx.exit(_BAD_INPUT)
        except KeyboardInterrupt:
            click.echo("Interrupted.", err=True)
            ctx.exit(_INTERRUPTED)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="versionspace")
def command() -> None:
    """Learn concepts from examples by candidate elimination."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    command(prog_name="versionspace")
