"""The one thread that runs Prolog, and the jobs that other threads give it."""

import atexit
import itertools
import os
import threading
import time
from collections import deque
from collections.abc import Sequence
from queue import SimpleQueue

from versionspace.bridge.runtime import Runtime

_SIGNAL_INTERVAL = 0.01
_EXIT_PATIENCE = 0.5
_WAKE_INTERVAL = 0.1
_TEXT_BETWEEN_COLLECTIONS = 4 << 20
"""Prolog collects atoms by their number, however long they are. So their size is counted here."""

_ids = itertools.count()
_keys = map("vs_kept_{}".format, itertools.count())
_runtime: Runtime | None = None


class Job:
    """One request. Its outcome is the reply, or what was raised while serving it."""

    __slots__ = ("action", "cancelled", "cursor", "done", "id", "outcome", "owner", "steps")

    def __init__(self, action: str, steps: Sequence[str] = (), cursor: str = "none") -> None:
        self.id = next(_ids)
        self.action = action
        self.steps = steps
        self.cursor = cursor
        self.cancelled = False
        self.outcome: str | Exception | None = None
        self.done = threading.Lock()
        self.done.acquire()
        self.owner: Owner | None = None

    def submit(self) -> None:
        """Queue the job, without waiting."""
        self.owner = current
        current.put(self)

    def reply(self) -> str:
        """Wait for the reply. Ctrl-C, or any exception from a signal handler, stops the job."""
        try:
            if self.outcome is None:
                if self.owner is not current:  # Not yet queued, or queued before a fork.
                    current.boot()
                    self.submit()
                # polars makes Ctrl-C restart a wait, so Python's handler runs only between waits.
                while not self.done.acquire(timeout=_WAKE_INTERVAL):
                    pass
        except BaseException:
            self.cancel()
            raise
        if self.cancelled and current.is_winding_down:
            raise SystemExit  # This ends a daemon thread without a traceback.
        if isinstance(self.outcome, str):
            return self.outcome
        assert self.outcome is not None
        raise self.outcome

    def cancel(self) -> None:
        """Drop or stop the job, without waiting. Safe in a finalizer."""
        self.cancelled = True
        if self.outcome is None and self.owner is not None:
            self.owner.cancelled.put(self)


class Owner:
    """Serves jobs in order on a thread of its own, while a second thread stops cancelled ones."""

    def __init__(self) -> None:
        self.dropped: deque[str] = deque()
        """The keys of kept terms and cursors, which the next job frees."""
        self.cancelled: SimpleQueue[Job] = SimpleQueue()
        self.is_winding_down = False
        self._free_keys: list[str] = []
        self._jobs: SimpleQueue[Job] = SimpleQueue()
        self._unstarted = [self._serve_jobs, self._stop_jobs]
        self._serving = threading.Lock()
        self._signalling = threading.Lock()
        self._running: Job | None = None
        self._engine = 0
        self._text_sent = 0

    def boot(self) -> None:
        """Start Prolog on the calling thread, unless it runs or a job is about to start it."""
        global _runtime
        if _runtime is None and self._unstarted:
            with self._serving:
                _runtime = _runtime or Runtime(alone=False)

    def new_key(self) -> str:
        """A key that nothing uses. Prolog never forgets a global's name, so old ones come first."""
        try:
            return self._free_keys.pop()
        except IndexError:
            return next(_keys)

    def put(self, job: Job) -> None:
        """Queue a job."""
        while self._unstarted:
            try:
                target = self._unstarted.pop()
            except IndexError:  # Another thread took the last one.
                break
            threading.Thread(target=target, name="versionspace-prolog", daemon=True).start()
        self._jobs.put(job)

    def _serve_jobs(self) -> None:
        while True:
            job = self._jobs.get()
            with self._serving:
                self._running = job
                try:
                    job.outcome = "" if job.cancelled else self._serve(job)
                except Exception as error:
                    job.outcome = error
                self._running = None
            job.done.release()
            del job

    def _serve(self, job: Job) -> str:
        global _runtime
        if _runtime is None:
            _runtime = Runtime(alone=True)  # Only `start` queues a job before `boot`.
        if not self._engine:
            self._engine = _runtime.attach()
        freed = [self.dropped.popleft() for _ in range(len(self.dropped))]
        steps = [*(f"free({key})" for key in freed), *job.steps]
        if self._text_sent > _TEXT_BETWEEN_COLLECTIONS:
            steps.append("collect")
            self._text_sent = 0
        self._text_sent += len(job.action)
        reply = _runtime.serve(f"request({job.id},[{','.join(steps)}],{job.action})")
        # A job that was stopped may not have freed them, and a signal on its way may name one.
        if freed and not job.cancelled:
            with self._signalling:
                self._free_keys += freed
        return reply

    def _stop_jobs(self) -> None:
        while True:
            job = self.cancelled.get()
            # One signal is not enough: it may come too early, or be caught by the goal.
            while self._running is job:
                with self._signalling:
                    if self._running is job and _runtime is not None and self._engine:
                        _runtime.attach()
                        _runtime.run(f"vs_bridge:interrupt({self._engine},{job.id},{job.cursor})")
                time.sleep(_SIGNAL_INTERVAL)

    def pause(self) -> None:
        """Wait until no thread is inside Prolog, and keep it so: a fork must copy no held mutex."""
        self._serving.acquire()
        self._signalling.acquire()
        if _runtime is not None:
            _runtime.prepare_for_fork()

    def resume(self) -> None:
        """Undo `pause`."""
        self._signalling.release()
        self._serving.release()

    def wind_down(self) -> None:
        """Leave Prolog idle, so that the C library's exit handlers pull nothing from under it."""
        self.is_winding_down = True
        for lock in (self._serving, self._signalling):
            if job := self._running:
                job.cancel()
            if lock.acquire(timeout=_EXIT_PATIENCE):
                lock.release()
        # A running job has temporary streams, which must not be taken for the program's.
        if _runtime is not None and self._serving.acquire(timeout=_EXIT_PATIENCE):
            try:
                _runtime.finish()
            finally:
                self._serving.release()


current = Owner()
"""The owner in this process. Threads do not survive a fork, so a child gets a new one."""


def _renew() -> None:
    global current
    current = Owner()


atexit.register(lambda: current.wind_down())
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=lambda: current.pause(),
        after_in_parent=lambda: current.resume(),
        after_in_child=_renew,
    )
