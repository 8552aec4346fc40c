"""The hypothesis that fits noisy examples best."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from os import PathLike
from typing import Any, Self, Unpack

import msgspec
import numpy as np
from numpy.typing import ArrayLike, NDArray

from versionspace import limits
from versionspace.budgets import Budget, Progress, steps_of
from versionspace.columns import Flags
from versionspace.errors import InputError, checked, damaged
from versionspace.language import Language
from versionspace.learners.noise.certainty import Weighting, read_uncertain, signed
from versionspace.learners.noise.solver import FitSearch, Found
from versionspace.learners.weights import ClassWeight, SampleWeight, ignoring, weighted
from versionspace.logic import Hypothesis
from versionspace.logic.decisions import Decision, DecisionList, Prediction
from versionspace.logic.stored import SavedCount, conditions_from_data, conditions_to_data
from versionspace.models import Model
from versionspace.models.in_prolog import InProlog
from versionspace.phrases import counted
from versionspace.reading import Examples, ReadingOptions, read_examples
from versionspace.reading.reader import Instance
from versionspace.space import VersionSpace

EVEN = 0.5
"""The balance at which both kinds of error count the same."""


@dataclass(frozen=True)
class Fit:
    """A hypothesis, its score, and the examples that it gets wrong, counted from 1."""

    hypothesis: Hypothesis
    score: float
    suspects: list[int] = field(repr=False)

    @property
    def errors(self) -> int:
        return len(self.suspects)


@dataclass(frozen=True)
class Ending:
    """How the search for a best fit ended. `BestFit` describes each field."""

    optimal: bool
    interrupted: bool
    too_large: bool
    bound: int | None
    score_bound: float
    steps: int


class _SavedFit(msgspec.Struct):
    when: object
    score: float
    suspects: list[SavedCount]


class _SavedSearch(msgspec.Struct):
    search: Ending | None
    ranking: list[_SavedFit] = []


class BestFit(Model):
    """The best hypothesis that a search found, as a rule for the positive label."""

    type_name, noun = "best_fit", "a best fit"

    def __init__(
        self,
        decisions: DecisionList,
        ranking: Sequence[Fit] = (),
        search: Ending | None = None,
        examples: Examples | None = None,
        is_decided: Flags | None = None,
    ) -> None:
        self.decisions = decisions
        """One rule for the positive label, or none for ∅. The default is the negative label."""
        self.search = search
        """None for a file of format 1, which kept the hypothesis alone."""
        self._ranking, self._examples, self._is_decided = list(ranking), examples, is_decided

    @classmethod
    def of(
        cls,
        examples: Examples,
        *,
        certainty: str | ArrayLike | None = None,
        balance: float = EVEN,
        top: int = 1,
        budget: float | None = None,
        progress: Progress | None = None,
    ) -> Self:
        """The best fit to examples that have been read already. See `best_fit`."""
        if examples.language.most_rules > 1:
            raise InputError(
                "A best fit is one rule, and this language has `limit rules`. Remove that "
                "statement, or use `rules`, which learns several rules from noisy labels."
            )
        if not isinstance(top, int | np.integer) or not 1 <= top <= limits.MAX_TOP:
            raise InputError(
                f"top must be a whole number from 1 to {limits.MAX_TOP:,}, not {top!r}."
            )
        certainties = is_decided = None
        if certainty is not None:
            examples, certainties = signed(examples, certainty)
            is_decided = certainties != 0
        if examples.weights is not None:
            is_decided = (examples.weights > 0) & (True if is_decided is None else is_decided)
        weighting = Weighting.of(examples, certainties, balance)
        steps = Budget(steps_of(budget, limits.SEARCH_STEPS), progress)
        search = FitSearch(examples, weighting.weights, top, steps)
        search.run()
        ranking = [
            Fit(one.hypothesis, weighting.score(one.cost), _suspects(one, examples, is_decided))
            for one in search.found()
        ]
        least, optimal = search.proved()
        bounds = least if is_decided is None and balance == EVEN else None, weighting.score(least)
        ending = Ending(optimal, search.interrupted, search.too_large, *bounds, steps.spent)
        decisions = _as_decisions(ranking[0].hypothesis, examples)
        return cls(decisions, ranking, ending, examples, is_decided)

    @property
    def language(self) -> Language:
        return self.decisions.logic.language

    @property
    def hypothesis(self) -> Hypothesis:
        rules = self.decisions.rules
        return Hypothesis(self.decisions.logic, rules[0].conditions if rules else None)

    @property
    def ranking(self) -> list[Fit]:
        """The best few, this one first. Each is the simplest that covers its rows."""
        self._known_search()
        return self._ranking

    @property
    def score(self) -> float:
        return self.ranking[0].score

    @property
    def suspects(self) -> list[int]:
        """The examples that it gets wrong, counted from 1."""
        return self.ranking[0].suspects

    @property
    def errors(self) -> int:
        return self.ranking[0].errors

    @property
    def optimal(self) -> bool:
        """Whether it is proved that no hypothesis is better, or as good and simpler."""
        return self._known_search().optimal

    @property
    def interrupted(self) -> bool:
        """Whether Ctrl-C ended the search."""
        return self._known_search().interrupted

    @property
    def too_large(self) -> bool:
        """Whether the proof was given up, because it would take too much memory."""
        return self._known_search().too_large

    @property
    def bound(self) -> int | None:
        """No hypothesis makes fewer errors than this. None where errors are weighted."""
        return self._known_search().bound

    @property
    def score_bound(self) -> float:
        """No hypothesis scores more than this."""
        return self._known_search().score_bound

    @property
    def steps(self) -> int:
        return self._known_search().steps

    @property
    def examples(self) -> Examples:
        if self._examples is None:
            raise InputError("A saved best fit does not keep its examples. Run best_fit again.")
        return self._examples

    def space(self) -> VersionSpace:
        """The exact space of the examples without the suspects and those of certainty 0."""
        is_kept = np.ones(len(self.examples), np.bool_)
        is_kept[np.array(self.suspects, np.intp) - 1] = False
        if self._is_decided is not None:
            is_kept &= self._is_decided
        return VersionSpace.of(self.examples.take(is_kept))

    def classify(self, instance: Instance) -> Prediction:
        """The label of one instance. Its `rule` is 1 if the hypothesis covers it."""
        return self.decisions.classify(instance)

    def predict(self, table: object) -> NDArray[np.object_]:
        """The label of each row of a table."""
        return self.decisions.predict(table)

    def in_prolog(self) -> InProlog:
        return InProlog.of_decisions(self.decisions)

    def to_data(self) -> dict[str, Any]:
        ranking = [
            {"when": _when(fit.hypothesis), "score": fit.score, "suspects": fit.suspects}
            for fit in self._ranking
        ]
        search = self.search and vars(self.search)
        return self.decisions.to_data() | {"search": search, "ranking": ranking}

    @classmethod
    def from_data(cls, data: object, language: Language) -> Self:
        decisions = DecisionList.from_data(data, language)
        saved = checked(data, _SavedSearch, "figures")
        attributes = [index for rule in decisions.rules for index, _ in rule.conditions]
        if len(decisions.rules) > 1 or attributes != sorted(set(attributes)):
            raise damaged("conditions")
        if saved.search and not saved.ranking:
            raise damaged("figures")
        logic = decisions.logic
        conjunctions = conditions_from_data(logic, [fit.when or [] for fit in saved.ranking])
        ranking = [
            Fit(Hypothesis(logic, None if fit.when is None else when), fit.score, fit.suspects)
            for fit, when in zip(saved.ranking, conjunctions, strict=True)
        ]
        return cls(decisions, ranking, saved.search)

    def __repr__(self) -> str:
        if self.search is None:
            return f"<BestFit: {self.hypothesis}>"
        errors = counted(self.errors, "error")
        return (
            f"<BestFit: {self.hypothesis}; {errors}, {'' if self.optimal else 'not '}proved best>"
        )

    def _known_search(self) -> Ending:
        if self.search is None:
            raise InputError(
                "This best fit was saved by an earlier release, without its figures. "
                "Run best_fit again for them."
            )
        return self.search


def best_fit(
    table: object,
    language: Language | str | PathLike[str] | None = None,
    label: str | int | None = None,
    positive: object = None,
    *,
    certainty: str | ArrayLike | None = None,
    balance: float = EVEN,
    top: int = 1,
    budget: float | None = None,
    progress: Progress | None = None,
    sample_weight: SampleWeight = None,
    class_weight: ClassWeight = None,
    **reading: Unpack[ReadingOptions],
) -> BestFit:
    """The hypothesis with the fewest errors on a table, and the fewest conditions among those.

    The table is read as by `learn`. `certainty` is a column, or a number for each row: one with
    certainty c weighs (1+c)/2 as a positive and (1-c)/2 as a negative. The score is `balance`
    times the positive weight covered, plus 1 - `balance` times the negative weight excluded.
    `sample_weight` and `class_weight` multiply those weights, and are as for `learn_rules`.

    When the `budget` of steps ends, or on Ctrl-C, the result is the best so far and is not
    `optimal`. `progress(steps, budget)` is called now and then.
    """
    given: dict[str, Any] = {"language": language, "label": label, "positive": positive, **reading}
    given = ignoring(sample_weight, table, given)
    if isinstance(certainty, str) and not isinstance(table, Examples):
        examples = read_uncertain(table, certainty, given)
    else:
        examples = read_examples(table, **given)
    examples = weighted(examples, sample_weight, class_weight)
    return BestFit.of(
        examples, certainty=certainty, balance=balance, top=top, budget=budget, progress=progress
    )


def _suspects(found: Found, examples: Examples, is_decided: Flags | None) -> list[int]:
    is_wrong = examples.positive ^ found.covered
    if is_decided is not None:
        is_wrong &= is_decided
    suspects: list[int] = (np.flatnonzero(is_wrong) + 1).tolist()
    return suspects


def _as_decisions(hypothesis: Hypothesis, examples: Examples) -> DecisionList:
    yes, no = map(str, examples.labelling.spelled(np.zeros(0, np.bool_)).values)
    rules = () if hypothesis.conditions is None else (Decision(hypothesis.conditions, yes),)
    return DecisionList(hypothesis.logic, rules, no)


def _when(hypothesis: Hypothesis) -> list[Any] | None:
    conditions = hypothesis.conditions
    return None if conditions is None else conditions_to_data(hypothesis.logic, conditions)
