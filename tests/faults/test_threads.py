"""Many calls from many threads give the answers of brute force, in flat memory."""

import json
import sys

from tests.faults.processes import ROOT, process


def test_eight_threads():
    done = process([sys.executable, "-m", "tests.faults.threads", 8_000], cwd=ROOT)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)["growth in MB"] < 8
