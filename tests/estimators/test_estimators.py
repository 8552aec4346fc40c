"""The classifiers, as scikit-learn's users meet them."""

import datetime
import pickle
import warnings
from random import Random

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.utils import estimator_checks

from versionspace import InputError, Language, learn, load
from versionspace.estimators import (
    CollapseWarning,
    RuleSetClassifier,
    TreeClassifier,
    VersionSpaceClassifier,
)
from versionspace.learners.concepts import Concepts

ALL = [VersionSpaceClassifier, RuleSetClassifier, TreeClassifier]
each = pytest.mark.parametrize("classifier", ALL)
collapsing = pytest.mark.filterwarnings("ignore::versionspace.estimators.CollapseWarning")


@pytest.fixture(scope="module")
def task():
    """Rows with gaps, of which the red and heavy ones are positive."""
    rng = Random(0)
    rows = [
        {
            "colour": rng.choice(["red", "red", "blue", "None"]),
            "mass": rng.choice([1.5, 2, 8, 9.5]),
            "note": rng.choice(["a", "b", None]),
            "width": rng.choice([3, 4, None]),
        }
        for _ in range(120)
    ]
    return rows, [row["colour"] == "red" and row["mass"] > 5 for row in rows]


@collapsing
@estimator_checks.parametrize_with_checks([classifier() for classifier in ALL])
def test_scikit_learns_checks(estimator, check):
    check(estimator)


@each
@collapsing
def test_column_names_are_checked(classifier):
    estimator_checks.check_dataframe_column_names_consistency(classifier.__name__, classifier())


FORMS = {
    "pandas": pd.DataFrame,
    "objects": lambda rows: pd.DataFrame(rows).astype(object),
    "nullable": lambda rows: pd.DataFrame(rows).convert_dtypes(),
    "categories": lambda rows: pd.DataFrame(rows).astype({"colour": "category"}),
    "unnamed": lambda rows: pd.DataFrame(rows).set_axis(range(4), axis=1),
    "polars": lambda rows: pl.DataFrame(rows, infer_schema_length=None),
    "array": lambda rows: pd.DataFrame(rows).to_numpy(),
    "text": lambda rows: np.array([["?" if v is None else v for v in r.values()] for r in rows]),
    "lists": lambda rows: [list(row.values()) for row in rows],
    "dicts": list,
}


@each
@pytest.mark.parametrize("form", FORMS)
def test_text_and_missing_values_are_taken_as_they_are(classifier, form, task):
    rows, y = task
    model = pickle.loads(pickle.dumps(classifier().fit(FORMS[form](rows), y)))
    assert model.predict(FORMS[form](rows)).tolist() == y
    new = [rows[0] | {"colour": colour, "mass": 9, "note": "new"} for colour in ("red", "blue")]
    assert model.predict(FORMS[form](new)).tolist() == [True, False]
    assert model.n_features_in_ == 4


@each
@pytest.mark.parametrize("wrap", [list, pd.Series])
@pytest.mark.parametrize(
    "labels",
    [(10, 9), (2.0, -1.0), ("Yes", "yes "), ("", "?"), (1, "1"), (datetime.date(2024, 1, 1), "x")],
)
def test_labels_come_back_as_given(classifier, wrap, labels, task):
    rows, signs = task
    y = [labels[sign] for sign in signs]
    model = classifier().fit(rows, wrap(y))
    predicted = model.predict(rows).tolist()
    assert predicted == y and list(map(type, predicted)) == list(map(type, y))
    if hasattr(model, "predict_proba"):
        assert model.classes_[model.predict_proba(rows).argmax(axis=1)].tolist() == y


@each
def test_missing_labels_are_refused(classifier):
    for y in (["a", None], pd.Series(["a", None]), [1.0, np.nan]):
        with pytest.raises(ValueError, match=r"missing labels|NaN"):
            classifier().fit([[1], [2]], y)


@each
def test_a_language_reads_frames_by_name_and_arrays_by_position(classifier, task):
    rows, y = task
    language = Language.parse("attribute mass: real\nattribute colour: subset")
    frame = pd.DataFrame(rows)
    array = frame[["mass", "colour"]].to_numpy()
    assert classifier(language).fit(frame, y).predict(frame).tolist() == y
    assert classifier(language).fit(array, y).predict(array).tolist() == y
    with pytest.raises(InputError, match="reads 2 columns, and X has 4"):
        classifier(language).fit(frame.to_numpy(), y)


@each
@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["a", "A"], "differs only by case"),
        (["é", "e", "e"], "differs only by accents"),
        ([*range(20), "unclear"], "'unclear' is not a number"),
        (["01/02/2024", "03/04/2024"], "may be 2024-01-02 or"),
    ],
)
def test_what_a_learner_refuses_is_refused(classifier, cells, message):
    y = [cell == cells[0] for cell in cells]
    with pytest.raises(InputError, match=message):
        classifier().fit([[cell] for cell in cells], y)
    with pytest.raises(InputError, match=message):
        learn([{"x": cell, "y": label} for cell, label in zip(cells, y, strict=True)])


def test_a_code_among_many_numbers_makes_them_text_and_a_word_to_classify_is_refused():
    codes = [[str(1000 + n)] for n in range(19)]
    model = TreeClassifier(prune=False).fit([*codes, ["PC 17"]], [0] * 19 + [1])
    assert model.predict([["PC 17"], ["2000"]]).tolist() == [1, 0]
    with pytest.raises(InputError, match="'tall' is not a number"):
        TreeClassifier().fit([[1.5], [2.5]], [0, 1]).predict([["tall"]])


def test_a_category_of_numbers_is_nominal():
    frame = pd.DataFrame({"code": [2, 3, 4] * 5})
    y = frame["code"] == 3
    assert TreeClassifier().fit(frame, y).tree_.tests == 2
    assert TreeClassifier().fit(frame.astype("category"), y).tree_.tests == 1


def test_sizes_and_models(task, tmp_path):
    rows, y = task
    tree, rules = TreeClassifier().fit(rows, y), RuleSetClassifier().fit(rows, y)
    assert (tree.n_leaves_, rules.n_conditions_) == (tree.tree_.leaves, 2)
    assert TreeClassifier(max_depth=0).fit(rows, y).n_leaves_ == 1
    for model in (tree.tree_, rules.rules_, VersionSpaceClassifier().fit(rows, y).space_):
        model.save(tmp_path / "model.json")
        assert repr(load(tmp_path / "model.json")) == repr(model)


def test_a_parallel_grid_search_over_a_pipeline(task):
    rows, y = task
    pipeline = make_pipeline(FunctionTransformer(), TreeClassifier())
    grid = {"treeclassifier": [*(classifier() for classifier in ALL), TreeClassifier(max_depth=0)]}
    search = GridSearchCV(pipeline, grid, n_jobs=2, cv=2, error_score="raise")
    scores = search.fit(pd.DataFrame(rows), y).cv_results_["mean_test_score"]
    assert min(scores[:3]) > 0.95 and scores[3] < 0.85


@pytest.mark.parametrize("classes", [None, [False, True]])
def test_partial_fit_ends_in_the_space_of_all_rows(task, classes):
    rows, y = task
    model, frame = VersionSpaceClassifier(positive=True), pd.DataFrame(rows)
    for start, stop in [(0, 1), (1, 2), (2, 30), (30, 120)]:
        model.partial_fit(frame[start:stop], y[start:stop], classes)
        assert model.predict(frame[:stop]).tolist() == y[:stop]
    whole = learn([row | {"y": label} for row, label in zip(rows, y, strict=True)])
    assert list(map(str, model.space_.S)) == list(map(str, whole.S))
    assert sorted(map(str, model.space_.G)) == sorted(map(str, whole.G))


def test_declared_classes_hold_for_later_batches_and_a_refusal_loses_nothing():
    model = VersionSpaceClassifier().partial_fit([["a"]], ["no"], classes=["no", "yes"])
    with pytest.raises(InputError, match="maybe is not among the classes"):
        model.partial_fit([["b"]], ["maybe"])
    model.partial_fit([["b"]], ["yes"])
    assert model.predict([["a"], ["b"]]).tolist() == ["no", "yes"]


def test_a_collapse_is_announced_once_and_the_best_fit_takes_over(task):
    rows, y = task
    model = VersionSpaceClassifier().fit(rows, y)
    assert not model.collapsed_
    wrong = next(row for row in rows if row["colour"] == "blue")
    with pytest.warns(CollapseWarning, match=r"collapsed for true.*best fit instead \(errors: 1\)"):
        model.partial_fit([wrong], [True])
    assert model.collapsed_ and model.space_.status == "collapsed"
    assert model.best_fits_[True].suspects == [121]
    assert model.predict(rows).tolist() == y
    with warnings.catch_warnings(action="error"):
        model.partial_fit(rows[:1], y[:1])


def test_each_of_several_classes_has_a_space():
    X, y = [[x] for x in (1.5, 2, 5, 6, 9, 10)], list("aabbcc")
    model = VersionSpaceClassifier().fit(X, y)
    assert [str(*space.S) for space in model.spaces_.values()][1] == "5 ≤ x0 ≤ 6"
    assert model.predict([[0], [5.5], [6.1], [20]]).tolist() == list("abbc")


def test_of_two_unusual_labels_the_conjunctive_one_is_the_concept(task):
    rows, signs = task
    for labels in ("pq", "qp"):
        model = VersionSpaceClassifier().fit(rows, [labels[sign] for sign in signs])
        assert (list(model.spaces_), model.collapsed_) == ([labels[1]], False)


@pytest.mark.parametrize("make", [VersionSpaceClassifier, RuleSetClassifier, TreeClassifier])
@pytest.mark.parametrize(("fitted", "asked"), [(int, bool), (bool, int), (bool, float)])
def test_booleans_are_zeros_and_ones(make, fitted, asked):
    y = np.arange(40) % 2
    X = pd.DataFrame({"flag": y})
    assert (make().fit(X.astype(fitted), y).predict(X.astype(asked)) == y).all()


def _outcome(model, X):
    spaces = {label: sorted(map(str, space.S)) for label, space in model.spaces_.items()}
    return model.collapsed_, spaces, model.predict(X).tolist()


@collapsing
@pytest.mark.parametrize("seed", range(14))
def test_after_each_batch_partial_fit_is_as_fit(seed):
    """Later rows bring new classes and spellings, and change the types of columns."""
    rng = Random(seed)
    pools = [["a", "b"], [0, 1], [1.5, 2.5, 4], ["red", "blue"]]
    surprises = [["a ", None, "c"], [2, None, True], [None, "more", 7], ["RED", "3"]]
    X, y = [], []
    for _ in range(24):
        X.append(
            [
                rng.choice(p if rng.random() < 0.96 else s)
                for p, s in zip(pools, surprises, strict=True)
            ]
        )
        is_positive = X[-1][0] == "a" and X[-1][1] == 1
        y.append("pq"[is_positive] if rng.random() < 0.97 else rng.choice("pqr"))
    model = VersionSpaceClassifier()
    for stop in range(2, len(X) + 1, 2):
        model.partial_fit(X[stop - 2 : stop], y[stop - 2 : stop])
        whole = VersionSpaceClassifier().fit(X[:stop], y[:stop])
        assert model.collapsed_ == whole.collapsed_
        if stop == 12:
            model = pickle.loads(pickle.dumps(model))
    assert _outcome(model, X) == _outcome(whole, X)


def test_routine_batches_are_not_learned_again_and_their_array_may_be_reused(monkeypatch):
    rows = np.random.default_rng(0).integers(2, 6, (200, 3))
    y, buffer = (rows[:, 0] > 3) & (rows[:, 1] < 5), np.empty((10, 3), int, order="F")
    model, learned, learn_all = VersionSpaceClassifier(positive=True), [], Concepts.of
    monkeypatch.setattr(Concepts, "of", lambda e, b: learned.append(len(e)) or learn_all(e, b))
    for start in range(0, 200, 10):
        buffer[:] = rows[start : start + 10]
        model.partial_fit(buffer, y[start : start + 10], [False, True])
    assert (model.predict(rows) == y).all() and learned == [10, 200]
