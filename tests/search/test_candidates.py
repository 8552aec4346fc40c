import itertools
import random

import numpy as np
import pytest

from tests.search.worlds import World
from versionspace.language import Language
from versionspace.learners.search import Bodies, Candidates, refinements
from versionspace.logic import Hypothesis, Logic
from versionspace.reading import read_examples
from versionspace.row_sets import mask_of, rows_of


def bodies_of(examples, **options):
    return Bodies(Candidates(examples, **options), presence=False)


def column(kind, cells, **options):
    rows = [{"x": cell, "y": "yes"} for cell in cells]
    language = Language.parse(f"attribute x: {kind}\nlabel y: yes")
    return bodies_of(read_examples(rows, language), **options)


def hypotheses(bodies):
    return bodies.hypotheses([(candidate,) for candidate in range(len(bodies.listed))])


def texts(bodies):
    return list(map(str, hypotheses(bodies)))


@pytest.mark.parametrize("seed", range(80))
def test_sums_and_rows_agree_with_what_prolog_says_each_candidate_covers(seed):
    rng = random.Random(seed)
    examples = World.random(rng).examples
    bodies = bodies_of(examples)
    rows = np.array(rng.sample(range(len(examples)), rng.randint(0, len(examples))), np.intp)
    classes = np.array([rng.randrange(3) for _ in rows], np.intp)
    weights = np.array([rng.random() for _ in rows])
    sums = bodies.listed.sums(rows, weights, classes, 3)
    for candidate, hypothesis in enumerate(hypotheses(bodies)):
        covered = hypothesis.covered(examples)
        assert bodies.covered((candidate,)) == mask_of(covered)
        assert np.allclose(sums[:, candidate], np.bincount(classes, weights * covered[rows], 3))


@pytest.mark.parametrize("seed", range(60))
def test_admitted_conjunctions_reach_every_hypothesis_and_no_other(seed):
    world = World.random(random.Random(seed), attributes=2)
    bodies = bodies_of(world.examples)
    reached, stack = {frozenset()}, [()]
    while stack:
        body = stack.pop()
        reached.add(frozenset(rows_of(bodies.covered(body)).tolist()))
        admitted = bodies.candidates.admitted(bodies.attribute[one] for one in body)
        for candidate in range(max(body, default=-1) + 1, len(bodies.listed)):
            if admitted[bodies.attribute[candidate]] and (longer := bodies.joined(body, candidate)):
                stack.append(longer)
    assert reached == set(world.extensions())


@pytest.mark.parametrize("seed", range(40))
def test_refinements_reach_every_constraint(seed):
    world = World.random(random.Random(seed), attributes=1)
    world.kinds, world.cap = ["taxonomy { p { a, b, c }, q { b, c, d } }"], None
    for row, value in zip(world.rows, itertools.cycle(random.Random(seed).choices("abcd?", k=5))):
        row["x0"] = value
    examples = world.examples
    candidates = Candidates(examples)
    reached, stack = {frozenset()}, [("?", np.arange(len(examples)))]
    while stack:
        constraint, rows = stack.pop()
        reached.add(frozenset(rows.tolist()))
        stack += refinements(candidates, (0, constraint), rows, rows)[0]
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
    bodies = column("real", [1.0, float(np.nextafter(1, 2))])
    covered = [one.covered(bodies.candidates.examples).tolist() for one in hypotheses(bodies)]
    assert covered == [[False, True], [True, False]]


def test_cuts_can_be_kept_to_changes_of_class_or_to_quantiles():
    runs = np.array([0, 0, 1, 1, 1, 1])
    assert texts(column("real", range(6), runs=runs)) == ["x > 1.5", "x ≤ 1.5"]
    assert texts(column("real", range(90), most_cuts=2))[:2] == ["x > 29.5", "x > 59.5"]


@pytest.mark.parametrize(
    ("kind", "cells", "is_hierarchy"),
    [
        ("nominal", "abc", True),
        ("taxonomy { p { a, b }, q { c, d } }", "abc", True),
        ("taxonomy { p { a, b }, q { b, c } }", "abc", False),
        ("subset", "abc", False),
    ],
)
def test_hierarchies(kind, cells, is_hierarchy):
    assert column(kind, cells).candidates.layouts[0].is_hierarchy == is_hierarchy


def test_nominal_text_has_the_candidates_that_prolog_would_list():
    bodies = column("nominal", ["b", "É", "10", "?", "9", "C", "日"])
    layout, logic = bodies.candidates.layouts[0], bodies.candidates.logic
    ((pieces, lines, order),) = logic.ask("hypotheses/candidates", "listings", [(0, layout.values)])
    assert (list(pieces), list(lines)) == (layout.pieces, layout.table.ravel().tolist())
    assert list(order) == (layout.order - 1).tolist()


@pytest.mark.parametrize("most", [None, 1, 3])
def test_refinements_have_the_right_rows_however_they_are_suggested(most):
    language = Language.parse("attribute x: group of real from { a, b }\nlabel y: yes")
    rng = random.Random(0)
    cells = [*range(5), "?"]
    table = [{"a": rng.choice(cells), "b": rng.choice(cells), "y": "yes"} for _ in range(30)]
    examples = read_examples(table, language)
    logic, keep, drop = Logic(examples.reader), np.arange(20), np.arange(12, 30)
    found, _ = refinements(Candidates(examples), (0, "?"), keep, drop, most)
    assert found
    for constraint, rows in found:
        covered = Hypothesis(logic, ((0, constraint),)).covered(examples)
        assert rows.tolist() == np.flatnonzero(covered).tolist()
