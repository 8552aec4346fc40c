"""The Prolog library in plain `swipl`, beside the Python package on the same rows.

Both sides start from rows in memory, as lists of `Name=Value` and as dicts, with the language
declared and their code loaded. Both learn and then list G.
"""

import subprocess
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import Any

import polars as pl

import versionspace
from benchmarks.harness import Options, Row, Timing, best_of
from benchmarks.suites._tables import differing, planted_box, planted_text
from benchmarks.suites.boundary import random_negatives
from versionspace.bridge.runtime import library_folder

_MEMBERS = 25_000

_PROGRAM = """
:- use_module(library(versionspace)).

learn(at_once, Language, Examples, Space) :-
    version_space(Language, Examples, Space).
learn(one_by_one, Language, Examples, Space) :-
    version_space(Language, Empty),
    foldl(add_example, Examples, Empty, Space).

main(How) :-
    language(Language),
    findall(Example, example(Example), Examples),
    findall(Seconds-Count,
            ( between(1, 3, _),
              get_time(Start),
              learn(How, Language, Examples, Space),
              aggregate_all(count, limit({members}, space_g(Space, _)), Count),
              get_time(End),
              Seconds is End - Start
            ),
            Runs),
    min_member(Least-Members, Runs),
    format("~w ~w~n", [Least, Members]).
"""


def run(options: Options) -> Iterable[Row]:
    sizes = [100] if options.quick else [100, 1_000, 10_000]
    tables = [(f"{rows:,} rows of 20 words", planted_text(rows)) for rows in sizes]
    tables += [(f"{rows:,} rows of 20 reals", planted_box(rows)) for rows in sizes[1:]]
    if not options.quick:
        tables.append(
            ("30 attributes, 60 random negatives", differing(30, random_negatives(30, 60)))
        )
    for name, table in tables:
        program = _write_program(table, options.scratch / "library.pl")
        language, rows = _language(table), table.to_dicts()
        for how, work in [("at_once", _at_once), ("one_by_one", _one_by_one)]:
            ours = _in_prolog(program, how)
            theirs = best_of(lambda work=work, asked=(language, rows): _listed(work(*asked)))
            assert ours.result == theirs.result
            note = f"{ours.result:,} in G"
            yield Row(
                f"{name}, {how.replace('_', ' ')}", ours, "Python", theirs, within=1, note=note
            )


def _kinds(table: pl.DataFrame) -> dict[str, str]:
    types = table.drop("class").schema
    return {name: "real" if type_.is_numeric() else "nominal" for name, type_ in types.items()}


def _language(table: pl.DataFrame) -> versionspace.Language:
    lines = [f"attribute {name}: {kind}" for name, kind in _kinds(table).items()]
    return versionspace.Language.parse("\n".join([*lines, "label class: yes"]))


def _write_program(table: pl.DataFrame, path: Path) -> Path:
    kinds = _kinds(table)
    facts = [f"language([{', '.join(f'{name}={kind}' for name, kind in kinds.items())}])."]
    for row in table.iter_rows(named=True):
        items = ", ".join(
            f"{n}={row[n]:f}" if k == "real" else f"{n}={row[n]}" for n, k in kinds.items()
        )
        facts.append(f"example({'pos' if row['class'] == 'yes' else 'neg'}([{items}])).")
    path.write_text(_PROGRAM.format(members=_MEMBERS) + "\n".join(facts) + "\n")
    return path


def _in_prolog(program: Path, how: str) -> Timing:
    library = f"library={library_folder()}"
    command = ["swipl", "-q", "-p", library, "-g", f"main({how})", "-t", "halt", str(program)]
    seconds, members = subprocess.check_output(command, text=True).split()
    return Timing(float(seconds), int(members))


def _at_once(language: versionspace.Language, rows: list[dict[str, Any]]) -> Any:
    return versionspace.learn(rows, language)


def _one_by_one(language: versionspace.Language, rows: list[dict[str, Any]]) -> Any:
    space = versionspace.VersionSpace(language)
    for row in rows:
        space.add(row, row["class"] == "yes")
    return space


def _listed(space: versionspace.VersionSpace) -> int:
    return sum(1 for _ in islice(space.G, _MEMBERS))
