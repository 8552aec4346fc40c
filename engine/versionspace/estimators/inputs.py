"""scikit-learn's X and y as a table and labels, without turning text into numbers or back."""

import sys
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import issparse
from sklearn.utils import assert_all_finite, check_array, column_or_1d
from sklearn.utils.multiclass import check_classification_targets

from versionspace.columns import Places, Rows
from versionspace.errors import InputError
from versionspace.reading.cells import Cells
from versionspace.reading.formats.sources import open_table
from versionspace.reading.table import Table, check_cells
from versionspace.spelling import spell


def is_frame(X: Any) -> bool:
    pandas = sys.modules.get("pandas")
    return isinstance(X, pl.DataFrame) or (pandas is not None and isinstance(X, pandas.DataFrame))


def is_records(X: Any) -> bool:
    return isinstance(X, list | tuple) and bool(X) and isinstance(X[0], Mapping)


def checked_array(X: Any, estimator: object) -> NDArray[Any]:
    """A list keeps each cell's own type, where NumPy would make all of them text."""
    if issparse(X) and X.ndim == 2:
        check_cells("X", X.shape[0], X.shape[1], "Select fewer features first.")
        X = X.toarray(order="F")
    given = np.array(X, object) if isinstance(X, list | tuple) else X
    array: NDArray[Any] = check_array(
        given, dtype=None, ensure_all_finite=False, estimator=estimator, input_name="X"
    )
    return array


def table_of(X: Any) -> Table:
    """A frame, a list of dicts, or a checked array, whose columns become x0, x1, ..."""
    if not isinstance(X, np.ndarray):
        return open_table(X)
    columns = {f"x{index}": _cells(column) for index, column in enumerate(X.T)}
    return Table("X", columns, Places.rows(len(X)))


def _cells(column: NDArray[Any]) -> Cells:
    if column.dtype.kind == "f":
        return Cells.from_floats(column.copy())
    if column.dtype.kind in "biu":
        return Cells(pl.Series(column.copy()))
    cells = (column.astype(str) if column.dtype.kind == "S" else column).tolist()
    if dict in set(map(type, cells)):
        raise TypeError("A cell of the argument must be a string or a number, not a dict.")
    return Cells.of(cells)


def factorized(y: Any, rows: int) -> tuple[NDArray[Any], Rows]:
    """The distinct labels, in order if they have one, and the index of each row's."""
    if y is None:
        raise InputError("This classifier requires y to be passed, but the target y is None.")
    if hasattr(y, "factorize") and not y.hasnans:
        codes, distinct = y.factorize()
        labels = np.asarray(distinct)
    else:
        labels, codes = _factorized_array(y)
    if len(codes) != rows:
        raise InputError(f"X has {rows:,} rows and y has {len(codes):,}: inconsistent lengths.")
    if labels.dtype.kind in "fc":
        assert_all_finite(labels, input_name="y")
        check_classification_targets(labels)
    if any(spell(label) is None for label in labels):
        raise InputError("y has missing labels. Give each row a label, or remove it.")
    classes = ordered(labels)
    return classes, positions(labels, classes).take(codes)


def _factorized_array(y: Any) -> tuple[NDArray[Any], Rows]:
    is_mixed = isinstance(y, list | tuple) and len(set(map(type, y))) > 1
    column = column_or_1d(np.array(y, object) if is_mixed else y, warn=True)
    if column.dtype != object:
        return np.unique(column, return_inverse=True)
    cells = column.tolist()
    index = {label: code for code, label in enumerate(dict.fromkeys(cells))}
    codes = np.fromiter(map(index.__getitem__, cells), np.intp, len(cells))
    return np.fromiter(index, object), codes


def ordered(labels: NDArray[Any]) -> NDArray[Any]:
    with suppress(TypeError):
        return np.sort(labels)
    return labels


def positions(labels: Iterable[Any], classes: Iterable[Any]) -> Rows:
    """Where each label stands among the classes."""
    index = {label: code for code, label in enumerate(classes)}
    if unknown := [label for label in labels if label not in index]:
        known = ", ".join(map(str, classes))
        raise InputError(f"The label {unknown[0]} is not among the classes, which are {known}.")
    return np.array([index[label] for label in labels], np.intp)
