"""Spaces of several clauses: against every set of clauses, and on the problems of Popper."""

from functools import cache
from itertools import combinations
from random import Random

import pytest

import versionspace
from tests.programs.oracle import proved_in_swipl
from tests.relational.oracle import parsed, subsumes
from tests.relational.test_brute_force import problem_of

subsumes = cache(subsumes)


def with_rules(language, most):
    data = language.to_data()
    return versionspace.Language.from_data(data | {"text": f"{data['text']}\nlimit rules {most}"})


def fits(coverages, examples, most):
    """Whether up to `most` of these sets of atoms cover the positives and no negative."""
    positives, negatives = ({a for a, sign in examples if sign == s} for s in (True, False))
    clean = {frozenset(covered & positives) for covered in coverages if not covered & negatives}
    chosen = combinations(clean, min(most, len(clean)))
    return any(frozenset().union(*some) == positives for some in chosen)


def labelled(problem, chance, count):
    concepts = sorted({tuple(sorted(some)) for _, some in problem.clauses if 0 < len(some) < 5})
    concept = {*chance.choice(concepts), *chance.choice(concepts)}
    shown = [min(concept), *chance.sample(problem.atoms, min(count, len(problem.atoms) - 1))]
    return [(atom, atom in concept) for atom in shown]


def at_or_above(general, specific):
    return all(any(subsumes(high, low) for high in general) for low in specific)


@pytest.mark.parametrize("seed", [0, 1, 4, 5, 7, 8, 11, 12, -1, -2])
def test_every_answer_is_that_of_every_pair_of_clauses(seed):
    problem = problem_of(seed)
    examples, coverage = labelled(problem, Random(seed), 30), dict(problem.clauses)
    positives = {atom for atom, sign in examples if sign}
    clean = problem.members([example for example in examples if not example[1]])
    rules = problem.world.classes(clause for clause, _ in clean)
    pairs = [p for p in combinations(rules, 2) if not subsumes(*p) and not subsumes(*p[::-1])]
    sets = {s: set().union(*map(coverage.get, s)) for s in [*((r,) for r in rules), *pairs]}
    members = {member: covered for member, covered in sets.items() if covered >= positives}

    space = versionspace.learn(examples, with_rules(problem.language, 2))
    assert space.size == len(members)
    assert space.status == ("converged" if len(members) == 1 else "open")
    found = space.classify_all(problem.atoms)
    votes = [sum(atom in covered for covered in members.values()) for atom in problem.atoms]
    assert list(found.votes_for) == votes
    names = {0: "negative", len(members): "positive"}
    assert list(found.verdicts) == [names.get(count, "unknown") for count in votes]
    for boundary, beats in ((space.G, at_or_above), (space.S, lambda a, b: at_or_above(b, a))):
        expected = [m for m in members if not any(o != m and beats(o, m) for o in members)]
        listed = [member.to_json() for member in boundary]
        clauses = iter(parsed(text for texts in listed for text in texts))
        ours = [[next(clauses) for _ in texts] for texts in listed]
        assert len(ours) == len(expected)
        assert all(any(beats(a, b) and beats(b, a) for a in ours) for b in expected)


@pytest.mark.parametrize("seed", [*range(14), -1, -2])
def test_verdicts_and_collapses(seed):
    problem, chance, most = problem_of(seed), Random(seed), 2 + seed % 2
    coverages = list({frozenset(covered) for _, covered in problem.clauses})
    language, examples = with_rules(problem.language, most), labelled(problem, chance, 5)
    names = {(True, False): "positive", (False, True): "negative", (True, True): "unknown"}
    expected = [
        names[tuple(fits(coverages, [*examples, (atom, sign)], most) for sign in (True, False))]
        for atom in problem.atoms
    ]
    assert versionspace.learn(examples, language).verdicts(problem.atoms) == expected

    examples = [(atom, chance.random() < 0.6) for atom in problem.atoms]
    space = versionspace.learn(examples, language)
    ends = [n for n in range(1, len(examples) + 1) if not fits(coverages, examples[:n], most)]
    assert space.collapsed_at == min(ends, default=None)
    if ends:
        conflict = [examples[number - 1] for number in space.conflict]
        assert not fits(coverages, conflict, most)
        assert all(fits(coverages, c, most) for c in combinations(conflict, len(conflict) - 1))
        enough = (n for n in range(most + 1, most + 6) if fits(coverages, examples, n))
        assert space.collapse().rules_needed == next(enough, None)


def test_a_language_too_large_to_list_has_a_status_verdicts_and_questions(data):
    folder = data / "programs" / "iggp-coins-next-cell"
    stated = versionspace.read_examples(folder)
    assert versionspace.learn(folder / "exs.pl", with_rules(stated.language, 2)).conflict

    atoms = stated.columns[0].cells()
    examples = Random(0).sample(list(zip(atoms, stated.positive.tolist(), strict=True)), 100)
    negatives = [example for example in examples[:10] if not example[1]]
    assert versionspace.learn(negatives, with_rules(stated.language, 3)).ask(atoms[:4])

    space = versionspace.learn(examples[:60], with_rules(stated.language, 3))
    assert (space.status, space.size) == ("open", None)
    assert "Lower the limit on literals" in space.S.first(5).obstacle
    assert not space.G.first(5).complete
    atoms, signs = zip(*examples, strict=True)
    for verdict, sign in zip(space.verdicts(atoms[55:75]), signs[55:75], strict=True):
        assert verdict in ("unknown", "positive" if sign else "negative")
    asked = space.ask(list(atoms)).instance
    found, background = space.classify(asked), (folder / "bk.pl").read_text()
    for member, covers in ((found.covering, True), (found.excluding, False)):
        proved = proved_in_swipl(background, "\n".join(member.to_json()), [asked, *atoms[:60]])
        assert proved == [covers, *signs[:60]]
