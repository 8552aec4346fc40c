"""The few C calls that reach SWI-Prolog through pyswip."""

import ctypes
import importlib
import os
import signal
import sys
from ctypes import POINTER, c_char_p, c_int, c_size_t, c_void_p
from functools import cache
from typing import Any

from versionspace import limits
from versionspace.bridge.booting import HOW_TO_INSTALL, OLDEST_VERSION, boot, use_utf8
from versionspace.bridge.wire import atom
from versionspace.errors import SetupError

_FLAGS = {
    "debug_on_error": "false",
    "encoding": "utf8",
    "float_overflow": "error",
    "float_undefined": "error",
    "float_zero_div": "error",
    "iso": "false",
    "occurs_check": "false",
    "prefer_rationals": "false",
}
"""Each thread has its own flags, but starts with those that the program gave its main thread."""


class PrologError(RuntimeError):
    """A goal failed or raised where it never should: a fault of this library, not of its input."""


def library_folder() -> str:
    """Where `versionspace.pl` is."""
    return importlib.import_module("versionspace._prolog").__path__[0]


@cache
def source_file(module: str) -> str:
    """The path of one of our Prolog files, as an atom."""
    return atom(os.path.join(library_folder(), "versionspace", f"{module}.pl"))


def _leave_signals_to_other_threads() -> None:
    """Prolog gives a thread a stack for signal handlers, and frees it with any engine that ends.

    A handler that ran on this thread, as a profiler's or a timer's may, would corrupt the heap.
    """
    if sys.platform != "win32":
        faults = {signal.SIGSEGV, signal.SIGBUS, signal.SIGFPE, signal.SIGILL}
        signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals() - faults)


class Runtime:
    """SWI-Prolog inside this process. It is made on the thread that first needs Prolog, so that a
    program which goes on to use Prolog itself finds that thread as pyswip or janus would leave it.
    """

    def __init__(self, *, alone: bool) -> None:
        self._core, self._starter = boot(alone=alone)
        self._is_alone = alone
        self._serve: Any = None
        self._open = self._quick("PL_open_foreign_frame", c_size_t)
        self._discard = self._quick("PL_discard_foreign_frame", None, c_size_t)
        self._new_terms = self._quick("PL_new_term_refs", c_size_t, c_size_t)
        self._mark = self._quick("PL_mark_string_buffers", None, POINTER(c_size_t))
        self._release = self._quick("PL_release_string_buffers_from_mark", None, c_size_t)
        self._read = self._quick(
            "PL_put_term_from_chars", c_int, c_size_t, c_int, c_size_t, c_char_p
        )
        self._text = self._quick(
            "PL_get_nchars", c_int, c_size_t, POINTER(c_size_t), POINTER(c_void_p), c_int
        )
        self._own_engine()
        try:
            self.run(f"current_prolog_flag(version,V),V>={OLDEST_VERSION}")
        except PrologError:
            raise SetupError(f"This SWI-Prolog is too old. {HOW_TO_INSTALL}") from None
        if self._starter == "versionspace":
            self.run("set_prolog_gc_thread(false)")  # It would not survive a fork.

    def _quick(self, name: str, result: Any, *arguments: Any) -> Any:
        """A C function that keeps the GIL: winning it back from a busy thread takes long."""
        return ctypes.PYFUNCTYPE(result, *arguments)((name, self._core._lib))

    def _own_engine(self) -> int:
        if self._core.PL_thread_self() < 0:
            self._core.PL_thread_attach_engine(None)
        return int(self._core.PL_thread_self())

    def attach(self) -> int:
        """Prepare one of the bridge's threads to call Prolog, and return its engine's number."""
        use_utf8()
        _leave_signals_to_other_threads()
        engine = self._own_engine()
        flags = {**_FLAGS, "stack_limit": limits.PROLOG_STACK_BYTES}
        self.run(",".join(f"set_prolog_flag({name},{value})" for name, value in flags.items()))
        if self._serve is None:
            self.run(f"use_module({source_file('bridge')},[])")
            self._serve = self._core.PL_predicate("serve", 2, "vs_bridge")
        self.run("vs_bridge:allow_long_integers")
        return engine

    def prepare_for_fork(self) -> None:
        """End the thread that collects garbage for a program's own Prolog. It restarts itself."""
        if self._starter != "versionspace":
            self._own_engine()
            self.run("set_prolog_gc_thread(stop)")

    def finish(self) -> None:
        """Do at exit what pyswip's own hook would have done for the program. janus has none."""
        if self._serve is not None and not self._is_alone and self._starter != "janus":
            self._own_engine()
            self.run("vs_hosts:finish_host")

    def run(self, goal: str) -> None:
        """Run a goal for its effect."""
        self._call(self._core.PL_predicate("call", 1, "system"), goal, replies=False)

    def serve(self, request: str) -> str:
        """Pass a request to ``serve/2`` and return its reply."""
        return self._call(self._serve, request, replies=True)

    def _call(self, predicate: Any, argument: str, replies: bool) -> str:
        core, text = self._core, argument.encode()
        mark, size, address = c_size_t(), c_size_t(), c_void_p()
        frame = self._open()
        self._mark(mark)
        try:
            terms = self._new_terms(2)
            if not (
                self._read(terms, core.REP_UTF8 | core.CVT_EXCEPTION, len(text), text)
                and core.PL_call_predicate(
                    None, core.PL_Q_NODEBUG | core.PL_Q_CATCH_EXCEPTION, predicate, terms
                )
            ):
                core._lib.PL_clear_exception()
                raise PrologError(f"Prolog could not run {argument[:200]}")
            if not replies:
                return ""
            self._text(terms + 1, size, address, core.CVT_STRING | core.REP_UTF8)
            return ctypes.string_at(address, size.value).decode()
        finally:
            self._release(mark)
            self._discard(frame)
