"""One instance at a time, as `add` and `classify` take them."""

from collections.abc import Callable, Mapping, Sequence
from operator import call, itemgetter
from typing import Any, TypeAlias

from versionspace.errors import InputError
from versionspace.phrases import listing, quote
from versionspace.reading.dates import DAY_FIRST, MONTH_FIRST
from versionspace.reading.fields import FieldReader
from versionspace.reading.numbers import COMMA, POINT
from versionspace.reading.problems import BadCell
from versionspace.reading.summary import ABSENT, AMBIGUOUS, CLOCK, CODE, MANY, TIME, WORD, traits
from versionspace.spelling import match_names, nearest, spell, spell_among_text
from versionspace.terms import Value

Instance: TypeAlias = Mapping[str, object] | str
"""A mapping from column to value or, in a relational language, the text of an atom."""

_SETTLING = (POINT, COMMA, *AMBIGUOUS.values(), DAY_FIRST, MONTH_FIRST)


class RowReader:
    """Most rows hold only numbers and spellings met before, and cost one look-up a cell."""

    def __init__(self, fields: Sequence[FieldReader], is_inferred: bool) -> None:
        self._fields, self._is_inferred = fields, is_inferred
        self._columns = [field.field.column for field in fields]
        # With a name too many, even a single field gives a tuple.
        self._pick: Callable[[Any], Any] = itemgetter(*self._columns, self._columns[0])
        self._readers: list[Callable[[Any], Value]] = [
            f.typed_number if f.is_numeric else f.cache.__getitem__ for f in fields
        ]

    def values(self, instance: Instance, remember: bool) -> tuple[Value, ...]:
        """One value for each field."""
        try:
            return tuple(map(call, self._readers, self._pick(instance)))
        except (KeyError, TypeError, IndexError, BadCell):
            return self._unfamiliar_values(self.cells(instance), remember)

    def added_values(self, instance: Instance) -> tuple[Value, ...] | None:
        """`values` for a training example, or None if a table with it may be read another way."""
        try:
            return tuple(map(call, self._readers, self._pick(instance)))
        except (KeyError, TypeError, IndexError, BadCell):
            cells = self.cells(instance)
        if any(self._may_change(field, cells[field.field.column]) for field in self._fields):
            return None
        return self._unfamiliar_values(cells, True)

    def _may_change(self, field: FieldReader, cell: object) -> bool:
        """Whether the cell may call for another kind, decimal mark or order of day and month."""
        if (text := spell(cell)) is None or text in field.cache:
            return False
        if not (field.is_numeric or field.field.is_dated):
            if field.field.is_clock:
                return self._is_inferred and set(traits(text)) != {CLOCK}
            # Past some number of values, a column is text whatever comes.
            is_open = self._is_inferred and field.is_open and len(field.words) <= 2 * MANY
            is_plain = not field.style.bits and set(traits(text)) <= {WORD, CODE, ABSENT}
            return is_open and not is_plain and not field.knows([text])
        try:
            field.value(cell)
        except BadCell:
            return True
        found = set(traits(spell_among_text(cell) or ""))
        is_time = TIME in found and self._is_inferred and field.field.cell == "date"
        return is_time or (field.is_unsettled and not found.isdisjoint(_SETTLING))

    def cells(self, instance: Instance) -> Mapping[str, object]:
        """The instance under the language's names for its columns."""
        if self._is_table(instance):
            raise InputError(
                "This is a table, and one instance is needed here: a mapping from columns to "
                "values. For each row of a table use predict(table), or a space's verdicts(table) "
                "and update(table)."
            )
        if isinstance(instance, str) or not hasattr(instance, "keys"):
            raise InputError(
                f"An instance maps columns to values, as in {{{self._columns[0]!r}: ...}}; "
                f"this is of type {type(instance).__name__}."
            )
        if all(column in instance for column in self._columns):
            return instance
        keys = {str(key): key for key in instance.keys()}  # noqa: SIM118
        found = match_names(self._columns, keys)
        if absent := [column for column in dict.fromkeys(self._columns) if column not in found]:
            near = nearest(absent[0], keys.keys() - found.values())
            raise InputError(
                f"The instance has no value for {listing(map(quote, absent))}. "
                + (f"Is {quote(near)} misspelt?" if near else "Give None for an unknown value.")
            )
        return {column: instance[keys[key]] for column, key in found.items()}

    def _is_table(self, instance: Any) -> bool:
        """A frame, a list of rows, or a mapping from columns to lists."""
        if not isinstance(instance, Mapping):
            first = instance[0] if isinstance(instance, list | tuple) and instance else None
            return hasattr(first, "keys") or hasattr(type(instance), "columns")
        cells = [instance.get(f.field.column) for f in self._fields if f.field.cell != "tags"]
        are_lists = [hasattr(c, "__len__") and not isinstance(c, str | bytes) for c in cells]
        return bool(cells) and all(are_lists)

    def _unfamiliar_values(self, cells: Mapping[str, object], remember: bool) -> tuple[Value, ...]:
        values, new = [], []
        for field, column in zip(self._fields, self._columns, strict=True):
            cell = cells[column]
            value = field.cache.get(cell) if isinstance(cell, str) else None
            if value is None:
                try:
                    value = field.value(cell)
                    if remember:
                        field.check_case(cell)
                except BadCell as fault:
                    raise fault.at(quote(column)) from None
                new.append((field, value, cell))
            values.append(value)
        # Nothing is remembered of a row that is refused.
        for field, value, cell in new if remember else ():
            field.remember([value], [spell(cell) or ""])
        return tuple(values)
