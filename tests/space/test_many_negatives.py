"""Too many negatives for Prolog's masks, checked against the numbers themselves."""

import math
import operator
import subprocess
from itertools import product

import numpy as np
import polars as pl
import pytest

import versionspace
from tests.oracle.space import as_set
from versionspace import limits

POINTS = np.random.default_rng(0).random((20_000, 6))
NAMES = [f"x{index}" for index in range(6)]


def learned(positives):
    labels = np.where(np.arange(len(POINTS)) < positives, "yes", "no")
    table = pl.DataFrame(POINTS, NAMES).with_columns(label=labels)
    return versionspace.learn(table, positive="yes")


def ends_met(hypothesis):
    """For each end of each range, the points that meet it."""
    return np.array(
        [
            getattr(operator, comparison)(POINTS[:, NAMES.index(name)], bound)
            for name, ends in hypothesis.to_json().items()
            for comparison, bound in ends.items()
        ]
    )


def test_one_positive_among_many_negatives(monkeypatch):
    monkeypatch.setattr(limits, "MASK_BITS", 1_000_000)
    space = learned(1)
    assert not space.evidence.negatives.fits
    assert (space.status, space.size, space.G_size) == ("open", math.inf, None)
    members = space.G.first(100).members
    assert len(set(members)) == 100
    for member in members:
        met = ends_met(member)
        assert np.flatnonzero(met.all(axis=0)).tolist() == [0]
        # Each end is the only one to exclude some negative, so none could go.
        assert (~met[:, (~met).sum(axis=0) == 1]).any(axis=1).all()


def test_verdicts_and_witnesses():
    space = learned(1)
    found = space.classify(dict(zip(NAMES, POINTS[0] + 1e-4, strict=True)))
    assert (found.verdict, found.votes_for) == ("unknown", None)
    assert np.flatnonzero(ends_met(found.covering).all(axis=0)).tolist() == [0]
    assert space.classify(dict(zip(NAMES, POINTS[-1], strict=True))).verdict == "negative"


def test_only_negatives():
    space = learned(0)
    assert (space.status, space.size) == ("open", math.inf)
    members = space.G.first(100).members
    assert len(set(members)) == 100
    for member in members:
        met = ends_met(member)
        assert not met.all(axis=0).any()
        assert (~met[:, (~met).sum(axis=0) == 1]).any(axis=1).all()


def test_all_of_a_staircase(staircase):
    corners = [{"x": {"lt": x + 1.0}, "y": {"lt": 601.0 - x}} for x in range(1, 600)]
    expected = [{"x": {"lt": 1.0}}, {"y": {"lt": 1.0}}, *corners]
    assert as_set(member.to_json() for member in staircase.G) == as_set(expected)


def test_all_of_g_for_many_towns_and_no_positive(monkeypatch):
    monkeypatch.setattr(limits, "MASK_BITS", 1_000_000)
    pairs = np.random.default_rng(0).integers([1500, 3], size=(3000, 2)).tolist()
    rows = [{"town": f"town{town}", "size": f"size{size}"} for town, size in pairs]
    space = versionspace.learn([{**row, "label": "no"} for row in rows], positive="yes")
    assert not space.evidence.negatives.fits
    taken = {tuple(row.values()) for row in rows}
    every = product(*map(set, zip(*taken, strict=True)))
    expected = [{"town": town, "size": size} for town, size in every if (town, size) not in taken]
    assert as_set(member.to_json() for member in space.G) == as_set(expected)


def test_g_of_a_set_of_many_values(monkeypatch):
    monkeypatch.setattr(limits, "MASK_BITS", 1_000_000)
    pairs = np.random.default_rng(0).integers([2500, 2], size=(4000, 2)).tolist()
    rows = [{"town": f"town{town}", "size": f"size{size}", "label": "no"} for town, size in pairs]
    language = versionspace.Language.parse("attribute town: subset\nattribute size: nominal")
    space = versionspace.learn([*rows, {"town": "home", "size": "size0", "label": "yes"}], language)
    assert not space.evidence.negatives.fits
    towns = sorted({row["town"] for row in rows})
    small = sorted({row["town"] for row in rows if row["size"] == "size0"})
    expected = [{"town": {"not": towns}}, {"town": {"not": small}, "size": "size0"}]
    assert as_set(member.to_json() for member in space.G) == as_set(expected)


def test_without_positives_only_a_repeated_row_is_negative():
    towns, sizes = np.random.default_rng(0).integers([[20_000], [3]], size=(2, 40_000))
    table = pl.DataFrame({"town": [f"t{town}" for town in towns], "size": sizes + 0.5})
    language = versionspace.Language.parse("attribute town: nominal\nattribute size: real")
    known = table[:20_000]
    space = versionspace.learn(
        known.with_columns(label=pl.lit("no")), language=language, positive="yes"
    )
    negatives = set(known.rows())
    expected = ["negative" if row in negatives else "unknown" for row in table.rows()]
    assert list(space.verdicts(table)) == expected


@pytest.fixture
def staircase(monkeypatch):
    monkeypatch.setattr(limits, "MASK_BITS", 100_000)
    steps = np.random.default_rng(0).permutation(600) + 1.0
    table = pl.DataFrame({"x": [0, *steps], "y": [0, *(601 - steps)]}, strict=False)
    space = versionspace.learn(table.with_columns(label=pl.col("x") == 0))
    assert not space.evidence.negatives.fits
    return space


def test_queries(staircase):
    def answers(goal, name="X"):
        return [solution.get(name) for solution in staircase.query(goal)]

    assert as_set(answers("g(X)")) == as_set(member.to_json() for member in staircase.G)
    assert answers("s(X)") == [{"x": {"ge": 0, "le": 0}, "y": {"ge": 0, "le": 0}}]
    assert answers("status(X) ; size(X)") == ["open", "infinite"]
    points = "member(_X-_Y, [0-0, 300-300.5, 300-301]), classify([x=_X, y=_Y], X)"
    assert answers(points) == ["positive", "unknown", "negative"]
    ends = (
        "member(X, [301.0, 301.5, 302.5]), hypothesis([x=range(?, lt(300.0)), y=range(?, lt(X))])"
    )
    assert answers(ends) == [301, 301.5]


def test_an_export_lists_all_of_g(staircase, tmp_path):
    (path := tmp_path / "model.pl").write_text(versionspace.export(staircase, "prolog"), "utf-8")
    goal = "classify([x=300, y=301], V), print(V), aggregate_all(count, g(_), N), print(N)"
    done = subprocess.run(["swipl", "-g", goal, "-t", "halt", path], capture_output=True, text=True)
    assert done.stdout == f"negative{len(list(staircase.G))}"
