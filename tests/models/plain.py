"""Running exports where no versionspace is installed: in plain swipl."""

import json
import subprocess

import versionspace
from tests.models.databases import connection, labels_in
from versionspace.bridge.wire import Encoder
from versionspace.spelling import spell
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


def instance_text(row):
    """A row as a Prolog instance, backwards, since order should not matter."""

    def term(cell):
        if isinstance(cell, list | tuple | set | frozenset):
            return sorted(cell)
        return cell if type(cell) in (int, float) else "?" if cell is None else spell(cell)

    return Encoder().terms([[Term("=", name, term(row[name])) for name in reversed(row)]])


def swipl_answers(cases, folder):
    """For each model and rows, what classify/2 says. One process loads all the exports."""
    lines = [":- encoding(utf8).", ":- use_module(library(http/json))."]
    files = {}
    for number, (model, rows) in enumerate(cases):
        source = versionspace.export(model, "prolog")
        # A tree and a rule set may make the same decisions, and are then one module.
        name = files.setdefault(source.partition("\n")[2], f"model{number}")
        (folder / f"{name}.pl").write_text(source, encoding="utf-8")
        columns = [field.column for field in model.language.fields]
        texts = (
            row if isinstance(row, str) else instance_text({name: row[name] for name in columns})
            for row in rows
        )
        lines += [
            f":- m{number}:use_module({name}).",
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
    with connection("sqlite") as database:
        return labels_in(database, model, rows, as_text)
