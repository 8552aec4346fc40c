"""Spaces of several rules: against one rule, and against CaDiCaL on the usual encoding.

The tables have 20 attributes, and labels from planted rules of three or four conditions. Both sides
start from the table, so CaDiCaL's time includes building its clauses. A note has its solving alone.
"""

import time
from collections.abc import Iterable

import numpy as np
import polars as pl

import versionspace
from benchmarks.harness import VERSIONSPACE, Options, Row, Timing, best_of, time_command, time_peer

_ATTRIBUTES = 20


def run(options: Options) -> Iterable[Row]:
    yield from _against_one_rule(options)
    shapes = [(1_000, 2)] if options.quick else [(10_000, 3), (1_000, 2)]
    for rows, values in shapes:
        for rules in range(2, 4 if options.quick else 7):
            yield from _against_cadical(rows, values, rules)


def _against_one_rule(options: Options) -> Iterable[Row]:
    in_memory, as_command = [], []
    for rules in (3, 1):
        table, language = _frame(*_planted(10_000, 3, rules)), _language(3, rules)
        in_memory.append(best_of(lambda t=table, text=language: _boundaries(t, text), 7))
        paths = options.scratch / "planted.csv", options.scratch / "planted.vsl"
        table.write_csv(paths[0])
        paths[1].write_text(language.text)
        as_command.append(time_command(VERSIONSPACE, "learn", paths[0], "--language", paths[1]))
    for way, (three, one) in [("status, S and G", in_memory), ("the command", as_command)]:
        yield Row(f"3 rules in 10,000 rows: {way}", three, "one rule", one, within=5)


def _against_cadical(rows: int, values: int, rules: int) -> Iterable[Row]:
    cells, positive = _planted(rows, values, rules)
    table = _frame(cells, positive)
    for most, work in [(rules, "find"), (rules - 1, "refute")]:
        language = _language(values, most)
        ours = best_of(lambda text=language: versionspace.learn(table, text).status != "collapsed")
        theirs = time_peer(_cadical, cells, positive, most, timeout=30)
        assert not theirs.finished or theirs.result[0] == ours.result
        name = f"{rows:,} rows of {values} values, {rules} planted: {work} {most}"
        note = f"solving alone: {theirs.result[1] * 1000:,.1f} ms" if theirs.finished else ""
        yield Row(name, ours, "CaDiCaL", theirs, faster=2, note=note)


def _planted(rows: int, values: int, rules: int) -> tuple[np.ndarray, np.ndarray]:
    rng = np.random.default_rng([rows, values, rules])
    cells, positive = rng.integers(values, size=(rows, _ATTRIBUTES)), np.zeros(rows, bool)
    for _ in range(rules):
        tested = rng.choice(_ATTRIBUTES, 4 if values == 2 else 3, replace=False)
        positive |= (cells[:, tested] == rng.integers(values, size=len(tested))).all(axis=1)
    return cells, positive


def _frame(cells: np.ndarray, positive: np.ndarray) -> pl.DataFrame:
    words = np.array(["p", "q", "r"])
    columns = {f"a{index}": words[cells[:, index]] for index in range(_ATTRIBUTES)}
    return pl.DataFrame(columns | {"class": np.where(positive, "yes", "no")})


def _language(values: int, rules: int) -> versionspace.Language:
    domain = ", ".join("pqr"[:values])
    lines = [f"attribute a{index}: nominal {{ {domain} }}" for index in range(_ATTRIBUTES)]
    return versionspace.Language.parse("\n".join([*lines, f"limit rules {rules}"]))


def _boundaries(table: pl.DataFrame, language: versionspace.Language) -> object:
    space = versionspace.learn(table, language)
    return space.status, list(space.S), list(space.G)


def _cadical(cells: np.ndarray, positive: np.ndarray, rules: int) -> Timing:
    """Kamath's encoding: a variable for each rule and condition, and each rule and positive."""
    from pysat.formula import IDPool
    from pysat.solvers import Solver

    start = time.perf_counter()
    variable, values = IDPool().id, range(cells.max() + 1)
    with Solver(name="cadical195") as solver:
        for number, (row, is_positive) in enumerate(zip(cells.tolist(), positive, strict=True)):
            failed = [(a, value) for a, own in enumerate(row) for value in values if value != own]
            for rule in range(rules):
                excluding = [variable((rule, condition)) for condition in failed]
                if is_positive:
                    covers = variable((rule, number))
                    solver.append_formula([[-covers, -each] for each in excluding])
                else:
                    solver.add_clause(excluding)
            if is_positive:
                solver.add_clause([variable((rule, number)) for rule in range(rules)])
        built = time.perf_counter()
        fits, end = solver.solve(), time.perf_counter()
        return Timing(end - start, (fits, end - built))
