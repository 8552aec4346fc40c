"""Two implementations of RIPPER, run on given folds: Weka's JRip and wittgenstein."""

import time
import warnings
from pathlib import Path

import numpy as np

from benchmarks.suites._weka import Outcome, weka
from versionspace.reading import Examples
from versionspace.tables.columns import Numbers, Rows

_CONDITIONS = (
    "java.util.Arrays.stream(model.getRuleset().toArray())"
    ".mapToDouble(rule -> ((weka.classifiers.rules.Rule) rule).size()).sum()"
)


def jrip(examples: Examples, folds: Rows, count: int, scratch: Path) -> list[Outcome]:
    return weka("rules.JRip", _CONDITIONS, examples, folds, count, scratch)


def wittgenstein(examples: Examples, folds: Rows, count: int) -> list[Outcome]:
    """One class against the rest, rarest first. The commonest class is the default."""
    import pandas as pd
    from wittgenstein import RIPPER

    frame = pd.DataFrame(
        {
            f"a{i}": column.numbers if isinstance(column, Numbers) else column.codes.astype(str)
            for i, column in enumerate(examples.columns)
        }
    )
    labels, outcomes = examples.labels.codes, []
    for fold in range(count):
        train, test = folds != fold, folds == fold
        sizes = np.bincount(labels[train])
        *rarer, commonest = [label for label in np.argsort(sizes, kind="stable") if sizes[label]]
        predicted, conditions, seconds = np.full(test.sum(), commonest), 0, 0.0
        for label in reversed(rarer):
            # It sets its own filters, so its warnings have to be caught and not just ignored.
            with warnings.catch_warnings(record=True):
                model, start = RIPPER(random_state=0), time.perf_counter()
                model.fit(frame[train], (labels[train] == label).astype(int), pos_class=1)
                seconds += time.perf_counter() - start
                predicted[np.array(model.predict(frame[test]), np.bool_)] = label
            conditions += sum(len(rule.conds) for rule in model.ruleset_.rules)
        outcomes.append(Outcome(float(np.mean(predicted == labels[test])), conditions, seconds))
    return outcomes
