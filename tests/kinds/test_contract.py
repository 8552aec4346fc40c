"""One contract for every kind, built in, composed or written by a user, against brute force."""

from itertools import product
from random import Random

import pytest

from tests.oracle.grammars import ambiguous_grammar, plain_grammar
from tests.oracle.richer import EVERY_KIND
from tests.oracle.space import (
    Language,
    Space,
    above,
    as_set,
    as_table,
    random_examples,
    random_instance,
    random_language,
)
from versionspace import Hypothesis, VersionSpace, check, learn
from versionspace import Language as Parsed

KINDS = [*EVERY_KIND, plain_grammar, ambiguous_grammar]
each_kind = pytest.mark.parametrize("maker", KINDS, ids=lambda maker: maker.__name__)


def json_set(hypotheses):
    return as_set(hypothesis.to_json() for hypothesis in hypotheses)


def alone(maker):
    """A language of one attribute, an instance for each value, and hypotheses for the choices.

    The hypotheses are whatever generalizing and specializing can reach.
    """
    rng = Random(maker.__name__)
    language = Language({"p": maker(rng)})
    instances = [language.instance({"p": value}) for value in language.kinds["p"].values]
    by_json = {as_set([language.to_json(h)])[0]: h for h in language.hypotheses(instances)}
    nothing = Hypothesis.nothing(Parsed.parse(language.text))
    reached = {h for instance in instances for h in nothing.generalize(instance)}
    top = Hypothesis(nothing.logic, ())
    for _ in range(2):
        for hypothesis, instance in product(sorted(reached, key=str)[:12], instances[:6]):
            reached |= {*hypothesis.generalize(instance), *top.specialize(instance, hypothesis)}
    chosen = sorted(reached | {top}, key=str)
    chosen = rng.sample(chosen, min(len(chosen), 12))
    pairs = [(h, by_json[json_set([h])[0]]) for h in chosen]
    return language, rng.sample(instances, min(len(instances), 6)), pairs, list(by_json.values())


def extremes(language, found, beats):
    kept = [h for h in found if not any(other != h and beats(other, h) for other in found)]
    return as_set(map(language.to_json, kept))


@each_kind
def test_order_coverage_generalization_and_specialization(maker):
    language, instances, pairs, every = alone(maker)
    for (hypothesis, truth), instance in product(pairs, instances):
        assert hypothesis.covers(instance) == language.covers(truth, instance)
        wider = [h for h in every if above(h, truth) and language.covers(h, instance)]
        expected = extremes(language, wider, lambda a, b: above(b, a))
        assert json_set(hypothesis.generalize(instance)) == expected
    for (general, high), (specific, low) in product(pairs, repeat=2):
        assert (general >= specific) == above(high, low)
        between = [h for h in every if above(high, h) and above(h, low)]
        for instance in instances if between else []:
            narrower = [h for h in between if not language.covers(h, instance)]
            expected = extremes(language, narrower, above)
            assert json_set(general.specialize(instance, specific)) == expected


@each_kind
def test_check_finds_no_broken_law(maker):
    language = Language({"p": maker(Random(1))})
    table = [language.instance({"p": value}) for value in language.kinds["p"].values]
    found = check(Parsed.parse(language.text), table)
    assert found.tried["p"]
    assert [problem for problem in found.problems if problem.law] == []


def assert_agrees(rng, language, examples):
    truth = Space(language, examples)
    parsed = Parsed.parse(language.text)
    stepwise = VersionSpace(parsed)
    for instance, positive in rng.sample(examples, len(examples)):
        stepwise.add(instance, positive)
        assert stepwise.status
    batch = learn(as_table(examples), parsed)
    for space in (batch, stepwise):
        assert space.status == truth.status
        assert json_set(space.S) == truth.json_set(truth.S)
        assert json_set(space.G) == truth.json_set(truth.G)
    assert batch.collapsed_at == truth.collapsed_at
    if truth.members:
        probes = [random_instance(rng, language, 0.15, probes=True) for _ in range(4)]
        expected = [truth.verdict(probe) for probe in probes]
        assert [batch.classify(probe).verdict for probe in probes] == expected
        assert list(batch.verdicts(probes)) == expected
    return batch, truth


@each_kind
def test_boundaries_status_and_verdicts(maker):
    for seed in range(8):
        rng = Random(f"{maker.__name__} {seed}")
        others = [maker, maker, rng.choice(EVERY_KIND)]
        language = random_language(rng, others, most=600, biased=seed % 4 == 3)
        missing, noise = 0.15 * (seed % 2), 0.1 * (seed % 3 == 0)
        examples = random_examples(rng, language, rng.randint(2, 9), missing, noise)
        assert_agrees(rng, language, examples)


@each_kind
def test_negatives_alone(maker):
    for seed in range(3):
        rng = Random(f"{maker.__name__} {seed}")
        language = Language({"p": maker(rng), "q": EVERY_KIND[0](rng)})
        count = rng.randint(1, 4)
        examples = [(random_instance(rng, language, 0.1), False) for _ in range(count)]
        assert_agrees(rng, language, examples)


@each_kind
def test_the_size_counts_each_hypothesis_once(maker):
    rng = Random(maker.__name__)
    language = Language({"p": maker(rng)})
    for value in language.kinds["p"].values[:4]:
        examples = [(language.instance({"p": value}), True)]
        examples += [(random_instance(rng, language, 0.2), False) for _ in range(2)]
        space = learn(as_table(examples), Parsed.parse(language.text))
        assert space.size == Space(language, examples).size
