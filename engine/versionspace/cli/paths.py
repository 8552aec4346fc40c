"""The files that the running command was given."""

import os
from collections.abc import Collection
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from versionspace.language import Language

# The parameters, of any command, that name files to read.
_INPUTS = ("table", "pool", "language", "facts", "model", "resume", "source")
_FORMATS = ("pdf", "png", "svg", "jpg", "jpeg", "gif", "eps", "docx", "pptx", "xlsx", "html")


def is_language_file(path: str) -> bool:
    """Where either a language or a model may stand, the name tells which."""
    return path.lower().endswith(".vsl")


def check_ending(output: str, own: str, remedy: str) -> None:
    """Refuse a name such as `x.pdf`, which promises another format than the command's `own`."""
    ending = os.path.splitext(output)[1].lower().removeprefix(".")
    if ending in _FORMATS and ending != own:
        raise click.UsageError(f"{output} would not be {ending.upper()}. {remedy}")


def check_output(
    output: str, language: "Language | None" = None, may_replace: Collection[str] = ()
) -> None:
    """Refuse, before any work, an output that cannot be written or is one of the inputs.

    Those include the files that the `language` names, but not the parameters in `may_replace`.
    """
    from versionspace import files

    given = click.get_current_context().params
    inputs: list[str] = []
    for name in set(_INPUTS).difference(may_replace):
        paths = given.get(name) or ()
        inputs += [paths] if isinstance(paths, str) else paths
    # A folder with a problem of Popper stands for its files.
    inputs += [
        os.path.join(path, name)
        for path in inputs
        for name in ("exs.pl", "bk.pl", "bias.pl")
        if os.path.isdir(path)
    ]
    if language is not None:
        folder = os.path.dirname(given.get("language") or given.get("source") or "")
        inputs += [os.path.join(folder, file["name"]) for file in language.to_data()["files"]]
    files.check_output(output, inputs)
