"""Timing entries in a process of their own, which is stopped when one takes too long."""

import contextlib
import multiprocessing
import os
import resource
import signal
import time
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import replace
from multiprocessing.connection import Connection
from pathlib import Path
from typing import NamedTuple

from benchmarks.suites.sweep.entries import ENTRIES, Inapplicable
from benchmarks.suites.sweep.shapes import SHAPES
from benchmarks.suites.sweep.subject import Subject
from versionspace import InputError

TIME_OUT = 30


class Case(NamedTuple):
    """Processor time, and the worker's peak memory so far. A refusal is a `failure` too."""

    entry: str
    seconds: float
    megabytes: int
    failure: str


def cases(shape: str, entries: Sequence[str], folder: Path, scale: float = 1) -> Iterator[Case]:
    """The entries that apply to a shape with `scale` times its rows.

    After a time-out, a new worker goes on with the rest.
    """
    context, left = multiprocessing.get_context("spawn"), list(entries)
    while left:
        answers, workers_end = context.Pipe(duplex=False)
        worker = context.Process(target=_work, args=(workers_end, shape, scale, left, folder))
        worker.start()
        workers_end.close()
        try:
            answers.recv()
            while left and answers.poll(TIME_OUT):
                if case := answers.recv():
                    yield case
                left.pop(0)
            if left:
                yield Case(left.pop(0), TIME_OUT, 0, "timed out")
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(worker.pid, signal.SIGKILL)
            worker.kill()
            worker.join()


def _work(answers: Connection, name: str, scale: float, entries: list[str], folder: Path) -> None:
    import versionspace.estimators  # noqa: F401  scikit-learn's import is not ours to time.

    os.setpgrp()  # So that a `swipl` that it starts is stopped with it.
    warnings.simplefilter("ignore")
    shape = replace(SHAPES[name], rows=round(SHAPES[name].rows * scale))
    subject = Subject(shape, folder, _processor_time)
    answers.send("ready")
    for entry in entries:
        try:
            answers.send(_timed(entry, subject))
        except Inapplicable:
            answers.send(None)


def _timed(entry: str, subject: Subject) -> Case:
    start, failure = _processor_time() - subject.seconds_preparing, ""
    try:
        with open(os.devnull, "w") as sink, contextlib.redirect_stderr(sink):
            ENTRIES[entry](subject)
    except Inapplicable:
        raise
    except (InputError, SystemExit) as refusal:
        failure = f"is refused: {refusal!s:.150}"
    except Exception as error:
        failure = f"fails: {error!r:.150}"
    seconds = _processor_time() - subject.seconds_preparing - start
    return Case(entry, seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10, failure)


def _processor_time() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime
