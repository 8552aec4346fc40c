"""Decision trees for scikit-learn."""

from typing import Any, Self

from versionspace.estimators.base import GivenLanguage
from versionspace.estimators.labellers import Labeller
from versionspace.learners.trees import Tree, learn_tree
from versionspace.learners.weights import ClassWeight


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
        self.tree_ = learn_tree(
            self._read(X, y, sample_weight),
            prune=self.prune,
            smallest=self.smallest,
            max_depth=self.max_depth,
            budget=self.budget,
            max_leaves=self.max_leaves,
            class_weight=self._class_weight,
        )
        self.n_leaves_ = self.tree_.leaves
        return self

    @property
    def model_(self) -> Tree:
        return self.tree_
