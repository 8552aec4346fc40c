"""Decision trees beside scikit-learn's entropy tree and imodels' HSTree."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.harness import Options, Row, best_of
from benchmarks.suites import _held_out as held_out
from benchmarks.suites._held_out import Figures, cross_validated

_TIMED = ["kr-vs-kp", "splice", "mushroom", "nursery", "adult"]
_SMALLEST = [("vote", 3), ("kr-vs-kp", 3), ("vote", 4), ("kr-vs-kp", 4)]


def run(options: Options) -> Iterator[Row]:
    for name in _TIMED[: 1 if options.quick else None]:
        yield from _fitting(options.dataset(f"uci/{name}.csv"))
    for name, depth in _SMALLEST[: 1 if options.quick else None]:
        yield _smallest(options.dataset(f"uci/{name}.csv"), depth)
    yield from _held_out(options)


def _frame(path: Path) -> tuple[Any, Any]:
    import pandas as pd

    frame = pd.read_csv(path, keep_default_na=False)
    return frame.iloc[:, :-1], frame.iloc[:, -1]


def _fitting(path: Path) -> Iterator[Row]:
    """From the same frame, with each of the two usual ways to encode it."""
    import pandas as pd
    from sklearn.compose import make_column_transformer
    from sklearn.preprocessing import OneHotEncoder
    from sklearn.tree import DecisionTreeClassifier

    from versionspace.estimators import TreeClassifier

    X, y = _frame(path)
    text = list(X.select_dtypes(exclude="number"))
    one_hot = OneHotEncoder(sparse_output=False, dtype=np.float32)
    encoders = {
        "OneHotEncoder": make_column_transformer(
            (one_hot, text), remainder="passthrough"
        ).fit_transform,
        "get_dummies": pd.get_dummies,
    }
    tree, repeats = DecisionTreeClassifier(criterion="entropy", random_state=0), 7
    ours = best_of(lambda: TreeClassifier().fit(X, y), repeats)
    for name, encode in encoders.items():
        theirs = best_of(lambda encode=encode: tree.fit(encode(X), y), repeats)
        yield Row(f"Fit a tree to {path.stem}", ours, f"scikit-learn, {name}", theirs, 2)


def _smallest(path: Path, depth: int) -> Row:
    import pandas as pd

    from versionspace.estimators import TreeClassifier

    X, y = _frame(path)
    bits = pd.get_dummies(X, drop_first=True).to_numpy(np.int32)
    model = TreeClassifier(smallest=True, max_depth=depth)
    ours = best_of(lambda: model.fit(bits, y).tree_, 1)
    return Row(
        f"Smallest tree of depth {depth}: {path.stem}, {bits.shape[1]} two-valued attributes",
        ours,
        target="proved within the default budget",
        met=ours.result.optimal,
        note=f"{ours.result.errors} errors",
    )


def _held_out(options: Options) -> Iterator[Row]:
    from versionspace.estimators import TreeClassifier

    results = []
    for table in held_out.reported_tables(options):
        ours = cross_validated(TreeClassifier, table, "n_leaves_")
        theirs = cross_validated(held_out.imodels().HSTreeClassifier, table.encoded())
        results.append((ours, theirs))
        yield Row(table.path.stem, ours.seconds, note=_compared(ours, theirs))
    ours, theirs = map(held_out.mean, zip(*results, strict=True))
    yield Row(
        f"Mean of {len(results)} tables",
        ours.seconds,
        target="the AUC of HSTree",
        met=options.quick or ours.auc >= theirs.auc,
        note=_compared(ours, theirs),
    )


def _compared(ours: Figures, theirs: Figures) -> str:
    return (
        f"{ours.accuracy:.1%} with {ours.size:.0f} leaves, AUC {ours.auc:.3f}; "
        f"HSTree {theirs.accuracy:.1%}, AUC {theirs.auc:.3f}"
    )
