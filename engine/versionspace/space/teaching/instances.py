"""The instances that a question may be about, as some cells for each column of the table."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from versionspace.errors import InputError
from versionspace.language.model import Field, fields_of
from versionspace.logic import UNCONSTRAINED
from versionspace.reading import Examples
from versionspace.reading.examples import displayed
from versionspace.reading.fields import FieldReader
from versionspace.reading.problems import BadCell
from versionspace.space.state.border import outside
from versionspace.space.state.columns import column_of, each_once
from versionspace.space.state.evidence import Evidence
from versionspace.space.teaching.cells import MOST_LISTED, UNSEEN_VALUE, cells_for, variants
from versionspace.tables.columns import Coded, Column, Flags, Rows

_CELLS_AT_ONCE = 1 << 20
_MOST_SEARCHED = 48
_VARIED = 2
_MOST_REFUSALS = 8


@dataclass(frozen=True)
class Menu:
    """Cells for a column, and their values for each field that reads it.

    A `complete` menu has one of each sort of cell that the space can tell apart.
    """

    name: str
    cells: Sequence[Any]
    values: dict[Field, Column]
    complete: bool

    def take(self, places: Rows, *, complete: bool) -> "Menu":
        values = {field: column.take(places) for field, column in self.values.items()}
        cells = [self.cells[place] for place in places.tolist()]
        return Menu(self.name, cells, values, self.complete and complete)


class InstanceSpace:
    """An instance is a row of places, one in each of the `menus`."""

    def __init__(self, evidence: Evidence, examples: Examples) -> None:
        self._evidence, self._examples = evidence, examples
        language = evidence.logic.language
        self._users: dict[str, list[int]] = {}
        for index, attribute in enumerate(language.attributes):
            for name in {field.column for field in fields_of(attribute.source)}:
                self._users.setdefault(name, []).append(index)
        readers: dict[str, list[FieldReader]] = {}
        for reader in evidence.logic.reader.fields:
            readers.setdefault(reader.field.column, []).append(reader)
        origin = examples.origin if len(examples) else None
        self._read = None if origin is None else origin.compact().read
        self._matters = set(evidence.relevant)
        self._covered: dict[str, Flags] = {}
        self.menus = [self._menu(name, found) for name, found in readers.items()]

    @property
    def size(self) -> int:
        return math.prod(len(menu.cells) for menu in self.menus)

    def thin(self) -> None:
        """Shorten long menus, keeping most of what lies near the floors."""
        self.menus = [
            menu.take(_spread(len(menu.cells), self._covered.get(menu.name)), complete=False)
            if len(menu.cells) > _MOST_SEARCHED
            else menu
            for menu in self.menus
        ]
        self._covered = {}

    def everything(self) -> Rows:
        numbers, places = np.arange(self.size), []
        for menu in reversed(self.menus):
            numbers, place = np.divmod(numbers, len(menu.cells))
            places.append(place)
        return np.stack(places[::-1], axis=1)

    def random(self, count: int, seed: int) -> Rows:
        sizes = [len(menu.cells) for menu in self.menus]
        return np.random.default_rng(seed).integers(sizes, size=(count, len(sizes)), dtype=np.intp)

    def neighbours(self, row: Rows) -> Iterator[Rows]:
        """The row, and those that differ from it in one column; in blocks, if they are many."""
        changes = [
            (column, place)
            for column, menu in enumerate(self.menus)
            for place in range(len(menu.cells))
            if place != row[column]
        ]
        blocks = len(changes) * len(row) // _CELLS_AT_ONCE + 1
        for some in (changes[block::blocks] for block in range(blocks)):
            rows = np.tile(row, (len(some) + 1, 1))
            for number, (column, place) in enumerate(some, 1):
                rows[number, column] = place
            yield rows

    def near(self, example: int) -> Rows:
        """The example, with a covered cell wherever a menu lacks its own."""
        cells = self._examples.cells(example)
        rows = []
        for menu in self.menus:
            own = list(map(displayed, next(iter(menu.values.values())).cells()))
            cell = cells[menu.name]
            rows.append(own.index(cell) if cell in own else self._fallback(menu))
        return np.array(rows, np.intp)

    def columns(self, rows: Rows) -> tuple[Sequence[Column], Rows]:
        """The attributes' columns for the rows that the language accepts, and those rows."""
        read = {
            field: column.take(rows[:, place])
            for place, menu in enumerate(self.menus)
            for field, column in menu.values.items()
        }
        try:
            return self._evidence.logic.language.columns(read), rows
        except InputError:
            # A formula leaves its declared range on some row.
            kept = [row for row in rows if self._is_valid(row)]
            if len(kept) == len(rows):
                raise
            return self.columns(np.array(kept, np.intp).reshape(len(kept), len(self.menus)))

    def instance(self, row: Rows) -> dict[str, Any]:
        pairs = zip(self.menus, row.tolist(), strict=True)
        return {menu.name: menu.cells[place] for menu, place in pairs}

    def _is_valid(self, row: Rows) -> bool:
        with suppress(InputError):
            return self._evidence.logic.reader.row(self.instance(row)) is not None
        return False

    def _fallback(self, menu: Menu) -> int:
        covered = self._floor_covers(menu)
        return 0 if covered is None else int(covered.argmax())

    def _menu(self, name: str, readers: Sequence[FieldReader]) -> Menu:
        field = min((reader.field for reader in readers), key=lambda field: field.freely_spelled)
        users = [index for index in self._users[name] if index in self._matters]
        seen, is_all = self._seen(field, MOST_LISTED if users else 1)
        cells, complete = cells_for(field, seen)
        complete &= is_all
        if field.verbatim and field.domain is None:
            cells = self._texts(field, seen, users) if users else [*seen, UNSEEN_VALUE][:1]
        menu = _read(
            name,
            cells if users else cells[(len(cells) - 1) // 2 :][:1],
            readers,
            complete or not users,
        )
        covered = self._floor_covers(menu)
        if covered is None:
            is_listed = not users or field.domain or field.cell == "boolean" or field.bounds
            return menu.take(np.arange(len(menu.cells)), complete=bool(is_listed))
        # All that the floor covers is alike, so the middle one stands for it.
        inside = np.flatnonzero(covered)
        kept = np.sort(np.append(np.flatnonzero(~covered), inside[len(inside) // 2 :][:1]))
        self._covered[name] = covered[kept]
        return menu.take(kept, complete=True)

    def _texts(self, field: Field, seen: Sequence[str], users: Sequence[int]) -> list[str]:
        """For a kind that looks inside a text: those seen, and near misses of some positives."""
        made_up = [] if seen else [UNSEEN_VALUE]
        if self._read is not None:
            positives = self._read[field].take(np.flatnonzero(self._examples.positive)[:_VARIED])
            made_up += [new for text in positives.distinct() for new in variants(str(text), seen)]
        logic, texts, refusals = self._evidence.logic, dict.fromkeys(seen), 0
        fallible = set(users).intersection(logic.having("fallible"))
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

    def _seen(self, field: Field, most: int) -> tuple[list[Any], bool]:
        """The examples' values, or if there are too many, mainly those near the floor."""
        if self._read is None:
            return [], True
        column = each_once(self._read[field])
        if field.cell == "date":
            column = Coded.of(sorted(column.cells(), key=str))
        if len(column) <= most:
            return column.cells(), True
        covered = self._floor_covers(Menu(field.column, (), {field: column}, False))
        return column.take(_spread(len(column), covered)).cells(), False

    def _floor_covers(self, menu: Menu) -> Flags | None:
        """None unless the column is one attribute as it stands."""
        evidence, (index, *others) = self._evidence, self._users[menu.name]
        source = evidence.logic.language.attributes[index].source
        if others or not isinstance(source, Field):
            return None
        floors = {
            index: evidence.reported_floors[index] if index in self._matters else UNCONSTRAINED
        }
        return ~outside(evidence.logic, floors, {index: menu.values[source]})[index]


def _read(name: str, cells: Sequence[Any], readers: Sequence[FieldReader], complete: bool) -> Menu:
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
    return Menu(name, kept, values, complete)


def _spread(count: int, covered: Flags | None) -> Rows:
    """Some of `count` places: from all over, and ever denser towards the covered ones."""
    places = np.linspace(0, count - 1, _MOST_SEARCHED // 3).round()
    if covered is not None and covered.any():
        steps = np.geomspace(1, count, _MOST_SEARCHED // 2).round()
        first, last = np.flatnonzero(covered)[[0, -1]]
        places = np.concatenate([places, first - steps, [first, last], last + steps])
    return np.unique(places.clip(0, count - 1).astype(np.intp))
