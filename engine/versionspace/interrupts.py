"""Ctrl-C in the command. In a program that uses the library, nothing here has any effect.

Python acts on a signal only between two of its own steps, and one step of polars, NumPy or Graphviz
may last minutes. So the command leaves Ctrl-C to the system, which ends the process at once, and
turns it into `KeyboardInterrupt` only around work that has something to keep or to tidy.
"""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_is_fatal = False


def make_fatal() -> None:
    """Let Ctrl-C end the process, unless it is to be ignored, as in a background job."""
    global _is_fatal
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        _is_fatal = True
        # The handler that polars will install passes the signal on only to another handler.
        signal.signal(signal.SIGINT, _die)


def reclaim() -> None:
    """Take Ctrl-C back from polars, once it is imported."""
    if _is_ours():
        signal.signal(signal.SIGINT, signal.SIG_DFL)


@contextmanager
def catching() -> Iterator[None]:
    """Within this block, Ctrl-C raises `KeyboardInterrupt`."""
    global _is_fatal
    if not _is_ours():
        yield
        return
    _is_fatal = False
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)
        _is_fatal = True


def _is_ours() -> bool:
    return _is_fatal and threading.current_thread() is threading.main_thread()


def _die(number: int, _: object) -> None:
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)
