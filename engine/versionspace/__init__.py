"""Concept learning by candidate elimination."""

from importlib import import_module
from typing import TYPE_CHECKING

from versionspace.display import Displayed

if TYPE_CHECKING:
    from versionspace.errors import InputError as InputError
    from versionspace.errors import SetupError as SetupError
    from versionspace.errors import Undecided as Undecided
    from versionspace.errors import VersionSpaceError as VersionSpaceError
    from versionspace.exports import export as export
    from versionspace.language import Language as Language
    from versionspace.learners.noise import BestFit as BestFit
    from versionspace.learners.noise import RoughSpaces as RoughSpaces
    from versionspace.learners.noise import best_fit as best_fit
    from versionspace.learners.noise import rough_spaces as rough_spaces
    from versionspace.learners.rules import RuleSet as RuleSet
    from versionspace.learners.rules import learn_rules as learn_rules
    from versionspace.learners.rules.dynamic import DynamicSpace as DynamicSpace
    from versionspace.learners.trees import Tree as Tree
    from versionspace.learners.trees import learn_tree as learn_tree
    from versionspace.loading import load as load
    from versionspace.logic import Hypothesis as Hypothesis
    from versionspace.logic.laws import check as check
    from versionspace.models import Model as Model
    from versionspace.models.model import query as query
    from versionspace.pages import report as report
    from versionspace.pictures import draw as draw
    from versionspace.reading import Examples as Examples
    from versionspace.reading import read_examples as read_examples
    from versionspace.space import VersionSpace as VersionSpace
    from versionspace.space import learn as learn
    from versionspace.text import Sheet as Sheet

# Names are imported on first use, so that `versionspace --help` loads no table library.
_HOMES = {
    "BestFit": "learners.noise",
    "DynamicSpace": "learners.rules.dynamic",
    "Examples": "reading",
    "Hypothesis": "logic",
    "InputError": "errors",
    "Language": "language",
    "Model": "models",
    "RoughSpaces": "learners.noise",
    "RuleSet": "learners.rules",
    "SetupError": "errors",
    "Sheet": "text",
    "Tree": "learners.trees",
    "Undecided": "errors",
    "VersionSpace": "space",
    "VersionSpaceError": "errors",
    "best_fit": "learners.noise",
    "check": "logic.laws",
    "draw": "pictures",
    "learn": "space",
    "learn_rules": "learners.rules",
    "learn_tree": "learners.trees",
    "load": "loading",
    "export": "exports",
    "query": "models.model",
    "read_examples": "reading",
    "report": "pages",
    "rough_spaces": "learners.noise",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'versionspace' has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(f"versionspace.{_HOMES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return __all__


def _notebook_html(thing: object) -> str:
    from versionspace.pages.notebook import notebook_html

    return notebook_html(thing)


Displayed.renderer = _notebook_html
