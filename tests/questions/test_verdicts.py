"""Verdicts for tables, through the steps that only large ones take, against brute force."""

from itertools import combinations
from random import Random

import numpy as np
import polars as pl
import pytest

import versionspace
from tests.oracle import space as oracle
from tests.questions.test_brute_force import problem
from versionspace.accelerators import dominance


@pytest.mark.parametrize("seed", range(2000, 2090))
def test_every_step_gives_the_verdicts_of_brute_force(seed, set_mode):
    set_mode("forced")
    rng, space, truth = problem(seed)
    if truth.members:
        rows = [oracle.random_instance(rng, truth.language, 0.1, probes=True) for _ in range(25)]
        rows = [row for row in rows if set(row.values()) != {None}]
        table = space.verdicts(rows)
        set_mode("off")
        assert table == space.verdicts(rows)
        assert table[:5] == list(map(truth.verdict, rows[:5]))


@pytest.mark.parametrize("seed", range(6))
def test_the_dominance_search_against_all_pairs(seed, mode_by_seed):
    chance, negatives, rows = np.random.default_rng(seed), 900, 400
    relations, reaches = [], np.ones((rows, negatives), bool)
    for _ in range(3):
        ranks, lows = chance.integers(0, 40, negatives), chance.integers(0, 40, rows)
        highs, free = lows + chance.integers(-1, 12, rows), chance.random(negatives) < 0.02
        relations.append(dominance.Spans(ranks, free, lows, highs))
        reaches &= (lows[:, None] <= ranks) & (ranks <= highs[:, None]) | free
    table = chance.random((9, 30)) < 0.4
    columns, classes = chance.integers(0, 30, negatives), chance.integers(0, 9, rows)
    relations.append(dominance.Lookup(table, columns, classes))
    expected = (reaches & table[classes][:, columns]).any(axis=1)
    assert 0.2 < expected.mean() < 0.9
    assert ((dominance.reach_counts(relations, negatives, rows, 1) > 0) == expected).all()
    counts = (reaches & table[classes][:, columns]).sum(axis=1)
    assert (dominance.reach_counts(relations, negatives, rows, negatives) == counts).all()


def test_one_positive_among_many_real_negatives():
    known, fresh = np.random.default_rng(0).random((2, 3000, 5))
    names = list("abcde")
    table = pl.DataFrame(known, names, orient="row").with_columns(label=pl.int_range(3000) == 0)
    low, high = np.minimum(fresh, known[0])[:, None], np.maximum(fresh, known[0])[:, None]
    holds_one = ((low <= known[1:]) & (known[1:] <= high)).all(axis=2).any(axis=1)
    said = versionspace.learn(table).verdicts(pl.DataFrame(fresh, names, orient="row"))
    assert said == np.where(holds_one, "negative", "unknown").tolist()


def test_a_long_open_set_is_not_widened_for_each_value():
    rng, language = Random(0), versionspace.Language.parse("attribute town: subset")
    signs = {f"town{number}": rng.random() < 0.5 for number in range(20_000)}
    space = versionspace.learn(
        pl.DataFrame({"town": list(signs), "good": signs.values()}), language
    )
    towns = [f"town{number}" for number in range(30_000)]
    names = {True: "positive", False: "negative", None: "unknown"}
    assert space.verdicts(pl.DataFrame({"town": towns})) == [names[signs.get(t)] for t in towns]


@pytest.mark.parametrize("seed", range(10))
def test_many_errors_in_two_ranges(seed):
    """Each end has so many choices that their bounds are propagated."""
    rng, spare, slack = Random(seed), 8 + seed % 3, seed % 4 + 3
    points = [(rng.randint(0, 15), rng.randint(0, 15)) for _ in range(90)]
    signs = np.array([(2 < x < 14 and 1 < y < 13) != (rng.random() < 0.04) for x, y in points])
    runs = [(low, high) for low in range(16) for high in range(low, 16)]
    boxes, grid = np.array([(*x, *y) for x in runs for y in runs]), list(np.ndindex(16, 16))

    def covered(some):
        (x, y), (left, right, low, high) = np.array(some).T, boxes.T[:, :, None]
        return (left <= x) & (x <= right) & (low <= y) & (y <= high)

    inside = covered(points)
    boxes = boxes[((~inside & signs).sum(1) <= spare) & ((inside & ~signs).sum(1) <= slack)]
    widths = boxes * [-1, 1, -1, 1]
    above = (widths[:, None] >= widths).all(axis=2)
    text = "attribute x: integer 0..15\nattribute y: integer 0..15"
    rows = [{"x": x, "y": y, "c": bool(sign)} for (x, y), sign in zip(points, signs, strict=True)]
    space = versionspace.learn(rows, versionspace.Language.parse(text), tolerate=(spare, slack))

    def as_boxes(members):
        ends = [[h.to_json().get(name, {}) for name in "xy"] for h in members]
        return sorted(
            [end for r in box for end in (r.get("ge", 0), r.get("le", 15))] for box in ends
        )

    assert space.size == len(boxes)
    assert as_boxes(space.S) == sorted(boxes[above.sum(axis=1) == 1].tolist())
    assert as_boxes(space.G) == sorted(boxes[above.sum(axis=0) == 1].tolist())
    if len(boxes):
        votes = covered(grid).sum(axis=0).tolist()
        table = space.classify_all([{"x": x, "y": y} for x, y in grid])
        names = {0: "negative", len(boxes): "positive"}
        assert table.verdicts == [names.get(count, "unknown") for count in votes]
        assert table.votes_for == votes


@pytest.mark.parametrize(("kind", "covers"), [("prefix", str.startswith), ("suffix", str.endswith)])
def test_many_texts_before_the_first_positive(kind, covers):
    rng = Random(0)
    known, fresh = (
        ["".join(rng.choices("abc", k=rng.randint(2, 7))) for _ in range(300)] for _ in range(2)
    )
    space = versionspace.VersionSpace(versionspace.Language.parse(f"attribute text: {kind}"))
    for text in known:
        space.add({"text": text}, False)
    expected = ["negative" if any(covers(n, text) for n in known) else "unknown" for text in fresh]
    assert space.verdicts([{"text": text} for text in fresh]) == expected


@pytest.mark.parametrize("seed", range(2200, 2230))
def test_spans_before_the_first_positive(seed, set_mode):
    set_mode("forced")
    rng, space, truth = problem(7 * seed, tolerant=False)
    rows = [oracle.random_instance(rng, truth.language, probes=True) for _ in range(10)]
    assert space.verdicts(rows) == [truth.verdict(row) for row in rows]


@pytest.mark.parametrize("count", [6, 400])
def test_addresses_and_times_of_day(count):
    """A time has two joins with a range, one each way round the clock."""
    rng, text = Random(count), "attribute source: ipv4\nattribute at: time"
    rows = [
        {"source": f"10.{rng.randrange(256)}.0.1", "at": f"{rng.randrange(24):02}:30"}
        for _ in range(count + 150)
    ]
    space = versionspace.VersionSpace(versionspace.Language.parse(text))
    space.add({"source": "10.0.0.1", "at": "23:30"}, True)
    for row in rows[:count]:
        space.add(row, int(row["source"].split(".")[1]) < 128 and not "06" < row["at"] < "22")
    assert space.verdicts(rows[count:]) == [space.classify(row).verdict for row in rows[count:]]


@pytest.mark.parametrize("tolerate", [(1, 0), (0, 2), (1, 1)])
def test_a_tolerant_space_of_reals_with_a_long_g(tolerate):
    """A row is in some hypothesis if its box with enough positives holds few enough negatives."""
    chance, names = np.random.default_rng(0), list("abcdefg")
    positives, negatives = chance.uniform(0.1, 0.9, (4, 7)), chance.random((150, 7))
    fresh = chance.random((300, 7))
    table = pl.DataFrame(np.vstack([positives, negatives]), names, orient="row")
    space = versionspace.learn(table.with_columns(label=pl.int_range(154) < 4), tolerate=tolerate)
    may_cover = np.zeros(300, bool)
    for kept in map(np.array, combinations(positives, 4 - tolerate[0])):
        low, high = np.minimum(fresh, kept.min(0))[:, None], np.maximum(fresh, kept.max(0))[:, None]
        may_cover |= ((low <= negatives) & (negatives <= high)).all(axis=2).sum(1) <= tolerate[1]
    said = space.verdicts(pl.DataFrame(fresh, names, orient="row"))
    assert [verdict != "negative" for verdict in said] == may_cover.tolist()
    assert 0 < may_cover.sum() < 300
