"""Finding SWI-Prolog and starting it, or joining the one that the program already runs.

A process has one SWI-Prolog, which pyswip, janus and this package all share. Whoever comes first
starts it. The others must then load the same shared library, and each thread that calls Prolog
needs an engine of its own.
"""

import atexit
import ctypes
import importlib.util
import locale
import os
import re
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import c_char_p, c_int, c_void_p
from typing import Any, Literal, TypeAlias

from versionspace.errors import SetupError

Starter: TypeAlias = Literal["versionspace", "pyswip", "janus"]

OLDEST_VERSION = 90004
HOW_TO_INSTALL = (
    "Install SWI-Prolog 9.0.4 or later, so that `swipl` is on PATH: "
    "`apt-get install swi-prolog-nox`, `brew install swi-prolog` "
    "or `conda install -c conda-forge swi-prolog`."
)
_OPTIONS = ("-q", "--no-signals", "--sigalert=0", "--no-tty", "-f", "none")

_kept_for_c: list[object] = []
"""C keeps pointers to these for the life of the process."""


def boot(*, alone: bool) -> tuple[Any, Starter]:
    """`pyswip.core` on a running Prolog, and who started that.

    `alone` says that no other code in this process will use Prolog, as in the command.
    """
    starter: Starter = "pyswip"
    if "pyswip.core" not in sys.modules:
        if library := _library_in_use():
            starter = "janus"
            _import_pyswip(library, os.path.dirname(library))
        else:
            starter = "versionspace"
            _start(alone)
    from pyswip import core

    # pyswip's exit hook stalls or crashes once Prolog has threads. `Runtime.finish` stands in.
    atexit.unregister(core.cleanupProlog)
    if not alone and starter == "versionspace":
        _give_the_main_thread_an_engine(core)
    return core, starter


def swipl_environment() -> dict[str, str]:
    """The variables with which to start ``swipl``."""
    # A stale home in the environment makes SWI-Prolog abort.
    env = {name: text for name, text in os.environ.items() if name not in ("SWI_HOME_DIR", "SWIPL")}
    if sys.platform == "linux":
        env["LC_ALL"] = "C.UTF-8"  # In an ASCII locale it fails in a folder with an accent.
    return env


def use_utf8() -> int | None:
    """Give this thread alone a UTF-8 locale: Prolog converts file names and letter case by it.

    Returns the locale that the thread had.
    """
    if sys.platform != "linux":
        return None
    libc = ctypes.PyDLL(None)
    libc.newlocale.restype = libc.uselocale.restype = c_void_p
    utf8 = libc.newlocale(1 << locale.LC_CTYPE, b"C.UTF-8", None)
    return int(libc.uselocale(c_void_p(utf8)))


def _library_in_use() -> str | None:
    """The path of the Prolog that janus has started, or that has Python embedded in it."""
    if sys.platform == "win32":
        return None  # There pyswip and janus both go by the registry, and find the same one.
    process = ctypes.CDLL(None)
    janus = getattr(sys.modules.get("janus_swi._swipl"), "__file__", None)
    host = ctypes.CDLL(janus) if janus else process
    if not hasattr(host, "PL_is_initialised") or not host.PL_is_initialised(None, None):
        return None
    place = (c_char_p * 4)()  # A Dl_info, which begins with the file's name.
    process.dladdr(host.PL_is_initialised, place)
    return os.fsdecode(place[0] or b"")


def _start(alone: bool) -> None:
    """Start Prolog before pyswip can, as pyswip would run the user's ``init.pl``."""
    _check_working_folder()
    if not (found := _named_by_variables() or _named_by_swipl()):
        _let_pyswip_search()
        return
    library, home = found
    options = ["--no-packs"] if alone else _options_for_janus()
    words = [os.fsencode(word) for word in ("swipl", *_OPTIONS, *options, f"--home={home}")]
    argv = (c_char_p * (len(words) + 1))(*words, None)
    _kept_for_c.append(argv)
    with _process_preserved(SWI_HOME_DIR=home):
        try:
            initialise = ctypes.CDLL(library, ctypes.RTLD_GLOBAL).PL_initialise
        except (OSError, AttributeError) as error:
            raise SetupError(f"SWI-Prolog does not load: {error}. {HOW_TO_INSTALL}") from None
        if not initialise(len(words), argv):
            raise SetupError(f"SWI-Prolog does not start. {HOW_TO_INSTALL}")
    _import_pyswip(library, home)


def _options_for_janus() -> list[str]:
    """janus passes this option, which Prolog ignores once it runs. So it is given in advance."""
    janus = importlib.util.find_spec("janus_swi")
    return ["-p", f"library={os.path.dirname(janus.origin)}"] if janus and janus.origin else []


def _check_working_folder() -> None:
    """SWI-Prolog reads the folder's name as it starts, and ends the process if it cannot."""
    try:
        os.getcwdb().decode()
    except (OSError, UnicodeDecodeError) as error:
        why = "no longer exists" if isinstance(error, OSError) else "has a name that is not UTF-8"
        raise SetupError(
            f"SWI-Prolog cannot start, since the working folder {why}. Run this from another."
        ) from None


def _named_by_variables() -> tuple[str, str] | None:
    """The shared library and the home, if both of pyswip's environment variables are set."""
    library, home = os.environ.get("LIBSWIPL_PATH"), os.environ.get("SWI_HOME_DIR")
    if not library or not home:
        return None
    if not _is_home(home):
        raise SetupError(
            f"SWI_HOME_DIR is {home}, which is not a home of SWI-Prolog: it has no boot.prc. "
            "Correct it, or unset it and LIBSWIPL_PATH."
        )
    return library, home


def _is_home(folder: str) -> bool:
    return os.path.exists(os.path.join(folder, "boot.prc"))


def _named_by_swipl() -> tuple[str, str] | None:
    """The shared library and the home of the ``swipl`` on PATH, if there is one."""
    command = ["swipl", "--dump-runtime-variables"]
    try:
        # After Ctrl-C nobody reads its output, and it would complain of that on the terminal.
        output = subprocess.check_output(
            command, env=swipl_environment(), stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
    except FileNotFoundError:
        return None
    except (OSError, subprocess.CalledProcessError) as error:
        raise SetupError(f"The `swipl` on PATH does not run. {HOW_TO_INSTALL}") from error
    facts = dict(re.findall(r'^(\w+)="(.*)";', os.fsdecode(output), re.MULTILINE))
    if int(facts.get("PLVERSION", 0)) < OLDEST_VERSION:
        raise SetupError(f"The `swipl` on PATH is too old. {HOW_TO_INSTALL}")
    if not os.path.exists(facts.get("PLLIBSWIPL", "")):
        raise SetupError(f"The `swipl` on PATH has no shared library. {HOW_TO_INSTALL}")
    return facts["PLLIBSWIPL"], facts["PLBASE"]


def _let_pyswip_search() -> None:
    """pyswip also looks among the system's libraries, in macOS's app and in Windows' registry."""
    home = os.environ.get("SWI_HOME_DIR", "")
    with _process_preserved(SWI_HOME_DIR=home if _is_home(home) else None):
        try:
            import pyswip  # noqa: F401
        except Exception as error:  # Its own errors cannot be imported without it.
            raise SetupError(f"SWI-Prolog was not found. {HOW_TO_INSTALL}") from error


def _import_pyswip(library: str, home: str) -> None:
    prolog = ctypes.CDLL(library)
    if prolog.PL_thread_self() < 0:
        prolog.PL_thread_attach_engine(None)  # pyswip calls Prolog as it is imported.
    with _process_preserved(LIBSWIPL_PATH=library, SWI_HOME_DIR=home):
        import pyswip  # noqa: F401


def _give_the_main_thread_an_engine(core: Any) -> None:
    """pyswip's classes and janus take for granted that the thread which imports them has one."""

    @ctypes.PYFUNCTYPE(c_int, c_void_p)  # type: ignore[untyped-decorator]
    def attach(_: object) -> int:
        if core.PL_thread_self() < 0:
            core.PL_thread_attach_engine(None)
        return 0

    if threading.current_thread() is not threading.main_thread():
        _kept_for_c.append(attach)
        ctypes.pythonapi.Py_AddPendingCall(attach, None)


@contextmanager
def _process_preserved(**variables: str | None) -> Iterator[None]:
    """Set environment variables for a while, and undo what Prolog and pyswip do to the process."""
    saved = {name: os.environ.get(name) for name in variables}
    saved_locale, saved_exit, saved_argv = locale.setlocale(locale.LC_ALL), sys.exit, sys.argv
    # pyswip encodes the arguments as it is imported, and fails on a file name that is not UTF-8.
    sys.argv = [word.encode(errors="replace").decode() for word in saved_argv]
    _set_variables(variables)
    thread_locale = use_utf8()
    try:
        yield
    finally:
        sys.exit, sys.argv = saved_exit, saved_argv
        if thread_locale is not None:
            ctypes.PyDLL(None).uselocale(c_void_p(thread_locale))
        locale.setlocale(locale.LC_ALL, saved_locale)
        _set_variables(saved)


def _set_variables(variables: dict[str, str | None]) -> None:
    for name, text in variables.items():
        if text is None:
            os.environ.pop(name, None)
        else:
            os.environ[name] = text
