"""Two numeric attributes, with the scales and examples that all their pictures share."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from versionspace.columns import Numbers, Rows
from versionspace.errors import InputError
from versionspace.logic.forms import spelled
from versionspace.logic.negatives import outside
from versionspace.phrases import listing
from versionspace.pictures.axes import Scale, round_ticks
from versionspace.pictures.shapes import Point
from versionspace.reading import Examples
from versionspace.space import VersionSpace

_MARKS_PER_SIGN = 120
_LARGEST = 1e307


@dataclass(frozen=True)
class Plane:
    """`rows` are the examples to mark, and `limits` the ends of each attribute's domain or data."""

    examples: Examples
    attributes: Sequence[int]
    columns: Sequence[Numbers]
    limits: Sequence[Point]
    scales: tuple[Scale, Scale]
    rows: Rows

    @classmethod
    def of(
        cls, space: VersionSpace, names: Sequence[str] = (), rows: Iterable[int] = ()
    ) -> "Plane":
        """The plane of two named attributes, or of the two on which S excludes most negatives.

        Of many examples, a sample is marked, with `rows` and those that bound the space.
        """
        examples, attributes = space.examples, _chosen(space, names)
        columns = [c for i in attributes if isinstance(c := examples.columns[i], Numbers)]
        is_known = ~columns[0].missing & ~columns[1].missing
        positives = np.flatnonzero(is_known & examples.positive)
        negatives = np.flatnonzero(is_known & ~examples.positive)
        marked = [*rows, *_sample(positives), *_sample(negatives)]
        marked += space.evidence.negatives.numbers[:_MARKS_PER_SIGN].tolist()
        for column in columns if len(positives) else ():
            numbers = column.numbers[positives]
            marked += positives[[numbers.argmin(), numbers.argmax()]].tolist()
        chosen = np.unique(np.array(marked, np.intp))
        limits, scales = zip(*map(_axis, [examples] * 2, attributes, columns), strict=True)
        return cls(examples, attributes, columns, limits, scales, chosen[is_known[chosen]])

    def total(self, count: int) -> int:
        """How many examples of the table the first `count` of these stand for."""
        if count == len(self.examples):
            return self.examples.whole.total
        return self.examples.number(count - 1) if count else 0


def numeric_attributes(space: VersionSpace) -> list[int]:
    return space.evidence.logic.having("numeric")


def _chosen(space: VersionSpace, names: Sequence[str]) -> list[int]:
    numeric = {space.language.names[index]: index for index in numeric_attributes(space)}
    known = listing([spelled(name) for name in numeric]) if numeric else "none"
    if len(numeric) < 2:
        raise InputError(f"Rectangles need two numeric attributes, and this language has {known}.")
    if space.language.most_rules > 1 and len(space.language.names) > 2:
        raise InputError("Sets of rules are drawn as rectangles only if there are two attributes.")
    if names and (len(names) != 2 or len(numeric.keys() & set(names)) != 2):
        given = listing([spelled(name) for name in names])
        raise InputError(f"Rectangles need two of the numeric attributes {known}, not {given}.")
    if names or len(numeric) == 2:
        return [numeric[name] for name in names or numeric]
    evidence, examples = space.evidence, space.examples
    columns = {index: examples.columns[index] for index in numeric.values()}
    beyond = outside(evidence.logic, evidence.floors, columns)
    excluded = {
        i: int((beyond[i] & ~examples.positive & ~columns[i].missing).sum()) for i in beyond
    }
    return sorted(sorted(excluded, key=lambda index: -excluded[index])[:2])


def _sample(rows: Rows) -> list[int]:
    """The first rows, which early steps show, and others at even distances."""
    if len(rows) <= _MARKS_PER_SIGN:
        return [*rows.tolist()]
    early = _MARKS_PER_SIGN // 4
    later = np.linspace(early, len(rows) - 1, _MARKS_PER_SIGN - early).astype(np.intp)
    return [*rows[:early].tolist(), *rows[later].tolist()]


def _axis(examples: Examples, index: int, column: Numbers) -> tuple[Point, Scale]:
    attribute = examples.language.attributes[index]
    numbers = column.numbers[~column.missing].clip(-_LARGEST, _LARGEST)
    low, high = (float(numbers.min()), float(numbers.max())) if len(numbers) else (0.0, 1.0)
    room = max(0.14 * (high - low), 1e-9 * abs(low), column.whole, 1e-300) if high > low else 0
    room = room or max(1, 0.1 * abs(low))
    low, high = low - room, high + room
    margin = 0.0
    if attribute.form and attribute.form.bounds:
        lowest, highest = attribute.form.bounds
        is_roomy = highest - lowest > 4 * (high - low) + 10
        low, high = (max(low, lowest), min(high, highest)) if is_roomy else (lowest, highest)
        margin = max(0.03 * (high - low), 0.3)
    ticks = round_ticks(low - margin, high + margin, whole=column.whole)
    return (low, high), Scale(attribute.name, low - margin, high + margin, ticks)
