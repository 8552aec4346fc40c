"""The commands that write a model out: `draw`, `report` and `export`."""

import os
import sys

import click

from versionspace.cli.arguments import Arguments, is_language_file
from versionspace.cli.command import SPACE_MODULES, subcommand
from versionspace.cli.options import Whole, option
from versionspace.cli.output import print_document
from versionspace.files import write_file
from versionspace.limits import MAX_DRAWN

_FORMATS = ("pdf", "png", "svg", "jpg", "jpeg", "gif", "eps", "docx", "pptx", "xlsx", "html")
_LIMIT = option(
    "--limit N|all",
    f"The most hypotheses, nodes or rules to draw, up to {MAX_DRAWN:,}.",
    type=Whole(1, MAX_DRAWN, all=MAX_DRAWN),
)


@subcommand(
    "Draw a model, or a language's taxonomies.",
    "MODEL|LANGUAGE --output --picture --attribute --after --limit",
    own=[_LIMIT],
    prolog=SPACE_MODULES,
)
def draw(args: Arguments) -> None:
    """Draw MODEL, or the taxonomies of LANGUAGE, a .vsl file.

    The picture is SVG, or PNG or PDF if the name in --output ends so.
    """
    from versionspace import pictures
    from versionspace.language import Language
    from versionspace.loading import load
    from versionspace.pictures.picture import format_of

    _refuse_terminal(args, "picture.svg")
    language = Language.from_file(args.model) if is_language_file(args.model) else None
    args.check_output(args.output, language)
    if args.output is not None:
        format_of(args.output)
    chosen = args.values("--picture --attribute --after --limit")
    picture = pictures.draw(language or load(args.model), **chosen)
    if args.output is None:
        print_document(picture.svg())
    else:
        picture.save(args.output)


@subcommand(
    "Write an HTML page that steps through a model.",
    "MODEL [TABLE] --output --title --sheet --facts",
    prolog=SPACE_MODULES,
)
def report(args: Arguments) -> None:
    """Write one HTML page that explains MODEL. It works offline.

    The page of a space steps through its examples, and that of a tree through its tests. With
    TABLE, the reader can pick a row and see its verdict, rule or path marked in the model.
    """
    from versionspace import pages
    from versionspace.loading import load
    from versionspace.views.classified import logic_of

    _refuse_terminal(args, "report.html")
    args.check_output(args.output)
    _check_ending(args.output, "html", "Write FILE.html; a browser prints that to PDF.")
    model, title = load(args.model, facts=args.facts), args.title or os.path.basename(args.model)
    table = args.instances(args.table, logic_of(model).reader)
    _write(args.output, pages.report(model, title, table))


@subcommand(
    "Write a model as Prolog, SQL or a worked solution.",
    "MODEL --to --output --table --short",
    prolog=SPACE_MODULES[:1],
)
def export(args: Arguments) -> None:
    """Write MODEL in a form that needs no Python. For Prolog, MODEL may be a language file."""
    from versionspace import exports
    from versionspace.language import Language
    from versionspace.loading import load

    for name, to in ("--short", "prolog"), ("--table", "sql"):
        if name in args.typed and args.to != to:
            raise click.UsageError(f"{name} has no effect without --to {to}.")
    args.check_output(args.output, may_replace=["table"])  # Here --table names no file.
    remedy = f"--to {args.to} writes text. For a picture or page, use draw or report."
    _check_ending(args.output, "", remedy)
    is_language = args.to in ("prolog", "language") and is_language_file(args.model)
    subject = Language.from_file(args.model) if is_language else load(args.model)
    _write(args.output, exports.export(subject, args.to, args.table, short=args.short))


def _refuse_terminal(args: Arguments, example: str) -> None:
    if args.output is None and sys.stdout.isatty():
        raise click.UsageError(f"Name the file to write, as in: --output {example}")


def _check_ending(output: str | None, own: str, remedy: str) -> None:
    """Refuse a name such as `x.pdf`, which promises another format than the command's `own`."""
    ending = os.path.splitext(output or "")[1].lower().removeprefix(".")
    if ending in _FORMATS and ending != own:
        raise click.UsageError(f"{output} would not be {ending.upper()}. {remedy}")


def _write(output: str | None, text: str) -> None:
    if output is None:
        print_document(text)
    else:
        write_file(output, text)
