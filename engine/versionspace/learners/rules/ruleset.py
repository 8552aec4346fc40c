"""Rule sets as users hold them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import msgspec
import numpy as np
from cachetools import LRUCache
from numpy.typing import NDArray

from versionspace.columns import Rows
from versionspace.errors import InputError, checked, damaged
from versionspace.language import Language
from versionspace.learners.description import Reals, list_gains, prior_rows, probabilities, smoothed
from versionspace.learners.figures import (
    SavedWeight,
    compared,
    frame,
    importances,
    whole_if_possible,
)
from versionspace.logic import Hypothesis, Logic
from versionspace.logic.decisions import Decision, DecisionList, Prediction
from versionspace.logic.forms import spelled
from versionspace.models import Model
from versionspace.models.in_prolog import InProlog
from versionspace.phrases import counted
from versionspace.reading import Examples
from versionspace.reading.reader import Instance

if TYPE_CHECKING:
    from versionspace.space import VersionSpace

_SPACES_KEPT = 8


class _SavedFigures(msgspec.Struct):
    classes: list[str]
    counts: list[list[SavedWeight]]


@dataclass(frozen=True, eq=False)
class Rule:
    """One rule of a set. Its figures count the training rows that no earlier rule takes."""

    hypothesis: Hypothesis
    label: str
    number: int
    owner: "RuleSet" = field(repr=False)

    @property
    def counts(self) -> dict[str, float]:
        """The rows that it takes, by label."""
        counts = self.owner.counts[self.number - 1].tolist()
        return dict(zip(self.owner.classes, counts, strict=True))

    @property
    def support(self) -> float:
        """The number of rows that it takes."""
        return sum(self.counts.values())

    @property
    def precision(self) -> float:
        """The share of those rows that have its label."""
        return self.counts[self.label] / (self.support or 1)

    @property
    def probabilities(self) -> dict[str, float]:
        """By label, the smoothed share of those rows."""
        shares = self.owner.probabilities[self.number - 1].tolist()
        return dict(zip(self.owner.classes, shares, strict=True))

    @property
    def space(self) -> "VersionSpace":
        """The hypotheses that could stand in its place.

        They cover the rows that it gets right, and exclude the rows of other labels that it passes
        on to later rules. Only the latest few spaces are kept, since each holds memory in Prolog.
        """
        kept = self.owner.latest_spaces
        if self.number not in kept:
            kept[self.number] = self._learned_space()
        return kept[self.number]

    def _learned_space(self) -> "VersionSpace":
        from versionspace.space import VersionSpace

        examples, place = self.owner.examples, self.number - 1
        if examples.language is not examples.language.without_program():
            raise InputError(
                "The clauses of a recursive program have no spaces of their own, since what each "
                "covers depends on the others."
            )
        fired = self.owner.places
        has_label = np.array([v == self.label for v in examples.labels.values])
        is_own = has_label[examples.labels.codes]
        rows = np.where(is_own, fired == place, fired > place)
        return VersionSpace.of(examples.with_positive(is_own).take(rows))

    def __str__(self) -> str:
        return f"if {self.hypothesis} then {self.owner.conclusion(self.number - 1)}"


class RuleSet(Model):
    """Rules in order. The first that an instance meets gives its label, and otherwise `default`."""

    type_name, noun = "rules", "a rule set"

    def __init__(
        self,
        decisions: DecisionList,
        classes: Iterable[str],
        source: Examples | NDArray[Any],
        notes: Iterable[str] = (),
    ) -> None:
        self._decisions = decisions
        self.classes = tuple(classes)
        """The labels, in sorted order."""
        self.notes = tuple(notes)
        """What the learner has to say, such as why an exact set has errors."""
        self.optimal: bool | None = None
        """For exact rules that were just learned, whether they are proved the smallest."""
        self.equally_small: tuple[int, bool] | None = None
        """For such a program, how many of its size are known to fit, and whether those are all."""
        self._source = source
        self.latest_spaces: LRUCache[int, VersionSpace] = LRUCache(_SPACES_KEPT)
        """By the number of the rule."""

    @classmethod
    def of(
        cls,
        examples: Examples,
        rules: Iterable[tuple[Hypothesis, str]],
        default: str,
        notes: Iterable[str] = (),
    ) -> Self:
        """Given rules, with their figures on some examples. A rule for ∅ is left out."""
        listed = tuple(Decision(h.conditions, to) for h, to in rules if h.conditions is not None)
        labels = {*map(str, examples.labels.values), *(rule.label for rule in listed), default}
        decisions = DecisionList(Logic(examples.reader), listed, default)
        return cls(decisions, sorted(labels), examples, notes)

    @cached_property
    def decisions(self) -> DecisionList:
        """The rules with their probabilities, for exports and queries."""
        return self._decisions.with_probabilities(self.classes, self.probabilities)

    @property
    def logic(self) -> Logic:
        return self._decisions.logic

    @property
    def language(self) -> Language:
        return self._decisions.logic.language

    @property
    def default(self) -> str:
        return self._decisions.default

    @cached_property
    def rules(self) -> tuple[Rule, ...]:
        logic, decisions = self._decisions.logic, self._decisions.rules
        logic.forms([condition for rule in decisions for condition in rule.conditions])
        return tuple(
            Rule(Hypothesis(logic, rule.conditions), rule.label, number, self)
            for number, rule in enumerate(decisions, 1)
        )

    @property
    def examples(self) -> Examples:
        if not isinstance(self._source, Examples):
            raise InputError(
                "A saved or pickled rule set does not keep its examples. Give it the table again: "
                "rules.with_examples(table)."
            )
        return self._source

    def with_examples(self, table: object) -> "RuleSet":
        """The same rules, with their figures and spaces taken from a labelled table."""
        reader = self._decisions.logic.reader
        examples = reader.adopted(table) if isinstance(table, Examples) else reader.examples(table)
        joined = examples.labelling.spelled(examples.positive).values
        if set(joined) == set(self.classes):
            examples = replace(examples, spelled_labels=None)
        classes = sorted({*self.classes, *map(str, examples.labels.values)})
        return RuleSet(replace(self._decisions, logic=Logic(examples.reader)), classes, examples)

    @cached_property
    def places(self) -> Rows:
        """As `fired`, for the training rows."""
        return self.fired(self.examples)

    @cached_property
    def counts(self) -> NDArray[Any]:
        """For each rule, then the default, the training rows that it takes of each class.

        These are whole numbers, unless the rows have fractional weights.
        """
        if not isinstance(self._source, Examples):
            return self._source
        labels, shape = self._source.labels, (len(self) + 1, len(self.classes))
        codes = np.array([self.classes.index(str(label)) for label in labels.values], np.intp)
        cells = self.places * shape[1] + codes[labels.codes]
        return whole_if_possible(
            np.bincount(cells, self._source.weights, shape[0] * shape[1])
        ).reshape(shape)

    @property
    def conditions(self) -> int:
        """The number of conditions in all the rules; a range with two ends is two."""
        return sum(rule.hypothesis.size for rule in self.rules)

    @property
    def size(self) -> int:
        """The conditions, and in a relational language the head of each clause too."""
        return self.conditions + len(self) * self.language.relational

    @property
    def errors(self) -> float:
        """The number of training rows that get the wrong label."""
        codes = [self.classes.index(label) for label in self._labels]
        errors: float = (self.counts.sum() - self.counts[np.arange(len(codes)), codes].sum()).item()
        return errors

    @property
    def _labels(self) -> list[str]:
        return [*(rule.label for rule in self._decisions.rules), self.default]

    def classify(self, instance: Instance) -> Prediction:
        """The label of one instance. A missing value meets no condition."""
        return self._decisions.classify(instance)

    def fired(self, table: object) -> Rows:
        """For each row, the index of its rule, or the number of rules for the default."""
        return self._decisions.choices(self._decisions.logic.instances(table))

    def predict(self, table: object) -> NDArray[np.object_]:
        """The label of each row of a table."""
        return self._decisions.predict(table)

    def frequencies(self, table: object) -> Reals:
        """For each row and each of `classes`, its probability under the row's rule."""
        return self.probabilities[self.fired(table)]

    @cached_property
    def probabilities(self) -> Reals:
        """For each rule and then the default, the smoothed share of each class: never 0 or 1."""
        counts, labels = self.counts.T, list(map(self.classes.index, self._labels))
        overall = smoothed(counts.sum(axis=1, keepdims=True), 1 / len(counts))
        return probabilities(counts, overall, prior_rows(counts), labels).T

    @property
    def importances(self) -> dict[str, float]:
        """By attribute, its share of the information that the rules give about the labels.

        A rule gains by parting its rows from those that it passes on. Its attributes share that.
        """
        parts = zip(self._decisions.rules, list_gains(self.counts.T).tolist(), strict=True)
        shared = ((at, gain / len(r.conditions)) for r, gain in parts for at, _ in r.conditions)
        return importances(self.language.names, shared)

    def to_frame(self) -> Any:
        """A pandas frame with a row for each rule, and last one for the default."""
        when = [*(str(rule.hypothesis) for rule in self.rules), "otherwise"]
        columns = {
            "rule": np.array([*range(1, len(self) + 1), None], object),
            "when": when,
            "label": self._labels,
        }
        return frame(columns, self.classes, self.counts, self.probabilities)

    def __getstate__(self) -> dict[str, Any]:
        """A pickle holds what a saved model does, and so no training row."""
        conditions = [one for rule in self._decisions.rules for one in rule.conditions]
        decisions = replace(self._decisions, logic=self._decisions.logic.only_for(conditions))
        return vars(RuleSet(decisions, self.classes, self.counts, self.notes))

    def in_prolog(self) -> InProlog:
        return InProlog.of_decisions(self.decisions)

    def to_data(self) -> dict[str, Any]:
        return self._decisions.to_data() | {"classes": self.classes, "counts": self.counts.tolist()}

    @classmethod
    def from_data(cls, data: object, language: Language) -> Self:
        decisions = DecisionList.from_data(data, language)
        saved = checked(data, _SavedFigures, "rules")
        labels = {decisions.default, *(rule.label for rule in decisions.rules)}
        lengths = [len(saved.classes)] * (len(decisions.rules) + 1)
        if not labels <= set(saved.classes) or list(map(len, saved.counts)) != lengths:
            raise damaged("rules")
        return cls(decisions, saved.classes, whole_if_possible(np.array(saved.counts)))

    def conclusion(self, place: int) -> str:
        """A rule's label, and if its rows are of several classes their shares: see `compared`."""
        label, counts = spelled(self._labels[place]), self.counts
        if not len(self) or np.count_nonzero(counts[place]) < 2:
            return label
        return f"{label} ({compared(self.classes, counts[place], counts.sum(axis=0))})"

    def __len__(self) -> int:
        return len(self._decisions.rules)

    def __iter__(self) -> Iterator[Rule]:
        return iter(self.rules)

    def __str__(self) -> str:
        return "\n".join([*map(str, self.rules), f"otherwise {self.conclusion(len(self))}"])

    def __repr__(self) -> str:
        sizes = {"rule": len(self), "condition": self.conditions, "error": self.errors}
        return f"<RuleSet: {', '.join(counted(size, word) for word, size in sizes.items())}>"
