"""The bias of another system, on its way to becoming the text of a language file."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field

from versionspace.language.words import quote, spell

NOT_HONOURED = "# Not honoured: "
"""Begins each comment that names a part of the bias which the language cannot state."""

Argument = tuple[str, str]
"""A mode (`+`, `-`, `#` or none) and a type."""


@dataclass
class Declarations:
    """What a `bias.pl` of Popper or the modes of Aleph declare."""

    path: str
    target: str
    arguments: list[Argument]
    relations: list[tuple[str, list[Argument]]] = field(default_factory=list)
    optional: set[int] = field(default_factory=set)
    """The arguments of the target, from 0, that a clause need not use."""
    limits: dict[str, int] = field(default_factory=dict)
    variables_of: dict[str, int] = field(default_factory=dict)
    """The most variables of each type."""
    literals_of: dict[str, int] = field(default_factory=dict)
    """The most literals of each relation."""
    not_honoured: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(f"{line}\n" for line in self._lines())

    def _lines(self) -> Iterator[str]:
        yield f"# The language of {' '.join(os.path.basename(self.path).split())}."
        yield from (NOT_HONOURED + " ".join(what.split()) for what in self.not_honoured)
        arguments = (
            _argument(argument) + "?" * (position in self.optional)
            for position, argument in enumerate(self.arguments)
        )
        yield f"target {_predicate(self.target)}({', '.join(arguments)})\n"
        yield from dict.fromkeys(
            f"relation {_predicate(name)}({', '.join(map(_argument, arguments))})"
            for name, arguments in self.relations
        )
        yield ""
        yield from (f"limit {name} {most}" for name, most in self.limits.items())
        for name, most in self.variables_of.items():
            yield f"limit variables {most} of {_type(name)}"
        for name, most in self.literals_of.items():
            yield f"limit literals {most} of {_predicate(name)}"


def not_honoured(text: str) -> list[str]:
    """A note for each part of a bias that was left out of the language with this text."""
    return [line[2:] for line in text.splitlines() if line.startswith(NOT_HONOURED)]


def _argument(argument: Argument) -> str:
    return argument[0] + _type(argument[1])


def _type(name: str) -> str:
    # In a language file the type `real` brings thresholds, which the other systems do not add.
    return "real_number" if name == "real" else quote(name) if name[:1] == "-" else spell(name)


def _predicate(name: str) -> str:
    return name if name.isidentifier() and name[0].islower() else quote(name)
