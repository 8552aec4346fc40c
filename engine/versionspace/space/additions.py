"""The examples that were added one at a time since a space last read a table."""

from collections.abc import Sequence

from versionspace.reading import Examples, Reader
from versionspace.reading.reader import Instance
from versionspace.tables.columns import Coded
from versionspace.terms import MISSING, Value


class Additions:
    """`earlier` are the examples before them, if any. The lists only ever grow."""

    def __init__(self, reader: Reader, earlier: Examples | None) -> None:
        self.earlier = earlier
        self.instances: list[Instance] = []
        self.signs: list[bool] = []
        self._reader = reader
        self.infers_language = bool(earlier) and reader.language.inferred
        texts = [i for i, each in enumerate(reader.fields) if each.field.cell == "text"]
        self._harmless: dict[int, set[Value]] = {index: {MISSING} for index in texts}

    @property
    def total(self) -> int:
        """The number of all the examples."""
        return self._earlier_total + len(self.signs)

    def parts(self, count: int) -> list[Examples]:
        """The earlier examples, and the first `count` of those added."""
        added = self._read(self.instances[:count], self.signs[:count])
        return [self.earlier, added] if self.earlier else [added]

    def all(self) -> Examples:
        """All the examples, as one table gives them."""
        return Examples.concatenate(self.parts(len(self.signs)))

    def all_with(self, instance: Instance, positive: bool) -> Examples:
        """The same with one more, by the schema that they have together."""
        earlier = self.all()
        added = self._reader.from_rows([instance], [positive], self.total + 1, earlier)
        return Examples.concatenate([earlier, added]) if len(earlier) else added

    def may_change_language(self, values: Sequence[Value]) -> bool:
        """Whether a table with this row too might give a nominal attribute another kind.

        It takes a new number or date for that, or any new value among zeros and ones.
        """
        for index, harmless in self._harmless.items():
            if values[index] not in harmless:
                if self._is_telling(index, str(values[index])):
                    return True
                harmless.add(values[index])
        return False

    def _read(self, instances: Sequence[Instance], signs: Sequence[bool]) -> Examples:
        return self._reader.from_rows(instances, signs, self._earlier_total + 1)

    def _is_telling(self, index: int, word: str) -> bool:
        field = self._reader.fields[index]
        is_suspect = bool(field.style.bits) or any(map(str.isdecimal, word))
        return is_suspect and word not in self._known(index)

    def _known(self, index: int) -> Sequence[Value]:
        column = self.earlier.columns[index] if self.earlier else None
        return column.values if isinstance(column, Coded) else ()

    @property
    def _earlier_total(self) -> int:
        return self.earlier.whole.total if self.earlier else 0
