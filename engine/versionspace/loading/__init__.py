"""Opening a saved model as the type that it was."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from versionspace.errors import InputError
from versionspace.files import StrPath
from versionspace.language import Language
from versionspace.language.language import Paths
from versionspace.loading.migrations import migrate
from versionspace.models import Model
from versionspace.models.format import Envelope, damaged_file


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
        migrate(saved)
        language = Language.from_data(saved.language)
    language = language.with_facts(facts)
    with _opening(name):
        return cls.from_data(saved.model, language)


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
