"""The `versionspace` command: its subcommands, its process, and how it reports errors."""

import atexit
import gc
import io
import os
import shlex
import signal
import sys
from typing import Any, NoReturn

import click

from versionspace.cli.answers import ask, classify, prolog, query
from versionspace.cli.documents import draw, export, report
from versionspace.cli.languages import check, infer
from versionspace.cli.learn import learn, merge
from versionspace.cli.learners import evaluate, rules, tree
from versionspace.cli.output import abandon, print_note
from versionspace.cli.teach import teach
from versionspace.errors import ColumnsError, VersionSpaceError

_SECTIONS = {
    "Learn a model": [learn, rules, tree, teach, merge, evaluate],
    "Use a model": [classify, ask, query, prolog],
    "Show or export a model": [draw, report, export],
    "Write a language": [infer, check],
}
_REFUSED, _INTERRUPTED = 2, 130

_OBJECTS_BETWEEN_COLLECTIONS = 300_000
"""More than the imports create. Collecting meanwhile finds nothing, and takes a tenth as long."""


class _Commands(click.Group):
    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, members in _SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(f"{each.name:8}", each.short_help or "") for each in members])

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


@click.group(
    cls=_Commands,
    commands=[each for members in _SECTIONS.values() for each in members],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="versionspace")
def command() -> None:
    """Learn concepts from examples by candidate elimination.

    Start with `versionspace learn TABLE`, for a CSV file whose last column is the label. A MODEL is
    a file that `learn`, `rules` or `tree` wrote with --save. Each command has its own --help.
    """


def main() -> None:
    _tune_process()
    _prepare_streams()
    try:
        try:
            command(prog_name="versionspace")
        finally:
            sys.stdout.flush()
    except OSError as error:
        abandon(sys.stdout)
        _fail(f"{error.filename or 'Cannot write the output'}: {error.strerror or error}.")


def _tune_process() -> None:
    """Settings that suit a short-lived process of our own, and that no library should impose."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    # The last collections would visit every object, just before the system frees them all.
    atexit.register(gc.freeze)
    # NumPy would start a busy thread for each core, for linear algebra that is too small to share.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def _prepare_streams() -> None:
    """Output is UTF-8, a closed pipe ends the process quietly, and no input stops the reading."""
    if hasattr(signal, "SIGPIPE"):
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    # Python has None for a stream that the caller closed.
    sys.stdin = sys.stdin or open(os.devnull)  # noqa: SIM115
    sys.stderr = sys.stderr or open(os.devnull, "w")  # noqa: SIM115
    if sys.stdout is None:
        _fail("Standard output is closed.")
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="surrogateescape")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def _fail(message: str) -> NoReturn:
    print_note(f"Error: {message}")
    sys.exit(_REFUSED)
