"""The rules of docs/architecture.md that can be read off the source."""

import ast
import re
import subprocess
import sys
import tomllib
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).parents[1]
ENGINE = ROOT / "engine"
BY_NAME = ["bridge.runtime"]


@cache
def layers():
    """The row of each package in the table of the architecture page."""
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    section = page.split("\n## Python")[1].split("\n## ")[0]
    cells = re.findall(r"^\| (`.*?) \|", section, re.MULTILINE)
    return {name: row for row, cell in enumerate(cells) for name in re.findall(r"`(\w+)`", cell)}


@cache
def modules():
    """The syntax tree of each module below the top package, by its dotted name."""
    trees = {}
    for path in (ENGINE / "versionspace").rglob("*.py"):
        name = ".".join(path.relative_to(ENGINE).with_suffix("").parts).removesuffix(".__init__")
        trees[name] = ast.parse(path.read_text(encoding="utf-8"))
    del trees["versionspace"], trees["versionspace.__main__"]
    return trees


def package_of(module):
    return module.split(".")[1]


def imported(nodes):
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, "Imports are absolute."
            for alias in node.names:
                submodule = f"{node.module}.{alias.name}"
                yield submodule if submodule in modules() else node.module


def own_imports(tree):
    """The modules of ours that a module imports, inside functions and for annotations too."""
    return {name for name in imported(ast.walk(tree)) if name in modules()}


def prints(node):
    if isinstance(node, ast.Call) and ast.unparse(node.func) in ("print", "input"):
        return True
    return isinstance(node, ast.Attribute) and ast.unparse(node) in ("sys.stdout", "sys.stderr")


def test_every_package_has_a_layer():
    assert set(map(package_of, modules())) == set(layers())


def test_every_package_is_installed():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]
    folders = [path.parent.relative_to(ENGINE) for path in ENGINE.rglob("__init__.py")]
    assert {".".join(folder.parts) for folder in folders} - set(listed["packages"]) == set()


def test_imports_run_one_way():
    backwards = [
        (module, other)
        for module, tree in modules().items()
        for other in own_imports(tree)
        if layers()[package_of(other)] > layers()[package_of(module)]
        # Accelerators serve several layers. That they import no caller is the next test's job.
        and package_of(module) != "accelerators"
    ]
    assert backwards == []


def test_imports_form_no_cycle():
    graph = {module: own_imports(tree) for module, tree in modules().items()}
    assert set(TopologicalSorter(graph).static_order()) == set(modules())


def test_no_import_hides_in_a_string():
    """These modules import only libraries by name."""
    users = {module for module, tree in modules().items() if "'import_module'" in ast.dump(tree)}
    assert users == {f"versionspace.{name}" for name in BY_NAME}


def test_only_the_bridge_mentions_pyswip():
    users = {package_of(module) for module, tree in modules().items() if "pyswip" in ast.dump(tree)}
    assert users == {"bridge"}


def test_only_the_command_prints():
    printers = {
        package_of(module)
        for module, tree in modules().items()
        if any(map(prints, ast.walk(tree))) or "click" in imported(ast.walk(tree))
    }
    assert printers == {"cli"}


_FILES_ENTERED = """
import inspect, sys, threading, versionspace

learn, entered = versionspace.learn, set()

def note(frame, event, _):
    if event == "call" and frame.f_code.co_flags & inspect.CO_NEWLOCALS:
        entered.add(frame.f_code.co_filename)

threading.setprofile(note)
sys.setprofile(note)
space = learn(sys.argv[1])
assert (space.status, len(list(space.S)), len(list(space.G))) == ("open", 1, 2)
sys.setprofile(None)
print(*(name for name in entered if name.startswith(versionspace.__path__[0])), sep="\\n")
"""


def test_learning_four_rows_enters_few_files():
    """A reader who follows the smallest example should not have to open the whole source."""
    words = [sys.executable, "-c", _FILES_ENTERED, ROOT / "examples" / "enjoysport.csv"]
    entered = subprocess.run(words, capture_output=True, text=True, check=True).stdout.splitlines()
    assert any(name.endswith("evidence.py") for name in entered)
    assert len(entered) <= 40, sorted(entered)
