"""What the classifiers of rule sets and of trees share."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.utils.validation import check_is_fitted

from versionspace.estimators import inputs
from versionspace.estimators.base import TableClassifier
from versionspace.language.model import fields_of
from versionspace.learners.rules import RuleSet
from versionspace.learners.trees import Tree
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

    def _probabilities(self, X: Any) -> NDArray[np.float64]:
        check_is_fitted(self)
        return self.model_.frequencies(self.model_.logic.instances(self._table(X, reset=False)))
