"""The language and the background knowledge, as Prolog gives them, in arrays.

A term is a whole number here, its *code*. A relation of facts is fetched whole. One with rules is
called for each combination of inputs that the search meets, once.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import combinations, permutations
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from versionspace.bridge import Handle, call
from versionspace.budgets import Budget
from versionspace.clauses.room import Room
from versionspace.columns import Flags, Rows
from versionspace.language import Language
from versionspace.language.language import prepared
from versionspace.terms import Value

Codes: TypeAlias = NDArray[np.intp]

INFERENCES_PER_STEP = 8
"""So many of Prolog's inferences take as long as a step of the search."""

CONSTANT = -1
"""Among the arguments of a literal, stands for a constant."""

_MULTIPLIERS = np.random.RandomState(0).randint(1 << 62, size=64, dtype=np.int64) * 2 + 1
_KEYS_AT_ONCE = 5_000


class Literal(NamedTuple):
    """A relation over numbered variables: first those that exist already, and then new ones."""

    name: str
    arguments: tuple[int, ...]
    new_types: tuple[str, ...] = ()
    inputs: int = 0
    """The existing variables at its `+` places, as bits."""
    touches: int = 0
    """All the existing variables in it, as bits."""
    cost: int = 0
    """What it takes of a clause's `Room`."""
    constants: tuple[int | float, ...] = ()
    """The codes of its constants once they are chosen. A threshold has its number here."""


def row_keys(columns: Sequence[Codes], count: int) -> NDArray[np.int64]:
    """A 64-bit hash of each row. That of a single code is the code."""
    if not columns:
        return np.zeros(count, np.int64)
    keys = columns[0].astype(np.int64, copy=False)
    for column, multiplier in zip(columns[1:], _MULTIPLIERS, strict=False):
        keys = keys + column * multiplier
    return keys


@contextmanager
def share_of(budget: Budget, steps: int) -> Iterator[None]:
    """Within this block, only so many more steps of the budget are left."""
    whole, budget.steps = budget.steps, budget.spent + steps
    try:
        yield
    finally:
        budget.steps = whole


class Relations:
    """What a search for clauses needs to know about a language, and about the example `atoms`."""

    def __init__(self, language: Language, atoms: Sequence[Value], budget: Budget) -> None:
        self.problem = Handle("programs/relations", "problem", prepared(language), atoms)
        self.budget = budget
        types, columns, self._modes, self.bias = self._ask("problem_summary")
        self.head_types: tuple[str, ...] = types
        self.examples: list[Codes] = [np.array(column, np.intp) for column in columns]
        self.room = Room(self.bias, types)
        self.most_repeats = next((s.args[0] for s in self.bias if s.name == "repeats"), math.inf)
        places = [place for _, mode, _ in self._modes for place in mode]
        self._input_types = {place.args[0] for place in places if place.name == "in"}
        self.has_rules = not all(has_facts_only for _, _, has_facts_only in self._modes)
        self.real_places = max(
            (sum(place.args[0] == "real" for place in mode) for _, mode, _ in self._modes),
            default=0,
        )
        """The most arguments of type `real` that one relation has."""
        self.most_arguments = max((len(mode) for _, mode, _ in self._modes), default=1)
        self.failing: set[str] = set()
        """The relations that raised an error on inputs that their modes allow."""
        self.has_open_answers = False
        """Whether a relation left an argument without a value. Such answers are passed over."""
        self.has_open_outputs = False
        """Whether it did so when it was given the inputs that its mode asks for."""
        self._place_types = [Counter(p.args[0] for p in mode) for _, mode, _ in self._modes]
        self._neighbours: defaultdict[str, set[str]] = defaultdict(set)
        self._dependent_types: set[str] = set()
        for _, mode, has_facts_only in self._modes:
            is_directed = has_facts_only or any(place.name == "in" for place in mode)
            for one, other in permutations([p for p in mode if p.name != "const"], 2):
                self._neighbours[one.args[0]].add(other.args[0])
                if other.name == "in" or not is_directed:
                    self._dependent_types.add(one.args[0])
        self.literals_to_link = cache(self._literals_to_link)
        self._index_of: dict[tuple[Literal, int], _Index] = {}
        self._literals: dict[tuple[str, ...], list[Literal]] = {}
        self._facts = cache(self._fact_columns)
        self._indexes: dict[tuple[str, tuple[int, ...]], _Index] = {}
        self.twin_types = set(self._types_with_twins())

    def _ask(self, predicate: str, *args: object) -> Any:
        return call("programs/relations", predicate, self.problem, *args)

    def _fact_columns(self, name: str, arity: int) -> Codes:
        return np.array(self._ask("fact_columns", name, arity), np.intp)

    def literals(self, types: tuple[str, ...]) -> list[Literal]:
        """Every literal that the modes allow after variables of these types."""
        if types not in self._literals:
            found = self._ask("literals_over", types)
            self._literals[types] = [
                self._literal(m, tuple(args), len(types)) for m, *args in found
            ]
            self.budget.spend(200 + 10 * len(found))
        return self._literals[types]

    def _literal(self, mode: int, arguments: tuple[int, ...], count: int) -> Literal:
        name, places, _ = self._modes[mode]
        placed = list(zip(arguments, places, strict=True))
        new_types = tuple({n: place.args[0] for n, place in placed if n >= count}.values())
        inputs = sum({1 << n for n, place in placed if place.name == "in"})
        touches = sum({1 << n for n in arguments if 0 <= n < count})
        cost = self.room.cost(name, new_types, CONSTANT in arguments)
        return Literal(name, arguments, new_types, inputs, touches, cost)

    def numbers(self, column: Codes) -> list[int | float]:
        return list(self._ask("real_numbers", column.tolist()))

    def lookup(self, literal: Literal, columns: Sequence[Codes]) -> "Matches":
        """The answers of a literal for each row of the variables in `columns`."""
        count, arguments = len(columns), literal.arguments
        index = self._index(literal, count)
        given = [columns[n] for n in arguments if 0 <= n < count]
        keys = row_keys(given, len(columns[0]))
        self.budget.spend(12 + len(keys) // 40)
        if index.asked is not None:
            self._call(literal, index, given, keys)
        return Matches(literal, count, index.rows, *index.find(keys))

    def may_span(self, types: Sequence[str]) -> bool:
        """Whether some relation has a place for a variable of each of these types."""
        needed = Counter(types)
        return any(needed <= places for places in self._place_types)

    def _types_with_twins(self) -> Iterator[str]:
        """The types in which a second variable for the same value may be of use.

        Under `limit repeats`, `sum(A, A, C)` can only be said as `sum(A, B, C)`, where B equals A.
        """
        for name, places, has_facts_only in self._modes:
            variables = [(n, p.args[0]) for n, p in enumerate(places) if p.name != "const"]
            for (one, type_name), (other, other_type) in combinations(variables, 2):
                if type_name == other_type and self.most_repeats < len(places):
                    facts = self._facts(name, len(places)) if has_facts_only else None
                    if facts is None or (facts[one] == facts[other]).any():
                        yield type_name

    def may_need_values(self, types: Sequence[str]) -> bool:
        """Whether a literal that shares no variable, like one(X), could give another its input."""
        return bool(self._input_types.intersection(types) if self._input_types else self.has_rules)

    def can_begin_at(self, name: str) -> bool:
        """Whether every literal on a variable of this type needs the value of no other."""
        return name not in self._dependent_types

    def _literals_to_link(self, types: tuple[str, ...]) -> int:
        """At least so many literals lie between the two farthest variables of these types."""
        return max((self._steps(one, other) for one, other in combinations(types, 2)), default=1)

    def _steps(self, start: str, end: str) -> int:
        reached = {start}
        for steps in range(1, self.room.most_literals + 1):
            reached = {other for name in reached for other in self._neighbours[name]}
            if end in reached:
                return steps
        return self.room.most_literals + 1

    def fan_out(self, literal: Literal, count: int) -> float:
        """The mean number of answers to a literal of facts, after `count` variables."""
        return self._index(literal, count).fan_out

    def _index(self, literal: Literal, count: int) -> "_Index":
        if (literal, count) not in self._index_of:
            # For each argument: -1 if it is given, and otherwise the first that must equal it.
            shape = tuple(
                -1 if 0 <= n < count else place if n == CONSTANT else literal.arguments.index(n)
                for place, n in enumerate(literal.arguments)
            )
            name = literal.name
            self._index_of[literal, count] = self._indexes.get((name, shape)) or self._new_index(
                name, shape
            )
        return self._index_of[literal, count]

    def _new_index(self, name: str, shape: tuple[int, ...]) -> "_Index":
        index = self._indexes[name, shape] = _Index(shape)
        relation = (name, len(shape))
        if any((n, len(mode)) == relation and facts for n, mode, facts in self._modes):
            index.add(self._facts(*relation))
        else:
            index.asked = set()
        return index

    def _call(
        self, literal: Literal, index: "_Index", given: Sequence[Codes], keys: NDArray[np.int64]
    ) -> None:
        """Add the answers for the keys that the relation has not yet been called with."""
        assert index.asked is not None
        new = {key: row for row, key in enumerate(keys.tolist()) if key not in index.asked}
        self.budget.spend(len(keys) // 10)
        pattern = [int(first < 0) for first in index.shape]
        is_directed, rows = bool(literal.inputs), list(new.values())
        for start in range(0, len(rows), _KEYS_AT_ONCE):
            some = rows[start : start + _KEYS_AT_ONCE]
            inputs = np.array([column[some] for column in given]).reshape(-1, len(some)).T.tolist()
            trouble, steps, columns = self._ask(
                "answer_columns", literal.name, pattern, int(is_directed), inputs
            )
            index.add(np.array(columns, np.intp))
            index.asked.update(keys[some].tolist())
            self.has_open_answers |= trouble == "open"
            self.has_open_outputs |= trouble == "open" and is_directed
            if trouble == "endless":
                index.asked = None
                return
            if trouble == "error" and is_directed:
                self.failing.add(f"{literal.name}/{len(pattern)}")
            self.budget.spend(300 + steps // 4)


class _Index:
    """The answers of a relation, sorted by the arguments that are given."""

    def __init__(self, shape: tuple[int, ...]) -> None:
        self.shape = shape
        self.asked: set[int] | None = None
        """The keys with which it has been called, or None if no more calls are to be made."""
        self.rows: Codes = np.zeros((len(shape), 0), np.intp)
        self.add(self.rows)

    def add(self, rows: Codes) -> None:
        for place, first in enumerate(self.shape):
            if 0 <= first < place:
                rows = rows[:, rows[place] == rows[first]]
        rows = np.concatenate([self.rows, rows], axis=1)
        given = [column for column, first in zip(rows, self.shape, strict=True) if first < 0]
        keys = row_keys(given, rows.shape[1])
        order = keys.argsort(kind="stable")
        self.rows = rows[:, order]
        # A last key that no row has saves a test for the end.
        ended = np.append(keys[order], np.iinfo(np.int64).max)
        self._keys, self._starts, self._counts = np.unique(
            ended, return_index=True, return_counts=True
        )

    @property
    def fan_out(self) -> float:
        return float(self.rows.shape[1] / max(len(self._keys) - 1, 1))

    def find(self, keys: NDArray[np.int64]) -> tuple[Rows, Rows]:
        """For each key, where its answers start and how many there are."""
        places = self._keys.searchsorted(keys)
        return self._starts[places], self._counts[places] * (self._keys[places] == keys)


class Matches(NamedTuple):
    """For each row of a table with `width` variables, a stretch of a relation's `answers`."""

    literal: Literal
    width: int
    answers: Codes
    starts: Rows
    counts: Rows

    def holding(self) -> Iterator[tuple[Literal, Flags]]:
        """For each choice of constants, the literal and the rows for which it holds."""
        if CONSTANT not in self.literal.arguments:
            yield self.literal, self.counts > 0
            return
        for literal, rows, _ in self.joined():
            flags = np.zeros(len(self.counts), np.bool_)
            flags[rows] = True
            yield literal, flags

    def joined(self) -> Iterator[tuple[Literal, Rows, list[Codes]]]:
        """For each choice of constants, the literal, the row of each answer, and the new values."""
        counts, arguments = self.counts, self.literal.arguments
        rows = np.repeat(np.arange(len(counts)), counts)
        if not len(rows):
            return
        found = np.arange(len(rows)) + (self.starts - counts.cumsum() + counts)[rows]
        new = range(self.width, self.width + len(self.literal.new_types))
        values = [self.answers[arguments.index(n)][found] for n in new]
        constants = [self.answers[p][found] for p, n in enumerate(arguments) if n == CONSTANT]
        if not constants:
            yield self.literal, rows, values
            return
        keys = row_keys(constants, len(rows))
        order = keys.argsort(kind="stable")
        for group in np.split(order, np.flatnonzero(np.diff(keys[order])) + 1):
            chosen = tuple(int(column[group[0]]) for column in constants)
            yield self.literal._replace(constants=chosen), rows[group], [v[group] for v in values]
