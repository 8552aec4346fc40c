"""Dask frames, on a worker process on the loopback interface."""

import os
import signal

import pytest

import versionspace
from tests.space.test_streaming import answer, planted

pd = pytest.importorskip("pandas")
dd = pytest.importorskip("dask.dataframe")
distributed = pytest.importorskip("distributed")


@pytest.fixture(scope="module")
def client():
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with distributed.Client(n_workers=1, processes=True, **options) as running:
        yield running


@pytest.mark.parametrize("is_noisy", [False, True])
def test_partitions_give_the_space_of_the_whole(client, is_noisy):
    frame = pd.DataFrame(planted(5000))
    if is_noisy:
        frame.loc[3000, "class"] = "yes" if frame.loc[3000, "class"] == "no" else "no"
    space = versionspace.learn(dd.from_pandas(frame, npartitions=7))
    assert answer(space) == answer(versionspace.learn(frame))
    assert (space.status == "collapsed") == is_noisy


def test_a_lost_worker_changes_nothing(client, tmp_path):
    frame, mark = pd.DataFrame(planted(5000)), str(tmp_path / "died")

    def die_once(partition):
        if len(partition) and partition.index[0] > 3000 and not os.path.exists(mark):
            open(mark, "w").close()
            os.kill(os.getpid(), signal.SIGKILL)
        return partition

    parts = dd.from_pandas(frame, npartitions=8)
    space = versionspace.learn(parts.map_partitions(die_once, meta=parts._meta))
    assert os.path.exists(mark)
    assert answer(space) == answer(versionspace.learn(frame))


def test_empty_partitions_and_a_bad_cell(client):
    frame = pd.DataFrame(planted(2000)).astype({"mass": str})
    parts = dd.from_pandas(frame, npartitions=4)
    late = parts.map_partitions(lambda part: part[part.index >= 1200])
    assert answer(versionspace.learn(late)) == answer(versionspace.learn(frame[1200:]))
    frame.loc[1600, "mass"] = "heavy"
    with pytest.raises(versionspace.InputError, match=r"partition 4, row 101.*heavy"):
        versionspace.learn(dd.from_pandas(frame, npartitions=4))


def test_partitions_that_differ_in_case(client):
    frame = pd.DataFrame(planted(2000))
    frame.loc[:600, "hue"] = frame.loc[:600, "hue"].str.upper()
    space = versionspace.learn(dd.from_pandas(frame, npartitions=4))
    assert answer(space) == answer(versionspace.learn(frame))


def test_tolerance_reads_the_whole_frame(client):
    frame = pd.DataFrame(planted(200))
    space = versionspace.learn(dd.from_pandas(frame, npartitions=2), tolerate=(0, 1))
    assert answer(space) == answer(versionspace.learn(frame, tolerate=(0, 1)))
