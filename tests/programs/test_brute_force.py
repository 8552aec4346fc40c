"""The size of the smallest program, against an enumeration of all programs."""

import itertools
from random import Random

import pytest

import versionspace
from tests.programs.oracle import Task, proved_in_swipl


def learned(task, tmp_path):
    (tmp_path / "bk.pl").write_text(task.background)
    language = versionspace.Language.parse(task.text).with_facts(tmp_path / "bk.pl")
    return versionspace.learn_rules(task.examples, language, exact=True)


def check(task, tmp_path):
    size, count = task.smallest()
    rules = learned(task, tmp_path)
    assert (rules.size if not rules.errors else None) == size
    assert rules.optimal == (size is not None)
    assert {rule.label for rule in rules} <= {"pos"}
    if size is not None:
        atoms, signs = zip(*task.examples, strict=True)
        program = versionspace.export(rules, "clauses")
        assert proved_in_swipl(task.background, program, atoms) == list(signs)
    return rules, count


def random_task(seed):
    chance = Random(seed)
    types = chance.choice(["a", "ab"])
    values = {kind: [f"{kind}{n}" for n in range(chance.randint(3, 5))] for kind in "ab"}
    signs = chance.choice(["-", "+-", "+--"])
    modes, facts = [], {}
    for name, arity in zip("pqrs", [2, 2, 1, chance.choice([1, 2, 3])], strict=True):
        kinds = [chance.choice(types) for _ in range(arity)]
        marks = [chance.choice(signs) for _ in kinds]
        if arity > 1 and chance.random() < 0.2:
            marks[-1] = "#"
        modes.append((name, tuple(map(str.__add__, marks, kinds))))
        rows = itertools.product(*(values[kind] for kind in kinds))
        facts[name] = {row for row in rows if chance.random() < 0.7 / arity}
    kinds = ["a", *(chance.choice(types) for _ in range(chance.randint(0, 1)))]
    target = ["a", *(chance.choice(["", "-"]) + kind for kind in kinds[1:])]
    rows = list(itertools.product(*(values[kind] for kind in kinds)))
    task = Task(tuple(target), modes, facts, [], [], 3, 3, repeats=chance.random() < 0.4)
    if types == "a" and len(modes[-1][1]) == 3:
        task.literals = 2
    elif types == "ab" and not task.repeats:
        task.variables = 4
    task.optional = (0,) * (chance.random() < 0.2)
    task.limits_of = chance.choice([{}, {}, {("literals", "p"): 1}, {("variables", "a"): 2}])
    # The labels come from some clauses of the language.
    clauses = task.every_clause()
    hidden = chance.sample(clauses, min(len(clauses), chance.randint(1, 3)))
    covered = sorted(task.proved(hidden, rows)) or rows[:1]
    task.positives = chance.sample(covered, min(len(covered), 6))
    task.negatives = [row for row in rows if row not in covered]
    return task


@pytest.mark.parametrize("seed", range(4, 28))
def test_without_recursion(seed, tmp_path):
    rules, count = check(random_task(seed), tmp_path)
    if count:
        assert rules.equally_small == (count, True)


def recursive_task(seed):
    """A chain with some shortcuts, labelled by a recursive program of the language."""
    chance, nodes = Random(seed), [f"n{n}" for n in range(8)]
    chain = set(itertools.pairwise(nodes))
    forward = {pair for pair in itertools.combinations(nodes, 2) if chance.random() < 0.12}
    facts = {"p": chain, "q": forward}
    facts["r"] = {(node,) for node in chance.sample(nodes, 2)} | {(nodes[-1],)}
    target = [("+n",), ("+n", "-n"), ("+n", "+n")][seed % 3]
    modes = [("p", ("+n", "-n")), ("q", ("+n", "-n")), ("r", ("+n",)), ("t", target)]
    task = Task(target, modes, facts, [], [], 2 + (len(target) == 1), 3, repeats=seed % 4 == 0)
    task.clauses = 3 if seed % 5 == 0 and len(target) == 2 else 2
    clauses = task.every_clause()
    calling = [clause for clause in clauses if any(name == "t" for name, _ in clause[1])]
    bases = [clause for clause in clauses if clause not in calling]
    rows = list(itertools.product(nodes, repeat=len(target)))
    for _ in range(200):
        head, body = chance.choice(calling)
        hidden = [*chance.sample(bases, task.clauses - 1), (head, task.calls_last(head, body))]
        try:
            covered = task.proved(hidden, rows)
        except RecursionError:
            continue
        if len(covered) > len(task.proved(hidden[:-1], rows)) + 1 and len(covered) < len(rows):
            task.positives = sorted(covered)[:: max(1, len(covered) // 7)]
            task.negatives = [row for row in rows if row not in covered]
            return task
    task.positives, task.negatives = rows[:2], rows[2:]
    return task


@pytest.mark.parametrize("seed", range(15))
def test_with_recursion(seed, tmp_path, mode_by_seed):
    check(recursive_task(seed), tmp_path)
