"""A language as Prolog holds it, and the questions that Python may ask about its attributes."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any, TypeAlias

from versionspace.accelerators import pays, portion, thresholds
from versionspace.bridge import Handle, call
from versionspace.columns import Coded, Column, Flags
from versionspace.errors import InputError
from versionspace.language.language import prepared
from versionspace.language.model import Field, fields_of
from versionspace.logic.extents import Extent, Listed, extent_of, flags_of
from versionspace.logic.forms import form_text, spelled
from versionspace.reading import Examples, Reader
from versionspace.reading.fields import FieldReader
from versionspace.terms import ANY, MISSING, Constraint, Term, Value

Floor: TypeAlias = tuple[Constraint, ...]
"""The minimal constraints of one attribute that cover some values; empty for no values."""

Condition: TypeAlias = tuple[int, Constraint]
"""A constraint, after the index of its attribute."""

UNCONSTRAINED: Floor = (ANY,)

_FORMS_KEPT = 100_000


@lru_cache(maxsize=16)
def _traits(language: Handle) -> tuple[tuple[str, ...], ...]:
    """For each attribute, the traits of its kind."""
    return tuple(call("hypotheses/columns", "traits", language))


@lru_cache(maxsize=16)
def _long_extents(language: Handle, predicate: str, question: tuple[object, ...]) -> Any:
    """A floor is often applied to one column again, which takes long if it has many values."""
    return call("hypotheses/columns", predicate, language, [question])[0]


def _atoms(term: object) -> Iterator[str]:
    if isinstance(term, str):
        yield term
    for part in term.args if isinstance(term, Term) else term if isinstance(term, tuple) else ():
        yield from _atoms(part)


class Logic:
    """Asks Prolog once for each distinct value. `reader` turns users' instances into values."""

    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self.language = reader.language
        self.handle = prepared(self.language)
        self._traits = _traits(self.handle)
        self._forms: dict[Condition, tuple[Term, int]] = {}
        self._having: dict[str, list[int]] = {}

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
        if trait not in self._having:
            self._having[trait] = [i for i, traits in enumerate(self._traits) if trait in traits]
        return self._having[trait]

    def ask(self, module: str, predicate: str, *args: object) -> Any:
        """Call a predicate that takes the prepared language first."""
        return call(module, predicate, self.handle, *args)

    def widened(self, questions: Iterable[tuple[int, Floor, Sequence[Value]]]) -> Sequence[Floor]:
        """For each attribute, floor and values, the floor that covers those values too."""
        return self._each("widened", list(questions))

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
            blank[index] = Listed(flags_of(digits)).rows(column)
        return blank

    def joins(self, index: int, floor: Floor, values: Sequence[Value]) -> Sequence[Floor]:
        """What the floor would become with each of the values alone."""
        floors: Sequence[Floor] = self.ask("hypotheses/columns", "joins", index, floor, values)
        return floors

    def without(
        self, index: int, general: Constraint, values: Sequence[Value] | Handle
    ) -> Constraint:
        """A constraint of a subset, less some of its values."""
        rest: Constraint = self.ask("hypotheses/columns", "without_values", index, general, values)
        return rest

    def excluders(self, questions: Iterable[tuple[int, Floor, Value]]) -> Sequence[Floor]:
        """For each attribute, floor and value, the loosest ways to exclude that value."""
        return self._each("excluders", list(questions))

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
        predicate = "fitted" if fitting else "extents"
        asked = [
            (i, tuple(constraints), (*column.values, MISSING) if isinstance(column, Coded) else ())
            for i, constraints, column in questions
        ]
        long = {
            place: list(self._extents_in_slices(predicate, *question))
            for place, question in enumerate(asked)
            if question[2] and pays(len(question[2]), thresholds.VALUES_WORTH_SLICING)
        }
        short = iter(self._each(predicate, [q for at, q in enumerate(asked) if at not in long]))
        found = (long[place] if place in long else next(short) for place in range(len(asked)))
        return [list(map(extent_of, answers)) for answers in found]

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
        return [form for form, _ in self._shown(conditions)]

    def sizes(self, conditions: Sequence[Condition]) -> list[int]:
        """How many conditions each counts as; a range with two ends is two."""
        return [size for _, size in self._shown(conditions)]

    def _shown(self, conditions: Sequence[Condition]) -> list[tuple[Term, int]]:
        known = self._forms
        if len(known) > _FORMS_KEPT:
            known = self._forms = {}
        new = list(dict.fromkeys(item for item in conditions if item not in known))
        known.update(zip(new, self._each("forms", new), strict=True))
        return [known[condition] for condition in conditions]

    def texts(self, conditions: Sequence[Condition]) -> list[str]:
        """Each condition as it prints."""
        shown = zip(conditions, self.forms(conditions), strict=True)
        return [form_text(self._printed[i][0], form, self._printed[i][1]) for (i, _), form in shown]

    @cached_property
    def _printed(self) -> list[tuple[str, FieldReader | None]]:
        """Each attribute's name as it prints, and its column unless it is computed."""
        columns: dict[object, FieldReader] = {each.field: each for each in self.reader.fields}
        return [(spelled(a.name), columns.get(a.source)) for a in self.language.attributes]

    def _extents_in_slices(
        self,
        predicate: str,
        index: int,
        constraints: tuple[Constraint, ...],
        values: tuple[Value, ...],
    ) -> Iterator[Any]:
        step = portion(thresholds.PAIRS_AT_ONCE) // len(values) + 1
        for start in range(0, len(constraints), step):
            question = index, constraints[start : start + step], values
            yield from _long_extents(self.handle, predicate, question)

    def _each(self, predicate: str, questions: Sequence[object]) -> Sequence[Any]:
        answers: Sequence[Any] = (
            self.ask("hypotheses/columns", predicate, questions) if questions else ()
        )
        return answers
