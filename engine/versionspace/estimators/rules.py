"""Rule sets for scikit-learn."""

from typing import Any, Self

from numpy.typing import NDArray

from versionspace.estimators.base import GivenLanguage, TableClassifier
from versionspace.learners.rules import learn_rules


class RuleSetClassifier(TableClassifier):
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
    ) -> None:
        self.language = language
        self.exact = exact
        self.max_rules = max_rules
        self.max_conditions = max_conditions

    def fit(self, X: Any, y: Any) -> Self:
        self.rules_ = learn_rules(
            self._read(X, y),
            exact=self.exact,
            max_rules=self.max_rules,
            max_conditions=self.max_conditions,
        )
        self.n_conditions_ = self.rules_.conditions
        return self

    def predict(self, X: Any) -> NDArray[Any]:
        instances, rules = self._instances(X), self.rules_
        labels = self.classes_[self._places([*(rule.label for rule in rules), rules.default])]
        return labels[rules.fired(instances)]

    def predict_proba(self, X: Any) -> NDArray[Any]:
        """The shares of the classes among the training rows of each row's rule."""
        instances = self._instances(X)
        return self.rules_.frequencies(instances)[:, self._places(self.rules_.classes).argsort()]
