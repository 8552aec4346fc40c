"""A best fit as it is saved."""

from dataclasses import dataclass
from os import PathLike
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from versionspace.errors import damaged
from versionspace.language import Language
from versionspace.logic import Hypothesis
from versionspace.logic.decisions import Decision, DecisionList
from versionspace.reading import Examples


@dataclass(frozen=True)
class FitModel:
    """One rule for the positive label, or none for ∅. The default is the negative label."""

    decisions: DecisionList

    @classmethod
    def of(cls, hypothesis: Hypothesis, examples: Examples) -> Self:
        yes, no = map(str, examples.labelling.spelled(np.zeros(0, np.bool_)).values)
        conditions = hypothesis.conditions
        rules = () if conditions is None else (Decision(conditions, yes),)
        return cls(DecisionList(hypothesis.logic, rules, no))

    @property
    def language(self) -> Language:
        return self.decisions.logic.language

    @property
    def hypothesis(self) -> Hypothesis:
        rules = self.decisions.rules
        return Hypothesis(self.decisions.logic, rules[0].conditions if rules else None)

    def predict(self, table: object) -> NDArray[np.object_]:
        """The label of each row of a table."""
        return self.decisions.predict(table)

    def save(self, path: str | PathLike[str]) -> None:
        from versionspace.models import save

        save(self, path)

    def to_data(self) -> dict[str, Any]:
        return self.decisions.to_data()

    @classmethod
    def from_data(cls, data: object, language: Language) -> Self:
        decisions = DecisionList.from_data(data, language)
        attributes = [index for rule in decisions.rules for index, _ in rule.conditions]
        if len(decisions.rules) > 1 or attributes != sorted(set(attributes)):
            raise damaged("conditions")
        return cls(decisions)

    def __repr__(self) -> str:
        return f"<FitModel: {self.hypothesis}>"
