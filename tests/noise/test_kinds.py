"""The search knows kinds only through their protocol: patterns, groups, users' kinds, clauses."""

from random import Random

import pytest

from tests.oracle.richer import EVERY_KIND, RICHER
from tests.oracle.space import as_table, random_examples, random_language
from tests.relational.oracle import HEAD
from tests.relational.worlds import Problem
from versionspace import Language, best_fit
from versionspace.learners.search import Candidates, Cuts


def _task(maker, seed):
    rng = Random(f"{maker.__name__} {seed}")
    language = random_language(rng, [maker, rng.choice(EVERY_KIND)], most=400, biased=seed == 3)
    examples = random_examples(rng, language, rng.randint(4, 14), 0.1 * (seed % 2), noise=0.25)
    extensions = {
        tuple(language.covers(hypothesis, instance) for instance, _ in examples)
        for hypothesis in [None, *language.hypotheses([instance for instance, _ in examples])]
    }
    errors = sorted(
        sum(flag != sign for flag, (_, sign) in zip(flags, examples, strict=True))
        for flags in extensions
    )
    return as_table(examples), Language.parse(language.text), errors


@pytest.mark.parametrize("maker", RICHER)
def test_every_kind(maker):
    for seed in range(4):
        table, language, errors = _task(maker, seed)
        fit = best_fit(table, language, top=1 + seed)
        assert ([item.errors for item in fit.ranking], fit.optimal) == (errors[: 1 + seed], True)
        wrong = [fit.hypothesis.covers(row) != (row["class"] == "yes") for row in table]
        assert fit.suspects == [number for number, flag in enumerate(wrong, 1) if flag]


@pytest.fixture
def unlisted(monkeypatch):
    """Makes the search descend on every attribute but the numeric ones."""
    find = Candidates.__init__

    def without_listings(self, examples, **options):
        find(self, examples, **options)
        self.layouts = {at: own for at, own in self.layouts.items() if isinstance(own, Cuts)}
        self.unlisted = sorted({*range(len(examples.columns))} - {*self.layouts})

    monkeypatch.setattr(Candidates, "__init__", without_listings)


@pytest.mark.parametrize("maker", RICHER)
def test_descending_finds_what_listing_finds(maker, request):
    tasks = [_task(maker, seed) for seed in (1, 2, 3)]
    listed = [best_fit(table, language) for table, language, _ in tasks]
    request.getfixturevalue("unlisted")
    for (table, language, errors), other in zip(tasks, listed, strict=True):
        fit = best_fit(table, language)
        assert (fit.errors, fit.optimal) == (errors[0], True)
        assert fit.hypothesis.size == other.hypothesis.size
        for budget in (300, 1500):
            cut = best_fit(table, language, budget=budget)
            assert cut.bound <= errors[0] <= cut.errors
            assert not cut.optimal or cut.errors == errors[0]


def test_a_group_of_real_ranges():
    language = Language.parse("attribute pair: group of real from { a, b }\nlabel y: yes")
    rng = Random(0)
    pairs = [(rng.randint(0, 9), rng.randint(0, 9)) for _ in range(30)]
    table = [{"a": a, "b": b, "y": "yes" if max(a, b) > 6 else "no"} for a, b in pairs]
    table += [
        {"a": 9, "b": 9, "y": "yes"},
        {"a": 9, "b": 9, "y": "yes"},
        {"a": 9, "b": 9, "y": "no"},
    ]
    fit = best_fit(table, language)
    assert (fit.suspects, fit.hypothesis.size, fit.optimal) == ([33], 1, True)


def _literals(body):
    return sum(name != HEAD for name, _ in body)


@pytest.mark.parametrize("seed", range(7))
def test_clauses(seed):
    problem, rng = Problem.random(seed), Random(seed)
    examples = [(atom, rng.random() < 0.5) for atom in problem.atoms]
    scores = [(sum(sign for _, sign in examples), 0)] + [
        (sum((atom in covered) != sign for atom, sign in examples), _literals(body) + len(tests))
        for (body, tests), covered in problem.clauses
    ]
    fit = best_fit(examples, problem.language)
    assert (fit.errors, fit.hypothesis.size, fit.optimal) == (*min(scores), True)


def test_a_row_that_weighs_nothing_is_still_a_suspect_only_if_it_is_wrong(unlisted):
    """At this balance, a certainty of one half weighs as much for covering as against."""
    rows = ["a yes 1", "b no 1", "a yes 0.5", "b yes 0.5"]
    table = [dict(zip(("x", "y", "sure"), row.split(), strict=True)) for row in rows]
    fit = best_fit(table, label="y", certainty="sure", balance=0.25)
    assert (fit.hypothesis.to_json(), fit.suspects) == ({"x": "a"}, [4])
