"""Gains and smallest trees agree with exhaustive search, in random languages."""

from collections import Counter
from random import Random

import pytest

from tests.search.worlds import World
from tests.trees import truth
from versionspace.learners.trees import learn_tree
from versionspace.reading import read_examples


def random_world(seed, rows=14):
    rng = Random(seed)
    world = World.random(rng, 4, rows)
    if seed % 3 == 0:
        for row in rng.sample(world.rows, len(world.rows) // 3):
            row["label"] = "maybe"
        world.rows[0]["label"] = "yes"
    return world


def learned(world, **options):
    return learn_tree(read_examples(world.rows, world.language, classes=True), **options)


@pytest.mark.parametrize("seed", range(100))
def test_each_node_has_the_textbook_gains_and_takes_the_first_best(seed):
    world = random_world(seed, 40)
    world.cap, world.rivals = None, False
    tree, labels = learned(world, prune=False), [row["label"] for row in world.rows]
    for at, rows in tree.walk(tree.logic.reader.instances(world.rows)):
        node, rows = tree.nodes[at], rows.tolist()
        counts = Counter(labels[n] for n in rows)
        assert node.counts == tuple(counts[label] for label in tree.classes)
        assert counts[tree.labels[at]] == max(counts.values())
        gains = {
            f"x{i}": max(truth.gain(labels, parts) for parts in found)
            for i in range(len(world.kinds))
            if (found := list(truth.divisions(world, i, rows)))
        }
        assert bool(node.branches) == bool(gains and len(counts) > 1)
        if node.branches:
            assert node.gains == pytest.approx(dict.fromkeys(node.gains, 0) | gains, abs=1e-9)
            best = [name for name, gain in gains.items() if gain > max(gains.values()) - 1e-9]
            assert [node.attribute, *node.ties] == best


@pytest.mark.parametrize("seed", range(126))
def test_the_smallest_tree(seed):
    world, depth = random_world(seed), [None, None, 0, 1, 2, 3, 3][seed % 7]
    tree = learned(world, smallest=True, max_depth=depth)
    assert (tree.errors, tree.tests) == truth.smallest(world, depth)
    assert tree.optimal
    assert depth is None or max(tree.depths) <= depth
    predicted = tree.predict(world.rows)
    assert (
        sum(row["label"] != p for row, p in zip(world.rows, predicted, strict=True)) == tree.errors
    )


@pytest.mark.parametrize("seed", range(12))
def test_the_smallest_tree_on_many_two_valued_attributes(seed):
    rng, depth = Random(seed), [None, 3, 4][seed % 3]
    rows = [
        {f"x{i}": rng.choice("ab") for i in range(6)} | {"label": rng.choice(["yes", "no"])}
        for _ in range(30)
    ]
    world = World(["nominal"] * 6, rows, None, False)
    tree = learned(world, smallest=True, max_depth=depth)
    assert (tree.errors, tree.tests, tree.optimal) == (*truth.smallest(world, depth), True)


@pytest.mark.parametrize("seed", range(25))
def test_a_short_budget_is_never_worse_than_id3_and_claims_only_what_is_so(seed):
    world = random_world(seed)
    greedy, best = learned(world, prune=False), truth.smallest(world, None)
    for budget in (0, 20, 200):
        tree = learned(world, smallest=True, budget=budget)
        assert best <= (tree.errors, tree.tests) <= (greedy.errors, greedy.tests)
        assert not tree.optimal or (tree.errors, tree.tests) == best


@pytest.mark.parametrize("seed", range(40))
def test_every_path_is_within_the_limits_of_the_language(seed):
    world = random_world(seed, 40)
    world.cap, world.rivals = 2, len(world.kinds) > 1
    for prune in (True, False):
        tree, above = learned(world, prune=prune), {None: set()}
        for at, node in enumerate(tree.nodes):
            above[at] = above[node.parent] | {node.attribute} - {None}
            assert len(above[at]) <= 2 and not above[at] >= {"x0", "x1"}


def test_attributes_scored_apart_give_the_same_tree(set_mode):
    rng = Random(0)
    rows = [
        {"few": rng.choice("abc"), "many": f"v{rng.randrange(90)}", "x": rng.random()}
        | {"n": rng.choice([2, 3, 5, None]), "label": rng.choice("pqr")}
        for _ in range(600)
    ]
    examples = read_examples(rows, classes=True)
    expected = learn_tree(examples, prune=False)
    set_mode("forced")
    assert learn_tree(examples, prune=False).nodes == expected.nodes
    assert expected.errors == 0


@pytest.mark.parametrize("seed", range(8))
def test_counting_and_branching_find_the_same_optimum_on_many_rows(seed, monkeypatch):
    rng, depth = Random(seed), 3 + seed % 2
    rows = [
        {f"x{i}": rng.choice("aabcd"[: 3 + i % 3]) for i in range(5)}
        | {"label": rng.choice(["yes", "no", "maybe"][: 2 + seed // 4])}
        for _ in range(200)
    ]
    world = World(["nominal"] * 5, rows, None, False)
    monkeypatch.setattr(truth, "branch_sets", lambda _: [[{value} for value in "abcd"]])
    expected = (*truth.smallest(world, depth), True)
    tree = learned(world, smallest=True, max_depth=depth)
    assert (tree.errors, tree.tests, tree.optimal) == expected


def test_a_sample_of_too_many_tests_leaves_out_no_attribute():
    """Only `a` and `b` together tell the label, and thresholds lead ID3 astray."""
    rng = Random(0)
    rows = [{"x": rng.random(), "a": rng.choice("pq"), "b": rng.choice("pq")} for _ in range(3000)]
    rows = [row | {"y": row["a"] == row["b"]} for row in rows]
    assert learn_tree(rows, prune=False, max_depth=2).errors
    tree = learn_tree(rows, smallest=True, max_depth=2, budget=50_000)
    assert (tree.errors, tree.tests, tree.optimal) == (0, 3, False)
