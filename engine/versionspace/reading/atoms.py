"""The examples of a relational language: ground atoms, from a Prolog file or a list."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from versionspace.bridge import call, holds
from versionspace.columns import Coded, Places
from versionspace.errors import InputError
from versionspace.language import Language
from versionspace.language.declarations import not_honoured
from versionspace.language.files import decoded
from versionspace.language.language import prepared
from versionspace.limits import MAX_FACTS_BYTES
from versionspace.reading.labels import Label, Labelling
from versionspace.reading.reader import Examples, Instance, Reader
from versionspace.reading.relational_files import example_files
from versionspace.terms import Value
from versionspace.text import read_input

_SURELY_SHALLOW = 1_000
_CHECKED_FOR_SPELLING = 10_000
"""So many examples are looked for in the facts, to warn of those that are not there."""

_LABELS = ("pos", "neg")


class AtomReader(Reader):
    """The one value of an example is the text of its atom, in the spelling that Prolog gives it."""

    def __init__(self, language: Language) -> None:
        super().__init__(language)
        self.labelling = Labelling(None, "pos", seen=_LABELS)

    def row(self, instance: Instance, remember: bool = False) -> tuple[Value, ...]:
        return (self._spelled([("The example", instance)])[0][0],)

    def added_row(self, instance: Instance) -> tuple[Value, ...]:
        return self.row(instance)

    def from_rows(
        self,
        instances: Sequence[Instance],
        positive: Sequence[bool],
        first_row: int = 1,
        earlier: Examples | None = None,
    ) -> Examples:
        places = Places.of("row", np.arange(len(instances)) + first_row)
        read = self._spelled((places[row], atom) for row, atom in enumerate(instances))
        return self._atoms([value for value, _ in read], positive, places)

    def instances(self, source: object) -> Examples:
        if isinstance(source, Examples):
            return self.adopted(source)
        values, _, places = self._open_atoms(source)
        return self._noted(self._atoms(values, [False] * len(values), places))

    def examples(
        self,
        source: object,
        label: Label = None,
        positive: object = None,
        negative: object = (),
        ignore: Sequence[str | int] = (),
        *,
        earlier: Examples | None = None,
        summaries: object = None,
    ) -> Examples:
        if label is not None or ignore or negative not in ((), "neg", ("neg",), ["neg"]):
            raise InputError(
                "Relational examples have no columns, and their labels are pos and neg. "
                "Leave out --label, --negative and --ignore."
            )
        if positive not in (None, "pos"):
            raise InputError("The positive examples are those within pos(...). Omit --positive.")
        values, labels, places = self._open_atoms(source)
        if not values:
            raise InputError("There are no examples. Write each as pos(Atom). or neg(Atom).")
        if "none" in labels:
            row = labels.index("none")
            raise InputError(
                f"{places[row]} has no label. Write pos({values[row]}). or neg({values[row]})."
            )
        return self._noted(self._atoms(values, [sign == "pos" for sign in labels], places))

    def _open_atoms(self, source: object) -> tuple[list[str], list[str], Places]:
        if isinstance(source, str | os.PathLike):
            return self._read_files(example_files(os.fspath(source)))
        if not isinstance(source, list | tuple):
            raise InputError(
                "A relational language takes its examples from a Prolog file, or from a list such "
                f"as ['pos({self._sample})', ...]; this is of type {type(source).__name__}."
            )
        places = Places.rows(len(source))
        pairs = [_with_label(item, places[row]) for row, item in enumerate(source)]
        read = self._spelled((places[row], atom) for row, (atom, _) in enumerate(pairs))
        labels = [given or stated for (_, given), (_, stated) in zip(pairs, read, strict=True)]
        return [value for value, _ in read], labels, places

    def _read_files(self, files: list[tuple[str, str]]) -> tuple[list[str], list[str], Places]:
        names, lines, values, labels = list[str](), list[int](), list[str](), list[str]()
        for path, bare_label in files:
            name, text = _name_and_text(path)
            found = self._ask("examples", "file_examples", name, text)
            names.append(name)
            lines += found[0]
            values += found[1]
            labels += [bare_label if label == "none" else label for label in found[2]]
        return values, labels, Places.of(f"{' or '.join(names)}, line", lines)

    def _spelled(self, placed: Iterable[tuple[str, object]]) -> Sequence[tuple[str, str]]:
        spellings = [(place, self._text(place, instance)) for place, instance in placed]
        read: Sequence[tuple[str, str]] = self._ask("examples", "spelled_examples", spellings)
        return read

    def _text(self, place: str, instance: object) -> str:
        text = instance.get(self.language.names[0]) if isinstance(instance, Mapping) else instance
        if not isinstance(text, str):
            raise InputError(
                f"{place} is of type {type(instance).__name__}. In a relational language, an "
                f"example is the text of an atom, as in {self._sample!r}."
            )
        if len(text) > _SURELY_SHALLOW:
            holds("vetted/nesting", "check_depth", place, text)
        return text

    @property
    def _sample(self) -> str:
        return f"{self.language.names[0]}(...)"

    def _atoms(self, values: Sequence[str], positive: Iterable[bool], places: Places) -> Examples:
        signs = np.fromiter(positive, np.bool_)
        return Examples(self.language, (Coded.of(values),), signs, places, (), self.labelling)

    def _noted(self, examples: Examples) -> Examples:
        checked = examples.columns[0].distinct()[:_CHECKED_FOR_SPELLING]
        notes = self._ask("warnings", "reading_notes", checked)
        return replace(examples, notes=(*not_honoured(self.language.text), *notes))

    def _ask(self, module: str, predicate: str, *args: object) -> Any:
        return call(f"clauses/{module}", predicate, prepared(self.language), *args)


def _name_and_text(path: str) -> tuple[str, str]:
    if path.lower().endswith((".csv", ".tsv", ".xlsx", ".arff", ".parquet")):
        raise InputError(
            f"{path} is a table, but a relational language takes its examples from a Prolog file "
            "of pos(Atom). and neg(Atom)."
        )
    name, data = read_input(path, MAX_FACTS_BYTES)
    return name, decoded(data, name)


def _with_label(item: object, place: str) -> tuple[object, str | None]:
    """A list holds texts, or pairs of a text and whether it is positive."""
    if not isinstance(item, list | tuple):
        return item, None
    if len(item) != 2 or item[1] not in (True, False):
        raise InputError(f"{place} is not a pair of an atom and True or False.")
    return item[0], _LABELS[not item[1]]
