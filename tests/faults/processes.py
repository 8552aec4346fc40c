"""Running the command in real processes."""

import json
import resource
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples"
COMMAND = [sys.executable, "-m", "versionspace"]
PATIENCE = 120
CAPS = {resource.RLIMIT_DATA: 2 << 30, resource.RLIMIT_CPU: 60}

# Starting takes longer than most cases, so that many share one process.
_MANY = """
import json, sys
from click.testing import CliRunner
from versionspace.cli.main import command
for words in json.load(sys.stdin):
    result = CliRunner().invoke(command, words, "quit")
    crash = "" if isinstance(result.exception, SystemExit | None) else repr(result.exception)
    print(json.dumps([result.exit_code, result.stdout, result.stderr + crash]), flush=True)
"""


def prepared(caps=CAPS):
    def prepare():
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        for kind, amount in caps.items():
            resource.setrlimit(kind, (amount, amount))

    return prepare


def process(words, caps=CAPS, **options):
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    return subprocess.run(
        list(map(str, words)), timeout=PATIENCE, preexec_fn=prepared(caps), **streams | options
    )


def after(code, *words):
    """The command, in a process that runs some Python first."""
    script = f"{code}\nfrom versionspace.__main__ import main\nmain()"
    return [sys.executable, "-c", script, *map(str, words)]


def outcomes(cases, folder, before="", **options):
    """Each case's exit status, output and errors, from one process with capped memory and time."""
    words = json.dumps([list(map(str, case)) for case in cases.values()])
    done = process([sys.executable, "-c", before + _MANY], input=words, cwd=folder, **options)
    found = dict(zip(cases, map(json.loads, done.stdout.splitlines()), strict=False))
    return {name: found.get(name, [done.returncode, "", done.stderr]) for name in cases}
