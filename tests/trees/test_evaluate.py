"""`versionspace evaluate`."""

import subprocess
import sys
from random import Random

import numpy as np
import pytest

from versionspace.learners.evaluation import stratified_folds


@pytest.fixture
def table(tmp_path):
    """The label is a disjunction, and `noise` and `chance` say nothing."""
    rng = Random(0)
    rows = [[rng.choice("abc") for _ in range(2)] + [rng.random()] for _ in range(120)]
    lines = [f"{p},{q},{x},{rng.choice('st')},{'a' in (p, q)}" for p, q, x in rows]
    (tmp_path / "t.csv").write_text("\n".join(["p,q,noise,chance,y", *lines]))
    return tmp_path / "t.csv"


def accuracies(outcome):
    return {entry["learner"]: entry["accuracy"] for entry in outcome.json["learners"]}


def test_folds_are_even_in_all_and_in_each_class():
    classes = np.repeat([0, 1, 2], [53, 21, 3])
    folds = stratified_folds(classes, 5)
    for rows in [classes >= 0, classes == 0, classes == 1, classes == 2]:
        assert np.ptp(np.bincount(folds[rows], minlength=5)) <= 1
    assert (folds == stratified_folds(classes, 5)).all()
    assert (folds != stratified_folds(classes, 5, seed=1)).any()


def test_rules_and_trees_learn_a_disjunction_and_a_space_cannot(run, table):
    found = accuracies(run("evaluate", table, "--folds", 4, "--json"))
    assert found["rules"] == found["tree"] == 1
    assert found["majority"] < found["space"] < 1
    assert found == accuracies(run("evaluate", table, "--folds", 4, "--json"))


def test_no_learner_sees_its_test_rows(run, table):
    found = accuracies(run("evaluate", table, "--label", "chance", "--folds", 3, "--json"))
    assert max(found.values()) < 0.65


def test_the_table_and_the_choice_of_learners(run, table):
    lines = run("evaluate", table, "--learner", "tree", "--folds", 3).out.splitlines()
    assert lines[-2].split()[:3] == ["learner", "accuracy", "size"]
    assert lines[-1].split()[:2] == ["tree", "100.0%"] and "leaves" in lines[-1]


def test_tiny_tables(run):
    found = run("evaluate", "-", "--json", stdin="x,y\na,p\nb,q\nc,r\n").json
    assert found["folds"] == 3 and {entry["accuracy"] for entry in found["learners"]} == {0}
    refused = run("evaluate", "-", stdin="x,y\na,yes\n")
    assert refused.code == 2 and "at least two examples" in refused.err


def test_without_scikit_learn_evaluate_works_and_the_estimators_name_the_extra(table):
    program = f"""
import sys
sys.modules["sklearn"] = None
from versionspace.cli.main import command
command(["evaluate", {str(table)!r}, "--folds", "2"], standalone_mode=False)
import versionspace.estimators
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, encoding="utf-8")
    assert "leaves" in done.stdout
    assert "pip install 'versionspace[estimators]'" in done.stderr.splitlines()[-1]
