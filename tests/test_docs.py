"""The examples in the README and the docs, run as a reader would run them.

The blocks of a page run in order, in one scratch folder that holds a copy of ``examples/``.

- ``pycon`` is a doctest and ``python`` is executed, in one namespace.
- ``console`` holds commands after ``$ `` and their output, where ``...`` stands for any text.
  A command shown without output must succeed, and may print anything.
- ``vsl`` must be a valid language.
- A fence with ``title="NAME"`` writes that file instead of running it.
- Other blocks, such as ``sh`` and ``text``, are not run.
"""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path
from typing import NamedTuple

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
FENCE = re.compile(r"^ *(`{3,})(\w*)([^\n]*)\n(.*?)^ *\1 *$", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
QUOTED = re.compile(r"""'[^']*'|"[^"$`]*\"""")
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


class Block(NamedTuple):
    language: str
    title: str | None
    text: str
    line: int


def blocks(markdown):
    for fence in FENCE.finditer(markdown):
        title = re.search(r'title="([^"]+)"', fence[3])
        line = markdown.count("\n", 0, fence.start()) + 1
        yield Block(fence[2], title and title[1], textwrap.dedent(fence[4]), line)


def execute(command, run):
    """The exit status and output of a command; in this process unless it needs a shell."""
    command = command.replace("\\\n", "")
    words = shlex.split(command, comments=True)
    if words[0] == "versionspace" and not re.search(r"[|&;<>$*`]", QUOTED.sub("", command)):
        outcome = run(*words[1:])
        return outcome.code, outcome.shown
    done = subprocess.run(
        command,
        shell=True,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=120,
    )
    return done.returncode, done.stdout


def check_console(block, name, run):
    for command, expected in COMMAND.findall(block.text):
        code, output = execute(command, run)
        if expected.strip():
            right = doctest.OutputChecker().check_output(expected, output, FLAGS)
            right = right and (code == 0 or expected.strip() != "...")
        else:
            right = code == 0
        if not right:
            pytest.fail(
                f"{name}:{block.line}: $ {command}\n"
                f"Expected:\n{expected}\nGot, with status {code}:\n{output}",
                pytrace=False,
            )


def check_pycon(block, name, namespace):
    test = doctest.DocTestParser().get_doctest(block.text, {}, name, name, block.line)
    test.globs = namespace
    report = []
    runner = doctest.DocTestRunner(verbose=False, optionflags=FLAGS)
    if runner.run(test, out=report.append, clear_globs=False).failed:
        pytest.fail("".join(report), pytrace=False)


def check_page(markdown, name, run):
    namespace = {"__name__": "__main__"}
    for block in blocks(markdown):
        if block.title:
            Path(block.title).parent.mkdir(parents=True, exist_ok=True)
            Path(block.title).write_text(block.text, encoding="utf-8")
        elif block.language == "console":
            check_console(block, name, run)
        elif block.language == "pycon":
            check_pycon(block, name, namespace)
        elif block.language == "python":
            exec(compile("\n" * block.line + block.text, name, "exec"), namespace)
    # Last, since a language may name a file that the page shows further down.
    for block in blocks(markdown):
        if block.language == "vsl":
            check_language(block)


def check_language(block):
    from versionspace.language import Language

    path = Path(block.title or f"block-at-line-{block.line}.vsl")
    path.write_text(block.text, encoding="utf-8")
    Language.from_file(path)


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    monkeypatch.setenv("COLUMNS", "100")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_page(page, scratch, run):
    check_page(page.read_text(encoding="utf-8"), str(page), run)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", FENCE.sub("", page.read_text("utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_resolve():
    broken = []
    for page in [*PAGES, *(ROOT / "examples").rglob("*.md")]:
        for link in re.findall(r"\]\(([^):]+)\)", FENCE.sub("", page.read_text("utf-8"))):
            path, _, anchor = link.partition("#")
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {link}")
    assert broken == []


def test_the_python_page_has_every_public_name():
    import versionspace

    page = (ROOT / "docs" / "python.md").read_text("utf-8")
    assert [name for name in versionspace.__all__ if f"`{name}`" not in page] == []


@pytest.mark.parametrize(
    "markdown",
    [
        "```pycon\n>>> 1 + 1\n3\n```",
        "```console\n$ echo one\ntwo\n```",
        "```console\n$ true\n$ false\n```",
        '```text title="a.txt"\none\n```\n```console\n$ cat a.txt\ntwo ...\n```',
    ],
)
def test_a_wrong_example_is_noticed(markdown, scratch, run):
    with pytest.raises(pytest.fail.Exception):
        check_page(markdown, "page.md", run)
