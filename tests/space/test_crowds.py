"""Borders too long for Prolog's masks, checked against the numbers themselves."""

import math
import operator

import numpy as np
import polars as pl
import pytest

import versionspace

POINTS = np.random.default_rng(0).random((60_000, 10))
NAMES = [f"x{index}" for index in range(10)]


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


def test_one_positive_among_many_negatives():
    space = learned(1)
    assert not space.evidence.border.fits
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
    assert "too many" in space.G.first(1).obstacle
    with pytest.raises(versionspace.InputError, match="too many"):
        next(iter(space.G))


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
