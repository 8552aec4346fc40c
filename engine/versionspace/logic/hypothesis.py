"""Hypotheses as values."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from versionspace.bridge import Handle, holds
from versionspace.columns import Column, Flags
from versionspace.display import Displayed
from versionspace.language import Language
from versionspace.logic.forms import form_json, form_text
from versionspace.logic.logic import Condition, Logic
from versionspace.logic.parsing import json_of
from versionspace.logic.written import term_of
from versionspace.reading import Examples, Reader
from versionspace.reading.reader import Instance
from versionspace.terms import ANY, Term, Value, Values

_NOTHING = "nothing"


class Hypothesis(Displayed):
    """A conjunction of constraints, or ∅, which covers nothing.

    Hypotheses are hashable, and ``a >= b`` holds when ``a`` is ``b`` or more general. The order is
    partial, so ``not a >= b`` does not imply ``a < b``. Under `limit rules K`, a hypothesis other
    than ∅ is a `Disjunction`.
    """

    __slots__ = ("conditions", "logic")

    def __init__(self, logic: Logic, conditions: tuple[Condition, ...] | None) -> None:
        self.logic = logic
        self.conditions = conditions
        """The constraints other than `?`, in the order of their attributes; None for ∅."""

    @classmethod
    def nothing(cls, language: Language) -> "Hypothesis":
        """∅, the least general hypothesis."""
        return cls(Logic(Reader(language)), None)

    @classmethod
    def anything(cls, language: Language) -> "Hypothesis":
        """The most general hypothesis."""
        return cls.from_json(language, {})

    @classmethod
    def from_json(cls, language: Language, data: object) -> "Hypothesis":
        """The hypothesis that `to_json` writes as `data`."""
        return cls.read(Logic(Reader(language)), data)

    @classmethod
    def parse(cls, language: Language, text: str) -> "Hypothesis":
        """The hypothesis that prints as `text`, such as `sky = Sunny and wind ≤ 8`."""
        return cls.read(Logic(Reader(language)), text)

    @classmethod
    def read(cls, logic: Logic, written: object, space: Handle | None = None) -> "Hypothesis":
        """A hypothesis from its text or JSON. A `space` settles units and users' constraints."""
        if isinstance(written, str):
            written = json_of(logic.language, written, logic.units if space else None)
        given = written if isinstance(written, list | tuple) else [written] * (written is not None)
        rules = [term_of(logic, rule, space) for rule in given]
        return cls.from_term(logic, logic.ask("hypotheses/written", "written_rules", rules))

    @classmethod
    def from_term(cls, logic: Logic, term: str | Term | Sequence[Term]) -> "Hypothesis":
        if isinstance(term, str):
            return cls(logic, None)
        if isinstance(term, Term):
            return Disjunction(logic, tuple(cls.from_term(logic, rule) for rule in term.args[0]))
        return cls(logic, tuple((logic.indices[item.args[0]], item.args[1]) for item in term))

    @property
    def term(self) -> str | Term | tuple[Term, ...]:
        """The hypothesis as Prolog holds it."""
        if self.conditions is None:
            return _NOTHING
        names = self.language.names
        return tuple(Term("=", names[index], constraint) for index, constraint in self.conditions)

    @property
    def rules(self) -> tuple["Hypothesis", ...]:
        """The conjunctions of which an instance must meet one: this one alone, or none for ∅."""
        return () if self.conditions is None else (self,)

    @property
    def language(self) -> Language:
        return self.logic.language

    @property
    def is_nothing(self) -> bool:
        return self.conditions is None

    @property
    def size(self) -> int:
        """The number of conditions; a range with two ends is two."""
        return sum(self.logic.sizes(self.conditions or ()))

    def forms(self) -> dict[str, Term]:
        """How Prolog shows each constraint, by attribute name."""
        conditions = self.conditions or ()
        names = (self.language.names[index] for index, _ in conditions)
        return dict(zip(names, self.logic.forms(conditions), strict=True))

    def texts(self) -> list[str]:
        """Each condition as it prints."""
        return self.logic.texts(self.conditions or ())

    def to_json(self) -> Any:
        if self.conditions is None:
            return None
        if self.language.relational:
            return str(self)
        return {name: form_json(form) for name, form in self.forms().items()}

    def covers(self, instance: Instance | Values) -> bool:
        """Whether the instance meets every constraint. A missing value meets none."""
        return self._holds("hypothesis_covers", self._values(instance))

    def covered(self, examples: Examples) -> Flags:
        """`covers`, for every row at once."""
        return self.meets(self.logic.reader.adopted(examples).columns)

    def meets(self, columns: Sequence[Column], *, fitting: bool = False) -> Flags:
        """The rows covered or, with `fitting`, covered for some choice of their missing values."""
        return next(meetings([self], columns, fitting=fitting))

    def generalize(self, instance: Instance | Values) -> list["Hypothesis"]:
        """The least general hypotheses at or above this one that cover the instance."""
        return self._related("generalizations", self._values(instance, remember=True))

    def specialize(
        self,
        instance: Instance | Values,
        above: "Hypothesis | None" = None,
        among: Iterable[Instance] = (),
    ) -> list["Hypothesis"]:
        """The most general hypotheses from `above` up to this one that exclude the instance.

        Without `above`, or with ∅, there is no lower limit. An open domain then has the values of
        the instances `among`.
        """
        row = self._values
        if above is None or above.is_nothing:
            others = [row(other, remember=True) for other in among]
            terms = self.logic.ask(
                "hypotheses/narrowing", "narrowings", self.term, row(instance), others
            )
            return [Hypothesis.from_term(self.logic, term) for term in terms]
        if not self >= above:
            return []
        return self._related("specializations", above.term, row(instance))

    def __getitem__(self, name: str) -> Any:
        """An attribute's constraint, as in `to_json`: `"?"` if there is none, and None in ∅."""
        if name not in self.logic.indices:
            raise KeyError(name)
        if self.conditions is None:
            return None
        form = self.forms().get(name)
        return ANY if form is None else form_json(form)

    # Python would otherwise iterate by asking for `self[0]`.
    __iter__ = None

    def __ge__(self, other: "Hypothesis") -> bool:
        if not self._is_comparable(other):
            return NotImplemented
        return self._holds("hypothesis_more_general", other.term)

    def __gt__(self, other: "Hypothesis") -> bool:
        return self >= other and self != other

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Hypothesis)
            and self.conditions == other.conditions
            and self.term == other.term
            and self._is_comparable(other)
        )

    def __hash__(self) -> int:
        return hash(self.conditions)

    def __reduce__(self) -> tuple[type["Hypothesis"], tuple[object, ...]]:
        return Hypothesis, (self.logic, self.conditions)

    def __str__(self) -> str:
        if self.conditions is None:
            return "∅"
        if self.language.relational:
            return form_text("", self.logic.forms(self.conditions or [(0, ANY)])[0])
        return " and ".join(self.texts()) or "anything"

    def __repr__(self) -> str:
        return f"<{self}>"

    def _is_comparable(self, other: object) -> bool:
        return isinstance(other, Hypothesis) and (
            self.logic.handle is other.logic.handle or self.language.term == other.language.term
        )

    def _values(self, instance: Instance | Values, *, remember: bool = False) -> tuple[Value, ...]:
        if isinstance(instance, Values):
            return tuple(instance)
        return self.logic.reader.row(instance, remember)

    def _holds(self, predicate: str, *args: object) -> bool:
        return holds("hypotheses/language", predicate, self.logic.handle, self.term, *args)

    def _related(self, predicate: str, *args: object) -> list["Hypothesis"]:
        terms = self.logic.ask("hypotheses/language", predicate, self.term, *args)
        return [Hypothesis.from_term(self.logic, term) for term in terms]


class Disjunction(Hypothesis):
    """A set of rules, which covers whatever one of them covers.

    Its `conditions` are those of all its rules together. Ask each of its `rules` for constraints.
    """

    __slots__ = ("_rules",)

    def __init__(self, logic: Logic, rules: tuple[Hypothesis, ...]) -> None:
        super().__init__(logic, tuple(c for rule in rules for c in rule.conditions or ()))
        self._rules = rules

    @property
    def term(self) -> Term:
        return Term("rules", tuple(rule.term for rule in self._rules))

    @property
    def rules(self) -> tuple[Hypothesis, ...]:
        return self._rules

    def forms(self) -> dict[str, Term]:
        raise TypeError("A set of rules has no constraint of its own. Ask each of its `rules`.")

    def texts(self) -> list[str]:
        """Each rule as it prints."""
        return [str(rule) for rule in self._rules]

    def to_json(self) -> Any:
        return [rule.to_json() for rule in self._rules]

    def __reduce__(self) -> tuple[type[Hypothesis], tuple[object, ...]]:
        return Disjunction, (self.logic, self._rules)

    def __str__(self) -> str:
        return " or ".join(self.texts())


def meetings(
    hypotheses: Sequence[Hypothesis], columns: Sequence[Column], *, fitting: bool = False
) -> Iterator[Flags]:
    """What `meets` gives for each of some hypotheses of one language, from one call to Prolog."""
    if not hypotheses:
        return
    conditions = [c for hypothesis in hypotheses for c in hypothesis.conditions or ()]
    extents = hypotheses[0].logic.extent_of(conditions, columns, fitting=fitting)
    for hypothesis in hypotheses:
        met = np.zeros(len(columns[0]), np.bool_)
        for rule in hypothesis.rules:
            flags = np.ones(len(met), np.bool_)
            for condition in rule.conditions or ():
                flags &= extents[condition].rows(columns[condition[0]])
            met |= flags
        yield met
