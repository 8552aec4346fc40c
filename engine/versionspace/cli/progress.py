"""A line on the terminal that shows that a command is at work, whatever it is doing."""

import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

_QUIET_SECONDS, _REDRAW_SECONDS = 1.0, 0.25
_ERASE = "\r\x1b[K"


class StatusLine:
    """Such as `Searching: 40%, 7 s`, on standard error, once nothing has been printed for a while.

    A thread draws the line, so work that cannot say how far it is still shows the time.
    """

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._task, self._share = "Working", ""
        self._is_drawn, self._quiet_since = False, time.monotonic()

    @contextmanager
    def running(self, is_wanted: bool) -> Iterator[None]:
        finished = threading.Event()
        if is_wanted and os.environ.get("TERM") != "dumb":
            threading.Thread(target=self._draw_until, args=[finished], daemon=True).start()
        try:
            yield
        finally:
            with self.hidden():
                finished.set()

    @contextmanager
    def task(self, description: str) -> Iterator[Callable[[int, int], None]]:
        """Name the work in this block, which may report `(done, total)` to the callback."""

        def report(done: int, total: int) -> None:
            self._share = f"{done / max(total, 1):.0%}, "

        self._task = description
        try:
            yield report
        finally:
            self._task, self._share = "Working", ""

    @contextmanager
    def hidden(self) -> Iterator[None]:
        """Leave the terminal to this block, which prints or reads."""
        with self._lock:
            if self._is_drawn:
                self._write("")
            try:
                yield
            finally:
                self._quiet_since = time.monotonic()

    def _draw_until(self, finished: threading.Event) -> None:
        while not finished.wait(_REDRAW_SECONDS):
            with self._lock:
                seconds = time.monotonic() - self._quiet_since
                if seconds >= _QUIET_SECONDS and not finished.is_set():
                    self._write(f"{self._task}: {self._share}{seconds:.0f} s")

    def _write(self, text: str) -> None:
        self._is_drawn = bool(text)
        with suppress(OSError):
            print(_ERASE + text, end="", file=sys.stderr, flush=True)


status_line = StatusLine()
