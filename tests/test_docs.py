"""The examples in the README and the docs, run as a reader would run them.

The blocks of a page run in order, in one scratch folder that stands for the repository's root.

- ``pycon`` is a doctest and ``python`` is executed, in one namespace.
- ``console`` holds commands after ``$ `` and their output, where ``...`` stands for any text.
  A command shown without output must succeed, and may print anything.
- ``vsl`` must be a valid language.
- A fence with ``title="NAME"`` writes that file for later blocks, and ``append="NAME"`` adds to it.
- ``text`` is not run, and neither is ``sh``, which may hold only ``make`` commands.
"""

import doctest
import inspect
import os
import re
import shlex
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path
from typing import NamedTuple

import click
import pytest

import versionspace
from versionspace import estimators
from versionspace.cli.main import command as main

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("examples/**/*.md")])
FENCE = re.compile(r"^ *(`{3,})(\w*)([^\n]*)\n(.*?)^ *\1 *$", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ ((?:.*[\\|]\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
QUOTED = re.compile(r"""'[^']*'|"[^"$`]*\"""")
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


class Block(NamedTuple):
    language: str
    title: str | None
    appends: bool
    text: str
    line: int


def blocks(markdown):
    for fence in FENCE.finditer(markdown):
        title = re.search(r'(title|append)="([^"]+)"', fence[3])
        line = markdown.count("\n", 0, fence.start()) + 1
        mode, name = title.groups() if title else (None, None)
        yield Block(fence[2], name, mode == "append", textwrap.dedent(fence[4]), line)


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
            with open(block.title, "a" if block.appends else "w", encoding="utf-8") as file:
                file.write(block.text)
        elif block.language == "console":
            check_console(block, name, run)
        elif block.language == "pycon":
            check_pycon(block, name, namespace)
        elif block.language == "python":
            exec(compile("\n" * block.line + block.text, name, "exec"), namespace)
        elif block.language == "sh":
            check_make(block)
        elif block.language not in ("vsl", "text"):
            pytest.fail(f"{name}:{block.line}: nothing runs this block", pytrace=False)
    # Last, since a language may name a file that the page shows further down.
    for block in blocks(markdown):
        if block.language == "vsl":
            check_language(block)


def check_make(block):
    targets = re.findall(r"^make (\w+)|^.+", block.text, re.MULTILINE)
    known = re.findall(r"^(\w+):", (ROOT / "GNUmakefile").read_text("utf-8"), re.MULTILINE)
    if not set(targets) <= set(known):
        pytest.fail(f"Not targets of the Makefile:\n{block.text}", pytrace=False)


def check_language(block):
    path = Path(block.title or f"block-at-line-{block.line}.vsl")
    path.write_text(block.text, encoding="utf-8")
    versionspace.Language.from_file(path)


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    (tmp_path / "prolog").symlink_to(ROOT / "prolog")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    monkeypatch.setenv("COLUMNS", "100")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_page(page, scratch, run):
    check_page(page.read_text(encoding="utf-8"), str(page), run)


def links(page):
    """The path and anchor of each link to a file of the repository."""
    for link in re.findall(r"\]\(([^):]+)\)", FENCE.sub("", page.read_text("utf-8"))):
        path, _, anchor = link.partition("#")
        yield ((page.parent / path).resolve() if path else page), anchor


def anchors(page):
    headings = re.findall(r"^#+ (.*)", FENCE.sub("", page.read_text("utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_resolve():
    broken = [
        (page.name, target.name, anchor)
        for page in PAGES
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []


def test_the_readme_links_to_every_page_of_the_manual():
    linked = {target for target, _ in links(ROOT / "README.md")}
    assert set(ROOT.glob("docs/**/*.md")) - linked == set()


def test_the_pages_that_the_source_names_exist():
    sources = [
        *ROOT.glob("engine/**/*.py"),
        *ROOT.glob("prolog/**/*.pl"),
        *ROOT.glob("grammar/*.*"),
    ]
    named = re.findall(r"docs/[\w/-]+\.md", "".join(path.read_text("utf-8") for path in sources))
    assert [page for page in named if not (ROOT / page).exists()] == []


def reference(name, heading=None):
    """A page of the reference, or one of its sections."""
    page = (ROOT / "docs" / "reference" / f"{name}.md").read_text("utf-8")
    return page.split(f"\n## {heading}\n")[1].split("\n## ")[0] if heading else page


def absent(names, text):
    """The names that the text does not show as code."""
    return sorted(name for name in names if not re.search(rf"`{re.escape(name)}[`( ]", text))


def test_the_reference_explains_every_option():
    context = click.Context(main)
    commands = [main.get_command(context, name) for name in main.list_commands(context)]
    options = [p for found in commands for p in found.params if isinstance(p, click.Option)]
    names = {name for option in options for name in option.opts + option.secondary_opts}
    assert absent(names, reference("commands", "Options")) == []


@pytest.mark.parametrize(
    "command",
    [
        "learn examples/loans.csv --trace --tolerate 1,1",
        "learn examples/loans.csv --top 2 --remaining",
        "learn examples/loans.csv --rough",
        "rules examples/loans.csv",
        "tree examples/loans.csv --rules",
        "evaluate examples/loans.csv --folds 2 --learner tree",
        "check examples/cards.vsl",
        "infer examples/loans.csv",
    ],
)
def test_the_reference_has_every_json_key(command, scratch, run):
    assert absent(run(*command.split(), "--json").json, reference("commands", "JSON")) == []


def test_the_reference_has_every_public_python_name():
    assert absent(versionspace.__all__, reference("python")) == []
    assert absent(estimators.__all__, reference("estimators")) == []


@pytest.mark.parametrize("name", [name for name in estimators.__all__ if "Classifier" in name])
def test_the_reference_has_every_parameter_of_an_estimator(name):
    row = re.search(rf"^\| `{name}` \|(.*?)\|", reference("estimators"), re.MULTILINE)[1]
    assert set(re.findall(r"\w+", row)) == set(getattr(estimators, name)().get_params())


def test_the_reference_has_every_prolog_predicate_and_kind():
    exports = (ROOT / "prolog" / "versionspace.pl").read_text("utf-8").split("]).")[0]
    assert absent(re.findall(r"\w+/\d+", exports), reference("prolog")) == []
    kinds = {path.stem for path in ROOT.glob("prolog/versionspace/kinds/*.pl")}
    assert absent(kinds, reference("prolog", "Terms")) == []
    assert absent(kinds - {"clause", "custom"}, reference("language", "Kinds")) == []


def test_the_python_reference_shows_only_real_members_and_parameters():
    table = ROOT / "examples" / "enjoysport.csv"
    space = versionspace.learn(table)
    learners = versionspace.best_fit, versionspace.learn_rules, versionspace.learn_tree
    samples = [space, space.simplest(), space.language, space.examples]
    samples += [versionspace.DynamicSpace(space.language), *(learn(table) for learn in learners)]
    for name, sample in [("versionspace", versionspace), *((type(s).__name__, s) for s in samples)]:
        cells = re.findall(r"^\| (`.*?) \|", reference("python", f"`{name}`"), re.MULTILINE)
        for member, parameters in re.findall(r"`(\w+)(?:\((.*?)\))?`", "".join(cells)):
            found = getattr(sample, member)
            for parameter in re.findall(r"\w+", parameters):
                assert parameter in inspect.signature(found).parameters, (name, member)


@pytest.mark.parametrize(
    "markdown",
    [
        "```pycon\n>>> 1 + 1\n3\n```",
        "```console\n$ echo one\ntwo\n```",
        "```prolog\nunused.\n```",
        "```sh\nmake nothing\n```",
        "```console\n$ true\n$ false\n```",
        '```text title="a.txt"\none\n```\n```console\n$ cat a.txt\ntwo ...\n```',
    ],
)
def test_a_wrong_example_is_noticed(markdown, scratch, run):
    with pytest.raises(pytest.fail.Exception):
        check_page(markdown, "page.md", run)
