"""Aleph's `.b` file, which holds both the modes and the background knowledge."""

import os

from versionspace.bridge import call
from versionspace.errors import InputError
from versionspace.language.declarations import Declarations
from versionspace.language.files import read_text
from versionspace.limits import MAX_FACTS_BYTES

_DEFAULT_CLAUSE_LENGTH = 4


def aleph_language(path: str) -> tuple[str, list[tuple[str, str]]]:
    """The text of the language, and the names and texts of the files of background knowledge."""
    text = read_text(path, MAX_FACTS_BYTES)
    heads, bodies, length, consulted, unknown = call("programs/aleph", "aleph_bias", path, text)
    if len({(name, len(mode)) for name, mode in heads}) != 1 or not bodies:
        raise InputError(
            f"{path} is read as Aleph's modes. It needs modeh/2 for one target, as in "
            ":- modeh(1, eastbound(+train)). and modeb/2 for each relation, with a "
            "determination/2 for each or for none."
        )
    (target, arguments), *others = heads
    declared = Declarations(path, target, [(m.strip("#"), name) for m, name in arguments])
    declared.relations = [(name, list(mode)) for name, mode in bodies]
    declared.limits = {"literals": max(1, (length or _DEFAULT_CLAUSE_LENGTH) - 1)}
    declared.not_honoured = list(unknown)
    if others:
        declared.not_honoured.append("Every modeh/2 but the first.")
    if any(mark == "#" for mark, _ in arguments):
        declared.not_honoured.append("# in modeh/2. The arguments of a head are variables.")
    files = [_beside(path, name) for name in consulted]
    return declared.text, [(path, text), *((f, read_text(f, MAX_FACTS_BYTES)) for f in files)]


def _beside(path: str, name: str) -> str:
    file = os.path.join(os.path.dirname(path), name)
    return f"{file}.pl" if os.path.isfile(f"{file}.pl") else file
