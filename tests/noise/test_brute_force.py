"""The search against every hypothesis of small random languages."""

import random
from dataclasses import replace
from fractions import Fraction

import numpy as np
import polars as pl
import pytest

from tests.search.worlds import KINDS, World
from versionspace.learners.noise import BestFit, best_fit
from versionspace.learners.noise.solver.local_search import LocalSearch


@pytest.fixture(params=[True, False], ids=["started", "unaided"])
def start(request, monkeypatch):
    """On small tables the greedy start is usually best already, and would hide a faulty proof."""
    if not request.param:
        monkeypatch.setattr(LocalSearch, "grow", lambda self: ())
        monkeypatch.setattr(LocalSearch, "climb", lambda self, body: None)


def covered(hypothesis, world):
    return frozenset(n for n, row in enumerate(world.rows) if hypothesis.covers(row))


def positives(world):
    return frozenset(n for n, row in enumerate(world.rows) if row["label"] == "yes")


def fewest(world):
    wanted = positives(world)
    return min((len(rows ^ wanted), size) for rows, size in world.extensions().items())


@pytest.mark.parametrize("seed", range(80))
def test_fewest_errors_then_fewest_conditions(seed, start):
    world = World.random(random.Random(seed), attributes=4, rows=30)
    fit = BestFit.of(world.examples)
    assert (fit.errors, fit.hypothesis.size) == fewest(world)
    assert (fit.optimal, fit.bound) == (True, fit.errors)
    assert fit.suspects == sorted(n + 1 for n in covered(fit.hypothesis, world) ^ positives(world))
    assert fit.space().status != "collapsed"


@pytest.mark.parametrize("seed", range(45))
def test_the_best_few_under_any_weighting(seed, start):
    rng = random.Random(seed)
    world = World.random(rng, attributes=3, rows=20)
    grid = rng.choice([1, 2, 10, 1000])
    certainties = [Fraction(rng.randint(-grid, grid), grid) for _ in world.rows]
    certainties[0] = Fraction(-1)
    balance, top = Fraction(rng.randint(0, 12), 12), rng.choice([1, 1, 2, 5, 40])

    def score(rows):
        return sum(
            balance * (1 + c) / 2 if n in rows else (1 - balance) * (1 - c) / 2
            for n, c in enumerate(certainties)
        )

    options = {"certainty": list(map(float, certainties)), "balance": float(balance), "top": top}
    fit = BestFit.of(world.examples, **options)
    expected = sorted((-score(rows), size) for rows, size in world.extensions().items())[:top]
    found = [covered(item.hypothesis, world) for item in fit.ranking]
    sizes = [item.hypothesis.size for item in fit.ranking]
    assert [(-score(rows), size) for rows, size in zip(found, sizes, strict=True)] == expected
    assert [item.score for item in fit.ranking] == [float(score(rows)) for rows in found]
    assert len(set(found)) == len(found)
    assert fit.optimal


@pytest.mark.parametrize("seed", range(30))
def test_every_budget_gives_true_bounds(seed, start):
    world = World.random(random.Random(seed), attributes=4, rows=40)
    examples, best = world.examples, fewest(world)
    steps = BestFit.of(examples).steps
    for budget in [*range(seed % 20, steps, max(20, steps // 8)), steps + 20]:
        fit = BestFit.of(examples, budget=budget)
        assert fit.bound <= best[0] <= fit.errors
        assert fit.errors == len(covered(fit.hypothesis, world) ^ positives(world))
        assert not fit.optimal or (fit.errors, fit.hypothesis.size) == best
    assert fit.optimal


@pytest.mark.parametrize("seed", range(40))
def test_the_order_of_the_rows_decides_nothing(seed):
    rng = random.Random(seed)
    world = World.random(rng, attributes=5, rows=25)
    shuffled = replace(world, rows=rng.sample(world.rows, len(world.rows)))
    options = {"top": rng.choice([1, 4]), "budget": rng.choice([None, 100])}
    first, second = (BestFit.of(item.examples, **options) for item in (world, shuffled))
    assert [str(a.hypothesis) for a in first.ranking] == [str(b.hypothesis) for b in second.ranking]
    assert first.steps == second.steps


@pytest.mark.parametrize("seed", range(30))
def test_small_batches_and_a_thorough_start_change_no_optimum(seed, set_mode):
    set_mode("forced")
    world = World.random(random.Random(seed), attributes=4, rows=150)
    fit = BestFit.of(world.examples)
    assert (fit.errors, fit.hypothesis.size, fit.optimal) == (*fewest(world), True)


@pytest.mark.parametrize("seed", range(25))
def test_sets_of_values(seed, start):
    rng = random.Random(seed)
    kinds = rng.choices(["subset { a, b, c, d }", "subset { a, b, c, d }", "subset"], k=3)
    wanted = [rng.sample(KINDS[kind][0], rng.randint(2, 3)) for kind in kinds]
    rows = []
    for _ in range(rng.randint(5, 40)):
        cells = [rng.choice([*KINDS[kind][0] * 4, "?"]) for kind in kinds]
        is_positive = all(map(list.__contains__, wanted, cells)) != (rng.random() < 0.1)
        rows.append({f"x{i}": cell for i, cell in enumerate(cells)})
        rows[-1]["label"] = "yes" if is_positive else "no"
    world = World(kinds, rows, None, rivals=False)
    fit = BestFit.of(world.examples)
    assert (fit.errors, fit.hypothesis.size, fit.optimal) == (*fewest(world), True)
    assert fit.errors == len(covered(fit.hypothesis, world) ^ positives(world))


def test_any_balance_budget_and_order(start):
    for seed in range(80, 115):
        rng = random.Random(seed)
        world = World.random(rng, attributes=4, rows=rng.choice([20, 150]))
        examples, wanted = world.examples, positives(world)
        misses = rng.choice([1, 1, 3])
        options = {"balance": misses / (misses + 1)}

        def cost(rows, wanted=wanted, misses=misses):
            return misses * len(wanted - rows) + len(rows - wanted)

        best = min((cost(rows), size) for rows, size in world.extensions().items())
        fit = BestFit.of(examples, **options)
        assert (cost(covered(fit.hypothesis, world)), fit.hypothesis.size) == best
        assert fit.optimal
        cut = BestFit.of(examples, budget=rng.randrange(fit.steps + 1), **options)
        assert cut.score <= fit.score <= cut.score_bound
        assert not cut.optimal or (cut.score, cut.hypothesis.size) == (fit.score, best[1])
        shuffled = replace(world, rows=rng.sample(world.rows, len(world.rows)))
        again = BestFit.of(shuffled.examples, **options)
        assert (str(again.hypothesis), again.steps) == (str(fit.hypothesis), fit.steps)


def test_the_best_few_of_many_rows():
    for seed in range(40):
        rng = random.Random(seed)
        world = World.random(rng, attributes=4, rows=100)
        wanted, top = positives(world), rng.choice([2, 5])
        expected = sorted((len(rows ^ wanted), size) for rows, size in world.extensions().items())
        fit = BestFit.of(world.examples, top=top)
        assert [(item.errors, item.hypothesis.size) for item in fit.ranking] == expected[:top]
        assert fit.optimal


@pytest.mark.parametrize("seed", range(6))
def test_a_rare_concept_in_noise(seed, start):
    """Against a cube of the net count of every conjunction, in which index 4 stands for `?`."""
    rng = np.random.default_rng(seed)
    codes = rng.integers(4, size=(7, 8000))
    positive = ~codes[rng.permutation(7)[: 4 + seed % 3]].any(axis=0) ^ (rng.random(8000) < 0.1)
    cube = np.zeros((5,) * 7, int)
    np.add.at(cube, tuple(codes), np.where(positive, 1, -1))
    for axis in range(7):
        lines = np.moveaxis(cube, axis, 0)
        lines[4] = lines[:4].sum(axis=0)
    size = (np.argwhere(cube == cube.max()) < 4).sum(axis=1).min()
    table = {f"x{index}": np.array(list("abcd"))[column] for index, column in enumerate(codes)}
    fit = best_fit(pl.DataFrame(table | {"label": np.where(positive, "yes", "no")}))
    assert (fit.errors, fit.hypothesis.size) == (positive.sum() - cube.max(), size)
    assert fit.optimal


def _noisy_box(columns):
    rng = np.random.default_rng(0)
    numbers = rng.random((columns, 5000))
    inside = ((numbers[:2] > 0.2) & (numbers[:2] < 0.7)).all(axis=0)
    flipped = rng.random(5000) < 0.1
    table = {f"x{index}": column for index, column in enumerate(numbers)}
    table["label"] = np.where(inside ^ flipped, "yes", "no")
    return pl.DataFrame(table), flipped.sum()


def test_a_noisy_box_is_recovered_and_proved():
    table, flipped = _noisy_box(5)
    fit = best_fit(table)
    assert (fit.optimal, set(fit.hypothesis.to_json())) == (True, {"x0", "x1"})
    assert fit.errors <= flipped


def test_among_many_columns_it_is_recovered_and_bounded_without_a_proof():
    table, flipped = _noisy_box(20)
    fit = best_fit(table, budget=60_000)
    assert not fit.optimal
    assert fit.errors / 8 < fit.bound < fit.errors <= flipped


def _boxes(numbers):
    """The rows of every box, a line for each, and its number of ends. NaN meets only `?`."""
    rows, sizes = np.ones((1, numbers.shape[1]), bool), np.zeros(1, int)
    for column in numbers:
        values = np.unique(column[~np.isnan(column)])
        low, high = np.triu_indices(len(values))
        inside = (column >= values[low, None]) & (column <= values[high, None])
        ends = np.maximum((low > 0) * 1 + (high < len(values) - 1), 1)
        inside, ends = np.vstack([inside, rows[0]]), np.append(ends, 0)
        rows = (rows[:, None] & inside[::-1]).reshape(-1, len(column))
        sizes = np.add.outer(sizes, ends[::-1]).ravel()
    return np.vstack([rows, ~rows[0]]), np.append(sizes, 0)


@pytest.mark.parametrize("seed", range(12))
def test_boxes_whose_chains_are_long(seed, start, mode_by_seed):
    rng = np.random.default_rng(seed)
    columns, values = [(2, 22), (3, 9)][seed % 2]
    numbers = rng.integers(values, size=(columns, 90)).astype(float)
    positive = (abs(numbers[:2] / values - 0.5) < 0.35).all(axis=0) ^ (rng.random(90) < 0.25)
    numbers[rng.random(numbers.shape) < rng.choice([0, 0.05])] = np.nan
    weights = np.where(positive, 1, -1) * rng.integers(0, 101, 90) ** rng.integers(2)
    rows, sizes = _boxes(numbers)
    gains, top, simplest = rows @ weights, rng.choice([1, 1, 7]), {}
    for at in np.lexsort((sizes, -gains))[:5000].tolist():
        simplest.setdefault(rows[at].tobytes(), (gains[at], sizes[at]))
    table = pl.DataFrame(numbers.T + 0.5, nan_to_null=True)
    table = table.with_columns(label=np.where(positive, "yes", "no"))
    options = {"certainty": weights / 100, "top": top}
    fit = best_fit(table, **options)
    found = [item.hypothesis for item in fit.ranking]
    merits = [(each.covered(fit.examples) @ weights, each.size) for each in found]
    assert (merits, fit.optimal) == (list(simplest.values())[:top], True)
    cut = best_fit(table, budget=rng.integers(fit.steps), **options)
    assert cut.score <= fit.score <= cut.score_bound
