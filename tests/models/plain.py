"""Running exports where no versionspace is installed: in plain swipl and in SQLite."""

import json
import sqlite3
import subprocess

import versionspace
from versionspace.bridge.wire import Encoder
from versionspace.reading import Reader
from versionspace.terms import Term


def swipl(goal, *files, cwd=None):
    """What a goal prints. A warning fails the test."""
    strict = ["--on-warning=status", "--on-error=status", "--no-packs", "-f", "none"]
    done = subprocess.run(
        ["swipl", "-q", *strict, "-g", goal, "-t", "halt", *files],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        cwd=cwd,
        timeout=120,
    )
    assert (done.returncode, done.stderr) == (0, ""), done.stderr[:2000]
    return done.stdout


def instance_text(language, row):
    """A row as a Prolog instance, backwards, since order should not matter."""
    cells = {
        each.field.column: each.value(row[each.field.column]) for each in Reader(language).fields
    }
    return Encoder().terms([[Term("=", *cell) for cell in reversed(cells.items())]])


def swipl_answers(cases, folder):
    """For each model and rows, what classify/2 says. One process loads all the exports."""
    lines = [":- encoding(utf8).", ":- use_module(library(http/json))."]
    for number, (model, rows) in enumerate(cases):
        path = folder / f"model{number}.pl"
        path.write_text(versionspace.export(model, "prolog"), encoding="utf-8")
        texts = (
            row if isinstance(row, str) else instance_text(model.language, row) for row in rows
        )
        lines += [
            f":- m{number}:use_module(model{number}).",
            f"case(m{number}, [{','.join(texts)}]).",
        ]
    lines.append(
        "main :- set_stream(user_output, encoding(utf8)), findall(Texts, (case(M, Rows), "
        "maplist(M:classify, Rows, Answers), maplist(atom_string, Answers, Texts)), All), "
        "json_write(user_output, All)."
    )
    (folder / "main.pl").write_text("\n".join(lines), encoding="utf-8")
    return json.loads(swipl("main", "main.pl", cwd=folder))


def sqlite_labels(model, rows, as_text=False):
    """The predictions for rows with their own types, or as a CSV import would hold them."""
    names = ['"' + name.replace('"', '""') + '"' for name in rows[0]]
    cells = [list(row.values()) for row in rows]
    if as_text:
        cells = [["" if cell is None else str(cell) for cell in row] for row in cells]
    database = sqlite3.connect(":memory:")
    database.execute(f'CREATE TABLE "my rows" ({", ".join(names)})')
    database.executemany(f'INSERT INTO "my rows" VALUES ({",".join("?" * len(names))})', cells)
    found = database.execute(versionspace.export(model, "sql", "my rows")).fetchall()
    database.close()
    return [row[-1] for row in found]
