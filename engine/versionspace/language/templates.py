"""Templates: `for a, b in pairs of columns { ... }` repeats statements with `$a` and `$b`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from itertools import combinations
from typing import Any, TypeAlias

from versionspace.language.constants import spell_name
from versionspace.language.words import Phrase, Word, distinct, listed, quote, spell, suggest
from versionspace.limits import MAX_ATTRIBUTES

Bindings: TypeAlias = Mapping[str, str]
"""For each variable, its value as a language file would spell it."""

_TUPLES = {"pairs": 2, "triples": 3}


class Templates:
    """Gives the values of templates' variables. `add_column` must be given each column in turn."""

    def __init__(self) -> None:
        self._columns: dict[str, str | None] = {}
        self._repetitions = 0

    def add_column(self, name: str, kind: str | None) -> None:
        """`kind` is the word by which the declaration names it, such as `integer`."""
        self._columns[name] = kind

    def repetitions(self, loops: Sequence[Phrase], outer: Bindings) -> Iterator[Bindings]:
        """The bindings of the loops in one `for`, of which the last changes fastest."""
        if not loops:
            yield outer
            return
        *variables, tuples, source = loops[0].children
        names = _variable_names(variables, tuples, outer)
        values = self._values(variables[0], substituted(source, outer))
        for chosen in combinations(values, len(names)):
            self._count(variables[0], 1)
            yield from self.repetitions(
                loops[1:], {**outer, **dict(zip(names, chosen, strict=True))}
            )

    def _values(self, variable: Word, source: Phrase) -> list[str]:
        match source.data, source.children:
            case "names", words:
                return [word.spelling for word in distinct(words, "value").values()]
            case "range", [low, high]:
                # A range may be empty, as $i..3 is once i has passed 3.
                numbers = range(low.integer(), high.integer() + 1)
                if len(numbers) > MAX_ATTRIBUTES:
                    self._count(variable, len(numbers))
                return list(map(str, numbers))
        return list(map(spell_name, self._selected(*source.children)))

    def _selected(self, word: Word, kind: Word | None, pattern: Word | None) -> list[str]:
        names = list(self._columns)
        if not names:
            raise word.mistake(
                "no column is declared above this line", "Declare some: column NAME: KIND."
            )
        if kind is not None:
            names = [name for name in names if self._columns[name] == kind.text]
            if not names:
                kinds = dict.fromkeys(filter(None, self._columns.values()))
                raise kind.mistake(
                    f"no column above this line has the kind {kind}",
                    suggest(kind, kinds, f"Their kinds are {listed(kinds or ['derived'])}."),
                )
        if pattern is not None:
            names = [name for name in names if _matches(pattern.text, name)]
            if not names:
                raise pattern.mistake(
                    f"no such column has a name like {pattern}",
                    'A * stands for any text, as in columns like "cell*".',
                )
        return names

    def _count(self, variable: Word, repetitions: int) -> None:
        self._repetitions += repetitions
        if self._repetitions > MAX_ATTRIBUTES:
            raise variable.mistake(
                f"the templates repeat more than {MAX_ATTRIBUTES:,} times",
                "Repeat over fewer columns or values.",
            )


def substituted(syntax: Any, bindings: Bindings) -> Any:
    """A copy of a syntax tree in which each `$variable` has given way to its value."""
    if not bindings or syntax is None:
        return syntax
    if isinstance(syntax, Phrase):
        return Phrase(syntax.data, [substituted(child, bindings) for child in syntax.children])
    return _substituted_word(syntax, bindings) if "$" in syntax.spelling else syntax


def _substituted_word(word: Word, bindings: Bindings) -> Word:
    if word.spelling.startswith("$") and word.spelling[1:] in bindings:
        return replace(word, spelling=bindings[word.spelling[1:]])
    # The longest name wins, so $row_sum is $row and _sum unless a variable is called row_sum.
    variable = "|".join(map(re.escape, sorted(bindings, key=len, reverse=True)))
    parts = re.split(rf"\$({variable})", word.text)
    if not word.quoted and any("$" in part for part in parts[::2]):
        raise word.mistake(
            f"{word} names no variable of the template",
            f"Use {listed(f'${name}' for name in bindings)}. Any other $ goes in double quotes.",
        )
    parts[1::2] = [replace(word, spelling=bindings[name]).text for name in parts[1::2]]
    text = "".join(parts)
    return replace(word, spelling=quote(text) if word.quoted else spell(text))


def _variable_names(variables: Sequence[Word], tuples: Word | None, outer: Bindings) -> list[str]:
    for word in variables:
        if not word.spelling.isidentifier():
            raise word.mistake(
                f"{word} cannot name a variable",
                "Write a plain word here, such as a, and $a in the statements.",
            )
        if word.text in outer:
            raise word.mistake(f"the variable {word} is in use", "Give this one another name.")
    if len(variables) != (_TUPLES[tuples.text] if tuples else 1):
        raise (tuples or variables[1]).mistake(
            "the number of variables does not fit",
            "Write for a in SET, for a, b in pairs of SET, or for a, b, c in triples of SET.",
        )
    return list(distinct(variables, "variable"))


def _matches(pattern: str, name: str) -> bool:
    """Whether the name is the pattern with some text for each `*`."""
    return fnmatchcase(name, re.sub(r"[?\[]", r"[\g<0>]", pattern))
