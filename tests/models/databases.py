"""Running SQL exports in SQLite, DuckDB and a PostgreSQL that the tests start for themselves."""

import datetime
import os
import shutil
import signal
import sqlite3
import subprocess
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

import versionspace

TYPES = {
    bool: "BOOLEAN",
    int: "BIGINT",
    float: "DOUBLE PRECISION",
    datetime.date: "DATE",
    datetime.datetime: "TIMESTAMP",
}


@contextmanager
def connection(engine):
    """A connection, and its mark for a parameter."""
    if engine == "sqlite":
        with closing(sqlite3.connect(":memory:")) as database:
            yield database, "?"
    elif engine == "duckdb":
        import duckdb

        settings = {"threads": 1, "autoinstall_known_extensions": False}
        with duckdb.connect(config=settings) as database:
            yield database, "?"
    else:
        with _postgresql() as database:
            yield database, "%s"


@contextmanager
def _postgresql():
    """The server listens only on a socket in a folder of its own."""
    installed = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=""
    )
    if not installed:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs PostgreSQL")
    import psycopg

    programs = Path(installed).resolve().parent
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("PG")]:
            patch.delenv(name)
        how = {"cwd": folder, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        if os.geteuid() == 0:
            # PostgreSQL refuses to run as root.
            shutil.chown(folder, how.setdefault("user", "nobody"))
        options = ["-D", "data", "-U", "tests", "-A", "trust", "-E", "UTF8", "--no-locale", "-N"]
        subprocess.run([programs / "initdb", *options], check=True, timeout=120, **how)
        options = ["-D", "data", "-k", folder, "-h", "", "-F", "-c", "jit=off"]
        with subprocess.Popen([programs / "postgres", *options], **how) as server:
            try:
                while server.poll() is None and not _is_ready(Path(folder, "data")):
                    time.sleep(0.05)
                with psycopg.connect(
                    host=folder, user="tests", dbname="postgres", autocommit=True
                ) as c:
                    yield c
            finally:
                server.send_signal(signal.SIGQUIT)


def _is_ready(data):
    state = data / "postmaster.pid"
    return state.exists() and "ready" in state.read_text().split()


def labels_in(database, model, rows, as_text=False, types=None):
    """What the export says of rows with their own types, or as a CSV import would hold them."""
    (database, mark), columns = database, {name: [row[name] for row in rows] for name in rows[0]}
    declared = []
    for name, cells in columns.items():
        kinds = {type(cell) for cell in cells if cell is not None}
        kind = None if as_text else TYPES.get(*(kinds if len(kinds) == 1 else [None]))
        kind = (types or {}).get(name, kind)
        if kind is None:
            columns[name] = ["" if cell is None else str(cell) for cell in cells]
        elif kind in ("DATE", "TIMESTAMP"):
            columns[name] = [cell and str(cell) for cell in cells]
        declared.append('"' + name.replace('"', '""') + f'" {kind or "TEXT"}')
    database.execute('DROP TABLE IF EXISTS "my rows"')
    database.execute(f'CREATE TABLE "my rows" (place INTEGER, {", ".join(declared)})')
    numbered = list(zip(range(len(rows)), *columns.values(), strict=True))
    marks = ", ".join([f"({', '.join([mark] * len(numbered[0]))})"] * len(rows))
    database.execute(f'INSERT INTO "my rows" VALUES {marks}', [c for r in numbered for c in r])
    found = database.execute(versionspace.export(model, "sql", "my rows")).fetchall()
    assert [row[0] for row in found] == list(range(len(rows)))
    return [row[-1] for row in found]
