"""What a running command is given, and the work that goes with the options that several share."""

import os
from collections.abc import Callable, Collection, Iterable
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

import click

from versionspace import files
from versionspace.cli.options import LABELLING
from versionspace.cli.output import print_json, print_lines, print_note

if TYPE_CHECKING:
    from versionspace.language import Language
    from versionspace.reading import Examples, Reader

_INPUTS = {"table", "pool", "language", "facts", "model", "resume"}
"""The arguments and options, of any command, that name files to read."""


class Arguments(SimpleNamespace):
    """An attribute for each argument and option. `typed` lists the options that the user gave."""

    def values(self, options: str) -> dict[str, Any]:
        """As keyword arguments: for `--max-depth --budget`, `max_depth` and `budget`."""
        names = (option[2:].replace("-", "_") for option in options.split())
        return {name: getattr(self, name) for name in names}

    def reading(self) -> dict[str, Any]:
        """The keyword arguments of `read_examples`."""
        from versionspace.language import Language
        from versionspace.reading.relational_files import problem_language

        language = None if self.language is None else Language.from_file(self.language)
        if language is None and "--resume" not in self.typed:
            language = problem_language(self.table, None)
            if self.facts and language is None:
                raise click.UsageError(
                    "--facts needs a relational language: name it with --language."
                )
        return self.values(LABELLING) | {"language": language and language.with_facts(self.facts)}

    def in_sheet(self, table: str | None) -> object:
        from versionspace.reading.training import in_sheet

        return in_sheet(table, self.sheet)

    def instances(self, table: str | None, reader: "Reader") -> "Examples | None":
        """The rows of a table that needs no labels. What was assumed in reading it is printed."""
        from versionspace.views.words import paragraph

        if table is None:
            return None
        instances = reader.instances(self.in_sheet(table))
        for note in instances.notes:
            print_note(paragraph(note))
        return instances

    def check_output(
        self,
        output: str | None,
        language: "Language | None" = None,
        may_replace: Collection[str] = (),
    ) -> None:
        """Refuse, before any work, an output that cannot be written or is one of the inputs.

        Those include the files that the `language` names, but not the arguments in `may_replace`.
        """
        if output is None:
            return
        given, inputs = vars(self), list[str]()
        for name in _INPUTS.difference(may_replace):
            paths = given.get(name) or ()
            inputs += [paths] if isinstance(paths, str) else paths
        # A folder with a problem of Popper stands for its files.
        for folder in [*filter(os.path.isdir, inputs)]:
            inputs += [os.path.join(folder, name) for name in ("exs.pl", "bk.pl", "bias.pl")]
        if language is not None:
            folder = os.path.dirname(given.get("language") or given.get("model") or "")
            inputs += [os.path.join(folder, file["name"]) for file in language.to_data()["files"]]
        files.check_output(output, inputs)

    def show(self, lines: Iterable[str], data: Callable[[], object], model: Any = None) -> None:
        """Print a result as text, or as JSON with --json. With --save, first save the `model`."""
        if model is not None and self.save is not None:
            model.save(self.save)
        if self.json:
            print_json(data())
        else:
            print_lines(lines)


def is_language_file(path: str) -> bool:
    """Where either a language or a model may stand, the name tells which."""
    return path.lower().endswith((".vsl", ".pl", ".b"))
