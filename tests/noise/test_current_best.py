import runpy
from pathlib import Path
from random import Random

import pytest

from tests.oracle import space as oracle
from versionspace import Hypothesis, Language, VersionSpace

EXAMPLES = Path(__file__).parents[2] / "examples"
current_best = runpy.run_path(str(EXAMPLES / "current_best.py"))["current_best"]


def _task(seed, count, noise):
    rng = Random(seed)
    language = oracle.random_language(rng, most=600, biased=seed % 4 == 3)
    return Language.parse(language.text), oracle.random_examples(rng, language, count, 0, noise)


@pytest.mark.parametrize("seed", range(40))
def test_it_finds_a_member_of_the_space_if_there_is_one(seed):
    language, examples = _task(seed, 6, noise=0.2 * (seed % 2))
    space = VersionSpace(language)
    for instance, positive in examples:
        space.add(instance, positive)
    found = current_best(language, examples, say=lambda line: None)
    assert (found is None) == (space.status == "collapsed")
    if found is not None:
        assert any(found >= specific for specific in space.S)
        assert any(general >= found for general in space.G)


def test_it_shows_its_backtracks():
    language = Language.parse("attribute a: boolean\nattribute b: boolean")
    rows = [(False, False, False), (False, True, True), (True, False, False)]
    said = []
    current_best(language, [({"a": a, "b": b}, sign) for a, b, sign in rows], said.append)
    assert said == ["1: a = true", "2: stuck, so back to example 1", "1: b = true"]


@pytest.mark.parametrize("seed", range(40))
def test_specializing_without_a_positive_gives_the_g_of_the_negatives(seed):
    language, examples = _task(seed, 3, noise=0)
    instances = [instance for instance, _ in examples]
    space, general = VersionSpace(language), {Hypothesis.anything(language)}
    for instance in instances:
        space.add(instance, positive=False)
        narrower = {h for g in general for h in g.specialize(instance, among=instances)}
        general = {h for h in narrower if not any(other > h for other in narrower)}
    # Where only new values exclude the negatives, G lists nothing, and specializing ends at ∅.
    assert general == (set(space.G) or {Hypothesis.nothing(language)})


def test_a_real_range_is_cut_on_either_side_within_itself():
    anything = Hypothesis.anything(Language.parse("attribute x: real"))
    assert sorted(map(str, anything.specialize({"x": 2}))) == ["x < 2", "x > 2"]
    (point,) = Hypothesis.nothing(anything.language).generalize({"x": 1})
    (closed,) = point.generalize({"x": 2})
    assert list(map(str, closed.specialize({"x": 2}))) == ["1 ≤ x < 2"]
    assert list(map(str, point.specialize({"x": 1}))) == ["∅"]
