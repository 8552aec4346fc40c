"""Relational problems as Popper and Aleph keep them.

Popper's is a folder with `exs.pl`, `bk.pl` and `bias.pl`. Aleph's is three files with one stem:
modes and background in `.b`, positives in `.f` and negatives in `.n`.
"""

import os

from versionspace.errors import InputError
from versionspace.language import Language

_POPPER = ("exs.pl", "bk.pl", "bias.pl")
_ALEPH = (".b", ".f", ".n")


def problem_language(source: object, given: Language | None) -> Language | None:
    """The language for the examples at `source`: `given`, or else that of the problem there.

    A folder's `bk.pl` is added to either.
    """
    path = os.fspath(source) if isinstance(source, str | os.PathLike) else ""
    if _is_folder(path):
        _, facts, bias = (os.path.join(path, name) for name in _POPPER)
        if given is None and not os.path.isfile(bias):
            raise InputError(f"{path} has no bias.pl. Add one, or name a language with --language.")
        language = given or Language.from_file(bias)
        return language.with_facts(facts) if os.path.isfile(facts) else language
    stem, ending = os.path.splitext(path)
    if given is None and ending in _ALEPH and os.path.isfile(f"{stem}.b"):
        return Language.from_file(f"{stem}.b")
    if given is None and ending.lower() in (".pl", *_ALEPH) and os.path.isfile(path):
        raise InputError(
            f"{path} is Prolog, not a table. Relational examples need a language and background "
            "knowledge: add --language with a .vsl file, Popper's bias.pl or Aleph's .b file, "
            "and --facts with the background. Or name a folder with exs.pl, bk.pl and bias.pl."
        )
    return given


def example_files(path: str) -> list[tuple[str, str]]:
    """The files of examples that a path stands for, each with the label of its bare atoms."""
    if os.path.isdir(path):
        return [(os.path.join(path, "exs.pl"), "none")]
    stem, ending = os.path.splitext(path)
    if ending not in _ALEPH:
        return [(path, "none")]
    negatives = [(f"{stem}.n", "neg")] if os.path.isfile(f"{stem}.n") else []
    return [(f"{stem}.f", "pos"), *negatives]


def _is_folder(path: str) -> bool:
    return bool(path) and any(os.path.isfile(os.path.join(path, name)) for name in _POPPER)
