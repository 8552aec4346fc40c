"""Rule sets and decision trees for scikit-learn."""

from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.utils.validation import check_is_fitted

from versionspace.estimators import inputs
from versionspace.estimators.base import GivenLanguage, TableClassifier
from versionspace.language.model import fields_of
from versionspace.learners.rules import RuleSet, learn_rules
from versionspace.learners.trees import Tree, learn_tree
from versionspace.learners.weights import ClassWeight
from versionspace.reading import Examples
from versionspace.spelling import match_names


class Labeller(TableClassifier):
    """Once fitted, its model does all the reading, so that a pickle holds no training row."""

    @property
    def model_(self) -> RuleSet | Tree:
        raise NotImplementedError

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "model_")

    def predict(self, X: Any) -> NDArray[Any]:
        """The label of each row, which is the one that `predict_proba` rates highest."""
        probabilities = self._probabilities(X)
        labels: NDArray[Any] = self.classes_[self._places(self.model_.classes)]
        return labels.take(np.asarray(probabilities.argmax(axis=1), np.intp))

    def predict_proba(self, X: Any) -> NDArray[Any]:
        """The smoothed shares of the classes under each row's rule or leaf: never 0 or 1."""
        return self._probabilities(X)[:, self._places(self.model_.classes).argsort()]

    @property
    def feature_importances_(self) -> NDArray[np.float64]:
        """For each column of X, its share of the information that the model gives."""
        check_is_fitted(self)
        by_column, importances = dict.fromkeys(self._names, 0.0), self.model_.importances
        for attribute in self.model_.language.attributes:
            columns = {field.column for field in fields_of(attribute.source)}
            for column in match_names(list(columns), self._names).values():
                by_column[column] += importances[attribute.name] / len(columns)
        return np.array(list(by_column.values()))

    def to_frame(self) -> Any:
        """A pandas frame with a row for each rule or leaf."""
        check_is_fitted(self)
        return self.model_.to_frame()

    def _read(self, X: Any, y: Any, sample_weight: Any) -> Examples:
        table = self._weighted(self._table(X, reset=True), sample_weight)
        self.classes_, codes = inputs.factorized(y, len(table))
        return self._examples(table, codes)

    @property
    def _options(self) -> dict[str, Any]:
        """The parameters, as the learner takes them. The examples bring the language."""
        options: dict[str, Any] = self.get_params(deep=False)
        return options | {"language": None, "class_weight": self._class_weight}

    def _probabilities(self, X: Any) -> NDArray[np.float64]:
        check_is_fitted(self)
        return self.model_.frequencies(self.model_.logic.instances(self._table(X, reset=False)))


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
        self.rules_ = learn_rules(self._read(X, y, sample_weight), **self._options)
        self.n_conditions_ = self.rules_.conditions
        return self

    @property
    def model_(self) -> RuleSet:
        return self.rules_


class TreeClassifier(Labeller):
    """A decision tree: pruned by default, ID3's without `prune`, or the `smallest`.

    The parameters are those of `versionspace.learn_tree`. Once fitted, it has `tree_` and
    `n_leaves_`.
    """

    def __init__(
        self,
        language: GivenLanguage = None,
        *,
        prune: bool = True,
        smallest: bool = False,
        max_depth: int | None = None,
        budget: int | None = None,
        max_leaves: int | None = None,
        class_weight: ClassWeight = None,
    ) -> None:
        self.language = language
        self.prune = prune
        self.smallest = smallest
        self.max_depth = max_depth
        self.budget = budget
        self.max_leaves = max_leaves
        self.class_weight = class_weight

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        self.tree_ = learn_tree(self._read(X, y, sample_weight), **self._options)
        self.n_leaves_ = self.tree_.leaves
        return self

    @property
    def model_(self) -> Tree:
        return self.tree_
