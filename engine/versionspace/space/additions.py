"""The examples that were added one at a time since a space last read a table."""

from collections.abc import Sequence

from versionspace.reading import Examples, Reader
from versionspace.reading.combining import concatenate
from versionspace.reading.reader import Instance


class Additions:
    """`earlier` are the examples before them, if any. The lists only ever grow."""

    def __init__(self, reader: Reader, earlier: Examples | None) -> None:
        self.earlier = earlier
        self.instances: list[Instance] = []
        self.signs: list[bool] = []
        self._reader = reader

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
        return concatenate(self.parts(len(self.signs)))

    def all_with(self, instance: Instance, positive: bool) -> Examples:
        """The same with one more, by the schema that they have together."""
        earlier = self.all()
        added = self._reader.from_rows([instance], [positive], self.total + 1, earlier)
        return concatenate([earlier, added]) if len(earlier) else added

    def _read(self, instances: Sequence[Instance], signs: Sequence[bool]) -> Examples:
        return self._reader.from_rows(instances, signs, self._earlier_total + 1)

    @property
    def _earlier_total(self) -> int:
        return self.earlier.whole.total if self.earlier else 0
