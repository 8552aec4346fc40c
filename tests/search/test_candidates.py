import itertools
import random

import numpy as np
import pytest

from tests.search.worlds import World
from versionspace.language import Language
from versionspace.learners.search import Candidates, refinements
from versionspace.logic import Hypothesis, Logic
from versionspace.reading import read_examples


def column(kind, cells, **options):
    rows = [{"x": cell, "y": "yes"} for cell in cells]
    language = Language.parse(f"attribute x: {kind}\nlabel y: yes")
    return Candidates(read_examples(rows, language), **options)


def hypothesis(candidates, candidate):
    return Hypothesis(candidates.logic, *candidates.conditions([[candidate]]))


def texts(candidates):
    return [str(hypothesis(candidates, candidate)) for candidate in range(len(candidates))]


@pytest.mark.parametrize("seed", range(80))
def test_sums_and_rows_agree_with_what_prolog_says_each_candidate_covers(seed):
    rng = random.Random(seed)
    examples = World.random(rng).examples
    candidates = Candidates(examples)
    rows = np.array(rng.sample(range(len(examples)), rng.randint(0, len(examples))), np.intp)
    classes = np.array([rng.randrange(3) for _ in rows], np.intp)
    weights = np.array([rng.random() for _ in rows])
    sums = candidates.sums(rows, classes, 3, weights)
    for candidate in range(len(candidates)):
        if not candidates.covers(candidate).any():
            assert np.allclose(sums[:, candidate], 0)
            continue
        covered = hypothesis(candidates, candidate).covered(examples)[rows]
        assert candidates.covers(candidate, rows).tolist() == covered.tolist()
        assert np.allclose(sums[:, candidate], np.bincount(classes, weights * covered, 3))


@pytest.mark.parametrize("seed", range(60))
def test_admitted_conjunctions_reach_every_hypothesis_and_no_other(seed):
    world = World.random(random.Random(seed), attributes=2)
    candidates = Candidates(world.examples)
    reached, stack = {frozenset()}, [((), np.arange(len(world.rows)))]
    while stack:
        chosen, rows = stack.pop()
        reached.add(frozenset(rows.tolist()))
        for candidate in np.flatnonzero(candidates.admitted(chosen)).tolist():
            if not chosen or candidate > chosen[-1]:
                stack.append(((*chosen, candidate), rows[candidates.covers(candidate, rows)]))
    assert reached == set(world.extensions())


@pytest.mark.parametrize("seed", range(40))
def test_refinements_reach_every_constraint(seed):
    world = World.random(random.Random(seed), attributes=1)
    world.kinds, world.cap = ["taxonomy { p { a, b, c }, q { b, c, d } }"], None
    for row, value in zip(world.rows, itertools.cycle(random.Random(seed).choices("abcd?", k=5))):
        row["x0"] = value
    examples = world.examples
    logic = Candidates(examples).logic
    reached, stack = {frozenset()}, [("?", np.arange(len(examples)))]
    while stack:
        constraint, rows = stack.pop()
        reached.add(frozenset(rows.tolist()))
        stack += refinements(logic, 0, examples.columns[0], constraint, rows, rows)
    assert reached == set(world.extensions())


def test_thresholds_lie_between_neighbours():
    assert texts(column("real", [0.3, 0.1, 0.2])) == [
        "x > 0.15",
        "x > 0.25",
        "x ≤ 0.25",
        "x ≤ 0.15",
    ]
    assert texts(column("integer", [1, 2, 8])) == ["x ≥ 2", "x ≥ 6", "x ≤ 5", "x ≤ 1"]


def test_neighbouring_floats_are_told_apart():
    candidates = column("real", [1.0, float(np.nextafter(1, 2))])
    covered = [hypothesis(candidates, c).covered(candidates.examples).tolist() for c in (0, 1)]
    assert covered == [[False, True], [True, False]]


def test_cuts_can_be_kept_to_changes_of_class_or_to_quantiles():
    runs = np.array([0, 0, 1, 1, 1, 1])
    assert texts(column("real", range(6), runs=runs)) == ["x > 1.5", "x ≤ 1.5"]
    assert texts(column("real", range(90), most_cuts=2))[:2] == ["x > 29.5", "x > 59.5"]


@pytest.mark.parametrize(
    ("kind", "cells", "shape"),
    [
        ("nominal", "abc", "tree"),
        ("taxonomy { p { a, b }, q { c, d } }", "abc", "tree"),
        ("taxonomy { p { a, b }, q { b, c } }", "abc", "other"),
        ("subset", "abc", "other"),
        ("ordinal { a, b, c, d }", "abd", "thresholds"),
        ("date", ["2024-01-01", "2024-01-09", "2024-03-01"], "thresholds"),
        ("real", "123", "thresholds"),
    ],
)
def test_shapes(kind, cells, shape):
    candidates = column(kind, cells)
    layout = candidates.layouts[0]
    assert layout.shape == shape
    if shape == "thresholds":
        pairs = [(a, b) for a, b in enumerate(layout.opposite.tolist()) if b >= 0]
        assert len(pairs) >= 4
        assert all((candidates.covers(a) != candidates.covers(b)).all() for a, b in pairs)


@pytest.mark.parametrize(
    ("kind", "cells"),
    [
        ("nominal", ["b", "É", "10", "?", "9", "C", "日"]),
        ("nominal { z, y, x }", "zx"),
        ("boolean", ["yes", "no"]),
    ],
)
def test_a_flat_kind_has_the_candidates_that_prolog_would_list(kind, cells, monkeypatch):
    flat = column(kind, cells)
    monkeypatch.setattr(Logic, "having", lambda self, trait: [])
    asked = column(kind, cells)
    assert (flat.layouts[0].is_flat, asked.layouts[0].is_flat) == (kind == "nominal", False)
    assert texts(flat) == texts(asked)
    assert flat.layouts[0].table.tolist() == asked.layouts[0].table.tolist()


@pytest.mark.parametrize("most", [None, 1, 3])
def test_refinements_have_the_right_rows_however_they_are_suggested(most):
    language = Language.parse("attribute x: group of real from { a, b }\nlabel y: yes")
    rng = random.Random(0)
    cells = [*range(5), "?"]
    table = [{"a": rng.choice(cells), "b": rng.choice(cells), "y": "yes"} for _ in range(30)]
    examples = read_examples(table, language)
    logic, keep, drop = Logic(examples.reader), np.arange(20), np.arange(12, 30)
    found = refinements(logic, 0, examples.columns[0], "?", keep, drop, most)
    assert found
    for constraint, rows in found:
        covered = Hypothesis(logic, ((0, constraint),)).covered(examples)
        assert rows.tolist() == np.flatnonzero(covered).tolist()
