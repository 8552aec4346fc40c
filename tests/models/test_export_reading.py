"""Exports and queries read a table's cells as `classify` does, however they were written."""

import datetime
from functools import cache
from random import Random

import pandas as pd
import pytest

import versionspace
from tests.models.plain import instance_text, swipl_answers
from tests.tables.untidy import random_table
from versionspace import InputError, Language

DAY = datetime.date(2024, 1, 13)
NOON = datetime.datetime(2024, 1, 13, 12)
COLUMNS = {
    "decimal commas": ["1,5", "2,5", "7,5", "1.009,5", "N/A"],
    "thousands": ["12.500", "15.000", "90.000", "1.250.000"],
    "spaced thousands": ["950", "1\u202f200,5", "13 000", "1\xa0400\xa0000"],
    "lakhs": ["950", "1,200.50", "1,30,000", "12,00,000"],
    "money": ["($1,200.50)", "-$3", "$0.25", "$ 12,000"],
    "words for units": ["1 year", "2 years", "3 Years", "40 years"],
    "exponents": ["-1.5E3", "1e-5", "+2", "3.", "nan"],
    "a minus sign": ["−7,5 %", "−1 %", "2,25 %", "30 %"],
    "long floats": [-1.5, 0.1 + 0.2, 5953.785303168675, 5953.785303168677, None],
    "day first": ["13/01/2024", "2/2/2024", "01/03/24", "26/12/2024", "-"],
    "month first": ["1/13/2024 9:30", "2/1/2024 12:05 AM", "2/1/2024 12:05 PM", "2/1/2024 1:00 pm"],
    "month names": [
        "Jan 5, 2020",
        "6th March 2020",
        "Tue, 7 Apr 2020",
        "1 août 2020",
        "2020-Dec-1",
    ],
    "zones": [
        "2024-01-02T01:00:00+05:30",
        "2024-01-01T20:00:00Z",
        "2024-01-01 20:00:00.25",
        "2024-01-01T19:00:00-0200",
    ],
    "months": ["2023-11", "2024/01", "02/2024", "Mar 2024"],
    "clock times": ["0:05", "9:30", "12:00 PM", "21:30:00", "N/A"],
    "Japanese days": ["2024年1月5日", "2024年1月15日", "2024年10月1日", "2025年2月3日"],
    "typed days": [DAY + datetime.timedelta(days) for days in (0, 1, 50, 400)],
    "typed moments": [NOON + datetime.timedelta(hours=hours) for hours in (0, 0.5, 12, 30)],
    "booleans": [True, False, None, True],
    "bits": ["1.0", "0.0", "1", "NA"],
    "merged spellings": [
        "New\xa0York",
        "e\u0301te\u0301",
        "ÉTÉ",
        " new  york",
        '"Oslo"',
        "oslo",
        "",
    ],
}


def table_of(cells):
    """Each value has a label of its own, so the tree must tell all of them apart."""
    rows = [{"x": cell, "y": "a"} for cell in cells]
    values = versionspace.read_examples(rows, positive="a").columns[0].cells()
    return [row | {"y": f"c{values.index(v)}"} for row, v in zip(rows, values, strict=True)] * 2


@cache
def tree_for(name):
    rows = table_of(COLUMNS[name])
    tree = versionspace.learn_tree(rows, prune=False)
    assert tree.errors == 0 and tree.tests > 0
    return tree, rows


@cache
def untidy_models(seed):
    rows = random_table(Random(seed), 30).records()
    models = [
        versionspace.learn_tree(rows, prune=False),
        versionspace.learn_rules(rows, exact=True),
    ]
    fit = versionspace.best_fit(rows)
    return [*models, fit, fit.space()][seed % 2 :: 2], rows


def answers(model, rows):
    return model.verdicts(rows) if model.type_name == "space" else model.predict(rows).tolist()


def used(model, rows):
    return [{f.column: row[f.column] for f in model.language.fields} for row in rows]


@pytest.mark.parametrize("name", COLUMNS)
def test_sql_labels_the_training_table(name, sql):
    tree, rows = tree_for(name)
    assert sql(tree, rows) == sql(tree, rows, as_text=True) == [row["y"] for row in rows]


def test_prolog_labels_the_training_table(tmp_path):
    cases = [(tree, used(tree, rows)) for tree, rows in map(tree_for, COLUMNS)]
    expected = [answers(*case) for case in cases]
    assert swipl_answers(cases, tmp_path) == expected
    for (tree, rows), labels in zip(cases, expected, strict=True):
        goals = (f"classify({instance_text(row)}, X)" for row in rows)
        assert [next(tree.query(goal))["X"] for goal in goals] == labels


@pytest.mark.parametrize("seed", range(12))
def test_sql_labels_any_part_of_an_untidy_table_as_the_model_does(seed, sql):
    models, rows = untidy_models(seed)
    part = Random(seed).sample(range(len(rows)), 20)
    for model in models:
        whole = answers(model, rows)
        assert sql(model, [rows[n] for n in part]) == [whole[n] for n in part]


def test_prolog_labels_an_untidy_table_as_the_model_does(tmp_path):
    cases = [(m, used(m, rows)) for models, rows in map(untidy_models, range(12)) for m in models]
    assert swipl_answers(cases, tmp_path) == [answers(*case) for case in cases]


def test_a_stored_number_is_not_taken_for_thousands(sql):
    tree, _ = tree_for("decimal commas")
    rows = [{"x": 1.125}, {"x": -1.125}, {"x": 1125.0}]
    assert sql(tree, rows) == tree.predict(rows).tolist() == ["c0", "c0", "c3"]


def test_a_span_of_the_day_may_cross_midnight(sql):
    times = {"22:00": "yes", "2024-01-31 05:59:30": "yes", "6h00": "no", "9:59 pm": "no"}
    rows = [{"x": time, "y": label} for time, label in times.items()]
    space = versionspace.learn(
        [*rows, {"x": "12:00", "y": "no"}], Language.parse("attribute x: time")
    )
    verdicts = sql(space, [*rows, {"x": "24:00", "y": ""}])
    assert verdicts == ["positive", "positive", "negative", "negative", "positive"]


def test_a_bound_holds_its_own_value(sql):
    rows = [{"x": 5953.785303168675, "y": "yes"}, {"x": -1.5, "y": "no"}]
    space = versionspace.learn(rows)
    assert sql(space, rows) == sql(space, rows, as_text=True) == ["positive", "negative"]
    frame = pd.DataFrame({"x": pd.Series([0.1, 0.7], dtype="float32"), "y": ["yes", "no"]})
    rows = [{"x": 0.1}, {"x": 0.7}]
    assert sql(versionspace.learn(frame), rows, types={"x": "REAL"}) == ["positive", "negative"]


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("decimal commas", ["1.5", "tall", "1-2"]),
        ("lakhs", ["1,5", "5 kg", "1..5", "12e", "e5", "-."]),
        ("clock times", ["25:00", "noon", "9:30+02:00"]),
        ("day first", ["01/13/2024", "soon", "2024"]),
    ],
)
def test_a_cell_that_classify_refuses_gets_no_answer(name, cells, sql):
    tree, _ = tree_for(name)
    for cell in cells:
        with pytest.raises(InputError):
            tree.classify({"x": cell})
    assert sql(tree, [{"x": cell} for cell in cells]) == [None] * len(cells)


def test_a_declared_column_is_found_under_the_tables_name(sql):
    rows = [{"Air Temp": "Warm", "y": "yes"}, {"Air Temp": "cold", "y": "no"}]
    space = versionspace.learn(rows, Language.parse("attribute air_temp: nominal { warm, cold }"))
    assert sql(space, [*rows, {"Air Temp": "hot", "y": ""}]) == ["positive", "negative", None]
    assert list(space.query("classify(['Air Temp'='WARM'], X)")) == [{"X": "positive"}]


def test_an_export_that_would_misread_is_refused():
    tree = versionspace.learn_tree(table_of(["１２", "３４", "56"]), prune=False)
    with pytest.raises(InputError, match=r"SQL cannot read the column 'x' .* plain digits"):
        versionspace.export(tree, "sql")


@pytest.mark.parametrize(
    ("learned", "given", "expected"),
    [("1.0", "1.0", "yes"), ("café", "'cafe\u0301'", "yes"), ("café", "''", "no")],
)
def test_a_query_reads_a_typed_or_empty_cell(learned, given, expected):
    rows = [{"x": learned, "y": "yes"}, *[{"x": "0.0", "y": "no"}] * 2]
    tree = versionspace.learn_tree(rows, prune=False)
    assert list(tree.query(f"classify([x={given}], V)")) == [{"V": expected}]
