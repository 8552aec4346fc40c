"""Mitchell's loop against the book and against brute force, and the engine against the loop."""

from random import Random

import pytest

from tests.oracle import kinds
from tests.oracle.space import Space, as_set, as_table, random_examples, random_language
from versionspace import Language, VersionSpace, learn
from versionspace.space.mitchell import candidate_elimination


def members(hypotheses):
    return as_set(hypothesis.to_json() for hypothesis in hypotheses)


def test_the_example_of_the_book(cases):
    space = learn(cases / "enjoysport.csv", cases / "enjoysport.vsl")
    examples = [(space.examples.cells(n), bool(p)) for n, p in enumerate(space.examples.positive)]
    *_, third, last = candidate_elimination(space.language, examples)
    assert set(map(str, third.G)) == {"sky = Sunny", "air_temp = Warm", "forecast = Same"}
    assert set(map(str, last.G)) == {"sky = Sunny", "air_temp = Warm"}
    assert list(map(str, last.S)) == ["sky = Sunny and air_temp = Warm and wind = Strong"]


@pytest.mark.parametrize("seed", range(40))
def test_the_loop_against_brute_force(seed):
    rng = Random(seed)
    language = random_language(rng, most=150, biased=seed % 4 == 3)
    examples = random_examples(rng, language, rng.randint(2, 6), noise=0.1)
    examples[-1] = (examples[-1][0], True)
    whole = Space(language, examples, whole=examples)
    steps = candidate_elimination(Language.parse(language.text), examples)
    for count, step in enumerate(steps, 1):
        truth = whole.first(count)
        assert members(step.S) == truth.json_set(truth.S)
        # With no member over the values seen, the loop is left with ∅.
        assert members(step.G) == truth.json_set(truth.G or [None] * (not truth.G_complete))


@pytest.mark.parametrize("seed", range(18))
def test_the_engine_against_the_loop_in_spaces_too_large_for_brute_force(seed, mode_by_seed):
    rng = Random(seed)
    chosen = [rng.choice(kinds.BUILT_IN)(rng) for _ in range(8)]
    declarations = (f"attribute a{n}: {kind.declaration}\n" for n, kind in enumerate(chosen))
    language = Language.parse("".join(declarations))
    examples = [
        ({f"a{n}": rng.choice(kind.values) for n, kind in enumerate(chosen)}, positive)
        for positive in [True, False, False, True, False, False, True, False]
    ]
    space = VersionSpace(language)
    for example, step in zip(examples, candidate_elimination(language, examples), strict=True):
        space.add(*example)
        assert (members(space.S), members(space.G)) == (members(step.S), members(step.G))
    assert members(learn(as_table(examples), language).G) == members(step.G)
