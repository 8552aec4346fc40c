"""Every answer against the enumeration of all hypotheses, in plain and in tolerant spaces."""

import math
from fractions import Fraction
from itertools import product
from random import Random

import pytest

import versionspace
from tests.oracle import space as oracle
from tests.oracle.kinds import BUILT_IN, integer, open_nominal, open_subset, real
from tests.oracle.richer import EVERY_KIND, derived
from tests.oracle.space import Space
from versionspace.space.answers.census import language_census

FINITE = [maker for maker in EVERY_KIND if maker not in (integer, real)]
DECLARED = [m for m in [*BUILT_IN, derived] if m not in (integer, real, open_nominal, open_subset)]


def problem(seed, makers=EVERY_KIND, tolerant=None):
    """The odd seeds are tolerant."""
    rng = Random(seed)
    language = oracle.random_language(rng, makers, most=600, biased=seed % 5 == 3)
    missing, noise = rng.choice([(0, 0), (0, 0), (0.2, 0), (0, 0.1)])
    tolerate = (0, 0)
    if seed % 2 if tolerant is None else tolerant:
        tolerate, noise = rng.choice([(0, 1), (1, 0), (1, 1), (2, 1), (1, 3)]), 0.15
    examples = oracle.random_examples(rng, language, rng.randint(1, 12), missing, noise)
    if seed % 7 == 0:
        examples = [example for example in examples if not example[1]]
    truth = Space(language, examples, tolerate)
    space = versionspace.VersionSpace(versionspace.Language.parse(language.text), tolerate)
    for instance, positive in examples:
        space.add(instance, positive)
    return rng, space, truth


def members(hypotheses):
    return oracle.as_set(hypothesis.to_json() for hypothesis in hypotheses)


@pytest.mark.parametrize("seed", range(160))
def test_sizes_and_members(seed):
    rng, space, truth = problem(seed)
    assert space.size == truth.size
    assert space.G_size == len(truth.G)
    if seed >= 100:
        return
    if truth.size == math.inf:
        with pytest.raises(versionspace.InputError, match="infinite"):
            iter(space)
    else:
        assert members(space) == truth.json_set(truth.members)
    every = truth.language.hypotheses([instance for instance, _ in truth.examples])
    inside = rng.sample(truth.members, min(5, len(truth.members)))
    held = truth.json_set(truth.members)
    for hypothesis in [None, *inside, *rng.choices(every, k=10)]:
        written = truth.language.to_json(hypothesis)
        assert space.hypothesis(written).to_json() == written
        assert (space.hypothesis(written) in space) == (oracle.as_set([written])[0] in held)


@pytest.mark.parametrize("seed", range(300, 420))
def test_votes(seed, mode_by_seed):
    rng, space, truth = problem(seed, FINITE)
    instances = [oracle.random_instance(rng, truth.language, 0.1, probes=True) for _ in range(8)]
    instances = [instance for instance in instances if set(instance.values()) != {None}]
    if not truth.members:
        return
    table = space.classify_all(instances)
    for instance, row in zip(instances, table, strict=True):
        single, votes = space.classify(instance), truth.votes(instance)
        assert (single.votes_for, single.votes_against) == votes
        assert (row.votes_for, row.votes_against) == votes
        assert single.verdict == row.verdict
        if None not in instance.values():
            assert (single.verdict == "unknown") == all(votes)
            if single.verdict == "unknown":
                assert single.covering in space and single.covering.covers(instance)
                assert single.excluding in space and not single.excluding.covers(instance)


@pytest.mark.parametrize("seed", range(500, 580))
def test_samples_and_the_simplest(seed):
    _, space, truth = problem(seed, FINITE)
    if not truth.members:
        return
    assert set(members(space.sample(20, seed=seed))) <= set(truth.json_set(truth.members))
    simplest = space.simplest()
    assert simplest in space
    assert simplest.size == min(hypothesis.size for hypothesis in space)


@pytest.mark.parametrize("seed", range(600, 660))
def test_the_best_question(seed):
    _, space, truth = problem(seed, DECLARED)
    if not truth.members:
        return
    kinds = truth.language.kinds
    values = product(*(kind.values for kind in kinds.values()))
    every = [truth.language.instance(dict(zip(kinds, row, strict=True))) for row in values]
    covers = truth.language.covers
    covering = [sum(covers(member, instance) for member in truth.members) for instance in every]
    best = max(Fraction(min(count, truth.size - count), truth.size) for count in covering)
    for question in (space.ask(), space.ask(every)):
        if not best:
            assert question is None
            continue
        counted = space.classify(question.instance)
        assert question.exact
        assert (question.votes_for, question.votes_against) == (
            counted.votes_for,
            counted.votes_against,
        )
        assert Fraction(min(question.votes_for, question.votes_against), truth.size) == best


@pytest.mark.parametrize("seed", range(700, 730))
def test_the_census_of_a_language(seed):
    language = oracle.random_language(Random(seed), DECLARED, biased=seed % 3 == 0)
    census = language_census(versionspace.Language.parse(language.text))
    assert census.hypotheses == 1 + len(language.hypotheses([]))
    assert census.instances == math.prod(len(kind.values) for kind in language.kinds.values())


@pytest.mark.parametrize("seed", range(800, 960))
def test_a_tolerant_space(seed, mode_by_seed):
    rng, added, truth = problem(seed, tolerant=True)
    spaces = [added]
    if truth.examples:
        rows = oracle.as_table(rng.sample(truth.examples, len(truth.examples)))
        spaces.append(versionspace.learn(rows, added.language, tolerate=truth.tolerate))
    for space in spaces:
        assert (space.status, space.size) == (truth.status, truth.size)
        assert members(space.G) == truth.json_set(truth.G)
        assert members(space.S) == truth.json_set(truth.S)
    assert added.collapsed_at == truth.collapsed_at
    if truth.all_members:
        instances = [oracle.random_instance(rng, truth.language, probes=True) for _ in range(8)]
        assert added.verdicts(instances) == [truth.verdict(instance) for instance in instances]
    else:
        rows = [truth.examples[number - 1] for number in added.conflict]
        assert not Space(truth.language, rows, truth.tolerate).members
        for row in range(len(rows)):
            assert Space(truth.language, rows[:row] + rows[row + 1 :], truth.tolerate).members
