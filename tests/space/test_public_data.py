"""Public tables as they are, checked row by row with the standard library."""

import csv
import operator

import pytest

CONCEPTS = [
    ("soybean", "charcoal-rot"),
    ("soybean", "phytophthora-rot"),
    ("zoo", "mammal"),
    ("zoo", "bird"),
    ("iris", "Iris-setosa"),
    ("wine", "1"),
    ("wine", "3"),
    ("nursery", "not_recom"),
]


def split(path, positive):
    with path.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    label = list(rows[0])[-1]
    return (
        [row for row in rows if row[label] == positive],
        [row for row in rows if row[label] != positive],
    )


def conditions(hypothesis):
    """Each as (column, comparison, value)."""
    return [
        (name, getattr(operator, end), value)
        for name, constraint in hypothesis.items()
        for end, value in (
            constraint if isinstance(constraint, dict) else {"eq": constraint}
        ).items()
    ]


def meets(row, condition):
    name, compare, value = condition
    return row[name] != "?" and compare(type(value)(row[name]), value)


@pytest.mark.parametrize(("name", "positive"), CONCEPTS)
def test_boundaries_fit_and_are_extreme(name, positive, data, run):
    path = data / "uci" / f"{name}.csv"
    positives, negatives = split(path, positive)
    found = run("learn", path, "--positive", positive, "--limit", 30, "--json").json
    (specific,) = found["S"]
    for column in list(positives[0])[:-1]:
        values = {row[column] for row in positives} - {"?"}
        if isinstance(specific.get(column), dict):
            numbers = sorted(map(float, values))
            assert specific[column] == {"ge": numbers[0], "le": numbers[-1]}
        else:
            assert specific.get(column) == (values.pop() if len(values) == 1 else None)
    assert found["G"]
    for general in map(conditions, found["G"]):
        assert all(meets(row, c) or row[c[0]] == "?" for row in positives for c in general)
        failed = [[c for c in general if not meets(row, c)] for row in negatives]
        assert all(failed)
        for condition in general:
            column, compare, value = condition
            alone = [row for row, by in zip(negatives, failed, strict=True) if by == [condition]]
            assert alone
            assert compare is operator.eq or value in {float(row[column]) for row in alone}


def test_a_concept_that_is_no_conjunction_collapses(data, run):
    found = run("learn", data / "uci" / "iris.csv", "--positive", "Iris-virginica", "--json").json
    assert (found["status"], found["S"], found["G"]) == ("collapsed", [], [])
