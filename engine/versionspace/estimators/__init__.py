"""The learners as scikit-learn classifiers."""

from importlib.util import find_spec

if find_spec("sklearn") is None:
    raise ModuleNotFoundError(
        "versionspace.estimators needs scikit-learn: pip install 'versionspace[estimators]'",
        name="sklearn",
    )

from versionspace.estimators.labellers import RuleSetClassifier, TreeClassifier
from versionspace.estimators.spaces import CollapseWarning, VersionSpaceClassifier

__all__ = ["CollapseWarning", "RuleSetClassifier", "TreeClassifier", "VersionSpaceClassifier"]
