"""The clauses without recursion, one size at a time, with the examples that each covers."""

import itertools
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from versionspace.clauses.bindings import Bindings, Variable
from versionspace.clauses.conjunctions import Condition, Conditions, Conjunctions, Start
from versionspace.clauses.features import Features, Scope, bodies
from versionspace.clauses.relations import Column, Literal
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
    """A clause is a conjunction of features of its head's variables.

    The rows of `columns` are the examples, of which the first `positives` are the positive ones.
    """

    def __init__(self, features: Features, columns: list[Column], positives: int) -> None:
        self.features, self._columns = features, columns
        relations = self.relations = features.relations
        stated = {(s.name, s.args[0] - 1) for s in relations.bias if s.name in _MARKS}
        variables = [
            Variable(
                name,
                (("optional", place) not in stated or ("output", place) in stated) << place,
                ("output", place) in stated,
            )
            for place, name in enumerate(relations.head_types)
        ]
        is_positive = np.arange(len(columns[0])) < positives
        examples = Bindings(variables, columns, is_positive, ~is_positive, relations.room.for_body)
        self.positive, self.negative = mask_of(is_positive), mask_of(~is_positive)
        self._heads = [(head, rows) for head, rows in self._every_head() if rows & self.positive]
        self._scope = Scope(examples, Conditions(relations.room))
        self.feature_size = 0
        """The size up to which the features are known."""
        thresholds = 2 * relations.real_places * relations.room.most_literals
        thresholds += 2 * relations.head_types.count("real")
        self.largest = 1 + relations.room.most_literals + thresholds

    def _every_head(self) -> Iterator[tuple[Head, Bits]]:
        """A head may repeat a variable of any type but `real`, within the limit on repeats."""
        types, columns = self.relations.head_types, self._columns
        most = next((s.args[0] for s in self.relations.bias if s.name == "repeats"), len(types))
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

    def add_features(self) -> None:
        """Find the features of the next size."""
        size, examples, before = self.feature_size + 1, self._scope.bindings, len(self.conditions)
        for variables in sorted(range(1, examples.every + 1), key=int.bit_count):
            self.features.add(self._scope, variables, size)
        self.features.hold((len(self.conditions) - before) * len(examples) // 8)
        self.feature_size = size

    @property
    def conditions(self) -> list[Condition]:
        return self._scope.conditions.kept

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
        for head, rows in self._heads:
            repeated = sum(1 << place for place, first in enumerate(head) if head.count(first) > 1)
            start = Start(rows, size - 1, room.for_body, self._scope.bindings.unused & ~repeated, 0)
            fitting = [condition for condition in conditions if condition.size < size]
            found = (
                search.of(fitting, start) if size > 1 else [(rows, start.left, start.unused, ())]
            )
            for covered, left, unused, chosen in found:
                if not unused and is_wanted(covered):
                    literals, constants = room.literals_in(room.for_body - left)
                    yield Clause(covered, size, 1 + literals, constants, [(head, chosen)])


_MARKS = ("optional", "output")
