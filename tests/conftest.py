"""Shared fixtures, and the collection of plunit suites."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest

from versionspace import accelerators

TESTS = Path(__file__).parent
SUITE_SECONDS = 120


@pytest.fixture(scope="session")
def data():
    """The folder of public data sets, which is not part of the repository."""
    folder = TESTS.parents[1] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("needs the public data sets in ../shared/data")
    return folder


@pytest.fixture(scope="session")
def cases():
    """The folder of small cases with known answers."""
    return TESTS / "cases"


@pytest.fixture(params=accelerators.MODES)
def every_mode(request, monkeypatch):
    """Run a test three times: with the accelerators off, on and forced."""
    monkeypatch.setenv(accelerators.SWITCH, request.param)
    return request.param


@pytest.fixture
def mode_by_seed(seed, monkeypatch):
    """For a test with many values of `seed`: each seed takes one of the three modes, in turn."""
    mode = accelerators.MODES[seed % len(accelerators.MODES)]
    monkeypatch.setenv(accelerators.SWITCH, mode)
    return mode


@pytest.fixture
def set_mode(monkeypatch):
    """A function that sets the accelerators `off`, `on` or `forced` until the test ends."""
    return lambda mode: monkeypatch.setenv(accelerators.SWITCH, mode)


@dataclass(frozen=True)
class Outcome:
    """What a command did. ``shown`` is both streams, as a terminal would mix them."""

    code: int
    out: str
    err: str
    shown: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture(scope="session")
def run():
    """Run the ``versionspace`` command in this process."""

    def invoke(*args, stdin=None):
        from click.testing import CliRunner

        from versionspace.cli.main import command

        result = CliRunner().invoke(
            command, list(map(str, args)), stdin, prog_name="versionspace", catch_exceptions=False
        )
        return Outcome(result.exit_code, result.stdout, result.stderr, result.output)

    return invoke


def pytest_collect_file(parent, file_path):
    if file_path.suffix == ".plt":
        return PlunitFile.from_parent(parent, path=file_path)
    return None


class PlunitFile(pytest.File):
    def collect(self):
        yield PlunitSuite.from_parent(self, name="plunit")


class PlunitSuite(pytest.Item):
    """One file's tests in plain ``swipl``. A warning fails it, and so does having no tests."""

    def runtest(self):
        strict = ["--on-warning=status", "--on-error=status"]
        goal = "once(current_test(_, _, _, _, _)), run_tests"
        done = subprocess.run(
            ["swipl", "-q", "-f", "none", *strict, "-g", goal, "-t", "halt", self.path],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=SUITE_SECONDS,
        )
        if done.returncode:
            pytest.fail(done.stdout, pytrace=False)

    def reportinfo(self):
        return self.path, None, self.path.name
