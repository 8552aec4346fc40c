"""Opening a saved model as the type that it was."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from versionspace.errors import InputError, damaged
from versionspace.files import StrPath
from versionspace.language import Language
from versionspace.language.language import Paths
from versionspace.models import Model
from versionspace.models.format import Envelope, damaged_file
from versionspace.reading.format_one import migrate_examples, migrate_reader


def load(path: StrPath, wanted: str | None = None, facts: Paths = ()) -> Any:
    """Open a saved model: a version space, best fit, rule set or tree.

    With `wanted`, the name of one type such as `"space"`, any other is refused. `facts` are
    Prolog files to add to the background knowledge of a relational model.
    """
    name = os.fspath(path)
    saved = Envelope.read(path)
    cls = _class_of(saved.type)
    if cls is None:
        raise InputError(
            f"{name} holds a type of model that this release does not know "
            f"({saved.type[:40]}). If it is not damaged, upgrade versionspace."
        )
    if wanted is not None and wanted != saved.type:
        needed = getattr(_class_of(wanted), "noun", wanted)
        raise InputError(f"{name} holds {cls.noun}, and this needs {needed}.")
    with _opening(name):
        language = Language.from_data(saved.language)
        if saved.version == 1:
            _migrate(saved, language)
    language = language.with_facts(facts)
    with _opening(name):
        return cls.from_data(saved.model, language)


def _migrate(saved: Envelope, language: Language) -> None:
    """Version 1 kept no figures of a best fit, and knew less of how a column is written."""
    if saved.type == "best_fit":
        saved.model["search"] = None
    try:
        if "reader" in saved.model:
            migrate_reader(saved.model["reader"])
        if "examples" in saved.model:
            migrate_examples(saved.model["examples"], language.fields)
    except (AttributeError, LookupError, TypeError):  # The data have not been checked yet.
        raise damaged("data") from None


def _class_of(type_name: str) -> type[Model] | None:
    """Only the learner that is needed is imported, so that commands start quickly."""
    match type_name:
        case "space":
            from versionspace.space import VersionSpace

            return VersionSpace
        case "best_fit":
            from versionspace.learners.noise import BestFit

            return BestFit
        case "rules":
            from versionspace.learners.rules import RuleSet

            return RuleSet
        case "tree":
            from versionspace.learners.trees import Tree

            return Tree
    return None


@contextmanager
def _opening(name: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{name} cannot be opened. {error}") from None
    except RecursionError:
        raise damaged_file(name, "it is nested too deeply") from None
