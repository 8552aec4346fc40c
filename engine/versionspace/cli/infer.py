"""`versionspace infer`: the language that a table would get, as a file to edit."""

import os
import textwrap
from typing import Any

import click

from versionspace.cli.command import Command
from versionspace.cli.options import json_option, label_options
from versionspace.cli.output import print_document, print_json, print_lines


@click.command("infer", cls=Command, short_help="Print the language inferred from a table.")
@click.argument("table")
@label_options
@json_option
def command(table: str, as_json: bool, **reading: Any) -> None:
    """Print the language inferred from TABLE, as a .vsl file to edit and give to --language.

    TABLE may also be a problem of Popper or its bias.pl, or Aleph's .b file.
    """
    from versionspace.language import Language
    from versionspace.reading import read_examples

    if table.endswith(".b") or ("bias" in os.path.basename(table) and table.endswith(".pl")):
        language, notes = Language.from_file(table), []
    else:
        examples = read_examples(table, classes=True, **reading)
        language = examples.language
        notes = [] if language.relational else list(examples.notes)
    if as_json:
        print_json({"language": language.text, "notes": notes})
        return
    if not language.relational and examples.positive_label is None:
        notes.append("To learn one concept, end the last line with a colon and the positive label.")
    print_lines(textwrap.fill(n, 100, initial_indent="# ", subsequent_indent="# ") for n in notes)
    print_document(language.text)
