"""Many calls from many threads give the answers of brute force, in flat memory."""

import json
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.faults.processes import EXAMPLES, ROOT, process
from versionspace import draw, learn


def test_eight_threads():
    done = process([sys.executable, "-m", "tests.faults.threads", 2_000], cwd=ROOT)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)["growth in MB"] < 2


def test_queries_leave_no_names_behind_in_prolog():
    space = learn(EXAMPLES / "enjoysport.csv")

    def names_after(queries):
        for _ in range(queries):
            assert len(list(space.query("g(H)"))) == 2
        goal = "aggregate_all(count, (current_atom(_A), atom_concat(vs_kept_, _, _A)), N)"
        return next(space.query(goal))["N"]

    before = names_after(10)
    assert names_after(200) < before + 10


def test_threads_draw_the_same_picture_and_leave_matplotlib_as_it_was(tmp_path):
    matplotlib = pytest.importorskip("matplotlib")
    space, before = learn(EXAMPLES / "enjoysport.csv"), list(matplotlib.rcParams["font.family"])

    def drawn(number):
        draw(space).save(path := tmp_path / f"{number}.png")
        return path.read_bytes()

    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(drawn, range(8)))) == 1
    assert matplotlib.rcParams["font.family"] == before
