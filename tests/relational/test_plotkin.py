"""`generalize` against Plotkin's least general generalization, built as he describes it."""

import itertools
from random import Random

import pytest

from tests.relational.oracle import HEAD, World, parsed, subsumes
from tests.relational.worlds import Problem
from versionspace import Hypothesis

MODES = (("edge", ("+node", "-node")), ("red", ("+node",)), ("shape", ("+node", "#shape")))


def plotkin(clause, facts, arguments):
    """The product of a body and the facts, as far as the modes let it be reached from the head."""
    variables = {}
    pairs = zip(dict(clause)[HEAD], arguments, strict=True)
    body, size = {(HEAD, tuple(variables.setdefault(pair, len(variables)) for pair in pairs))}, -1
    while size < len(body):
        size = len(body)
        for (name, terms), (other, values) in itertools.product(sorted(clause), facts):
            if name != other or (terms[0], values[0]) not in variables:
                continue
            pairs = list(zip(terms, values, strict=True))
            if all(term == value for term, value in pairs if isinstance(term, str)):
                joined = [
                    term if isinstance(term, str) else variables.setdefault(pair, len(variables))
                    for term, pair in zip(terms, pairs, strict=True)
                ]
                body.add((name, tuple(joined)))
    return body


def image(literals, targets, known):
    """The literals under some substitution into `targets`, the most constrained tried first."""

    def matches(literal):
        for name, terms in targets:
            more, pairs = dict(known), zip(literal[1], terms, strict=False)
            if name == literal[0] and all(
                (a if isinstance(a, str) else more.setdefault(a, b)) == b for a, b in pairs
            ):
                yield (name, terms), more

    if not literals:
        return set()
    choices, first = min(((list(matches(x)), x) for x in literals), key=lambda pair: len(pair[0]))
    for target, more in choices:
        if (rest := image([x for x in literals if x != first], targets, more)) is not None:
            return rest | {target}
    return None


def reduced(body):
    for literal in sorted(body):
        if literal in body:
            body = image(sorted(body), sorted(body - {literal}), {}) or body
    return frozenset(body), frozenset()


def random_facts(chance, nodes):
    facts = [("edge", pair) for pair in itertools.product(nodes, nodes) if chance.random() < 0.2]
    facts += [("red", (node,)) for node in chance.sample(nodes, 3)]
    return facts + [("shape", (node, chance.choice("ab"))) for node in nodes]


@pytest.mark.parametrize("seed", range(8))
def test_generalize_is_the_reduced_lgg_where_that_fits(seed):
    chance, nodes, arity = Random(seed), [f"n{i}" for i in range(5)], 1 + seed % 2
    facts, world = random_facts(chance, nodes), World(("node",) * arity, MODES, 5 - arity, {})
    text = "\n".join(f"{name}({', '.join(values)})." for name, values in facts)
    nothing = Hypothesis.nothing(Problem(world, text, [], []).language)
    cases = []
    for _ in range(12):
        first, second = (chance.choices(nodes, k=arity) for _ in range(2))
        start = chance.choice(nothing.generalize(f"t({', '.join(first)})"))
        cases.append((second, start, start.generalize(f"t({', '.join(second)})")))
    clauses = iter(parsed(str(h) for _, start, wider in cases for h in (start, *wider)))
    within = 0
    for second, _, wider in cases:
        start, *ours = itertools.islice(clauses, 1 + len(wider))
        expected = reduced(plotkin(start[0], facts, second))
        assert ours
        assert all(subsumes(clause, expected) for clause in ours)
        if len(expected[0]) - 1 <= world.limit:
            within += 1
            assert world.are_alike(ours, [expected])
            assert len(ours[0][0]) == len(expected[0])
    assert within
