"""A language as Prolog holds it, and the questions that Python may ask about its attributes."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache, partial
from threading import Lock
from typing import Any, Generic, TypeAlias, TypeVar

from cachetools import LRUCache

from versionspace.bridge import Handle, call
from versionspace.columns import Coded, Column, Flags, Numbers
from versionspace.errors import InputError
from versionspace.language.language import prepared
from versionspace.language.model import Field, fields_of
from versionspace.logic.extents import Extent, ValueFlags, digit_flags, stated_extent
from versionspace.logic.forms import form_text, spelled
from versionspace.reading import Examples, Reader
from versionspace.reading.fields import FieldReader
from versionspace.reading.numbers import Unit
from versionspace.terms import ANY, MISSING, Constraint, Term, Value

Floor: TypeAlias = tuple[Constraint, ...]
"""The minimal constraints of one attribute that cover some values; empty for no values."""

Condition: TypeAlias = tuple[int, Constraint]
"""A constraint, after the index of its attribute."""

UNCONSTRAINED: Floor = (ANY,)

_FORMS_KEPT = 100_000

Answer = TypeVar("Answer")


class AnswerCache(Generic[Answer]):
    """The most recent answers about conditions. `ask` answers for all the new ones in one call."""

    def __init__(self, size: int, ask: Callable[[list[Condition]], Iterable[Answer]]) -> None:
        self._recent: LRUCache[Condition, Answer] = LRUCache(size)
        self._ask, self._lock = ask, Lock()

    def about(self, conditions: Iterable[Condition]) -> dict[Condition, Answer]:
        wanted = dict.fromkeys(conditions)
        with self._lock:
            known = {each: self._recent[each] for each in wanted if each in self._recent}
        if new := [each for each in wanted if each not in known]:
            known.update(zip(new, self._ask(new), strict=True))
            with self._lock:
                self._recent.update((each, known[each]) for each in new)
        return known


class Logic:
    """Asks Prolog once for each distinct value. `reader` turns users' instances into values."""

    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self.language = reader.language
        self.handle = prepared(self.language)
        self._having = _attributes_by_trait(self.handle)
        self._shown: AnswerCache[tuple[Term, int]] = AnswerCache(
            _FORMS_KEPT, partial(call, "hypotheses/columns", "forms", self.handle)
        )

    def __reduce__(self) -> tuple[type["Logic"], tuple[Reader]]:
        return Logic, (self.reader,)

    def only_for(self, conditions: Iterable[Condition]) -> "Logic":
        """The same, but its reader forgets the training values that these conditions do not need.

        A reader keeps values only to read other spellings of them. That matters for a value that
        a condition names, and for any value where a condition looks inside it, as `prefix` does.
        """
        named: dict[str, set[str]] = {field.column: set() for field in self.language.fields}
        compares_whole_values = {*self.having("nominal"), *self.having("subset")}
        for index, constraint in conditions:
            source = self.language.attributes[index].source
            if isinstance(source, Field) and index in compares_whole_values:
                named.get(source.column, set()).update(_atoms(constraint))
            elif not (isinstance(constraint, Term) and constraint.name == "known"):
                for field in fields_of(source):
                    named.pop(field.column, None)
        return self if self.language.relational else Logic(self.reader.forgetting(named))

    @cached_property
    def indices(self) -> dict[str, int]:
        return {name: index for index, name in enumerate(self.language.names)}

    def having(self, trait: str) -> list[int]:
        """The attributes whose kinds have a trait of `kind_has/2`."""
        return self._having.get(trait, [])

    @cached_property
    def with_intervals(self) -> set[int]:
        """The attributes whose extents are intervals: those of numbers, dates and timestamps."""
        endless_ranges = set(self.having("ordered")).intersection(self.having("endless"))
        return endless_ranges.union(self.having("numeric"))

    def ask(self, module: str, predicate: str, *args: object) -> Any:
        """Call a predicate that takes the prepared language first."""
        return call(module, predicate, self.handle, *args)

    def widened(self, questions: Iterable[tuple[int, Floor, Sequence[Value]]]) -> Sequence[Floor]:
        """For each attribute, floor and values, the floor that covers those values too."""
        floors: Sequence[Floor] = self.ask("hypotheses/columns", "widened", list(questions))
        return floors

    def instances(self, table: object) -> Examples:
        """The rows of a table to classify, which needs no labels and may have been read already."""
        instances = self.reader.instances(table)
        self.accept_all(instances)
        return instances

    def accept(self, index: int, values: Sequence[Value]) -> None:
        """Let a user's kind refuse any of these values, by raising."""
        for _, message in self.ask("hypotheses/columns", "refusals", index, values):
            raise InputError(message)

    def accept_all(self, examples: Examples) -> None:
        """As `accept`, for every column. The error names the first row with the value."""
        for index in self.having("fallible"):
            column = examples.columns[index]
            values = column.distinct()
            for position, message in self.ask("hypotheses/columns", "refusals", index, values):
                place = examples.places[column.cells().index(values[position])]
                raise InputError(f"{place}, for {self.language.names[index]}: {message}")

    def blank(self, columns: Mapping[int, Column]) -> dict[int, Flags]:
        """For each column, the rows whose value is missing, or has only missing parts."""
        blank = {index: column.missing for index, column in columns.items()}
        for index in columns.keys() & self.having("composed"):
            column = columns[index]
            assert isinstance(column, Coded)
            digits = call("hypotheses/columns", "blank", [*column.values, MISSING])
            blank[index] = ValueFlags(digit_flags(digits)).rows(column)
        return blank

    def joins(self, index: int, floor: Floor, values: Sequence[Value]) -> Sequence[Floor]:
        """What the floor would become with each of the values alone."""
        floors: Sequence[Floor] = self.ask("hypotheses/columns", "joins", index, floor, values)
        return floors

    def extents(
        self,
        questions: Iterable[tuple[int, Sequence[Constraint], Column]],
        *,
        fitting: bool = False,
    ) -> list[list[Extent]]:
        """For each attribute, constraints and column, what each constraint covers.

        An extent applies to that column and to whatever is taken from it. With `fitting`, it holds
        the values that the constraint covers for some choice of what is missing from them.
        """
        asked = [
            (index, tuple(constraints), self._values_to_ask(index, column))
            for index, constraints, column in questions
        ]
        predicate = "fitted" if fitting else "extents"
        found = self.ask("hypotheses/columns", predicate, asked) if asked else ()
        return [list(map(stated_extent, answers)) for answers in found]

    def _values_to_ask(self, index: int, column: Column) -> Sequence[Value]:
        if isinstance(column, Numbers) or index in self.with_intervals:
            return ()
        return (*column.values, MISSING)

    def extent_of(
        self,
        conditions: Iterable[Condition],
        columns: Sequence[Column] | Mapping[int, Column],
        *,
        fitting: bool = False,
    ) -> dict[Condition, Extent]:
        """What each condition covers of its attribute's column, from one call to Prolog."""
        asked: dict[int, list[Constraint]] = {}
        for index, constraint in dict.fromkeys(conditions):
            asked.setdefault(index, []).append(constraint)
        questions = ((index, each, columns[index]) for index, each in asked.items())
        answers = self.extents(questions, fitting=fitting)
        return {
            (index, constraint): extent
            for (index, constraints), extents in zip(asked.items(), answers, strict=True)
            for constraint, extent in zip(constraints, extents, strict=True)
        }

    def covered(self, index: int, constraint: Constraint, column: Column) -> Flags:
        """The rows that meet a constraint. A missing value meets only `?`."""
        return self.extents([(index, [constraint], column)])[0][0].rows(column)

    def forms(self, conditions: Sequence[Condition]) -> list[Term]:
        """How to show each condition; see `kind_shown/3`."""
        shown = self._shown.about(conditions)
        return [shown[condition][0] for condition in conditions]

    def sizes(self, conditions: Sequence[Condition]) -> list[int]:
        """How many conditions each counts as; a range with two ends is two."""
        shown = self._shown.about(conditions)
        return [shown[condition][1] for condition in conditions]

    def texts(self, conditions: Sequence[Condition]) -> list[str]:
        """Each condition as it prints."""
        shown = zip(conditions, self.forms(conditions), strict=True)
        return [form_text(self._printed[i][0], form, self._printed[i][1]) for (i, _), form in shown]

    @property
    def units(self) -> dict[str, Unit]:
        """The unit in which each attribute's numbers print."""
        columns = zip(self.language.names, self._printed, strict=True)
        return {name: column.style.unit for name, (_, column) in columns if column}

    @cached_property
    def _printed(self) -> list[tuple[str, FieldReader | None]]:
        """Each attribute's name as it prints, and its column unless it is computed."""
        columns: dict[object, FieldReader] = {each.field: each for each in self.reader.fields}
        return [(spelled(a.name), columns.get(a.source)) for a in self.language.attributes]


@lru_cache(maxsize=16)
def _attributes_by_trait(language: Handle) -> dict[str, list[int]]:
    having: dict[str, list[int]] = {}
    for index, traits in enumerate(call("hypotheses/columns", "traits", language)):
        for trait in set(traits):
            having.setdefault(trait, []).append(index)
    return having


def _atoms(term: object) -> Iterator[str]:
    if isinstance(term, str):
        yield term
    for part in term.args if isinstance(term, Term) else term if isinstance(term, tuple) else ():
        yield from _atoms(part)
