"""For each column of the table, the cells that a question may have in it."""

from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from versionspace.columns import Coded, Column, Flags, Rows, column_of, each_once
from versionspace.errors import InputError, Undecided
from versionspace.language.model import Derived, Field, fields_of
from versionspace.logic.negatives import outside
from versionspace.reading import Examples
from versionspace.reading.fields import FieldReader
from versionspace.reading.problems import BadCell
from versionspace.space.state.evidence import Evidence
from versionspace.space.teaching.cells import (
    MOST_LISTED,
    UNSEEN_VALUE,
    cells_for,
    has_open_tags,
    unseen_value,
    variants,
)
from versionspace.space.teaching.disputes import Dispute

_MOST_SEARCHED = 48
_VARIED_POSITIVES = 2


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


def column_choices(
    evidence: Evidence, examples: Examples, dispute: Dispute | None, names: Container[str] = ()
) -> list[Choices]:
    """The choices for each column that the language reads, or for those with these `names`.

    The `dispute` says which texts to make up, and is needed only for a kind that looks inside them.
    """
    readers: dict[str, list[FieldReader]] = {}
    for reader in evidence.logic.reader.fields:
        if not names or reader.field.column in names:
            readers.setdefault(reader.field.column, []).append(reader)
    chooser = _Chooser(evidence, examples, dispute)
    return chooser.reduced([chooser.choices(name, found) for name, found in readers.items()])


class _Chooser:
    def __init__(self, evidence: Evidence, examples: Examples, dispute: Dispute | None) -> None:
        self._evidence, self._examples, self._dispute = evidence, examples, dispute
        origin = examples.origin if len(examples) else None
        self._read = None if origin is None else origin.compact().read
        users: dict[str, list[int]] = {}
        attributes, relevant = evidence.logic.language.attributes, set(evidence.relevant)
        for index, attribute in enumerate(attributes):
            for name in {field.column for field in fields_of(attribute.source)}:
                users.setdefault(name, []).append(index)
        self._users = {name: [i for i in each if i in relevant] for name, each in users.items()}
        """For each column, the attributes that read it and that a hypothesis may constrain."""
        self._in_bounded_formulas = {
            field.column
            for source in (attribute.source for attribute in attributes)
            if isinstance(source, Derived) and source.result.bounds
            for field in fields_of(source)
        }
        """A formula's declared range rules some rows out, even if no hypothesis constrains it."""
        self._plain = {
            name: (index, source)
            for name, (index, *others) in users.items()
            if not others and index in relevant
            if isinstance(source := attributes[index].source, Field)
        }
        """The columns that are just one of those attributes, with its index and field."""

    def choices(self, name: str, readers: Sequence[FieldReader]) -> Choices:
        field = min((reader.field for reader in readers), key=lambda field: field.freely_spelled)
        if not self._users[name] and name not in self._in_bounded_formulas:
            seen, _ = self._seen(field, 1)
            cells = (
                seen or self._texts(field, [])[0] if field.verbatim else cells_for(field, seen)[0]
            )
            return _read(name, cells[(len(cells) - 1) // 2 :][:1], readers, complete=True)
        if field.verbatim:
            seen, _ = self._seen(field, _MOST_SEARCHED)
            cells, complete = self._texts(field, seen)
            return _read(name, cells, readers, complete=complete)
        seen, is_all = self._seen(field, MOST_LISTED)
        if has_open_tags(field) and not self._evidence.is_anchored:
            # Some hypothesis may ask for a tag that no example shows.
            seen = [*seen, (unseen_value([tag for tags in seen for tag in tags]),)]
        cells, complete = cells_for(field, seen)
        # A formula may tell apart any two values, unless all that there are have been listed.
        is_listed = name in self._plain or field.domain or field.cell == "boolean" or field.bounds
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

    def _texts(self, field: Field, seen: Sequence[str]) -> tuple[list[str], bool]:
        """Texts for the kinds that look inside them, and whether no others are needed."""
        attributes = self._evidence.logic.language.attributes
        users = [index for index, each in enumerate(attributes) if each.source == field]
        found = [self._dispute.proposals(index) for index in users] if self._dispute else []
        texts = dict.fromkeys(text for values, _ in found for text in values)
        is_alone = len(users) == 1 and self._users[field.column] == users
        if is_alone and found and found[0][1] and self._dispute and self._dispute.is_whole:
            return [*texts, *(text for text in seen[:1] if text not in texts)], True
        guesses = [] if (seen or texts) and self._evidence.is_anchored else [UNSEEN_VALUE]
        if self._read is not None:
            rows = np.flatnonzero(self._examples.positive)[:_VARIED_POSITIVES]
            positives = self._read[field].take(rows).distinct()
            guesses += [new for text in positives for new in variants(str(text), seen)]
        made_up = [text for text in dict.fromkeys([*texts, *guesses]) if text not in seen]
        return [*seen, *self._accepted(field, made_up)], False

    def _accepted(self, field: Field, texts: Sequence[str]) -> Iterator[str]:
        """The texts that no kind which reads the column refuses."""
        logic = self._evidence.logic
        attributes = logic.language.attributes
        fallible = [i for i in logic.having("fallible") if field in fields_of(attributes[i].source)]
        if set(fallible).intersection(logic.having("composed")):
            return
        for text in texts:
            with suppress(InputError):
                for index in fallible:
                    logic.accept(index, [text])
                yield text


def _read(
    name: str, cells: Sequence[Any], readers: Sequence[FieldReader], *, complete: bool
) -> Choices:
    """Those of the cells that every reader of the column accepts."""
    rows = []
    for cell in cells:
        with suppress(BadCell):
            rows.append((cell, *(reader.value(cell) for reader in readers)))
    if not rows:
        raise Undecided(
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
