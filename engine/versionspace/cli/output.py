"""Writing to the terminal, which must never take a user's text for a control sequence."""

import json
import os
import sys
from collections.abc import Iterable
from typing import TextIO

from versionspace.cli.progress import status_line
from versionspace.phrases import harmless


def print_lines(lines: Iterable[str]) -> None:
    """Print each line as soon as it is known."""
    for line in lines:
        with status_line.hidden():
            print(harmless(line), flush=True)


def print_json(value: object) -> None:
    print_lines([json.dumps(value, ensure_ascii=False, allow_nan=False)])


def print_document(text: str) -> None:
    """Print the content of a file, which stays exact wherever it is not shown on a terminal."""
    with status_line.hidden():
        print(harmless(text) if sys.stdout.isatty() else text, end="", flush=True)


def print_note(text: str) -> None:
    """Print on standard error. If that fails, there is nowhere left to say so."""
    try:
        with status_line.hidden():
            print(harmless(text), file=sys.stderr, flush=True)
    except OSError:
        abandon(sys.stderr)


def abandon(stream: TextIO) -> None:
    """Give up a stream that cannot be written, or Python would try again as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
