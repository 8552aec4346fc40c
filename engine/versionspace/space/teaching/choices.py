"""For each column of the table, the cells that a question may have in it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from versionspace.errors import InputError
from versionspace.language.model import Field, fields_of
from versionspace.logic.negatives import outside
from versionspace.reading import Examples
from versionspace.reading.fields import FieldReader
from versionspace.reading.problems import BadCell
from versionspace.space.state.evidence import Evidence
from versionspace.space.teaching.cells import MOST_LISTED, UNSEEN_VALUE, cells_for, variants
from versionspace.tables.columns import Coded, Column, Flags, Rows, column_of, each_once

_MOST_SEARCHED = 48
_VARIED_POSITIVES = 2
_MOST_REFUSALS = 8


@dataclass(frozen=True)
class Choices:
    """Cells for a column, and their values for each field that reads it.

    They are `complete` if there is one of each sort of cell that the space can tell apart.
    `covered` marks those that the floor covers, if the column is one attribute as it stands.
    """

    name: str
    cells: Sequence[Any]
    values: dict[Field, Column]
    complete: bool
    covered: Flags | None = None

    def take(self, places: Rows) -> "Choices":
        return replace(
            self,
            cells=[self.cells[place] for place in places.tolist()],
            values={field: column.take(places) for field, column in self.values.items()},
            covered=None if self.covered is None else self.covered[places],
        )

    def thinned(self) -> "Choices":
        """Few enough to search, and mostly those near the floor."""
        if len(self.cells) <= _MOST_SEARCHED:
            return self
        return replace(self.take(_spread(len(self.cells), self.covered)), complete=False)


def column_choices(evidence: Evidence, examples: Examples) -> list[Choices]:
    """The choices for each column that the language reads."""
    readers: dict[str, list[FieldReader]] = {}
    for reader in evidence.logic.reader.fields:
        readers.setdefault(reader.field.column, []).append(reader)
    chooser = _Chooser(evidence, examples)
    return chooser.reduced([chooser.choices(name, found) for name, found in readers.items()])


class _Chooser:
    def __init__(self, evidence: Evidence, examples: Examples) -> None:
        self._evidence, self._examples = evidence, examples
        origin = examples.origin if len(examples) else None
        self._read = None if origin is None else origin.compact().read
        users: dict[str, list[int]] = {}
        attributes, relevant = evidence.logic.language.attributes, set(evidence.relevant)
        for index, attribute in enumerate(attributes):
            for name in {field.column for field in fields_of(attribute.source)}:
                users.setdefault(name, []).append(index)
        self._users = {name: [i for i in each if i in relevant] for name, each in users.items()}
        """For each column, the attributes that read it and that a hypothesis may constrain."""
        self._plain = {
            name: (index, source)
            for name, (index, *others) in users.items()
            if not others and index in relevant
            if isinstance(source := attributes[index].source, Field)
        }
        """The columns that are just one of those attributes, with its index and field."""

    def choices(self, name: str, readers: Sequence[FieldReader]) -> Choices:
        field = min((reader.field for reader in readers), key=lambda field: field.freely_spelled)
        is_free_text = field.verbatim and field.domain is None
        if not self._users[name]:
            seen, _ = self._seen(field, 1)
            cells = [*seen, UNSEEN_VALUE][:1] if is_free_text else cells_for(field, seen)[0]
            return _read(name, cells[(len(cells) - 1) // 2 :][:1], readers, complete=True)
        seen, is_all = self._seen(field, MOST_LISTED)
        cells, complete = cells_for(field, seen)
        # A formula may tell apart any two values, unless all that there are have been listed.
        is_listed = name in self._plain or field.domain or field.cell == "boolean" or field.bounds
        cells = self._texts(field, seen) if is_free_text else cells
        return _read(name, cells, readers, complete=complete and is_all and bool(is_listed))

    def reduced(self, columns: Sequence[Choices]) -> list[Choices]:
        """All that a floor covers is alike, so the middle cell stands for it."""
        plain = {each.name: each for each in columns if each.name in self._plain}
        values = {name: each.values[self._plain[name][1]] for name, each in plain.items()}
        for name, covered in self._covered(values).items():
            inside = np.flatnonzero(covered)
            kept = np.sort(np.append(np.flatnonzero(~covered), inside[len(inside) // 2 :][:1]))
            plain[name] = replace(plain[name], covered=covered).take(kept)
        return [plain.get(each.name, each) for each in columns]

    def _covered(self, columns: dict[str, Column]) -> dict[str, Flags]:
        """For some plain columns, the rows that the floor covers."""
        evidence = self._evidence
        by_index = {self._plain[name][0]: column for name, column in columns.items()}
        beyond = outside(evidence.logic, evidence.reported_floors, by_index)
        return {name: ~beyond[self._plain[name][0]] for name in columns}

    def _seen(self, field: Field, most: int) -> tuple[list[Any], bool]:
        """The examples' values and True, or if there are too many, mainly those near the floor."""
        if self._read is None:
            return [], True
        column, name = each_once(self._read[field]), field.column
        if field.cell in ("date", "timestamp"):
            column = Coded.of(sorted(column.cells(), key=str))
        if len(column) <= most:
            return column.cells(), True
        covered = self._covered({name: column})[name] if name in self._plain else None
        return column.take(_spread(len(column), covered)).cells(), False

    def _texts(self, field: Field, seen: Sequence[str]) -> list[str]:
        """For a kind that looks inside a text: those seen, and near misses of some positives."""
        made_up = [] if seen else [UNSEEN_VALUE]
        if self._read is not None:
            rows = np.flatnonzero(self._examples.positive)[:_VARIED_POSITIVES]
            positives = self._read[field].take(rows).distinct()
            made_up += [new for text in positives for new in variants(str(text), seen)]
        logic, texts, refusals = self._evidence.logic, dict.fromkeys(seen), 0
        fallible = set(self._users[field.column]).intersection(logic.having("fallible"))
        if fallible.intersection(logic.having("composed")):
            return list(texts)
        for text in made_up:
            try:
                for index in fallible:
                    logic.accept(index, [text])
            except InputError:
                if (refusals := refusals + 1) == _MOST_REFUSALS:
                    break
            else:
                texts[text] = None
        return list(texts)


def _read(
    name: str, cells: Sequence[Any], readers: Sequence[FieldReader], *, complete: bool
) -> Choices:
    """Those of the cells that every reader of the column accepts."""
    rows = []
    for cell in cells:
        with suppress(BadCell):
            rows.append((cell, *(reader.value(cell) for reader in readers)))
    if not rows:
        raise InputError(
            f"No value is known for the column {name}, so no question can be made up. "
            "Give a pool of instances, or start with an example."
        )
    kept, *read = zip(*rows, strict=True)
    values = {
        reader.field: column_of(found, numeric=reader.is_numeric)
        for reader, found in zip(readers, read, strict=True)
    }
    return Choices(name, kept, values, complete)


def _spread(count: int, covered: Flags | None) -> Rows:
    """Some of `count` places: from all over, and ever denser towards the covered ones."""
    places = np.linspace(0, count - 1, _MOST_SEARCHED // 3).round()
    if covered is not None and covered.any():
        steps = np.geomspace(1, count, _MOST_SEARCHED // 2).round()
        first, last = np.flatnonzero(covered)[[0, -1]]
        places = np.concatenate([places, first - steps, [first, last], last + steps])
    return np.unique(places.clip(0, count - 1).astype(np.intp))
