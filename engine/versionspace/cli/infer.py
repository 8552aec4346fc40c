"""`versionspace infer`: the language that a table would get, as a file to edit."""

import json
import textwrap
from typing import Any

import click

from versionspace.cli.options import json_option, table_options


@click.command("infer")
@click.argument("table")
@table_options
@json_option
def command(table: str, reading: dict[str, Any], as_json: bool) -> None:
    """Print the language inferred from TABLE, as a file to edit."""
    from versionspace.reading import read_examples

    examples = read_examples(table, classes=True, **reading)
    notes = list(examples.notes)
    if as_json:
        click.echo(json.dumps({"language": examples.language.text, "notes": notes}))
        return
    if examples.positive_label is None:
        notes.append("To learn one concept, end the last line with a colon and the positive label.")
    for note in notes:
        click.echo(textwrap.fill(note, 100, initial_indent="# ", subsequent_indent="# "))
    click.echo(examples.language.text, nl=False)
