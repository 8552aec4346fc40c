"""Cross-validation on the half of the tables that played no part in choosing any constant.

In each of the folders uci and risk, the tables are sorted from the longest. The first, third and
so on were for tuning, and the others are reported. Of MONK's problems, the whole tables count.
"""

import time
import warnings
from collections.abc import Callable, Sequence
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.harness import Options, Skip
from versionspace.learners.evaluation import stratified_folds

FOLDS = 5

_CODES = {"job_req_min_experience"}
"""Columns that mix words and numbers, and are made into words alone."""


@dataclass(frozen=True)
class Figures:
    """What a learner did on one fold, or on average."""

    accuracy: float
    auc: float
    log_loss: float
    size: float
    seconds: float


@dataclass(frozen=True)
class Table:
    path: Path
    X: Any
    y: Any
    folds: Any

    @classmethod
    def read(cls, path: Path) -> "Table":
        import pandas as pd

        frame = pd.read_csv(path, keep_default_na=False, na_values=["?", ""])
        for name in _CODES & {*frame}:
            frame[name] = "level " + frame[name]
        y = np.unique(frame.iloc[:, -1].astype(str), return_inverse=True)[1]
        return cls(path, frame.iloc[:, :-1], y, stratified_folds(y, FOLDS))

    def encoded(self, *, fill: bool = True) -> "Table":
        """For peers that take only numbers: one column for each value, and medians in the gaps."""
        import pandas as pd

        X = pd.get_dummies(self.X).astype(float)
        return Table(
            self.path, (X.fillna(X.median()) if fill else X).to_numpy(), self.y, self.folds
        )


def reported_tables(options: Options) -> list[Table]:
    paths = []
    for folder in ("uci", "risk"):
        found = sorted(p for p in options.dataset(folder).glob("*.csv") if "-train" not in p.name)
        paths += sorted(found, key=lambda path: -path.read_bytes().count(b"\n"))[1::2]
    return list(map(Table.read, paths[-1:] if options.quick else paths))


def imodels() -> Any:
    try:
        import imodels
    except ImportError:
        raise Skip("needs imodels") from None
    return imodels


def cross_validated(make: Callable[[], Any], table: Table, size: str = "") -> Figures:
    """The means over the folds, but the median time. `size` names an attribute of the model."""
    from sklearn.metrics import log_loss, roc_auc_score

    figures, labels = [], np.unique(table.y)
    for fold in range(FOLDS):
        held, model = table.folds == fold, make()
        X, y, truth = table.X[~held], table.y[~held], table.y[held]
        with warnings.catch_warnings(action="ignore"):
            start = time.perf_counter()
            model.fit(X, y)
            seconds = time.perf_counter() - start
        shares = np.zeros((len(truth), len(labels)))
        shares[:, np.unique(y)] = model.predict_proba(table.X[held])
        auc = np.mean([roc_auc_score(truth == k, shares[:, k]) for k in np.unique(truth)])
        accuracy = np.mean(model.predict(table.X[held]) == truth)
        loss = log_loss(truth, shares, labels=labels)
        figures.append(Figures(accuracy, auc, loss, getattr(model, size, 0), seconds))
    return Figures(*astuple(mean(figures))[:-1], median(figures).seconds)


def mean(figures: Sequence[Figures]) -> Figures:
    return Figures(*np.mean(list(map(astuple, figures)), axis=0).tolist())


def median(figures: Sequence[Figures]) -> Figures:
    return Figures(*np.median(list(map(astuple, figures)), axis=0).tolist())
