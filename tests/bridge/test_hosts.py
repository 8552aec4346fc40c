"""Sharing a process with a program that uses Prolog itself. Each test runs in a new one."""

import importlib.util
import re
import shutil
import subprocess
import textwrap
from pathlib import Path

import pytest

from tests.bridge.test_process import SETUP, python
from versionspace import _prolog

either_order = pytest.mark.parametrize("first", ["host", "versionspace"])

LEARN = """
import versionspace
rows = [{"sky": "sun", "rain": 1.5, "ok": "yes"}, {"sky": "fog", "rain": 1.5, "ok": "no"}]
def learn():
    assert [h.to_json() for h in versionspace.learn(rows).G] == [{"sky": "sun"}]
"""


def in_order(first, host, afterwards=""):
    """The output of a program that learns before or after its own use of Prolog, and at its end."""
    steps = [textwrap.dedent(host), "learn()"]
    steps = steps if first == "host" else steps[::-1]
    return python("\n".join([LEARN, *steps, textwrap.dedent(afterwards), "learn()"]))


CLASSES = """
    from pyswip import Functor, Prolog, Query, Variable, call
    likes, who = Functor("likes", 2), Variable()
    call(Functor("assertz", 1)(likes("al", "bo")))
    query = Query(likes("al", who))
    while query.nextSolution():
        print(who.value)
    query.closeQuery()
    print(list(Prolog.query("X = 2")))
"""


@either_order
def test_pyswips_classes(first):
    assert in_order(first, CLASSES) == "bo\n[{'X': 2}]"


def test_pyswips_classes_after_another_thread_has_learned():
    script = "thread = threading.Thread(target=holds, args=(PROBE, 'true'))\n"
    script += "thread.start(); thread.join()\n" + textwrap.dedent(CLASSES)
    assert python(script + "holds(PROBE, 'garbage_collect_atoms')") == "bo\n[{'X': 2}]"


@pytest.mark.skipif(not importlib.util.find_spec("janus_swi"), reason="janus is not installed")
@either_order
def test_janus(first):
    afterwards = "print([row['X'] for row in janus.query('py_call(abs(-2), N), between(1, N, X)')])"
    assert in_order(first, "import janus_swi as janus", afterwards) == "[1, 2]"


@either_order
def test_streams_are_closed_and_halt_hooks_run(first, tmp_path):
    log = tmp_path / "log.txt"
    host = f"""
        from pyswip import Prolog
        list(Prolog.query("open('{log}', write, _, [alias(log)]), write(log, hello)"))
        list(Prolog.query("at_halt(write(log, ' and goodbye'))"))
    """
    in_order(first, host)
    assert log.read_text() == "hello and goodbye"


def test_the_hosts_settings_neither_change_nor_matter():
    host = """
        from pyswip import Prolog
        for flag in ["double_quotes, codes", "occurs_check, error", "prefer_rationals, true",
                     "encoding, iso_latin_1", "stack_limit, 123456789"]:
            list(Prolog.query(f"set_prolog_flag({flag})"))
        Prolog.assertz("member(_, _) :- throw(mine)")
        def settings():
            flags = "double_quotes occurs_check encoding stack_limit gc_thread debug_on_error"
            found = [list(Prolog.query(f"current_prolog_flag({f}, V)")) for f in flags.split()]
            return found, list(Prolog.query("stream_property(_S, alias(user_output)), "
                                            "stream_property(_S, file_no(N)), N == 1")) != []
        before = settings()
    """
    afterwards = """
        space = versionspace.learn(rows)
        print(list(space.query('g(H), string("text")')), settings() == before)
        try:
            list(space.query("g([skies=_])"))
        except versionspace.InputError as error:
            print(str(error)[:27])
        if os.fork() == 0:
            learn()
            os._exit(0)
        print(os.wait()[1])
    """
    assert in_order("host", host, afterwards).splitlines() == [
        "[{'H': {'sky': 'sun'}}] True",
        "There is no attribute skies",
        "0",
    ]


def loading_a_copy(folder):
    shutil.copytree(_prolog.__path__[0], folder)
    return f"""
        from pyswip import Prolog
        list(Prolog.query("use_module('{folder}/versionspace')"))
    """


@either_order
def test_a_checkouts_copy_of_the_library(first, tmp_path):
    afterwards = """
        goal = "version_space([a=nominal], [pos([a=x]), neg([a=y])], S), space_g(S, [a=V])"
        print([found["Vs"] for found in Prolog.query(f"findall(V, ({goal}), Vs)")])
    """
    assert in_order(first, loading_a_copy(tmp_path / "copy"), afterwards) == "[['x']]"


def test_a_copy_that_differs_is_refused_with_the_reason(tmp_path):
    host = textwrap.dedent(loading_a_copy(tmp_path / "copy"))
    with (tmp_path / "copy" / "versionspace" / "masks.pl").open("a") as file:
        file.write("% changed\n")
    catching = "\ntry:\n    {}\nexcept {} as error:\n    print(error)"
    load = host.strip().replace("\n", "; ")
    for script in (
        host + catching.format("call('masks', 'mask_of', [1])", "SetupError"),
        "call('masks', 'mask_of', [1])" + catching.format(load, "Exception"),
    ):
        assert "different copies of the versionspace library" in python(script)


def test_pyswips_variables_name_the_prolog_to_use(tmp_path):
    dump = subprocess.check_output(["swipl", "--dump-runtime-variables"], text=True)
    facts = dict(re.findall(r'^(\w+)="(.*)";', dump, re.MULTILINE))
    broken = Path(tmp_path, "swipl")
    broken.write_text("#!/bin/sh\nexit 1\n")
    broken.chmod(0o755)
    env = {"PATH": str(tmp_path), "LIBSWIPL_PATH": facts["PLLIBSWIPL"]}
    assert python("print(call(PROBE, 'echo', 1))", SWI_HOME_DIR=facts["PLBASE"], **env) == "1"
    assert "has no boot.prc" in python(SETUP, SWI_HOME_DIR=str(tmp_path), **env)


@pytest.mark.parametrize("count", [2, 3])
def test_queries_leave_the_standard_streams_whole(count):
    script = f"""
        space = versionspace.learn(rows)
        for _ in range({count}):
            next(space.query("g(_)"))
        learn()
    """
    assert python(LEARN + textwrap.dedent(script)) == ""
