"""The command as a process: signals, pipes, full disks and odd surroundings."""

import os
import resource
import shlex
import shutil
import signal
import subprocess
import sys

import pexpect
import pytest

from tests.bridge.test_process import without_prolog
from tests.faults.processes import (
    COMMAND,
    EXAMPLES,
    PATIENCE,
    after,
    outcomes,
    prepared,
    process,
)
from versionspace import learn
from versionspace.cli.main import command

SPORT = EXAMPLES / "enjoysport.csv"


@pytest.fixture
def model(tmp_path):
    learn(SPORT).save(tmp_path / "sport.json")
    return tmp_path / "sport.json"


def interrupted(words):
    """The status and messages of a process that gets Ctrl-C once it has printed a line."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(words, text=True, preexec_fn=prepared(), **pipes) as running:
        try:
            assert running.stdout.readline() == "busy\n"
            running.send_signal(signal.SIGINT)
            return running.wait(PATIENCE), running.stderr.read()
        finally:
            running.kill()


# Neither returns to Python by itself. The first keeps the GIL.
STUCK = {
    "in C": "lambda *_: (print('busy', flush=True), sum(itertools.repeat(0)))",
    "on a worker": "lambda *_: ThreadPoolExecutor().submit("
    "lambda: (print('busy', flush=True), time.sleep(999))).result()",
}


@pytest.mark.parametrize("where", STUCK)
def test_ctrl_c_ends_a_step_that_never_returns(where):
    code = f"""
import itertools, time
from concurrent.futures import ThreadPoolExecutor
import versionspace.cli.arguments
versionspace.cli.arguments.print_lines = {STUCK[where]}
"""
    assert interrupted(after(code, "learn", SPORT)) == (-signal.SIGINT, "")


@pytest.mark.parametrize("module", ["click", "polars", "versionspace.reading.cells"])
def test_ctrl_c_during_imports(module):
    code = f"""
import sys, time
class Slow:
    def find_spec(name, *_):
        if name == {module!r}:
            print("busy", flush=True)
            while True:
                time.sleep(0.01)
sys.meta_path.insert(0, Slow)
"""
    assert interrupted(after(code, "learn", SPORT)) == (-signal.SIGINT, "")


def test_ctrl_c_keeps_the_best_fit_so_far():
    code = """
import signal, sys
def trace(frame, *_):
    if frame.f_code.co_qualname == "LocalSearch.grow":
        sys.settrace(None)
        signal.raise_signal(signal.SIGINT)
sys.settrace(trace)
"""
    done = process(after(code, "learn", EXAMPLES / "restaurant.csv", "--best-fit", "--json"))
    assert (done.returncode, done.stderr) == (0, "")
    assert '"optimal": false' in done.stdout


@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_a_signal_during_a_save_leaves_the_old_model(model, name):
    old = model.read_bytes()
    code = f"import os, signal\nos.fsync = lambda _: signal.raise_signal(signal.{name})"
    done = process(after(code, "learn", EXAMPLES / "playtennis.csv", "--save", model))
    assert done.returncode == {"SIGINT": 130, "SIGKILL": -signal.SIGKILL}[name]
    assert model.read_bytes() == old
    assert name == "SIGKILL" or os.listdir(model.parent) == [model.name]


def test_a_save_that_does_not_fit_leaves_the_old_model(model):
    old = model.read_bytes()
    words = [*COMMAND, "tree", EXAMPLES / "playtennis.csv", "--save", model]
    # Python would cut its own compiled modules short too, and fail on them in later runs.
    env = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    done = process(words, {resource.RLIMIT_FSIZE: 100}, env=env)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "unchanged" in done.stderr
    assert (model.read_bytes(), os.listdir(model.parent)) == (old, [model.name])


@pytest.mark.parametrize("words", [["--help"], ["classify", "sport.json", SPORT, "--json"]])
def test_a_closed_pipe_is_quiet(model, words):
    reading, writing = os.pipe()
    os.close(reading)
    done = process([*COMMAND, *words], stdout=writing, cwd=model.parent)
    os.close(writing)
    assert (done.returncode, done.stderr) == (-signal.SIGPIPE, "")


def test_the_toplevel_ends_quietly_with_its_input_or_its_reader(model):
    done = process([*COMMAND, "prolog", model], input="g(H).\n")
    assert (done.returncode, done.stderr.count("\n"), "sky" in done.stdout) == (0, 1, True)
    reading, writing = os.pipe()
    os.close(reading)
    done = process([*COMMAND, "prolog", model], input="s(H).\n", stdout=writing)
    os.close(writing)
    assert (done.returncode, done.stderr.count("\n")) == (128 + signal.SIGPIPE, 1)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize("words", [["--help"], ["infer", SPORT], ["query", "sport.json", "g(H)"]])
def test_a_full_standard_output_gets_one_line(model, words):
    with open("/dev/full", "w") as full:
        done = process([*COMMAND, *words], stdout=full, cwd=model.parent)
    assert done.returncode == 2
    assert done.stderr == "Error: Cannot write the output: No space left on device.\n"


@pytest.mark.parametrize(
    ("words", "status", "said"),
    [
        ("teach sport.json <&-", 0, "Question 1"),
        ("learn - <&- 2>&1", 2, "Error: "),
        ("learn --resume sport.json 2>&-", 0, "The space is open"),
        ("learn absent.csv 2>/dev/full", 2, ""),
    ],
)
def test_a_closed_input_or_unusable_standard_error(model, words, status, said):
    done = process(["sh", "-c", f"{shlex.join(COMMAND)} {words}"], cwd=model.parent)
    assert (done.returncode, done.stderr, said in done.stdout) == (status, "", True)


def test_an_answer_that_is_not_text_is_not_taken(model):
    typed, env = "é\nexample\n" + "é\n" * 6, os.environ | {"PYTHONIOENCODING": "utf-8"}
    done = process([*COMMAND, "teach", model], input=typed, encoding="latin-1", env=env)
    assert (done.returncode, done.stderr, "Not taken" in done.stdout) == (0, "", True)


def test_a_lack_of_memory_gets_a_message():
    done = process([*COMMAND, "infer", "/dev/zero"], {resource.RLIMIT_DATA: 1 << 29})
    assert done.returncode == 2
    assert done.stderr.startswith("Error: Out of memory.")


def test_help_starts_neither_prolog_nor_polars(tmp_path):
    absent = "import sys\nsys.modules.update(dict.fromkeys(%r))\n"
    heavy = ["polars", "numpy", "lark", "pyswip", "versionspace.bridge"]
    found = outcomes(
        {name: [name, "--help"] for name in command.commands}, tmp_path, absent % heavy
    )
    for name, (status, out, err) in found.items():
        assert (status, err) == (0, "")
        assert f" {name} [OPTIONS]" in out


def test_without_prolog_each_command_gives_the_remedy(model):
    language = EXAMPLES / "enjoysport.vsl"
    cases = {name: [name, SPORT] for name in ("learn", "rules", "tree")}
    cases |= {name: [name, model] for name in ("ask", "teach", "merge", "draw", "prolog")}
    cases |= {
        "evaluate": ["evaluate", SPORT, "--folds", 2],
        "classify": ["classify", model, SPORT],
        "report": ["report", model, "--output", "page.html"],
        "query": ["query", model, "true"],
        "check": ["check", language],
    }
    found = outcomes(cases, model.parent, env=os.environ | without_prolog(model.parent))
    for name, (status, _, err) in found.items():
        assert (name, status, "apt-get install swi-prolog-nox" in err) == (name, 2, True), err


def test_a_missing_extra_gives_the_remedy(model):
    (model.parent / "book.xlsx").write_bytes(b"PK\x03\x04")
    plane = model.parent / "plane.json"
    learn(EXAMPLES / "rectangles.csv").save(plane)
    extras = ["python_calamine", "matplotlib", "sklearn", "dask", "pandas", "pyarrow"]
    cases = {
        "xlsx": ["learn", "book.xlsx"],
        "lattice": ["draw", model],
        "draw png": ["draw", plane, "--output", "plane.png"],
        "core": ["evaluate", SPORT, "--folds", 2],
    }
    before = f"import sys\nsys.modules.update(dict.fromkeys({extras}))\n"
    found = outcomes(cases, model.parent, before)
    assert found.pop("core")[::2] == found.pop("lattice")[::2] == [0, ""]
    for name, (status, _, err) in found.items():
        assert (status, f"pip install 'versionspace[{name[:4]}]'" in err) == (2, True), err


def test_an_ascii_locale_with_odd_paths_in_a_read_only_folder(tmp_path):
    folder = tmp_path / 'l\'été "dernier" $HOME [1]'
    shutil.copytree(EXAMPLES / "gallery", folder)
    shutil.copy(EXAMPLES / "sports.csv", folder / "vélo d'ici.csv")
    folder.chmod(0o555)
    before = sorted(os.listdir(folder))
    plain = {"LC_ALL": "C", "HOME": str(folder)}
    options = {"cwd": folder, "env": os.environ | plain}
    saved = tmp_path / "modèle 'un'.json"
    done = process([*COMMAND, "learn", folder / "vélo d'ici.csv", "--save", saved], **options)
    assert (done.stderr, "type = équipe" in done.stdout) == ("", True)
    done = process([*COMMAND, "query", saved, "s(_H), member(type=équipe, _H)"], **options)
    assert (done.stderr, done.stdout) == ("", "true\n")
    done = process([*COMMAND, "prolog", saved], input="s(H).\n", **options)
    assert "type=équipe" in done.stdout
    done = process([*COMMAND, "check", folder / "chords.vsl"], **options)
    assert (done.stderr, "The laws hold" in done.stdout) == ("", True)
    assert sorted(os.listdir(folder)) == before


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow no such name")
def test_a_file_name_that_is_not_utf8(tmp_path):
    table = shutil.copy(SPORT, tmp_path / os.fsdecode(b"v\xe9lo.csv"))
    done = process([*COMMAND, "learn", table, "--save", table.with_suffix(".json")])
    assert (done.returncode, done.stderr) == (0, "")


def test_a_document_is_escaped_only_on_a_terminal(tmp_path, run):
    (tmp_path / "t.csv").write_text("a,y\n\x1b[2j,yes\nb,no\n")
    run("learn", tmp_path / "t.csv", "--best-fit", "--save", tmp_path / "m.json")
    words = ["export", str(tmp_path / "m.json"), "--to", "sql"]
    # A dumb terminal gets no status line, which has escapes of its own.
    env = os.environ | {"TERM": "dumb"}
    shown = pexpect.spawn(sys.executable, [*COMMAND[1:], *words], timeout=PATIENCE, env=env).read()
    assert b"[2j" in shown
    assert b"\x1b" not in shown
    assert "\x1b[2j" in run(*words).out
