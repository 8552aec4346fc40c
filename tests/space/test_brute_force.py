"""The engine against the enumeration of every hypothesis, on seeded random languages."""

from random import Random

import pytest

import versionspace
from tests.oracle import space as oracle

pytestmark = pytest.mark.usefixtures("mode_by_seed")


def problem(seed):
    rng = Random(seed)
    language = oracle.random_language(rng, most=1500, biased=seed % 4 == 3)
    missing, noise = rng.choice([(0, 0), (0, 0), (0.2, 0), (0, 0.1), (0.3, 0.1)])
    examples = oracle.random_examples(rng, language, rng.randint(1, 12), missing, noise)
    return rng, language, examples


def members(hypotheses):
    return oracle.as_set(hypothesis.to_json() for hypothesis in hypotheses)


def assert_same(space, truth):
    assert members(space.S) == truth.json_set(truth.S)
    assert members(space.G) == truth.json_set(truth.G)
    assert len(list(space.G)) == len(truth.G)
    assert space.status == truth.status


def assert_same_verdicts(space, truth, rng):
    instances = [oracle.random_instance(rng, truth.language, 0.1, probes=True) for _ in range(12)]
    instances = [instance for instance in instances if set(instance.values()) != {None}]
    if truth.status == "collapsed":
        with pytest.raises(versionspace.InputError, match="collapsed at example"):
            space.classify(instances[0])
        return
    expected = [truth.verdict(instance) for instance in instances]
    assert [space.classify(instance).verdict for instance in instances] == expected
    assert space.verdicts(instances) == expected


@pytest.mark.parametrize("seed", range(120))
def test_a_table_in_any_order_and_its_verdicts(seed):
    rng, language, examples = problem(seed)
    if seed % 10 == 0:
        examples = [(instance, False) for instance, _ in examples]
    parsed, truth = versionspace.Language.parse(language.text), oracle.Space(language, examples)
    for order in (examples, rng.sample(examples, len(examples))):
        space = versionspace.learn(oracle.as_table(order), parsed)
        assert_same(space, truth)
        assert space.collapsed_at == oracle.Space(language, order).collapsed_at
    assert_same_verdicts(space, truth, rng)


@pytest.mark.parametrize("seed", range(200, 260))
def test_one_example_at_a_time(seed):
    rng, language, examples = problem(seed)
    space = versionspace.VersionSpace(versionspace.Language.parse(language.text))
    for count, (instance, positive) in enumerate(examples, 1):
        space.add(instance, positive=positive)
        truth = oracle.Space(language, examples[:count])
        assert space.status == truth.status
        if rng.random() < 0.3:
            assert_same(space, truth)


@pytest.mark.parametrize("seed", range(600, 660))
def test_working_sets_of_many_negatives(seed, set_mode):
    set_mode("forced")
    rng = Random(seed)
    language = oracle.random_language(rng, most=1500, biased=seed % 5 == 4)
    missing = rng.choice([0, 0, 0.15])
    instances = [oracle.random_instance(rng, language, missing) for _ in range(rng.randint(4, 14))]
    examples = [(instance, row < seed % 2) for row, instance in enumerate(instances)]
    space = versionspace.VersionSpace(versionspace.Language.parse(language.text))
    for instance, positive in examples:
        space.add(instance, positive=positive)
    assert_same(space, oracle.Space(language, examples))


@pytest.mark.parametrize("seed", range(700, 730))
def test_reading_between_many_examples(seed):
    rng = Random(seed)
    language = oracle.random_language(rng, most=300, biased=seed % 5 == 4)
    examples = oracle.random_examples(rng, language, 30, rng.choice([0, 0.1]), seed % 3 // 2 * 0.05)
    parsed = versionspace.Language.parse(language.text)
    watched, read = versionspace.VersionSpace(parsed), versionspace.VersionSpace(parsed)
    for count, (instance, positive) in enumerate(examples, 1):
        watched.add(instance, positive=positive)
        read.add(instance, positive=positive)
        truth = oracle.Space(language, examples[:count])
        assert watched.status == truth.status
        # The early examples change the most. Later ones are read in batches of uneven size.
        if count <= 8 or rng.random() < 0.2 or count == len(examples):
            assert members(read.S) == truth.json_set(truth.S)
            assert members(read.G) == truth.json_set(truth.G)
            assert read.evidence.count == count


@pytest.mark.parametrize("seed", range(800, 830))
def test_a_trace_that_lists_few_members(seed):
    rng = Random(seed)
    language = oracle.random_language(rng, most=500, biased=seed % 5 == 4)
    examples = oracle.random_examples(rng, language, 16, rng.choice([0, 0.1]))
    examples.sort(key=lambda example: example[1] and seed % 2 == 0)
    parsed = versionspace.Language.parse(language.text)
    for step in versionspace.learn(oracle.as_table(examples), parsed).trace(limit=1):
        truth = oracle.Space(language, examples[: step.example], whole=examples)
        for listing, boundary in [(step.S, truth.S), (step.G, truth.G)]:
            assert set(members(listing.members)) <= set(truth.json_set(boundary))
            assert (listing.further is None) == (len(boundary) <= 1)
        assert step.size == truth.size
        assert members(step.evidence.G) == truth.json_set(truth.G)


@pytest.mark.parametrize("seed", range(300, 348))
def test_the_changes_of_a_trace_add_up_to_g(seed):
    _, language, examples = problem(seed)
    space = versionspace.learn(
        oracle.as_table(examples), versionspace.Language.parse(language.text)
    )
    updated = {versionspace.Hypothesis.anything(space.language)}
    for step in space.trace(limit=None):
        truth = oracle.Space(language, examples[: step.example], whole=examples)
        updated -= {change.hypothesis for change in step.G_changes if change.what == "went"}
        updated |= {change.hypothesis for change in step.G_changes if change.what == "came"}
        assert members(step.S.members) == truth.json_set(truth.S)
        assert members(step.G.members) == members(updated) == truth.json_set(truth.G)
