"""The clauses without recursion, one size at a time, with the examples that each covers."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from versionspace.clauses.bindings import Bindings
from versionspace.clauses.conjunctions import Condition, Conjunctions, Start
from versionspace.clauses.features import Features, Scope, bodies
from versionspace.clauses.relations import Literal
from versionspace.row_sets import Bits, mask_of

Head = tuple[int, ...]
"""The variable at each argument: `(0, 0)` is `p(A, A)`."""


@dataclass(slots=True, eq=False)
class Clause:
    """Clauses of one size that cover the same examples."""

    MOST_FORMS = 200

    rows: Bits
    size: int
    """The literals and thresholds, and one for the head."""
    literals: int
    """Its size without the thresholds."""
    constants: int
    """The literals with constants."""
    forms: list[tuple[Head, tuple[Condition, ...]]]

    def spellings(self) -> Iterator[tuple[Head, list[Literal]]]:
        for head, conjunction in self.forms:
            for body, _ in bodies(conjunction, head, len(head)):
                yield head, body


def rows_covered(clauses: Iterable[Clause]) -> Bits:
    rows = 0
    for clause in clauses:
        rows |= clause.rows
    return rows


class Clauses:
    """A clause is a conjunction of features of its head's variables, which `examples` binds."""

    def __init__(self, features: Features, examples: Bindings) -> None:
        self.features, self.examples = features, examples
        relations = self.relations = features.relations
        self.positive, self.negative = mask_of(examples.positive), mask_of(examples.negative)
        self.heads = [(head, rows) for head, rows in self._every_head() if rows & self.positive]
        self._scope = Scope(examples, relations.room)
        self.conditions = self._scope.conditions.kept
        self.feature_size = 0
        """The size up to which the features are known."""
        thresholds = 2 * relations.real_places * relations.room.most_literals
        thresholds += 2 * examples.types.count("real")
        self.largest = 1 + relations.room.most_literals + thresholds
        """No clause of the language has a larger size."""

    def _every_head(self) -> Iterator[tuple[Head, Bits]]:
        """A head may repeat a variable of any type but `real`, within the limit on repeats."""
        types, columns = self.examples.types, self.examples.columns
        most = self.relations.most_repeats
        choices = [
            [place]
            + [
                earlier
                for earlier in range(place if most > 1 and name != "real" else 0)
                if types[earlier] == name and (columns[earlier] == columns[place]).any()
            ]
            for place, name in enumerate(types)
        ]
        for head in itertools.product(*choices):
            if all(head[first] == first and head.count(first) <= most for first in head):
                alike = [columns[place] == columns[first] for place, first in enumerate(head)]
                yield head, mask_of(np.logical_and.reduce(alike))

    def add_features(self, size: int) -> None:
        """Make the features known up to this size."""
        while self.feature_size < size:
            before = len(self.conditions)
            for variables in sorted(range(1, self.examples.every + 1), key=int.bit_count):
                self.features.add(self._scope, variables, self.feature_size + 1)
            self.features.hold((len(self.conditions) - before) * len(self.examples) // 8)
            self.feature_size += 1

    def of_size(
        self,
        size: int,
        conditions: list[Condition],
        is_promising: Callable[[Bits], bool],
        is_wanted: Callable[[Bits], bool],
    ) -> Iterator[Clause]:
        """The clauses that can be made of these conditions, and whose rows are wanted.

        No clause is tried that adds to one whose positive rows are not promising.
        """
        room, budget = self.relations.room, self.relations.budget
        search = Conjunctions(self.positive, self.negative, 0, room, budget, is_promising)
        fitting = [condition for condition in conditions if condition.size < size]
        for head, rows in self.heads:
            repeated = sum(1 << place for place, first in enumerate(head) if head.count(first) > 1)
            start = Start(rows, size - 1, room.for_body, self.examples.unused & ~repeated, 0)
            found = search.of(fitting, start) if size > 1 else [(rows, 0, start.unused, ())]
            for covered, _, unused, chosen in found:
                if not unused and is_wanted(covered):
                    yield self.clause(covered, head, chosen)

    def clause(self, rows: Bits, head: Head, conjunction: Sequence[Condition]) -> Clause:
        size = sum(condition.size for condition in conjunction)
        cost = sum(condition.cost for condition in conjunction)
        literals, constants = self.relations.room.literals_in(cost)
        return Clause(rows, 1 + size, 1 + literals, constants, [(head, tuple(conjunction))])
