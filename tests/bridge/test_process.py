"""What embedding Prolog could do to a process. Each test runs in a new one."""

import os
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from versionspace import _prolog

PRELUDE = f"""
import gc, locale, os, signal, sys, threading
from versionspace.bridge import Handle, PrologError, call, holds, solutions, start
from versionspace.errors import SetupError, VersionSpaceError
PROBE = {str(Path(__file__).with_name("probe"))!r}
"""


def python(script, *args, quiet=True, **env):
    """The output of a script, which must end well."""
    done = subprocess.run(
        [sys.executable, "-W", "ignore", "-c", PRELUDE + textwrap.dedent(script), *args],
        env=os.environ | env,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert done.returncode == 0, done.stderr
    assert not (quiet and done.stderr)
    return done.stdout.strip()


def test_importing_starts_nothing():
    script = "print({'pyswip', 'polars', 'numpy'} & set(sys.modules), threading.active_count())"
    assert python(script) == "set() 1"


def test_the_process_is_left_as_it_was():
    script = """
        def state():
            handler = signal.getsignal(signal.SIGINT)
            return sys.exit, locale.setlocale(locale.LC_ALL), dict(os.environ), handler
        before = state()
        holds(PROBE, "true")
        print(state() == before)
    """
    assert python(script, LANG="C.UTF-8") == "True"


SETUP = """
    start(PROBE)
    try:
        holds(PROBE, "true")
    except SetupError as error:
        print(error)
"""


def without_prolog(folder):
    """The environment of a machine on which neither we nor pyswip can find SWI-Prolog."""
    (folder / "sitecustomize.py").write_text(
        "import ctypes.util, os.path\n"
        "ctypes.util.find_library, exists = lambda name: None, os.path.exists\n"
        "os.path.exists = lambda path: 'libswipl' not in str(path) and exists(path)\n"
    )
    return {"PATH": str(folder), "PYTHONPATH": str(folder)}


def test_missing_prolog(tmp_path):
    message = python(SETUP, **without_prolog(tmp_path))
    assert "not found" in message
    assert "swi-prolog-nox" in message


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("exit 1", "does not run"),
        ("""echo 'PLVERSION="80400";'""", "too old"),
        ("""echo 'PLVERSION="90004";'""", "no shared library"),
    ],
)
def test_unusable_prolog(tmp_path, body, cause):
    (tmp_path / "swipl").write_text(f"#!/bin/sh\n{body}\n")
    (tmp_path / "swipl").chmod(0o755)
    assert cause in python(SETUP, PATH=str(tmp_path))


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow no such folder")
@pytest.mark.parametrize(("more", "cause"), [("", "not UTF-8"), ("os.rmdir(odd)", "no longer")])
def test_a_working_folder_in_which_prolog_cannot_start(tmp_path, more, cause):
    script = f"""
    os.mkdir(odd := os.fsencode(sys.argv[1]) + b"/caf\\xe9")
    os.chdir(odd)
    {more}{SETUP}
    os.chdir("/")
    print(call(PROBE, "echo", 1))
    """
    message, later = python(script, tmp_path).splitlines()
    assert (cause in message, later) == (True, "1")


def test_a_stale_home_and_the_users_init_file_are_ignored(tmp_path):
    (tmp_path / "swi-prolog").mkdir()
    (tmp_path / "swi-prolog" / "init.pl").write_text(":- writeln(init), flush_output.\n")
    env = {"SWI_HOME_DIR": str(tmp_path), "XDG_CONFIG_HOME": str(tmp_path)}
    assert python("print(call(PROBE, 'echo', 1))", **env) == "1"


@pytest.mark.parametrize("setting", ["C", "C.UTF-8"])
def test_an_awkward_install_path_in_any_locale(tmp_path, setting):
    folder = tmp_path / "l'été [1] {x} $HOME *"
    shutil.copytree(_prolog.__path__[0], folder)
    (folder / "versionspace" / "outer.pl").write_text(
        ":- module(outer, []).\n"
        "word(Word) :- module_property(outer, file(File)),\n"
        "    absolute_file_name('inner.pl', Path, [relative_to(File)]),\n"
        "    use_module(Path, []), inner:word(Word).\n"
    )
    (folder / "versionspace" / "inner.pl").write_text(
        ":- module(inner, []).\nword(Word) :- upcase_atom(été, Word).\n", encoding="utf-8"
    )
    script = """
        from versionspace import _prolog
        from versionspace.terms import Term
        _prolog.__path__[0] = sys.argv[1]
        call("vetted", "vetted_module", [Term("source", "k.pl", "p(1).")])
        print(ascii(call("outer", "word")))
    """
    assert python(script, folder, LC_ALL=setting) == ascii("ÉTÉ")


def test_a_broken_module_is_never_half_loaded(tmp_path):
    (tmp_path / "broken.pl").write_text(":- module(broken, []).\nfine.\nbroken(.\n")
    script = """
        for _ in range(2):
            try:
                holds(sys.argv[1], "fine")
            except PrologError:
                print("refused")
    """
    assert python(script, tmp_path / "broken", quiet=False).split() == ["refused"] * 2


def test_a_profilers_signals_do_no_harm():
    script = """
        signal.signal(signal.SIGPROF, lambda *_: None)
        signal.setitimer(signal.ITIMER_PROF, 0.001, 0.001)
        for turn in range(150):
            words = [f"w{turn}_{n}" * (n % 40) for n in range(2000)]
            assert list(solutions(PROBE, "between", 1, 3)) == [1, 2, 3]
            assert list(call(PROBE, "echo", words)) == words
        signal.setitimer(signal.ITIMER_PROF, 0)
        print("whole")
    """
    assert python(script) == "whole"


def test_ctrl_c_stops_any_work_and_prolog_goes_on():
    script = """
        from versionspace.terms import Term
        signal.signal(signal.SIGINT, signal.default_int_handler)
        kept = Handle(PROBE, "echo", "kept")
        loop = call("vetted", "vetted_module", [Term("source", "k.pl", "p :- repeat, fail.")])
        for work in [
            lambda: call(PROBE, "spin"),
            lambda: Handle(PROBE, "spin").key(),
            lambda: list(solutions(PROBE, "count_then_spin", 0)),
            lambda: list(solutions(PROBE, "count_then_spin", 3000)),
            lambda: holds("vetted", "vetted_solutions", loop, 0, "p", (), 99),
        ]:
            threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
            try:
                work()
            except KeyboardInterrupt:
                print(call(PROBE, "echo", kept), call(PROBE, "engines"))
    """
    assert python(script).splitlines() == ["kept 0"] * 5


@pytest.mark.parametrize(
    "script",
    [
        "start(PROBE)",
        "numbers = solutions(PROBE, 'count_then_spin', 1023); [next(numbers) for _ in range(1023)]",
        "holds(PROBE, 'true')\n"
        "threading.Thread(target=call, args=(PROBE, 'spin'), daemon=True).start()",
        "import atexit, time, versionspace.bridge.owner as owner\n"
        "atexit.register(lambda: (owner.current.wind_down(), time.sleep(0.2)))\n"
        "holds(PROBE, 'true')\n"
        "threading.Thread(target=call, args=(PROBE, 'spin'), daemon=True).start(); time.sleep(0.2)",
    ],
    ids=["booting", "reading ahead", "busy", "busy, with a slow exit"],
)
def test_exit_is_clean(script):
    assert python(script + "; print('end')") == "end"


def test_fork_while_other_threads_call():
    script = """
        start(PROBE)
        kept = Handle(PROBE, "msort", Handle(PROBE, "echo", (2, 1)))
        numbers = solutions(PROBE, "between", 1, 5000)
        def chatter():
            while True:
                call(PROBE, "echo", kept)
        threading.Thread(target=chatter, daemon=True).start()
        for taken in range(0, 1000, 200):
            if os.fork() == 0:
                right = call(PROBE, "echo", kept) == (1, 2)
                right &= list(numbers) == list(range(taken + 1, 5001))
                os._exit(0 if right and holds(PROBE, "garbage_collect_atoms") else 1)
            print(os.wait()[1])
            for _ in range(200):
                next(numbers)
    """
    assert python(script).split() == ["0"] * 5


def test_a_stack_overflow_is_explained():
    script = """
        from versionspace import limits
        limits.PROLOG_STACK_BYTES = 16 << 20
        for work in (call, lambda *goal: list(solutions(*goal))):
            try:
                work(PROBE, "overflow")
            except VersionSpaceError as error:
                print("16 MB" in str(error), call(PROBE, "echo", 1))
    """
    assert python(script).splitlines() == ["True 1"] * 2


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_eight_threads_run_in_flat_memory():
    script = """
        from concurrent.futures import ThreadPoolExecutor
        def work(first):
            for n in range(first, first + 125):
                text = f"{n:>8000}"
                assert call(PROBE, "echo", Handle(PROBE, "echo", [text, *range(50)]))[0] == text
                assert next(solutions(PROBE, "between", n, "inf")) == n
        with ThreadPoolExecutor(8) as pool:
            for first in range(0, 5000, 1000):
                list(pool.map(work, range(first, first + 1000, 125)))
                print(int(open("/proc/self/statm").read().split()[1]) * os.sysconf("SC_PAGESIZE"))
    """
    sizes = list(map(int, python(script).split()))
    assert sizes[-1] - sizes[2] < 8_000_000, sizes


def test_deep_nesting_is_refused_before_it_overflows_the_c_stack():
    script = """
        from versionspace.errors import InputError
        from versionspace.terms import Term
        n = 100_000
        deep = "d(0, a) :- !. d(N, f(X)) :- M is N-1, d(M, X). "
        for text in [
            "p(" + "f(')', " * n + "a" + ")" * n + ").",
            "p(a" + "+a" * n + ").",
            deep + f"p(_) :- d({n}, X), term_to_atom(X, _).",
            f"p(_) :- term_to_atom(_, '{'[' * n}').",
        ]:
            try:
                module = call("vetted", "vetted_module", [Term("source", "k.pl", text)])
                call("vetted", "vetted_solutions", module, 1, Term("p", 1))
            except InputError as error:
                print("nests" in str(error))
        try:
            call(PROBE, "parse", "a" + "+a" * n)
        except InputError as error:
            print("nests" in str(error))
    """
    assert python(script).split() == ["True"] * 5
