"""Why a relational space is empty."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress

from versionspace.bridge import holds
from versionspace.logic import Logic
from versionspace.reading import Examples
from versionspace.space.evidence import Evidence
from versionspace.tables.columns import Column, Flags
from versionspace.terms import Value


def diagnosis(logic: Logic, examples: Examples) -> tuple[str, ...]:
    """Sentences on the limit that was reached, and on whether a looser one would help."""
    sides = _sides(examples.columns[0], examples.positive)
    texts: tuple[str, ...] = logic.ask("clauses/diagnosis", "collapse_causes", *sides)
    return texts


@dataclass(frozen=True, eq=False)
class Trial(Evidence):
    """Relational evidence that only tells whether it has collapsed, and so needs no floor."""

    covered: tuple[Value, ...] = ()
    excluded: tuple[Value, ...] = ()

    def extended(self, columns: Sequence[Column], positive: Flags) -> "Trial":
        covered, excluded = _sides(columns[0], positive)
        return replace(self, covered=self.covered + covered, excluded=self.excluded + excluded)

    @cached_property
    def is_collapsed(self) -> bool:
        sides = self.covered, self.excluded
        return bool(self.covered) and not holds(
            "clauses/diagnosis", "some_clause_fits", self.logic.handle, *sides
        )


def _sides(column: Column, positive: Flags) -> tuple[tuple[Value, ...], tuple[Value, ...]]:
    atoms = column.cells()
    return tuple(compress(atoms, positive)), tuple(compress(atoms, ~positive))
