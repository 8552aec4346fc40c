import time

import pytest

from benchmarks.harness import Row, Timing, time_peer
from benchmarks.report import table_line

STOPPED = Timing(5, finished=False)


@pytest.mark.parametrize(
    ("theirs", "target", "ratio", "verdict"),
    [
        (3, {"faster": 2}, "3× as fast", "met"),
        (1.5, {"faster": 2}, "1.5× as fast", "**missed**"),
        (0.8, {"within": 2}, "1.25× as long", "met"),
        (0.25, {"within": 2}, "4× as long", "**missed**"),
        (STOPPED, {"faster": 2}, "over 5× as fast", "met"),
        (STOPPED, {"faster": 20}, "over 5× as fast", "not shown"),
        (3, {"faster": 2, "met": False}, "3× as fast", "**missed**"),
        (None, {}, "", ""),
    ],
)
def test_a_row_is_judged_by_its_target(theirs, target, ratio, verdict):
    cells = [cell.strip() for cell in table_line(Row("a", 1, "b", theirs, **target)).split("|")]
    assert (cells[5], cells[7]) == (ratio, verdict)


def test_a_peer_gives_its_result_or_is_stopped():
    assert time_peer(pow, 2, 5, timeout=60).result == 32
    assert time_peer(time.sleep, 60, timeout=0.05) == Timing(0.05, finished=False)
