"""What suites are written with: their options, their rows, and ways to time things."""

import multiprocessing
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

VERSIONSPACE = str(Path(sys.executable).with_name("versionspace"))
"""The command of the environment that runs the benchmarks."""


class Skip(Exception):
    """The rest of a suite cannot run here. The message says why."""


@dataclass(frozen=True)
class Options:
    """The folder of public data sets, whether to use small inputs, and a folder for files."""

    data: Path | None
    quick: bool
    scratch: Path

    def dataset(self, name: str) -> Path:
        """A file below the data folder. The suite stops if it is not there."""
        if self.data is None or not (self.data / name).exists():
            raise Skip(f"needs {name} in the folder given with --data")
        return self.data / name


@dataclass(frozen=True)
class Timing:
    """The seconds that some work took, and what it returned.

    If it was stopped, ``finished`` is false and the seconds are a lower bound.
    """

    seconds: float
    result: Any = None
    finished: bool = True


@dataclass(frozen=True)
class Row:
    """One comparison. Times are `Timing` values or seconds, for the same amount of work.

    The target is to be ``faster`` times as fast as the peer, or to take ``within`` times its time.
    A target of another sort, such as accuracy, is worded in ``target`` and judged in ``met``.
    """

    work: str
    ours: Timing | float
    peer: str = ""
    theirs: Timing | float | None = None
    faster: float | None = None
    within: float | None = None
    target: str = ""
    met: bool | None = None
    note: str = ""


def best_of(work: Callable[[], Any], repeats: int = 3) -> Timing:
    """The shortest wall time of several runs."""
    return min((_timed(work) for _ in range(repeats)), key=lambda timing: timing.seconds)


def _timed(work: Callable[[], Any]) -> Timing:
    start = time.perf_counter()
    result = work()
    return Timing(time.perf_counter() - start, result)


def time_command(*words: str | Path, repeats: int = 3) -> Timing:
    """The shortest wall time of a command that must succeed. The result is its output."""
    return best_of(
        lambda: subprocess.check_output(words, stdin=subprocess.DEVNULL, text=True), repeats
    )


def time_peer(work: Callable[..., Any], *args: Any, timeout: float, repeats: int = 1) -> Timing:
    """Time ``work(*args)`` in a process of its own, which is stopped at the time-out.

    ``work`` is a function at the top level of a module, whose import is not timed. To leave out
    other preparation too, it may time itself and return a `Timing`.
    """
    context = multiprocessing.get_context("spawn")
    answers, child_end = context.Pipe(duplex=False)
    process = context.Process(target=_run_peer, args=(child_end, work, args, repeats))
    process.start()
    child_end.close()
    timings: list[Timing] = []
    try:
        answers.recv()
        while len(timings) < repeats and answers.poll(timeout):
            timings.append(answers.recv())
    except EOFError:
        raise RuntimeError(f"{work.__name__} crashed; see its error above") from None
    finally:
        process.kill()
        process.join()
        answers.close()
    return min(timings, key=lambda timing: timing.seconds, default=Timing(timeout, finished=False))


def _run_peer(
    answers: Connection, work: Callable[..., Any], args: tuple[Any, ...], repeats: int
) -> None:
    sys.stdout = sys.stderr  # Standard output is for the tables.
    answers.send("started")
    for _ in range(repeats):
        timing = _timed(lambda: work(*args))
        answers.send(timing.result if isinstance(timing.result, Timing) else timing)
