"""Many calls from many threads give the answers of brute force, in flat memory."""

import json
import sys

from tests.faults.processes import EXAMPLES, ROOT, process
from versionspace import learn


def test_eight_threads():
    done = process([sys.executable, "-m", "tests.faults.threads", 8_000], cwd=ROOT)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)["growth in MB"] < 8


def test_queries_leave_no_names_behind_in_prolog():
    space = learn(EXAMPLES / "enjoysport.csv")

    def names_after(queries):
        for _ in range(queries):
            assert len(list(space.query("g(H)"))) == 2
        goal = "aggregate_all(count, (current_atom(_A), atom_concat(vs_kept_, _, _A)), N)"
        return next(space.query(goal))["N"]

    before = names_after(10)
    assert names_after(200) < before + 10
