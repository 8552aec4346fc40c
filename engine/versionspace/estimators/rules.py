"""Rule sets for scikit-learn."""

from typing import Any, Self

from versionspace.estimators.base import GivenLanguage
from versionspace.estimators.labellers import Labeller
from versionspace.learners.rules import RuleSet, learn_rules
from versionspace.learners.weights import ClassWeight


class RuleSetClassifier(Labeller):
    """A list of rules, of which the first that a row meets gives its label.

    The parameters are those of `versionspace.learn_rules`. Once fitted, it has `rules_` and
    `n_conditions_`.
    """

    def __init__(
        self,
        language: GivenLanguage = None,
        *,
        exact: bool = False,
        max_rules: int | None = None,
        max_conditions: int | None = None,
        max_size: int | None = None,
        class_weight: ClassWeight = None,
    ) -> None:
        self.language = language
        self.exact = exact
        self.max_rules = max_rules
        self.max_conditions = max_conditions
        self.max_size = max_size
        self.class_weight = class_weight

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        self.rules_ = learn_rules(
            self._read(X, y, sample_weight),
            exact=self.exact,
            max_rules=self.max_rules,
            max_conditions=self.max_conditions,
            max_size=self.max_size,
            class_weight=self._class_weight,
        )
        self.n_conditions_ = self.rules_.conditions
        return self

    @property
    def model_(self) -> RuleSet:
        return self.rules_
