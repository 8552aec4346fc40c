"""Spaces of several rules against the enumeration of every set of rules."""

import random
from collections import Counter

import pytest

from tests.oracle import kinds
from tests.oracle.disjunctions import Space, as_set, at_or_above, greatest, least, random_examples
from tests.oracle.kinds import NEVER, NEW
from tests.oracle.space import as_table, random_instance, random_language
from versionspace import Language, VersionSpace, learn

FINITE = [
    kinds.nominal,
    kinds.nominal,
    kinds.boolean,
    kinds.taxonomy,
    kinds.ordinal,
    kinds.bounded_integer,
    kinds.subset,
]


def problem(seed, makers=FINITE, largest=(70, 32)):
    rng = random.Random(seed)
    most = rng.choice([2, 2, 3])
    while True:
        language = random_language(rng, makers, largest[most - 2], biased=seed % 5 == 4)
        if len(language.hypotheses([])) <= largest[most - 2]:
            break
    missing = rng.choice([0, 0, 0.2])
    examples = random_examples(rng, language, rng.randint(2, 4), rng.randint(1, 14), missing)
    return rng, Space(language, most, examples)


def learned(truth):
    return learn(as_table(truth.examples), Language.parse(truth.text))


def as_json(hypotheses):
    return as_set(hypothesis.to_json() for hypothesis in hypotheses)


@pytest.mark.parametrize("seed", range(60))
def test_every_answer_is_that_of_brute_force(seed, mode_by_seed):
    rng, truth = problem(seed)
    space = learned(truth)
    assert space.status == truth.status
    assert as_json(space.S) == truth.json_set(truth.S)
    assert as_json(space.G) == truth.json_set(truth.G)
    assert (space.size, space.G_size) == (len(truth.members), len(truth.G))
    if not truth.members:
        return
    assert as_json(space) == truth.json_set(truth.members)
    instances = [random_instance(rng, truth.language, missing=0.15) for _ in range(12)]
    found = space.classify_all(instances)
    assert found.verdicts == list(map(truth.verdict, instances))
    votes = zip(found.votes_for, found.votes_against, strict=True)
    assert list(votes) == list(map(truth.votes, instances))
    assert space.classify(instances[0]).verdict == found.verdicts[0]
    assert space.simplest().size == min(member.size for member in space)


@pytest.mark.parametrize("seed", range(400, 430))
def test_values_that_no_example_shows_count_too(seed, mode_by_seed):
    rng = random.Random(seed)
    language = random_language(rng, [kinds.open_nominal, kinds.boolean], 10)
    examples = random_examples(rng, language, 2, rng.randint(2, 9), missing=0.25)
    open_names = [name for name, kind in language.kinds.items() if kind.never]
    unseen = tuple(dict.fromkeys(open_names, value) for value in ["a", "b", "c", NEW, NEVER])
    truth = Space(language, 2, examples, unseen)
    space = learned(truth)
    assert space.status == truth.status
    if truth.members:
        instances = [random_instance(rng, language, 0.15, probes=True) for _ in range(10)]
        assert space.verdicts(instances) == list(map(truth.verdict, instances))
        seen = Space(language, 2, examples)
        assert space.size == len(seen.members)
        for found, whole in [(space.S.first(None), truth.S), (space.G.first(None), truth.G)]:
            assert not found.complete or as_json(found.members) == truth.json_set(whole)


@pytest.mark.parametrize("seed", range(100, 124))
def test_adding_one_at_a_time_gives_the_status_of_each_prefix(seed, mode_by_seed):
    _, truth = problem(seed, largest=(40, 20))
    space = VersionSpace(Language.parse(truth.text))
    for count, (instance, positive) in enumerate(truth.examples, 1):
        space.add(instance, positive)
        assert space.status == Space(truth.language, truth.most, truth.examples[:count]).status
    assert as_json(space.S) == truth.json_set(truth.S)


@pytest.mark.parametrize("seed", range(200, 215))
def test_a_conflict_is_minimal(seed):
    rng, truth = problem(seed, [kinds.nominal, kinds.ordinal], largest=(40, 20))
    instances = [random_instance(rng, truth.language) for _ in range(20)]
    examples = [(instance, rng.random() < 0.6) for instance in instances]
    space = learned(Space(truth.language, truth.most, examples))

    def fits(numbers):
        return bool(Space(truth.language, truth.most, [examples[n - 1] for n in numbers]).members)

    assert space.status == "collapsed"
    assert fits(range(1, space.collapsed_at))
    assert not fits(range(1, space.collapsed_at + 1))
    assert not fits(space.conflict)
    assert all(fits(set(space.conflict) - {number}) for number in space.conflict)


@pytest.mark.parametrize("seed", range(300, 330))
def test_generalizing_and_specializing_take_the_smallest_steps(seed):
    rng, truth = problem(seed, largest=(30, 18))
    everything = Space(truth.language, truth.most, [])
    sets, space = everything.members, VersionSpace(Language.parse(truth.text))
    start, instance = rng.choice(sets), random_instance(rng, truth.language)
    hypothesis = space.hypothesis(truth.to_json(start))
    assert hypothesis.covers(instance) == truth.covers(start, instance)
    assert space.hypothesis(str(hypothesis)) == hypothesis
    wider = [h for h in sets if at_or_above(h, start) and truth.covers(h, instance)]
    assert as_json(hypothesis.generalize(instance)) == truth.json_set(least(wider))
    narrower = [h for h in sets if at_or_above(start, h) and not truth.covers(h, instance)]
    assert as_json(hypothesis.specialize(instance)) == truth.json_set(greatest(narrower))
    low = rng.choice(narrower)
    between = greatest([h for h in narrower if at_or_above(h, low)])
    found = hypothesis.specialize(instance, above=space.hypothesis(truth.to_json(low)))
    assert as_json(found) == truth.json_set(between)


def test_a_sample_is_uniform():
    language = Language.parse("attribute a: boolean\nattribute b: boolean\nlimit rules 2")
    space = VersionSpace(language)
    space.add({"a": True, "b": True}, True)
    counts = Counter(space.sample(200 * space.size, seed=1))
    assert set(counts) == set(space)
    assert all(140 < count < 260 for count in counts.values())
