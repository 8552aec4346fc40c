"""Clause spaces against an enumeration of every clause."""

import math
from functools import cache
from random import Random

import pytest

import versionspace
from tests.relational.oracle import coverage, parsed, subsumes
from tests.relational.worlds import Problem
from versionspace import Hypothesis, VersionSpace

problem_of = cache(Problem.random)
REPEATS = range(-6, 0)
"""The seeds of the worlds whose concepts may repeat a variable of the head."""
seeds = pytest.mark.parametrize("seed", [*range(21), *REPEATS])


def check_boundaries(problem, examples, specific, general):
    world, members = problem.world, [clause for clause, _ in problem.members(examples)]
    ours = parsed([*map(str, specific), *map(str, general)])
    assert world.are_alike(ours[: len(specific)], world.extremes(members, general=False))
    assert world.are_alike(ours[len(specific) :], world.extremes(members, general=True))


@seeds
def test_space(seed):
    problem = problem_of(seed)
    space = versionspace.learn(list(problem.examples), problem.language)
    specific, general = list(space.S), list(space.G)
    check_boundaries(problem, problem.examples, specific, general)
    members = problem.members(problem.examples)
    if any(tests for (_, tests), _ in members):
        size = math.inf
    else:
        size = len(problem.world.classes([clause for clause, _ in members]))
    assert space.size == size
    assert space.G_size == len(general)
    assert space.status == {0: "collapsed", 1: "converged"}.get(size, "open")

    printed = coverage(problem.facts, problem.atoms, map(str, specific + general))
    for hypothesis, covered in zip(specific + general, printed, strict=True):
        assert covered == set(filter(hypothesis.covers, problem.atoms))
    if members:
        names = {(True,): "positive", (False,): "negative"}
        sides = [tuple({atom in covered for _, covered in members}) for atom in problem.atoms]
        expected = [names.get(side, "unknown") for side in sides]
        assert list(space.classify_all(problem.atoms).verdicts) == expected
        assert [space.classify(atom).verdict for atom in problem.atoms] == expected


@seeds
def test_one_at_a_time_in_any_order(seed):
    problem = problem_of(seed)
    whole = versionspace.learn(list(problem.examples), problem.language)
    space = VersionSpace(problem.language)
    for atom, sign in Random(seed).sample(problem.examples, len(problem.examples)):
        space.add(atom, positive=sign)
        assert space.status
    assert (set(space.S), set(space.G)) == (set(whole.S), set(whole.G))


@pytest.mark.parametrize("seed", [*range(7), *REPEATS[:2]])
def test_trace(seed):
    problem = problem_of(seed)
    examples = sorted(problem.examples[:4], key=lambda example: not example[1])
    examples.insert(0, next(example for example in problem.examples if example[1]))
    for step in versionspace.learn(examples, problem.language).trace(None):
        check_boundaries(problem, examples[: step.example], step.S.members, step.G.members)


@pytest.mark.parametrize("seed", [0, 1, 4, 5, 7, 8, *REPEATS[:2]])
def test_before_the_first_positive(seed):
    problem = problem_of(seed)
    examples = [(atom, False) for atom in problem.atoms[:2]]
    space = versionspace.learn(examples, problem.language)
    members = [clause for clause, _ in problem.members(examples)]
    assert [hypothesis.to_json() for hypothesis in space.S] == [None]
    ours = parsed(text for hypothesis in space.G if (text := hypothesis.to_json()))
    assert problem.world.are_alike(ours, problem.world.extremes(members, general=True))
    possible = set().union(*(covered for _, covered in problem.members(examples)))
    for atom in problem.atoms[:8]:
        found = space.classify(atom)
        assert found.verdict == ("unknown" if atom in possible else "negative")
        if atom in possible:
            assert (found.covering.covers(atom), found.excluding.covers(atom)) == (True, False)


@pytest.mark.parametrize("seed", [*range(14), *REPEATS])
def test_generalize_and_specialize(seed):
    problem, chance = problem_of(seed), Random(seed)
    world = problem.world
    first, second, third = chance.sample(problem.atoms, 3)
    start = chance.choice(Hypothesis.nothing(problem.language).generalize(first))
    top = chance.choice(Hypothesis.anything(problem.language).specialize(third, start) or [start])
    wider, narrower = start.generalize(second), top.specialize(second, start)
    low, high, *ours = parsed(map(str, [start, top, *wider, *narrower]))
    above = [pair for pair in problem.clauses if subsumes(pair[0], low)]
    covering = [clause for clause, covered in above if second in covered]
    between = [c for c, covered in above if second not in covered and subsumes(high, c)]
    assert world.are_alike(ours[: len(wider)], world.extremes(covering, general=False))
    assert world.are_alike(ours[len(wider) :], world.extremes(between, general=True))


@pytest.mark.parametrize("seed", [*range(14), *REPEATS])
def test_refinements_reach_the_best_clause(seed):
    problem, chance = problem_of(seed), Random(seed)
    examples = [(atom, chance.random() < 0.5) for atom in problem.atoms[:8]]
    fewest = min(
        sum((atom in covered) != sign for atom, sign in examples)
        for covered in [set(), *(covered for _, covered in problem.clauses)]
    )
    fit = versionspace.best_fit(examples, problem.language)
    assert (fit.errors, fit.optimal) == (fewest, True)


@seeds
def test_tolerance(seed):
    """The seeds take the worlds in turns of seven, so each world meets each tolerance."""
    problem, budgets = problem_of(seed), [(0, 1), (1, 0), (1, 1)][seed % 3]
    examples = list(problem.examples)
    examples += [(atom, True) for atom in problem.atoms[:2] if (atom, True) not in examples]
    members = [
        clause
        for clause, covered in problem.clauses
        if sum(sign and atom not in covered for atom, sign in examples) <= budgets[0]
        and sum(not sign and atom in covered for atom, sign in examples) <= budgets[1]
    ]
    space = versionspace.learn(examples, problem.language, tolerate=budgets)
    for boundary, general in ((space.S, False), (space.G, True)):
        expected = problem.world.extremes(members, general=general)
        assert problem.world.are_alike(parsed(map(str, boundary)), expected)


@pytest.mark.parametrize("seed", [*range(14), *REPEATS])
def test_conflict(seed):
    problem = problem_of(seed)
    examples = [(atom, number % 2 == 0) for number, atom in enumerate(problem.atoms)]
    space = versionspace.learn(examples, problem.language)
    assert (space.conflict is None) == bool(problem.members(examples))
    conflict = [examples[number - 1] for number in space.conflict or ()]
    assert not conflict or not problem.members(conflict)
    for example in conflict:
        others = [other for other in conflict if other != example]
        assert problem.members(others) or not any(sign for _, sign in others)


@pytest.mark.parametrize("seed", [*range(28), *REPEATS])
def test_tolerant_trials(seed):
    problem, chance = problem_of(seed), Random(seed)
    budgets = [(0, 1), (1, 0), (1, 1), (2, 1)][seed % 4]
    examples = [(chance.choice(problem.atoms), chance.random() < 0.6) for _ in range(16)]

    def is_collapsed(some):
        return sum(sign for _, sign in some) > budgets[0] and not any(
            sum(sign and atom not in covered for atom, sign in some) <= budgets[0]
            and sum(not sign and atom in covered for atom, sign in some) <= budgets[1]
            for _, covered in problem.clauses
        )

    space = versionspace.learn(examples, problem.language, tolerate=budgets)
    ends = [end for end in range(1, len(examples) + 1) if is_collapsed(examples[:end])]
    assert space.collapsed_at == min(ends, default=None)
    if ends:
        conflict = [examples[number - 1] for number in space.conflict]
        assert is_collapsed(conflict)
        assert not any(is_collapsed(conflict[:i] + conflict[i + 1 :]) for i in range(len(conflict)))
        assert space.collapse(budget=1).at is None


@seeds
def test_rules(seed):
    problem, chance = problem_of(seed), Random(seed)
    concepts = [covered for _, covered in problem.clauses if 1 < len(covered) < len(problem.atoms)]
    concept = chance.choice(concepts) | chance.choice(concepts)
    examples = [(atom, atom in concept) for atom in problem.atoms]
    skeletons = [clause for clause, _ in problem.clauses if not clause[1]]
    # The concept's clauses need not use the arguments of their heads.
    data = problem.language.to_data()
    target, others = data["text"].split("\n", 1)
    data["text"] = target.replace(",", "?,").replace(")", "?)\n") + others
    for exact in (False, True):
        rules = versionspace.learn_rules(
            examples, versionspace.Language.from_data(data), exact=exact
        )
        texts = [str(rule.hypothesis) for rule in rules.rules]
        for literals, _ in parsed(texts):
            assert len(literals) - 1 <= problem.world.limit
            assert any(problem.world.equivalent((literals, ()), other) for other in skeletons)
        covered = list(zip(coverage(problem.facts, problem.atoms, texts), rules.rules, strict=True))
        labels = [
            next((rule.label for some, rule in covered if atom in some), rules.default)
            for atom in problem.atoms
        ]
        wrong = sum(
            (label == "pos") != sign for label, (_, sign) in zip(labels, examples, strict=True)
        )
        assert wrong == rules.errors
        assert not (exact and wrong)
